// A question in words, with its candidates and who proposed each.

import { html } from "../../web/dom.js";
import { quoteInContext } from "../ui/answering/quotes.js";

/** @import { Voter } from "../../web/stepper/messages.js" */
/** @import { Draft, ExcerptScene } from "./excerpt_panes.js" */

/** More would leave no room for the words. */
const MOST_LETTERS = 6;

/**
 * @param {string} document
 * @param {string} hint
 * @param {ExcerptScene} scene
 * @param {Draft} draft
 */
export function cardParts(document, hint, scene, draft) {
  const { ticked, rival } = draft;
  const { asked, groups, quotes } = scene.trace;
  const [own, ...candidates] = asked;
  const shown = rival ?? own;
  const finders = scene.systems.filter((_, k) => groups[k][shown] >= 0);
  const rows = candidates.map((mention, place) =>
    html(
      "li",
      {
        "data-mention": mention,
        role: "checkbox",
        "aria-checked": String(ticked.has(place)),
        title: scene.text(mention),
      },
      html("kbd", {}, place + 1),
      quoteInContext(quotes[place], "cv-lb-earlier"),
      verdict(mention, place, draft),
      backers("", scene.backers([shown, mention])),
    ),
  );
  return [
    html(
      "p",
      { class: "cv-rv-place" },
      html("span", {}, document),
      rival === null
        ? hint !== "" && html("b", { class: "cv-rv-hint" }, hint)
        : html("span", {}, `in place of “${scene.text(own)}”`),
      backers("found by", finders),
    ),
    html("h3", {}, ...wording(scene, shown, draft)),
    rows.length
      ? html("ol", { class: "cv-lb-lines", role: "group", "aria-label": "Candidates" }, ...rows)
      : html("p", { class: "cv-aside" }, "No earlier mention is proposed for it."),
  ];
}

/**
 * @param {number} mention A candidate.
 * @param {number} place
 * @param {Draft} draft
 */
function isDenied(mention, place, { ticked, cursor, rival }) {
  return !ticked.has(place) && mention !== cursor && mention !== rival;
}

/**
 * What Enter would store about a candidate, once there is something for it to store.
 * @param {number} mention
 * @param {number} place
 * @param {Draft} draft
 */
function verdict(mention, place, draft) {
  if ((draft.cursor === null && !draft.ticked.size) || mention === draft.rival) return null;
  const [look, text] = isDenied(mention, place, draft)
    ? ["cv-lb-different", "≠ not the same"]
    : ["cv-lb-same", "= the same"];
  return html("i", { class: `cv-rv-verdict ${look}` }, text);
}

/**
 * @param {ExcerptScene} scene
 * @param {number} own
 * @param {Draft} draft
 */
function wording(scene, own, draft) {
  const chip = (/** @type {number} */ mention, /** @type {string} */ kind) => {
    const title = scene.text(mention);
    return html("bdi", { class: `cv-lb-chip ${kind}`, title }, title);
  };
  const [, ...candidates] = scene.trace.asked;
  const [first, second] = candidates;
  const later = chip(own, "cv-lb-later");
  /** @type {(string | HTMLElement)[]} */
  let words = ["Which of these are the same as", later];
  if (draft.cursor !== null) {
    const keys = candidates.flatMap((each, place) =>
      isDenied(each, place, draft) ? place + 1 : [],
    );
    words = ["Is", later, "the same as", chip(draft.cursor, "cv-lb-cursor")];
    if (keys.length && second === undefined) words.push("and not", chip(first, "cv-lb-earlier"));
    else if (keys.length) words.push(`and not ${keys.join(", ")}`);
  } else if (first === undefined) words = ["Is", later, "a mention"];
  else if (second === undefined) words = ["Is", later, "the same as", chip(first, "cv-lb-earlier")];
  // The layout keeps the parts apart, but a screen reader and a copy need the spaces.
  return [...words.flatMap((word, k) => (k ? [" ", word] : [word])), "?"];
}

/**
 * @param {string} lead
 * @param {Voter[]} systems
 * @param {string} [noun]
 */
export function backers(lead, systems, noun = "system") {
  const letters = systems.map(({ letter, name }) =>
    html("b", { class: "cv-letter", title: name }, letter),
  );
  const title = systems.map(({ letter, name }) => `${letter}: ${name}`).join("\n");
  const count = html("i", { title }, systems.length ? `${systems.length} ${noun}s` : `no ${noun}`);
  const names = letters.length && letters.length <= MOST_LETTERS ? letters : [count];
  return html("span", { class: "cv-rv-backers" }, lead, ...names);
}
