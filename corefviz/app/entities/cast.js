// A document's text with its entities, as the page knows them. A mention keeps its number for good.

import { Scene } from "../../web/stepper/scene.js";

/** @import { Mention } from "../editing/gestures.js" */
/** @import { Span } from "../../web/wording.js" */
/** @import { CastEntity, CastNews, WholeText } from "./messages.js" */

/** @typedef {CastEntity & {members: number[], hue: number, colour: string}} Entity */

export class Cast extends Scene {
  version = "";
  /** These three go by the number of the mention. One that was removed has no owner. */
  mentions = /** @type {Mention[]} */ ([]);
  owners = /** @type {(Entity | undefined)[]} */ ([]);
  numbers = /** @type {Map<string, number>} */ (new Map());
  /** The largest first. */
  entities = /** @type {Entity[]} */ ([]);
  comments = /** @type {Map<number, string>} */ (new Map());

  /** @param {WholeText} text */
  constructor({ empties, pieces, isRightToLeft, sources, ...text }) {
    const shapes = { empties, isRightToLeft, sources, pieces: {}, heads: {}, names: {} };
    super({ ...text, mentions: [], foundCount: 0, groups: [], variants: [], shapes }, []);
    this.pieces = pieces;
  }

  /**
   * @param {CastNews} news
   * @returns {{heirs: Map<Entity, Entity>, toggled: number[]}} For each entity that has gone, the
   *   one with most of its mentions; and the mentions that have come or gone.
   */
  take({ version, gone, come, comments }) {
    const leaving = new Set(gone);
    const left = this.entities.filter(({ number }) => leaving.has(number));
    const fresh = come.map((entity) => {
      const members = entity.mentions.map((mention) => this.enter(mention));
      return { ...entity, members, hue: -1, colour: "" };
    });
    const added = fresh.flatMap(({ members }) => members.filter((each) => !this.owners[each]));
    for (const { members } of left) for (const member of members) this.owners[member] = undefined;
    for (const entity of fresh) for (const member of entity.members) this.owners[member] = entity;
    const stayed = this.entities.filter(({ number }) => !leaving.has(number));
    this.entities = [...stayed, ...fresh].sort(
      (a, b) => b.size - a.size || a.mentions[0][0] - b.mentions[0][0],
    );
    this.version = version;
    this.trace.foundCount = this.mentions.length;
    this.comments = new Map(comments.map(([mention, text]) => [this.numberOf(mention), text]));
    const heirs = new Map();
    for (const entity of left) {
      const heir = this.heirOf(entity);
      if (heir) heirs.set(entity, heir);
      if (heir && heir.hue < 0) heir.hue = entity.hue;
    }
    this.paintEntities();
    const removed = left.flatMap(({ members }) => members.filter((each) => !this.owners[each]));
    return { heirs, toggled: [...added, ...removed] };
  }

  /** @param {Mention} mention */
  enter(mention) {
    const [first, last, shape] = mention;
    const key = `${first},${last},${shape}`;
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    const [number, pieces] = [this.mentions.length, this.pieces[shape]];
    this.numbers.set(key, number);
    this.mentions.push(mention);
    this.trace.mentions.push(
      pieces
        ? [pieces[0][0], pieces[pieces.length - 1][1]]
        : [this.tokenOf(first), this.tokenOf(last)],
    );
    if (pieces?.length > 1) this.trace.shapes.pieces[number] = pieces;
    return number;
  }

  /** @param {Entity} entity */
  heirOf({ members }) {
    const counts = /** @type {Map<Entity | undefined, number>} */ (new Map());
    for (const member of members)
      counts.set(this.owners[member], 1 + (counts.get(this.owners[member]) ?? 0));
    counts.delete(undefined);
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  }

  /** An entity that has no colour yet takes the one with the fewest mentions. A singleton is grey. */
  paintEntities() {
    const { palette } = this.trace;
    const uses = palette.map(() => 0);
    for (const { hue, size } of this.entities) if (hue >= 0) uses[hue] += size;
    for (const entity of this.entities) {
      if (entity.hue < 0 && entity.size > 1) {
        entity.hue = uses.indexOf(Math.min(...uses));
        uses[entity.hue] += entity.size;
      }
      entity.colour = entity.size > 1 ? palette[entity.hue] : "var(--cv-faint)";
    }
  }

  /** @param {Mention} mention Or -1, if it is none now. */
  numberOf(mention) {
    const number = this.numbers.get(`${mention}`) ?? -1;
    return this.owners[number] ? number : -1;
  }

  /** @param {Mention | null} mention */
  entityOf(mention) {
    return (mention && this.owners[this.numberOf(mention)]) ?? null;
  }

  /** @param {number[]} members The first token of each. */
  starts(members) {
    return members.map((member) => this.trace.mentions[member][0]);
  }

  /**
   * The entities that are spoken of around a token, the nearest first, and then all the others.
   * @param {Span} around
   */
  near([first, last]) {
    const middle = (first + last) / 2;
    const distance = (/** @type {number} */ each) =>
      Math.abs(this.trace.mentions[each][0] - middle);
    const close = this.boxed().filter((each) => distance(each) <= last - middle);
    const owners = close.sort((a, b) => distance(a) - distance(b)).map((each) => this.owners[each]);
    const several = owners.flatMap((entity) => (entity && entity.size > 1 ? [entity] : []));
    return [...new Set([...several, ...this.entities])];
  }

  boxed() {
    return super.boxed().filter((mention) => this.owners[mention]);
  }

  /** @param {(mention: number) => string} look */
  picture(look) {
    const nameOf = (/** @type {number} */ mention) => this.owners[mention]?.name ?? "";
    const picture = { ...this.blank(), nameOf, looks: { get: look } };
    for (const { members, hue, size } of this.entities)
      if (size > 1) for (const member of members) picture.number[member] = hue + 1;
    return picture;
  }
}
