// The load report (what was read, repaired and matched by name), and the systems' profiles.

import { fill, html, retext } from "../../web/dom.js";
import { counted } from "../../web/wording.js";

/** @import { Contents, InputReport, NoteGroup, ProfileRow, ProfilesScreen, ReportScreen } from "./messages.js" */
/** @import { DataKernel } from "./tab.js" */

const COUNTED = /** @type {const} */ (["documents", "tokens", "mentions", "entities"]);

/**
 * @param {DataKernel} kernel
 * @param {ReportScreen} report
 */
export function reportParts(kernel, { inputs, repairs, renamings }) {
  const total = repairs.reduce((sum, { count }) => sum + count, 0);
  const heads = ["what was read", "format", ...COUNTED];
  return [
    html(
      "table",
      { class: "cv-read", "aria-label": "What was read" },
      html("thead", {}, html("tr", {}, ...heads.map((name) => html("th", { scope: "col" }, name)))),
      ...inputs.map(inputRead),
    ),
    html(
      "h4",
      { class: !total && "cv-sound" },
      total ? counted(total, "warning") : "✓ Nothing needed repair",
    ),
    ...repairs.map((group) => noteGroup(kernel, group)),
    ...renamings.map((group) => noteGroup(kernel, group, "names matched under another spelling")),
  ];
}

/** @param {InputReport} input */
function inputRead({ name, is_key, total, files }) {
  const click = () => {
    const isOpen = toggle.ariaExpanded !== "true";
    toggle.ariaExpanded = String(isOpen);
    fill(body, head);
    for (const file of isOpen ? files : []) {
      const start = file.source.startsWith(`${total.source}/`) ? total.source.length + 1 : 0;
      body.append(contentsRow(file, file.source.slice(start)));
    }
    toggle.focus();
  };
  const toggle = html(
    "button",
    { class: "cv-link", "aria-expanded": "false", click },
    counted(files.length, "file"),
  );
  const head = contentsRow(
    total,
    html("b", {}, name),
    is_key && html("mark", {}, "key"),
    files.length > 1 && toggle,
  );
  const body = html("tbody", {}, head);
  return body;
}

/**
 * @param {Contents} contents
 * @param {(Node | string | false)[]} title
 */
function contentsRow(contents, ...title) {
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, ...title),
    html("td", {}, contents.format),
    ...COUNTED.map((name) => html("td", {}, contents[name].toLocaleString("en"))),
  );
}

/**
 * @param {DataKernel} kernel
 * @param {NoteGroup} group
 * @param {string} [harmless] The title of a group that holds no warnings.
 */
function noteGroup(kernel, { kind, count, notes }, harmless) {
  const list = html("ul");
  const add = (/** @type {NoteGroup["notes"]} */ some) => {
    list.append(
      ...some.map(([place, message]) => html("li", {}, html("b", {}, place), " ", message)),
    );
    const left = count - list.children.length;
    retext(more, `${left.toLocaleString("en")} more…`);
    more.hidden = left <= 0;
  };
  const click = async () => {
    const skip = list.children.length;
    const some = await kernel.ask("notes", { kind, skip });
    // A double click asks for the same ones twice.
    if (some && skip === list.children.length) add(some);
  };
  const more = html("button", { class: "cv-link", click });
  add(notes);
  return html(
    "details",
    { class: harmless ? "cv-kind cv-harmless" : "cv-kind", open: true },
    html(
      "summary",
      {},
      html("span", {}, harmless ?? kind),
      html("small", {}, count.toLocaleString("en")),
    ),
    list,
    more,
  );
}

const HEADS = ["System", "Documents", "Mentions", "Singletons", "Remarks"];

/** @param {ProfilesScreen} screen */
export function profileParts({ systems, schemes, legend }) {
  const notes = schemes.map((note) => html("p", { class: "cv-kind" }, `${note}.`));
  if (!systems.length) return notes;
  const heads = HEADS.slice(0, systems.some(({ remarks }) => remarks.length) ? undefined : -1);
  return [
    html("h3", {}, "The systems"),
    html(
      "table",
      { "aria-label": "Profiles" },
      html("thead", {}, html("tr", {}, ...heads.map((name) => html("th", { scope: "col" }, name)))),
      html("tbody", {}, ...systems.map((system) => profileRow(system, heads.length))),
    ),
    html("p", { class: "cv-terms" }, legend),
    ...notes,
  ];
}

/**
 * @param {ProfileRow} profile
 * @param {number} columns
 */
function profileRow({ name, documents, mentions, singletonShare, remarks }, columns) {
  const cells = [
    documents.toLocaleString("en"),
    mentions.toLocaleString("en"),
    `${Math.round(100 * singletonShare)}%`,
    remarks.join("; "),
  ];
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, html("b", {}, name)),
    ...cells.slice(0, columns - 1).map((cell) => html("td", {}, cell)),
  );
}
