// The Merge tab: its choices, and a stepper for each trace that the kernel sends.

import { freshView } from "../../web/chart/chart.js";
import { crossButton, headingParts } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { Replay } from "../../web/stepper/replay.js";
import { Stepper } from "../../web/stepper/stepper.js";
import { counted } from "../../web/wording.js";
import { choiceBar } from "./choices.js";
import { Denials } from "./denials.js";

/** @import { Host } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { TraceMessage } from "../../web/stepper/messages.js" */
/** @import { AskVotes } from "../../web/stepper/prediction.js" */
/** @import { MergeMenu, MergeScreen, MergeTabRequests, MergeView, SelectionChanges } from "./messages.js" */

/** The other documents can wait until the first learning curves have had the processor. */
const PREPARE_DELAY_MS = 5000;

export default class MergeTab {
  prepareTimer = 0;
  unanswered = 0;
  /** The controls have asked for what is being computed. */
  isAsked = false;
  shown = { screen: /** @type {MergeScreen | null} */ (null), collection: "", document: "" };
  /** The last threshold that was set here, until the kernel has it. */
  moved = /** @type {{threshold: number, scale: string} | null} */ (null);
  /** For the next stepper. */
  wanted = /** @type {MergeView | null} */ (null);
  heading = html("div", { class: "cv-heading" });
  bars = html("div");
  modelNote = html("div", { class: "cv-advice" });
  dismissed = "";
  /** For another tab, where there may have been answers. */
  wasLeft = false;
  notice = html("div", { class: "cv-underway", role: "status", hidden: true });
  progress = html("progress", { "aria-label": "Merged so far" });

  /**
   * @param {Kernel<MergeTabRequests, MergeScreen>} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.host = host;
    this.denials = new Denials(host);
    this.element = html(
      "div",
      { class: "cv-panel" },
      this.notice,
      this.bars,
      this.modelNote,
      host.note,
    );
  }

  connect() {
    this.kernel.watch(() => this.redraw());
    this.prepareTimer = window.setTimeout(() => this.kernel.ask("prepare", {}), PREPARE_DELAY_MS);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (!isOpen) this.host.stepper?.pause();
    else if (this.wasLeft) this.kernel.ask("catchUp", {});
    this.wasLeft = !isOpen;
  }

  /** @param {number} stride */
  keys(stride) {
    return this.host.stepper?.keys(stride) ?? {};
  }

  /** @returns {MergeView} */
  view() {
    const own = this.host.stepper?.view();
    const { step = null, isPredicting = false, place = null, pointed = null } = own ?? {};
    const chart = this.host.stepper?.curve.chart.view ?? freshView();
    return this.wanted ?? { step, predicting: isPredicting, chart, place, pointed };
  }

  /** @param {MergeView} view */
  restore(view) {
    this.wanted = view;
    if (this.kernel.screen.isComputing) return;
    this.takeWanted(this.host.stepper);
    this.tellFinding();
  }

  /** @param {Stepper | null} stepper */
  takeWanted(stepper) {
    const { step = null, predicting = false, place = null, pointed = null } = this.wanted ?? {};
    if (step !== null) stepper?.restore({ step, isPredicting: predicting, place, pointed });
    if (this.wanted) stepper?.curve.chart.change(this.wanted.chart);
    this.wanted = null;
  }

  /** Marks that have come back would be a riddle without their note. */
  tellFinding() {
    const { note, stepper } = this.host;
    if (!stepper?.pointed?.finding) return;
    const dismiss = crossButton("Dismiss the note", () => fill(note));
    fill(note, html("p", { role: "status" }, stepper.pointed.finding), dismiss);
  }

  close() {
    clearTimeout(this.prepareTimer);
    this.host.stepper?.close();
  }

