// A dispute between annotators: who said what, and the keys that decide it.

import { html } from "../../web/dom.js";
import { voterName } from "../../web/stepper/quotes.js";
import { counted } from "../../web/wording.js";
import { quoteInContext } from "../ui/answering/quotes.js";
import { backers } from "./card.js";
import { ReviewQuestion } from "./question.js";

/** @import { Span } from "../../web/wording.js" */
/** @import { Move } from "../ui/answering/keys.js" */
/** @import { Draft } from "./excerpt_panes.js" */
/** @import { DisputeShown, Excerpt, Opinion, Question, ReviewSessionScreen } from "./messages.js" */
/** @import { QuestionHost } from "./question.js" */

/** More are given by their letters. */
const MOST_NAMES = 3;
/** Those that mean the same as in a review's question. */
const SHARED_KEYS = ["o", "m", "arrowleft", "shift+arrowleft", "arrowup", "arrowdown"];

const same = (/** @type {Span | null} */ one, /** @type {Span | null} */ other) =>
  `${one}` === `${other}`;

export class DisputeQuestion extends ReviewQuestion {
  /** Digits then tick, so that several entities can be made one. */
  isTicking = this.ticked.size > 0;

  /**
   * @param {QuestionHost} host
   * @param {Question} question
   * @param {Excerpt} excerpt
   * @param {ReviewSessionScreen} session
   * @param {DisputeShown} dispute
   */
  constructor(host, question, excerpt, session, dispute) {
    super(host, question, excerpt, session);
    this.dispute = dispute;
    const { span } = dispute.likeliest;
    this.boundary = same(span, question.mention) ? null : span;
    const marked = [
      question.mention,
      ...dispute.opinions.flatMap(({ span }) => (span ? [span] : [])),
    ];
    this.extents = [...new Map(marked.map((each) => [`${each}`, each])).values()];
  }

  get extent() {
    return this.boundary ?? this.question.mention;
  }

  /** The key whose answer Enter gives. Choosing other boundaries says that it is a mention. */
  get likeliest() {
    const { likeliest, likeliestEntity } = this.dispute;
    if (!likeliest.span && !this.boundary) return "x";
    const place = this.question.offered.findIndex((span) => same(span, likeliestEntity));
    return place < 0 ? "n" : `${place + 1}`;
  }

  /** @param {(opinion: Opinion) => unknown} test */
  holders(test) {
    const own = this.scene.systems.filter((_, k) => test(this.dispute.opinions[k]));
    if (!own.length || own.length > MOST_NAMES)
      return own.length > 0 && backers("", own, "annotator");
    return html("span", { class: "cv-rv-backers" }, ...own.map(voterName));
  }

  /**
   * @override
   * @param {Draft} draft
   */
  card({ ticked, cursor }) {
    const { scene, question, dispute } = this;
    const { asked, quotes } = scene.trace;
    const isChoosing = this.isTicking || cursor !== null;
    /** @type {(key: string, words: HTMLElement, test: (own: Opinion) => unknown) => HTMLElement} */
    const row = (key, words, test) => {
      const place = Number(key) - 1;
      const click = (/** @type {Event} */ event) => {
        event.preventDefault();
        // The second of a double click would meet the next dispute.
        if (/** @type {MouseEvent} */ (event).detail < 2) this.host.press(key);
      };
      const isReady = !isChoosing && key === this.likeliest;
      const attributes = {
        click,
        class: isReady && "cv-rv-ready",
        "data-key": key,
        "data-mention": asked[place + 1],
        role: isChoosing ? "checkbox" : "radio",
        "aria-checked": String(isReady || ticked.has(place)),
      };
      const ready = isReady && html("i", { class: "cv-rv-verdict" }, "likeliest: Enter");
      const cap = html("kbd", {}, key.toUpperCase());
      return html("li", attributes, cap, words, ready, this.holders(test));
    };
    const rows = question.offered.map((span, place) =>
      row(`${place + 1}`, quoteInContext(quotes[place], "cv-lb-earlier"), (own) =>
        same(own.antecedent, span),
      ),
    );
    const others = [
      row("n", html("span", {}, "A new entity"), (own) => own.span && !own.antecedent),
      row("x", html("span", {}, "Not a mention"), (own) => !own.span),
    ];
    const chip = (/** @type {number | null} */ mention, /** @type {string} */ kind) =>
      html("bdi", { class: `cv-lb-chip ${kind}` }, scene.text(mention ?? asked[0]));
    const own = chip(this.numberOf(this.extent), "cv-lb-later");
    const words =
      cursor === null
        ? [this.isTicking ? "Which of these are the same as " : "What is ", own, "?"]
        : ["Is ", own, " the same as ", chip(cursor, "cv-lb-cursor"), "?"];
    const note = [dispute.isFlagged && "Flagged", dispute.comment].filter(Boolean).join(": ");
    const list = { class: "cv-lb-lines", role: isChoosing ? "group" : "radiogroup" };
    return [
      html(
        "p",
        { class: "cv-rv-place" },
        html("span", {}, this.place),
        note !== "" && html("span", { class: "cv-rv-hint", title: note }, note),
        html("span", { class: "cv-rv-backers" }, counted(scene.systems.length, "annotator")),
      ),
      html("h3", {}, ...words),
      this.extents.length > 1 && this.boundaries(),
      html("ol", { ...list, "aria-label": "Readings" }, ...rows, ...(isChoosing ? [] : others)),
    ];
  }

