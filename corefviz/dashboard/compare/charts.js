// The agreement matrix as a heat map, and the threshold sweep as curves.

import { label, roundTicks, spread } from "../ui/chart/plot.js";
import { selectField } from "../ui/controls.js";
import { fill, html, svg } from "../ui/dom.js";
import { resultCard, resultGrid } from "../ui/table/result_table.js";
import { plain, points } from "../ui/wording.js";

/** @import { ResultTable } from "../ui/table/messages.js" */
/** @import { SectionHost } from "./sections.js" */

const SWEEP_FRAME = { width: 640, height: 480, left: 34, right: 456, top: 22, bottom: 442 };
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
  const holder = html("div", { class: "cv-sweep" });
  const draw = (/** @type {string} */ score) => {
    view.score = score;
    const [own, theirs] = [table, sizes].map(({ columns }) =>
      columns.findIndex((column) => column.label === scores[score]),
    );
    fill(holder, sweepChart(table, own, sizes.groups[0][0][theirs].value, palette));
  };
  draw(view.score);
  return resultCard(table, holder, selectField("Score", Object.entries(scores), view.score, draw));
}

/**
 * @param {ResultTable} table
 * @param {number} column
 * @param {number} single The best single system's score.
 * @param {string[]} palette
 */
function sweepChart({ groups, columns }, column, single, palette) {
  const { width, height, left, right, top, bottom } = SWEEP_FRAME;
  const all = (/** @type {number} */ place) => groups.flat().map((cells) => cells[place].value);
  const [least, most] = [Math.min(...all(SWEEP_THRESHOLD)), Math.max(...all(SWEEP_THRESHOLD))];
  const scores = [single, ...all(column)].map((score) => 100 * score);
  const ticks = roundTicks(Math.min(...scores), Math.max(...scores), 6);
  const x = (/** @type {number} */ at) => left + ((at - least) / (most - least)) * (right - left);
  const y = (/** @type {number} */ score) =>
    bottom - ((100 * score - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (bottom - top);
  const curves = groups.map((rows, k) => {
    const dots = rows.map((cells) => [cells[SWEEP_THRESHOLD].value, cells[column].value]);
    const [[at, peak]] = dots.toSorted((a, b) => b[1] - a[1] || Math.abs(a[0]) - Math.abs(b[0]));
    const look = {
      stroke: palette[k % palette.length],
      "stroke-dasharray": SWEEP_DASHES[k % SWEEP_DASHES.length],
    };
    const marks = [
      svg("polyline", {
        ...look,
        points: dots.map(([t, score]) => `${x(t)},${y(score)}`).join(" "),
      }),
      svg("circle", { cx: x(at), cy: y(peak), r: 4, fill: look.stroke }),
    ];
    return { look, marks, peak, text: `${rows[0][0].text}, ${rows[0][1].text} votes` };
  });
  const level = { look: { class: "cv-level" }, peak: single, text: "Best single" };
  const keys = [...curves, level].sort((a, b) => b.peak - a.peak);
  const heights = spread(
    keys.map(({ peak }) => y(peak)),
    bottom,
  );
  const peaks = keys.map(({ text, peak }) => `${text} ${points(peak)}`);
  const summary = `${columns[column].label} by threshold. The peaks: ${peaks.join("; ")}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": summary },
    ...ticks.flatMap((tick) => [
      svg("path", { class: "cv-grid", d: `M${left} ${y(tick / 100)}H${right}` }),
      label("cv-y", left - 6, y(tick / 100), `${tick}`),
    ]),
    ...roundTicks(least, most, 8)
      .filter((at) => least <= at && at <= most && Number.isInteger(at))
      .map((at) => label("cv-x", x(at), bottom + 12, plain(at))),
    label("cv-x", (left + right) / 2, bottom + 30, "threshold"),
    label("cv-x", x(0), top - 12, "default"),
    label("", right + 34, top - 12, "at its peak ●"),
    svg("path", { class: "cv-zero", d: `M${x(0)} ${top - 4}V${bottom}` }),
    svg("path", { class: "cv-level", d: `M${left} ${y(single)}H${right}` }),
    ...curves.flatMap(({ marks }) => marks),
    ...keys.flatMap(({ look }, k) => [
      svg("polyline", {
        ...look,
        points: `${right + 8},${heights[k]} ${right + 29},${heights[k]}`,
      }),
      label("cv-sweep-key", right + 34, heights[k], peaks[k]),
    ]),
  );
}
