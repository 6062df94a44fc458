// One document: its entities beside its text, and the ways to move about in both.

import { fill, html, retext } from "../../web/dom.js";
import { TextPane } from "../../web/stepper/text_pane.js";
import { counted } from "../../web/wording.js";
import { Gestures } from "../editing/gestures.js";
import { TextPointer } from "../editing/pointer.js";
import { named } from "../editing/popups.js";
import { EntityList } from "./entity_list.js";
import { ProfilePane } from "./profile_pane.js";
import { Search } from "./search.js";
import { strip, tokenClicked } from "./strip.js";
import { Suggestions } from "./suggestions.js";

/** @import { Voter } from "../../web/stepper/messages.js" */
/** @import { Span } from "../../web/wording.js" */
/** @import { Edits } from "../editing/edits.js" */
/** @import { Mention, Surface } from "../editing/gestures.js" */
/** @import { Move } from "../ui/answering/keys.js" */
/** @import { Cast, Entity } from "./cast.js" */
/** @import { CastNews, EntitiesView } from "./messages.js" */

export class Desk {
  chosen = /** @type {Entity | null} */ (null);
  /** A group that was ticked together. While there is one, the arrows keep to it. */
  trail = /** @type {Mention[]} */ ([]);
  /** The token from which the next step is taken, if nothing is selected. */
  place = -1;
  /** It is kept, as a tab that is not open has no view. */
  firstInView = 0;
  typed = "";
  /** The likely errors that have had their turn. */
  visited = new Set();
  stepCount = html("output");
  overview = html("div");
  viewMark = html("i");

  /**
   * @param {string} document
   * @param {Cast} cast
   * @param {Voter[]} systems
   * @param {Edits} edits
   * @param {() => void} turned Another entity has been chosen.
   */
  constructor(document, cast, systems, edits, turned) {
    this.document = document;
    this.cast = cast;
    this.line = edits.line;
    this.turned = turned;
    this.pane = new TextPane(cast);
    this.search = new Search(cast);
    /** @type {Surface} */
    const surface = {
      document,
      pane: this.pane,
      mentionAt: (number) => cast.mentions[number],
      numberOf: (mention) => cast.numberOf(mention),
      wordOf: (token) => cast.wordOf(token),
      entityOf: (mention) => cast.entityOf(mention),
      choices: async () => cast.near(this.pane.inView()),
      commentOn: (mention) => cast.comments.get(cast.numberOf(mention)) ?? "",
    };
    const owner = {
      surface: () => surface,
      selected: () => this.follow(),
      chosen: () => this.chosen,
    };
    this.gestures = new Gestures(owner, edits);
    this.list = new EntityList(cast, (...click) => this.clickRow(...click));
    this.profile = new ProfilePane(cast, systems, this);
    this.suggestions = new Suggestions(this);
    const stepButton = (
      /** @type {string} */ key,
      /** @type {string} */ cap,
      /** @type {string} */ name,
    ) =>
      html(
        "button",
        {
          "data-repeats": true,
          "aria-label": name,
          title: name,
          click: () => this.line.press(key),
        },
        cap,
      );
    const seek = (/** @type {MouseEvent} */ event) => {
      this.pane.revealTokens(
        one(tokenClicked(event, this.overview, cast.trace.words.length)),
        true,
      );
      this.place = -1;
    };
    const head = html(
      "div",
      { class: "cv-en-head" },
      html(
        "div",
        { class: "cv-en-overview", title: "The whole text", click: seek },
        this.overview,
        this.viewMark,
      ),
      stepButton("arrowleft", "←", "Previous mention"),
      this.stepCount,
      stepButton("arrowright", "→", "Next mention"),
    );
    this.reader = html("div", { class: "cv-en-reader" }, head, this.pane.element);
    const panes = [this.list.element, this.reader, this.suggestions.element, this.profile.element];
    this.element = html("div", { class: "cv-en-panes" }, ...panes);
    this.pointer = new TextPointer(this.gestures, this.reader, () => true);
    this.pane.element.addEventListener("scroll", () => this.drawView());
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(this.element);
  }

  /** @param {EntitiesView} view Once the desk is in the page. */
  open({ mention, token }) {
    const { cast, pane } = this;
    pane.show(this.picture());
    if (token) pane.revealTokens(one(Math.min(token, cast.trace.words.length - 1)), true);
    this.choose(cast.entityOf(mention) ?? cast.entities[0] ?? null);
  }

