// The Review tab: a question where the systems disagree, and what the answers have done.

import { headingParts } from "../../web/controls.js";
import { fill, html, retext } from "../../web/dom.js";
import { followPointer } from "../../web/stepper/pointing.js";
import { counted } from "../../web/wording.js";
import { EDITING_KEYS } from "../editing/edits.js";
import { Answering, pause } from "../ui/answering/answering.js";
import { tabIdentity } from "../ui/answering/keys.js";
import { RecentAnswers } from "../ui/answering/quotes.js";
import { Agenda } from "./agenda.js";
import { ReviewCurves } from "./curves.js";
import { DisputeQuestion } from "./dispute.js";
import { ExcerptEditing } from "./editing.js";
import { showChanges, showTrust } from "./effects.js";
import { ReviewQuestion } from "./question.js";
import { reviewSetup } from "./setup.js";

/** @import { Host, MarkWrong } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { QuestionHost, Reply } from "./question.js" */
/** @import { Excerpt, Question, ReviewChoice, ReviewScreen, ReviewSessionScreen, ReviewTabRequests, ReviewView } from "./messages.js" */

const CAPTION = "Answer where the systems disagree. The ensemble learns whom to trust.";
const HOW_TO_ANSWER = "Tick candidates by their numbers or with a click, or press N for none.";
/** After an answer, the next question is painted first. */
const CURVES_DELAY_MS = 150;

export default class ReviewTab {
  isOpen = false;
  curvesTimer = 0;
  given = /** @type {number | undefined} */ (undefined);
  settings = { format: "" };
  question = /** @type {ReviewQuestion | null} */ (null);
  setup = /** @type {ReturnType<reviewSetup> | null} */ (null);
  /** A merge that was marked wrong before there was a store. */
  awaited = /** @type {(() => unknown) | null} */ (null);
  drawn = /** @type {Record<string, string>} */ ({});
  heading = html("div", { class: "cv-heading" }, ...headingParts("", CAPTION));
  element = html("div", { class: "cv-panel cv-lb cv-ed cv-rv", "data-once": true });
  bar = html("div", { class: "cv-choices cv-lb-bar" });
  title = html("span");
  count = html("output", { "data-count": "given" });
  changes = html("div", { class: "cv-rv-changes", role: "region", "aria-label": "Effects" });
  trust = html("div", { class: "cv-rv-trust", role: "region", "aria-label": "Trust" });
  /** The text and the table. */
  views = /** @type {HTMLElement[]} */ ([]);

