// Break the ensemble: the voters, the threshold sweep, and each method's score before and after.

import { singletonsField } from "../../web/controls.js";
import { fill, html, retext } from "../../web/dom.js";
import { methodRows } from "../../web/teach/break_scores.js";
import { BreakSweep } from "../../web/teach/break_sweep.js";
import { counted } from "../../web/wording.js";
import { VoterTable } from "./break_voters.js";

/** @import { BreakScreen } from "../../web/teach/messages.js" */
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
