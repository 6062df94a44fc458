// Break the ensemble: the voters, the threshold sweep, and each method's score before and after.

import { singletonsField } from "../../web/controls.js";
import { fill, html, retext } from "../../web/dom.js";
import { counted, plain, points } from "../../web/wording.js";
import { BreakSweep } from "./break_sweep.js";
import { VoterTable } from "./break_voters.js";

/** @import { BreakScreen } from "./messages.js" */
/** @import { TeachKernel } from "./tab.js" */

export class BreakLesson {
  name = "Break the ensemble";
  caption = "The tuned and learned rows are scored on documents that they have not seen.";
  screen = /** @type {BreakScreen | null} */ (null);
  isOpen = false;
  edition = 0;

  /** @param {TeachKernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.voters = new VoterTable(kernel);
    this.sweep = new BreakSweep(() => this.showScores());
    this.policy = singletonsField("Singletons", "keep", (singletons) =>
      kernel.ask("breakWith", { singletons }),
    );
    this.material = html("span", { class: "cv-field" });
    this.controls = html("div", { class: "cv-lesson-controls" }, this.policy, this.material);
    this.sentence = html("p", { class: "cv-moral", role: "status" });
    this.scores = html("div", { class: "cv-sheet cv-methods-after" });
    this.element = html(
      "div",
      { class: "cv-breaking" },
      this.sentence,
      this.voters.element,
      this.sweep.element,
      this.scores,
    );
  }

  connect() {
    this.kernel.watch(({ edition, breaking, error }) => {
      // Files that were still being read may arrive while the lesson is open.
      if (edition !== this.edition) this.setOpen(this.isOpen);
      this.edition = edition;
      this.show(breaking);
      if (error) retext(this.sentence, error);
      this.element.ariaBusy = String(!error && (!breaking || breaking.isBusy));
    });
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    if (isOpen) this.kernel.ask("beginBreaking", {});
  }

  /** @param {BreakScreen | null} screen */
  show(screen) {
    this.screen = screen;
    for (const part of [this.voters.element, this.sweep.element, this.scores])
      part.hidden = !screen;
    if (!screen) {
      this.sweep.clear();
      return retext(this.sentence, "Preparing the systems…");
    }
    const { documents, isStandIn, singletons, sentence, refusals, equal, isBusy } = screen;
    const doing = equal.includes(null) ? "Voting at every threshold…" : "Learning the weights…";
    retext(this.sentence, isBusy ? doing : [sentence, ...refusals].join(" "));
    retext(
      this.material,
      isStandIn
        ? "This needs two systems and a key of two documents or more, so it uses the demo's texts."
        : `All the systems, scored on ${counted(documents, "document")}.`,
    );
    for (const select of this.policy.querySelectorAll("select")) select.value = singletons;
    this.voters.show(screen);
    this.sweep.show(screen);
    this.showScores();
  }

  showScores() {
    if (this.screen) fill(this.scores, ...methodRows(this.screen, this.sweep.threshold));
  }

  keys() {
    return { arrowleft: () => this.sweep.nudge(-1), arrowright: () => this.sweep.nudge(1) };
  }
}

/**
 * Each method's score before and after, as an arrow on one scale with the best single system.
 * @param {BreakScreen} screen
 * @param {number} threshold The student's.
 */
function methodRows({ equal, weighed, voters, isBusy }, threshold) {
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
