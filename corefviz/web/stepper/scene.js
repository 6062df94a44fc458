// A text with each system's entities: what the text pane and the entity table are drawn from.

import { brief, spacing } from "../wording.js";
import { lastAtMost } from "./line_window.js";

/** @import { SceneMessage, Stage, Voter } from "./messages.js" */
/** @import { Span } from "../wording.js" */

/**
 * @typedef {object} Picture The ensemble at one moment, and what stands out in it.
 * @property {"start" | "merge" | "stop" | "clean-up"} phase
 * @property {Stage | null} stage
 * @property {Int32Array} number For each mention, its entity's number, or 0 if it is alone.
 * @property {(mention: number) => string} nameOf Its entity's name, if that has one.
 * @property {Uint8Array} side 1 or 2 for the mentions of the two entities on show.
 * @property {Map<number, Stage | true>} removed
 * @property {number[]} witness The two mentions that the votes are on, if not on whole entities.
 * @property {number} anchor The mention to show if not all in focus fit, or -1 if none is.
 * @property {Marks | null} marks
 * @property {Pick<Map<number, string>, "get">} [looks] Further class names, by mention.
 * @property {Set<number>} [rows] The table's, if it does not have every mention.
 *
 * @typedef {object} Marks What another tab points at.
 * @property {number[]} mentions
 * @property {[first: number, last: number][]} spans The trace's mentions, and then any marked span
 *   that is none of them, such as one of a system that does not vote.
 * @property {number} column Among the systems and then the ensemble, or -1.
 */

const GAP = " … ";
const LABEL_LETTERS = 14;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @template {SceneMessage} [Message=SceneMessage] */
export class Scene {
  entityCount = 0;
  /** Otherwise only the entities that have no name show their numbers. */
  isNumbered = false;
  goldGroups = /** @type {number[] | undefined} */ (undefined);

  /**
   * @param {Message} trace
   * @param {Voter[]} systems
   */
  constructor(trace, systems) {
    this.trace = trace;
    this.systems = systems;
    this.spaced = trace.spaced ?? spacing(trace.words, trace.sentenceStarts);
    /** The first sentence of each document, if the text was joined from several. */
    this.sourceStarts = Object.keys(trace.shapes.sources).map(Number);
    /** As the trace's, but a mention takes the entity of its variant where a system has only that. */
    this.groups = trace.groups.map((groups) => [...groups]);
    for (const [variant, kept] of trace.variants) {
      for (const groups of this.groups) if (groups[kept] < 0) groups[kept] = groups[variant];
    }
  }

  /** @returns {Picture} Every mention alone. */
  blank() {
    const { foundCount } = this.trace;
    return {
      phase: "start",
      stage: null,
      number: new Int32Array(foundCount),
      nameOf: () => "",
      side: new Uint8Array(foundCount),
      removed: new Map(),
      witness: [],
      anchor: -1,
      marks: null,
    };
  }

  /** The mentions that have a box in the text. */
  boxed() {
    return [...Array(this.trace.foundCount).keys()];
  }

  /** @param {number} number */
  colour(number) {
    return this.trace.palette[(number - 1) % this.trace.palette.length];
  }

  /**
   * What stands after a mention in the text: its entity's name, unless it says that itself.
   * @param {number} mention
   * @param {number} number
   * @param {string} name
   */
  label(mention, number, name) {
    if (!number) return "";
    if (!name) return String(number);
    return says(this.text(mention), name) ? "" : brief(name, LABEL_LETTERS);
  }

  /**
   * The other labels that a mention has room for, so that the text stands still.
   * @param {number} _mention
   * @returns {string[]}
   */
  laterLabels(_mention) {
    return [];
  }

