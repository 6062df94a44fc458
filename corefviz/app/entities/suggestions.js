// The joins and splits that are suggested, one at a time.

import { fill, html } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { quoteInContext } from "../ui/answering/quotes.js";

/** @import { Edit } from "../editing/edits.js" */
/** @import { Move } from "../ui/answering/keys.js" */
/** @import { Entity } from "./cast.js" */
/** @import { Desk } from "./desk.js" */
/** @import { SuggestedEdit } from "./messages.js" */

const KEYS = [
  ["y", "Accept"],
  ["n", "Dismiss"],
  ["v", "View"],
  ["l", "Later"],
];

export class Suggestions {
  all = /** @type {SuggestedEdit[]} */ ([]);
  shown = /** @type {SuggestedEdit | undefined} */ (undefined);
  /** An edit has come since, so that none can be accepted as it is. */
  isStale = true;
  /** That of the cast for which they were last asked. */
  version = "";
  element = html("div", { class: "cv-en-suggestion", role: "region", "aria-label": "Suggestion" });

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.draw();
  }

  outdate() {
    this.isStale = true;
    this.element.ariaBusy = "true";
  }

  /** @param {SuggestedEdit[]} all The one on show stays, if it still holds. */
  take(all) {
    const same = all.find(({ pair }) => `${pair}` === `${this.shown?.pair}`);
    Object.assign(this, { all, isStale: false, shown: same ?? all[0] });
    this.draw();
  }

  /** @param {Entity} entity Its own comes first, if it has one. */
  turnTo(entity) {
    const concerns = (/** @type {SuggestedEdit | undefined} */ each) =>
      each?.pair.some((mention) => this.desk.cast.entityOf(mention) === entity);
    if (this.isStale || concerns(this.shown)) return;
    this.shown = this.all.find(concerns) ?? this.shown;
    this.draw();
  }

  /** @returns {Move[]} */
  moves() {
    const { shown, all, desk } = this;
    if (!shown || this.isStale) return [];
    const { pair, title, mentions } = shown;
    const later = () => {
      this.shown = all[(all.indexOf(shown) + 1) % all.length];
      this.draw();
    };
    /** @type {Edit} */
    const dismissal = { kind: "dismiss", mentions: [pair[0]], target: pair[1] };
    const accept = async () => {
      if (await this.decide(accepting(shown), `Done: ${title}.`))
        desk.choose(desk.cast.entityOf(pair[1]));
    };
    return [
      { keys: ["y"], act: accept },
      { keys: ["n"], act: () => this.decide(dismissal, `Dismissed: ${title}.`) },
      { keys: ["v"], act: () => desk.tick(mentions) },
      { keys: ["l"], act: later },
    ];
  }

  /**
   * @param {Edit} edit
   * @param {string} done
   */
  async decide(edit, done) {
    const isMade = await this.desk.gestures.make(edit, done, null);
    if (isMade) this.outdate();
    return isMade;
  }

  draw() {
    const { shown, all, element, desk } = this;
    element.ariaBusy = String(this.isStale);
    if (!shown) {
      const text = this.isStale ? "Looking for joins and splits…" : "No join or split to suggest.";
      desk.line.keepingFocus(() => fill(element, html("p", { class: "cv-aside" }, text)));
      return;
    }
    const { title, reason, quotes, mentions, isJoin, into } = shown;
    const home = desk.cast.entityOf(into);
    const fate = isJoin ? "would join" : home ? `would go to ${home.name}` : "would leave";
    const told = `${reason} ${counted(mentions.length, "mention")} ${fate}.`;
    const buttons = KEYS.map(([key, text]) => {
      const attributes = {
        "data-key": key,
        "data-repeats": key === "l",
        click: () => desk.line.press(key),
      };
      return html("button", attributes, html("kbd", {}, key.toUpperCase()), text);
    });
    const parts = [
      html(
        "h3",
        {},
        html("b", { title }, `${title}?`),
        html("span", {}, `Suggestion ${all.indexOf(shown) + 1} of ${all.length}`),
      ),
      html("p", { class: "cv-aside", title: told }, told),
      html(
        "ul",
        { class: "cv-lb-lines" },
        ...quotes.map((quote, k) =>
          html("li", { click: () => desk.goTo(shown.pair[k]) }, quoteInContext(quote, "")),
        ),
      ),
      html("div", { class: "cv-buttons" }, ...buttons),
    ];
    desk.line.keepingFocus(() => fill(element, ...parts));
  }
}

/**
 * @param {SuggestedEdit} suggestion
 * @returns {Edit}
 */
function accepting({ isJoin, pair, mentions, into }) {
  if (isJoin) return { kind: "join", mentions: [pair[0]], target: pair[1] };
  return into ? { kind: "move", mentions, target: into } : { kind: "split", mentions };
}
