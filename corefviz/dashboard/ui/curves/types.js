// Learning curves, as curves.py sends them.

/**
 * @typedef {[first: number, last: number]} Span
 *
 * @typedef {object} Curve A series, averaged over its runs.
 * @property {string} name
 * @property {string} learner
 * @property {string} label
 * @property {string} short
 * @property {string} colour
 * @property {string} dashes
 * @property {number[]} links
 * @property {number[]} runs How many have reached each point.
 * @property {Record<string, {mean: number[], low: number[], high: number[]}>} scores
 * @property {Record<string, number>} lengths By run, its rounds so far.
 * @property {string} reason Why its strategy asks a question, with blanks such as `{bits}`.
 * @property {string} tieReason In its place when the best utility is 0; may be empty.
 *
 * @typedef {object} Experiment
 * @property {string} identity
 * @property {"running" | "finished" | "cancelled" | "failed" | "loaded"} status
 * @property {string} caption
 * @property {string} signature
 * @property {number} budget
 * @property {string[]} notes
 * @property {number} progress
 * @property {Curve[]} curves
 *
 * @typedef {object} AskedLink
 * @property {Span} antecedent
 * @property {boolean} is_coreferent
 * @property {boolean} is_new
 * @property {boolean[]} votes
 * @property {number | null} entropy
 * @property {number | null} probability
 *
 * @typedef {object} Question
 * @property {string} document
 * @property {string[]} words
 * @property {boolean[] | null} spaced
 * @property {Span} anaphor
 * @property {AskedLink[]} links From the nearest antecedent back.
 * @property {number | null} utility
 *
 * @typedef {object} Round
 * @property {string} strategy
 * @property {number} links
 * @property {number | null} coreferent
 * @property {number} mean
 * @property {string} chosen_by
 * @property {Question | null} question
 */

export {};
