// How each method works, as told before the first merge, and the weights that were learned.

import { html } from "../dom.js";
import { counted, signed } from "../wording.js";
import { voterName } from "./mention_quotes.js";

/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
export function startNotes(replay) {
  const { trace, systems } = replay;
  const found = `The ${systems.length} systems found ${counted(trace.foundCount, "mention")} between them. `;
  if (trace.trust) {
    const rule =
      "Each mention's likeliest link is made, the surest first. These weights, in log-odds, come from the key's other documents.";
    return [
      html("h3", {}, "Every mention starts alone"),
      html("p", {}, found + rule),
      trustTable(replay, trace.trust),
    ];
  }
  return [
    html("h3", {}, "Every mention starts alone"),
    html("p", {}, found + votingRule(replay)),
    html(
      "p",
      {},
      "The merge with the highest total is made, for as long as that total is above the threshold.",
    ),
    html("p", { class: "cv-aside" }, "Press Play, or step with the ← and → keys."),
  ];
}

/** @param {Replay} replay */
function votingRule({ method, continuous, trace, settings }) {
  const onPairs = "A system votes +1 on a pair of mentions that it links, and −1 on any other.";
  if (method === "majority") return `${onPairs} Two entities get the total of their best pair.`;
  if (method === "cspa") return `${onPairs} Two entities get the mean over all their pairs.`;
  const rule = continuous
    ? `Its vote is the change in ${trace.metric} against its own output.`
    : `It votes ${signed(Number(settings.up))} if the merge raises ${trace.metric} against its own ` +
      `output and ${signed(Number(settings.down))} if that falls, and abstains if it lacks one of the two.`;
  return `Each system votes on every merge of two entities that some system links. ${rule}`;
}

/**
 * @param {Replay} replay
 * @param {[link: number, mention: number][]} trust
 */
function trustTable({ systems }, trust) {
  const cell = (/** @type {string} */ role, /** @type {Node | string} */ content) =>
    html("div", { role }, content);
  const row = (/** @type {HTMLElement[]} */ cells) =>
    html("div", { class: "cv-voter", role: "row" }, ...cells);
  return html(
    "div",
    { class: "cv-learned", role: "table", "aria-label": "Learned weights" },
    row(
      ["System", "Weight on links", "Weight on mentions"].map((text) => cell("columnheader", text)),
    ),
    ...systems.map((system, k) =>
      row([
        cell("rowheader", voterName(system)),
        ...trust[k].map((weight) => cell("cell", weightBar(weight, trust.flat()))),
      ]),
    ),
  );
}

/**
 * @param {number} weight
 * @param {number[]} all For the scale.
 */
export function weightBar(weight, all) {
  const share = Math.max(0, weight) / Math.max(1, ...all);
  return html(
    "span",
    { class: "cv-meter cv-weight", style: `--cv-share: ${100 * share}%` },
    weight
      .toFixed(1)
      .replace(/^-(?=0\.0)/, "")
      .replace("-", "−"),
  );
}
