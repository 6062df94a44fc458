// From numbers to pixels, and the round numbers that label an axis.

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