  /** @param {SelectionChanges} changes */
  async request(changes) {
    this.unanswered += 1;
    this.isAsked = true;
    this.wanted = null;
    this.host.setBusy(this, true);
    this.host.stepper?.pause();
    await this.kernel.ask("choose", { edition: this.kernel.screen.edition, changes });
    this.unanswered -= 1;
    this.redraw();
  }

  redraw() {
    // A later request is on its way, and this screen would put its control back for a moment.
    if (this.unanswered) return;
    const { screen } = this.kernel;
    try {
      if (screen !== this.shown.screen) this.show(screen);
    } finally {
      this.shown.screen = screen;
      this.isAsked &&= screen.isComputing;
      this.host.setBusy(this, screen.isComputing);
    }
  }

  /** @param {MergeScreen} screen */
  show(screen) {
    const { menu, isComputing, trace, error } = screen;
    const app = this.host.element;
    const hadFocus = app.matches(":focus-within");
    this.showUnderway(screen);
    // Progress leaves the controls alone: someone may be choosing something quicker.
    const { underway, menu: earlier } = this.shown.screen ?? {};
    if (underway && screen.underway && JSON.stringify(menu) === JSON.stringify(earlier)) return;
    this.host.stepper?.pause();
    if (menu || !isComputing) {
      this.showChoices(screen);
      this.showModel(error ? "" : menu?.model);
    }
    this.denials.show(screen.denials);
    if (isComputing) return;
    const previous = this.host.stepper;
    previous?.close();
    const stepper = menu && trace ? this.makeStepper(screen, menu, trace) : null;
    const openData = () => this.host.open("Data");
    this.host.note.nextElementSibling?.remove();
    this.element.append(stepper?.element ?? errorCard(error, !menu && openData));
    if (hadFocus && !app.matches(":focus-within")) app.focus({ preventScroll: true });
    const document = `${this.shown.collection} ${menu?.document}`;
    const same = document === this.shown.document ? previous : null;
    stepper?.show(openingPosition(stepper.replay, same));
    // Other settings make other merges, but the result is still read at the same passage.
    if (same?.position === same?.replay.last) stepper?.scrollTo(same?.keeper.place ?? null);
    this.shown.document = document;
    this.takeWanted(stepper);
    this.host.setStepper(stepper);
    this.tellFinding();
    if (stepper?.curve.isWaiting) this.fetchScores(screen, stepper);
  }

  /**
   * @param {MergeScreen} screen
   * @param {Stepper} stepper
   */
  async fetchScores(screen, stepper) {
    const scores = await this.kernel.ask("scores", {});
    if (scores && this.kernel.screen === screen) stepper.takeScores(scores);
  }

  /** @param {MergeScreen} screen */
  showUnderway({ menu, underway }) {
    this.notice.hidden = !underway;
    if (!menu || !underway) return;
    const voters = menu.systems.filter(({ chosen }) => chosen).length;
    const size = `${counted(underway.words, "word")}, ${counted(voters, "system")}`;
    const parts = [
      html("h3", {}, `Merging ${menu.document}…`),
      html("p", { class: "cv-aside" }, size),
      ...underway.warnings.map((text) => html("p", {}, html("b", {}, "Warning: "), `${text}.`)),
    ];
    // A screen reader would say the same words again.
    if (parts.map((part) => part.textContent).join("") !== this.notice.textContent) {
      fill(this.notice, ...parts, this.progress);
    }
    if (underway.share === null) this.progress.removeAttribute("value");
    else this.progress.setAttribute("value", String(underway.share));
  }

  /** @param {MergeScreen} screen */
  showChoices({ edition, menu }) {
    const collection = `${edition} ${menu?.collection}`;
    // Another way of matching brings other warnings.
    fill(this.heading, ...headingParts("cv-caption", menu?.caption, menu?.notes));
    // Controls that asked for this screen stay as they are: someone may be typing in them.
    if (this.isAsked && collection === this.shown.collection) return;
    const hadFocus = this.host.element.matches(":focus-within");
    this.shown.collection = collection;
    const request = this.request.bind(this);
    fill(this.bars, menu && choiceBar(menu, request, this.denials.button));
    if (hadFocus && !this.host.usingPointer) this.bars.querySelector("select")?.focus();
  }

