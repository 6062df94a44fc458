// What the metric explainer shows, beside what the kernel sends.

/** @import { Grouped } from "./messages.js" */

/**
 * @typedef {"key" | "response"} Side
 * @typedef {"muc" | "bcub" | "ceafe"} Metric
 *
 * @typedef {object} Scene A key and a response to explain, and how to show their mentions.
 * @property {[first: number, last: number][]} mentions
 * @property {Grouped} now
 * @property {Grouped} before What the changes in the scores are measured from.
 * @property {string} since The same, in words.
 * @property {boolean} twins
 * @property {number[]} focus
 * @property {Record<Side, string>} titles
 * @property {(mention: number) => string} text
 * @property {(mention: number) => string | undefined} [direction] Of that text.
 * @property {(side: Side, mention: number) => {label: string, colour: string}} look Of its entity.
 */

export {};
