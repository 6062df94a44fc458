// Where a stepper's text and table are scrolled to, in terms that outlast the page and its size.

import { lastAtMost } from "./line_window.js";

/** @import { Place } from "./messages.js" */
/** @import { TablePane } from "./table_pane.js" */
/** @import { TextPane } from "./text_pane.js" */

/** In pixels. So little of a line cannot be read. */
const SLIVER = 12;

export class PlaceKeeper {
  /** None until the panes have moved. A hidden pane cannot be measured, so it is noted at once. */
  place = /** @type {Place | null} */ (null);
  /** The panes' scroll positions when it was noted. */
  tops = "";

  /**
   * @param {TextPane} text
   * @param {TablePane} table
   */
  constructor(text, table) {
    this.text = text;
    this.table = table;
    for (const pane of [text.element, table.pane]) {
      pane.addEventListener("scroll", () => this.tops !== this.scrollTops() && this.note());
    }
  }

  get isVisible() {
    return this.text.element.clientHeight > 0;
  }

  scrollTops() {
    return `${this.text.element.scrollTop} ${this.table.pane.scrollTop}`;
  }

  note() {
    if (!this.isVisible) return;
    const { top, bottom } = this.text.element.getBoundingClientRect();
    const [first, last] = [top + SLIVER, bottom - SLIVER].map((height) => this.wordAt(height));
    this.place = { first, last, table: Math.round(this.table.pane.scrollTop) };
    this.tops = this.scrollTops();
  }

  /** @param {number} height Within a line, its words count as evenly spread. */
  wordAt(height) {
    const { block, lines, window, scene } = this.text;
    const boxes = [...block.children].map((line) => line.getBoundingClientRect());
    const below = boxes.findIndex(({ bottom }) => bottom > height);
    const drawn = below < 0 ? boxes.length - 1 : below;
    if (drawn < 0) return 0;
    const { first, end } = lines.all[(window?.first ?? 0) + drawn];
    const share = Math.max(0, (height - boxes[drawn].top) / boxes[drawn].height);
    return scene.wordOf(Math.min(end - 1, first + Math.floor(share * (end - first))));
  }

  /**
   * @param {Place | null} place
   * @param {number} [chief] A mention to keep in view if it was, though the pane is smaller now.
   */
  go(place, chief = -1) {
    this.place = place;
    const { block, element, lines, window, scene } = this.text;
    if (!place || !this.isVisible || !lines.all.length) return;
    const token = scene.tokenOf(place.first);
    const line = Math.max(0, lastAtMost(lines.starts, token));
    const { first, end } = lines.all[line];
    window?.bring(line);
    const box = block.children[line - (window?.first ?? 0)].getBoundingClientRect();
    const height = box.top + (box.height * (token - first + 0.5)) / (end - first);
    if (this.wordAt(element.getBoundingClientRect().top + SLIVER) !== place.first)
      element.scrollTop += height - SLIVER - element.getBoundingClientRect().top;
    this.text.draw();
    const start = lines.spans[chief]?.[0];
    if (start >= token && start <= scene.tokenOf(place.last)) this.text.reveal(chief);
    this.table.pane.scrollTop = place.table;
    this.table.draw();
    this.tops = this.scrollTops();
  }
}
