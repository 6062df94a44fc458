// The metric explainer: asks the kernel to explain a scene, and shows the answer in three cards.

import { selectField, singletonsField } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { MetricBoard } from "../../web/teach/metric_board.js";
import { Sandbox } from "../../web/teach/sandbox.js";
import { StepScene } from "./step_scene.js";

/** @import { Host } from "../ui/host.js" */
/** @import { TeachKernel } from "./tab.js" */
/** @import { Presets } from "../../web/teach/messages.js" */
/** @import { TeachView } from "./messages.js" */

const MERGE_STEP = "step";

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
    this.step = new StepScene(kernel, host, () => this.explain());
    this.board = new MetricBoard((side, mention) => {
      if (this.source === this.sandbox) this.sandbox?.pick(side, mention);
    });
    this.controls = html("div", { class: "cv-lesson-controls" });
    this.policy = html("div");
    this.element = this.board.element;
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
    this.sandbox ??= new Sandbox(
      presets,
      (groupings) =>
        this.kernel.ask("explain", {
          mentions: presets.mentions,
          ...groupings,
          twins: false,
          focus: [],
        }),
      () => this.explain(),
    );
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
    fill(this.board.stage, this.source?.element);
    this.explain();
  }

  /** One question at a time: changes made meanwhile are asked about together. */
  async explain() {
    this.isStale = this.isAsking;
    if (this.isAsking) return;
    const scene = this.source?.scene(this.singletons);
    for (const { element } of [...this.board.cards, { element: this.board.mela }])
      element.hidden = !scene;
    if (scene) {
      const { twins } = scene;
      const singletons = twins ? "keep" : this.singletons;
      this.policy.hidden = twins;
      this.isAsking = true;
      this.element.ariaBusy = "true";
      const explained = await scene.explain(singletons);
      this.isAsking = false;
      if (explained) this.board.show(scene, explained, singletons);
    }
    if (this.isStale) this.explain();
    else this.element.ariaBusy = "false";
  }

  /** @param {number} stride */
  keys(stride) {
    return this.source?.keys(stride) ?? {};
  }
}
