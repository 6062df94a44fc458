// Of the chosen entity: what it is called, how the systems divide it, and where it may be wrong.

import { fill, html } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { quoteInContext } from "../ui/answering/quotes.js";

/** @import { Mention } from "../editing/gestures.js" */
/** @import { Voter } from "../../web/stepper/messages.js" */
/** @import { Cast, Entity } from "./cast.js" */
/** @import { Profile, SystemDivision } from "./messages.js" */

/** A smaller share of the bar could not be clicked. */
const LEAST_SHARE = 0.02;

export class ProfilePane {
  heading = html("h3");
  body = html("div", { class: "cv-en-facts" });
  element = html(
    "div",
    { class: "cv-en-profile", role: "region", "aria-label": "The chosen entity" },
    this.heading,
    this.body,
  );
  errors = /** @type {Mention[]} */ ([]);

  /**
   * @param {Cast} cast
   * @param {Voter[]} systems
   * @param {{tick: (mentions: Mention[]) => void, goTo: (mention: Mention) => void}} desk
   */
  constructor(cast, systems, desk) {
    this.cast = cast;
    this.systems = systems;
    this.desk = desk;
  }

  /** @param {Entity | null} entity The rest is yet to come. */
  announce(entity) {
    this.body.inert = true;
    this.errors = [];
    this.element.style.setProperty("--cv-entity", entity?.colour ?? "");
    if (!entity) fill(this.body);
    fill(
      this.heading,
      entity && html("i", { class: "cv-ed-dot" }),
      html("b", { dir: "auto", title: entity?.name }, entity?.name ?? "No mentions yet"),
      entity && html("span", {}, counted(entity.size, "mention")),
    );
  }

  /**
   * @param {Entity} entity
   * @param {Profile} profile
   */
  show(entity, { aliases, sources, divisions, errors, errorCount }) {
    const ticking = (/** @type {number[]} */ places) => () =>
      this.desk.tick(places.map((place) => entity.mentions[place]));
    const chips = aliases.map(({ name, places }) =>
      html(
        "button",
        { click: ticking(places), title: `Tick ${counted(places.length, "mention")}: ${name}` },
        html("bdi", {}, name),
        html("small", {}, places.length.toLocaleString("en")),
      ),
    );
    const documents = sources.map(({ name, places }) =>
      html(
        "button",
        { click: () => this.desk.goTo(entity.mentions[places[0]]), title: `Read it in ${name}` },
        html("bdi", {}, name),
        html("small", {}, places.length.toLocaleString("en")),
      ),
    );
    const comments = entity.members.flatMap((member) => {
      const text = this.cast.comments.get(member);
      return text ? [this.item(this.cast.mentions[member], this.cast.quote(member), text)] : [];
    });
    this.errors = errors.map(({ place }) => entity.mentions[place]);
    const doubted = errors.map(({ quote, reason }, place) =>
      this.item(this.errors[place], quoteInContext(quote, ""), reason),
    );
    const divides = this.systems.length > 1 ? "systems divide" : "system divides";
    const some = errorCount > errors.length ? `${errors.length} of ` : "";
    this.body.inert = false;
    fill(
      this.body,
      chips.length > 0 && html("h4", {}, "Called"),
      html("div", { class: "cv-en-aliases" }, ...chips),
      documents.length > 0 && html("h4", {}, `In ${counted(documents.length, "document")}`),
      documents.length > 0 && html("div", { class: "cv-en-aliases cv-en-sources" }, ...documents),
      html("h4", {}, `How the ${divides} it`),
      html(
        "div",
        { class: "cv-en-divisions" },
        ...divisions.map((own, k) => divisionBar(this.systems[k], own, entity.size, ticking)),
      ),
      comments.length > 0 && html("h4", {}, "Comments"),
      comments.length > 0 && html("ul", { class: "cv-en-comments" }, ...comments),
      html(
        "h4",
        {},
        "Most likely wrong",
        errorCount > 0 && html("span", {}, some + errorCount.toLocaleString("en")),
      ),
      doubted.length
        ? html("ul", { class: "cv-en-errors cv-lb-lines" }, ...doubted)
        : html("p", { class: "cv-aside" }, "Nothing stands out."),
    );
  }

  /**
   * @param {Mention} mention
   * @param {string | HTMLElement} quote
   * @param {string} remark
   */
  item(mention, quote, remark) {
    const click = () => this.desk.goTo(mention);
    const attributes = { click, title: remark, "data-place": `${mention}` };
    return html("li", attributes, quote, html("small", { dir: "auto" }, remark));
  }

  /** @param {Mention | null} cursor */
  point(cursor) {
    for (const item of this.body.querySelectorAll("li")) {
      item.ariaCurrent = String(item.dataset.place === `${cursor}`);
      if (item.ariaCurrent === "true") item.scrollIntoView({ block: "nearest" });
    }
  }
}

/**
 * @param {Voter} system
 * @param {SystemDivision} division
 * @param {number} size Of the entity.
 * @param {(places: number[]) => () => void} ticking
 */
function divisionBar({ letter, name }, { parts, others, lacking }, size, ticking) {
  /** @type {(places: number[], look: string, label: string, told: string) => HTMLElement | false} */
  const segment = (places, look, label, told) => {
    const title = `${counted(places.length, "mention")} ${told}. A click ticks them.`;
    const attributes = { class: look, style: `flex-grow: ${places.length}`, title };
    const words = html("bdi", {}, `${label} ${places.length.toLocaleString("en")}`);
    return places.length > 0 && html("button", { ...attributes, click: ticking(places) }, words);
  };
  const large = parts.filter(({ places }, k) => !k || places.length >= LEAST_SHARE * size);
  const small = parts.slice(large.length);
  const segments = large.map(({ name: called, places }, k) => {
    const more = others[k] ? `, together with ${others[k].toLocaleString("en")} more` : "";
    return segment(places, k ? "cv-en-other" : "cv-en-main", called, `in “${called}”${more}`);
  });
  const rest = small.flatMap(({ places }) => places);
  const count =
    parts.length === 1 ? "in one piece" : `in ${parts.length.toLocaleString("en")} pieces`;
  const fused = others[0] ? `, with ${others[0].toLocaleString("en")} more` : "";
  return html(
    "div",
    {},
    html(
      "p",
      {},
      html("b", { class: "cv-letter" }, letter),
      html("bdi", { title: name }, name),
      html("span", {}, parts.length ? count + fused : "lacks it"),
    ),
    html(
      "div",
      { class: "cv-en-bar" },
      ...segments,
      segment(rest, "cv-en-other", "others", "in other entities"),
      segment(lacking, "cv-en-lacking", "not found", "that it does not find"),
    ),
  );
}
