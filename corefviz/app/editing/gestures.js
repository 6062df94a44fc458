// What is selected in a text, and the edits that its keys and buttons make. pointer.js works the
// same selection with the mouse.

import { brief, counted } from "../../web/wording.js";
import { Popups } from "./popups.js";

/** @import { TextPane } from "../../web/stepper/text_pane.js" */
/** @import { Span } from "../../web/wording.js" */
/** @import { Move } from "../ui/answering/keys.js" */
/** @import { Edit, Edits } from "./edits.js" */
/** @import { Choice } from "./popups.js" */

/**
 * @typedef {[first: number, last: number, shape: string]} Mention By the document's words. Only a
 *   zero or a mention with gaps has a shape.
 *
 * @typedef {object} Surface A text with the entities that are being edited.
 * @property {string} document
 * @property {TextPane} pane
 * @property {(number: number) => Mention} mentionAt By its number in the pane.
 * @property {(mention: Mention) => number} numberOf Or -1, if it is no mention.
 * @property {(token: number) => number} wordOf
 * @property {(mention: Mention) => Choice | null} entityOf
 * @property {() => Promise<Choice[]>} choices All entities, the likeliest first.
 * @property {(mention: Mention) => string} commentOn
 *
 * @typedef {object} Owner
 * @property {() => Surface | null} surface
 * @property {() => void} selected The selection has changed.
 * @property {() => Choice | null} [chosen] The entity at hand, even if no mention is selected.
 */

const MOST_LETTERS = 32;
/** One for the page, as its name is. */
const MARKED = new Highlight();
CSS.highlights.set("cv-marked-words", MARKED);

export class Gestures {
  cursor = /** @type {Mention | null} */ (null);
  /** If any are ticked, edits are of them and not of the cursor. */
  ticked = /** @type {Map<string, Mention>} */ (new Map());
  /** The pane's tokens that are marked, as a new mention or as the cursor's boundary. */
  words = /** @type {Span | null} */ (null);
  isBoundary = false;
  range = /** @type {Range | null} */ (null);

  /**
   * @param {Owner} owner
   * @param {Edits} edits
   */
  constructor(owner, edits) {
    this.owner = owner;
    this.edits = edits;
    this.popups = new Popups(edits.line, () => this.box());
  }

  get surface() {
    return /** @type {Surface} */ (this.owner.surface());
  }

  get targets() {
    return this.ticked.size ? [...this.ticked.values()] : this.cursor ? [this.cursor] : [];
  }

  get entity() {
    return (this.cursor && this.surface.entityOf(this.cursor)) ?? this.owner.chosen?.() ?? null;
  }

  /** @param {Mention} mention Its class names. */
  look(mention) {
    const key = `${mention}`;
    return `${key === `${this.cursor}` ? "cv-ed-cursor" : ""}${this.ticked.has(key) ? " cv-ed-picked" : ""}`;
  }

  /**
   * @param {Mention | null} cursor
   * @param {Iterable<Mention>} [ticked]
   */
  select(cursor, ticked = []) {
    this.ticked = new Map(Array.from(ticked, (mention) => [`${mention}`, mention]));
    this.cursor = cursor;
    this.mark(null);
  }

  /** @param {Mention | undefined} mention The cursor goes there, and the ticks stay. */
  goTo(mention) {
    if (!mention) return;
    this.select(mention, this.ticked.values());
    this.reveal();
  }

  reveal() {
    const span = this.words ?? this.tokens(this.cursor);
    if (span) this.surface.pane.revealTokens(span);
  }

  /** @param {Mention} mention */
  tick(mention) {
    if (!this.ticked.delete(`${mention}`)) this.ticked.set(`${mention}`, mention);
    this.select(mention, this.ticked.values());
  }

  /** What is no mention any more leaves the selection. */
  prune() {
    const exists = (/** @type {Mention} */ mention) => this.surface.numberOf(mention) >= 0;
    for (const [key, mention] of this.ticked) if (!exists(mention)) this.ticked.delete(key);
    if (this.cursor && !exists(this.cursor))
      Object.assign(this, { cursor: null, isBoundary: false });
  }

  /**
   * @param {Span | null} words
   * @param {boolean} [isBoundary]
   */
  mark(words, isBoundary = false) {
    Object.assign(this, { words, isBoundary });
    this.owner.selected();
    this.drawWords();
    this.edits.line.draw();
  }

  /** Again whenever the pane has built its lines anew. */
  drawWords() {
    if (this.range) MARKED.delete(this.range);
    this.range = this.words && (this.owner.surface()?.pane.rangeOf(this.words) ?? null);
    if (this.range) MARKED.add(this.range);
  }

