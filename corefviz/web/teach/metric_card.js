// One metric: both sides' entities with what each earns drawn on it, and the formula.

import { fill, html, svg } from "../dom.js";
import { points, pointsChange } from "../wording.js";
import { SIDES } from "./sandbox.js";

/** @import { Child } from "../dom.js" */
/** @import { AccountRow, Accounts, ChangedScore, DrawnAccount, Explained } from "./messages.js" */
/** @import { Metric, Scene, Side } from "./types.js" */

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

/** In ems. The ribbons are placed by these, so nothing need be measured. */
const LIST = { row: 1.7, gap: 0.3 };

/**
 * @param {Metric} metric
 * @param {Scene} scene
 * @param {Side} side
 * @param {Accounts} accounts
 */
function entityList(metric, scene, side, { entities }) {
  const boxes = entities.map((entity) => {
    const { label, colour } = scene.look(side, entity.first);
    const [earned, possible] = entity.terms[metric];
    return html(
      "li",
      { class: "cv-account", style: `--cv-entity: ${colour}` },
      html("b", {}, label),
      html("div", {}, ...entity.rows.map((_, n) => mentionRow(metric, scene, side, entity, n))),
      metric === "muc" && html("span", {}, possible ? `${earned}/${possible}` : "–"),
    );
  });
  return html(
    "ul",
    { "aria-label": scene.titles[side], style: `--cv-row: ${LIST.row}em; gap: ${LIST.gap}em` },
    ...boxes,
  );
}

/**
 * @param {Metric} metric
 * @param {Scene} scene
 * @param {Side} side
 * @param {DrawnAccount} entity
 * @param {number} place
 */
function mentionRow(metric, scene, side, entity, place) {
  const row = entity.rows[place];
  const isOne = row.count === 1;
  const words = isOne ? scene.text(row.mention) : `${row.count} more`;
  const other = scene.look(side === "key" ? "response" : "key", row.mention);
  const link = place === 0 ? "" : row.isLinked ? "made" : "missed";
  return html(
    "div",
    {
      class: isOne && scene.focus.includes(row.mention) ? "cv-listed cv-in-focus" : "cv-listed",
      "data-side": isOne && side,
      "data-mention": isOne && row.mention,
      title: words,
    },
    metric === "muc" &&
      html("span", {
        class: link ? `cv-node cv-link-${link}` : "cv-node",
        role: link ? "img" : undefined,
        "aria-label": link ? `link ${link}` : undefined,
      }),
    metric === "muc" &&
      scene.twins &&
      html("span", {
        class: row.shared || row.credit ? "cv-twin cv-link-made" : "cv-twin cv-link-missed",
      }),
    html(
      isOne ? "span" : "i",
      { class: "cv-listed-words", dir: isOne && scene.direction?.(row.mention) },
      words,
    ),
    metric !== "ceafe" &&
      html(
        "small",
        { style: `--cv-entity: ${row.shared && !row.pieces ? other.colour : "transparent"}` },
        row.pieces ? "…" : row.shared ? other.label : "none",
      ),
    metric === "bcub" && mentionShare(row, entity.size),
  );
}

/**
 * @param {AccountRow} row
 * @param {number} size
 */
function mentionShare({ shared, count, credit }, size) {
  const share = credit === null ? shared / size : credit / count;
  return html(
    "span",
    { class: "cv-meter cv-credit", style: `--cv-share: ${100 * share}%` },
    credit === null ? `${shared}/${size}` : `Σ ${credit.toFixed(2)}`,
  );
}

/**
 * A ribbon for each aligned pair, as wide as their similarity.
 * @param {Scene} scene
 * @param {Explained} explained
 */
function alignmentRibbons(scene, { key, response }) {
  const [starts, ends] = [key, response].map(({ entities }) => middles(entities));
  const height = Math.max(0, ...starts.values(), ...ends.values()) + LIST.row;
  const ribbons = key.entities.map(({ first, mate, terms }) => {
    const [from, to] = [starts.get(first) ?? 0, mate ? ends.get(mate.first) : undefined];
    if (!mate || to === undefined) return null;
    return svg("path", {
      d: `M0 ${from}H55C80 ${from} 75 ${to} 100 ${to}`,
      stroke: scene.look("response", mate.first).colour,
      "stroke-width": `${0.15 + 1.15 * terms.ceafe[0]}em`,
    });
  });
  const labels = key.entities.map(({ first, size, mate, terms }) =>
    html(
      "span",
      { class: mate ? "cv-paired" : "cv-unpaired", style: `top: ${starts.get(first)}em` },
      html(
        "small",
        {},
        mate ? `2×${mate.shared}/(${size}+${mate.size}) = ` : "no partner: ",
        html("b", {}, Number(terms.ceafe[0].toFixed(2))),
      ),
    ),
  );
  const box = { viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return html(
    "div",
    { class: "cv-ribbons" },
    svg("svg", { ...box, style: `height: ${height}em` }, ...ribbons),
    ...labels,
  );
}

/**
 * How far down the middle of each box is, by its first mention.
 * @param {DrawnAccount[]} entities
 */
function middles(entities) {
  let top = 0;
  return new Map(
    entities.map(({ first, rows }) => {
      const middle = top + (rows.length * LIST.row) / 2;
      top += rows.length * LIST.row + LIST.gap;
      return [first, middle];
    }),
  );
}
