import assert from "node:assert/strict";
import { test } from "node:test";
import { counted, spacing } from "../../corefviz/web/wording.js";

test("punctuation and clitics cling to their words", () => {
  const words = ['"', "I", "do", "n't", '"', ",", "she", "said", "(", "twice", ")", "."];
  const spaced = spacing(words, [0]);
  const text = words.map((word, token) => (token && spaced[token] ? " " : "") + word).join("");
  assert.equal(text, `"I don't", she said (twice).`);
});

test("counts agree with their nouns", () => {
  const texts = [0, 1, 1200].map((count) => counted(count, "link"));
  assert.deepEqual(texts, ["0 links", "1 link", "1,200 links"]);
});
