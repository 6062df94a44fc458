import { html } from "./dom.js";

export class TeachTab {
  name = "Teach";
  heading = html("div", { class: "cv-heading" });
  element = html("div", { class: "cv-panel" });

  /** @param {...unknown} parts */
  constructor(...parts) {
    this.parts = parts;
  }

  connect() {}
  setOpen() {}
  keys() {
    return {};
  }
  close() {}
}
