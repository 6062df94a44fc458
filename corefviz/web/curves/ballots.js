// A row for each link of a question: who voted for it, how split they were, and the oracle's answer.

import { html } from "../dom.js";
import { linkLook } from "./arcs.js";

/** @import { Arcs } from "./arcs.js" */
/** @import { AskedLink } from "./messages.js" */

const MOST_LARGE_VOTES = 12;
const MOST_DRAWN_VOTES = 60;

/**
 * The furthest first, as in the text.
 * @param {Arcs} arcs
 */
export function ballotTable(arcs) {
  const { links } = arcs.question;
  const hasVotes = links[0].votes.length > 0;
  const hasChance = !hasVotes && links[0].probability !== null;
  const head = (/** @type {string} */ text, /** @type {string} */ title) =>
    html("th", { title }, text);
  const pinned = arcs.foremost.slice(1).sort((a, b) => b - a);
  const rows = links.map((link, place) => {
    const words = arcs.quote(link.antecedent);
    const rank = pinned.indexOf(place + 1);
    const style = rank >= 0 && `--cv-above: ${rank}; --cv-below: ${pinned.length - 1 - rank}`;
    return html(
      "tr",
      { class: linkLook(link) + (style ? " cv-deciding" : ""), "data-link": place + 1, style },
      html("th", { scope: "row", title: words }, words),
      hasVotes && html("td", {}, voteMarks(link)),
      hasVotes && entropyCell(link.entropy ?? 0),
      hasChance && html("td", {}, `${Math.round(100 * (link.probability ?? 0))}%`),
      html(
        "td",
        { class: "cv-answer" },
        link.is_coreferent ? "✓ yes" : "✗ no",
        !link.is_new && html("small", { title: "Labelled in an earlier round" }, " known"),
      ),
    );
  });
  const heads = html(
    "tr",
    {},
    head("Candidate", "An earlier mention that it may refer back to"),
    hasVotes && head("Votes, ● for yes", "One for each member of the committee, or tree"),
    hasVotes && head("Entropy", "In bits: 0 if all agree, 1 if they split evenly"),
    hasChance && head("Chance", "The learner's probability of a yes"),
    head("Oracle", "The gold annotation, standing in for a person"),
  );
  return html(
    "div",
    { class: "cv-ballots", role: "region", "aria-label": "Votes and answers", tabindex: 0 },
    html("table", {}, html("thead", {}, heads), html("tbody", {}, ...rows.reverse())),
  );
}

/** @param {AskedLink} link */
function voteMarks({ votes }) {
  const marks = votes.map((isFor) => html("i", { class: isFor && "cv-aye" }));
  return html(
    "div",
    { class: "cv-tally" },
    votes.length <= MOST_DRAWN_VOTES &&
      html("span", { class: votes.length > MOST_LARGE_VOTES && "cv-crowd" }, ...marks),
    `${votes.filter(Boolean).length}/${votes.length}`,
  );
}

/** @param {number} bits */
function entropyCell(bits) {
  const bar = html("span", { class: "cv-meter cv-entropy", style: `--cv-share: ${100 * bits}%` });
  bar.append(bits.toFixed(2));
  return html("td", {}, bar);
}
