// Prints what a page computes for the groupings and the picks on standard input.

import { readFileSync } from "node:fs";
import { ballot } from "../../corefviz/web/pages/ballots.js";
import { Replay } from "../../corefviz/web/stepper/replay.js";
import { explainChange } from "../../corefviz/web/teach/explanation.js";

const { groupings, traces } = JSON.parse(readFileSync(0, "utf8"));
const ballots = traces.map(({ trace, metric, votes, picks }) => {
  const replay = new Replay(trace, { systems: [], settings: { metric } });
  return picks.map(([step, ...pair]) => ballot(replay, votes, step, pair));
});
console.log(JSON.stringify({ explained: groupings.map(explainChange), ballots }));
