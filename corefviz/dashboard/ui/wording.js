// Turning tokens and numbers into readable text.

const CLINGS_LEFT = /^([,.;:!?%)\]}”’]+|n['’]t|['’](s|m|d|re|ve|ll)?)$/i;
const CLINGS_RIGHT = /^[([{“‘$£€]$/;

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
