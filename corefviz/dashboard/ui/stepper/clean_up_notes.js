// One rule of the clean-up, and what it removed.

import { html } from "../dom.js";
import { counted } from "../wording.js";
import { LineWindow } from "./line_window.js";
import { quoted } from "./mention_quotes.js";

/** @import { Child } from "../dom.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Stage } from "./types.js" */

const FIRST_REMOVALS = 8;
const LONG_LIST_REMOVALS = 500;
const REMOVAL_HEIGHT = 20;

/**
 * @param {Replay} replay
 * @param {Stage} stage
 */
export function cleanUpNotes(replay, { rule, removals }) {
  const [title, explanation] = {
    lone: [
      "mentions that only one system found",
      replay.settings.lone === "paper"
        ? "Such a mention stays only if its own system links it to exactly one mention that several systems found."
        : "Only mentions that several systems found stay.",
    ],
    nested: [
      "nested mentions in one entity",
      "The one that most systems found stays, or the shorter on a tie.",
    ],
    minority: [
      "mentions that most systems lack",
      "A mention stays if more than half the votes found it.",
    ],
    variant: [
      "boundary variants",
      "Of spans that stand for one mention, the likeliest stays; it has had the links of them all.",
    ],
    doubtful: [
      "doubtful mentions",
      "A mention that joined no entity stays only if it is likely enough, by a learned cut-off.",
    ],
    singleton: [
      "singletons",
      "Entities of one mention are dropped, as the singleton setting asks.",
    ],
  }[rule];
  const item = (/** @type {[number, number]} */ [mention, detail]) =>
    html("li", {}, quoted(replay, mention), ...removalReason(replay, rule, mention, detail));
  const list = html("ul", { class: "cv-removals" }, ...removals.slice(0, FIRST_REMOVALS).map(item));
  const showAll = () => {
    const pane = /** @type {HTMLElement} */ (more.parentElement);
    pane.focus();
    more.remove();
    if (removals.length <= LONG_LIST_REMOVALS) {
      return list.append(...removals.slice(FIRST_REMOVALS).map(item));
    }
    const lines = new LineWindow(pane, list, (line) => item(removals[line]));
    const draw = () => (list.isConnected ? lines.draw() : pane.removeEventListener("scroll", draw));
    pane.addEventListener("scroll", draw);
    lines.estimate(removals.map(() => REMOVAL_HEIGHT));
    lines.draw();
  };
  const more = html("button", { class: "cv-more", click: showAll }, `Show all ${removals.length}`);
  return [
    html(
      "div",
      { class: "cv-headline" },
      html("h3", {}, `Clean-up: ${title}`),
      html(
        "span",
        { class: `cv-total ${removals.length ? "cv-against" : ""}` },
        `${removals.length || "none"} removed`,
      ),
    ),
    html("p", {}, explanation),
    list,
    removals.length > FIRST_REMOVALS && more,
  ];
}

/**
 * @param {Replay} replay
 * @param {Stage["rule"]} rule
 * @param {number} mention
 * @param {number} detail
 * @returns {Child[]}
 */
function removalReason(replay, rule, mention, detail) {
  const { systems, trace, settings } = replay;
  if (rule === "singleton") return [];
  if (rule === "nested" || rule === "variant") return [" gives way to ", quoted(replay, detail)];
  if (rule === "minority") return [` has ${Math.round(100 * detail)}% of the votes`];
  if (rule === "doubtful") return [` is ${Math.round(100 * detail)}% likely`];
  const finder = systems[trace.groups.findIndex((groups) => groups[mention] >= 0)];
  const partners = detail ? counted(detail, "mention") : "no mention";
  return [
    ` only in ${finder.letter}`,
    settings.lone === "paper" && `, which links it to ${partners} that others found`,
  ];
}
