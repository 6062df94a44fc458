import assert from "node:assert/strict";
import { test } from "node:test";
import { inFocus, mentionLook } from "../../corefviz/web/stepper/scene.js";
import { removalWords, voteWords } from "../../corefviz/web/stepper/step_words.js";
import { smallReplay } from "./traces.js";

test("the positions are the start, the merges, the stop and the clean-up", () => {
  const replay = smallReplay();
  const frames = [0, 1, 2, 3, 4, 5].map((position) => replay.frame(position));
  assert.equal(replay.last, 5);
  assert.equal(frames.map(({ phase }) => phase).join(), "start,merge,merge,merge,stop,clean-up");
  assert.deepEqual(
    frames.map(({ number }) => number.join("")),
    ["00000", "10100", "10101", "12121", "12121", "12121"],
  );
  assert.deepEqual(
    frames.map(({ side }) => side.join("")),
    ["00000", "10200", "10102", "01020", "12121", "00000"],
  );
  assert.equal(mentionLook(frames[5], 3), "cv-joined cv-removed cv-going");
});

test("a threshold goes to a stop with its own cut, even if another is nearer", () => {
  const cuts = [-5, -1.01, -1, 0.49, 0.5, 3.99, 4, 9].map((each) => smallReplay(each).cut);
  assert.deepEqual(cuts, [4, 4, 3, 3, 1, 1, 0, 0]);
});

test("the clean-up follows the cut, and a merge beyond it becomes the stop", () => {
  const moved = (position) => smallReplay().moveThreshold(2, position);
  assert.deepEqual([1, 3, 4, 5].map(moved), [1, 2, 2, 3]);
});

test("the next disputed merge is among those made, going round", () => {
  const replay = smallReplay();
  assert.deepEqual(
    [0, 2, 5].map((from) => replay.next(from, replay.isDisputed)),
    [2, 2, 2],
  );
  const strict = smallReplay(0.5);
  assert.equal(strict.next(0, strict.isDisputed), 0);
});

test("rounding never puts a total on the wrong side of the threshold", () => {
  const replay = smallReplay(0.5);
  assert.equal(replay.decision(0.5003, true), "total 0.5003 > 0.5: merged");
  assert.equal(replay.decision(0.4997, false), "total 0.50 ≤ 0.5: the search stops");
});

test("marks take in the key's mentions and unknown spans, and name a column", () => {
  const replay = smallReplay();
  const marks = replay.marks(
    [
      [1, 1],
      [6, 6],
      [4, 5],
    ],
    "two",
  );
  assert.deepEqual([marks.mentions, marks.column, marks.spans[6]], [[5, 3, 6], 1, [4, 5]]);
  assert.deepEqual(
    [null, "out"].map((name) => replay.marks([], name).column),
    [2, -1],
  );
  const frame = { ...replay.frame(replay.last), marks };
  assert.equal(mentionLook(frame, 5), "cv-missed cv-marked");
  assert.deepEqual([inFocus(frame, 0), inFocus(frame, 3)], [false, true]);
});

test("of two mentions with the same words, a reason says which", () => {
  const replay = smallReplay();
  const said = (index, reason) =>
    voteWords(replay, replay.trace.merges[index], reason)
      .map((part) => (typeof part === "string" ? part : `<${part.mention}>`))
      .join("");
  assert.equal(said(1, "did not find {left}"), "did not find the earlier <0>");
  assert.equal(said(1, "did not find {right}"), "did not find the later <4>");
  assert.equal(said(3, "did not find {left} or {right}"), "did not find <2> or <3>");
  assert.equal(removalWords(replay, replay.stages[0], [3, null]).join(""), "only in C");
});

test("beside an empty node, a mark goes by the document's words or by a name", () => {
  const replay = smallReplay();
  Object.assign(replay.trace.shapes, { empties: [2], names: { 1: "zero" } });
  const marks = replay.marks(
    [
      [1, 1, "zero"],
      [1, 1, ""],
      [3, 3],
      [2, 4],
    ],
    null,
  );
  assert.deepEqual(
    [marks.mentions, marks.spans[6]],
    [
      [1, 5, 2, 6],
      [3, 5],
    ],
  );
  assert.deepEqual([replay.span(1), replay.span(2)], [null, [3, 3]]);
});
