// The state of a trace at one position. Position 0 is the start, 1 to `cut` are the merges, the
// next shows why the search stops, and the rest are the clean-up's rules. A test holds
// figures/merging/replay.py, which print draws from, to the same.

import { amount, amountBeside, NO_CHANGE, signedAmount } from "../wording.js";
import { Scene } from "./scene.js";

/** @import { TraceMessage, Voter } from "./messages.js" */
/** @import { Marks, Picture } from "./scene.js" */

/**
 * @typedef {object} Place
 * @property {number} position
 * @property {number} made How many merges have been made.
 * @property {number} index The merge on show, made or refused, or -1.
 *
 * @typedef {Picture & Place} Frame
 *
 * @typedef {[first: number, last: number, name?: string]} Wanted A mention, by the document's words
 *   and by any name that it has in `Shapes`.
 */

const LARGE_ENTITY = 30;
const FIGURE_SPACE = "\u2007";

/** @extends {Scene<TraceMessage>} */
export class Replay extends Scene {
  /**
   * @param {TraceMessage} trace
   * @param {{systems: Voter[], settings: Record<string, string | number>}} menu
   */
  constructor(trace, menu) {
    super(
      trace,
      menu.systems.filter((system) => system.chosen),
    );
    this.settings = menu.settings;
    this.method = trace.method;
    this.goldGroups = trace.gold?.groups;
    this.stop = 0;
    /** The number of the entity that each merge makes. The larger part hands on its own. */
    this.numbers = /** @type {number[]} */ ([]);
    /** How many mentions each merge's two parts have. */
    this.sizes = /** @type {[left: number, right: number][]} */ ([]);
    const size = new Int32Array(trace.foundCount).fill(1);
    const number = new Int32Array(trace.foundCount);
    let born = 0;
    for (const { left, right } of trace.merges) {
      number[left] = (size[right] > size[left] ? number[right] : number[left]) || ++born;
      this.sizes.push([size[left], size[right]]);
      size[left] += size[right];
      this.numbers.push(number[left]);
    }
    this.entityCount = born;
    this.isNumbered = true;
    this.pronouns = new Set(trace.pronouns);
    /** For each mention, the highest number that it will get, and all the names. */
    this.highest = new Int32Array(trace.foundCount);
    this.allNames = /** @type {(number[] | undefined)[]} */ ([]);
    for (let index = trace.merges.length - 1; index >= 0; index--) {
      const [{ left, right }, name] = [trace.merges[index], trace.mergeNames[index]];
      const names = this.allNames[left] ?? [];
      this.highest[left] = Math.max(this.highest[left], this.numbers[index]);
      this.highest[right] = this.highest[left];
      this.allNames[left] = names.includes(name) ? names : [...names, name];
      this.allNames[right] = this.allNames[left];
    }
  }

  /**
   * Room for names on every mention would bury the text, so only pronouns have them.
   * @param {number} mention
   * @param {number} number
   * @param {string} name
   */
  label(mention, number, name) {
    if (this.pronouns.has(mention)) return super.label(mention, number, name);
    const highest = this.highest[mention];
    return highest ? String(number).padEnd(String(highest).length, FIGURE_SPACE) : "";
  }

  /** @param {number} mention */
  laterLabels(mention) {
    const names = (this.pronouns.has(mention) && this.allNames[mention]) || [];
    return names.map((name) => this.label(mention, this.highest[mention], this.trace.names[name]));
  }

  get threshold() {
    return this.trace.thresholds[this.stop][0];
  }
  get thresholdLabel() {
    return this.trace.thresholds[this.stop][2];
  }
  get cut() {
    return this.trace.thresholds[this.stop][1];
  }
  get stages() {
    return this.trace.cleanUps[this.cut];
  }
  get last() {
    return this.cut + 1 + this.stages.length;
  }
  /** The first merge worth a look. */
  get opening() {
    return this.next(0, this.isDisputed) || Math.min(1, this.cut);
  }

  /**
   * The nearest stop with the same cut or, if no stop has that, with the nearest.
   * @param {number} threshold
   */
  stopFor(threshold) {
    const { merges, thresholds } = this.trace;
    const refused = merges.findIndex((own) => own.total <= threshold + NO_CHANGE && !own.answered);
    const cut = refused < 0 ? merges.length : refused;
    const gaps = thresholds.map(([own, made], stop) => [
      Math.abs(made - cut),
      Math.abs(own - threshold),
      stop,
    ]);
    return gaps.sort((a, b) => a[0] - b[0] || a[1] - b[1])[0][2];
  }

  /**
   * Move the threshold, and say where a position goes: clean-up follows the cut.
   * @param {number} stop
   * @param {number} position
   */
  moveThreshold(stop, position) {
    const pastCut = position - this.cut;
    this.stop = stop;
    return pastCut > 0 ? this.cut + pastCut : Math.min(position, this.cut + 1);
  }

