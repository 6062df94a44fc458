// The metric explainer: asks the kernel to explain a scene, and shows the answer in three cards.

import { selectField } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { points } from "../ui/wording.js";
import { MetricCard, scoreWithChange } from "./metric_card.js";
import { Sandbox } from "./sandbox.js";
import { StepScene } from "./step_scene.js";

/** @import { Explorer } from "../merge/tab.js" */
/** @import { Kernel } from "../ui/kernel.js" */
/** @import { Explained, Metric, Presets, Scene, Side } from "./types.js" */

const MERGE_STEP = "step";
const MELA_METRICS = /** @type {Metric[]} */ (["muc", "bcub", "ceafe"]);

/**
 * @param {string} chosen
 * @param {(singletons: string) => void} changed
 */
export function singletonsField(chosen, changed) {
  return selectField("Singletons", Object.entries({ keep: "keep", drop: "drop" }), chosen, changed);
}

export class MetricLesson {
  name = "How scores work";
  caption = "Recall judges the key's entities by the response. Precision does the reverse.";
  sandbox = /** @type {Sandbox | null} */ (null);
  example = "0";
  singletons = "keep";
  isOpen = false;
  isAsking = false;
  isStale = false;

  /**
   * @param {Kernel} kernel
   * @param {Explorer} explorer
   */
  constructor(kernel, explorer) {
    this.kernel = kernel;
    this.step = new StepScene(explorer, () => this.explain());
    this.cards = MELA_METRICS.map((metric) => new MetricCard(metric));
    this.controls = html("div", { class: "cv-lesson-controls" });
    this.policy = html("div");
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

  get source() {
    return this.example === MERGE_STEP ? this.step : this.sandbox;
  }

  connect() {
    // The Merge tab connects first, so its stepper is already the new one.
    this.kernel.listen("change:_screen", () => {
      if (this.isOpen && this.example === MERGE_STEP) this.choose(MERGE_STEP);
    });
  }

  /** @param {boolean} isOpen */
  async setOpen(isOpen) {
    this.isOpen = isOpen;
    if (!isOpen) return;
    if (!this.sandbox) this.begin(await this.kernel.ask("presets"));
    else if (this.example === MERGE_STEP) this.choose(MERGE_STEP);
  }

  /** @param {Presets} presets */
  begin(presets) {
    this.sandbox = new Sandbox(presets, () => this.explain());
    /** @type {[string, string][]} */
    const examples = presets.presets.map(({ title }, place) => [String(place), title]);
    examples.push([MERGE_STEP, "The Merge tab's step"]);
    fill(
      this.controls,
      selectField("Example", examples, this.example, (example) => this.choose(example)),
      this.policy,
    );
    this.choose(this.example);
  }

  /** @param {string} example */
  choose(example) {
    this.example = example;
    if (example === MERGE_STEP) this.step.load();
    else this.sandbox?.load(Number(example));
    // A moral holds with singletons kept, and a step has the Merge tab's score.
    this.singletons = example === MERGE_STEP ? this.step.singletons : "keep";
    const field = singletonsField(this.singletons, (singletons) => {
      this.singletons = singletons;
      this.explain();
    });
    fill(this.policy, field);
    fill(this.stage, this.source?.element);
    this.explain();
  }

  /** One question at a time: changes made meanwhile are asked about together. */
  async explain() {
    this.isStale = this.isAsking;
    if (this.isAsking) return;
    const scene = this.source?.scene(this.singletons);
    for (const { element } of [...this.cards, { element: this.mela }]) element.hidden = !scene;
    if (scene) {
      const { mentions, now, before, twins, focus } = scene;
      const singletons = twins ? "keep" : this.singletons;
      this.policy.hidden = twins;
      this.isAsking = true;
      this.element.ariaBusy = "true";
      const question = { mentions, now, before, twins, focus, singletons };
      this.show(scene, await this.kernel.ask("explain", question), singletons);
      this.isAsking = false;
    }
    if (this.isStale) this.explain();
    else this.element.ariaBusy = "false";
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
    if (side && this.source === this.sandbox) {
      this.sandbox?.pick(/** @type {Side} */ (side), Number(mention));
    }
  }

  /** @param {EventTarget | null} target */
  light(target) {
    const source = /** @type {Element | null} */ (target)?.closest("[data-mention]");
    for (const each of this.element.querySelectorAll("[data-mention]")) {
      const isSame = each.getAttribute("data-mention") === source?.getAttribute("data-mention");
      each.classList.toggle("cv-lit", isSame);
    }
  }

  /** @param {number} stride */
  keys(stride) {
    return this.source?.keys(stride) ?? {};
  }

  close() {}
}
