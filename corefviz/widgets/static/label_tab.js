// The Label tab.

import { html } from "./dom.js";

/** @import { Kernel } from "./kernel.js" */

export class LabelTab {
  name = "Label";
  heading = html("div", { class: "cv-heading" });
  element = html("div", { class: "cv-panel" }, "Labelling is not built yet.");

  /**
   * @param {Kernel} kernel
   * @param {() => void} openLearn
   */
  constructor(kernel, openLearn) {
    this.kernel = kernel;
    this.openLearn = openLearn;
  }

  connect() {}

  setOpen() {}

  /** @returns {Record<string, () => void>} */
  keys() {
    return {};
  }

  close() {}
}
