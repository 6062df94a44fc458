// The methods table, with a forest plot of the gains in its last column.

import { roundTicks } from "../../web/chart/geometry.js";
import { html, svg } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";
import { signed } from "../../web/wording.js";

/** @import { Conclusion } from "./messages.js" */
/** @import { ResultCell, ResultTable } from "../../web/table/messages.js" */

const GAIN_INSET = 4;

/** Gains, placed in percent of a cell's width, so that nothing needs measuring. */
export class GainScale {
  /** @param {number[]} gains */
  constructor(gains) {
    this.ticks = roundTicks(100 * Math.min(0, ...gains), 100 * Math.max(0, ...gains), 6);
  }

  /** @param {number} gain */
  x(gain) {
    const [low, high] = [this.ticks[0], this.ticks[this.ticks.length - 1]];
    return `${GAIN_INSET + ((100 - 2 * GAIN_INSET) * (100 * gain - low)) / (high - low)}%`;
  }

  /** @param {string} caption */
  head(caption) {
    const labels = this.ticks.map((tick) =>
      svg("text", { x: this.x(tick / 100), y: "78%" }, signed(tick)),
    );
    const title = svg("text", { class: "cv-gain-title", x: "50%", y: "28%" }, caption);
    return html("th", { class: "cv-gains", scope: "col" }, svg("svg", {}, title, ...labels));
  }

  /**
   * @param {string} kind
   * @param {(SVGElement | false)[]} marks
   */
  cell(kind, ...marks) {
    const rules = this.ticks.map((tick) => {
      const x = this.x(tick / 100);
      return svg("line", { class: tick ? "cv-grid" : "cv-zero", x1: x, x2: x, y2: "100%" });
    });
    const drawing = svg("svg", { "aria-hidden": "true" }, ...rules, ...marks);
    return html("td", { class: `cv-gains ${kind}` }, drawing);
  }

  /**
   * @param {string} kind
   * @param {number} from
   * @param {number} to
   */
  stretch(kind, from, to) {
    return svg("line", { class: kind, x1: this.x(from), x2: this.x(to), y1: "50%", y2: "50%" });
  }
}

/**
 * A table whose gains come with intervals.
 * @param {ResultTable} table
 * @param {string} [caption]
 */
export function gainsGrid(table, caption = "Gain, with its interval") {
  const first = table.columns.findIndex(({ style }) => style === "gain");
  const gainOf = (/** @type {ResultCell[]} */ cells) => cells.slice(first, first + 3);
  const values = table.groups.flat().flatMap((cells) => gainOf(cells).map(({ value }) => value));
  const scale = new GainScale(values.filter((value) => value !== null));
  const grid = resultGrid(table, (row, cells) => {
    const [gain, low, high] = gainOf(cells);
    const kind = !gain.mark ? "" : gain.value > 0 ? "cv-for" : "cv-against";
    const dot = svg("circle", { cx: scale.x(gain.value ?? 0), cy: "50%", r: 5.5 });
    const interval = low.value !== null && scale.stretch("cv-interval", low.value, high.value);
    row.append(scale.cell(kind, interval, dot));
    row.children[first].className += ` ${kind}`;
  });
  grid.rows[0].append(scale.head(`${caption}; ● significant, ○ not`));
  return grid;
}

/**
 * @param {ResultTable} table
 * @param {Conclusion} conclusion
 */
export function methodsCard(table, { entries, contender }) {
  const grid = gainsGrid(table, "Gain in MELA, with its interval");
  const first = table.columns.findIndex(({ style }) => style === "gain");
  const leader = table.groups.flat()[contender][first].text.startsWith("+") ? contender : 0;
  entries.forEach(({ kind }, number) => {
    const row = grid.rows[number + 1];
    row.dataset.kind = kind;
    row.classList.toggle("cv-leader", number === leader);
    const aside = number ? kind === "oracle" && "sees the key" : "best single";
    if (aside) row.children[0].append(html("small", {}, aside));
  });
  grid.classList.add("cv-methods");
  return resultCard(table, grid);
}
