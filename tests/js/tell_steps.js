// Prints what the screen says of each step of the traces on standard input, to compare with print.

import { readFileSync } from "node:fs";
import { Replay } from "../../corefviz/web/stepper/replay.js";
import { namedBy, others, voteWords } from "../../corefviz/web/stepper/step_words.js";
import { TableLayout } from "../../corefviz/web/stepper/table_layout.js";
import { amount, amountBeside } from "../../corefviz/web/wording.js";

function tellStep(replay, position) {
  const { trace } = replay;
  const frame = replay.frame(position);
  const rows = [...new TableLayout(replay, frame).order].map((mention) => [
    trace.shapes.pieces[mention] ?? [trace.mentions[mention]],
    replay.parts(mention),
    replay.direction(mention) === "rtl",
    replay.span(mention),
    frame.number[mention] ?? 0,
    frame.removed.has(mention),
    replay.groups.map((groups) => groups[mention]),
  ]);
  const merge = trace.merges[frame.index];
  const quote = (part) => (typeof part === "string" ? part : `“${replay.text(part.mention)}”`);
  return {
    rows,
    rule: frame.stage && [frame.stage.rule.title, frame.stage.rule.explanation],
    merge: merge
      ? {
          names: namedBy(merge).map((m, place) => [replay.text(m), others(frame.side, place + 1)]),
          votes: [...merge.votes.map(([value]) => value), merge.prior].map((v) => replay.vote(v)),
          reasons: merge.votes.map(([, , reason]) =>
            voteWords(replay, merge, trace.reasons[reason]).map(quote).join(""),
          ),
          decision: replay.decision(merge.total, frame.phase === "merge", merge.answered),
        }
      : null,
  };
}

const { traces, numbers } = JSON.parse(readFileSync(0, "utf8"));
const steps = traces.map(([trace, threshold]) => {
  const replay = new Replay(trace, { systems: [], settings: {} });
  replay.stop = replay.stopFor(threshold);
  return Array.from({ length: replay.last + 1 }, (_, position) => tellStep(replay, position));
});
const amounts = numbers.map(([value, bar]) => [
  amount(value, 2),
  amount(value, 4),
  amountBeside(value, bar, value > bar, 2),
]);
console.log(JSON.stringify({ steps, amounts }));
