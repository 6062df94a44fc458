// From a result to its place in the Merge tab, with a note there that says what is being shown.

import { crossButton } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { Draft } from "../ui/drafts.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { CompareScreen, CompareTabRequests, CompareView, Example, Landing } from "./messages.js" */

/**
 * @typedef {object} Target
 * @property {string} entry
 * @property {string} document
 * @property {CompareView["mistake"]} [mistake]
 * @property {Example["spans"]} [spans] The mistake's.
 */

const MISTAKES = {
  missed: "misses the marked mention",
  spurious: "has the marked mention, and the key does not",
  split: "keeps the marked mentions apart, and the key links them",
  conflated: "links the marked mentions, and the key keeps them apart",
};

export class Jumper {
  /** What the note is made from, so that a reload can bring it back with its buttons. */
  draft = new Draft("jump");
  beforeReload = this.draft.text;

  /**
   * @param {Kernel<CompareTabRequests, CompareScreen>} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.host = host;
    host.stepperObservers.push(() => {
      fill(host.note);
      this.draft.forget();
    });
  }

  /** The buttons work only in the kernel that made the jump, which alone knows the study. */
  async restore() {
    const kept = this.beforeReload;
    this.beforeReload = null;
    if (!kept) return;
    await this.host.settled();
    const { study, target, landing, finding } = JSON.parse(kept);
    const isOnShow = finding === this.host.stepper?.pointed?.finding;
    if (!isOnShow || study !== this.kernel.screen.study?.identity) return;
    this.explain(study, target, landing);
    this.draft.keep(kept);
  }

  /**
   * @param {string} study
   * @param {Target} target
   * @param {boolean} asScored Else the user's settings stay.
   */
  async jump(study, target, asScored = false) {
    const { entry, document, spans } = target;
    const asked = this.kernel.ask("jump", { study, entry, document, asScored });
    fill(this.host.note);
    this.host.open("Merge");
    const landing = await this.changing(asked);
    if (!landing || !this.host.stepper) return;
    this.explain(study, target, landing);
    const finding = this.host.note.firstChild?.textContent ?? "";
    if (spans) this.host.stepper.mark(spans, landing.system, finding);
    const marked = this.host.stepper.pointed?.finding;
    this.draft.keep(JSON.stringify({ study, target, landing, finding: marked }));
  }

  /**
   * Wait for a request, and for the stepper that it leads to.
   * @template T
   * @param {Promise<T>} asked
   */
  async changing(asked) {
    this.host.setBusy(asked, true);
    const reply = await asked;
    this.host.setBusy(asked, false);
    await this.host.settled();
    return reply;
  }

  /**
   * @param {string} study
   * @param {Target} target
   * @param {Landing} landing
   */
  explain(study, target, { picked, isAsScored, hasChanged }) {
    const { entry, mistake } = target;
    const dismiss = () => {
      fill(this.host.note);
      // Marks come back after a reload, and then need their note.
      if (!target.spans) this.draft.forget();
    };
    if (!mistake && isAsScored && !hasChanged) return dismiss();
    const who = picked ? `${entry}, here ${picked},` : entry;
    const finding = mistake ? `${who} ${MISTAKES[mistake]}.` : `the result of ${entry}.`;
    const caveat = isAsScored ? "" : " That was with the default settings, and these are yours.";
    const rescore = () => this.jump(study, target, true);
    const undo = () => this.changing(this.kernel.ask("undoJump", {}));
    return fill(
      this.host.note,
      html("p", { role: "status" }, html("b", {}, "From Compare: "), finding, caveat),
      !isAsScored && html("button", { click: rescore }, "Show as scored"),
      hasChanged && html("button", { click: undo }, "Back to my settings"),
      crossButton("Dismiss the note", dismiss),
    );
  }
}
