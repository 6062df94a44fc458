// What the metric explainer shows, beside what the kernel sends.

/** @import { Explained } from "./messages.js" */

/**
 * @typedef {"key" | "response"} Side
 * @typedef {"muc" | "bcub" | "ceafe"} Metric
 * @typedef {Record<Side, number[]>} Grouped Each mention's entity on each side, or -1.
 * @typedef {{now: Grouped, before: Grouped, singletons: "keep" | "drop"}} Groupings
 *
 * @typedef {object} Scene A key and a response to explain, and how to show their mentions.
 * @property {(singletons: "keep" | "drop") => Promise<Explained | undefined>} explain
 * @property {string} since What the changes in the scores are measured from.
 * @property {boolean} twins
 * @property {number[]} focus
 * @property {Record<Side, string>} titles
 * @property {(mention: number) => string} text
 * @property {(mention: number) => string | undefined} [direction] Of that text.
 * @property {(side: Side, mention: number) => {label: string, colour: string}} look Of its entity.
 */

export {};
