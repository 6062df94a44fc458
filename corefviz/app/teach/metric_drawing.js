// Entities as boxes of mentions, with MUC's links, B³'s fractions or CEAF-e's alignment on them.

import { html, svg } from "../../web/dom.js";

/** @import { AccountRow, Accounts, DrawnAccount, Explained } from "./messages.js" */
/** @import { Metric, Scene, Side } from "./types.js" */

/** In ems. The ribbons are placed by these, so nothing need be measured. */
const LIST = { row: 1.7, gap: 0.3 };

/**
 * @param {Metric} metric
 * @param {Scene} scene
 * @param {Side} side
 * @param {Accounts} accounts
 */
export function entityList(metric, scene, side, { entities }) {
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
export function alignmentRibbons(scene, { key, response }) {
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
