// The Label tab: one question at a time, beside the learner's progress.

import { headingParts, selectField } from "../../web/controls.js";
import { fill, html, retext } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { Answering, pause } from "../ui/answering/answering.js";
import { tabIdentity } from "../ui/answering/keys.js";
import { StoreForm } from "../ui/answering/store_form.js";
import { LabelProgress } from "./progress.js";
import { LabelQuestion } from "./question.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { Move } from "../ui/answering/keys.js" */
/** @import { QuestionHost } from "./question.js" */
/** @import { LabelChoice, LabelScreen, LabelTabRequests, LabelView, LabelSessionScreen } from "./messages.js" */

const LABEL_CAPTION = "You are the oracle: the learner asks what would teach it most.";

export default class LabelTab {
  settings = /** @type {LabelView} */ ({ format: "" });
  screen = /** @type {LabelScreen | null} */ (null);
  question = /** @type {LabelQuestion | null} */ (null);
  setup = /** @type {StoreForm | null} */ (null);
  drawn = { bar: "", question: "" };

  /**
   * @param {Kernel<LabelTabRequests, LabelScreen>} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.heading = html("div", { class: "cv-heading" }, ...headingParts("", LABEL_CAPTION));
    this.element = html("div", { class: "cv-panel cv-lb", "data-once": true });
    const answering = new Answering(this);
    const { stage, line, spoken, interrupt } = answering;
    this.answering = answering;
    this.line = line;
    this.progress = new LabelProgress(answering.retract, () => host.open("Learn"));
    this.bar = html("div", { class: "cv-choices cv-lb-bar" });
    const main = html("div", { class: "cv-lb-main" }, stage, line.element, spoken);
    this.panes = html("div", { class: "cv-lb-panes" }, main, this.progress.element);
    /** @type {QuestionHost} */
    this.host = {
      answer: (question, kind, chosen) =>
        answering.commit((entry) =>
          kernel.ask("answer", { ...entry, question, kind, chosen }, interrupt),
        ),
      readBack: (question, before) => kernel.ask("passage", { question, before }, interrupt),
      enqueue: answering.enqueue,
    };
    this.resizing = new ResizeObserver(() => this.frame());
  }

  connect() {
    this.kernel.watch((screen) => this.show(screen));
    this.resizing.observe(this.answering.stage);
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
    this.setup = this.answering.conflict = null;
    this.drawn = { bar: "", question: "" };
    this.show(this.kernel.screen);
  }

  /** @param {number} stride */
  keys(stride) {
    // The open list of warnings lies over the question.
    return this.setup || this.heading.querySelector("[open]") ? {} : this.line.keys(stride > 1);
  }

  /** @returns {Move[]} */
  moves() {
    if (this.setup || !this.screen?.session) return [];
    const { question, answering } = this;
    return [...(question?.moves() ?? []), ...(question?.cursor ? [] : [answering.undo])];
  }

  showAgain() {
    this.drawn.question = "";
    if (this.screen) this.show(this.screen);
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
      const tab = { view: this.settings, answering: this.answering, change };
      fill(this.bar, ...labelBar(screen, session, tab));
      fill(this.heading, ...headingParts("", LABEL_CAPTION, session.notes));
      this.drawn.bar = bar;
    }
    this.progress.show(session);
    if (!this.answering.conflict) this.showQuestion(session);
    this.line.draw();
  }

  /** @param {LabelSessionScreen} session */
  showQuestion(session) {
    const { question, passage, isFinished, failure, store } = session;
    const drawn = JSON.stringify([store, question, isFinished, failure]);
    if (drawn === this.drawn.question) return;
    this.drawn.question = drawn;
    this.question = question && passage && new LabelQuestion(this.host, question, passage);
    this.answering.put(this.question?.element ?? withoutQuestion(session));
    this.frame();
  }

  frame() {
    this.question?.frame();
  }

  /** @param {LabelScreen} screen */
  offerChoice(screen) {
    const leave = () => {
      this.setup = this.answering.conflict = null;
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

  close() {
    this.resizing.disconnect();
    this.line.close();
  }
}

/** @param {LabelSessionScreen} session */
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
 * @param {LabelScreen} screen
 * @param {(choice: LabelChoice) => Promise<void>} choose
 * @param {(() => void) | null} cancel
 */
function labelSetup({ loaded, strategies, refusal, choice: last }, choose, cancel) {
  const inputs = Object.entries(loaded);
  const isKept = last.texts in loaded;
  const choice = {
    texts: isKept ? last.texts : (inputs[0]?.[0] ?? "demo"),
    key: isKept && last.key in loaded ? last.key : "",
    strategy: last.strategy,
  };
  const form = new StoreForm("label", (remembered) => last.store || remembered || "labels.sqlite");
  const field = (
    /** @type {string} */ title,
    /** @type {keyof choice} */ name,
    /** @type {[string, string][]} */ options,
  ) =>
    selectField(title, options, choice[name], (picked) => {
      choice[name] = picked;
      own.hidden = choice.texts === "demo";
    });
  const own = html(
    "div",
    { hidden: choice.texts === "demo" },
    field("Score on", "key", [["", "No test key"], ...inputs]),
    form.storeField,
    html("p", {}, "A file on the computer that runs corefviz. One that exists is resumed."),
  );
  const parts = [
    html("h3", {}, "What would you like to label?"),
    html(
      "p",
      {},
      "Load files in the Data tab. Their mentions are used, and their entities are not.",
    ),
    field("Mentions of", "texts", [...inputs, ["demo", "The demo, in a temporary store"]]),
    own,
    field("Ask by", "strategy", Object.entries(strategies)),
  ];
  const words = { refusal, start: "Start labelling" };
  return form.build(parts, words, (store) => choose({ ...choice, store }), cancel);
}

/**
 * @param {LabelScreen} screen
 * @param {LabelSessionScreen} session
 * @param {{view: LabelView, answering: Answering, change: () => void}} tab
 */
function labelBar({ loaded, strategies, formats }, session, { view, answering, change }) {
  const { isTemporary, texts } = session;
  const hasOwn = isTemporary && Object.keys(loaded).length > 0;
  const what = isTemporary ? "Demo texts" : texts.replace(/.*[/\\]/, "");
  return [
    html("b", { title: texts }, what),
    html("span", {}, `${counted(session.documents, "document")} · ${strategies[session.strategy]}`),
    html(
      "button",
      { class: hasOwn && "cv-lb-start", click: change },
      hasOwn ? "Label your own files…" : "Change…",
    ),
    ...answering.storeControls(session, formats, view),
    html("button", { click: () => answering.exportAs("csv") }, "Export links"),
  ];
}
