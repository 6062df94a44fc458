// One question, the answer that is being put together, and the keys that do so.

import { fill, html } from "../../web/dom.js";
import { Draft } from "../ui/drafts.js";
import { cardParts } from "./card.js";
import { ExcerptPanes } from "./excerpt_panes.js";

/** @import { Move } from "../ui/answering/keys.js" */
/** @import { AnswerKind } from "../ui/answering/quotes.js" */
/** @import { Span } from "../../web/wording.js" */
/** @import { Draft as AnswerDraft } from "./excerpt_panes.js" */
/** @import { Excerpt, Question, ReviewSessionScreen } from "./messages.js" */

/**
 * @typedef {{kind: AnswerKind, coreferent: Span[], boundary: Span | null}} Reply
 *
 * @typedef {object} QuestionHost
 * @property {(question: Question, reply: Reply) => Promise<unknown>} answer
 * @property {(question: Question, reach: number) => Promise<Excerpt | undefined>} readMore
 * @property {() => void} hint Says how to answer.
 * @property {(key: string) => void} press
 * @property {(mention: Span) => void} comment
 * @property {(document: string) => Promise<unknown>} acceptMajority
 * @property {(mention: number) => string} look Further class names.
 * @property {(text: HTMLElement, table: HTMLElement) => void} place
 */

const WIDENING = 4;
const FURTHEST_REACH = 256;
const TICKS = new Draft("review-ticks");

export class ReviewQuestion {
  reach = 1;
  /** The places of the candidates that are ticked. */
  ticked = /** @type {Set<number>} */ (new Set());
  /** Another antecedent and another boundary, as spans of the document. */
  cursor = /** @type {Span | null} */ (null);
  boundary = /** @type {Span | null} */ (null);

  /**
   * @param {QuestionHost} host
   * @param {Question} question
   * @param {Excerpt} excerpt
   * @param {ReviewSessionScreen} session
   */
  constructor(host, question, excerpt, { systems, learned }) {
    this.host = host;
    this.hint = learned?.hint ?? "";
    this.question = question;
    this.systems = systems;
    this.element = html("div", { class: "cv-rv-card", "data-question": JSON.stringify(question) });
    this.panes = new ExcerptPanes(excerpt, systems);
    const [asked, places] = JSON.parse(TICKS.text ?? "[]");
    if (asked === this.element.dataset.question) this.ticked = new Set(places);
  }

  get scene() {
    return this.panes.scene;
  }

  /** The name of the span's document. */
  get place() {
    const { mentions, asked } = this.scene.trace;
    return this.scene.sourceAt(mentions[asked[0]][0])?.name ?? this.question.document;
  }

  /** @param {Excerpt} excerpt More of the text, or the same with what has been learned since. */
  replace(excerpt) {
    const isSameText = excerpt.words.length === this.scene.trace.words.length;
    const { scrollTop } = this.panes.text.element;
    this.panes = new ExcerptPanes(excerpt, this.systems);
    this.mount();
    if (isSameText) this.panes.text.element.scrollTop = scrollTop;
  }

  /** After an edit. The screen brings only the shortest excerpt. */
  async catchUp() {
    const excerpt = this.reach > 1 && (await this.host.readMore(this.question, this.reach));
    if (excerpt && this.element.isConnected) this.replace(excerpt);
  }

  mount() {
    // Drawn before they are in the page, they are laid out only once.
    this.draw();
    this.host.place(this.panes.text.element, this.panes.table.element);
    this.frame();
  }

  /** Bring into view what the keys would answer for. */
  frame() {
    const pointed = this.numberOf(this.cursor);
    if (pointed === null) this.panes.frame();
    else this.panes.text.reveal(pointed);
  }

  /** @param {Span | null} span */
  numberOf(span) {
    const number = this.scene.trace.spans.findIndex((each) => `${each}` === `${span}`);
    return number < 0 ? null : number;
  }

  draw() {
    const [cursor, rival] = [this.numberOf(this.cursor), this.numberOf(this.boundary)];
    const draft = { ticked: this.ticked, cursor, rival };
    this.panes.show(draft, this.host.look);
    fill(this.element, ...this.card(draft));
  }

  /**
   * @param {AnswerDraft} draft
   * @returns {(HTMLElement | false)[]}
   */
  card(draft) {
    return cardParts(this.place, this.hint, this.scene, draft);
  }

  /**
   * @param {Reply["kind"]} kind
   * @param {Span[]} [coreferent]
   */
  say(kind, coreferent = []) {
    TICKS.forget();
    const reply = { kind, coreferent, boundary: kind === "links" ? this.boundary : null };
    return this.host.answer(this.question, reply);
  }

