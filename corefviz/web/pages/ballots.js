// The votes on a pair that a student picked, without a kernel. What a change in the metric is
// worth, and in what words, comes from the method. A test holds this to `ballot_message`.

import { explain } from "../teach/explanation.js";
import { NO_CHANGE } from "../wording.js";

/** @import { Ballot, MergeMessage } from "../stepper/messages.js" */
/** @import { Replay } from "../stepper/replay.js" */
/** @import { PossibleVote } from "./messages.js" */

/**
 * @param {Replay} replay
 * @param {PossibleVote[]} possible
 * @param {number} step
 * @param {number[]} picks A mention of each entity.
 * @returns {Ballot}
 */
export function ballot(replay, possible, step, picks) {
  const { merges, groups } = replay.trace;
  const firsts = [...replay.firstMentions(step)];
  const [left, right] = picks.map((mention) => firsts[mention]).sort((a, b) => a - b);
  // A cached vote dates from when either entity last grew.
  const grown = merges.slice(0, step).findLastIndex((merge) => [left, right].includes(merge.left));
  const before = [...replay.firstMentions(grown + 1)];
  const after = before.map((first) => (first === right ? left : first));
  const cast = groups.map((key) => {
    const [was, now] = [before, after].map(
      (response) => explain({ key, response }, "keep", true).scores[replay.settings.metric].f1,
    );
    const change = Math.abs(now - was) > NO_CHANGE ? now - was : 0;
    const [ones, others] = [left, right].map((first) =>
      key.filter((group, mention) => group >= 0 && firsts[mention] === first),
    );
    const links = ones.some((group) => others.includes(group));
    const stance = String([links, ones.length > 0, others.length > 0, Math.sign(change)]);
    const [vote] = possible.filter(
      (v) => String([v.links, v.hasLeft, v.hasRight, v.sign]) === stance,
    );
    return { ...vote, change };
  });
  /** @type {MergeMessage} */
  const merge = {
    left,
    right,
    total: cast.reduce((total, { value }) => total + value, 0),
    votes: cast.map((v, k) => [v.value, v.hasLeft && v.hasRight ? v.change : null, k]),
    scoredAfter: grown + 1,
    ...{ withinBlock: false, disputed: false, answered: false, witness: null },
    ...{ prior: 0, terms: [], runnersUp: [] },
  };
  const reasons = cast.map(({ reason }) => reason);
  return { merge, reasons, isCandidate: cast.some(({ links }) => links), isScored: true };
}
