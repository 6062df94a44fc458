// The public corpora: their terms, a button to download each, and then buttons to use it.

import { fill, html } from "../../web/dom.js";
import { Draft } from "../ui/drafts.js";

/** @import { DataScreen, CorpusCard } from "./messages.js" */
/** @import { DataKernel } from "./tab.js" */

export class CorporaPane {
  /**
   * @param {DataKernel} kernel
   * @param {CorpusCard[]} corpora
   */
  constructor(kernel, corpora) {
    this.kernel = kernel;
    this.mirror = html("input", {
      type: "text",
      spellcheck: "false",
      placeholder: "a folder or a URL; empty for GitHub",
    });
    new Draft("mirror").follow(this.mirror);
    this.actions = corpora.map(() => html("div", { class: "cv-buttons" }));
    this.element = html(
      "section",
      { class: "cv-corpora", "aria-label": "Public corpora" },
      ...corpora.map(({ title, summary, licence, credit, homepage }, place) =>
        html(
          "div",
          { class: "cv-offer", role: "group", "aria-label": title },
          html(
            "div",
            { class: "cv-line" },
            html(
              "h3",
              {},
              html("a", { href: homepage, target: "_blank", rel: "noreferrer" }, title),
            ),
            this.actions[place],
          ),
          html("p", {}, `${summary}.`),
          html("p", { class: "cv-terms" }, `${licence}. By ${credit}.`),
        ),
      ),
      html(
        "div",
        { class: "cv-line" },
        html("label", { class: "cv-field" }, "Local copy or mirror", this.mirror),
      ),
    );
  }

  /** @param {DataScreen} screen */
  show({ corpora, tasks }) {
    corpora.forEach(({ name, title, parts }, place) => {
      const isComing = tasks.some(({ topic }) => topic === name);
      const [box, stage] = [this.actions[place], `${parts.length} ${isComing}`];
      if (box.dataset.stage === stage) return;
      box.dataset.stage = stage;
      const click = () => this.kernel.ask("download", { name, mirror: this.mirror.value });
      if (!parts.length) {
        fill(
          box,
          html("button", { click, "aria-disabled": isComing && "true" }, `Download ${title}`),
        );
      } else {
        fill(
          box,
          html("span", { class: "cv-field" }, "Use as key"),
          ...parts.map((part) => this.useButton(part)),
        );
      }
    });
  }

  /** @param {string} name */
  useButton(name) {
    return html("button", { click: () => this.kernel.ask("useAsKey", { name }) }, name);
  }
}
