// The Compare tab's sections: which tables each one needs, and how it shows them.

import { html } from "../../web/dom.js";
import { groupedCard } from "../../web/table/result_table.js";
import { TeamBrowser } from "./agreement.js";
import { Breakdowns } from "./breakdowns.js";
import { agreementCard, sweepCard } from "./charts.js";
import { datasetsCard } from "./datasets.js";
import { DocumentGains } from "./documents.js";
import { ErrorBrowser } from "./errors.js";
import { methodsCard } from "./methods.js";
import { scoresSection } from "./scores.js";

/** @import { Kernel } from "../ui/channel.js" */
/** @import { Target } from "./jump.js" */
/** @import { CompareScreen, CompareTabRequests, CompareView, Conclusion, StudyScreen } from "./messages.js" */
/** @import { ResultTable } from "../../web/table/messages.js" */

/**
 * @typedef {object} SectionHost What a section may ask of the tab.
 * @property {StudyScreen} study
 * @property {Kernel<CompareTabRequests, CompareScreen>} kernel
 * @property {CompareView} view A section opens as this says, and keeps it up to date.
 * @property {(target: Target) => void} jump
 * @property {(label: string) => void} open Another section.
 *
 * @typedef {object} Section
 * @property {string} label
 * @property {string[]} tables
 * @property {boolean} [isOptional] It is offered only once its tables have come.
 * @property {boolean} [isOfSystems] It suits a lone system too.
 * @property {boolean} [isEarly] It shows the systems while the ensembles are still to come.
 * @property {(tables: ResultTable[], host: SectionHost, conclusion: Conclusion) => HTMLElement} build
 */

/** @param {...HTMLElement} cards */
function sideBySide(...cards) {
  return html("div", { class: "cv-cards" }, ...cards);
}

/** @type {Section} */
export const KEYLESS_SECTION = {
  label: "Agreement",
  tables: [],
  isEarly: true,
  build: (_, host) => new TeamBrowser(host).element,
};

/** @type {Section[]} */
export const COMPARE_SECTIONS = [
  {
    label: "Methods",
    tables: ["methods"],
    build: ([methods], _, conclusion) => sideBySide(methodsCard(methods, conclusion)),
  },
  {
    label: "Scores",
    tables: ["standard"],
    isOfSystems: true,
    isEarly: true,
    build: ([standard], host) => scoresSection(standard, host),
  },
  {
    label: "Breakdowns",
    tables: ["standard"],
    isOfSystems: true,
    isEarly: true,
    build: (_, host) => new Breakdowns(host).element,
  },
  {
    label: "Datasets",
    tables: ["datasets"],
    isOptional: true,
    build: ([datasets], _, conclusion) => sideBySide(datasetsCard(datasets, conclusion)),
  },
  {
    label: "Documents",
    tables: ["methods"],
    build: (_, host, conclusion) => new DocumentGains(host, conclusion).element,
  },
  {
    label: "Errors",
    tables: ["errors"],
    isOfSystems: true,
    build: ([errors], host, conclusion) => new ErrorBrowser(host, conclusion, errors).element,
  },
  KEYLESS_SECTION,
  {
    label: "Oracle",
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
    build: ([sizes, sweep], host) => sideBySide(groupedCard(sizes), sweepCard(sweep, sizes, host)),
  },
];
