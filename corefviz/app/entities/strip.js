// A strip: where in the text some mentions are, from its start to its end.

import { svg } from "../../web/dom.js";

const BINS = 140;
const LOWEST_BAR = 0.3;

/**
 * A bar's height grows with the root of its count, so that a lone mention still shows.
 * @param {number} length Of the text.
 * @param {[tokens: number[], look: string][]} layers They share one scale.
 */
export function strip(length, ...layers) {
  const counts = layers.map(([tokens]) => {
    const own = new Array(BINS).fill(0);
    for (const token of tokens) own[Math.floor((token * BINS) / length)]++;
    return own;
  });
  const most = Math.max(...counts.flat());
  const paths = counts.map((own, layer) => {
    const bars = own.map((count, bin) => {
      const height = Math.max(LOWEST_BAR, Math.sqrt(count / most)).toFixed(2);
      return count ? `M${bin} 1v-${height}h1V1z` : "";
    });
    return svg("path", { d: bars.join(""), class: layers[layer][1] });
  });
  const box = { viewBox: `0 0 ${BINS} 1`, preserveAspectRatio: "none" };
  return svg("svg", { ...box, class: "cv-en-strip", "aria-hidden": "true" }, ...paths);
}

/**
 * The token that a click on a strip is at.
 * @param {MouseEvent} event
 * @param {Element} element
 * @param {number} length Of the text.
 */
export function tokenClicked({ clientX }, element, length) {
  const { left, width } = element.getBoundingClientRect();
  return Math.max(0, Math.min(length - 1, Math.floor(((clientX - left) / width) * length)));
}
