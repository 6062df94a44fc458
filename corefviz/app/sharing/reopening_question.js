// Asks before a saved state takes the place of work, whichever way the state came.

import { fill, html } from "../../web/dom.js";

/** @import { Kernel } from "../ui/kernel.js" */
/** @import { ExportDialogRequests, ReopeningQuestion } from "./messages.js" */

/** @param {Kernel<ExportDialogRequests, ReopeningQuestion | null>} kernel */
export function reopeningQuestion(kernel) {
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
