// The keys that answer: their buttons, and the line in which presses wait for the store.

import { fill, html } from "../../../web/dom.js";
import { counted } from "../../../web/wording.js";

/**
 * @typedef {object} Move Something that the person can do now.
 * @property {string[]} keys By lower-case name, with `shift+` in front where that matters.
 * @property {() => unknown} act
 * @property {[cap: string, text: string]} [button]
 * @property {string} [hint] Where the button's text does not say it all.
 */

const TAB_IDENTITY = "corefviz-label-tab";
const PLAIN_KEYS = [..."abcdefghijklmnostuxy0123456789", "enter", "escape", "backspace"];
const ARROW_KEYS = ["arrowleft", "arrowright", "arrowup", "arrowdown"];
const SLOW_STORE_MS = 4000;
const STALLED = "corefviz has not replied, so this is not saved yet. Later keys are ignored.";

export class KeyLine {
  /**
   * @param {() => Move[]} moves Those that are possible now.
   * @param {HTMLElement} tab
   */
  constructor(moves, tab) {
    this.moves = moves;
    this.tab = tab;
    this.waiting = /** @type {(() => unknown)[]} */ ([]);
    this.isWorking = this.isStalled = this.isHeldDown = false;
    this.drawn = "";
    this.buttons = html("div", { class: "cv-lb-keys", role: "group", "aria-label": "Answers" });
    this.message = html("p", { class: "cv-lb-message", role: "status" });
    this.element = html("div", {}, this.message, this.buttons);
    this.noteRepeat = (/** @type {KeyboardEvent} */ { repeat }) => {
      this.isHeldDown = repeat;
    };
    addEventListener("keydown", this.noteRepeat, true);
  }

  /**
   * A key that is held down answers once.
   * @param {boolean} isShifted
   * @param {string[]} [more] The tab's own, as in a `Move`.
   * @returns {Record<string, () => void>}
   */
  keys(isShifted, more = []) {
    const type = (/** @type {string} */ key) => {
      // A button with the focus would keep Enter to itself, and a tab the arrows too.
      this.focusApp();
      this.press(key);
    };
    const named = (/** @type {string} */ key) =>
      isShifted && more.includes(`shift+${key}`) ? `shift+${key}` : key;
    return Object.fromEntries([
      ...[...PLAIN_KEYS, ...more].map((key) => [key, () => this.isHeldDown || type(named(key))]),
      ...ARROW_KEYS.map((key) => [key, () => type(isShifted ? `shift+${key}` : key)]),
    ]);
  }

  /** @param {string} key */
  press(key) {
    if (this.isStalled) return;
    this.enqueue(() => {
      const move = this.moves().find(({ keys }) => keys.includes(key));
      if (move) this.say("");
      else if (key.trim().length === 1) this.interrupt(`${key.toUpperCase()} does nothing here.`);
      return move?.act();
    });
  }

  /** @param {() => unknown} act */
  async enqueue(act) {
    this.waiting.push(act);
    if (this.isWorking) return;
    this.isWorking = true;
    this.tab.ariaBusy = "true";
    try {
      while (this.waiting.length) await this.perform(this.waiting.splice(0, 1)[0]);
    } finally {
      this.isWorking = false;
      this.tab.ariaBusy = "false";
    }
  }

  /** @param {() => unknown} act */
  async perform(act) {
    // Someone who sees no effect presses again, and must not answer questions still unseen.
    const stall = () => {
      this.isStalled = true;
      this.waiting.length = 0;
      if (!this.message.textContent) this.say(STALLED, true);
    };
    const timer = setTimeout(stall, SLOW_STORE_MS);
    try {
      await act();
    } finally {
      clearTimeout(timer);
      this.isStalled = false;
    }
    if (this.message.textContent === STALLED) this.say("");
    this.draw();
  }

  /**
   * Something unforeseen has come up, which the keys that are waiting were not meant for.
   * @param {string} problem
   */
  interrupt(problem) {
    const dropped = this.waiting.splice(0).length;
    const note = dropped ? `Ignored: ${counted(dropped, "later key")}.` : "";
    this.say([problem.replace(/[^.]$/, "$&."), note].join(" ").trim(), true);
  }

  /**
   * @param {string} text
   * @param {boolean} [isProblem]
   */
  say(text, isProblem = false) {
    this.message.textContent = text;
    this.message.classList.toggle("cv-lb-problem", isProblem);
  }

  draw() {
    const moves = this.moves().filter(({ button }) => button);
    const drawn = `${moves.map(({ button }) => button)}`;
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const buttons = moves.map(({ keys: [key], button, hint }) => {
      const [cap, text] = button ?? [];
      const attributes = {
        class: !text && "cv-lb-bare",
        "data-key": key,
        "data-repeats": key.startsWith("arrow"),
        "aria-label": hint,
        title: hint,
      };
      const click = () => this.press(key);
      return html("button", { ...attributes, click }, html("kbd", {}, cap), text);
    });
    this.keepingFocus(() => fill(this.buttons, ...buttons));
  }

  /**
   * In a notebook, the keys would go to the page once the focused element has gone.
   * @param {() => unknown} change
   */
  keepingFocus(change) {
    const hadFocus = this.tab.matches(":focus-within");
    change();
    if (hadFocus && !this.tab.matches(":focus-within")) this.focusApp();
  }

  focusApp() {
    const app = /** @type {HTMLElement | null} */ (this.tab.closest(".cv-app"));
    app?.focus({ preventScroll: true });
  }

  close() {
    removeEventListener("keydown", this.noteRepeat, true);
  }
}

/** It outlasts a reload. It is put away only as the page goes, so a duplicated tab gets its own. */
export function tabIdentity() {
  const page = /** @type {any} */ (globalThis);
  if (!page[TAB_IDENTITY]) {
    page[TAB_IDENTITY] =
      sessionStorage.getItem(TAB_IDENTITY) ?? Math.random().toString(36).slice(2);
    sessionStorage.removeItem(TAB_IDENTITY);
    addEventListener("pagehide", () => sessionStorage.setItem(TAB_IDENTITY, page[TAB_IDENTITY]));
  }
  return page[TAB_IDENTITY];
}
