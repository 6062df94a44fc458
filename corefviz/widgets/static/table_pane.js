// The paper's Table 2: a row per mention, grouped by the ensemble's entities, and a column per
// system. Only the rows in view exist as elements.

import { fill, html, scrollToShow } from "./dom.js";
import { inFocus, mentionLook } from "./replay.js";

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
const SPARE_ROWS = 6;

export class TablePane {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { groups, gold } = replay.story;
    this.columns = [
      ...replay.systems.map(({ letter, name }, k) => ({ letter, name, groups: groups[k] })),
      ...(gold ? [{ letter: "", name: "Gold", groups: gold.groups }] : []),
    ];
    this.rows = /** @type {Row[]} */ ([]);
    this.frame = replay.frame(0);
    this.lit = -1;
    this.body = html("div", { class: "cv-rows", role: "rowgroup" });
    this.pane = html(
      "div",
      { class: "cv-table-pane", tabindex: 0, scroll: () => this.draw() },
      this.body,
    );
    const heads = this.columns.map(({ letter, name }) =>
      html(
        "div",
        { role: "columnheader", title: name },
        letter && html("b", { class: "cv-letter" }, letter),
        html("span", {}, name),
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
    const alone = /** @type {number[][]} */ ([]);
    frame.number.forEach((number, mention) => {
      if (number) entities[number].push(mention);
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
      ["Not merged", alone],
      ["In the key, but found by no system", missed],
    ])) {
      if (heading && section.length) {
        this.rows.push({
          mention: -1,
          heading: `${heading} (${section.length})`,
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
    const chiefs = /** @type {Map<number[], number[]>} */ (new Map());
    fill(
      this.body,
      ...this.rows
        .filter(({ top }) => top >= from && top <= to)
        .map((row) => {
          const chief =
            chiefs.get(row.members) ??
            this.columns.map(({ groups }) => commonest(row.members, groups));
          chiefs.set(row.members, chief);
          const element =
            row.mention < 0
              ? html("div", { class: "cv-section" }, row.heading)
              : this.row(row, chief);
          element.style.top = `${row.top}px`;
          return element;
        }),
    );
  }

  /**
   * @param {Row} row
   * @param {number[]} chief By column, the group that holds most of the row's entity.
   */
  row({ mention, members, place }, chief) {
    const { frame, replay } = this;
    const isFound = mention < replay.story.foundCount;
    const number = isFound ? frame.number[mention] : 0;
    const [above, below] = [members[place - 1], members[place + 1]];
    const cells = this.columns.map(({ letter, name, groups }, column) => {
      const group = groups[mention];
      if (group < 0)
        return html(
          "div",
          { class: "cv-cell cv-absent", role: "cell", title: `Not in ${name}` },
          "·",
        );
      const tone = !number ? "" : group === chief[column] ? "cv-agrees" : "cv-differs";
      const element = cell(
        `${letter || "g"}${group + 1}`,
        tone,
        groups[above] === group,
        groups[below] === group,
      );
      element.title = `Entity ${group + 1} of ${name}${tone === "cv-differs" ? ", apart from most of this group" : ""}`;
      return element;
    });
    const isGone = frame.removed.has(mention);
    const own =
      number && !isGone
        ? cell(
            String(number),
            "cv-agrees cv-own",
            place > 0 && !frame.removed.has(above),
            below !== undefined && !frame.removed.has(below),
          )
        : html(
            "div",
            { class: "cv-cell cv-absent", role: "cell" },
            isGone ? "removed" : isFound ? "alone" : "·",
          );
    cells.splice(replay.systems.length, 0, own);
    const text = replay.text(mention);
    const look = isFound ? mentionLook(frame, mention) : "cv-missed";
    const element = html(
      "div",
      {
        class: `cv-row ${look}`,
        role: "row",
        "data-mention": mention,
        "data-entity": number || "",
      },
      html("div", { class: "cv-words", role: "rowheader", title: text }, html("span", {}, text)),
      ...cells,
    );
    element.classList.toggle("cv-seam", frame.side[mention] === 2 && frame.side[above] === 1);
    element.classList.toggle("cv-lit", mention === this.lit);
    if (number) element.style.setProperty("--cv-entity", replay.colour(number));
    return element;
  }
}

/**
 * Neighbouring rows of one group fuse into one tall cell, as in the paper.
 * @param {string} label
 * @param {string} tone
 * @param {boolean} joinsAbove
 * @param {boolean} joinsBelow
 */
function cell(label, tone, joinsAbove, joinsBelow) {
  const shape = `${joinsAbove ? "" : "cv-opens"} ${joinsBelow ? "" : "cv-closes"}`;
  return html("div", { class: `cv-cell cv-group ${tone} ${shape}`, role: "cell" }, label);
}

/**
 * @param {number[]} members
 * @param {number[]} groups
 */
function commonest(members, groups) {
  const counts = new Map();
  let best = -1;
  for (const group of members.map((mention) => groups[mention]).filter((group) => group >= 0)) {
    counts.set(group, (counts.get(group) ?? 0) + 1);
    if (counts.get(group) > (counts.get(best) ?? 0)) best = group;
  }
  return best;
}
