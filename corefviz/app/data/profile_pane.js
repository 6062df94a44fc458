// What the systems' outputs say of the systems.

import { html } from "../../web/dom.js";

/** @import { ProfileRow, ProfilesScreen } from "./messages.js" */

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
