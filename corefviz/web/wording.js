// Turning tokens and numbers into readable text, by the rules of figures/wording.py.

/** @typedef {[first: number, last: number]} Span Of words, both included. */

const CLINGS_LEFT = /^([,.;:!?%)\]}”’،؛؟]+|n['’]t|['’](s|m|d|re|ve|ll)?)$/i;
const CLINGS_RIGHT = /^[([{“‘$£€]$/;
const MOST_DECIMALS = 15;
/** Differences up to this size are rounding, as in ensemble/settings.py. */
export const NO_CHANGE = 1e-12;

/**
 * Whether a space comes before each token, as it would in print.
 * @param {string[]} words
 * @param {number[]} sentenceStarts
 */
export function spacing(words, sentenceStarts) {
  const starts = new Set(sentenceStarts);
  let inQuote = false;
  let clings = false;
  return words.map((word, token) => {
    if (starts.has(token)) inQuote = false;
    if (word === '"') inQuote = !inQuote;
    const spaced = !clings && !CLINGS_LEFT.test(word) && !(word === '"' && !inQuote);
    clings = CLINGS_RIGHT.test(word) || (word === '"' && inQuote);
    return spaced;
  });
}

/**
 * With a real minus sign, and no more digits than it takes.
 * @param {number} value
 * @param {number} [digits]
 */
export function plain(value, digits = Math.abs(value) < 1 ? 3 : 6) {
  return String(Number(value.toPrecision(digits))).replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return (value > 0 ? "+" : "") + plain(value);
}

/**
 * A vote or a total. A fraction has these decimals, or more to show two digits.
 * @param {number} value
 * @param {number} decimals
 */
export function amount(value, decimals) {
  const size = Math.abs(value);
  if (Math.abs(size - Math.round(size)) <= NO_CHANGE)
    return String(Math.round(value)).replace("-", "−");
  let enough = decimals;
  while (size < Number(`1e${1 - enough}`)) enough++;
  return (value < 0 ? "−" : "") + size.toFixed(enough);
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function signedAmount(value, decimals) {
  return (value > NO_CHANGE ? "+" : "") + amount(value, decimals);
}

/**
 * With more decimals if rounding would put the total on the wrong side of the threshold.
 * @param {number} total
 * @param {number} threshold
 * @param {boolean} isGreater
 * @param {number} decimals
 */
export function amountBeside(total, threshold, isGreater, decimals) {
  for (let more = decimals; more < MOST_DECIMALS; more++) {
    const shown = amount(total, more);
    if (Number(shown.replace("−", "-")) > threshold === isGreater) return shown;
  }
  return amount(total, decimals);
}

/**
 * A score out of 100.
 * @param {number} fraction
 */
export function points(fraction) {
  return (100 * fraction).toFixed(1);
}

/**
 * A change in a score out of 100, never rounded to nothing.
 * @param {number} fraction
 */
export function pointsChange(fraction) {
  const size = Math.abs(100 * fraction);
  const digits = size >= 0.1 || size === 0 ? size.toFixed(2) : size.toPrecision(2);
  return (fraction > 0 ? "+" : fraction < 0 ? "−" : "±") + digits;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * In one line, and cut short if need be.
 * @param {string} words
 * @param {number} most Letters.
 */
export function brief(words, most) {
  const letters = [...words.replace(/\s+/g, " ")];
  const start = letters.slice(0, most - 1).join("");
  return letters.length > most ? `${start.trimEnd()}…` : letters.join("");
}
