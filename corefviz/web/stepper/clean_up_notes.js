// One rule of the clean-up, and what it removed.

import { html } from "../dom.js";
import { LineWindow } from "./line_window.js";
import { quoted, withQuotes } from "./mention_quotes.js";
import { removalWords } from "./step_words.js";

/** @import { Replay } from "./replay.js" */
/** @import { Stage } from "./messages.js" */

const FIRST_REMOVALS = 8;
const LONG_LIST_REMOVALS = 500;
const REMOVAL_HEIGHT = 20;

/**
 * @param {Replay} replay
 * @param {Stage} stage
 */
export function cleanUpNotes(replay, stage) {
  const { rule, removals } = stage;
  const item = (/** @type {Stage["removals"][number]} */ removal) =>
    html(
      "li",
      {},
      quoted(replay, removal[0]),
      " ",
      ...withQuotes(replay, removalWords(replay, stage, removal)),
    );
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
      html("h3", {}, `Clean-up: ${rule.title}`),
      html(
        "span",
        { class: `cv-total ${removals.length ? "cv-against" : ""}` },
        `${removals.length || "none"} removed`,
      ),
    ),
    html("p", {}, rule.explanation),
    list,
    removals.length > FIRST_REMOVALS && more,
  ];
}
