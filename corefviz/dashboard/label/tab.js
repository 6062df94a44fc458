// The Label tab. Keys wait in line, and each is read only once the one before it has had its effect.

import { headingParts } from "../ui/controls.js";
import { fill, html, retext } from "../ui/dom.js";
import { downloadFile } from "../ui/files.js";
import { LabelConflict } from "./conflict.js";
import { labelBar, labelSetup } from "./forms.js";
import { KeyLine, tabIdentity } from "./keys.js";
import { LabelProgress } from "./progress.js";
import { LabelQuestion } from "./question.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/kernel.js" */
/** @import { Move, QuestionHost } from "./question.js" */
/** @import { LabelChoice, LabelScreen, LabelTabRequests, LabelView, SessionScreen, Written } from "./messages.js" */

const LABEL_CAPTION = "You are the oracle: the learner asks what would teach it most.";

/** @typedef {(entry: {tab: string, retracts: number[]}) => Promise<Written | undefined>} Write */

export default class LabelTab {
  settings = /** @type {LabelView} */ ({ format: "" });
  saved = html("span", { class: "cv-lb-saved" });
  screen = /** @type {LabelScreen | null} */ (null);
  question = /** @type {LabelQuestion | null} */ (null);
  conflict = /** @type {LabelConflict | null} */ (null);
  setup = /** @type {ReturnType<labelSetup> | null} */ (null);
  drawn = { bar: "", question: "" };

