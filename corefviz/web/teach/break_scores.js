// Each method's score before and after voters are added.

import { html } from "../dom.js";
import { plain, points } from "../wording.js";

/** @import { BreakScreen } from "./messages.js" */

/**
 * Each is an arrow, on one scale with the best single system.
 * @param {BreakScreen} screen
 * @param {number} threshold The student's.
 */
export function methodRows({ equal, weighed, voters, isBusy }, threshold) {
  const swept = (/** @type {number} */ wanted) =>
    equal.map((votes) => votes?.sweep.find(([at]) => at === wanted)?.[1]);
  const methods = Object.entries({
    "Equal votes, default threshold 0": swept(0),
    [`Equal votes, your threshold ${plain(threshold)}`]: swept(threshold),
    "Equal votes, tuned on other documents": equal.map((votes) => votes?.tuned),
    ...Object.fromEntries(weighed.map(([name, pair]) => [name, pair.map((s) => s ?? undefined)])),
  });
  const alone = equal[0]?.alone ?? [0];
  const best = Math.max(...alone);
  const known = [best, ...methods.flatMap(([, pair]) => pair)].filter((s) => s !== undefined);
  const [low, high] = [Math.min(...known) - 0.005, Math.max(...known) + 0.005];
  const at = (/** @type {number} */ score) => (100 * (score - low)) / (high - low);
  const isBroken = voters.some(({ intruder }) => intruder);
  const written = (/** @type {number | undefined} */ score) =>
    score !== undefined ? points(score) : isBusy ? "…" : "–";
  /** @type {(kind: string, from: number | undefined, to?: number) => HTMLElement | false} */
  const mark = (kind, from, to = from) =>
    from !== undefined &&
    to !== undefined &&
    html("i", {
      class: kind,
      style: `left: ${at(Math.min(from, to))}%; right: ${100 - at(Math.max(from, to))}%`,
    });
  const rows = methods.map(([name, [before, after]], place) =>
    html(
      "tr",
      { class: place >= methods.length - weighed.length ? "cv-learnt" : "cv-after" },
      html("th", { scope: "row" }, name),
      html("td", {}, written(before)),
      html("td", {}, isBroken && html("b", {}, written(after))),
      html(
        "td",
        { class: "cv-shift" },
        equal[0] && mark("cv-shift-best", best),
        mark("cv-shift-way", before, after),
        mark("cv-shift-from", before),
        isBroken && mark("cv-shift-to", after),
      ),
    ),
  );
  const reference = `┆ ${voters[alone.indexOf(best)].name} alone: ${points(best)}`;
  const heads = ["MELA", "○ Before", "● After", equal[0] ? reference : ""];
  return [
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head)))),
      html("tbody", {}, ...rows),
    ),
  ];
}
