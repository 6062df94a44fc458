// One row of the entity table: first as plain data, so that an unchanged row is not drawn again.

import { html } from "../dom.js";
import { inFocus, mentionLook } from "./scene.js";

/** @import { Picture, Scene } from "./scene.js" */

/**
 * @typedef {{letter: string, name: string, groups: number[], exact?: number[]}} Column
 * @typedef {{label: string, look: string, title?: string}} Cell
 * @typedef {{mention: number, number: number, look: string, cells: Cell[]}} RowContent
 */

/**
 * @param {Scene} scene
 * @param {Picture} frame
 * @param {Column[]} columns
 * @param {Int32Array} members The mentions of one entity, in the table's order.
 * @returns {(place: number) => RowContent}
 */
export function describeRows(scene, frame, columns, members) {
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
    const own =
      number && stays(mention)
        ? { label: String(number), look: `cv-agrees cv-own ${fused(stays(above), stays(below))}` }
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
export function rowElement(scene, { mention, number, look, cells }) {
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
