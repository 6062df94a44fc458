// The Export button and its dialog. An answer is shown only if it is to the latest question.

import { crossButton } from "../ui/controls.js";
import { fill, html, icon, retext } from "../ui/dom.js";
import { downloadFile, fromBase64, sendState } from "../ui/files.js";
import { ExportChoices } from "./export_choices.js";
import { exportPreview, exportRecipe } from "./export_preview.js";

/** @import { Exported } from "./types.js" */
/** @import { Kernel } from "../ui/kernel.js" */
/** @import { PageState } from "../page_state.js" */

const TYPING_MS = 350;
const EXPORT_SHAPE =
  "M8 11L3.5 6.5l1-1 2.8 2.8V1h1.4v7.3l2.8-2.8 1 1zM1 10h1.4v3.6h11.2V10H15v5H1z";

export class ExportDialog {
  visit = "";
  question = 0;
  timer = 0;
  exported = /** @type {Exported | null} */ (null);
  title = html("h2");
  stage = html("div", {
    class: "cv-ex-stage",
    role: "region",
    "aria-label": "Preview",
    tabindex: 0,
  });
  notes = html("div", { class: "cv-ex-notes", role: "alert" });
  recipe = html("div", { class: "cv-ex-recipe" });
  status = html("p", { role: "status" });

  /**
   * @param {Kernel} kernel
   * @param {PageState} page
   */
  constructor(kernel, page) {
    this.kernel = kernel;
    this.page = page;
    this.choices = new ExportChoices((isTyping) => this.prepare(isTyping));
    this.button = html(
      "button",
      { class: "cv-ex-open", "aria-haspopup": "dialog", click: () => this.open() },
      icon(EXPORT_SHAPE),
      "Export",
    );
    this.save = html("button", { class: "cv-main", click: () => this.download() }, "Download");
    this.file = html("input", { type: "file", hidden: true, change: () => this.reopen() });
    const keep = (/** @type {Event} */ event) => event.stopPropagation();
    this.element = html(
      "dialog",
      {
        class: "cv-ex",
        "aria-label": "Export",
        keydown: (/** @type {KeyboardEvent} */ event) => this.press(event),
        close: () => this.element.open || this.end(),
        click: keep,
        change: keep,
      },
      html(
        "header",
        {},
        this.title,
        crossButton("Close", () => this.element.close()),
      ),
      this.choices.list,
      html("div", { class: "cv-ex-work" }, this.choices.bar, this.stage, this.notes, this.recipe),
      html(
        "footer",
        {},
        html("button", { click: () => this.file.click() }, "Open a saved state…"),
        this.file,
        this.status,
        this.save,
      ),
    );
  }

  async open() {
    this.end();
    const visit = String(Math.random());
    this.visit = visit;
    retext(this.title, `Export from ${this.page.shell.current.name}`);
    this.wait("Preparing…");
    this.element.showModal();
    const page = await this.page.facts();
    const { offers, error } = await this.kernel.ask("export_begin", { visit, page });
    if (visit !== this.visit) return this.kernel.tell("export_end", { visit });
    if (error) return this.refuse(error);
    this.choices.show(offers, this.page.tablesInView());
    /** @type {HTMLElement | null} */ (this.choices.list.querySelector(":checked"))?.focus();
  }

  end() {
    if (this.visit) this.kernel.tell("export_end", { visit: this.visit });
    this.visit = "";
    this.choices.clear();
    this.wait("");
  }

  /**
   * Takes down whatever was shown, and drops any answer that is on its way.
   * @param {string} text
   */
  wait(text) {
    clearTimeout(this.timer);
    this.question += 1;
    this.exported = null;
    this.save.ariaDisabled = this.stage.ariaBusy = "true";
    fill(this.stage, html("p", { class: "cv-ex-waiting" }, html("progress"), text));
    for (const part of [this.notes, this.recipe, this.status]) fill(part);
    return this.question;
  }

  /** @param {boolean} isTyping */
  prepare(isTyping) {
    const question = this.wait(this.page.isComputing() ? "Waiting for the results…" : "Drawing…");
    const ask = async () => {
      const answer = await this.kernel.ask("export_make", {
        visit: this.visit,
        ...this.choices.order,
      });
      if (question === this.question) this.show(answer);
    };
    this.timer = window.setTimeout(ask, isTyping ? TYPING_MS : 0);
  }

  /** @param {Exported} exported */
  show(exported) {
    if (exported.error) return this.refuse(exported.error);
    this.exported = exported;
    this.save.ariaDisabled = this.stage.ariaBusy = "false";
    this.choices.follow(exported);
    fill(this.stage, exportPreview(exported, this.choices.offer?.label ?? ""));
    fill(this.notes, ...exported.notes.map((note) => html("p", {}, note)));
    const announce = (/** @type {string} */ news) => retext(this.status, news);
    fill(this.recipe, ...exportRecipe(exported, (file) => this.fetchNeeded(file), announce));
    const kilobytes = Math.ceil((0.75 * exported.content.length) / 1000).toLocaleString("en");
    announce([exported.file, exported.size, `${kilobytes} kB`].filter(Boolean).join(" · "));
  }

  /** @param {string} message */
  refuse(message) {
    this.stage.ariaBusy = "false";
    fill(this.stage, html("p", { class: "cv-alert", role: "alert" }, message));
  }

  download() {
    if (this.exported) downloadFile(this.exported.file, fromBase64(this.exported.content));
  }

  /** @param {string} file */
  async fetchNeeded(file) {
    const answer = await this.kernel.ask("export_needed", { visit: this.visit, file });
    if (answer.error) fill(this.notes, html("p", {}, answer.error));
    else downloadFile(file, answer);
  }

  async reopen() {
    const [file] = this.file.files ?? [];
    // Or else picking the same file again would be no change.
    this.file.value = "";
    if (!file) return;
    retext(this.status, `Opening ${file.name}…`);
    const { error } = await sendState(this.kernel, file);
    fill(this.status);
    if (error) fill(this.notes, html("p", { class: "cv-alert" }, error));
    else this.element.close();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // Neither the stepper behind us nor a notebook may act on it.
    event.stopPropagation();
    const ends = [this.element.querySelector("button"), this.save];
    const [from, to] = event.shiftKey ? ends : ends.toReversed();
    const isLeaving = event.key === "Tab" && event.target === from;
    if (event.key === "Escape") this.element.close();
    else if (isLeaving) to?.focus();
    else return;
    event.preventDefault();
  }
}
