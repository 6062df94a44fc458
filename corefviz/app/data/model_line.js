// The saved model among the inputs.

import { crossButton } from "../../web/controls.js";
import { html, retext } from "../../web/dom.js";

/** @import { ModelLine } from "./messages.js" */
/** @import { DataKernel } from "./tab.js" */

export class ModelBar {
  text = html("span");

  /** @param {DataKernel} kernel */
  constructor(kernel) {
    this.element = html(
      "div",
      { class: "cv-line cv-model", role: "group", "aria-label": "Saved model" },
      html("p", { role: "status" }, html("b", {}, "Model "), this.text),
      crossButton("Remove the model", () => kernel.ask("removeModel", {})),
    );
  }

  /** @param {ModelLine | null} model */
  show(model) {
    this.element.hidden = !model;
    if (!model) return;
    const { source, systems, problem } = model;
    this.element.classList.toggle("cv-unfit", Boolean(problem));
    retext(
      this.text,
      problem
        ? `${problem}. Add, rename or untick systems above.`
        : `${source}, fitted on ${systems.join(", ")}. Learned merges by it, and needs no key.`,
    );
  }
}
