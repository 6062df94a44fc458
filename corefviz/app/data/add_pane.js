// The three ways to add an input: files, a path, and pasted text.

import { html, icon, retext } from "../../web/dom.js";
import { Draft } from "../ui/drafts.js";
import { fileItem, folderItem, sendItems, textItem } from "./upload.js";

/** @import { DataScreen } from "./messages.js" */
/** @import { Picked } from "./upload.js" */
/** @import { DataKernel } from "./tab.js" */

const EXAMPLE = `# harbour
[Mara Ellis|mara] mended [[her|mara] boat|boat].
[Tom|tom] came to watch [her|mara] work.
[She|mara] asked [him|tom] to paint [it|boat].
`;
const PASTE_NOTES = {
  draft: "In markup, equal labels corefer. Plain text goes to our three small resolvers.",
  unkept: "This text is too long to outlast a reload. Press Add text to keep it.",
  added: "The next paste replaces this text. Or edit it, and add it again.",
};
const UPLOAD_SHAPE =
  "M8 1l4.5 4.5-1 1L8.7 3.7V11H7.3V3.7L4.5 6.5l-1-1zM1 10h1.4v3.6h11.2V10H15v5H1z";

/**
 * @param {DataKernel} kernel
 * @param {DataScreen} screen
 */
export function addPane(kernel, { formats, mostMegabytes }) {
  return html(
    "section",
    { class: "cv-add", "aria-label": "Add a system or a key" },
    html(
      "div",
      { class: "cv-drop" },
      html("h3", {}, icon(UPLOAD_SHAPE), "Drop systems, a key or plain text here"),
      html(
        "p",
        { title: new Intl.ListFormat("en-GB", { type: "disjunction" }).format(formats) },
        `CoNLL, resolvers' JSON, brat or brackets: ${formats.length} formats in all.`,
        html("br"),
        `Up to ${mostMegabytes} MB a file. A folder is one system. A saved state reopens, and a model is applied.`,
      ),
      html(
        "div",
        { class: "cv-buttons" },
        ...picker(kernel, "Choose files", "multiple", (files) =>
          files.map((file) => fileItem(file.name, file)),
        ),
        ...picker(kernel, "Choose a folder", "webkitdirectory", (files) => [folderItem(files)]),
      ),
    ),
    pathForm(kernel),
    pasteForm(kernel),
  );
}

/**
 * @param {DataKernel} kernel
 * @param {string} label
 * @param {string} kind An attribute of the file input.
 * @param {(files: File[]) => Picked[]} pack
 */
function picker(kernel, label, kind, pack) {
  const change = () => {
    const files = [...(input.files ?? [])];
    // Or else picking the same files again would be no change.
    input.value = "";
    if (files.length) sendItems(kernel, pack(files));
  };
  const input = html("input", { type: "file", hidden: true, [kind]: true, change });
  return [html("button", { click: () => input.click() }, label), input];
}

/**
 * Keeps a field's text over a reload. What is pasted takes the place of a text that is spent: an
 * example, or one that has been added and not edited since.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} name
 * @param {(state: keyof PASTE_NOTES) => void} [changed]
 * @returns {() => void} Says that the text has been added.
 */
function reusable(field, name, changed = () => {}) {
  const [draft, added] = [new Draft(name), new Draft(`${name}-added`)];
  const example = field.value;
  const isAdded = () => added.text !== null;
  if (draft.text === null) added.forget();
  field.value = draft.text ?? example;
  changed(isAdded() ? "added" : "draft");
  field.addEventListener("input", () => {
    added.forget();
    changed(draft.keep(field.value) ? "draft" : "unkept");
  });
  field.addEventListener("paste", () => {
    const hasSelection = field.selectionStart !== field.selectionEnd;
    if (field.value === example || (isAdded() && !hasSelection)) field.select();
  });
  return () => {
    added.keep("");
    changed("added");
  };
}

/** @param {DataKernel} kernel */
function pathForm(kernel) {
  const path = html("input", {
    type: "text",
    spellcheck: "false",
    placeholder: "a file or folder where corefviz runs",
  });
  const spend = reusable(path, "path");
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    kernel.ask("addPath", { path: path.value });
    spend();
    path.select();
  };
  return html(
    "form",
    { class: "cv-line", submit },
    html("label", { class: "cv-field" }, "Or give a path", path),
    html("button", {}, "Add path"),
  );
}

/** @param {DataKernel} kernel */
function pasteForm(kernel) {
  const text = html("textarea", { spellcheck: "false", "aria-label": "Pasted text" }, EXAMPLE);
  const note = html("p", { class: "cv-terms" });
  const spend = reusable(text, "paste", (state) => retext(note, PASTE_NOTES[state]));
  const click = () => {
    sendItems(kernel, [textItem(text.value)]);
    spend();
  };
  return html(
    "div",
    { class: "cv-paste" },
    html(
      "div",
      { class: "cv-line" },
      html("span", { class: "cv-field" }, "Or paste any format, or plain English text."),
      html("button", { click, "data-once": true }, "Add text"),
    ),
    text,
    note,
  );
}
