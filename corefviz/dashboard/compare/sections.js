// The Compare tab's sections: which tables each one needs, and how it shows them.

import { html } from "../ui/dom.js";
import { groupedCard } from "../ui/result_table.js";
import { agreementCard, sweepCard } from "./charts.js";
import { DocumentGains } from "./documents.js";
import { ErrorBrowser } from "./errors.js";
import { methodsCard } from "./methods.js";

/** @import { Desk, ResultTable, Verdict } from "./types.js" */

/**
 * @typedef {object} Section
 * @property {string} label
 * @property {string[]} tables
 * @property {(tables: ResultTable[], desk: Desk, verdict: Verdict) => HTMLElement} build
 */

/** @param {...HTMLElement} cards */
function sideBySide(...cards) {
  return html("div", { class: "cv-cards" }, ...cards);
}

/** @type {Section[]} */
export const COMPARE_SECTIONS = [
  {
    label: "Methods",
    tables: ["methods"],
    build: ([methods], _, verdict) => sideBySide(methodsCard(methods, verdict)),
  },
  {
    label: "Documents",
    tables: ["methods"],
    build: (_, desk, verdict) => new DocumentGains(desk, verdict).element,
  },
  {
    label: "Errors",
    tables: ["errors"],
    build: ([errors], desk, verdict) => new ErrorBrowser(desk, verdict, errors).element,
  },
  {
    label: "Agreement and oracle",
    tables: ["agreement", "oracle"],
    build: ([agreement, oracle]) => sideBySide(agreementCard(agreement), groupedCard(oracle)),
  },
  {
    label: "Metrics and tiers",
    tables: ["similarity", "tiers"],
    build: (tables) => sideBySide(...tables.map(groupedCard)),
  },
  {
    label: "Size and threshold",
    tables: ["sizes", "sweep"],
    build: ([sizes, sweep], { study }) =>
      sideBySide(groupedCard(sizes), sweepCard(sweep, sizes, study.palette)),
  },
];

/** @type {Section} */
export const KEYLESS_SECTION = {
  label: "Agreement",
  tables: ["agreement"],
  build: ([agreement]) => sideBySide(agreementCard(agreement)),
};
