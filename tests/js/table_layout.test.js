import assert from "node:assert/strict";
import { test } from "node:test";
import { ROW_HEIGHT, TableLayout } from "../../corefviz/web/stepper/table_layout.js";
import { smallReplay } from "./traces.js";

const replay = smallReplay();
const layoutAt = (position) => new TableLayout(replay, replay.frame(position));
const told = (blocks) => [...blocks].map(({ heading, members }) => heading ?? members.join(""));
const MISSED = ["In the key, but found by no system (1)", "5"];

test("entities come first, then the lone mentions, then those of the key alone", () => {
  const blocks = told(layoutAt(1).blocks(0, Infinity));
  assert.deepEqual(blocks, ["02", "Not merged (3)", "1", "3", "4", ...MISSED]);
});

test("the two mentions that were voted on meet at the seam", () => {
  assert.equal(told(layoutAt(2).blocks(0, Infinity))[0], "204");
  const refused = told(layoutAt(4).blocks(0, Infinity));
  assert.deepEqual(refused, ["The merge that was refused", "042", "31", ...MISSED]);
});

test("every mention has one row, and no two rows overlap", () => {
  for (let position = 0; position <= replay.last; position++) {
    const layout = layoutAt(position);
    assert.equal(layout.order.toSorted().join(""), "012345");
    const tops = [...layout.order.keys()].map((row) => layout.topOf(row)).concat(layout.height);
    for (let row = 1; row < tops.length; row++) assert.ok(tops[row] - tops[row - 1] >= ROW_HEIGHT);
  }
});

test("only the blocks that reach into a segment are given", () => {
  const layout = layoutAt(1);
  assert.deepEqual(told(layout.blocks(layout.topOf(2) + 1, layout.topOf(3) + 1)), ["1", "3"]);
});
