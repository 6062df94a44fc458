// The paper's Table 2: a row per mention, grouped by the ensemble's entities, and a column per
// system. Only the rows in view exist as elements.

import { html, scrollToShow } from "../dom.js";
import { inFocus, mentionLook } from "./scene.js";
import { ROW_HEIGHT, TableLayout } from "./table_layout.js";

/** @import { Picture, Scene } from "./scene.js" */

const SPARE_ROWS = 3;

export class TablePane {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    const [{ groups }, gold] = [scene.trace, scene.goldGroups];
    this.columns = [
      ...scene.systems.map((system, k) => ({
        ...system,
        groups: scene.groups[k],
        exact: groups[k],
      })),
      ...(gold ? [{ letter: "", name: "Gold", short: "Gold", groups: gold }] : []),
    ];
    this.frame = scene.blank();
    this.layout = new TableLayout(scene, this.frame);
    this.lit = -1;
    this.drawn = /** @type {Map<string, HTMLElement>} */ (new Map());
    this.body = html("div", { class: "cv-rows" });
    this.pane = html(
      "div",
      { class: "cv-table-pane", role: "rowgroup", tabindex: 0, scroll: () => this.draw() },
      this.body,
    );
    const heads = this.columns.map(({ letter, name, short }) =>
      html(
        "div",
        { role: "columnheader", title: name },
        html(
          "span",
          { class: "cv-head-name" },
          letter && html("b", { class: "cv-letter" }, letter),
          html("span", {}, short),
        ),
      ),
    );
    heads.splice(
      scene.systems.length,
      0,
      html("div", { role: "columnheader", class: "cv-own" }, "Ensemble"),
    );
    this.heads = heads;
    this.element = html(
      "div",
      { class: "cv-table", role: "table", "aria-label": "Entities" },
      html(
        "div",
        { class: "cv-table-head", role: "row" },
        html("div", { role: "columnheader" }, "Mention"),
        ...heads,
      ),
      this.pane,
      legend(scene),
    );
    this.element.classList.toggle("cv-with-heads", has(scene.trace.shapes.heads));
    this.element.style.setProperty("--cv-columns", String(heads.length));
    const tracks = heads.map((_, k) => `minmax(0, ${k === scene.systems.length ? 1.5 : 1}fr)`);
    this.element.style.setProperty("--cv-tracks", tracks.join(" "));
  }

  /** @param {Picture} frame */
  show(frame) {
    this.frame = frame;
    const layout = new TableLayout(this.scene, frame);
    this.layout = layout;
    this.body.style.height = `${layout.height}px`;
    this.heads.forEach((head, column) => {
      head.classList.toggle("cv-marked", column === frame.marks?.column);
    });
    if (frame.anchor >= 0 && frame.anchor < layout.order.length && !frame.rows) {
      const { order } = layout;
      const isFocus = (/** @type {number} */ mention) => inFocus(frame, mention);
      const [first, last] = [order.findIndex(isFocus), order.findLastIndex(isFocus)];
      const seam = order.findIndex((m) => (frame.marks ? m === frame.anchor : frame.side[m] === 2));
      const [top, bottom] = [layout.topOf(first), layout.topOf(last) + ROW_HEIGHT];
      scrollToShow(this.pane, top, bottom, seam < 0 ? top : layout.topOf(seam));
    }
    this.draw();
  }

  /** @param {number} mention */
  reveal(mention) {
    const row = this.layout.order.indexOf(mention);
    if (row < 0) return;
    const top = this.layout.topOf(row);
    scrollToShow(this.pane, top, top + ROW_HEIGHT, top);
    this.draw();
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  *rows(from, to) {
    for (const { top, heading, members } of this.layout.blocks(from, to)) {
      if (heading) {
        yield { top, key: heading, content: null };
        continue;
      }
      const describe = describeRows(this.scene, this.frame, this.columns, members);
      const end = Math.min(members.length, (to - top) / ROW_HEIGHT);
      for (let place = Math.max(0, Math.ceil((from - top) / ROW_HEIGHT)); place < end; place++) {
        const content = describe(place);
        yield { top: top + place * ROW_HEIGHT, key: JSON.stringify(content), content };
      }
    }
  }

  draw() {
    const from = this.pane.scrollTop - SPARE_ROWS * ROW_HEIGHT;
    const to = from + this.pane.clientHeight + 2 * SPARE_ROWS * ROW_HEIGHT;
    const earlier = this.drawn;
    this.drawn = new Map();
    for (const { top, key, content } of this.rows(from, to)) {
      const element =
        earlier.get(key) ??
        (content ? rowElement(this.scene, content) : html("div", { class: "cv-section" }, key));
      element.style.top = `${top}px`;
      element.classList.toggle("cv-lit", content?.mention === this.lit);
      this.drawn.set(key, element);
    }
    for (const [key, element] of earlier) if (!this.drawn.has(key)) element.remove();
    let next = this.body.firstChild;
    for (const element of this.drawn.values()) {
      if (element === next) next = next.nextSibling;
      else this.body.insertBefore(element, next);
    }
  }
}

/** @param {object} table */
function has(table) {
  return Object.keys(table).length > 0;
}

