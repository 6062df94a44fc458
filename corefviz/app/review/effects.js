// What the answers have done: to mentions elsewhere, and to the trust in each system.

import { fill, html } from "../../web/dom.js";
import { weightBar } from "../../web/stepper/method_notes.js";
import { voterName } from "../../web/stepper/quotes.js";
import { counted } from "../../web/wording.js";
import { phraseOf } from "../ui/answering/quotes.js";

/** @import { Quote } from "../ui/answering/messages.js" */
/** @import { Learned, QuotedChange, ReviewSessionScreen, SystemRating } from "./messages.js" */

const SMALLEST_MOVE = 0.005;
const SIGNS = {
  linked: ["=", "cv-lb-same"],
  unlinked: ["≠", "cv-lb-different"],
  added: ["is a mention now", "cv-lb-same", "are added"],
  removed: ["is dropped", "cv-lb-different", "are dropped"],
};

/**
 * @param {HTMLElement} pane
 * @param {Learned} learned
 */
export function showChanges(pane, { effects }) {
  pane.classList.toggle("cv-rv-stale", Boolean(effects?.isStale));
  const total = html("output", {}, effects?.count.toLocaleString("en"));
  const title = html("h3", {}, "Changed elsewhere", total);
  if (!effects) {
    const text = "Each answer also teaches whom to trust. What that mends will be listed here.";
    return fill(pane, title, html("p", { class: "cv-aside" }, text));
  }
  const { entries, count, changes } = effects;
  const cause = entries > 1 ? `Your last ${entries} steps` : "Your last step";
  const text = count
    ? `changed ${counted(count, "mention")} not asked about:`
    : "changed nothing else.";
  const more = changes.reduce((left, change) => left - change.count, count);
  return fill(
    pane,
    title,
    html("p", { class: "cv-aside" }, `${cause} ${text}`),
    html(
      "ol",
      { class: "cv-lb-recent", "aria-label": "Changes", tabindex: 0 },
      ...changes.map(changeRow),
      more > 0 && html("li", {}, html("i", {}, `and ${more.toLocaleString("en")} more`)),
    ),
  );
}

/** @param {QuotedChange} change */
function changeRow({ document, kind, mention, antecedent, count }) {
  const name = (/** @type {Quote} */ quote) => html("bdi", {}, phraseOf(quote, quote.span));
  const [sign, look, ofSeveral = sign] = SIGNS[kind];
  const title = `${document}: … ${phraseOf(mention, [0, Infinity])} …`;
  return html(
    "li",
    { title, class: count > 1 ? "cv-rv-entity" : "" },
    count > 1 && html("small", {}, `${counted(count, "mention")} of`),
    name(mention),
    html("i", { class: look }, count > 1 ? ofSeveral : sign),
    antecedent && name(antecedent),
  );
}

/**
 * @param {HTMLElement} pane
 * @param {ReviewSessionScreen["systems"]} systems
 * @param {Learned} learned
 */
export function showTrust(pane, systems, { ratings, scheme }) {
  const all = ratings.flatMap(({ weights }) => weights);
  const judged = Math.max(0, ...ratings.map((rating) => rating.judged));
  const heads = ["System", "Links", "Mentions", "Accuracy, %"];
  const rows = ratings.map((rating, k) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, voterName(systems[k])),
      ...rating.weights.map((weight, kind) =>
        html("td", {}, weightBar(weight, all), movement(weight - rating.weightsBefore[kind])),
      ),
      accuracy(rating),
    ),
  );
  const sample = judged
    ? `Accuracy is judged on ${counted(judged, "span")} drawn at random, with a 95% interval.`
    : "Some questions are drawn at random, and will tell each system's accuracy.";
  fill(
    pane,
    html("h3", {}, "Trust in each system"),
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", {}, head)))),
      html("tbody", {}, ...rows),
    ),
    scheme !== "" && html("p", { class: "cv-rv-hint", role: "status" }, scheme),
    html("p", { class: "cv-aside" }, `Weights are in log-odds. ${sample}`),
  );
}

/** @param {number} change */
function movement(change) {
  if (Math.abs(change) < SMALLEST_MOVE) return html("small");
  const [arrow, look] = change > 0 ? ["▲", "cv-for"] : ["▼", "cv-against"];
  return html("small", { class: look }, arrow + Math.abs(change).toFixed(2));
}

/** @param {SystemRating} rating */
function accuracy({ accuracy: share, interval }) {
  if (share === null) return html("td", { class: "cv-aside" }, "–");
  const [own, low, high] = [share, ...interval].map((each) => Math.round(100 * each));
  const style = `--cv-low: ${low}%; --cv-high: ${high}%`;
  return html(
    "td",
    {},
    html("span", { class: "cv-rv-interval", style }, html("b", {}, own), ` (${low}–${high})`),
  );
}
