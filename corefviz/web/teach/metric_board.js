// A scene with its scores: MELA, and a card for each of its three metrics.

import { fill, html } from "../dom.js";
import { points } from "../wording.js";
import { MELA_METRICS } from "./explanation.js";
import { MetricCard, scoreWithChange } from "./metric_card.js";

/** @import { Explained } from "./messages.js" */
/** @import { Scene, Side } from "./types.js" */

export class MetricBoard {
  /** @param {(side: Side, mention: number) => void} pick A mention has been clicked. */
  constructor(pick) {
    this.pick = pick;
    this.cards = MELA_METRICS.map((metric) => new MetricCard(metric));
    this.stage = html("div", { class: "cv-scene" });
    this.mela = html("div", { class: "cv-sheet cv-mela", role: "status" });
    this.element = html(
      "div",
      {
        class: "cv-explainer",
        "aria-busy": "true",
        pointerover: (/** @type {Event} */ event) => this.light(event.target),
        focusin: (/** @type {Event} */ event) => this.light(event.target),
        pointerleave: () => this.light(null),
        click: (/** @type {Event} */ event) => this.click(/** @type {Element} */ (event.target)),
      },
      this.stage,
      this.mela,
      ...this.cards.map(({ element }) => element),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Explained} explained
   * @param {string} singletons
   */
  show(scene, explained, singletons) {
    const { scores } = explained;
    for (const card of this.cards) card.show(scene, explained);
    fill(
      this.mela,
      html("div", { class: "cv-headline" }, html("h3", {}, "MELA"), scoreWithChange(scores.mela)),
      html("p", {}, `(${MELA_METRICS.map((m) => points(scores[m].f1)).join(" + ")}) / 3`),
      html("p", {}, `Singletons ${singletons === "keep" ? "kept" : "dropped"}.`),
      html("p", {}, MELA_METRICS.some((m) => scores[m].change) ? `± ${scene.since}` : "\u00a0"),
    );
  }

  /** @param {Element} target */
  click(target) {
    const { side, mention } = /** @type {HTMLElement} */ (target.closest("[data-side]") ?? target)
      .dataset;
    if (side) this.pick(/** @type {Side} */ (side), Number(mention));
  }

  /** @param {EventTarget | null} target */
  light(target) {
    const source = /** @type {Element | null} */ (target)?.closest("[data-mention]");
    for (const each of this.element.querySelectorAll("[data-mention]")) {
      const isSame = each.getAttribute("data-mention") === source?.getAttribute("data-mention");
      each.classList.toggle("cv-lit", isSame);
    }
  }
}
