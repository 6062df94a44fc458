// A table of results in a card, with its title and notes.

import { html } from "../dom.js";

/** @import { ResultCell, ResultTable } from "./messages.js" */

const [LONG_NAME, NAME_TAIL] = [24, 7];

/**
 * @param {ResultTable} table
 * @param {Node} content
 * @param {...Node} controls
 */
export function resultCard(table, content, ...controls) {
  const [subject, ...scope] = table.title.split(", ");
  return html(
    "section",
    { class: "cv-card", "aria-label": subject, "data-table": table.name },
    html(
      "header",
      {},
      html("h3", {}, subject, " ", html("small", {}, scope.join(", "))),
      ...controls,
    ),
    html("div", { class: "cv-card-body", tabindex: 0 }, content),
    html("footer", {}, table.notes.join(" "), " ", html("code", {}, table.signature)),
  );
}

/**
 * @param {ResultTable} table
 * @param {(row: HTMLElement, cells: ResultCell[], number: number) => void} [adorn]
 */
export function resultGrid({ columns, groups }, adorn) {
  let number = 0;
  const line = (/** @type {ResultCell[]} */ cells) => {
    const row = html("tr", {}, ...cells.map((cell, k) => resultCell(cell, columns[k].style)));
    adorn?.(row, cells, number++);
    return row;
  };
  const heads = columns.map(({ label, style, group }) =>
    html(
      "th",
      { scope: "col", class: `cv-as-${style}`, title: label },
      ...(group ? [html("span", { class: "cv-of" }, group), label.slice(group.length)] : [label]),
    ),
  );
  return html(
    "table",
    { class: "cv-results" },
    html("thead", {}, html("tr", {}, ...heads)),
    ...groups.map((rows) => html("tbody", {}, ...rows.map(line))),
  );
}

/**
 * One of the paper's tables, whose first column names the group.
 * @param {ResultTable} table
 */
export function groupedCard(table) {
  const grid = resultGrid({
    ...table,
    columns: table.columns.slice(1),
    groups: table.groups.map((rows) => rows.map((cells) => cells.slice(1))),
  });
  table.groups.forEach(([[group]], k) => {
    const attributes = { scope: "rowgroup", colspan: table.columns.length - 1 };
    grid.tBodies[k].prepend(html("tr", { class: "cv-rubric" }, html("th", attributes, group.text)));
  });
  return resultCard(table, grid);
}

/**
 * @param {ResultCell} cell
 * @param {string} style
 */
function resultCell({ text, isBest, mark }, style) {
  const isName = style === "text";
  return html(
    isName ? "th" : "td",
    { class: `cv-as-${style}`, scope: isName && "row", title: isName && text },
    isBest ? html("b", {}, text) : isName ? cuttable(text) : text,
    mark && html("sup", {}, mark),
  );
}

/**
 * Long names tend to differ at the end, so where room runs out they lose their middle.
 * @param {string} name
 */
function cuttable(name) {
  const letters = [...name];
  if (letters.length < LONG_NAME) return name;
  const parts = [letters.slice(0, -NAME_TAIL), letters.slice(-NAME_TAIL)];
  return html(
    "span",
    { class: "cv-cuttable" },
    ...parts.map((part) => html("span", {}, part.join(""))),
  );
}