  /**
   * @param {Kernel<LabelTabRequests, LabelScreen>} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.heading = html("div", { class: "cv-heading" }, ...headingParts("", LABEL_CAPTION));
    this.element = html("div", { class: "cv-panel cv-lb", "data-once": true });
    this.line = new KeyLine(() => this.moves(), this.element);
    const retract = (/** @type {number} */ number) =>
      this.line.enqueue(() =>
        this.commit((entry) => kernel.ask("retract", entry, this.interrupt), [number]),
      );
    this.progress = new LabelProgress(retract, () => host.open("Learn"));
    this.bar = html("div", { class: "cv-choices cv-lb-bar" });
    this.stage = html("div", { class: "cv-lb-stage" });
    this.spoken = html("div", { class: "cv-lb-spoken", "aria-live": "polite" });
    const main = html("div", { class: "cv-lb-main" }, this.stage, this.line.element, this.spoken);
    this.panes = html("div", { class: "cv-lb-panes" }, main, this.progress.element);
    /** @type {QuestionHost} */
    this.host = {
      answer: (question, kind, chosen) =>
        this.commit((entry) =>
          kernel.ask("answer", { ...entry, question, kind, chosen }, this.interrupt),
        ),
      readBack: (question, before) => kernel.ask("passage", { question, before }, this.interrupt),
      enqueue: (act) => this.line.enqueue(act),
    };
    this.resizing = new ResizeObserver(() => this.frame());
  }

  connect() {
    this.kernel.watch((screen) => this.show(screen));
    this.resizing.observe(this.stage);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (!isOpen) return;
    tabIdentity();
    this.line.enqueue(() => this.kernel.ask("begin", {}));
  }

  view() {
    const { changes, scores } = this.progress;
    return { ...this.settings, changes: changes.view, scores: scores.view };
  }

  /** @param {LabelView} view */
  restore(view) {
    this.settings = { ...view };
    this.progress.changes.change(view.changes);
    this.progress.scores.change(view.scores);
    this.setup = this.conflict = null;
    this.drawn = { bar: "", question: "" };
    this.show(this.kernel.screen);
  }

  /** @param {number} stride */
  keys(stride) {
    return this.setup ? {} : this.line.keys(stride > 1);
  }

  /** @returns {Move[]} */
  moves() {
    if (this.setup || !this.screen?.session) return [];
    if (this.conflict) return this.conflict.moves();
    const act = () => this.commit((entry) => this.kernel.ask("undo", entry, this.interrupt));
    /** @type {Move[]} */
    const undo = [{ keys: ["u", "backspace"], act, button: ["U", "Undo"] }];
    return [...(this.question?.moves() ?? []), ...(this.question?.cursor ? [] : undo)];
  }

  /** @param {string} error */
  interrupt = (error) => this.line.interrupt(error);

  /**
   * Write to the store, or else show the contradiction that stands in the way.
   * @param {Write} write
   * @param {number[]} [retracts]
   */
  async commit(write, retracts = []) {
    retext(this.saved, "");
    const written = await write({ tab: tabIdentity(), retracts });
    if (!written) return;
    const { isSaved, contradiction } = written;
    const settle = (/** @type {number | null} */ number) =>
      number ? this.commit(write, [...retracts, number]) : this.dispute(null);
    const isDisputed = contradiction.length > 0;
    if (isSaved) retext(this.saved, "✓ Saved");
    else if (isDisputed) this.line.interrupt("");
    else this.line.say("Another tab has done that already, so it counts once.");
    this.dispute(isDisputed ? new LabelConflict(contradiction, settle, this.host.enqueue) : null);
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
    if (screen.isOpening && !screen.session) {
      this.screen = null;
      return void (this.setup || fill(this.element, pause("Opening…", "")));
    }
    const isStale =
      `${Object.entries(screen.loaded)}` !== `${Object.entries(this.screen?.loaded ?? {})}`;
    this.screen = screen;
    const { session } = screen;
    if (this.setup ? isStale : !session) this.offerChoice(screen);
    if (this.setup || !session) return;
    if (!this.panes.isConnected) fill(this.element, this.bar, this.panes);
    const bar = JSON.stringify([screen.loaded, session.store, session.strategy, session.notes]);
    if (bar !== this.drawn.bar) {
      const change = () => this.offerChoice(this.screen ?? screen);
      const save = (/** @type {string} */ format) => this.line.enqueue(() => this.save(format));
      const tab = { view: this.settings, saved: fill(this.saved), change, save };
      fill(this.bar, ...labelBar(screen, session, tab));
      fill(this.heading, ...headingParts("", LABEL_CAPTION, session.notes));
      this.drawn.bar = bar;
    }
    this.progress.show(session);
    if (!this.conflict) this.showQuestion(session);
    this.line.draw();
  }

  /** @param {SessionScreen} session */
  showQuestion(session) {
    const { question, passage, isFinished, failure, store } = session;
    const drawn = JSON.stringify([store, question, isFinished, failure]);
    if (drawn === this.drawn.question) return;
    this.drawn.question = drawn;
    this.question = question && passage && new LabelQuestion(this.host, question, passage);
    this.put(this.question?.element ?? withoutQuestion(session));
    this.frame();
    this.spoken.textContent = this.stage.querySelector("h3")?.textContent ?? "";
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
    const refuse = (/** @type {string} */ error) => this.setup && retext(this.setup.problem, error);
    const choose = async (/** @type {LabelChoice} */ choice) => {
      if ((await this.kernel.ask("choose", { choice }, refuse)) !== undefined) leave();
    };
    this.setup = labelSetup(screen, choose, screen.session && leave);
    const { element } = this.setup;
    this.line.keepingFocus(() => fill(this.element, element));
  }

  /** @param {string} format */
  async save(format) {
    this.line.say("Resolving the documents…");
    const file = await this.kernel.ask("export", { formatName: format }, this.interrupt);
    if (!file) return;
    downloadFile(file.name, file.text);
    this.line.say([`Exported ${file.name}.`, ...file.notes].join(" "));
  }

  close() {
    this.resizing.disconnect();
    this.line.close();
  }
}

/** @param {SessionScreen} session */
function withoutQuestion({ failure, isFinished, skipped, given }) {
  let words = ["Finding the next question…", "A large corpus takes a few seconds at first."];
  if (failure) words = ["Something went wrong", failure];
  else if (isFinished && given + skipped) {
    const closed = skipped ? "answered, inferred or skipped" : "answered or inferred";
    words = ["No questions are left", `Every link is ${closed}. The corpus is ready to export.`];
  } else if (isFinished) words = ["There is nothing to ask", "No document has two mentions."];
  return pause(words[0], words[1]);
}

/**
 * @param {string} title
 * @param {string} text
 */
function pause(title, text) {
  return html("div", { class: "cv-lb-pause" }, html("h3", {}, title), html("p", {}, text));
}
