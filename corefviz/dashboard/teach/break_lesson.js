// Break the ensemble: the voters, the threshold sweep, and each method's score before and after.

import { fill, html, retext } from "../ui/dom.js";
import { counted } from "../ui/wording.js";
import { methodRows } from "./break_scores.js";
import { BreakSweep } from "./break_sweep.js";
import { VoterTable } from "./break_voters.js";
import { singletonsField } from "./metric_lesson.js";

/** @import { Kernel } from "../ui/kernel.js" */
/** @import { Bench } from "./types.js" */

export class BreakLesson {
  name = "Break the ensemble";
  caption = "The tuned and learned rows are scored on documents that they have not seen.";
  bench = /** @type {Bench | null} */ (null);
  isOpen = false;

  /** @param {Kernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.voters = new VoterTable(kernel);
    this.sweep = new BreakSweep(() => this.showScores());
    this.policy = singletonsField("keep", (singletons) =>
      kernel.tell("break_with_singletons", { singletons }),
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
    this.kernel.watch("_teaching", (bench) => this.show(bench));
    // Files that were still being read may arrive while the lesson is open.
    this.kernel.listen("change:_screen", () => this.setOpen(this.isOpen));
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    if (isOpen) this.kernel.tell("begin_breaking");
  }

  /** @param {Bench | null} bench */
  show(bench) {
    this.bench = bench;
    this.element.ariaBusy = String(!bench || bench.isBusy);
    for (const part of [this.voters.element, this.sweep.element, this.scores]) part.hidden = !bench;
    if (!bench) return retext(this.sentence, "Preparing the systems…");
    const { documents, isStandIn, singletons, sentence, refusals, equal, isBusy } = bench;
    const doing = equal.includes(null) ? "Voting at every threshold…" : "Learning the weights…";
    retext(this.sentence, isBusy ? doing : [sentence, ...refusals].join(" "));
    retext(
      this.material,
      isStandIn
        ? "This needs two systems and a key of two documents or more, so it uses the demo's texts."
        : `All the systems, scored on ${counted(documents, "document")}.`,
    );
    for (const select of this.policy.querySelectorAll("select")) select.value = singletons;
    this.voters.show(bench);
    this.sweep.show(bench);
    this.showScores();
  }

  showScores() {
    if (this.bench) fill(this.scores, ...methodRows(this.bench, this.sweep.threshold));
  }

  keys() {
    return { arrowleft: () => this.sweep.nudge(-1), arrowright: () => this.sweep.nudge(1) };
  }

  close() {
    this.sweep.close();
  }
}
