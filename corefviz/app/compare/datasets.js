// The score of each system and ensemble on each dataset.

import { fill, html } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";

/** @import { Conclusion } from "./messages.js" */
/** @import { ResultTable } from "../../web/table/messages.js" */

/** With more columns than this, their names stand upright. */
const MOST_LEVEL_HEADS = 14;

/**
 * @param {ResultTable} table
 * @param {Conclusion} conclusion
 */
export function datasetsCard(table, { entries }) {
  const grid = resultGrid(table);
  grid.classList.add("cv-datasets");
  grid.classList.toggle("cv-upright", entries.length > MOST_LEVEL_HEADS);
  for (const row of grid.rows) {
    entries.forEach(({ name, kind }, place) => {
      const cell = row.cells[place + 1];
      cell.dataset.kind = kind;
      cell.classList.toggle("cv-new-kind", kind !== entries[place - 1]?.kind);
      if (!row.rowIndex) fill(cell, html("span", {}, name));
    });
  }
  return resultCard(table, grid);
}
