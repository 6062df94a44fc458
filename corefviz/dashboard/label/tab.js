// The Label tab. Keys wait in line, and each is read only once the one before it has had its effect.

import { headingParts } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { downloadFile } from "../ui/files.js";
import { LabelConflict } from "./conflict.js";
import { labelBar, labelSetup, swapStoreInUse } from "./forms.js";
import { KeyLine, tabIdentity } from "./keys.js";
import { LabelProgress } from "./progress.js";
import { LabelQuestion } from "./question.js";

/** @import { Kernel } from "../ui/kernel.js" */
/** @import { Move, QuestionHost } from "./question.js" */
/** @import { LabelReply, LabelScreen, Sitting } from "./types.js" */

const LABEL_CAPTION = "You are the oracle: the learner asks what would teach it most.";

export class LabelTab {
  name = "Label";
  screen = /** @type {LabelScreen | null} */ (null);
  question = /** @type {LabelQuestion | null} */ (null);
  conflict = /** @type {LabelConflict | null} */ (null);
  setup = /** @type {ReturnType<labelSetup> | null} */ (null);
  drawn = { bar: "", question: "" };

  /**
   * @param {Kernel} kernel
   * @param {() => void} openLearn
   */
  constructor(kernel, openLearn) {
    this.kernel = kernel;
    this.heading = html("div", { class: "cv-heading" }, ...headingParts("", LABEL_CAPTION));
    this.element = html("div", { class: "cv-panel cv-lb" });
    this.line = new KeyLine(() => this.moves(), this.element);
    const retract = (/** @type {number} */ number) =>
      this.line.enqueue(() => this.commit("label_retract", {}, [number]));
    this.progress = new LabelProgress(retract, openLearn);
    this.bar = html("div", { class: "cv-choices cv-lb-bar" });
    this.stage = html("div", { class: "cv-lb-stage" });
    this.spoken = html("div", { class: "cv-lb-spoken", "aria-live": "polite" });
    const main = html("div", { class: "cv-lb-main" }, this.stage, this.line.element, this.spoken);
    this.panes = html("div", { class: "cv-lb-panes" }, main, this.progress.element);
    /** @type {QuestionHost} */
    this.host = {
      answer: (question, kind, chosen) => this.commit("label_answer", { question, kind, chosen }),
      readBack: async (question, before) =>
        (await this.request("label_passage", { question, before })).passage,
      enqueue: (act) => this.line.enqueue(act),
    };
    this.resizing = new ResizeObserver(() => this.frame());
  }

  connect() {
    this.kernel.watch("_labelling", (screen) => this.screen && screen && this.show(screen));
    this.resizing.observe(this.stage);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (isOpen) tabIdentity();
    if (isOpen) this.line.enqueue(() => this.request("label_begin"));
  }

  /** @param {number} stride */
  keys(stride) {
    return this.setup ? {} : this.line.keys(stride > 1);
  }

  /** @returns {Move[]} */
  moves() {
    if (this.setup || !this.screen?.sitting) return [];
    if (this.conflict) return this.conflict.moves();
    const act = () => this.commit("label_undo", {});
    /** @type {Move[]} */
    const undo = [{ keys: ["u", "backspace"], act, button: ["U", "Undo"] }];
    return [...(this.question?.moves() ?? []), ...(this.question?.cursor ? [] : undo)];
  }

  /**
   * @param {string} name
   * @param {object} [details]
   * @returns {Promise<LabelReply>}
   */
  async request(name, details = {}) {
    const reply = JSON.parse(await this.kernel.ask(name, details));
    if (reply.error) this.line.interrupt(reply.error);
    this.show(reply.screen);
    return reply;
  }

  /**
   * Write to the store, or else show the contradiction that stands in the way.
   * @param {string} name
   * @param {object} details
   * @param {number[]} [retracts]
   */
  async commit(name, details, retracts = []) {
    const { chain, error } = await this.request(name, { ...details, retracts, tab: tabIdentity() });
    if (error) return;
    const settle = (/** @type {number | null} */ number) =>
      number ? this.commit(name, details, [...retracts, number]) : this.dispute(null);
    if (chain) this.line.interrupt("");
    this.dispute(chain ? new LabelConflict(chain, settle, this.host.enqueue) : null);
  }

