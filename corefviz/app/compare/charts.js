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
  const [rows] = table.groups;
  const diagonal = table.columns.length - rows.length;
  const values = rows.flatMap((cells, k) =>
    cells.filter((_, place) => place && place !== diagonal + k).map(({ value }) => value),
  );
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const grid = resultGrid(table, (row, cells, k) => {
    cells.forEach(({ value }, place) => {
      if (!place) return;
      const cell = /** @type {HTMLElement} */ (row.children[place]);
      const other = place < diagonal ? "the key" : rows[place - diagonal][0].text;
      cell.title = `${cells[0].text} and ${other}: ${cell.textContent}`;
      if (rows.length > FEW_SYSTEMS) fill(cell, (100 * value).toFixed(0));
      if (place === diagonal + k) cell.classList.add("cv-itself");
      else cell.style.setProperty("--cv-share", `${8 + (50 * (value - low)) / (high - low || 1)}%`);
    });
  });
  grid.classList.add("cv-heat");
  grid.classList.toggle("cv-keyed", diagonal > 1);
  grid.style.setProperty("--cv-systems", `${rows.length}`);
  return resultCard(table, grid);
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