  /**
   * @param {Mention | null} mention
   * @returns {Span | null} Its extent in the pane.
   */
  tokens(mention) {
    const number = mention ? this.surface.numberOf(mention) : -1;
    return this.surface.pane.scene.trace.mentions[number] ?? null;
  }

  /** Where the selection is in the page, if it is in sight. */
  box() {
    const { pane } = this.surface;
    const span = this.words ?? this.tokens(this.cursor);
    const box = span && pane.rangeOf(span)?.getBoundingClientRect();
    const view = pane.element.getBoundingClientRect();
    const isSeen = box && box.top >= view.top && box.bottom <= view.bottom;
    return isSeen ? box : new DOMRect(view.left + view.width / 4, view.top + view.height / 4);
  }

  /** @param {Span | null} span Of tokens. */
  phrase(span) {
    const { scene } = this.surface.pane;
    const [first, last] = span ?? [0, -1];
    const tokens = Array.from(
      { length: Math.min(last - first + 1, MOST_LETTERS) },
      (_, k) => first + k,
    );
    const words = tokens.map((at) => (at > first && scene.spaced[at] ? " " : "") + scene.word(at));
    return `“${brief(words.join(""), MOST_LETTERS)}”`;
  }

  /** @param {Mention[]} mentions */
  inWords(mentions) {
    return mentions.length > 1
      ? counted(mentions.length, "mention")
      : this.phrase(this.tokens(mentions[0]));
  }

  /**
   * @param {Edit} edit
   * @param {string} done What to say of it.
   * @param {Mention | null} [cursor] Where that is afterwards, if it moves.
   */
  async make(edit, done, cursor) {
    const isMade = await this.edits.make(this.surface.document, edit, done);
    const [wanted, surface] = [cursor === undefined ? this.cursor : cursor, this.owner.surface()];
    if (isMade && surface) this.select(wanted && surface.numberOf(wanted) >= 0 ? wanted : null);
    return isMade;
  }

  /** @returns {Move[]} */
  moves() {
    if (!this.owner.surface()) return [];
    const moves = this.words
      ? this.wordMoves(this.words)
      : [...this.mentionMoves(), ...this.entityMoves()];
    return moves.filter((move) => move !== false);
  }

  /** @returns {(Move | false)[]} */
  mentionMoves() {
    const { cursor, targets, ticked } = this;
    const many = targets.length > 1 ? ` ${targets.length.toLocaleString("en")}` : "";
    const isPlain = cursor !== null && !cursor[2] && !ticked.size;
    const name = this.inWords.bind(this, targets);
    /** @type {(Move | false)[]} */
    const onTargets = [
      { keys: ["m"], act: () => this.move(), button: ["M", `Move${many} to…`] },
      {
        keys: ["s"],
        act: () => this.split(targets, name()),
        button: ["S", `Split${many} off`],
      },
      cursor !== null && {
        keys: ["a"],
        act: () => this.splitName(cursor),
        button: ["A", "Split off all alike"],
        hint: "Split off all the entity's mentions that have these words. A name takes its pronouns along.",
      },
      {
        keys: ["x", "delete"],
        act: () => this.make({ kind: "remove", mentions: targets }, `Removed ${name()}.`),
        button: ["X", `Remove${many}`],
      },
      isPlain && {
        keys: ["b"],
        act: () => this.mark(this.tokens(cursor), true),
        button: ["B", "Boundary"],
      },
      cursor !== null &&
        !ticked.size && { keys: ["c"], act: () => this.comment(cursor), button: ["C", "Comment"] },
      cursor !== null && {
        keys: [" "],
        act: () => this.tick(cursor),
        button: ["Space", ticked.has(`${cursor}`) ? "Untick" : "Tick"],
        hint: "Tick several mentions, to edit them together. So does a click with Shift.",
      },
      {
        keys: ["escape"],
        act: () => this.select(ticked.size ? cursor : null),
        button: ticked.size ? ["Esc", "Untick all"] : undefined,
      },
    ];
    return [
      ...(targets.length ? onTargets : []),
      { keys: ["shift+arrowleft"], act: () => this.stepInText(-1) },
      { keys: ["shift+arrowright"], act: () => this.stepInText(1) },
    ];
  }

  /** @returns {(Move | false)[]} */
  entityMoves() {
    const { entity, ticked } = this;
    const start = () => (this.tokens(this.cursor) ?? this.firstInView())[0];
    if (ticked.size) return [];
    return [
      entity !== null && {
        keys: ["j"],
        act: () => this.askJoin(entity),
        button: ["J", "Join with…"],
      },
      entity !== null && { keys: ["r"], act: () => this.rename(entity), button: ["R", "Rename"] },
      {
        keys: ["w"],
        act: () => this.markAndShow([start(), start()]),
        button: ["W", "Mark"],
        hint: "Mark words as a new mention. So does dragging over them.",
      },
    ];
  }