  /** @param {string | undefined} model */
  showModel(model) {
    if (!model || model === this.dismissed) return fill(this.modelNote);
    const dismiss = () => {
      this.dismissed = model;
      fill(this.modelNote);
      this.host.element.focus({ preventScroll: true });
    };
    const lead = html("b", {}, "Merged by the model ");
    return fill(
      this.modelNote,
      html("p", { role: "status" }, lead, `${model}, in place of a key.`),
      crossButton("Dismiss the note on the method", dismiss),
    );
  }

  /**
   * @param {MergeScreen} screen
   * @param {MergeMenu} menu
   * @param {TraceMessage} trace
   */
  makeStepper(screen, menu, trace) {
    const { scale } = screen;
    const replay = new Replay(trace, menu);
    const wanted = (this.moved?.scale === scale ? this.moved : screen).threshold;
    replay.stop = replay.stopFor(wanted);
    const remember = async (/** @type {number} */ threshold) => {
      const moved = { threshold, scale };
      this.moved = moved;
      await this.kernel.ask("setThreshold", moved);
      if (this.moved === moved) this.moved = null;
    };
    // One that was set on the last trace's slider may be no stop of this one's.
    if (replay.threshold !== wanted) remember(replay.threshold);
    /** @type {AskVotes} */
    const askVotes = async (step, one, other) =>
      this.host.busy.size
        ? null
        : ((await this.kernel.ask("ballot", { step, one, other })) ?? null);
    const markWrong = menu.takesAnswers
      ? this.markWrong.bind(this, menu.document, replay)
      : undefined;
    return new Stepper(replay, this.host.dock.element, remember, askVotes, markWrong);
  }

  /**
   * @param {string} document
   * @param {Replay} replay
   * @param {number} earlier
   * @param {number} later
   */
  async markWrong(document, replay, earlier, later) {
    const [one, other] = [replay.span(earlier), replay.span(later)];
    if (this.host.busy.size || !one || !other) return;
    const undo = await this.answering(() => this.host.markWrong?.(document, one, other));
    if (!undo) return;
    const words = `“${replay.text(later)}” is not “${replay.text(earlier)}”. The ensemble has learned from it.`;
    fill(
      this.host.note,
      html("p", { role: "status" }, html("b", {}, "Your answer is saved: "), words),
      html("button", { click: () => this.answering(undo) }, "Undo"),
      crossButton("Dismiss the note", () => fill(this.host.note)),
    );
  }

  /**
   * @template Result
   * @param {() => Result} answer
   */
  async answering(answer) {
    this.host.stepper?.pause();
    this.host.setBusy(answer, true);
    const result = await answer();
    await this.kernel.ask("catchUp", {});
    this.host.setBusy(answer, false);
    await this.host.settled();
    return result;
  }
}

/**
 * @param {string | undefined} message
 * @param {false | (() => void)} openData If the fault is in the files.
 */
function errorCard(message, openData) {
  return html(
    "div",
    { class: "cv-error", role: "alert" },
    html("h3", {}, "There is nothing to merge"),
    html("p", {}, message),
    openData &&
      html("p", {}, html("button", { class: "cv-main", click: openData }, "Open the Data tab")),
  );
}

/**
 * The same place in the same document; in a new one, the first merge worth a look.
 * @param {Replay} replay
 * @param {Stepper | null} previous
 */
function openingPosition(replay, previous) {
  if (!previous) return replay.opening;
  if (previous.position === previous.replay.last) return replay.last;
  const pastCut = previous.position - previous.replay.cut;
  return pastCut > 0 ? replay.cut + pastCut : Math.min(previous.position, replay.cut);
}