/** @param {Scene} scene */
function legend({ systems: [{ letter }], trace: { variants, shapes } }) {
  const isCrowded = [shapes.empties, shapes.pieces, shapes.heads].some(has) && variants.length > 0;
  const entry = (
    /** @type {string} */ look,
    /** @type {string} */ sample,
    /** @type {string} */ meaning,
  ) => html("span", {}, html("i", { class: look }, sample), meaning);
  return html(
    "div",
    { class: "cv-legend", role: "caption" },
    entry("cv-group", `${letter}1`, `entity 1 of system ${letter}`),
    entry("cv-differs", "", isCrowded ? "disagrees" : "disagrees with the ensemble"),
    variants.length > 0 && entry("", "≈", "other boundaries"),
    entry("cv-absent", "·", isCrowded ? "not found" : "mention not found"),
    has(shapes.empties) && entry("cv-sign", "∅", "zero"),
    has(shapes.pieces) && entry("cv-sign", "…", "gap"),
    has(shapes.heads) && entry("cv-sign cv-head", "bold", "head"),
  );
}

/**
 * @typedef {{letter: string, name: string, groups: number[], exact?: number[]}} Column
 * @typedef {{label: string, look: string, title?: string}} Cell
 * @typedef {{mention: number, number: number, look: string, cells: Cell[]}} RowContent
 */

/**
 * Rows are plain data first, so that an unchanged one is not drawn again.
 * @param {Scene} scene
 * @param {Picture} frame
 * @param {Column[]} columns
 * @param {Int32Array} members The mentions of one entity, in the table's order.
 * @returns {(place: number) => RowContent}
 */
function describeRows(scene, frame, columns, members) {
  const chiefs = columns.map(({ groups }) => commonest(members, groups));
  return (place) => {
    const [above, mention, below] = [members[place - 1], members[place], members[place + 1]];
    const isFound = mention < scene.trace.foundCount;
    const number = isFound ? frame.number[mention] : 0;
    /** @type {Cell[]} */
    const cells = columns.map(({ letter, name, groups, exact = groups }, column) => {
      const group = groups[mention];
      if (group < 0) return { label: "·", look: "cv-absent", title: `Not in ${name}` };
      const differs = number > 0 && group !== chiefs[column];
      const tone = differs ? "cv-differs" : number ? "cv-agrees" : "";
      return {
        label: `${exact[mention] < 0 ? "≈" : ""}${letter || "g"}${group + 1}`,
        look: `${tone} ${fused(groups[above] === group, groups[below] === group)}`,
        title: `Entity ${group + 1} of ${name}${differs ? ", apart from most of this group" : ""}`,
      };
    });
    const stays = (/** @type {number | undefined} */ m) => m !== undefined && !frame.removed.has(m);
    const name = frame.nameOf(mention);
    const called = name && scene.isNumbered ? `${number}\u2002${name}` : name || String(number);
    const own =
      number && stays(mention)
        ? {
            label: called,
            title: name,
            look: `cv-agrees cv-own ${fused(stays(above), stays(below))}`,
          }
        : { label: !stays(mention) ? "removed" : isFound ? "alone" : "·", look: "cv-absent" };
    cells.splice(scene.systems.length, 0, own);
    const marked = cells[frame.marks?.column ?? -1];
    if (marked) marked.look += inFocus(frame, mention) ? " cv-marked" : " cv-in-marked-column";
    const seam = frame.side[mention] === 2 && frame.side[above] === 1 ? " cv-seam" : "";
    return {
      mention,
      number,
      look: mentionLook(frame, mention) + seam,
      cells,
    };
  };
}

/**
 * @param {Scene} scene
 * @param {RowContent} content
 */
function rowElement(scene, { mention, number, look, cells }) {
  const [before, head, after] = scene.parts(mention);
  const words = html(
    "span",
    { dir: scene.direction(mention) },
    before,
    head && html("b", { class: "cv-head" }, head),
    after,
  );
  const element = html(
    "div",
    { class: `cv-row ${look}`, role: "row", "data-mention": mention },
    html("div", { class: "cv-words", role: "rowheader", title: before + head + after }, words),
    ...cells.map(({ label, look, title }) =>
      html("div", { class: `cv-cell ${look}`, role: "cell", title }, label),
    ),
  );
  if (number) element.style.setProperty("--cv-entity", scene.colour(number));
  return element;
}

/**
 * Neighbouring rows of one group fuse into one tall cell, as in the paper.
 * @param {boolean} withAbove
 * @param {boolean} withBelow
 */
function fused(withAbove, withBelow) {
  return `cv-group${withAbove ? "" : " cv-opens"}${withBelow ? "" : " cv-closes"}`;
}

/**
 * @param {Int32Array} members
 * @param {number[]} groups
 */
function commonest(members, groups) {
  const counts = new Map();
  let best = -1;
  for (const mention of members) {
    const group = groups[mention];
    if (group < 0) continue;
    counts.set(group, (counts.get(group) ?? 0) + 1);
    if (counts.get(group) > (counts.get(best) ?? 0)) best = group;
  }
  return best;
}
