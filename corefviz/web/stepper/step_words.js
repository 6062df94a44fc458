// Putting a step's mentions and numbers into the wordings that the trace brings.

import { counted } from "../wording.js";

/** @import { MergeMessage, Stage } from "./messages.js" */
/** @import { Replay } from "./replay.js" */

/** @typedef {string | {mention: number, side?: number}} Phrase Text, or a mention to quote. */

/** @param {MergeMessage} merge The mention that stands for each of its entities. */
export function namedBy({ left, right, witness }) {
  return witness ?? [left, right];
}

/**
 * What follows the mention that names one of the two entities.
 * @param {Uint8Array} sides
 * @param {number} side
 */
export function others(sides, side) {
  let count = -1;
  for (const own of sides) if (own === side) count++;
  return count > 0 ? `and ${count.toLocaleString("en")} more` : "";
}

/**
 * @param {Replay} replay
 * @param {MergeMessage} merge
 * @param {string} reason
 */
export function voteWords(replay, merge, reason) {
  const pair = namedBy(merge);
  return filled(reason, (name) => {
    const place = Number(name === "right");
    const [own, other] = [pair[place], pair[1 - place]];
    const isAlike = replay.text(own).toLowerCase() === replay.text(other).toLowerCase();
    const which = own < other ? "the earlier " : "the later ";
    return [isAlike ? which : "", { mention: own, side: place + 1 }];
  });
}

/**
 * @param {Replay} replay
 * @param {Stage} stage
 * @param {Stage["removals"][number]} removal
 */
export function removalWords({ systems, trace }, { rule }, [mention, detail]) {
  const number = Number(detail);
  return filled(rule.reason, (name) => {
    if (name === "instead") return [{ mention: number }];
    if (name === "support") return [`${Math.round(100 * number)}%`];
    if (name === "partners") return [number ? counted(number, "mention") : "no mention"];
    return [systems[trace.groups.findIndex((groups) => groups[mention] >= 0)].letter];
  });
}

/**
 * @param {string} wording
 * @param {(name: string) => Phrase[]} lookUp What a name in braces stands for.
 */
function filled(wording, lookUp) {
  return wording.split(/\{(\w+)\}/).flatMap((part, place) => (place % 2 ? lookUp(part) : [part]));
}