  /**
   * @param {Span} words
   * @returns {(Move | false)[]}
   */
  wordMoves(words) {
    const [[first, last], { cursor, entity, isBoundary }] = [words, this];
    const own = this.tokens(cursor);
    const overlaps = own !== null && !cursor?.[2] && own[0] <= last && first <= own[1];
    /** @type {(key: string, span: Span, button?: Move["button"]) => Move} */
    const arrow = (key, span, button) => ({
      keys: [key],
      act: () => this.markAndShow(span),
      button,
    });
    const ends = [
      arrow(
        isBoundary ? "arrowleft" : "shift+arrowleft",
        [first, last - 1],
        [isBoundary ? "←" : "⇧←", "Shorter"],
      ),
      arrow(
        isBoundary ? "arrowright" : "shift+arrowright",
        [first, last + 1],
        [isBoundary ? "→" : "⇧→", "Longer"],
      ),
    ];
    /** @type {Move} */
    const back = { keys: ["escape"], act: () => this.mark(null), button: ["Esc", "Cancel"] };
    if (isBoundary)
      return [
        {
          keys: ["enter"],
          act: () => this.setBoundary(words),
          button: ["Enter", "Set the boundary"],
        },
        ...ends,
        arrow("shift+arrowleft", [first - 1, last], ["⇧←", "Start earlier"]),
        arrow("shift+arrowright", [first + 1, last], ["⇧→", "Start later"]),
        back,
      ];
    return [
      entity !== null && {
        keys: ["enter"],
        act: () => this.add(words, entity),
        button: ["Enter", `Add to ${brief(entity.name, MOST_LETTERS)}`],
      },
      {
        keys: entity ? ["m"] : ["m", "enter"],
        act: () => this.askAdd(words),
        button: ["M", "Add to…"],
      },
      { keys: ["s"], act: () => this.add(words, null), button: ["S", "Start a new entity"] },
      overlaps && {
        keys: ["b"],
        act: () => this.setBoundary(words),
        button: ["B", `Use in place of ${this.phrase(own)}`],
      },
      arrow("arrowleft", [first - 1, first - 1], ["←", "Back"]),
      arrow("arrowright", [last + 1, last + 1], ["→", "On"]),
      ...ends,
      { keys: ["arrowup"], act: () => this.stepRow(first, -1) },
      { keys: ["arrowdown"], act: () => this.stepRow(first, 1) },
      back,
    ];
  }

  /** @returns {Span} */
  firstInView() {
    const [first, last] = this.surface.pane.inView();
    const middle = (first + last) >> 1;
    return [middle, middle];
  }

  /** @param {Span} words Nothing happens if they are not all in the text. */
  markAndShow([first, last], isBoundary = this.isBoundary) {
    if (first < 0 || last < first || last >= this.surface.pane.scene.trace.words.length) return;
    this.surface.pane.revealTokens([first, last]);
    this.mark([first, last], isBoundary);
  }

  /**
   * To the word above or below.
   * @param {number} token
   * @param {number} step
   */
  stepRow(token, step) {
    const boxOf = (/** @type {number} */ at) =>
      this.surface.pane.rangeOf([at, at])?.getBoundingClientRect();
    const own = boxOf(token);
    let best = /** @type {{at: number, box: DOMRect} | null} */ (null);
    for (let at = token + step, box = boxOf(at); own && box; at += step, box = boxOf(at)) {
      if (Math.abs(box.top - own.top) < own.height / 2) continue;
      if (best && Math.abs(box.top - best.box.top) > own.height / 2) break;
      if (!best || Math.abs(box.left - own.left) < Math.abs(best.box.left - own.left))
        best = { at, box };
    }
    if (best) this.markAndShow([best.at, best.at]);
  }

  /** @param {number} step To the next mention of any entity, or to the one before. */
  stepInText(step) {
    const { pane, mentionAt, numberOf } = this.surface;
    const spans = pane.scene.trace.mentions;
    const own = this.cursor ? numberOf(this.cursor) : -1;
    /** @type {(a: number, b: number) => number} */
    const order = (a, b) => {
      const [one, other] = [spans[a], spans[b] ?? this.firstInView()];
      return step * (one[0] - other[0] || other[1] - one[1] || a - b);
    };
    const start = own < 0 ? this.firstInView()[0] : spans[own][0];
    const ahead = [...spans.keys()].filter(
      (each) => step * (spans[each][0] - start) >= 0 && (own < 0 || order(each, own) > 0),
    );
    const real = ahead.sort(order).find((each) => numberOf(mentionAt(each)) === each);
    if (real !== undefined) this.goTo(mentionAt(real));
  }