  /**
   * @param {Kernel<ReviewTabRequests, ReviewScreen>} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.host = host;
    const answering = new Answering(this);
    const { stage, line, spoken, interrupt } = answering;
    this.answering = answering;
    this.recent = new RecentAnswers(answering.retract);
    this.curves = new ReviewCurves(() => host.open("Review"));
    host.dock.add(this.curves.pane);
    host.markWrong = this.markWrong;
    this.agenda = new Agenda((document, mention) =>
      answering.enqueue(() => {
        line.focusApp();
        line.say("");
        return kernel.ask("visit", { document, mention }, interrupt);
      }),
    );
    const answers = [html("h3", {}, this.title, this.count), this.recent.element];
    const click = (/** @type {Event} */ { target, defaultPrevented }) => {
      const mention = /** @type {Element} */ (target).closest("[data-mention]");
      const asked = this.question;
      const isTaken = defaultPrevented || answering.conflict || this.editing.isOn;
      if (!mention || isTaken || !getSelection()?.isCollapsed) return;
      const number = Number(mention.getAttribute("data-mention"));
      line.enqueue(() => asked === this.question && asked?.pick(number));
    };
    this.panes = html(
      "div",
      { class: "cv-rv-panes", click },
      stage,
      html("div", { class: "cv-rv-side" }, this.changes, ...answers),
      this.trust,
      this.curves.element,
    );
    followPointer(this.panes, () => this.question?.panes ?? null);
    /** @type {ExcerptEditing} */
    this.editing = new ExcerptEditing(this);
    this.foot = html("div", { class: "cv-rv-foot" }, line.element, spoken);
    /** @type {QuestionHost} */
    this.forQuestions = {
      answer: (question, reply) => this.answer(question, reply),
      readMore: (question, reach) => kernel.ask("excerpt", { question, reach }, interrupt),
      hint: () => interrupt(HOW_TO_ANSWER),
      press: (key) => line.press(key),
      comment: (span) => this.editing.gestures.comment([...span, ""]),
      acceptMajority: (document) => this.acceptMajority(document),
      look: (mention) => this.editing.look(mention),
      place: (...views) => this.place(views),
    };
    this.resizing = new ResizeObserver(() => this.question?.frame());
  }

  connect() {
    this.kernel.watch((screen) => this.show(screen));
    this.resizing.observe(this.panes);
    for (const observers of [this.host.stepperObservers, this.host.dock.observers])
      observers.push(() => this.wantCurves());
    this.wantCurves();
  }

  /** They are computed only if they can be seen, and once the Merge tab has had its turn. */
  async wantCurves() {
    const { dock } = this.host;
    await this.kernel.channel.connected;
    await this.host.settled();
    const isInView = this.host.stepper && !dock.isFolded && !dock.element.closest("[hidden]");
    const isDocked = isInView && dock.shown === this.curves.pane;
    if ((isDocked || this.isOpen) && !this.kernel.screen.curves) this.kernel.ask("simulate", {});
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.isOpen = isOpen;
    this.awaited = null;
    // An open form would hide what a merge that is marked wrong leads to.
    this.setup = null;
    if (isOpen) {
      this.begin();
      this.show(this.kernel.screen);
    } else this.wantCurves();
  }

  async begin() {
    tabIdentity();
    await this.kernel.ask("begin", {}, () => {});
    this.wantCurves();
  }

  /** @returns {ReviewView} */
  view() {
    return { ...this.settings, chart: this.curves.view };
  }

  /** @param {ReviewView} view */
  restore({ format, chart }) {
    this.settings.format = format;
    this.curves.chart.change(chart);
    this.host.dock.show(this.curves.pane);
    this.setup = this.answering.conflict = null;
    this.drawn = {};
    this.show(this.kernel.screen);
  }

  /** @param {number} stride */
  keys(stride) {
    return this.setup ? {} : this.answering.line.keys(stride > 1, EDITING_KEYS);
  }

  moves() {
    if (this.setup || !this.kernel.screen.session) return [];
    const { question, answering, editing } = this;
    if (editing.isOn) return editing.moves();
    if (question?.cursor) return question.moves();
    const redo = { ...editing.edits.history[1], button: undefined };
    const undo = { ...answering.undo, keys: [...answering.undo.keys, "ctrl+z"] };
    return [...(question ? [...question.moves(), editing.start] : []), undo, redo];
  }

  /**
   * @param {Question} question
   * @param {Reply} reply
   * @param {(error: string) => void} [failed]
   */
  answer(question, reply, failed = this.answering.interrupt) {
    this.host.dock.show(this.curves.pane);
    return this.answering.commit((entry) =>
      this.kernel.ask("answer", { ...entry, question, ...reply }, failed),
    );
  }

  /** @param {string} document */
  async acceptMajority(document) {
    const { edits } = this.editing;
    const details = { tab: tabIdentity(), document };
    const result = await edits.settled(this.kernel.ask("acceptMajority", details, edits.refuse));
    if (!result) return;
    const count = counted(result.subject?.size ?? 0, "dispute");
    this.answering.line.say(`The majority has decided ${count} in ${document}. U takes that back.`);
  }

  /** @type {MarkWrong} */
  markWrong = async (document, earlier, later) => {
    const question = { document, mention: later, offered: [earlier] };
    const deny = () => this.answer(question, { kind: "apart", coreferent: [], boundary: null });
    await this.begin();
    const hasStore = Boolean(this.kernel.screen.session);
    if (hasStore && (await deny())) return async () => this.answering.undo.act();
    // The form, the contradiction or the failure is there.
    this.host.open("Review");
    this.awaited = hasStore ? null : deny;
    if (this.setup) this.setup.awaiting.hidden = hasStore;
    return null;
  };

  showAgain() {
    this.drawn.question = "";
    this.show(this.kernel.screen);
  }

  /**
   * Whether a part has to be drawn anew.
   * @param {string} part
   * @param {unknown} content
   */
  isNew(part, content) {
    const before = this.drawn[part];
    this.drawn[part] = JSON.stringify(content);
    return before !== this.drawn[part];
  }

  /** @param {ReviewScreen} screen */
  show(screen) {
    const { session, isOpening, hasSystems, refusal, formats } = screen;
    clearTimeout(this.curvesTimer);
    const showCurves = () => this.curves.show(screen.curves);
    const isAsking = this.isOpen && session?.given !== this.given;
    this.given = session?.given;
    if (isAsking) this.curvesTimer = window.setTimeout(showCurves, CURVES_DELAY_MS);
    else showCurves();
    if (!this.isOpen) return;
    if (!session) {
      this.answering.conflict = null;
      this.drawn = {};
      // The systems may change while this tab is open, as when an upload ends.
      if (hasSystems && !screen.isBegun) this.begin();
      if (this.setup && hasSystems) return;
      this.setup = null;
      if (!hasSystems) fill(this.element, pause("There is nothing to review", refusal));
      else if (isOpening) fill(this.element, pause("Weighing the systems…", ""));
      else this.offerChoice();
      return;
    }
    if (this.setup) return;
    if (!this.panes.isConnected) fill(this.element, this.bar, this.panes, this.foot);
    const { store, strategy, systems, learned, adjudication } = session;
    const { answering, kernel } = this;
    if (this.isNew("bar", [store, strategy, systems, adjudication?.adjudicator])) {
      const where = adjudication ? `Decisions go to ${store}` : undefined;
      const log = () => answering.download(() => kernel.ask("exportLog", {}, answering.interrupt));
      fill(
        this.bar,
        ...reviewFacts(session, (adjudicate) => this.offerChoice(adjudicate)),
        ...answering.storeControls(session, formats, this.settings, where),
        adjudication && html("button", { click: log }, "Export log"),
      );
      this.panes.classList.toggle("cv-rv-adjudicating", Boolean(adjudication));
      retext(this.title, adjudication ? "Decisions" : "Your answers");
      if (adjudication) fill(this.changes, ...this.agenda.parts).classList.remove("cv-rv-stale");
      this.changes.ariaLabel = adjudication ? "Disputes" : "Effects";
      this.drawn.effects = "";
    }
    if (adjudication) this.agenda.show(adjudication, session.question?.document);
    if (learned && this.isNew("effects", learned.effects)) showChanges(this.changes, learned);
    if (learned && this.isNew("trust", [systems, learned.ratings, learned.scheme]))
      showTrust(this.trust, systems, learned);
    retext(this.count, session.given.toLocaleString("en"));
    this.recent.show(session);
    if (!this.answering.conflict) this.showQuestion(session);
    this.answering.line.draw();
  }

  /** @param {ReviewSessionScreen} session */
  showQuestion(session) {
    const { question, excerpt, systems, store, isFinished, failure } = session;
    const hasLearned = this.isNew("excerpt", excerpt);
    const dispute = session.adjudication?.dispute;
    const asked = [store, systems, question, dispute?.opinions, isFinished, failure];
    if (!this.isNew("question", asked)) {
      // The likeliest answer stays as it was shown, whatever another adjudicator does.
      if (
        dispute &&
        this.question instanceof DisputeQuestion &&
        this.isNew("note", dispute.comment)
      ) {
        this.question.dispute.comment = dispute.comment;
        this.question.draw();
      }
      if (hasLearned && excerpt && this.question?.reach === 1) this.replaceExcerpt(excerpt);
      return;
    }
    if (this.editing.isOn) this.editing.stop();
    this.drawn.note = JSON.stringify(dispute?.comment);
    this.question =
      question &&
      excerpt &&
      (dispute
        ? new DisputeQuestion(this.forQuestions, question, excerpt, session, dispute)
        : new ReviewQuestion(this.forQuestions, question, excerpt, session));
    this.panes.classList.toggle("cv-rv-done", isFinished);
    const openMerge = () => this.host.open("Merge");
    this.answering.put(this.question?.element ?? withoutQuestion(session, openMerge));
    // In a narrow window the panes scroll, and the question is at their top.
    this.panes.scrollTop = 0;
    if (this.question) this.question.mount();
    else this.place([html("div", { class: "cv-rv-blank" })]);
  }

  /** @param {Excerpt} excerpt Not while words are being dragged over. */
  async replaceExcerpt(excerpt) {
    const { question, editing } = this;
    if (editing.pointer.isPressed) await editing.pointer.released;
    if (question !== this.question || !question) return;
    question.replace(excerpt);
    editing.gestures.prune();
    editing.pointer.draw();
  }

  /** @param {HTMLElement[]} views */
  place(views) {
    this.answering.line.keepingFocus(() => {
      for (const old of this.views) old.remove();
      this.views = views;
      this.panes.prepend(...views);
    });
  }

  /** @param {boolean} [adjudicate] */
  offerChoice(adjudicate = this.kernel.screen.choice.adjudicate) {
    const { screen } = this.kernel;
    const leave = () => {
      this.setup = this.answering.conflict = null;
      this.answering.line.keepingFocus(() => this.showAgain());
    };
    const refuse = (/** @type {string} */ error) => this.setup && retext(this.setup.problem, error);
    const choose = async (/** @type {ReviewChoice} */ choice) => {
      if ((await this.kernel.ask("choose", { choice }, refuse)) === undefined) return;
      leave();
      this.answering.line.say("");
      if (this.awaited) this.answering.enqueue(this.awaited);
      this.awaited = null;
    };
    this.setup = reviewSetup(screen, adjudicate, choose, screen.session && leave);
    const { element, awaiting } = this.setup;
    awaiting.hidden = !this.awaited;
    this.answering.line.keepingFocus(() => fill(this.element, element));
  }

  close() {
    clearTimeout(this.curvesTimer);
    this.resizing.disconnect();
    this.curves.pause();
    this.editing.gestures.close();
    this.answering.line.close();
  }
}

