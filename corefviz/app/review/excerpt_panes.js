// The Merge tab's text pane and entity table, on a question's excerpt.

import { Scene } from "../../web/stepper/scene.js";
import { TablePane } from "../../web/stepper/table_pane.js";
import { TextPane } from "../../web/stepper/text_pane.js";
import { counted } from "../../web/wording.js";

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
const NEIGHBOURS_IN_TABLE = 2;
const MOST_WORDS_IN_A_BOX = 20;

/** @extends {Scene<Excerpt>} */
export class ExcerptScene extends Scene {
  /**
   * @param {Excerpt} excerpt
   * @param {Voter[]} systems
   */
  constructor(excerpt, systems) {
    super(excerpt, systems);
    const { asked, entities, cast, foundCount } = excerpt;
    // The question's entities come first, in the table too.
    const numbers = new Map();
    for (const mention of [...asked, ...entities.keys()]) {
      const entity = entities[mention];
      if (cast[entity]?.size > 1 && !numbers.has(entity)) numbers.set(entity, numbers.size + 1);
    }
    this.entityCount = numbers.size;
    this.numbers = Int32Array.from(entities, (entity) => numbers.get(entity) ?? 0);
    const mentions = [...Array(foundCount).keys()];
    /** @type {Map<number, true>} */
    this.removed = new Map(mentions.filter((m) => entities[m] < 0).map((m) => [m, true]));
    this.sprawling = mentions.filter((mention) => this.sprawls(mention));
  }

  /** @param {number} mention Whether it runs past a sentence's end, or over lines of text. */
  sprawls(mention) {
    const { mentions, sentenceStarts, words } = this.trace;
    const [first, last] = mentions[mention];
    return (
      last - first >= MOST_WORDS_IN_A_BOX ||
      sentenceStarts.some((start) => first < start && start <= last) ||
      // A file's sentence may hold a whole dialogue.
      words.slice(first, last).some((word) => /^\p{Sentence_Terminal}+$/u.test(word))
    );
  }

  /**
   * @param {Map<number, string>} looks Of the mentions that the question is about.
   * @param {number | null} rival Another boundary, which may have no box of its own.
   * @param {(mention: number) => string} more Further class names.
   */
  picture(looks, rival, more) {
    const { mentions, foundCount, cast, entities } = this.trace;
    const boxed = [...looks.keys()].filter((mention) => mention < foundCount);
    const rows = new Set(boxed.flatMap((mention) => [mention, ...this.neighbours(mention)]));
    const marks = rival === null ? null : { mentions: [rival], spans: mentions, column: -1 };
    const all = new Map(this.sprawling.map((mention) => [mention, "cv-sprawling"]));
    for (const [mention, look] of looks) all.set(mention, look);
    const { numbers: number, removed } = this;
    const nameOf = (/** @type {number} */ mention) => {
      const entity = cast[entities[mention]];
      return entity?.isNamed ? entity.name : "";
    };
    const get = (/** @type {number} */ mention) => `${all.get(mention) ?? ""} ${more(mention)}`;
    return { ...this.blank(), number, nameOf, removed, looks: { get }, rows, marks };
  }

  /** @param {number} mention The nearest others of its entity. */
  neighbours(mention) {
    const own = this.numbers[mention];
    const others = [...this.numbers.keys()].filter((m) => m !== mention && this.numbers[m] === own);
    const nearest = others.sort((a, b) => Math.abs(a - mention) - Math.abs(b - mention));
    return own ? nearest.slice(0, NEIGHBOURS_IN_TABLE) : [];
  }

  /** @param {number[]} mentions The systems that have them all in one entity. */
  backers(mentions) {
    return this.systems.filter((_, k) => {
      const [first, ...others] = mentions.map((mention) => this.groups[k][mention]);
      return first >= 0 && others.every((entity) => entity === first);
    });
  }
}

export class ExcerptPanes {
  /**
   * @param {Excerpt} excerpt
   * @param {Voter[]} systems
   */
  constructor(excerpt, systems) {
    this.scene = new ExcerptScene(
      excerpt,
      excerpt.voters.map((k) => systems[k]),
    );
    this.text = new TextPane(this.scene, ({ dataset }, line) => {
      const { gap, speaker } = excerpt.lines[line];
      const isNew = gap > 0 || speaker !== excerpt.lines[line - 1]?.speaker;
      if (gap && line && !dataset.source) dataset.gap = `${counted(gap, "word")} between`;
      if (speaker && isNew) dataset.speaker = speaker;
    });
    this.table = new TablePane(this.scene);
  }

  /**
   * @param {Draft} draft
   * @param {(mention: number) => string} look
   */
  show({ ticked, cursor, rival }, look) {
    const [own, ...candidates] = this.scene.trace.asked;
    const looks = new Map([[own, rival === null ? "cv-at-issue" : ""]]);
    candidates.forEach((mention, place) => {
      looks.set(mention, `cv-offered cv-key-${place + 1}${ticked.has(place) ? " cv-ticked" : ""}`);
    });
    if (rival !== null) looks.set(rival, "cv-at-issue");
    if (cursor !== null) looks.set(cursor, "cv-pointed");
    const picture = this.scene.picture(looks, rival, look);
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