  boundaries() {
    const choices = this.extents.map((extent) => {
      const click = () => this.choose(extent);
      const words = html("bdi", {}, this.scene.text(this.numberOf(extent) ?? 0));
      const attributes = { click, "aria-pressed": String(same(extent, this.extent)) };
      return html(
        "button",
        attributes,
        words,
        this.holders((own) => same(own.span, extent)),
      );
    });
    return html("p", { class: "cv-rv-extents" }, html("kbd", {}, "B"), ...choices);
  }

  /** @param {Span} extent */
  choose(extent) {
    this.setBoundary(same(extent, this.question.mention) ? null : extent);
  }

  /**
   * @override
   * @returns {Move[]}
   */
  moves() {
    const shared = super.moves();
    if (this.cursor) return shared;
    const { question, extents, host } = this;
    const { offered } = question;
    const digits = offered.length > 1 ? `1–${offered.length}` : "1";
    if (this.isTicking) {
      const chosen = offered.filter((_, place) => this.ticked.has(place));
      const join = () => (chosen.length ? this.say("links", chosen) : host.hint());
      return [
        ...offered.map((_, place) => ({ keys: [`${place + 1}`], act: () => this.toggle(place) })),
        { keys: ["tick"], act: host.hint, button: [digits, "Tick"] },
        { keys: ["enter"], act: join, button: ["Enter", "All those ticked are the same"] },
        { keys: ["escape", "t"], act: () => this.setTicking(false), button: ["Esc", "Back"] },
      ];
    }
    /** @type {Move[]} */
    const readings = [
      ...offered.map((span, place) => ({
        keys: [`${place + 1}`],
        act: () => this.say("links", [span]),
      })),
      { keys: ["n", "0"], act: () => this.say("links") },
      { keys: ["x"], act: () => this.say("not a mention") },
    ];
    const accept = () => readings.find(({ keys }) => keys.includes(this.likeliest))?.act();
    const next = extents.findIndex((each) => same(each, this.extent)) + 1;
    /** @type {(Move | false)[]} */
    const moves = [
      { keys: ["enter"], act: accept, button: ["Enter", "The likeliest"] },
      ...readings,
      offered.length > 1 && {
        keys: ["t"],
        act: () => this.setTicking(true),
        button: ["T", "Several…"],
      },
      extents.length > 1 && {
        keys: ["b"],
        act: () => this.choose(extents[next % extents.length]),
        button: ["B", "Other boundary"],
      },
      ...shared.filter(({ keys }) => SHARED_KEYS.includes(keys[0])),
      { keys: ["f", "s"], act: () => this.say("skip"), button: ["F", "Flag"] },
      { keys: ["c"], act: () => host.comment(question.mention), button: ["C", "Comment"] },
      {
        keys: ["a"],
        act: () => host.acceptMajority(question.document),
        button: ["A", "Majority for the rest"],
        hint: "Accept the majority on the rest of this document's disputes, but for the flagged.",
      },
    ];
    return moves.filter((move) => move !== false);
  }

  /** @param {boolean} isTicking */
  setTicking(isTicking) {
    this.isTicking = isTicking;
    for (const place of [...this.ticked]) this.toggle(place);
    this.draw();
  }

  /**
   * @override
   * @param {number} mention
   */
  pick(mention) {
    this.isTicking ||= this.scene.trace.asked.indexOf(mention) > 0;
    super.pick(mention);
  }
}