  /** @param {LabelConflict | null} conflict */
  dispute(conflict) {
    if (!conflict && !this.conflict) return;
    this.conflict = conflict;
    this.drawn.question = "";
    if (conflict) this.put(conflict.element);
    else if (this.screen) this.show(this.screen);
  }

  /** @param {LabelScreen} screen */
  show(screen) {
    if (screen.revision < (this.screen?.revision ?? 0)) return;
    const isStale =
      `${Object.entries(screen.loaded)}` !== `${Object.entries(this.screen?.loaded ?? {})}`;
    const isFirst = !this.screen;
    this.screen = screen;
    const { sitting } = screen;
    if (this.setup ? isStale : !sitting) this.offerChoice(screen);
    if (this.setup || !sitting) return;
    const left = swapStoreInUse(sitting);
    if (left && isFirst) {
      // A reload goes back to the command's store, where Undo would hit the wrong answer.
      const refusal = `Before the reload, your answers went to ${left}. Choose where to go on.`;
      this.offerChoice({ ...screen, refusal });
      return;
    }
    if (!this.panes.isConnected) fill(this.element, this.bar, this.panes);
    const bar = JSON.stringify([screen.loaded, sitting.store, sitting.strategy, sitting.notes]);
    if (bar !== this.drawn.bar) {
      const change = () => this.offerChoice(this.screen ?? screen);
      const save = (/** @type {string} */ format) => this.line.enqueue(() => this.save(format));
      fill(this.bar, ...labelBar(screen, sitting, change, save));
      fill(this.heading, ...headingParts("", LABEL_CAPTION, sitting.notes));
      this.drawn.bar = bar;
    }
    this.progress.show(sitting);
    if (!this.conflict) this.showQuestion(sitting);
    this.line.draw();
  }

  /** @param {Sitting} sitting */
  showQuestion(sitting) {
    const { question, passage, isFinished, failure, store } = sitting;
    const drawn = JSON.stringify([store, question, isFinished, failure]);
    if (drawn === this.drawn.question) return;
    this.drawn.question = drawn;
    this.question = question && passage && new LabelQuestion(this.host, question, passage);
    this.put(this.question?.element ?? withoutQuestion(sitting));
    this.frame();
    const words = [...(this.stage.querySelector("h3")?.childNodes ?? [])];
    this.spoken.textContent = words.map(({ textContent }) => textContent).join(" ");
  }

  /** @param {HTMLElement} view */
  put(view) {
    this.line.keepingFocus(() => fill(this.stage, view));
  }

  frame() {
    if (this.question && !this.question.cursor) this.question.text.frame(this.question.question);
  }

  /** @param {LabelScreen} screen */
  offerChoice(screen) {
    const leave = () => {
      this.setup = this.conflict = null;
      this.drawn.question = "";
      this.line.keepingFocus(() => this.show(this.screen ?? screen));
    };
    const choose = async (/** @type {object} */ choice) => {
      const reply = await this.request("label_choose", choice);
      const refusal = reply.error ?? reply.screen.refusal;
      if (!refusal) leave();
      else if (this.setup) this.setup.problem.textContent = refusal;
    };
    this.setup = labelSetup(screen, choose, screen.sitting && leave);
    const { element } = this.setup;
    this.line.keepingFocus(() => fill(this.element, element));
  }

  /** @param {string} format */
  async save(format) {
    this.line.say("Resolving the documents…");
    const { file, notes = [] } = await this.request("label_export", { format_name: format });
    if (!file) return;
    downloadFile(file.name, file.text);
    this.line.say([`Exported ${file.name}.`, ...notes].join(" "));
  }

  close() {
    this.resizing.disconnect();
    this.line.close();
  }
}

/** @param {Sitting} sitting */
function withoutQuestion({ failure, isFinished, skipped, given }) {
  let words = ["Finding the next question…", "A large corpus takes a few seconds at first."];
  if (failure) words = ["Something went wrong", failure];
  else if (isFinished && given + skipped) {
    const closed = skipped ? "answered, inferred or skipped" : "answered or inferred";
    words = ["No questions are left", `Every link is ${closed}. The corpus is ready to export.`];
  } else if (isFinished) words = ["There is nothing to ask", "No document has two mentions."];
  return html("div", { class: "cv-lb-pause" }, html("h3", {}, words[0]), html("p", {}, words[1]));
}