  picture() {
    const { cast, gestures } = this;
    return cast.picture((number) => {
      const own = cast.owners[number] === this.chosen ? " cv-en-own" : "";
      const commented = cast.comments.has(number) ? " cv-ed-commented" : "";
      return gestures.look(cast.mentions[number]) + own + commented;
    });
  }

  /** @param {CastNews} news Nothing that is in view moves. */
  take(news) {
    const { cast, gestures, chosen } = this;
    const held = gestures.tokens(gestures.cursor)?.[0];
    const { heirs, toggled } = cast.take(news);
    gestures.prune();
    if (chosen && !cast.entities.includes(chosen)) this.chosen = heirs.get(chosen) ?? null;
    this.chosen ??= cast.entities[0] ?? null;
    if (cast.entityOf(gestures.cursor) !== this.chosen && !gestures.ticked.size)
      gestures.cursor = null;
    this.trail = this.trail.filter((mention) => cast.numberOf(mention) >= 0);
    this.pane.update(this.picture(), toggled, held);
    if (this.chosen !== chosen) this.profile.announce(this.chosen);
    this.draw();
  }

  /** @param {Entity | null} entity */
  choose(entity) {
    if (entity !== this.chosen || !entity) this.profile.announce(entity);
    const isNew = entity !== this.chosen;
    this.chosen = entity;
    if (isNew) this.turned();
    this.draw();
    if (isNew) this.list.reveal();
  }

  /** The selection has changed. */
  follow() {
    const { cursor, words, ticked } = this.gestures;
    if (!ticked.size) this.trail = [];
    this.place = (words ?? this.gestures.tokens(cursor))?.[0] ?? this.place;
    this.choose(this.cast.entityOf(cursor) ?? this.chosen);
    this.profile.point(cursor);
  }

  get listed() {
    return named(this.cast.entities, this.typed);
  }

  get steps() {
    return this.trail.length ? this.trail : (this.chosen?.mentions ?? []);
  }

  draw() {
    const { cast, chosen, gestures, steps } = this;
    if (!this.element.offsetWidth) return;
    this.list.show(this.listed, chosen);
    this.pane.show(this.pane.frame);
    const ticked = Array.from(gestures.ticked.values(), (mention) => cast.numberOf(mention));
    this.reader.style.setProperty("--cv-entity", chosen?.colour ?? "");
    const bars = strip(
      cast.trace.words.length,
      [cast.starts(chosen?.members ?? []), ""],
      [cast.starts(ticked), "cv-en-ticked"],
      [this.search.hits.map(([first]) => first), "cv-en-found"],
    );
    fill(this.overview, bars);
    const number = cast.numberOf(gestures.cursor ?? [0, -1, ""]);
    const step = number < 0 ? -1 : steps.findIndex(sameAs(cast.mentions[number]));
    const [nth, count] = [step + 1, steps.length].map((each) => each.toLocaleString("en"));
    retext(this.stepCount, step < 0 ? counted(steps.length, "mention") : `${nth} of ${count}`);
    this.drawView();
    this.line.draw();
  }

  drawView() {
    if (!this.element.offsetWidth) return;
    const view = this.pane.inView();
    const [first, last] = view.map((token) => token / this.cast.trace.words.length);
    [this.firstInView] = view;
    Object.assign(this.viewMark.style, {
      left: `${100 * first}%`,
      width: `${100 * (last - first)}%`,
    });
    this.search.light(this.pane);
    this.pointer.draw();
  }

  /** @returns {Move[]} */
  moves() {
    const { gestures } = this;
    /** @type {Move[]} */
    const searching = [
      { keys: ["f"], act: () => this.stepHits(1) },
      { keys: ["shift+f"], act: () => this.stepHits(-1) },
    ];
    if (gestures.words) return [...gestures.moves(), ...searching];
    return [
      { keys: ["arrowleft"], act: () => this.step(-1) },
      { keys: ["arrowright"], act: () => this.step(1) },
      { keys: ["arrowup"], act: () => this.stepList(-1) },
      { keys: ["arrowdown"], act: () => this.stepList(1) },
      ...gestures.moves(),
      { keys: ["e"], act: () => this.nextError(), button: ["E", "Likely error"] },
      ...searching,
      ...this.suggestions.moves(),
    ];
  }

  /**
   * The place of the next of these tokens, from the selection if that is in view. It wraps around.
   * @param {number[]} tokens In order.
   * @param {number} stride
   */
  after(tokens, stride) {
    const [first, last] = this.pane.inView();
    const isSeen = first <= this.place && this.place <= last;
    const from = isSeen ? this.place : stride > 0 ? first - 1 : last + 1;
    if (stride > 0)
      return Math.max(
        0,
        tokens.findIndex((token) => token > from),
      );
    return (tokens.findLastIndex((token) => token < from) + tokens.length) % tokens.length;
  }

