// What is left of an adjudication: the disputes of each document, and the flagged ones.

import { fill, html, retext } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { phraseOf } from "../ui/answering/quotes.js";

/** @import { Span } from "../../web/wording.js" */
/** @import { Adjudication } from "./messages.js" */

export class Agenda {
  total = html("output", { "data-count": "left" });
  documents = html("ol", { class: "cv-rv-agenda", "aria-label": "Documents" });
  flagged = html("ol", { class: "cv-rv-agenda cv-rv-flagged", "aria-label": "Flagged" });
  flaggedHeading = html("h3");
  rows = /** @type {Map<string, HTMLElement>} */ (new Map());
  parts = [
    html("h3", {}, "Disputes left", this.total),
    this.documents,
    this.flaggedHeading,
    this.flagged,
  ];

  /** @param {(document: string, mention: Span | null) => void} visit */
  constructor(visit) {
    this.visit = visit;
  }

  /**
   * @param {Adjudication} adjudication
   * @param {string | undefined} current The document of the question.
   */
  show({ left, flagged }, current) {
    retext(this.total, left.reduce((sum, [, count]) => sum + count, 0).toLocaleString("en"));
    if (`${left.map(([label]) => label)}` !== `${[...this.rows.keys()]}`) {
      this.rows = new Map(left.map(([label]) => [label, this.row(label, null, label, "")]));
      fill(this.documents, ...Array.from(this.rows.values(), (row) => html("li", {}, row)));
    }
    for (const [label, count] of left) {
      const row = /** @type {HTMLButtonElement} */ (this.rows.get(label));
      retext(/** @type {HTMLElement} */ (row.lastChild), count ? count.toLocaleString("en") : "✓");
      row.disabled = !count;
      if (label === current && row.ariaCurrent !== "true") this.reveal(row);
      row.ariaCurrent = String(label === current);
    }
    this.flaggedHeading.hidden = this.flagged.hidden = !flagged.length;
    retext(this.flaggedHeading, `${counted(flagged.length, "case")} flagged`);
    const cases = flagged.map(({ document, mention, comment }) => {
      const words = phraseOf(mention, mention.span);
      return html("li", {}, this.row(document, mention.span, words, comment || document));
    });
    fill(this.flagged, ...cases);
  }

  /** @param {HTMLElement} row */
  reveal(row) {
    const { documents } = this;
    requestAnimationFrame(() => {
      documents.scrollTop = row.offsetTop - (documents.clientHeight - row.offsetHeight) / 2;
    });
  }

  /**
   * @param {string} document
   * @param {Span | null} mention
   * @param {string} words
   * @param {string} aside
   */
  row(document, mention, words, aside) {
    const attributes = { click: () => this.visit(document, mention), title: aside || words };
    return html("button", attributes, html("bdi", {}, words), html("bdi", {}, aside));
  }
}
