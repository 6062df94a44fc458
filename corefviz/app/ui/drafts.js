// What has been typed and not yet sent. It outlasts a reload, and goes with the browser tab.

/** A browser keeps some five million for all that a tab stores, and the views need room too. */
const MOST_DRAFT_CHARACTERS = 4_000_000;

export class Draft {
  /** @param {string} name */
  constructor(name) {
    this.key = `corefviz-draft-${name}`;
  }

  get text() {
    return sessionStorage.getItem(this.key);
  }

  /**
   * @param {string} text
   * @returns {boolean} Whether there was room for it.
   */
  keep(text) {
    this.forget();
    if (text.length > MOST_DRAFT_CHARACTERS) return false;
    try {
      sessionStorage.setItem(this.key, text);
      return true;
    } catch {
      return false;
    }
  }

  forget() {
    sessionStorage.removeItem(this.key);
  }

  /**
   * The field begins with the draft, if there is one, and its edits are kept.
   * @param {HTMLInputElement} field
   */
  follow(field) {
    field.value = this.text ?? field.value;
    field.addEventListener("input", () => this.keep(field.value));
    return field;
  }
}
