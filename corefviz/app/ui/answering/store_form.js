// The form that opens a session. It remembers the path of the store.

import { html, retext } from "../../../web/dom.js";
import { Draft } from "../drafts.js";

export class StoreForm {
  element = html("form", { class: "cv-lb-setup" });
  problem = html("p", { class: "cv-lb-refusal", role: "alert" });
  store = html("input", { type: "text" });
  storeField = html("label", { class: "cv-field" }, "Keep the answers in", this.store);

  /**
   * @param {string} tab
   * @param {(remembered: string | null) => string} path What the field begins with.
   */
  constructor(tab, path) {
    this.key = `corefviz-${tab}-store`;
    this.typed = new Draft(`${tab}-store`);
    this.store.value = path(sessionStorage.getItem(this.key));
    this.typed.follow(this.store);
  }

  /**
   * @param {HTMLElement[]} parts
   * @param {{refusal: string, start: string, starting?: string}} words
   * @param {(store: string) => Promise<void>} choose
   * @param {(() => void) | null} cancel
   */
  build(parts, { refusal, start, starting = start }, choose, cancel) {
    const button = html("button", { class: "cv-lb-start" }, start);
    this.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (button.textContent !== start) return;
      sessionStorage.setItem(this.key, this.store.value);
      this.typed.forget();
      retext(this.problem, "");
      retext(button, starting);
      await choose(this.store.value);
      retext(button, start);
    });
    const click = () => {
      this.typed.forget();
      cancel?.();
    };
    const back = cancel && html("button", { type: "button", click }, "Cancel");
    retext(this.problem, refusal);
    this.element.append(...parts, this.problem, html("div", { class: "cv-buttons" }, button, back));
    return this;
  }
}
