// The metric explainer: asks the kernel to explain a scene, and shows the answer in three cards.

import { selectField, singletonsField } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { points } from "../../web/wording.js";
import { MetricCard, scoreWithChange } from "./metric_card.js";
import { Sandbox } from "./sandbox.js";
import { StepScene } from "./step_scene.js";

/** @import { Host } from "../ui/host.js" */
/** @import { TeachKernel } from "./tab.js" */
/** @import { Explained, Presets, TeachView } from "./messages.js" */
/** @import { Metric, Scene, Side } from "./types.js" */

const MERGE_STEP = "step";
const MELA_METRICS = /** @type {Metric[]} */ (["muc", "bcub", "ceafe"]);

export class MetricLesson {
  name = "How scores work";
  caption = "Recall judges the key's entities by the response. Precision does the reverse.";
  sandbox = /** @type {Sandbox | null} */ (null);
  example = "0";
  singletons = /** @type {"keep" | "drop"} */ ("keep");
  /** If they were chosen here, and do not follow the Merge tab's. */
  ownSingletons = /** @type {TeachView["singletons"]} */ (null);
  /** Until the lesson is next opened. */
  wanted = /** @type {Pick<TeachView, "example" | "singletons" | "moves" | "against"> | null} */ (
    null
  );
  isOpen = false;
  isAsking = false;
  isStale = false;

  /**
   * @param {TeachKernel} kernel
   * @param {Host} host
   */
  constructor(kernel, host) {
    this.kernel = kernel;
    this.host = host;
    this.step = new StepScene(host, () => this.explain());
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
    this.host.stepperObservers.push(() => {
      if (this.isOpen && this.example === MERGE_STEP) this.choose(MERGE_STEP, this.ownSingletons);
    });
  }

  /** @returns {NonNullable<MetricLesson["wanted"]>} */
  view() {
    const isStep = this.example === MERGE_STEP;
    return (
      this.wanted ?? {
        example: isStep ? MERGE_STEP : Number(this.example),
        singletons: isStep ? this.ownSingletons : this.singletons,
        moves: isStep ? [] : (this.sandbox?.moves ?? []),
        against: this.step.against,
      }
    );
  }

  /** @param {TeachView} view */
  restore({ example, singletons, moves, against }) {
    this.wanted = { example, singletons, moves, against };
  }

  /** @param {boolean} isOpen */
  async setOpen(isOpen) {
    this.isOpen = isOpen;
    if (!isOpen) return;
    const presets = this.sandbox?.presets ?? (await this.kernel.ask("presets", {}));
    if (!presets) this.element.ariaBusy = "false";
    else if (this.wanted) this.begin(presets, this.wanted);
    else if (this.example === MERGE_STEP) this.choose(MERGE_STEP);
  }

  /**
   * @param {Presets} presets
   * @param {NonNullable<MetricLesson["wanted"]>} view
   */
  begin(presets, { example, singletons, moves, against }) {
    this.wanted = null;
    this.sandbox ??= new Sandbox(presets, () => this.explain());
    this.step.against = against;
    /** @type {[string, string][]} */
    const examples = presets.presets.map(({ title }, place) => [String(place), title]);
    examples.push([MERGE_STEP, "The Merge tab's step"]);
    fill(
      this.controls,
      selectField("Example", examples, String(example), (chosen) => this.choose(chosen)),
      this.policy,
    );
    this.choose(String(example), singletons, moves);
  }

  /**
   * @param {string} example
   * @param {TeachView["singletons"]} singletons If not the example's own.
   * @param {TeachView["moves"]} moves
   */
  choose(example, singletons = null, moves = []) {
    this.example = example;
    if (example === MERGE_STEP) this.step.load();
    else this.sandbox?.load(Number(example), moves);
    // A moral holds with singletons kept, and a step has the Merge tab's score.
    const isDropping = example === MERGE_STEP && this.step.singletons === "drop";
    this.ownSingletons = singletons;
    this.singletons = singletons ?? (isDropping ? "drop" : "keep");
    const field = singletonsField("Singletons", this.singletons, (chosen) => {
      this.singletons = this.ownSingletons = chosen;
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
      const { twins } = scene;
      const singletons = twins ? "keep" : this.singletons;
      this.policy.hidden = twins;
      this.isAsking = true;
      this.element.ariaBusy = "true";
      const explained = await scene.explain(this.kernel, singletons);
      this.isAsking = false;
      if (explained) this.show(scene, explained, singletons);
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
}
