// The Export button and its dialog. An answer is shown only if it is to the latest question.

import { crossButton } from "../../web/controls.js";
import { fill, html, icon, retext } from "../../web/dom.js";
import { CHUNK_BYTES, downloadFile, fromBase64 } from "../ui/files.js";
import { ExportChoices } from "./export_choices.js";
import { exportPreview, exportRecipe } from "./export_preview.js";

/** @import { PageView } from "../messages.js" */
/** @import { Host, Tab } from "../ui/host.js" */
/** @import { Kernel } from "../ui/channel.js" */
/** @import { ExportDialogRequests, Exported, ReopeningQuestion } from "./messages.js" */

const TYPING_MS = 350;
const EXPORT_SHAPE =
  "M8 11L3.5 6.5l1-1 2.8 2.8V1h1.4v7.3l2.8-2.8 1 1zM1 10h1.4v3.6h11.2V10H15v5H1z";

export class ExportDialog {
  opening = "";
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
   * @param {Kernel<ExportDialogRequests, ReopeningQuestion | null>} kernel
   * @param {Host} host
   * @param {{current: Tab, view: () => PageView}} page
   */
  constructor(kernel, host, page) {
    this.host = host;
    this.kernel = kernel;
    this.page = page;
    host.element.append(reopeningQuestion(kernel));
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
    const opening = String(Math.random());
    this.opening = opening;
    retext(this.title, `Export from ${this.page.view().tab}`);
    const question = this.wait("Preparing…");
    this.element.showModal();
    this.host.stepper?.pause();
    await this.host.settled();
    if (opening !== this.opening) return;
    const details = { opening, page: this.page.view() };
    const entries = await this.kernel.ask("begin", details, (error) =>
      this.refuse(error, question),
    );
    if (!entries || opening !== this.opening) return;
    const tables = [...this.page.current.element.querySelectorAll("[data-table]")];
    this.choices.show(
      entries,
      tables.map(
        (card) => card.getAttribute("data-entry") ?? card.getAttribute("data-table") ?? "",
      ),
    );
    /** @type {HTMLElement | null} */ (this.choices.list.querySelector(":checked"))?.focus();
  }

  end() {
    if (this.opening) this.kernel.ask("end", { opening: this.opening });
    this.opening = "";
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
    const { entry } = this.choices;
    const work = entry?.formats ? "Merging all documents…" : "Drawing…";
    const question = this.wait(entry?.isAwaited ? "Waiting for the results…" : work);
    const ask = async () => {
      const order = { opening: this.opening, ...this.choices.order };
      const made = await this.kernel.ask("make", order, (error) => this.refuse(error, question));
      if (made && question === this.question) this.show(made);
    };
    this.timer = window.setTimeout(ask, isTyping ? TYPING_MS : 0);
  }

  /** @param {Exported} exported */
  show(exported) {
    this.exported = exported;
    this.save.ariaDisabled = this.stage.ariaBusy = "false";
    this.choices.follow(exported);
    fill(this.stage, exportPreview(exported, this.choices.entry?.label ?? ""));
    fill(this.notes, ...exported.notes.map((note) => html("p", {}, note)));
    const announce = (/** @type {string} */ news) => retext(this.status, news);
    fill(this.recipe, ...exportRecipe(exported, (file) => this.fetchNeeded(file), announce));
    const kilobytes = Math.ceil((0.75 * exported.content.length) / 1000).toLocaleString("en");
    announce([exported.file, exported.size, `${kilobytes} kB`].filter(Boolean).join(" · "));
  }

  /**
   * @param {string} message
   * @param {number} question
   */
  refuse(message, question) {
    if (question !== this.question) return;
    this.stage.ariaBusy = "false";
    fill(this.stage, html("p", { class: "cv-alert", role: "alert" }, message));
  }

  download() {
    if (this.exported) downloadFile(this.exported.file, fromBase64(this.exported.content));
  }

  /** @param {string} file */
  async fetchNeeded(file) {
    const content = await this.kernel.ask("needed", { opening: this.opening, file }, this.complain);
    if (content) downloadFile(file, content);
  }

  /** @param {string} error */
  complain = (error) => {
    fill(this.notes, html("p", { class: "cv-alert" }, error));
  };

  async reopen() {
    const [file] = this.file.files ?? [];
    // Or else picking the same file again would be no change.
    this.file.value = "";
    if (!file) return;
    retext(this.status, `Opening ${file.name}…`);
    const { error, isOpened } = await this.sendState(file);
    fill(this.status);
    if (error) this.complain(error);
    else if (isOpened) this.element.close();
  }

  /**
   * @param {File} file
   * @returns {Promise<{error: string, isOpened: boolean}>} It is neither if the user said no.
   */
  async sendState(file) {
    const { name, size } = file;
    let [refusal, isOpened] = ["", false];
    const refuse = (/** @type {string} */ error) => {
      refusal = error;
    };
    try {
      for (let start = 0; !refusal && start < Math.max(size, 1); start += CHUNK_BYTES) {
        const chunk = await file.slice(start, start + CHUNK_BYTES).arrayBuffer();
        const details = { chunk, start, size, name };
        isOpened = Boolean(await this.kernel.ask("receiveState", details, refuse));
      }
    } catch {
      refuse(`${name}: it was moved or changed after it was picked; choose it again`);
    }
    return { error: refusal, isOpened };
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

/**
 * Asks before a saved state takes the place of work, whichever way the state came.
 * @param {Kernel<ExportDialogRequests, ReopeningQuestion | null>} kernel
 */
function reopeningQuestion(kernel) {
  const keep = (/** @type {Event} */ event) => event.stopPropagation();
  const answer = (/** @type {boolean} */ isSure) => kernel.ask("answer", { isSure });
  const element = html("dialog", {
    class: "cv-reopening",
    role: "alertdialog",
    "aria-label": "Open the saved state?",
    keydown: keep,
    click: keep,
    cancel: () => answer(false),
  });
  const show = () => {
    const question = kernel.screen;
    if (!question) return element.close();
    // After a reload, the question is there before the page is.
    if (!element.isConnected) return void requestAnimationFrame(show);
    const stay = html("button", { class: "cv-main", click: () => answer(false) }, "Keep my work");
    fill(
      element,
      html("h2", {}, `Open ${question.source}?`),
      html("p", {}, "A saved state takes the place of everything. Opening it will:"),
      html("ul", {}, ...question.losses.map((loss) => html("li", {}, loss))),
      html("footer", {}, html("button", { click: () => answer(true) }, "Open it anyway"), stay),
    );
    if (!element.open) element.showModal();
    stay.focus();
  };
  kernel.watch(show);
  return element;
}
