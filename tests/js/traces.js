// A small trace, worked by hand.
//
//   Ann met Bob and she thanked him and Ann
//    0       1       2           3       4      and mention 5, "met", is in the key alone.

import { Replay } from "../../corefviz/web/stepper/replay.js";

const merge = (left, right, total, more) => ({ left, right, total, witness: null, ...more });
const stage = (...removals) => ({ rule: { reason: "only in {finder}" }, removals, score: null });

export function smallReplay(threshold = 0) {
  const trace = {
    words: "Ann met Bob and she thanked him and Ann".split(" "),
    sentenceStarts: [0],
    mentions: [0, 2, 4, 6, 8, 1].map((token) => [token, token]),
    foundCount: 5,
    groups: [
      [0, 1, 0, -1, 0, -1],
      [0, 1, 0, 1, -1, -1],
    ],
    variants: [],
    shapes: { empties: [], pieces: {}, heads: {}, names: {}, sources: {} },
    merges: [
      merge(0, 2, 4),
      merge(0, 4, 0.5, { witness: [0, 4], disputed: true }),
      merge(1, 3, 2),
      merge(0, 1, -1, { witness: [2, 3], disputed: true }),
    ],
    names: ["", "Ann"],
    mergeNames: [0, 1, 0, 1],
    pronouns: [2],
    thresholds: [
      [-2, 4, "−2"],
      [0, 3, "0"],
      [0.5, 1, "0.5"],
      [4, 0, "4"],
    ],
    cleanUps: { 0: [stage()], 1: [stage()], 3: [stage([3, null])], 4: [stage()] },
    method: { decimals: 2 },
  };
  const systems = ["one", "out", "two"].map((name, k) => ({
    name,
    letter: "ABC"[k],
    chosen: name !== "out",
  }));
  const replay = new Replay(trace, { systems, settings: {} });
  replay.stop = replay.stopFor(threshold);
  return replay;
}