  /**
   * @param {Span} words
   * @returns {Mention | null} Unless they run across text that the pane leaves out.
   */
  asMention([first, last]) {
    const [start, end] = [first, last].map(this.surface.wordOf);
    if (end - start <= last - first) return [start, end, ""];
    this.edits.line.interrupt("These words are not next to each other in the text");
    return null;
  }

  /**
   * @param {Span} words
   * @param {Choice | null} entity
   */
  add(words, entity) {
    const mention = this.asMention(words);
    if (!mention) return;
    const [phrase, target] = [this.phrase(words), entity?.mention ?? null];
    if (this.surface.numberOf(mention) >= 0)
      return entity ? this.moveTo([mention], entity) : this.split([mention], phrase);
    const done = entity ? `Added ${phrase} to ${entity.name}.` : `${phrase} is a new entity.`;
    return this.make({ kind: "add", mentions: [mention], target }, done, mention);
  }

  /** @param {Span} words */
  askAdd(words) {
    this.popups.pick(`Add ${this.phrase(words)} to`, this.surface.choices(), true, (entity) =>
      this.add(words, entity),
    );
  }

  /** @param {Span} words */
  setBoundary(words) {
    const [{ cursor }, target] = [this, this.asMention(words)];
    if (!cursor || !target || `${cursor}` === `${target}`) return this.mark(null);
    const done = `${this.inWords([cursor])} is now ${this.phrase(words)}.`;
    return this.make({ kind: "boundary", mentions: [cursor], target }, done, target);
  }

  move() {
    const { targets } = this;
    const own = new Set(targets.map((mention) => `${this.surface.entityOf(mention)?.mention}`));
    const choices = this.choicesBut(own.size > 1 ? "" : [...own][0]);
    const name = this.inWords(targets);
    this.popups.pick(`Move ${name} to`, choices, true, (entity) =>
      entity ? this.moveTo(targets, entity) : this.split(targets, name),
    );
  }

  /** @param {string} own The mention that stands for an entity. */
  async choicesBut(own) {
    return (await this.surface.choices()).filter(({ mention }) => `${mention}` !== own);
  }

  /**
   * @param {Mention[]} mentions
   * @param {Choice} entity
   */
  moveTo(mentions, entity) {
    const done = `Moved ${this.inWords(mentions)} to ${entity.name}.`;
    return this.make({ kind: "move", mentions, target: entity.mention }, done, null);
  }

  /**
   * Several make an entity that is worth a look. After one, the person reads on.
   * @param {Mention[]} mentions
   * @param {string} name
   */
  split(mentions, name) {
    const from = this.surface.entityOf(mentions[0])?.name;
    return this.make(
      { kind: "split", mentions },
      `Split ${name} off from ${from}.`,
      mentions.length > 1 ? mentions[0] : null,
    );
  }

  /** @param {Mention} mention */
  splitName(mention) {
    const [name, from] = [this.inWords([mention]), this.surface.entityOf(mention)?.name];
    return this.make(
      { kind: "splitName", mentions: [mention] },
      `Split every ${name} off from ${from}.`,
      mention,
    );
  }

  /** @param {Choice} entity */
  askJoin(entity) {
    const choices = this.choicesBut(`${entity.mention}`);
    this.popups.pick(
      `Join ${entity.name} with`,
      choices,
      false,
      (other) => other && this.join(entity, other),
    );
  }

  /**
   * @param {Choice} one
   * @param {Choice} other
   */
  join(one, other) {
    const done = `Joined ${one.name} with ${other.name}.`;
    return this.make({ kind: "join", mentions: [one.mention], target: other.mention }, done);
  }

  /** @param {Choice} entity */
  rename({ name, mention }) {
    this.popups.type(`Rename ${name}`, name, "Rename", (text) =>
      this.make(
        { kind: "rename", mentions: [mention], text },
        `${name} is now called ${text.trim()}.`,
      ),
    );
  }

  /** @param {Mention} mention */
  comment(mention) {
    const name = this.inWords([mention]);
    this.popups.type(`Comment on ${name}`, this.surface.commentOn(mention), "Save", (text) => {
      const done = text.trim() ? `Commented on ${name}.` : `Removed the comment on ${name}.`;
      return this.make({ kind: "comment", mentions: [mention], text }, done);
    });
  }

  close() {
    if (this.range) MARKED.delete(this.range);
    this.popups.close();
  }
}
