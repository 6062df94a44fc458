// One metric: both sides' entities with what each earns drawn on it, and the formula.

import { fill, html } from "../../web/dom.js";
import { points, pointsChange } from "../../web/wording.js";
import { alignmentRibbons, entityList } from "./metric_drawing.js";
import { SIDES } from "./sandbox.js";

/** @import { Child } from "../../web/dom.js" */
/** @import { Accounts, ChangedScore, Explained } from "./messages.js" */
/** @import { Metric, Scene } from "./types.js" */

const METRIC_WORDS = {
  muc: ["MUC", "links", "An entity of n needs n − 1 links. Does the other side make them?"],
  bcub: ["B³", "mentions", "Each mention earns the share of its entity that stays with it."],
  ceafe: ["CEAF-e", "entities", "Entities pair off, one to one, and earn 2 × shared / both sizes."],
};
const LONG_RUN_OF_ONES = /(?<![\d.])1( \+ 1(?![\d.])){5,}/g;
const SIDE_MEASURES = /** @type {const} */ ({ key: "recall", response: "precision" });

export class MetricCard {
  /** @param {Metric} metric */
  constructor(metric) {
    const [name, unit, idea] = METRIC_WORDS[metric];
    this.metric = metric;
    this.score = html("span", { class: "cv-f1-place" });
    this.heads = html("div", { class: "cv-sides cv-side-heads" });
    this.drawing = html("div", { class: "cv-sides cv-accounts", tabindex: -1 });
    this.formula = html("div", { class: "cv-formula" });
    this.element = html(
      "div",
      { class: `cv-sheet cv-metric-card cv-${metric}`, role: "region", "aria-label": name },
      html(
        "div",
        { class: "cv-headline" },
        html("h3", {}, name),
        html("span", {}, `counts ${unit}`),
        this.score,
      ),
      html("p", { class: "cv-idea" }, idea),
      this.heads,
      this.drawing,
      this.formula,
    );
  }

  /**
   * @param {Scene} scene
   * @param {Explained} explained
   */
  show(scene, explained) {
    const { metric } = this;
    const score = explained.scores[metric];
    const [keys, responses] = SIDES.map((side) => entityList(metric, scene, side, explained[side]));
    const heads = SIDES.map((side) =>
      html("span", {}, html("b", {}, scene.titles[side]), ` for ${SIDE_MEASURES[side]}`),
    );
    fill(this.score, html("small", {}, "F1"), scoreWithChange(score));
    fill(this.heads, heads[0], html("span"), heads[1]);
    const between = metric === "ceafe" ? alignmentRibbons(scene, explained) : html("span");
    fill(this.drawing, keys, between, responses);
    this.drawing.tabIndex = this.drawing.scrollHeight > this.drawing.clientHeight ? 0 : -1;
    const hidden = SIDES.map((side) => explained[side].restCount);
    const [recall, precision] = [score.recall, score.precision].map(points);
    fill(
      this.formula,
      ...SIDES.flatMap((side) => [
        html("span", {}, SIDE_MEASURES[side]),
        workings(metric, explained[side]),
        html("b", { class: `cv-${SIDE_MEASURES[side]}` }, points(score[SIDE_MEASURES[side]])),
      ]),
      html("span", {}, "F1"),
      html("span", {}, score.f1 ? `2 × ${recall} × ${precision} / (${recall} + ${precision})` : ""),
      html("b", {}, points(score.f1)),
      hidden.some(Boolean) &&
        html(
          "p",
          {},
          "The whole document counts. ",
          html("i", {}, "Italics"),
          `: ${hidden.join(" and ")} entities not drawn.`,
        ),
    );
  }
}

/** @param {Pick<ChangedScore, "f1" | "change">} score */
export function scoreWithChange({ f1, change }) {
  return html(
    "span",
    { class: "cv-f1" },
    html("b", {}, points(f1)),
    change !== 0 &&
      html("span", { class: change > 0 ? "cv-risen" : "cv-fallen" }, pointsChange(change)),
  );
}

/**
 * A term for each entity that is drawn and adds something, and one for all the others.
 * @param {Metric} metric
 * @param {Accounts} accounts
 */
function workings(metric, { entities, rest, sums }) {
  const terms = entities
    .map((entity) => entity.terms[metric])
    .filter(([earned, possible]) => (metric === "muc" ? possible : earned) > 0);
  const short = (/** @type {number} */ value) => String(Number(value.toFixed(2)));
  /** @type {(part: number) => Child[]} */
  const added = (part) => [
    terms
      .map((term) => short(term[part]))
      .join(" + ")
      .replace(LONG_RUN_OF_ONES, (run) => `${run.split("+").length} × 1`),
    rest[metric][1] > 0 && html("i", {}, (terms.length ? " + " : "") + short(rest[metric][part])),
  ];
  /** @type {(above: Child[], below: Child[]) => HTMLElement} */
  const fraction = (above, below) =>
    html(
      "span",
      { class: "cv-fraction" },
      html("span", {}, ...above),
      html("span", { class: "cv-spoken" }, " over "),
      html("span", {}, ...below),
    );
  const [earned, possible] = sums[metric];
  if (!possible) return html("span", {}, "nothing to count, which scores 0");
  if (!earned) return html("span", {}, fraction([0], [possible]));
  const below = metric === "muc" ? added(1) : [`${possible} ${METRIC_WORDS[metric][1]}`];
  return html("span", {}, fraction(added(0), below), " = ", fraction([short(earned)], [possible]));
}
