// A warning on characters that no font of the reader's computer has.

import { html, retext } from "../dom.js";

/** Every computer has the Latin letters and their punctuation. */
const DOUBTFUL = /[^\0-\u024f\u2000-\u206f\p{Cf}\p{M}\p{Z}]/gu;
const IN_NO_FONT = "\u{10fffd}";
const MOST_LISTED = 3;

export class MissingGlyphs {
  element = html("div", { class: "cv-no-font", role: "status", hidden: true });
  seen = /** @type {Set<string>} */ (new Set());
  missing = /** @type {string[]} */ ([]);
  canvas = /** @type {CanvasRenderingContext2D | null} */ (null);

  /** @param {string} text */
  check(text) {
    for (const character of text.match(DOUBTFUL) ?? []) {
      if (this.seen.has(character)) continue;
      this.seen.add(character);
      if (this.outline(character) === this.outline(IN_NO_FONT)) this.missing.push(character);
    }
    if (!this.missing.length) return;
    const codes = this.missing
      .slice(0, MOST_LISTED)
      .map(
        (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
      );
    const advice = "so boxes stand in. Install one for this script, such as Noto.";
    const more = this.missing.length > MOST_LISTED ? " and others" : "";
    retext(this.element, `No font on this computer has ${codes.join(", ")}${more}, ${advice}`);
    this.element.hidden = false;
  }

  /** @param {string} character Large, so that no real glyph measures as the box does. */
  outline(character) {
    this.canvas ??= /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
    this.canvas.font = "200px sans-serif";
    const size = this.canvas.measureText(character);
    const across = [size.width, size.actualBoundingBoxLeft, size.actualBoundingBoxRight];
    return String([across, size.actualBoundingBoxAscent, size.actualBoundingBoxDescent]);
  }
}
