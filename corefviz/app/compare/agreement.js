// How far the annotators agree, beside the places behind the number that is picked.

import { fill, html } from "../../web/dom.js";
import { resultCard, resultGrid } from "../../web/table/result_table.js";
import { heatMap } from "./charts.js";
import { examplePart } from "./errors.js";
import { showPassage } from "./passage.js";

/** @import { DisputedPlace, PlaceFilter, PlacesPage } from "./messages.js" */
/** @import { ResultTable } from "../../web/table/messages.js" */
/** @import { SectionHost } from "./sections.js" */

const TEAM_TABLES = {
  Overall: "agreement-overall",
  Pairs: "agreement",
  "Each against the rest": "agreement-annotators",
  Documents: "agreement-documents",
};

export class TeamBrowser {
  scores = html("section", { class: "cv-card" });
  title = html("h3");
  range = html("span", { class: "cv-aside", role: "status" });
  counts = html("table", { class: "cv-results cv-issues" });
  list = html("ol", { class: "cv-card-body cv-examples cv-places" });
  rules = html("footer");
  everyone = html("button", { click: () => this.pick({ annotators: [], document: "" }) }, "All");

  /** @param {SectionHost} host */
  constructor(host) {
    this.host = host;
    this.turners = [-1, 1].map((step) => {
      const click = () => this.pick({ page: host.view.places.page + step });
      return html("button", { click }, step < 0 ? "Previous" : "Next");
    });
    const places = html(
      "section",
      { class: "cv-card", "aria-label": "Places of disagreement" },
      html("header", {}, this.title, this.everyone, this.range, ...this.turners),
      this.counts,
      this.list,
      this.rules,
    );
    this.element = html("div", { class: "cv-cards cv-team" }, this.scores, places);
    this.showScores(host.view.teamTable);
    this.pick({ page: host.view.places.page });
  }

  /** @param {string} name */
  async showScores(name) {
    const { kernel, study, view } = this.host;
    const table = await kernel.ask("teamTable", { study: study.identity, name });
    if (!table) return;
    view.teamTable = name;
    const switches = Object.entries(TEAM_TABLES).map(([label, own]) => {
      const attributes = {
        "aria-pressed": String(own === name),
        click: () => this.showScores(own),
      };
      return html("button", attributes, label);
    });
    const card = resultCard(table, this.grid(name, table));
    const hadFocus = this.scores.matches(":focus-within");
    card.children[0].after(html("div", { class: "cv-classes cv-buttons" }, ...switches));
    this.scores.replaceWith(card);
    this.scores = card;
    if (hadFocus) switches.find((each) => each.ariaPressed === "true")?.focus();
  }

  /**
   * @param {string} name
   * @param {ResultTable} table
   */
  grid(name, table) {
    if (name === TEAM_TABLES.Pairs)
      return heatMap(table, (annotators) => this.pick({ annotators, document: "" }));
    const grid = resultGrid(table, (row, [{ text }]) => {
      const annotators = name === TEAM_TABLES["Each against the rest"] ? [text] : [];
      const document = name === TEAM_TABLES.Documents ? text : "";
      const [head] = row.children;
      row.addEventListener("click", () => this.pick({ annotators, document }));
      fill(head, html("button", { class: "cv-plain" }, ...head.childNodes));
    });
    grid.classList.add("cv-leading");
    return grid;
  }

  /** @param {Partial<PlaceFilter>} changes */
  async pick(changes) {
    const { kernel, study, view } = this.host;
    const wanted = { ...view.places, page: 0, ...changes };
    const found = await kernel.ask("places", { study: study.identity, wanted });
    if (!found) return;
    view.places = { ...wanted, page: found.page };
    const { annotators, document } = wanted;
    const who = annotators.length === 1 ? [...annotators, "the rest"] : annotators;
    fill(this.title, `Where ${who.join(" and ") || "they"} disagree `, html("small", {}, document));
    this.everyone.hidden = !(annotators.length || document);
    const [last, total] = [found.first + found.places.length, found.total.toLocaleString("en")];
    fill(this.range, found.total ? `${found.first + 1}–${last} of ${total}` : "None");
    this.turners[0].disabled = !found.page;
    this.turners[1].disabled = last >= found.total;
    this.showCounts(found);
    fill(this.rules, `They agree in ${found.agreed.toLocaleString("en")} more. ${found.rules}`);
    const items = found.places.map((place, k) => this.item(place, found.first + k));
    fill(this.list, ...items).scrollTop = 0;
  }

  /** @param {PlacesPage} found */
  showCounts({ counts, issues }) {
    const chosen = this.host.view.places;
    const columns = /** @type {PlaceFilter["issue"][]} */ ([...Object.keys(issues), null]);
    const rows = [...counts, /** @type {const} */ (["", "All"])].map(([kind, label]) => {
      const own = counts.filter(([each]) => !kind || each === kind);
      const cells = columns.map((issue) => {
        const numbers = own.flatMap(([, , by]) => (issue ? by[issue] : Object.values(by)));
        const attributes = {
          "aria-pressed": String(chosen.kind === kind && chosen.issue === issue),
          click: () => this.pick({ kind, issue }),
        };
        const count = numbers.reduce((sum, each) => sum + each, 0).toLocaleString("en");
        return html("td", {}, html("button", attributes, count));
      });
      return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
    });
    const heads = ["", ...Object.values(issues), "All"].map((each) => html("th", {}, each));
    const hadFocus = this.counts.matches(":focus-within");
    fill(this.counts, html("thead", {}, html("tr", {}, ...heads)), html("tbody", {}, ...rows));
    const pressed = this.counts.querySelector('[aria-pressed="true"]');
    if (hadFocus && pressed instanceof HTMLElement) pressed.focus();
  }

  /**
   * @param {DisputedPlace} place
   * @param {number} number
   */
  item({ document, isRightToLeft, mention, opinions }, number) {
    const { kernel, study, view } = this.host;
    const dir = isRightToLeft ? "rtl" : undefined;
    const box = html("div", { class: "cv-example-passage", dir, tabindex: 0, hidden: true });
    const click = async () => {
      if (!box.hidden) return box.toggleAttribute("hidden");
      const details = { study: study.identity, wanted: view.places, number };
      const passage = await kernel.ask("placePassage", details);
      if (passage) showPassage(box, passage, study.palette);
    };
    const action = { title: "Read it in the text", click };
    const said = opinions.map(({ annotators, words, mention: other }, k) => {
      const who = html("b", { title: annotators.join(", ") }, annotators.join(", "));
      const colour = study.palette[(k + 1) % study.palette.length];
      const quote = other && examplePart(other, dir, undefined, colour, action);
      return html("div", { class: "cv-opinion" }, who, html("i", {}, words), quote);
    });
    return html(
      "li",
      {},
      html("button", { class: "cv-plain", ...action }, document),
      examplePart(mention, dir, undefined, study.palette[0], action),
      ...said,
      box,
    );
  }
}
