// Gain and loss by document, for one ensemble.

import { selectField } from "../../web/controls.js";
import { fill, html } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";
import { counted } from "../../web/wording.js";
import { GainScale } from "./methods.js";

/** @import { Conclusion } from "./messages.js" */
/** @import { ResultTable } from "../../web/table/messages.js" */
/** @import { SectionHost } from "./sections.js" */

const COLUMNS = ["document", "single", "ensemble", "gain", "threshold"];
const DOCUMENT_GAIN = COLUMNS.indexOf("gain");

export class DocumentGains {
  element = html("div", { class: "cv-cards" });
  tally = html("span", { class: "cv-aside" });

  /**
   * @param {SectionHost} host
   * @param {Conclusion} conclusion
   */
  constructor(host, { entries, contender }) {
    this.host = host;
    const names = entries.filter(({ kind }) => kind === "ensemble").map(({ name }) => name);
    const { ensemble, sort } = host.view;
    const first = names.includes(ensemble) ? ensemble : entries[contender].name;
    this.choice = selectField(
      "Ensemble",
      names.map((name) => [name, name]),
      first,
      (name) => this.load(name, host.view.sort),
    );
    this.load(first, sort);
  }

  /**
   * @param {string} entry
   * @param {string} sort A column, with a minus for the largest first.
   */
  async load(entry, sort) {
    const { kernel, study, view } = this.host;
    Object.assign(view, { ensemble: entry, sort });
    const table = await kernel.ask("documents", { study: study.identity, entry, sort });
    if (!table) return;
    const gains = table.groups[0].map((cells) => cells[DOCUMENT_GAIN].value);
    const [won, lost] = [1, -1].map((sign) => gains.filter((gain) => sign * gain > 0).length);
    const tally = `Better on ${won} of ${counted(gains.length, "document")}, worse on ${lost}.`;
    fill(this.tally, `${tally} Click one to step through it.`);
    const body = this.element.querySelector(".cv-card-body");
    const heads = () => [...this.element.querySelectorAll("thead button")];
    const focused = heads().findIndex((head) => head.matches(":focus"));
    const grid = this.grid(table, entry, sort);
    if (body) fill(body, grid);
    else fill(this.element, resultCard(table, grid, this.tally, this.choice));
    /** @type {HTMLElement | undefined} */ (heads()[focused])?.focus();
  }

  /**
   * @param {ResultTable} table
   * @param {string} entry
   * @param {string} sort
   */
  grid(table, entry, sort) {
    const [rows] = table.groups;
    const scale = new GainScale(rows.map((cells) => cells[DOCUMENT_GAIN].value));
    const grid = resultGrid(table, (row, cells) => {
      const gain = cells[DOCUMENT_GAIN].value;
      const kind = gain > 0 ? "cv-for" : gain < 0 ? "cv-against" : "";
      fill(row.children[0], html("button", { class: "cv-plain" }, cells[0].text));
      row.children[DOCUMENT_GAIN].className += ` ${kind}`;
      row.append(scale.cell(kind, scale.stretch("cv-gain-bar", 0, gain)));
      row.addEventListener("click", () => this.host.jump({ entry, document: cells[0].text }));
    });
    [...grid.rows[0].cells].forEach((head, place) => {
      const [rising, falling] = [COLUMNS[place], `-${COLUMNS[place]}`];
      const [first, second] = place ? [falling, rising] : [rising, falling];
      const click = () => this.load(entry, sort === first ? second : first);
      if (sort === rising) head.ariaSort = "ascending";
      if (sort === falling) head.ariaSort = "descending";
      fill(head, html("button", { class: "cv-plain", click }, head.textContent));
    });
    grid.classList.add("cv-by-document");
    grid.rows[0].append(scale.head(`Gain in MELA over ${table.columns[1].label}`));
    return grid;
  }
}
