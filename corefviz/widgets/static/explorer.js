// The widget's entry: the only module that talks to the kernel.

import { choiceBar, titleBar } from "./controls.js";
import { fill, html } from "./dom.js";
import { Replay } from "./replay.js";
import { Stepper } from "./stepper.js";

/** @import { Menu, Model, Screen, Story } from "./types.js" */

class Explorer {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.stepper = /** @type {Stepper | null} */ (null);
    this.shownDocument = "";
    this.shownCollection = /** @type {number | undefined} */ (undefined);
    this.awaited = "";
    this.usingPointer = false;
    this.bars = html("div");
    this.element = html(
      "div",
      {
        class: "cv-app",
        tabindex: -1,
        "aria-busy": "false",
        // For versions of JupyterLab that see a key before we do.
        "data-lm-suppress-shortcuts": "true",
        keydown: (/** @type {KeyboardEvent} */ event) => this.press(event),
        pointerdown: (/** @type {Event} */ event) => {
          this.usingPointer = true;
          this.closeMenus(/** @type {Node} */ (event.target));
        },
        click: (/** @type {Event} */ event) =>
          this.releaseFocus(event, 'button, input:not([type="number"])'),
        change: (/** @type {Event} */ event) =>
          this.releaseFocus(event, 'select, input[type="range"]'),
      },
      this.bars,
    );
  }

  /** @param {object} changes */
  request(changes) {
    this.awaited = String(Math.random());
    this.element.setAttribute("aria-busy", "true");
    this.stepper?.pause();
    this.model.send({ request: this.awaited, changes });
  }

  redraw = () => {
    const { menu, story, error, answers } = /** @type {Screen} */ (
      JSON.parse(this.model.get("_screen"))
    );
    // A later request is on its way, and this screen would put its control back for a moment.
    if (this.awaited && answers !== this.awaited) return;
    const shownAlready = this.awaited !== "" && menu?.collection === this.shownCollection;
    this.awaited = "";
    this.element.setAttribute("aria-busy", "false");
    const hadFocus = this.element.matches(":focus-within");
    // Controls that asked for this screen stay as they are: someone may be typing in them.
    if (!shownAlready) {
      fill(this.bars, titleBar(menu), menu && choiceBar(menu, (changes) => this.request(changes)));
      if (hadFocus && !this.usingPointer) this.bars.querySelector("select")?.focus();
    }
    const previous = this.stepper;
    previous?.close();
    this.stepper = menu && story ? this.makeStepper(story, menu) : null;
    this.bars.nextElementSibling?.remove();
    this.element.append(this.stepper?.element ?? errorCard(error));
    if (hadFocus && !this.element.matches(":focus-within"))
      this.element.focus({ preventScroll: true });
    this.shownCollection = menu?.collection;
    const shown = `${menu?.collection} ${menu?.document}`;
    this.stepper?.show(
      openingPosition(this.stepper.replay, shown === this.shownDocument ? previous : null),
    );
    this.shownDocument = shown;
  };

  /**
   * @param {Story} story
   * @param {Menu} menu
   */
  makeStepper(story, menu) {
    const replay = new Replay(story, menu);
    replay.stop = replay.stopFor(this.model.get("_threshold"));
    return new Stepper(replay, (threshold) => {
      this.model.set("_threshold", threshold);
      this.model.save_changes();
    });
  }

  /**
   * A control worked with the mouse gives the keys back, so that they go on stepping.
   * @param {Event} event
   * @param {string} controls
   */
  releaseFocus(event, controls) {
    if (this.usingPointer && /** @type {Element} */ (event.target).closest(controls)) {
      this.element.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.usingPointer = false;
    // In a notebook, a key that bubbles up would run a command: D twice deletes the cell.
    const isChord = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (!isChord) event.stopPropagation();
    if (event.key === "Escape") this.closeMenus(null);
    else this.stepper?.press(event);
  }

  /** @param {Node | null} except */
  closeMenus(except) {
    for (const menu of this.element.querySelectorAll(".cv-menu[open]")) {
      if (!menu.contains(except)) menu.removeAttribute("open");
    }
  }
}

/** @param {string | undefined} message */
function errorCard(message) {
  return html(
    "div",
    { class: "cv-error", role: "alert" },
    html("h3", {}, "There is nothing to merge"),
    html("p", {}, message),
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

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const explorer = new Explorer(model);
  el.append(explorer.element);
  explorer.redraw();
  model.on("change:_screen", explorer.redraw);
  model.send({ shown: true });
  // As a page of its own, it takes the keys before anything has been clicked.
  const pressOnPage = (/** @type {KeyboardEvent} */ event) => {
    if (document.body.dataset.voila && event.target === document.body) explorer.press(event);
  };
  document.addEventListener("keydown", pressOnPage);
  return () => {
    document.removeEventListener("keydown", pressOnPage);
    model.off("change:_screen", explorer.redraw);
    explorer.stepper?.close();
  };
}

export default { render };
