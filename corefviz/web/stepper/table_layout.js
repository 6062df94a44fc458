// The order and the places of the entity table's rows in one frame, without an object for each.

import { lastAtMost } from "./line_window.js";

/** @import { Picture, Scene } from "./scene.js" */

export const ROW_HEIGHT = 22;
const ENTITY_GAP = 7;

export class TableLayout {
  /** A block is a heading, an entity or a lone mention. These give its top and its first row. */
  tops = /** @type {number[]} */ ([]);
  starts = /** @type {number[]} */ ([]);
  headings = /** @type {Map<number, string>} */ (new Map());

  /**
   * @param {Scene} scene
   * @param {Picture} frame
   */
  constructor({ trace, entityCount }, { number, side, phase, witness, rows }) {
    const { foundCount, mentions } = trace;
    // A counting sort by entity, in which each has a bin for either part of the merge on show, so
    // that each system's grouping can be read. Then come the refused, the lone and the missed.
    const refused = 2 * entityCount;
    const [alone, missed] = [refused + 2, refused + 3];
    const bins = new Int32Array(mentions.length).fill(missed);
    for (let mention = 0; mention < foundCount; mention++) {
      const part = side[mention] >> 1;
      if (phase === "stop" && side[mention]) bins[mention] = refused + part;
      else bins[mention] = number[mention] ? 2 * (number[mention] - 1) + part : alone;
    }
    const hidden = missed + 1;
    if (rows) for (const mention of bins.keys()) if (!rows.has(mention)) bins[mention] = hidden;
    const firsts = new Int32Array(hidden + 2);
    for (let mention = 0; mention < bins.length; mention++) firsts[bins[mention] + 1]++;
    for (let bin = 0; bin <= hidden; bin++) firsts[bin + 1] += firsts[bin];
    const free = firsts.slice();
    /** The mentions, in the table's order. */
    this.order = new Int32Array(bins.length);
    for (let mention = 0; mention < bins.length; mention++)
      this.order[free[bins[mention]]++] = mention;
    // The two mentions that were voted on meet at the seam between their entities.
    witness.forEach((mention, part) => {
      const own = this.order.subarray(firsts[bins[mention]], firsts[bins[mention] + 1]);
      const place = own.indexOf(mention);
      if (part) own.copyWithin(1, 0, place);
      else own.copyWithin(place, place + 1);
      own[part ? 0 : own.length - 1] = mention;
    });

    this.height = ENTITY_GAP;
    for (let bin = 0; bin < refused; bin += 2) this.addBlock(firsts[bin], firsts[bin + 2]);
    if (firsts[alone] > firsts[refused])
      this.addHeading(firsts[refused], "The merge that was refused");
    for (const bin of [refused, refused + 1]) this.addBlock(firsts[bin], firsts[bin + 1]);
    for (const bin of [alone, missed]) {
      const [start, end] = [firsts[bin], firsts[bin + 1]];
      const title = bin === alone ? "Not merged" : "In the key, but found by no system";
      if (end > start) this.addHeading(start, `${title} (${end - start})`);
      for (let row = start; row < end; row++) this.addBlock(row, row + 1);
    }
    this.height += ENTITY_GAP;
    this.order = this.order.subarray(0, firsts[hidden]);
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  addBlock(start, end) {
    if (end === start) return;
    this.tops.push(this.height);
    this.starts.push(start);
    this.height += (end - start) * ROW_HEIGHT + (end - start > 1 ? ENTITY_GAP : 0);
  }

  /**
   * @param {number} start
   * @param {string} heading
   */
  addHeading(start, heading) {
    this.headings.set(this.tops.length, heading);
    this.addBlock(start, start + 1);
  }

  /** @param {number} row */
  topOf(row) {
    const block = lastAtMost(this.starts, row);
    return this.tops[block] + (row - this.starts[block]) * ROW_HEIGHT;
  }

  /**
   * The blocks that reach between two heights. A heading has no members.
   * @param {number} from
   * @param {number} to
   */
  *blocks(from, to) {
    const { tops, starts, headings, order } = this;
    for (let block = Math.max(0, lastAtMost(tops, from)); tops[block] <= to; block++) {
      const members = order.subarray(starts[block], starts[block + 1]);
      yield { top: tops[block], heading: headings.get(block), members };
    }
  }
}
