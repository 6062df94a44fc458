// A key and a response over one passage, which the student regroups.

import { fill, html, retext } from "../dom.js";

/** @import { Explained, Presets } from "./messages.js" */
/** @import { Grouped, Groupings, Scene, Side } from "./types.js" */

export const SIDES = /** @type {Side[]} */ (["key", "response"]);
const SIDE_TITLES = { key: "Key", response: "Response" };

export class Sandbox {
  picked = /** @type {{side: Side, mention: number} | null} */ (null);
  /** The preset's rival, the preset, and then each of the student's moves. */
  history = /** @type {Grouped[]} */ ([]);

  /**
   * @param {Presets} presets
   * @param {(groupings: Groupings) => Promise<Explained | undefined>} explain
   * @param {() => void} changed
   */
  constructor(presets, explain, changed) {
    this.explain = explain;
    this.presets = presets;
    this.changed = changed;
    this.preset = presets.presets[0];
    this.panes = { key: this.pane("key"), response: this.pane("response") };
    this.moral = html("span");
    this.undoer = html(
      "button",
      { click: () => this.undo(), title: "Undo (U)", "data-once": true },
      "Undo",
    );
    this.element = html(
      "div",
      { class: "cv-sandbox" },
      this.panes.key.element,
      this.panes.response.element,
      html("p", { class: "cv-moral" }, this.moral, this.undoer),
    );
  }

  get now() {
    return this.history[this.history.length - 1];
  }

  /** @param {Side} side */
  pane(side) {
    const { words, spaced, mentions } = this.presets;
    const buttons = mentions.map((_, mention) =>
      html("button", { "data-side": side, "data-mention": mention }, this.text(mention)),
    );
    const passage = words.flatMap((word, token) => {
      const inside = mentions.findIndex(([first, last]) => first <= token && token <= last);
      if (inside >= 0 && mentions[inside][0] < token) return [];
      return [spaced[token] && " ", inside < 0 ? word : buttons[inside]];
    });
    const hint = html("span", { "aria-live": "polite" });
    const alone = html("button", { click: () => this.setApart(), title: "Key: A" });
    const drop = html("button", { click: () => this.move(-1), title: "Key: Delete" }, "Drop");
    const element = html(
      "div",
      { class: "cv-sheet cv-passage", role: "group", "aria-label": SIDE_TITLES[side] },
      html("div", { class: "cv-headline" }, html("h3", {}, SIDE_TITLES[side]), hint, alone, drop),
      html("p", {}, ...passage),
    );
    return { element, buttons, hint, alone, drop };
  }

  /** @param {number} mention */
  text(mention) {
    const [first, last] = this.presets.mentions[mention];
    return this.presets.words.slice(first, last + 1).join(" ");
  }

  get moves() {
    return this.history.slice(2);
  }

  /**
   * @param {number} place
   * @param {Grouped[]} moves
   */
  load(place, moves) {
    const { key, presets } = this.presets;
    this.preset = presets[place];
    this.history = [this.preset.rival, this.preset.response].map((response) => ({ key, response }));
    this.history.push(...moves);
    this.hold(null);
  }

  /**
   * The first click picks a mention up, and the second puts it in another's entity.
   * @param {Side} side
   * @param {number} mention
   */
  pick(side, mention) {
    const { picked } = this;
    if (picked?.side !== side) return this.hold({ side, mention });
    if (picked.mention === mention) return this.hold(null);
    const entity = this.now[side][mention];
    if (entity < 0) this.hold({ side, mention });
    else this.move(entity);
  }

  setApart() {
    if (!this.picked) return;
    const { side, mention } = this.picked;
    const groups = this.now[side];
    const isFree = (/** @type {number} */ entity) =>
      groups.every((group, other) => other === mention || group !== entity);
    const isAlone = groups[mention] >= 0 && isFree(groups[mention]);
    this.move(isAlone ? groups[mention] : groups.findIndex((_, entity) => isFree(entity)));
  }

  /** @param {number} entity Or -1, to leave the picked mention out. */
  move(entity) {
    if (!this.picked) return;
    const { side, mention } = this.picked;
    if (this.now[side][mention] !== entity) {
      this.history.push({ ...this.now, [side]: this.now[side].with(mention, entity) });
    }
    // The button that was pressed is about to be hidden.
    if (this.element.querySelector(".cv-headline :focus-visible")) {
      this.panes[side].buttons[mention].focus();
    }
    this.hold(null);
    this.changed();
  }

  undo() {
    if (this.history.length > 2) this.history.pop();
    this.hold(null);
    this.changed();
  }

  /** @param {Sandbox["picked"]} picked */
  hold(picked) {
    this.picked = picked;
    for (const side of SIDES) {
      const { buttons, hint, alone, drop } = this.panes[side];
      const held = picked?.side === side ? picked.mention : -1;
      buttons.forEach((button, mention) => {
        const { label, colour } = this.look(this.now, side, mention);
        button.className = label ? "cv-token" : "cv-token cv-left-out";
        button.dataset.label = label;
        button.style.setProperty("--cv-entity", colour);
        button.ariaLabel = `${this.text(mention)}, ${label ? `in ${label}` : "left out"}`;
        button.ariaPressed = String(mention === held);
      });
      const isPresent = held >= 0 && this.now[side][held] >= 0;
      alone.hidden = held < 0;
      drop.hidden = !isPresent;
      retext(alone, isPresent ? "Set apart" : "Add alone");
      retext(
        hint,
        held < 0 ? "Click a mention to move it." : `Click where “${this.text(held)}” belongs, or`,
      );
    }
  }

  /**
   * @param {Grouped} grouping
   * @param {Side} side
   * @param {number} mention
   */
  look(grouping, side, mention) {
    const { palette } = this.presets;
    const entity = grouping[side][mention];
    if (entity < 0) return { label: "", colour: "var(--cv-faint)" };
    return { label: SIDE_TITLES[side][0] + (entity + 1), colour: palette[entity % palette.length] };
  }

  /**
   * @param {string} singletons
   * @returns {Scene}
   */
  scene(singletons) {
    const [before, now] = this.history.slice(-2);
    const isEdited = this.history.length > 2;
    const moral = singletons === "keep" ? "" : "With singletons kept: ";
    fill(
      this.moral,
      isEdited
        ? "Your own grouping. Which metric minded your last move most?"
        : moral + this.preset.moral,
    );
    // Not disabled, which would take the keys away from whoever has just pressed it.
    this.undoer.ariaDisabled = String(!isEdited);
    return {
      explain: (singletons) => this.explain({ now, before, singletons }),
      since: isEdited ? "by your last move" : `against ${this.preset.rivalTitle}`,
      twins: false,
      focus: [],
      titles: SIDE_TITLES,
      text: (mention) => this.text(mention),
      look: (side, mention) => this.look(now, side, mention),
    };
  }

  /** @param {number} stride */
  moveFocus(stride) {
    const buttons = SIDES.flatMap((side) => this.panes[side].buttons);
    const place = buttons.findIndex((button) => button.matches(":focus"));
    buttons.at(place < 0 ? 0 : (place + stride) % buttons.length)?.focus();
  }

  keys() {
    return {
      arrowleft: () => this.moveFocus(-1),
      arrowright: () => this.moveFocus(1),
      a: () => this.setApart(),
      delete: () => this.move(-1),
      backspace: () => this.move(-1),
      u: () => this.undo(),
      escape: this.picked ? () => this.hold(null) : undefined,
    };
  }
}
