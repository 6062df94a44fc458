// The Merge tab: its choices, and a stepper for each trace that the kernel sends.

import { headingParts } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { Replay } from "../ui/stepper/replay.js";
import { Stepper } from "../ui/stepper/stepper.js";
import { counted } from "../ui/wording.js";
import { choiceBar } from "./choices.js";

/** @import { Kernel } from "../ui/kernel.js" */
/** @import { Menu, Screen, TraceMessage } from "../ui/stepper/types.js" */

/** The other documents can wait until the first learning curves have had the processor. */
const PREPARE_DELAY_MS = 2000;

export class Explorer {
  name = "Merge";
  prepareTimer = 0;

  /**
   * @param {Kernel} kernel
   * @param {{element: HTMLElement, usingPointer: boolean}} shell
   * @param {HTMLElement} dock A pane of another tab's, shown beside ours.
   * @param {() => void} openData
   */
  constructor(kernel, shell, dock, openData) {
    this.openData = openData;
    this.kernel = kernel;
    this.shell = shell;
    this.dock = dock;
    this.stepper = /** @type {Stepper | null} */ (null);
    this.shownDocument = "";
    this.shownCollection = "";
    this.edition = 0;
    this.awaited = "";
    this.heading = html("div", { class: "cv-heading" });
    this.bars = html("div");
    this.notice = html("div", { class: "cv-underway", role: "status", hidden: true });
    this.element = html("div", { class: "cv-panel" }, this.notice, this.bars);
  }

  connect() {
    this.kernel.watch("_screen", (screen) => this.redraw(screen));
    // A long document waits for us, so that the page is up while it is merged.
    if (!this.notice.hidden) this.request({});
    this.prepareTimer = window.setTimeout(() => this.kernel.tell("prepare"), PREPARE_DELAY_MS);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (!isOpen) this.stepper?.pause();
  }

  /** @param {number} stride */
  keys(stride) {
    return this.stepper?.keys(stride) ?? {};
  }

  close() {
    clearTimeout(this.prepareTimer);
    this.stepper?.close();
  }

  /** @param {object} changes */
  request(changes) {
    this.awaited = String(Math.random());
    this.shell.element.setAttribute("aria-busy", "true");
    this.stepper?.pause();
    this.kernel.tell("choose", { request: this.awaited, edition: this.edition, changes });
  }

  /** @param {Screen} screen */
  redraw({ menu, trace, error, underway, answers }) {
    const app = this.shell.element;
    // A later request is on its way, and this screen would put its control back for a moment.
    if (this.awaited && answers !== this.awaited) return;
    const collection = `${menu?.edition} ${menu?.collection}`;
    const shownAlready = this.awaited !== "" && collection === this.shownCollection;
    this.edition = menu?.edition ?? 0;
    app.setAttribute("aria-busy", String(Boolean(underway)));
    const hadFocus = app.matches(":focus-within");
    // Controls that asked for this screen stay as they are: someone may be typing in them.
    if (!shownAlready) {
      fill(this.heading, ...headingParts("cv-caption", menu?.caption, menu?.notes));
      fill(this.bars, menu && choiceBar(menu, (changes) => this.request(changes)));
      if (hadFocus && !this.shell.usingPointer) this.bars.querySelector("select")?.focus();
    }
    this.shownCollection = collection;
    this.notice.hidden = !underway;
    if (underway) {
      this.stepper?.pause();
      const size = `${counted(underway.words, "word")}, ${counted(underway.systems, "system")}`;
      const title = html("h3", {}, `Merging ${menu?.document}…`);
      return void fill(this.notice, title, html("p", { class: "cv-aside" }, size));
    }
    this.awaited = "";
    const previous = this.stepper;
    previous?.close();
    this.stepper = menu && trace ? this.makeStepper(trace, menu) : null;
    this.bars.nextElementSibling?.remove();
    this.element.append(this.stepper?.element ?? errorCard(error, !menu && this.openData));
    if (hadFocus && !app.matches(":focus-within")) app.focus({ preventScroll: true });
    const shown = `${collection} ${menu?.document}`;
    this.stepper?.show(
      openingPosition(this.stepper.replay, shown === this.shownDocument ? previous : null),
    );
    this.shownDocument = shown;
  }

  /**
   * @param {TraceMessage} trace
   * @param {Menu} menu
   */
  makeStepper(trace, menu) {
    const replay = new Replay(trace, menu);
    const { model } = this.kernel;
    replay.stop = replay.stopFor(model.get("_threshold"));
    const remember = (/** @type {number} */ threshold) => {
      model.set("_threshold", threshold);
      model.save_changes();
    };
    return new Stepper(replay, this.dock, remember, async (step, one, other) =>
      this.awaited || !this.notice.hidden ? null : this.kernel.ask("ballot", { step, one, other }),
    );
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
  if (!previous) return replay.next(0, replay.isDisputed) || Math.min(1, replay.cut);
  if (previous.position === previous.replay.last) return replay.last;
  const pastCut = previous.position - previous.replay.cut;
  return pastCut > 0 ? replay.cut + pastCut : Math.min(previous.position, replay.cut);
}
