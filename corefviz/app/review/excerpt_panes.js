// The Merge tab's text pane and entity table, on a question's excerpt.

import { TablePane } from "../../web/stepper/table_pane.js";
import { TextPane } from "../../web/stepper/text_pane.js";
import { counted } from "../../web/wording.js";
import { ExcerptScene } from "./scene.js";

/** @import { Voter } from "../../web/stepper/messages.js" */
/** @import { Excerpt } from "./messages.js" */

/**
 * @typedef {object} Draft An answer that is being put together, by the numbers of mentions.
 * @property {Set<number>} ticked The places of candidates.
 * @property {number | null} cursor Another antecedent.
 * @property {number | null} rival Another boundary.
 */

/** Around the question's span: a line after it, unless it is too long for that. */
const [PIXELS_BEFORE, PIXELS_AFTER] = [12, 46];

export class ExcerptPanes {
  /**
   * @param {Excerpt} excerpt
   * @param {Voter[]} systems
   */
  constructor(excerpt, systems) {
    this.scene = new ExcerptScene(excerpt, systems);
    this.text = new TextPane(this.scene, ({ dataset }, line) => {
      const { gap, speaker } = excerpt.lines[line];
      const isNew = gap > 0 || speaker !== excerpt.lines[line - 1]?.speaker;
      if (gap && line) dataset.gap = `${counted(gap, "word")} between`;
      if (speaker && isNew) dataset.speaker = speaker;
    });
    this.table = new TablePane(this.scene);
  }

  /** @param {Draft} draft */
  show({ ticked, cursor, rival }) {
    const [own, ...candidates] = this.scene.trace.asked;
    const looks = new Map([[own, rival === null ? "cv-at-issue" : ""]]);
    candidates.forEach((mention, place) => {
      looks.set(mention, `cv-offered cv-key-${place + 1}${ticked.has(place) ? " cv-ticked" : ""}`);
    });
    if (rival !== null) looks.set(rival, "cv-at-issue");
    if (cursor !== null) looks.set(cursor, "cv-pointed");
    const picture = this.scene.picture(looks, rival);
    this.text.show(picture);
    this.table.show(picture);
  }

  /** Bring the question's span into view, with as much as fits of what comes before. */
  frame() {
    const [own] = this.scene.trace.asked;
    const pane = this.text.element;
    this.text.reveal(own);
    // A span that crosses another, or a sentence's end, is in pieces.
    const pieces = [...pane.querySelectorAll(`[data-mention="${own}"]`)];
    const [first, last, view] = [pieces[0], pieces.at(-1), pane].map((each) =>
      each?.getBoundingClientRect(),
    );
    if (first && last && view)
      pane.scrollTop += Math.min(
        last.bottom + PIXELS_AFTER - view.bottom,
        first.top - PIXELS_BEFORE - view.top,
      );
    this.text.draw();
    this.table.draw();
    this.table.reveal(own);
  }
}
