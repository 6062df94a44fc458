// The paper's Table 2: a row per mention, grouped by the ensemble's entities, and a column per
// system. Only the rows in view exist as elements.

import { html, scrollToShow } from "./dom.js";
import { inFocus } from "./replay.js";
import { describeRows, rowElement } from "./table_row.js";

/** @import { Frame, Replay } from "./replay.js" */

/**
 * @typedef {object} Row
 * @property {number} mention -1 for a heading.
 * @property {string} heading
 * @property {number[]} members The mentions of the row's entity, in the table's order.
 * @property {number} place The row's place among them.
 * @property {number} top
 */

const ROW_HEIGHT = 22;
const ENTITY_GAP = 7;
const SPARE_ROWS = 3;

export class TablePane {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { groups, gold } = replay.story;
    this.columns = [
      ...replay.systems.map((system, k) => ({
        ...system,
        groups: replay.groups[k],
        exact: groups[k],
      })),
      ...(gold ? [{ letter: "", name: "Gold", short: "Gold", groups: gold.groups }] : []),
    ];
    this.rows = /** @type {Row[]} */ ([]);
    this.frame = replay.frame(0);
    this.lit = -1;
    this.drawn = /** @type {Map<string, HTMLElement>} */ (new Map());
    this.body = html("div", { class: "cv-rows", role: "rowgroup" });
    this.pane = html(
      "div",
      { class: "cv-table-pane", tabindex: 0, scroll: () => this.draw() },
      this.body,
    );
    const heads = this.columns.map(({ letter, name, short }) =>
      html(
        "div",
        { role: "columnheader", title: name },
        letter && html("b", { class: "cv-letter" }, letter),
        html("span", {}, short),
      ),
    );
    heads.splice(
      replay.systems.length,
      0,
      html("div", { role: "columnheader", class: "cv-own" }, "Ensemble"),
    );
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
      legend(replay.systems[0].letter, replay.method === "learned"),
    );
    this.element.style.setProperty("--cv-columns", String(heads.length));
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    this.layOut(frame);
    const focus = this.rows.filter((row) => row.mention >= 0 && inFocus(frame, row.mention));
    if (focus.length) {
      const chief = focus.find((row) => frame.side[row.mention] === 2) ?? focus[0];
      scrollToShow(this.pane, focus[0].top, focus[focus.length - 1].top + ROW_HEIGHT, chief.top);
    }
    this.draw();
  }

  /** @param {number} mention */
  reveal(mention) {
    const top = this.rows.find((row) => row.mention === mention)?.top ?? 0;
    scrollToShow(this.pane, top, top + ROW_HEIGHT, top);
    this.draw();
  }

  /** @param {Frame} frame */
  layOut(frame) {
    const { foundCount, mentions } = this.replay.story;
    const entities = Array.from(
      { length: this.replay.entityCount + 1 },
      () => /** @type {number[]} */ ([]),
    );
    const refused = /** @type {number[][]} */ (
      frame.phase === "stop" && frame.index >= 0 ? [[], []] : []
    );
    const alone = /** @type {number[][]} */ ([]);
    frame.number.forEach((number, mention) => {
      if (frame.phase === "stop" && frame.side[mention])
        refused[frame.side[mention] - 1].push(mention);
      else if (number) entities[number].push(mention);
      else alone.push([mention]);
    });
    // The two parts of the merge on show stay apart, so that each system's grouping can be read.
    const ordered = entities.map((members) =>
      members.sort((a, b) => frame.side[a] - frame.side[b]),
    );
    const missed = mentions.slice(foundCount).map((_, place) => [foundCount + place]);
    this.rows = [];
    let top = ENTITY_GAP;
    for (const [heading, section] of /** @type {const} */ ([
      ["", ordered],
      ["The merge that was refused", refused],
      [`Not merged (${alone.length})`, alone],
      [`In the key, but found by no system (${missed.length})`, missed],
    ])) {
      if (heading && section.length) {
        this.rows.push({
          mention: -1,
          heading,
          members: [],
          place: 0,
          top,
        });
        top += ROW_HEIGHT;
      }
      for (const members of section) {
        members.forEach((mention, place) => {
          this.rows.push({ mention, heading: "", members, place, top });
          top += ROW_HEIGHT;
        });
        if (members.length > 1) top += ENTITY_GAP;
      }
    }
    this.body.style.height = `${top + ENTITY_GAP}px`;
  }

  draw() {
    const from = this.pane.scrollTop - SPARE_ROWS * ROW_HEIGHT;
    const to = from + this.pane.clientHeight + 2 * SPARE_ROWS * ROW_HEIGHT;
    const earlier = this.drawn;
    this.drawn = new Map();
    let describe = null;
    for (const { heading, members, place, top } of this.rows) {
      if (top < from || top > to) continue;
      if (place === 0 || !describe)
        describe = describeRows(this.replay, this.frame, this.columns, members);
      const content = heading ? null : describe(place);
      const key = heading || JSON.stringify(content);
      const element =
        earlier.get(key) ??
        (content
          ? rowElement(this.replay, content)
          : html("div", { class: "cv-section" }, heading));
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

/**
 * @param {string} letter
 * @param {boolean} hasVariants
 */
function legend(letter, hasVariants) {
  const entry = (
    /** @type {string} */ look,
    /** @type {string} */ sample,
    /** @type {string} */ meaning,
  ) => html("span", {}, html("i", { class: look }, sample), meaning);
  return html(
    "div",
    { class: "cv-legend", role: "caption" },
    entry("cv-group", `${letter}1`, `entity 1 of system ${letter}`),
    entry("cv-differs", "", "disagrees with the ensemble"),
    hasVariants && entry("", "≈", "other boundaries"),
    entry("cv-absent", "·", "mention not found"),
  );
}
