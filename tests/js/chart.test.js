import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DIGIT_WIDTH,
  nearestX,
  placeOf,
  roundTicks,
  Scale,
  spread,
  thinned,
  wholeTicks,
  within,
  zoomed,
} from "../../corefviz/web/chart/geometry.js";

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

const texts = (range, width, isLog) =>
  wholeTicks(new Scale(range, [0, width], isLog))
    .map(([, text]) => text)
    .join(" ");

test("a scale and its inverse agree, and stop at the axis's ends", () => {
  const scale = new Scale([10, 1000], [20, 220], true);
  assert.ok(Math.abs(scale.pixel(100) - 120) < 1e-9);
  assert.ok(Math.abs(scale.value(120) - 100) < 1e-9);
  assert.deepEqual([scale.value(-5), scale.value(900)], [10, 1000]);
  assert.equal(new Scale([0, 1], [100, 0]).pixel(0.25), 75);
});

test("ticks are round", () => {
  assert.equal(texts([80, 2000], 260, true), "100 200 500 1k 2k");
  assert.equal(texts([200, 400], 260, true), "200 250 300 350 400");
  assert.equal(texts([1, 1e6], 260, true), "1 10 100 1k 10k 100k 1,000k");
  assert.equal(texts([-4, 7], 300, false), "−4 −2 0 2 4 6");
  assert.equal(texts([0, 2], 900, false), "0 1 2");
  assert.deepEqual(roundTicks(0.1, 0.32, 2), [0.1, 0.2, 0.3, 0.4]);
  assert.equal(roundTicks(5, 5, 4).length, 2);
});

test("any range has at least two whole ticks, which never touch", () => {
  for (let trial = 0; trial < 5000; trial++) {
    const low = Math.ceil(10 ** (5 * random()));
    const range = [low, low + Math.ceil(10 ** (6 * random() - 1))];
    const scale = new Scale(range, [0, 130 + 700 * random()], trial % 2 === 0);
    const ticks = wholeTicks(scale);
    assert.ok(ticks.length >= 2, `${range}`);
    ticks.forEach(([value, text], place) => {
      assert.ok(Number.isInteger(value) && scale.holds(value));
      assert.equal(Number(text.replaceAll(",", "").replace("k", "e3")), value);
      const [next, nextText] = ticks[place + 1] ?? [Infinity, ""];
      const needed = (DIGIT_WIDTH * (text + nextText).length) / 2;
      assert.ok(scale.pixel(next) - scale.pixel(value) > needed, `${range}`);
    });
  }
});

test("a zoom counts as far as it overlaps the axis", () => {
  const whole = [0, 10];
  assert.deepEqual(zoomed(whole, [4, 99]), [4, 10]);
  for (const zoom of [null, [20, 30], [7, 3], [-1, 11]]) assert.equal(zoomed(whole, zoom), whole);
});

test("a line is cut at the axis's ends, with its band", () => {
  const line = [
    [0, 0, 0, 2],
    [10, 10, 8, 12],
  ];
  const cut = (range) => within(line, new Scale(range, [0, 4]));
  assert.deepEqual(cut([5, 21]), [[5, 5, 4, 7], line[1]]);
  assert.deepEqual(cut([-3, 5]), [line[0], [5, 5, 4, 7]]);
  assert.deepEqual([cut([0, 10]), cut([11, 12])], [line, []]);
});

test("searching and thinning agree with looking at every point", () => {
  const line = Array.from({ length: 3000 }, (_, x) => [3 * x, random()]);
  const scale = new Scale([0, 9000], [0, 50]);
  const kept = thinned(line, scale);
  assert.ok(kept.length <= 200);
  for (let pixel = 0; pixel < 50; pixel++) {
    const extremes = (points) => {
      const column = points.filter(([x]) => Math.floor(scale.pixel(x)) === pixel).map(([, y]) => y);
      return [column[0], Math.min(...column), Math.max(...column), column.at(-1)];
    };
    assert.deepEqual(extremes(kept), extremes(line));
    const x = 8997 * random();
    assert.equal(
      placeOf(line, x),
      line.findLastIndex(([at]) => at <= x),
    );
    assert.equal(
      nearestX([line], scale.pixel(x), scale, [0, 6000]),
      Math.min(6000, 3 * Math.round(x / 3)),
    );
  }
});

test("labels share the way that they must go", () => {
  assert.deepEqual(spread([90, 50, 52], 10, [0, 100]), [90, 46, 56]);
  assert.deepEqual(spread([99, 100, 0], 10, [5, 100]), [90, 100, 5]);
});

test("labels keep their order and distance, and their bounds while there is room", () => {
  for (let trial = 0; trial < 500; trial++) {
    const wanted = Array.from({ length: 1 + (trial % 14) }, () => 100 * random());
    const heights = spread(wanted, 10, [0, 100]);
    const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
    order.reduce((above, place) => {
      assert.ok(heights[place] >= above + 10 - 1e-9);
      return heights[place];
    }, -10);
    assert.ok(Math.max(...heights) <= Math.max(100, 10 * (wanted.length - 1)) + 1e-9);
  }
});
