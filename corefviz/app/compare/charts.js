// The agreement matrix as a heat map, and the threshold sweep as curves.

import { Chart, SCORE_AXIS } from "../../web/chart/chart.js";
import { selectField } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";
import { plain } from "../../web/wording.js";

/** @import { Figure } from "../../web/chart/chart.js" */
/** @import { Point } from "../../web/chart/geometry.js" */
/** @import { ResultTable } from "../../web/table/messages.js" */
/** @import { SectionHost } from "./sections.js" */

const SWEEP_DASHES = ["", "7 3", "2 3", "9 3 2 3"];
const SWEEP_THRESHOLD = 2;
const FEW_SYSTEMS = 8;

/** @param {ResultTable} table */
export function agreementCard(table) {
  return resultCard(table, heatMap(table));
}

/**
 * @param {ResultTable} table
 * @param {(pair: string[]) => void} [picked]
 */
export function heatMap(table, picked) {
  const [rows] = table.groups;
  const diagonal = table.columns.length - rows.length;
  const values = rows.flatMap((cells, k) =>
    cells.flatMap(({ value }, place) => (place && place !== diagonal + k ? (value ?? []) : [])),
  );
  // The tens around them, as in figures/agreement.py.
  const high = Math.max(1, Math.ceil(10 * Math.max(0, ...values) - 1e-6)) / 10;
  const low = Math.min(high - 0.1, Math.floor(10 * Math.min(1, ...values) + 1e-6) / 10);
  const names = rows.map(([{ text }]) => text.replace(/^\(\d+\) /, ""));
  const grid = resultGrid(table, (row, cells, k) => {
    cells.forEach(({ value }, place) => {
      if (!place) return;
      const cell = /** @type {HTMLElement} */ (row.children[place]);
      const pair = [names[k], names[place - diagonal] ?? "the key"];
      cell.title = `${pair.join(" and ")}: ${cell.textContent}`;
      if (rows.length > FEW_SYSTEMS) fill(cell, value === null ? "" : (100 * value).toFixed(0));
      if (place === diagonal + k) fill(cell, "–").classList.add("cv-itself");
      if (place === diagonal + k || value === null) return;
      cell.style.setProperty("--cv-share", `${6 + (54 * (value - low)) / (high - low)}%`);
      if (!picked) return;
      Object.assign(cell, { role: "button", tabIndex: 0, onclick: () => picked(pair) });
      cell.addEventListener("keydown", ({ key }) => key === "Enter" && picked(pair));
    });
  });
  if (rows.length > FEW_SYSTEMS)
    for (const head of grid.querySelectorAll("thead th"))
      fill(head, head.textContent.replace(/[()]/g, ""));
  grid.classList.add("cv-heat");
  grid.classList.toggle("cv-keyed", diagonal > 1);
  grid.style.setProperty("--cv-systems", `${rows.length}`);
  const ends = [low, high].map((each) => (100 * each).toFixed(0));
  const scale = html("p", { class: "cv-heat-scale" }, `MELA ${ends[0]}`, html("i"), ends[1]);
  return html("div", {}, scale, grid);
}

/**
 * @param {ResultTable} table
 * @param {ResultTable} sizes Its first row is the best single system.
 * @param {SectionHost} host
 */
export function sweepCard(table, sizes, { study: { palette, scores }, view }) {
  const chart = new Chart({ view: view.sweep });
  const holder = html("div", { class: "cv-sweep" }, chart.element);
  const draw = (/** @type {string} */ score) => {
    view.score = score;
    const [own, theirs] = [table, sizes].map(({ columns }) =>
      columns.findIndex((column) => column.label === scores[score]),
    );
    chart.draw(sweepFigure(table, own, sizes.groups[0][0][theirs].value, palette));
  };
  draw(view.score);
  return resultCard(table, holder, selectField("Score", Object.entries(scores), view.score, draw));
}

/**
 * @param {ResultTable} table
 * @param {number} column
 * @param {number} single The best single system's score.
 * @param {string[]} palette
 * @returns {Figure}
 */
function sweepFigure({ groups, columns }, column, single, palette) {
  const thresholds = groups.flat().map((cells) => cells[SWEEP_THRESHOLD].value);
  const curves = groups.map((rows, k) => {
    /** @type {Point[]} */
    const dots = rows.map((cells) => [cells[SWEEP_THRESHOLD].value, cells[column].value]);
    return {
      name: `${rows[0][0].text}, ${rows[0][1].text} votes`,
      colour: palette[k % palette.length],
      dashes: SWEEP_DASHES[k % SWEEP_DASHES.length],
      points: dots.toSorted((a, b) => a[0] - b[0]),
      mark: dots.toSorted((a, b) => b[1] - a[1] || Math.abs(a[0]) - Math.abs(b[0]))[0],
    };
  });
  return {
    title: `${columns[column].label} by threshold`,
    x: {
      title: "threshold, 0 by default; each label gives its curve's peak ●",
      range: [Math.min(...thresholds), Math.max(...thresholds)],
      format: (threshold) => `Threshold ${plain(threshold)}`,
    },
    y: SCORE_AXIS,
    lines: [...curves, { name: "Best single", colour: "var(--cv-muted)", level: single }],
  };
}
