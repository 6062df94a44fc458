// The corner of the Merge tab that shows the curves of another tab, one tab's at a time.

import { fill, html, icon, retext } from "../../web/dom.js";
import { SHAPES } from "../../web/player.js";

export class DockPane {
  count = html("span", { class: "cv-dock-count" });
  notice = html("p", { class: "cv-notice" });
  caption = html("span");

  /**
   * @param {string} name The tab's.
   * @param {HTMLElement} chart
   * @param {() => void} togglePlay
   * @param {HTMLElement} link To the tab.
   */
  constructor(name, chart, togglePlay, link) {
    this.name = name;
    this.play = html("button", { class: "cv-dock-play", click: togglePlay });
    const foot = html("p", { class: "cv-dock-foot" }, this.caption, link);
    this.element = html("div", { class: "cv-dock-pane" }, chart, this.notice, foot);
  }

  /**
   * @param {boolean} isPlaying
   * @param {string} count
   */
  follow(isPlaying, count) {
    const name = `${isPlaying ? "Pause" : "Play"} the learning curves`;
    if (this.play.ariaLabel !== name) {
      this.play.ariaLabel = this.play.title = name;
      fill(this.play, icon(isPlaying ? SHAPES.pause : SHAPES.play));
    }
    retext(this.count, count);
  }
}

export class Dock {
  panes = /** @type {{pane: DockPane, button: HTMLElement}[]} */ ([]);
  shown = /** @type {DockPane | null} */ (null);
  isFolded = false;
  /** They hear when another pane is shown, or none. */
  observers = /** @type {(() => void)[]} */ ([]);
  switch = html("div", { class: "cv-dock-switch", role: "group", "aria-label": "Curves of" });
  fold = html(
    "button",
    {
      class: "cv-fold",
      "aria-label": "Learning curves",
      "aria-expanded": "true",
      title: "Fold or unfold the learning curves",
      click: () => this.setFolded(!this.isFolded),
    },
    icon(SHAPES.forward),
    html("span", {}, "Learning curves"),
  );
  headline = html("div", { class: "cv-headline" }, this.switch, this.fold);
  element = html(
    "div",
    { class: "cv-dock", role: "region", "aria-label": "Active learning" },
    this.headline,
  );

  /** @param {DockPane} pane The first is shown. */
  add(pane) {
    const attributes = { "aria-label": `Curves of ${pane.name}`, click: () => this.show(pane) };
    this.panes.push({ pane, button: html("button", attributes, pane.name) });
    fill(this.switch, ...this.panes.map(({ button }) => button));
    this.show(this.shown ?? pane);
  }

  /** @param {DockPane} pane */
  show(pane) {
    for (const own of this.panes) own.button.ariaPressed = String(own.pane === pane);
    if (pane === this.shown) return;
    for (const part of this.shown ? [this.shown.play, this.shown.count, this.shown.element] : [])
      part.remove();
    this.shown = pane;
    this.switch.before(pane.play);
    this.switch.after(pane.count);
    this.element.append(pane.element);
    for (const observer of this.observers) observer();
  }

  /** @param {boolean} isFolded */
  setFolded(isFolded) {
    this.isFolded = isFolded;
    this.fold.ariaExpanded = String(!isFolded);
    this.element.classList.toggle("cv-folded", isFolded);
    for (const observer of this.observers) observer();
  }
}
