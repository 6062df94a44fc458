// Scores and errors by group of documents or class of mentions.

import { fill, html, retext } from "../../web/dom.js";
import { groupedCard, resultCard, resultGrid } from "../../web/table/result_table.js";
import { CHUNK_BYTES } from "../ui/files.js";
import { GainScale } from "./methods.js";
import { baselineField, metricField, splitField } from "./pickers.js";

/** @import { ResultTable } from "../../web/table/messages.js" */
/** @import { SectionHost } from "./sections.js" */

const GROUPS_HINT = "Each row has a document's name and its group";

export class Breakdowns {
  bar = html("div", { class: "cv-choices" });
  alert = html("p", { class: "cv-alert", role: "alert", hidden: true });
  cards = html("div", { class: "cv-cards" });
  element = html("div", { class: "cv-breakdowns" }, this.bar, this.alert, this.cards);
  file = html("input", { type: "file", hidden: true, change: () => this.upload() });

  /** @param {SectionHost} host */
  constructor(host) {
    this.host = host;
    this.offer();
  }

  offer() {
    const { host, file } = this;
    const show = () => this.show();
    this.metric = metricField(host, show);
    fill(
      this.bar,
      splitField(host, show),
      this.metric,
      host.study.baselines.length > 1 && baselineField(host, show),
      html("button", { title: GROUPS_HINT, click: () => file.click() }, "Groups from a CSV file"),
      file,
    );
    show();
  }

  /** @param {string} message */
  complain(message) {
    retext(this.alert, message);
    this.alert.hidden = !message;
  }

  async show() {
    const { kernel, study, view } = this.host;
    const { splitting, baseline, metric } = view;
    const details = { study: study.identity, splitting, baseline, metric };
    const found = await kernel.ask("breakdown", details, (message) => this.complain(message));
    if (!found) return;
    this.complain(found.notes.join(". "));
    // Mentions are always scored by B³.
    if (this.metric) this.metric.hidden = found.scores.columns[1].label === "Mentions";
    const scores = resultCard(found.scores, breakdownGrid(found.scores));
    scores.dataset.entry = "breakdown";
    fill(this.cards, scores, this.errorsCard(found.errors));
  }

  /** @param {ResultTable} table */
  errorsCard(table) {
    const { study, view, open } = this.host;
    const mistakes = study.conclusion?.mistakes;
    if (!mistakes) return groupedCard({ ...table, notes: [] });
    const card = groupedCard({ ...table, notes: ["Click a count for its examples."] });
    const rows = table.groups.flat();
    card.querySelectorAll("tbody tr:not(.cv-rubric)").forEach((row, number) => {
      const [entry, group] = rows[number].map(({ text }) => text);
      mistakes.forEach((mistake, place) => {
        const cell = row.children[place + 1];
        const click = () => {
          Object.assign(view, { entry, mistake, group, page: 0 });
          open("Errors");
        };
        const label = `${table.columns[place + 2].label} of ${entry}, ${group}`;
        const attributes = { class: "cv-plain", "aria-label": label, click };
        if (rows[number][place + 2].value)
          fill(cell, html("button", attributes, ...cell.childNodes));
      });
    });
    return card;
  }

  async upload() {
    const { kernel, study, view } = this.host;
    const file = this.file.files?.[0];
    if (!file) return;
    const content = file.size <= CHUNK_BYTES && (await file.arrayBuffer());
    // Or else picking the same file again would be no change.
    this.file.value = "";
    if (!content) return this.complain(`${file.name}: it is too large for a list of groups`);
    const details = { study: study.identity, name: file.name, content };
    const splitting = await kernel.ask("readGroups", details, (message) => this.complain(message));
    if (!splitting) return;
    Object.assign(view, { splitting, group: "" });
    this.offer();
  }
}

/**
 * A lone column of gains gets bars.
 * @param {ResultTable} table
 */
function breakdownGrid(table) {
  if (table.columns.filter(({ style }) => style === "gain").length !== 1) return resultGrid(table);
  const scale = new GainScale(table.groups.flat().map((cells) => cells[cells.length - 1].value));
  const grid = resultGrid(table, (row, cells) => {
    const gain = cells[cells.length - 1].value;
    row.append(
      scale.cell(gain > 0 ? "cv-for" : "cv-against", scale.stretch("cv-gain-bar", 0, gain)),
    );
  });
  grid.rows[0].append(scale.head(""));
  return grid;
}
