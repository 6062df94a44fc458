// The active-learning paper's Table 1, with the button that puts it in place of the lower panes.

import { fill, html } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";

/** @import { LearnKernel } from "./tab.js" */

export class TableOne {
  element = html("div", { class: "cv-table-one", hidden: true });
  button = html(
    "button",
    { class: "cv-toggle", "aria-pressed": "false", click: () => this.setShown(!this.isShown) },
    "Table 1",
  );
  isAsking = false;
  isStale = false;

  /** @param {LearnKernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.button.title = "Mean scores at a few budgets, with sign tests";
  }

  get isShown() {
    return !this.element.hidden;
  }

  /** @param {boolean} isShown */
  setShown(isShown) {
    this.element.hidden = !isShown;
    this.button.ariaPressed = String(isShown);
    this.refresh();
  }

  /** Curves may grow faster than their table is made. */
  async refresh() {
    this.isStale = this.isShown;
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isStale) {
      this.isStale = false;
      const table = await this.kernel.ask("table", {});
      const scrolled = this.element.querySelector(".cv-card-body")?.scrollTop ?? 0;
      const waiting = html("p", { class: "cv-awaited" }, "There are no curves yet.");
      fill(this.element, table ? resultCard(table, resultGrid(table)) : waiting);
      this.element.querySelector(".cv-card-body")?.scrollTo(0, scrolled);
    }
    this.isAsking = false;
  }
}