/**
 * @param {ReviewSessionScreen} session
 * @param {() => void} openMerge
 */
function withoutQuestion({ failure, isFinished, adjudication }, openMerge) {
  if (failure) return pause("Something went wrong", failure);
  if (!isFinished) return pause("Finding the next question…", "");
  if (adjudication) {
    const { length } = adjudication.flagged;
    const flagged = `Pick one of those that are flagged, to decide it. Until then the majority has it.`;
    return pause("No disputes are left", length ? flagged : "The corpus is ready to export.");
  }
  const done = pause("No questions are left", "The corpus is ready to export.");
  done.append(html("button", { click: openMerge }, "Step through it in Merge"));
  return done;
}

/**
 * @param {ReviewSessionScreen} session
 * @param {(adjudicate: boolean) => void} change
 */
function reviewFacts({ systems, documents, strategy, adjudication }, change) {
  const voters = counted(systems.length, adjudication ? "annotator" : "system");
  const how = adjudication
    ? `Adjudicating as ${adjudication.adjudicator}`
    : `Asking by ${strategy}`;
  return [
    html("b", {}, `${voters}, ${counted(documents, "document")}`),
    html("span", {}, how),
    html("button", { click: () => change(Boolean(adjudication)) }, "Change…"),
    !adjudication && html("button", { click: () => change(true) }, "Adjudicate…"),
  ];
}
