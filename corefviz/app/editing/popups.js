// What opens beside the selection: a menu, a choice of entity, or a line to type. One at a time.

import { fill, html } from "../../web/dom.js";

/** @import { KeyLine, Move } from "../ui/answering/keys.js" */
/** @import { EntityChoice } from "./messages.js" */

/** @typedef {EntityChoice & {colour?: string}} Choice */

const MOST_CHOICES = 7;
const MARGIN = 8;

/** @param {string} text So that a search finds it whatever its case, accents and apostrophes. */
export function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'").toLowerCase();
}

/**
 * Those that have the words in a name, the best fits first.
 * @template {{name: string, aliases: string[]}} Named
 * @param {Named[]} entities
 * @param {string} typed
 */
export function named(entities, typed) {
  const wanted = folded(typed.trim());
  if (!wanted) return entities;
  const fit = (/** @type {Named} */ { name, aliases }) => {
    const own = folded(name);
    if (own === wanted) return 4;
    if (` ${own}`.includes(` ${wanted}`)) return 3;
    if (aliases.some((alias) => ` ${folded(alias)}`.includes(` ${wanted}`))) return 2;
    return Number(own.includes(wanted));
  };
  const fits = new Map(entities.map((entity) => [entity, fit(entity)]));
  return entities
    .filter((each) => fits.get(each))
    .sort((a, b) => (fits.get(b) ?? 0) - (fits.get(a) ?? 0));
}

export class Popups {
  element = /** @type {HTMLElement | null} */ (null);
  /** While an entity is being picked, a click on one anywhere answers. */
  answer = /** @type {((choice: Choice) => void) | null} */ (null);
  listening = new AbortController();

  /**
   * @param {KeyLine} line
   * @param {() => DOMRect} beside
   */
  constructor(line, beside) {
    this.line = line;
    this.beside = beside;
  }

  /** @param {HTMLElement} element */
  open(element, box = this.beside()) {
    this.close();
    this.element = element;
    element.classList.add("cv-ed-popup");
    this.line.tab.append(element);
    const room = this.line.tab.getBoundingClientRect();
    const fitsBelow = box.bottom + element.offsetHeight + 2 * MARGIN < room.bottom;
    const top = fitsBelow ? box.bottom + MARGIN : box.top - MARGIN - element.offsetHeight;
    const left = Math.min(box.left, room.right - element.offsetWidth - MARGIN);
    element.style.top = `${Math.max(0, top - room.top)}px`;
    element.style.left = `${Math.max(0, left - room.left)}px`;
    this.listening = new AbortController();
    const leave = (/** @type {Event} */ { target }) => {
      const isAnswer =
        this.answer && /** @type {Element} */ (target).closest("[data-mention], [data-entity]");
      if (!isAnswer && !element.contains(/** @type {Node} */ (target))) this.close();
    };
    addEventListener("pointerdown", leave, { capture: true, signal: this.listening.signal });
  }

  close() {
    this.listening.abort();
    this.line.keepingFocus(() => this.element?.remove());
    this.element = this.answer = null;
  }

  /** @param {Move[]} moves Their keys go on working. */
  menu(moves, box = this.beside()) {
    const items = moves.map(({ keys: [key], button }) => {
      const click = () => {
        this.close();
        this.line.press(key);
      };
      return html("button", { role: "menuitem", click }, html("kbd", {}, button?.[0]), button?.[1]);
    });
    this.open(html("div", { role: "menu", "aria-label": "Edit" }, ...items), box);
    const { signal } = this.listening;
    addEventListener("keydown", () => this.close(), { capture: true, signal });
    addEventListener("wheel", () => this.close(), { signal });
  }

  /**
   * @param {string} title
   * @param {HTMLInputElement} field
   * @param {() => void} submit
   * @param {HTMLElement} rest
   */
  ask(title, field, submit, rest) {
    const form = html(
      "form",
      { role: "dialog", "aria-label": title },
      html("h3", {}, title),
      field,
      rest,
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit();
    });
    form.addEventListener("keydown", (event) => {
      event.stopPropagation();
      if (event.key === "Escape") this.close();
    });
    // Keys that are still in line were meant for the field.
    this.line.waiting.length = 0;
    this.open(form);
    field.focus({ preventScroll: true });
    field.select();
  }

  /** @param {() => unknown} act */
  finish(act) {
    this.close();
    this.line.focusApp();
    this.line.enqueue(act);
  }

  /**
   * @param {string} title
   * @param {string} value
   * @param {string} verb
   * @param {(text: string) => unknown} act
   */
  type(title, value, verb, act) {
    const field = html("input", { type: "text", value, dir: "auto", "aria-label": title });
    const cancel = html("button", { type: "button", click: () => this.close() }, "Cancel");
    const buttons = html(
      "div",
      { class: "cv-buttons" },
      html("button", { class: "cv-lb-start" }, verb),
      cancel,
    );
    this.ask(title, field, () => this.finish(() => act(field.value)), buttons);
  }

  /**
   * @param {string} title
   * @param {Promise<Choice[]>} choices
   * @param {boolean} mayBeNew
   * @param {(choice: Choice | null) => unknown} act With null for a new entity.
   */
  pick(title, choices, mayBeNew, act) {
    const list = html("div", { role: "listbox", "aria-label": "Entities" });
    const placeholder = "Type a name, or click a mention";
    const field = html("input", { type: "text", placeholder, dir: "auto", "aria-label": title });
    let [place, shown] = [0, /** @type {(Choice | null)[]} */ ([])];
    const choose = (/** @type {Choice | null} */ choice) => this.finish(() => act(choice));
    const draw = async (/** @type {number} */ wanted) => {
      const found = named(await choices, field.value).slice(0, MOST_CHOICES);
      shown = mayBeNew && !field.value.trim() ? [...found.slice(0, MOST_CHOICES - 1), null] : found;
      place = Math.max(0, Math.min(wanted, shown.length - 1));
      const rows = shown.map((each, at) => choiceRow(each, at === place, () => choose(each)));
      fill(list, ...rows, !rows.length && html("p", {}, "No entity has that name."));
    };
    field.addEventListener("input", () => draw(0));
    field.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      draw((place + step + shown.length) % shown.length);
    });
    const submit = async () => {
      await draw(place);
      if (shown.length && field.isConnected) choose(shown[place]);
    };
    this.ask(title, field, submit, list);
    this.answer = choose;
    draw(0);
  }

  /** @param {Choice | null} choice Whether it was taken for the entity that is being picked. */
  offer(choice) {
    const { answer } = this;
    if (choice) answer?.(choice);
    return answer !== null;
  }
}

/**
 * @param {Choice | null} choice
 * @param {boolean} isSelected
 * @param {() => void} click
 */
function choiceRow(choice, isSelected, click) {
  const attributes = { role: "option", "aria-selected": String(isSelected), click };
  if (!choice) return html("div", attributes, html("i", {}, "+"), html("b", {}, "A new entity"));
  return html(
    "div",
    attributes,
    html("i", { class: "cv-ed-dot", style: choice.colour && `--cv-entity: ${choice.colour}` }),
    html("b", { dir: "auto" }, choice.name),
    html("span", {}, choice.aliases.join(", ")),
    html("small", {}, choice.size.toLocaleString("en")),
  );
}
