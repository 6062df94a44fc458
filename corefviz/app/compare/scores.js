// The standard table of scores, and each one's gain over a baseline.

import { fill, html } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";
import { gainsGrid } from "./methods.js";
import { baselineField, metricField } from "./pickers.js";

/** @import { ResultTable } from "../../web/table/messages.js" */
/** @import { SectionHost } from "./sections.js" */

/**
 * @param {ResultTable} standard
 * @param {SectionHost} host
 */
export function scoresSection(standard, host) {
  const { study, kernel, view } = host;
  const scores = resultCard(standard, resultGrid(standard));
  const element = html("div", { class: "cv-cards cv-stacked" }, scores);
  if (study.baselines.length < 2) return element;
  const show = async () => {
    const { baseline, metric } = view;
    const table = await kernel.ask("gains", { study: study.identity, baseline, metric });
    if (!table) return;
    const focused = fields.find((field) => field.matches(":focus-within"));
    fill(element, scores, resultCard(table, gainsGrid(table), ...fields));
    focused?.querySelector("select")?.focus();
  };
  const fields = [baselineField(host, show), metricField(host, show)];
  show();
  return element;
}
