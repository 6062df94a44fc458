// What an export looks like, and how to make it again.

import { html, retext } from "../../web/dom.js";
import { resultGrid } from "../../web/table/result_table.js";
import { fromBase64 } from "../ui/files.js";

/** @import { Exported } from "./messages.js" */

const PREVIEW_CHARACTERS = 6000;
const COPIED_MS = 2000;

/**
 * @param {Exported} exported
 * @param {string} label
 */
export function exportPreview(exported, label) {
  const { picture, width, table, summary, purpose, excerpt, content, file } = exported;
  const title = `Preview: ${label}`;
  if (picture) {
    return html("img", {
      class: `cv-ex-${width}`,
      src: `data:image/png;base64,${picture}`,
      alt: title,
    });
  }
  if (summary) {
    const lines = Object.entries(summary).flatMap(([term, text]) => [
      html("dt", {}, term),
      html("dd", {}, text),
    ]);
    return html(
      "div",
      { class: "cv-ex-sheet" },
      html("h3", {}, purpose),
      html("dl", {}, ...lines),
      excerpt && html("pre", { class: "cv-ex-excerpt" }, excerpt),
    );
  }
  const text = new TextDecoder().decode(fromBase64(content));
  // Inert, since a frame that had the keys would keep Escape and Tab to itself.
  if (!table) return html("iframe", { sandbox: "allow-scripts", inert: true, title, srcdoc: text });
  const source = text.slice(0, PREVIEW_CHARACTERS) + (text.length > PREVIEW_CHARACTERS ? "…" : "");
  return html(
    "div",
    { class: "cv-ex-sheet" },
    html("h3", {}, table.title),
    resultGrid(table),
    html("p", {}, table.notes.join(" ")),
    html("h3", {}, file),
    html("pre", {}, source),
  );
}

/**
 * @param {Exported} exported
 * @param {(file: string) => void} fetchNeeded
 * @param {(news: string) => void} announce
 */
export function exportRecipe({ signature, recipe }, fetchNeeded, announce) {
  const { command, call, remark, needs } = recipe;
  const lines = Object.entries({ Signature: signature, Command: command, Python: call });
  return [
    ...lines.map(([label, text]) => text && copyLine(label, text, announce)),
    html(
      "p",
      {},
      remark,
      needs && html("button", { click: () => fetchNeeded(needs) }, `Download ${needs}`),
    ),
  ];
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(news: string) => void} announce
 */
function copyLine(label, text, announce) {
  const code = html("code", {}, text);
  const click = async () => {
    try {
      await navigator.clipboard.writeText(text);
      retext(button, "Copied");
      announce(`${label} copied.`);
      setTimeout(() => retext(button, "Copy"), COPIED_MS);
    } catch {
      // A page that is neither local nor on https has no clipboard.
      getSelection()?.selectAllChildren(code);
      announce("Selected. Press Ctrl+C to copy.");
    }
  };
  const button = html("button", { "aria-label": `Copy ${label}`, click }, "Copy");
  return html("div", { role: "group", "aria-label": label }, html("span", {}, label), code, button);
}
