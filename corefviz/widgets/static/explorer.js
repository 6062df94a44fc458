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
    this.awaited = "";
    this.element = html("div", {
      class: "cv-app",
      tabindex: -1,
      "aria-busy": "false",
      // For versions of JupyterLab that see a key before we do.
      "data-lm-suppress-shortcuts": "true",
      keydown: (/** @type {KeyboardEvent} */ event) => this.press(event),
      pointerdown: (/** @type {Event} */ event) =>
        this.closeMenus(/** @type {Node} */ (event.target)),
    });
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
    this.awaited = "";
    this.element.setAttribute("aria-busy", "false");
    const focused = this.element.querySelector(":focus");
    const optionsOpen = this.element.querySelector(".cv-options[open]");
    const previous = this.stepper;
    previous?.close();
    this.stepper = menu && story ? this.makeStepper(story, menu) : null;
    fill(
      this.element,
      titleBar(menu),
      menu && choiceBar(menu, (changes) => this.request(changes)),
      this.stepper?.element ??
        html(
          "div",
          { class: "cv-error", role: "alert" },
          html("h3", {}, "There is nothing to merge"),
          html("p", {}, error),
        ),
    );
    this.element.querySelector(".cv-options")?.toggleAttribute("open", optionsOpen !== null);
    if (focused) this.refocus(focused.getAttribute("data-control"));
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

  /** @param {string | null} control */
  refocus(control) {
    const same = [...this.element.querySelectorAll("[data-control]")].find(
      (c) => c.getAttribute("data-control") === control,
    );
    /** @type {HTMLElement} */ (same ?? this.element).focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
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
