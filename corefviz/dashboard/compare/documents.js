// Gain and loss by document, for one ensemble.

import { selectField } from "../ui/controls.js";
import { fill, html } from "../ui/dom.js";
import { resultCard, resultGrid } from "../ui/result_table.js";
import { counted } from "../ui/wording.js";
import { GainScale } from "./methods.js";

/** @import { Desk, ResultCell, ResultTable, Verdict } from "./types.js" */

const DOCUMENT_GAIN = 3;

export class DocumentGains {
  element = html("div", { class: "cv-cards" });
  order = { column: DOCUMENT_GAIN, sign: -1 };
  tally = html("span", { class: "cv-aside" });

  /**
   * @param {Desk} desk
   * @param {Verdict} verdict
   */
  constructor(desk, { entries, contender }) {
    this.desk = desk;
    this.entry = contender;
    const options = entries.flatMap(({ name, kind }, k) =>
      kind === "ensemble" ? [/** @type {[string, string]} */ ([`${k}`, name])] : [],
    );
    this.choice = selectField("Ensemble", options, `${contender}`, (k) => this.load(Number(k)));
    this.load(contender);
  }

  /** @param {number} entry */
  async load(entry) {
    /** @type {ResultTable | null} */
    const table = await this.desk.ask("compare_table", { name: "documents", entry });
    if (!table) return;
    this.entry = entry;
    this.element.dataset.entry = `${entry}`;
    const gains = table.groups[0].map((cells) => cells[DOCUMENT_GAIN].value);
    const [won, lost] = [1, -1].map((sign) => gains.filter((gain) => sign * gain > 0).length);
    const tally = `Better on ${won} of ${counted(gains.length, "document")}, worse on ${lost}.`;
    fill(this.tally, `${tally} Click one to step through it.`);
    const body = this.element.querySelector(".cv-card-body");
    if (body) fill(body, this.grid(table));
    else fill(this.element, resultCard(table, this.grid(table), this.tally, this.choice));
  }

  /** @param {ResultTable} table */
  grid(table) {
    const { column, sign } = this.order;
    const before = (/** @type {ResultCell} */ a, /** @type {ResultCell} */ b) =>
      column ? a.value - b.value : a.text.localeCompare(b.text, "en", { numeric: true });
    const rows = table.groups[0].toSorted((a, b) => sign * before(a[column], b[column]));
    const scale = new GainScale(rows.map((cells) => cells[DOCUMENT_GAIN].value));
    const grid = resultGrid({ ...table, groups: [rows] }, (row, cells) => {
      const gain = cells[DOCUMENT_GAIN].value;
      const kind = gain > 0 ? "cv-for" : gain < 0 ? "cv-against" : "";
      fill(row.children[0], html("button", { class: "cv-plain" }, cells[0].text));
      row.children[DOCUMENT_GAIN].className += ` ${kind}`;
      row.append(scale.cell(kind, scale.stretch("cv-gain-bar", 0, gain)));
      row.addEventListener("click", () => this.desk.showDocument(this.entry, cells[0].text));
    });
    [...grid.rows[0].cells].forEach((head, place) => {
      const click = () => {
        this.order = { column: place, sign: place === column ? -sign : place ? -1 : 1 };
        const sorted = this.grid(table);
        grid.replaceWith(sorted);
        sorted.rows[0].cells[place].querySelector("button")?.focus();
      };
      if (place === column) head.ariaSort = sign > 0 ? "ascending" : "descending";
      fill(head, html("button", { class: "cv-plain", click }, head.textContent));
    });
    grid.classList.add("cv-by-document");
    grid.rows[0].append(scale.head(`Gain in MELA over ${table.columns[1].label}`));
    return grid;
  }
}
