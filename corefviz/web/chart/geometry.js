// Finding and thinning a line's points, and placing labels.

/** @import { Range, Scale } from "./scales.js" */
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