  /** @returns {Move[]} */
  moves() {
    const { cursor, ticked, boundary } = this;
    const { offered } = this.question;
    const say = this.say.bind(this);
    const chosen = offered.filter((_, place) => ticked.has(place));
    /** @type {Move[]} */
    const stepping = [
      { keys: ["arrowleft"], act: () => this.step(-1) },
      { keys: ["shift+arrowleft"], act: () => this.step(-10) },
    ];
    const ticking = offered.map((_, place) => ({
      keys: [`${place + 1}`],
      act: () => this.toggle(place),
    }));
    const digits = offered.length > 1 ? `1–${offered.length}` : "1";
    /** @type {(text: string) => Move[]} */
    const tickButton = (text) =>
      offered.length ? [{ keys: ["tick"], act: this.host.hint, button: [digits, text] }] : [];
    if (cursor) {
      const act = () => say("links", [cursor, ...chosen]);
      const text = chosen.length ? "Only this one and those ticked" : "Only this one";
      return [
        { keys: ["enter", "y"], act, button: ["Enter", offered.length ? text : "It is this one"] },
        ...ticking,
        ...tickButton("Tick if also the same"),
        { ...stepping[0], button: ["←", "Earlier"] },
        { keys: ["arrowright"], act: () => this.step(1), button: ["→", "Later"] },
        { keys: ["escape"], act: () => this.point(null), button: ["Esc", "Back"] },
        { keys: ["shift+arrowright"], act: () => this.step(10) },
        stepping[1],
      ];
    }
    const all = () => say("links", offered);
    const noMention = () => say("not a mention");
    /** @type {(Move | false)[]} */
    const moves = [
      ...ticking,
      ...(offered.length > 1 ? tickButton("Tick") : []),
      (offered.length > 1 || chosen.length > 0) && {
        keys: ["enter"],
        act: () => (chosen.length ? say("links", chosen) : this.host.hint()),
        button: ["Enter", "Only those ticked"],
      },
      { keys: ["y"], act: all, button: ["Y", offered.length > 1 ? "All" : "Yes"] },
      offered.length > 0 && {
        keys: ["n", "0"],
        act: () => say("links"),
        button: ["N", offered.length > 1 ? "None, but a mention" : "No, but a mention"],
      },
      // It would rule out the question's own span, and not the one on show.
      !boundary && {
        keys: offered.length ? ["x"] : ["x", "n"],
        act: noMention,
        button: ["X", "Not a mention"],
      },
      boundary !== null && {
        keys: ["escape"],
        act: () => this.setBoundary(null),
        button: ["Esc", "Back"],
      },
      (this.hasMore || this.earlier().length > 0) && {
        keys: ["o"],
        act: () => this.step(-1),
        button: ["O", "Another…"],
      },
      this.scene.trace.rivals.length > 0 && {
        keys: ["b"],
        act: () => this.nextBoundary(),
        button: ["B", "Other boundary"],
      },
      this.hasMore && { keys: ["m"], act: () => this.readMore(), button: ["M", "More text"] },
      { keys: ["s"], act: () => say("skip"), button: ["S", "Skip"] },
      ...stepping,
      { keys: ["arrowup"], act: () => this.panes.text.element.scrollBy(0, -64) },
      { keys: ["arrowdown"], act: () => this.panes.text.element.scrollBy(0, 64) },
    ];
    return moves.filter((move) => move !== false);
  }

  /** @param {number} place */
  toggle(place) {
    if (!this.ticked.delete(place)) this.ticked.add(place);
    TICKS.keep(JSON.stringify([this.element.dataset.question, [...this.ticked]]));
    this.draw();
  }

  nextBoundary() {
    const { rivals } = this.scene.trace;
    const next = rivals[rivals.indexOf(this.numberOf(this.boundary) ?? -1) + 1];
    this.setBoundary(this.scene.trace.spans[next] ?? null);
  }

  /** @param {Span | null} boundary */
  setBoundary(boundary) {
    this.boundary = boundary;
    this.draw();
  }

  get hasMore() {
    return !this.scene.trace.isWhole && this.reach < FURTHEST_REACH;
  }

  async readMore() {
    const excerpt =
      this.hasMore && (await this.host.readMore(this.question, this.reach * WIDENING));
    if (!excerpt) return false;
    this.reach *= WIDENING;
    this.replace(excerpt);
    return true;
  }

  /** The mentions that can be pointed out: those before the question's, in reading order. */
  earlier() {
    const { spans, asked } = this.scene.trace;
    return spans.slice(0, asked[0]).filter((span) => `${span}` !== `${this.boundary}`);
  }

  /** @param {number} stride */
  async step(stride) {
    const wanted = () => {
      const place = this.earlier().findIndex((span) => `${span}` === `${this.cursor}`);
      return (place < 0 ? this.earlier().length : place) + stride;
    };
    while (wanted() < 0 && (await this.readMore()));
    const earlier = this.earlier();
    this.point(earlier[Math.min(Math.max(0, wanted()), earlier.length - 1)] ?? null);
  }

  /** @param {Span | null} cursor */
  point(cursor) {
    this.cursor = cursor;
    this.draw();
    this.frame();
  }

  /** @param {number} mention It was clicked, in any pane. */
  pick(mention) {
    const { asked, spans } = this.scene.trace;
    const place = asked.indexOf(mention) - 1;
    if (place >= 0) this.toggle(place);
    else if (this.earlier().includes(spans[mention])) this.point(spans[mention]);
  }
}
