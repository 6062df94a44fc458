// What the tabs of one page share, so that none needs to know another.

import { html } from "../../web/dom.js";
import { Dock } from "./dock.js";

/** @import { Span } from "../../web/wording.js" */
/** @import { Stepper } from "../../web/stepper/stepper.js" */

/**
 * @typedef {object} Tab What the shell needs of one. Its class is the default export of `tab.js`,
 *   and is given its `Kernel` and the `Host`.
 * @property {HTMLElement} element
 * @property {HTMLElement} heading Its part of the title bar.
 * @property {() => void} connect Called once the elements are in place.
 * @property {(isOpen: boolean) => void} [setOpen]
 * @property {(stride: number) => Record<string, (() => void) | undefined>} [keys] By lower-case
 *   name, with `ctrl+` in front for Control or Command.
 * @property {() => object} [view] What only the page knows, for a reload and a saved state.
 * @property {(view: any) => void} [restore]
 * @property {() => void} [close]
 */

/**
 * @typedef {(document: string, earlier: Span, later: Span) => Promise<Undo | null>} MarkWrong
 * @typedef {() => Promise<unknown>} Undo
 */

export class Host {
  usingPointer = false;
  /** The Merge tab's. */
  stepper = /** @type {Stepper | null} */ (null);
  /** They hear when it is replaced. */
  stepperObservers = /** @type {(() => void)[]} */ ([]);
  /** It is shown beside the stepper's panes. */
  dock = new Dock();
  /** The Review tab's. It gives a way to undo the answer, once that is saved. */
  markWrong = /** @type {MarkWrong | null} */ (null);
  /** A place above the stepper, for a tab that has sent the user there to say why. */
  note = html("div", { class: "cv-note" });
  busy = new Set();
  awaiting = /** @type {((value?: unknown) => void)[]} */ ([]);

  /**
   * @param {HTMLElement} element The whole dashboard.
   * @param {(name: string) => void} open Opens a tab.
   */
  constructor(element, open) {
    this.element = element;
    this.open = open;
  }

  /** @param {Stepper | null} stepper */
  setStepper(stepper) {
    this.stepper = stepper;
    for (const observer of this.stepperObservers) observer();
  }

  /**
   * Say that the stepper is about to be replaced, or no longer.
   * @param {object} owner
   * @param {boolean} isBusy
   */
  setBusy(owner, isBusy) {
    if (isBusy) this.busy.add(owner);
    else this.busy.delete(owner);
    this.element.ariaBusy = String(this.busy.size > 0);
    if (!this.busy.size) for (const wake of this.awaiting.splice(0)) wake();
  }

  /** Wait until the stepper is that of the selection. */
  async settled() {
    if (this.busy.size) await new Promise((wake) => this.awaiting.push(wake));
  }
}
