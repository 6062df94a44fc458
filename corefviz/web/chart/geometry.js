// A chart's arithmetic: scales and ticks, finding and thinning a line's points, and placing labels.

/** @typedef {[x: number, y: number, low?: number, high?: number]} Point With its band, if any. */

/**
 * The place of the last point at or before `x`, or -1.
 * @param {Point[]} points In the order of x, as everywhere.
 * @param {number} x
 */
export function placeOf(points, x) {
  let [low, high] = [0, points.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (points[middle][0] <= x) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Where a line is at `x`, or its nearer end.
 * @param {Point[]} points At least one.
 * @param {number} x
 * @param {Scale} scale Lines are straight on the screen.
 * @returns {Point}
 */
export function crossing(points, x, scale) {
  const place = placeOf(points, x);
  const [from, to] = [points[Math.max(place, 0)], points[place + 1]];
  if (place < 0 || !to || from[0] === x) return from;
  const start = scale.pixel(from[0]);
  const share = (scale.pixel(x) - start) / (scale.pixel(to[0]) - start);
  const between = from.map((value = 0, part) => value + share * ((to[part] ?? 0) - value));
  return /** @type {Point} */ ([x, ...between.slice(1)]);
}

/**
 * The part of a line that lies along an axis, cut at its ends.
 * @param {Point[]} points
 * @param {Scale} scale
 */
export function within(points, scale) {
  const [low, high] = scale.range;
  if (!points.length || points[0][0] > high || points[points.length - 1][0] < low) return [];
  const inside = points.slice(placeOf(points, low) + 1, placeOf(points, high) + 1);
  if (points[0][0] <= low) inside.unshift(crossing(points, low, scale));
  const isCut = points[points.length - 1][0] > high && inside[inside.length - 1][0] < high;
  return isCut ? [...inside, crossing(points, high, scale)] : inside;
}

/**
 * Of the points in one column of pixels, the first, lowest, highest and last draw the same line.
 * @param {Point[]} points
 * @param {Scale} scale
 */
export function thinned(points, scale) {
  const kept = /** @type {Point[]} */ ([]);
  for (let first = 0, last = 0; first < points.length; first = ++last) {
    const edge = Math.floor(scale.pixel(points[first][0])) + 1;
    let [low, high] = [first, first];
    while (last + 1 < points.length && scale.pixel(points[last + 1][0]) < edge) {
      last++;
      if (points[last][1] < points[low][1]) low = last;
      if (points[last][1] > points[high][1]) high = last;
    }
    const places = new Set([first, Math.min(low, high), Math.max(low, high), last]);
    for (const place of places) kept.push(points[place]);
  }
  return kept;
}

/**
 * The x of the point that is nearest to a pixel, among those in a range.
 * @param {Point[][]} lines
 * @param {number} pixel
 * @param {Scale} scale
 * @param {Range} range
 * @returns {number | undefined}
 */
export function nearestX(lines, pixel, scale, [low, high]) {
  const x = Math.min(scale.value(pixel), high);
  const distance = (/** @type {number} */ at) => Math.abs(scale.pixel(at) - pixel);
  return lines
    .flatMap((points) => [0, 1].map((next) => points[placeOf(points, x) + next]?.[0]))
    .filter((at) => low <= at && at <= high)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Move labels as little as possible so that none overlap. If there is no room, they pass the bottom.
 * @param {number[]} wanted The height of each one's middle, in any order.
 * @param {number} pitch
 * @param {Range} bounds For their middles.
 */
export function spread(wanted, pitch, [top, bottom]) {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  // Labels that touch move as one, and each has a say in where the first of all would stand.
  const blocks = /** @type {{sum: number, count: number}[]} */ ([]);
  order.forEach((place, rank) => {
    const block = { sum: wanted[place] - rank * pitch, count: 1 };
    let last = blocks.at(-1);
    while (last && last.sum / last.count > block.sum / block.count) {
      block.sum += last.sum;
      block.count += last.count;
      blocks.pop();
      last = blocks.at(-1);
    }
    blocks.push(block);
  });
  const starts = blocks.flatMap(({ sum, count }) => Array(count).fill(sum / count));
  const lowest = bottom - (wanted.length - 1) * pitch;
  const heights = [...wanted];
  order.forEach((place, rank) => {
    heights[place] = Math.max(top, Math.min(starts[rank], lowest)) + rank * pitch;
  });
  return heights;
}

/** @typedef {[low: number, high: number]} Range */
/** @typedef {[value: number, text: string]} Tick */

/** No digit of a tick is wider, in pixels. */
export const DIGIT_WIDTH = 7;
const TICK_GAP = 8;
/** Evenly spaced ticks look crowded well before they touch. */
const EVEN_PITCH = 44;
const LOG_FACTORS = [[1, 2, 5], [1, 3], [1]];
const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 12 });

export class Scale {
  /**
   * @param {Range} range
   * @param {Range} pixels Where its two ends lie.
   * @param {boolean} [isLog]
   */
  constructor(range, pixels, isLog = false) {
    this.range = range;
    this.pixels = pixels;
    this.isLog = isLog;
    const [low, high] = isLog ? range.map(Math.log) : range;
    this.origin = low;
    this.slope = (pixels[1] - pixels[0]) / (high - low || 1);
  }

  /** @param {number} value */
  pixel(value) {
    const along = this.isLog ? Math.log(Math.max(value, 1e-9)) : value;
    return this.pixels[0] + (along - this.origin) * this.slope;
  }

  /** @param {number} pixel One outside the axis counts as its nearer end. */
  value(pixel) {
    const along = this.origin + (pixel - this.pixels[0]) / this.slope;
    return clamp(this.isLog ? Math.exp(along) : along, ...this.range);
  }

  /** @param {number} value */
  holds(value) {
    return this.range[0] <= value && value <= this.range[1];
  }
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * A zoom may have been saved with other data, and then it counts as far as it overlaps.
 * @param {Range} whole
 * @param {Range | null} zoom
 * @returns {Range}
 */
export function zoomed(whole, zoom) {
  const [low, high] = (zoom ?? whole).map((end) => clamp(end, ...whole));
  return low < high && high - low < whole[1] - whole[0] ? [low, high] : whole;
}

/**
 * Round numbers, about `count` steps apart, that enclose a range.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
export function roundTicks(low, high, count) {
  const rough = (high - low > 1e-9 ? high - low : 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= 0.8 * rough) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const length = Math.max(2, Math.ceil(high / step - 1e-9) - first + 1);
  return Array.from({ length }, (_, place) => Number(((first + place) * step).toPrecision(14)));
}

/** @param {number} value */
export function numberText(value) {
  return NUMBERS.format(value || 0).replace("-", "−");
}

/**
 * Whole numbers for a horizontal axis, as round and as many as there is room for.
 * @param {Scale} scale
 * @returns {Tick[]}
 */
export function wholeTicks(scale) {
  const fitting = (/** @type {number[][]} */ choices, /** @type {number} */ pitch) =>
    choices
      .map((values) => worded(values.filter((value) => scale.holds(value))))
      .find((ticks) => haveRoom(ticks, scale, pitch)) ?? [];
  const powers = scale.isLog ? fitting(logChoices(scale), 0) : [];
  if (powers.length >= 3) return powers;
  const even = fitting(evenChoices(scale), scale.isLog ? 0 : EVEN_PITCH);
  const best = even.length > powers.length ? even : powers;
  const ends = worded([Math.ceil(scale.range[0]), Math.floor(scale.range[1])]);
  return best.length < 2 && haveRoom(ends, scale, 0) ? ends : best;
}

/** @param {Scale} scale */
function logChoices({ range }) {
  const decades = Array.from({ length: Math.floor(Math.log10(range[1])) + 1 }, (_, n) => 10 ** n);
  return [
    ...LOG_FACTORS.map((factors) => decades.flatMap((decade) => factors.map((f) => f * decade))),
    ...[2, 3, 5].map((stride) => decades.filter((_, power) => power % stride === 0)),
  ];
}

/** @param {Scale} scale */
function evenChoices({ range: [low, high] }) {
  const finest = 10 ** Math.max(0, Math.floor(Math.log10((high - low) / 12)));
  return [1, 2, 5, 10, 20, 50, 100, 200].map((factor) => {
    const [step, first] = [factor * finest, Math.ceil(low / (factor * finest))];
    const length = Math.floor(high / step) - first + 1;
    return Array.from({ length }, (_, place) => (first + place) * step);
  });
}

/**
 * @param {number[]} values
 * @returns {Tick[]}
 */
function worded(values) {
  const inThousands = values.every((value) => value < 1000 || value % 1000 === 0);
  return values.map((value) => [
    value,
    inThousands && value >= 1000 ? `${numberText(value / 1000)}k` : numberText(value),
  ]);
}

/**
 * @param {Tick[]} ticks
 * @param {Scale} scale
 * @param {number} pitch
 */
function haveRoom(ticks, scale, pitch) {
  return ticks.slice(1).every(([value, text], place) => {
    const [before, textBefore] = ticks[place];
    const needed = (DIGIT_WIDTH * (text.length + textBefore.length)) / 2 + TICK_GAP;
    return scale.pixel(value) - scale.pixel(before) >= Math.max(needed, pitch);
  });
}