  /** @param {number} stride */
  step(stride) {
    const { steps, gestures, cast } = this;
    const own = gestures.cursor ? steps.findIndex(sameAs(gestures.cursor)) : -1;
    const tokens = () => steps.map(([first]) => cast.tokenOf(first));
    const next =
      own < 0 ? this.after(tokens(), stride) : (own + stride + steps.length) % steps.length;
    gestures.goTo(steps[next]);
  }

  /** @param {number} stride */
  stepList(stride) {
    const { listed } = this;
    const entity = listed[(this.chosen ? listed.indexOf(this.chosen) : -1) + stride];
    if (entity) this.pick(entity, null);
  }

  /**
   * @param {Entity} entity
   * @param {number | null} token Its nearest mention is shown. Without one, the nearest to the view.
   */
  pick(entity, token) {
    const [first, last] = this.pane.inView();
    const starts = this.cast.starts(entity.members);
    const distances = starts.map((start) => Math.abs(start - (token ?? (first + last) / 2)));
    const nearest = distances.reduce((best, each, k) => (each < distances[best] ? k : best), 0);
    this.gestures.select(entity.mentions[nearest]);
    this.gestures.reveal();
    this.suggestions.turnTo(entity);
  }

  /**
   * @param {Entity} entity
   * @param {number | null} token
   * @param {MouseEvent} event
   */
  clickRow(entity, token, event) {
    const { gestures } = this;
    if (gestures.popups.offer(entity)) return;
    this.line.focusApp();
    this.pick(entity, token);
    if (event.type !== "contextmenu") return;
    event.preventDefault();
    const moves = gestures.moves().filter(({ keys: [key] }) => "jr".includes(key));
    gestures.popups.menu(moves, new DOMRect(event.clientX, event.clientY));
  }

  /** @param {Mention} mention */
  goTo(mention) {
    if (this.cast.numberOf(mention) < 0) return;
    this.gestures.select(mention);
    this.gestures.reveal();
  }

  /** @param {Mention[]} mentions */
  tick(mentions) {
    const { cast, gestures } = this;
    this.trail = mentions.filter((each) => cast.numberOf(each) >= 0).sort((a, b) => a[0] - b[0]);
    this.place = -1;
    const tokens = this.trail.map(([first]) => cast.tokenOf(first));
    gestures.select(this.trail[this.after(tokens, 1)] ?? null, this.trail);
    gestures.reveal();
  }

  nextError() {
    const { errors } = this.profile;
    if (errors.every((each) => this.visited.has(`${each}`))) this.visited.clear();
    const next = errors.find((each) => !this.visited.has(`${each}`));
    if (!next) return this.line.say("No mention of this entity is in doubt.");
    this.visited.add(`${next}`);
    this.goTo(next);
  }

  /** @param {string} typed */
  find(typed) {
    this.typed = typed;
    this.search.find(typed);
    this.list.pane.scrollTop = 0;
    this.draw();
  }

  /**
   * A hit selects the shortest mention that is just those words or begins with them, if any.
   * @param {number} stride
   */
  stepHits(stride) {
    const [{ hits }, { cast, gestures }] = [this.search, this];
    const place = this.after(
      hits.map(([first]) => first),
      stride,
    );
    if (!hits[place])
      return this.line.say(this.typed ? "The text does not have that." : "Press / to search.");
    const [first, last] = hits[place];
    const spans = cast.trace.mentions;
    const fitting = cast
      .boxed()
      .filter((each) => spans[each][0] === first && spans[each][1] >= last);
    const [shortest] = fitting.sort((a, b) => spans[a][1] - spans[b][1]);
    if (shortest === undefined) gestures.markAndShow([first, last], false);
    else this.goTo(cast.mentions[shortest]);
    this.line.say(
      `Match ${(place + 1).toLocaleString("en")} of ${hits.length.toLocaleString("en")}.`,
    );
  }

  close() {
    this.resizing.disconnect();
    this.search.light();
    this.gestures.close();
  }
}

/**
 * @param {number} token
 * @returns {Span}
 */
function one(token) {
  return [token, token];
}

/** @param {Mention} mention */
function sameAs([first, last, shape]) {
  return (/** @type {Mention} */ other) =>
    other[0] === first && other[1] === last && other[2] === shape;
}
