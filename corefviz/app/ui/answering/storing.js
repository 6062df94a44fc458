// What every tab with a store has: a line of keys, a mark that all is saved, and the export.

import { selectField } from "../../../web/controls.js";
import { fill, html } from "../../../web/dom.js";
import { downloadFile, fromBase64 } from "../files.js";
import { KeyLine } from "./keys.js";

/** @import { Kernel } from "../channel.js" */
/** @import { Move } from "./keys.js" */
/** @import { ExportedFile, SessionScreen } from "./messages.js" */

/** @typedef {{export: [{formatName: string}, ExportedFile]}} ExportRequest */

const RESOLVING = "Resolving the documents…";

export class Storing {
  saved = html("span", { class: "cv-lb-saved" });

  /**
   * @param {{element: HTMLElement, kernel: Pick<Kernel<ExportRequest, unknown>, "ask">}} tab
   * @param {() => Move[]} moves
   */
  constructor({ element, kernel }, moves) {
    this.kernel = kernel;
    this.line = new KeyLine(moves, element);
  }

  /** @param {string} error */
  interrupt = (error) => this.line.interrupt(error);

  /** @param {() => unknown} act */
  enqueue = (act) => this.line.enqueue(act);

  /**
   * For the bar: where the answers go, and the export of the corpus.
   * @param {Pick<SessionScreen, "store" | "isTemporary" | "format">} session
   * @param {Record<string, string>} formats
   * @param {{format: string}} view
   * @param {string} [where] In words.
   */
  storeControls(
    { store, isTemporary, format: own },
    formats,
    view,
    where = `Answers go to ${store}`,
  ) {
    const format = () => (view.format in formats ? view.format : own);
    return [
      isTemporary
        ? html("span", { class: "cv-lb-temporary" }, "Temporary store: it goes when corefviz stops")
        : html("span", { class: "cv-lb-store", title: store }, where),
      fill(this.saved),
      selectField("Export as", Object.entries(formats), format(), (picked) => {
        view.format = picked;
      }),
      html("button", { click: () => this.exportAs(format()) }, "Export corpus"),
    ];
  }

  /** @param {string} formatName */
  exportAs(formatName) {
    this.download(() => this.kernel.ask("export", { formatName }, this.interrupt));
  }

  /** @param {() => Promise<ExportedFile | undefined>} fetch */
  download(fetch) {
    this.enqueue(async () => {
      this.line.say(RESOLVING);
      const file = await fetch();
      if (this.line.message.textContent === RESOLVING) this.line.say("");
      if (!file) return;
      downloadFile(file.name, fromBase64(file.content));
      this.line.say([`Exported ${file.name}.`, ...file.notes].join(" "));
    });
  }
}