  /**
   * The position of the next merge that passes a test, going round after the last; or 0.
   * @param {number} position
   * @param {(index: number) => boolean} test
   */
  next(position, test) {
    const start = Math.min(position, this.cut);
    for (let ahead = 0; ahead < this.cut; ahead++) {
      const index = (start + ahead) % this.cut;
      if (test(index)) return index + 1;
    }
    return 0;
  }

  /** @param {number} index */
  isDisputed = (index) => this.trace.merges[index].disputed;

  /** @param {number} index */
  isAnswered = (index) => this.trace.merges[index].answered;

  /** @param {number} index */
  isWrong = (index) => this.trace.gold?.verdicts[index][0] === "wrong";

  /** @param {number} total */
  total(total) {
    return amount(total, this.method.decimals);
  }

  /** @param {number} value */
  vote(value) {
    return signedAmount(value, this.method.decimals);
  }

  /**
   * @param {number} total
   * @param {boolean} isMade
   * @param {boolean} [isAnswered]
   */
  decision(total, isMade, isAnswered = false) {
    if (isAnswered) return "a person's answer: merged";
    const ours = amountBeside(total, this.threshold, isMade, this.method.decimals);
    const [sign, outcome] = isMade ? [">", "merged"] : ["≤", "the search stops"];
    return `total ${ours} ${sign} ${this.thresholdLabel}: ${outcome}`;
  }

  /**
   * @param {number} position
   * @returns {Frame}
   */
  frame(position) {
    const { merges, foundCount } = this.trace;
    const made = Math.min(position, this.cut);
    const pastCut = position - this.cut;
    const phase =
      position === 0 ? "start" : pastCut <= 0 ? "merge" : pastCut === 1 ? "stop" : "clean-up";
    const index = position > 0 && pastCut <= 1 && position <= merges.length ? position - 1 : -1;

    const side = this.sides(index, index >= 0 ? [merges[index].left, merges[index].right] : []);
    const byFirst = new Int32Array(foundCount);
    const nameByNumber = new Int32Array(this.entityCount + 1).fill(-1);
    for (let step = 0; step < made; step++) {
      byFirst[merges[step].left] = this.numbers[step];
      nameByNumber[this.numbers[step]] = this.trace.mergeNames[step];
    }

    const done = this.stages.slice(0, Math.max(0, pastCut - 1));
    const removed = new Map();
    for (const stage of done) for (const [mention] of stage.removals) removed.set(mention, stage);
    const number = this.firstMentions(made);
    for (let mention = 0; mention < foundCount; mention++)
      number[mention] = byFirst[number[mention]];
    const stage = done.at(-1) ?? null;
    return {
      position,
      phase,
      made,
      index,
      stage,
      number,
      nameOf: (mention) => this.trace.names[nameByNumber[number[mention]]] ?? "",
      side,
      removed,
      witness: merges[index]?.witness ?? [],
      marks: null,
      anchor: index >= 0 ? this.newcomer(index) : (stage?.removals[0]?.[0] ?? -1),
    };
  }

  /**
   * @param {Wanted[]} wanted
   * @param {string | null} system
   * @returns {Marks}
   */
  marks(wanted, system) {
    const spans = [...this.trace.mentions];
    const own = this.trace.shapes.names;
    const numbers = new Map(spans.map((_, m) => [own[m] ?? String(this.span(m)), m]));
    const mentions = wanted.map(
      ([first, last, name]) =>
        numbers.get(name || `${first},${last}`) ??
        spans.push([this.tokenOf(first), this.tokenOf(last)]) - 1,
    );
    const names = [...this.systems.map(({ name }) => name), null];
    return { mentions: [...new Set(mentions)], spans, column: names.indexOf(system) };
  }

  /** @param {number} index A merge. Its later part, unless that is large and takes in the other. */
  newcomer(index) {
    const { left, right, witness } = this.trace.merges[index];
    const [leftSize, rightSize] = this.sizes[index];
    return (witness ?? [left, right])[rightSize > Math.max(leftSize, LARGE_ENTITY) ? 0 : 1];
  }

  /**
   * For each mention, 1 or 2 if it is in the first or the second of these entities.
   * @param {number} made
   * @param {number[]} firsts
   */
  sides(made, firsts) {
    const [left, right] = firsts;
    const side = new Uint8Array(this.trace.foundCount);
    if (!firsts.length) return side;
    const own = this.firstMentions(made);
    for (let mention = 0; mention < side.length; mention++)
      side[mention] = own[mention] === left ? 1 : own[mention] === right ? 2 : 0;
    return side;
  }

  /** @param {number} made */
  firstMentions(made) {
    const first = new Int32Array(this.trace.foundCount);
    for (let mention = 0; mention < first.length; mention++) first[mention] = mention;
    for (let step = 0; step < made; step++) {
      first[this.trace.merges[step].right] = this.trace.merges[step].left;
    }
    // Each mention points to an earlier one, whose own pointer is final by then.
    for (let mention = 0; mention < first.length; mention++) first[mention] = first[first[mention]];
    return first;
  }
}
