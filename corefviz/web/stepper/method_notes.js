// How the method works, as told before the first merge, and the weights that it gives the systems.

import { html } from "../dom.js";
import { counted } from "../wording.js";
import { voterName } from "./quotes.js";

/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
export function startNotes(replay) {
  const { trace, systems } = replay;
  const found = `The ${systems.length} systems found ${counted(trace.foundCount, "mention")} between them. `;
  return [
    html("h3", {}, "Every mention starts alone"),
    ...trace.method.introduction.map((text, place) => html("p", {}, place ? text : found + text)),
    trace.trust
      ? trustTable(replay, trace.trust)
      : html("p", { class: "cv-aside" }, "Press Play, or step with the ← and → keys."),
  ];
}

/**
 * @param {Replay} replay
 * @param {[link: number, mention: number][]} trust
 */
function trustTable(replay, trust) {
  const { systems } = replay;
  const cell = (/** @type {string} */ role, /** @type {Node | string} */ content) =>
    html("div", { role }, content);
  const row = (/** @type {HTMLElement[]} */ cells) =>
    html("div", { class: "cv-voter", role: "row" }, ...cells);
  return html(
    "div",
    { class: "cv-trust-table", role: "table", "aria-label": "The systems' weights" },
    row(
      ["System", "Weight on links", "Weight on mentions"].map((text) => cell("columnheader", text)),
    ),
    ...systems.map((system, k) =>
      row([
        cell("rowheader", voterName(system)),
        ...(whyLeftOut(replay, k)
          ? [
              html(
                "div",
                { role: "cell", class: "cv-left-out cv-aside", "aria-colspan": 2 },
                whyLeftOut(replay, k),
              ),
            ]
          : trust[k].map((weight) => cell("cell", weightBar(weight, trust.flat())))),
      ]),
    ),
  );
}

/**
 * Nothing, if the system has a say.
 * @param {Replay} replay
 * @param {number} k
 */
export function whyLeftOut({ trace }, k) {
  if (!trace.trust || trace.trust[k].some(Boolean)) return "";
  if (trace.groups[k].every((entity) => entity < 0)) return "Left out: it has no mention here";
  return "Left out: it is an exact copy of another, or links at random";
}

/**
 * @param {number} weight
 * @param {number[]} all For the scale.
 */
export function weightBar(weight, all) {
  const share = weight / Math.max(1, ...all);
  return html(
    "span",
    { class: "cv-meter cv-weight", style: `--cv-share: ${100 * share}%` },
    weight > 0 && weight < 0.1 ? weight.toPrecision(1) : weight.toFixed(2),
  );
}