  /**
   * The document that a token is in, if the text was joined from several.
   * @param {number} token
   * @returns {{name: string, first: number, end: number} | null}
   */
  sourceAt(token) {
    const { sentenceStarts, shapes, words } = this.trace;
    const sentence = lastAtMost(sentenceStarts, token);
    if (!(this.sourceStarts[0] <= sentence)) return null;
    const place = lastAtMost(this.sourceStarts, sentence);
    const [own, next] = this.sourceStarts.slice(place, place + 2);
    const end = sentenceStarts[next] ?? words.length;
    return { name: shapes.sources[own], first: sentenceStarts[own], end };
  }

  /** @param {number} token */
  word(token) {
    return this.trace.words[token] || `#${token}`;
  }

  /**
   * Its words before the head, the head, and those after. Without a head, all come first.
   * @param {number} mention
   */
  parts(mention) {
    const { mentions, shapes } = this.trace;
    const head = shapes.heads[mention] ?? Infinity;
    const parts = ["", "", ""];
    (shapes.pieces[mention] ?? [mentions[mention]]).forEach(([first, last], piece) => {
      for (let token = first; token <= last; token++) {
        const part = token > head ? 2 : 0;
        parts[part] += token > first ? (this.spaced[token] ? " " : "") : piece ? GAP : "";
        parts[token === head ? 1 : part] += this.word(token);
      }
    });
    return parts;
  }

  /** @param {number} mention */
  text(mention) {
    return this.parts(mention).join("");
  }

  /** @param {number} mention The `dir` of its quote, which a Latin name has none of. */
  direction(mention) {
    const { isRightToLeft } = this.trace.shapes;
    return isRightToLeft && RIGHT_TO_LEFT.test(this.text(mention)) ? "rtl" : undefined;
  }

  /** @param {number} mention For an English sentence, in which two Hebrew quotes would swap. */
  quote(mention) {
    const text = this.text(mention);
    return this.direction(mention) ? `“\u2067${text}\u2069”` : `“${text}”`;
  }

  /**
   * Its first and last word in the document, if those identify it. An empty node is no word.
   * @param {number} mention
   * @returns {Span | null}
   */
  span(mention) {
    const { mentions, shapes } = this.trace;
    const [first, last] = mentions[mention].map((token) => this.wordOf(token));
    return mention in shapes.names ? null : [first, last];
  }

  /** @param {number} token An empty node counts as the word before it, if there is one. */
  wordOf(token) {
    return Math.max(0, token - 1 - lastAtMost(this.trace.shapes.empties, token));
  }

  /** @param {number} word Of the document. */
  tokenOf(word) {
    return this.trace.shapes.empties.reduce((token, empty) => token + Number(empty <= token), word);
  }
}

/**
 * @param {string} words
 * @param {string} name A long description is cut short.
 */
function says(words, name) {
  const [own, other] = [words, name].map((each) => ` ${each.toLowerCase()}`);
  if (other.endsWith("…")) return own.startsWith(other.slice(0, -1));
  return own.replace(/ ?['’]s$/, "").endsWith(other);
}

/**
 * How a frame shows a mention, as class names. Both the text and the table use them.
 * @param {Picture} frame
 * @param {number} mention
 */
export function mentionLook(frame, mention) {
  const stage = frame.removed.get(mention);
  return [
    mention >= frame.number.length ? "cv-missed" : frame.number[mention] ? "cv-joined" : "cv-alone",
    ["", "cv-left", "cv-right"][frame.side[mention]],
    stage && (stage === frame.stage && !frame.marks ? "cv-removed cv-going" : "cv-removed"),
    frame.witness.includes(mention) && "cv-voted",
    frame.marks?.mentions.includes(mention) && "cv-marked",
    frame.looks?.get(mention),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * The mentions that a frame is about.
 * @param {Picture} frame
 * @param {number} mention
 */
export function inFocus(frame, mention) {
  if (frame.marks) return frame.marks.mentions.includes(mention);
  return (
    frame.side[mention] > 0 || (frame.stage !== null && frame.removed.get(mention) === frame.stage)
  );
}
