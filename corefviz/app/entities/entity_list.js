// The entities by size. Only the rows in view exist as elements.

import { fill, html, retext, scrollToShow } from "../../web/dom.js";
import { strip, tokenClicked } from "./strip.js";

/** @import { Cast, Entity } from "./cast.js" */

/** As in entities.css. */
const ROW_PIXELS = 48;
const SPARE_ROWS = 2;

export class EntityList {
  entities = /** @type {Entity[]} */ ([]);
  chosen = /** @type {Entity | null} */ (null);
  rows = /** @type {WeakMap<Entity, HTMLElement>} */ (new WeakMap());
  count = html("span");
  block = html("div", { role: "listbox", "aria-label": "Entities by size" });
  pane = html("div", { class: "cv-en-rows", scroll: () => this.draw() }, this.block);
  element = html("div", { class: "cv-en-list" }, html("h3", {}, "Entities", this.count), this.pane);

  /**
   * @param {Cast} cast
   * @param {(entity: Entity, token: number | null, event: MouseEvent) => void} clicked On its
   *   strip, at that token.
   */
  constructor(cast, clicked) {
    this.cast = cast;
    this.clicked = clicked;
  }

  /**
   * @param {Entity[]} entities
   * @param {Entity | null} chosen
   */
  show(entities, chosen) {
    Object.assign(this, { entities, chosen });
    const [shown, all] = [entities, this.cast.entities].map((own) =>
      own.length.toLocaleString("en"),
    );
    retext(this.count, shown === all ? all : `${shown} of ${all}`);
    this.block.style.height = `${entities.length * ROW_PIXELS}px`;
    this.draw();
  }

  reveal() {
    const top = this.chosen ? this.entities.indexOf(this.chosen) * ROW_PIXELS : -1;
    if (top >= 0) scrollToShow(this.pane, top, top + ROW_PIXELS, top);
    this.draw();
  }

  draw() {
    const { scrollTop, clientHeight } = this.pane;
    const first = Math.max(0, Math.floor(scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_PIXELS) + SPARE_ROWS;
    const rows = this.entities.slice(first, end).map((entity) => {
      const row = this.rows.get(entity) ?? this.row(entity);
      this.rows.set(entity, row);
      row.ariaSelected = String(entity === this.chosen);
      // Exports go by this number.
      retext(row.children[0], String(this.cast.entities.indexOf(entity) + 1));
      return row;
    });
    this.block.style.paddingTop = `${first * ROW_PIXELS}px`;
    const { children } = this.block;
    if (rows.length !== children.length || rows.some((row, place) => row !== children[place]))
      fill(this.block, ...rows);
  }

  /** @param {Entity} entity */
  row(entity) {
    const { name, aliases, size, colour, members, number } = entity;
    const { length } = this.cast.trace.words;
    const bars = strip(length, [this.cast.starts(members), ""]);
    const names = new Set(this.cast.starts(members).map((at) => this.cast.sourceAt(at)?.name));
    const [only] = names;
    const occurs = names.size > 1 ? [`in ${names.size} documents`] : only ? [`in ${only}`] : [];
    const click = (/** @type {MouseEvent} */ event) => {
      const isOnStrip = bars.contains(/** @type {Node} */ (event.target));
      this.clicked(entity, isOnStrip ? tokenClicked(event, bars, length) : null, event);
    };
    return html(
      "div",
      {
        role: "option",
        "data-entity": number,
        style: `--cv-entity: ${colour}`,
        click,
        contextmenu: click,
      },
      html("i"),
      html("b", { dir: "auto", title: name }, name),
      html("span", { dir: "auto" }, [...occurs, ...aliases].join(", ")),
      html("small", {}, size.toLocaleString("en")),
      bars,
    );
  }
}
