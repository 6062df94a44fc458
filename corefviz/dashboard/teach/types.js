// The Teach tab's data; metric_story.py and teach_tab.py build what the kernel sends.

/**
 * @typedef {"key" | "response"} Side
 * @typedef {"muc" | "bcub" | "ceafe"} Metric
 * @typedef {Record<Side, number[]>} Grouping Each mention's entity on each side, or -1.
 * @typedef {Record<Metric, [earned: number, possible: number]>} Terms
 *
 * @typedef {object} Presets
 * @property {string[]} words
 * @property {boolean[]} spaced
 * @property {[first: number, last: number][]} mentions
 * @property {number[]} key
 * @property {string[]} palette
 * @property {{title: string, response: number[], rival: number[], rivalTitle: string, moral: string}[]} presets
 *
 * @typedef {object} Scene A key and a response to explain, and how to show their mentions.
 * @property {[first: number, last: number][]} mentions
 * @property {Grouping} now
 * @property {Grouping} before What the changes in the scores are measured from.
 * @property {string} since The same, in words.
 * @property {boolean} twins
 * @property {number[]} focus
 * @property {Record<Side, string>} titles
 * @property {(mention: number) => string} text
 * @property {(side: Side, mention: number) => {label: string, colour: string}} look Of its entity.
 *
 * @typedef {object} MentionRow
 * @property {number} mention
 * @property {number} count How many mentions the row stands for.
 * @property {number} shared How many of its entity's mentions the other side puts with it.
 * @property {boolean} isLinked The other side puts it with the row above.
 * @property {number} [pieces] If its mentions are not together on the other side.
 * @property {number} [credit] Their B³ fractions, summed.
 *
 * @typedef {object} Account An entity, named by its first mention.
 * @property {number} first
 * @property {number} size
 * @property {Terms} terms
 * @property {{first: number, size: number, shared: number} | null} mate
 * @property {MentionRow[]} rows
 *
 * @typedef {{entities: Account[], restCount: number, rest: Terms, sums: Terms}} Accounts
 * @typedef {{recall: number, precision: number, f1: number, change: number}} ChangedScore
 * @typedef {Record<Side, Accounts> & {scores: Record<Metric | "mela", ChangedScore>}} Explained
 *
 * @typedef {object} EqualVotes
 * @property {number[]} alone By voter.
 * @property {[threshold: number, score: number][]} sweep
 * @property {number} best_threshold
 * @property {number} tuned
 *
 * @typedef {{score: number, trust: [link: number, mention: number][]}} LearnedVotes
 *
 * @typedef {object} Bench Each pair is before and after, with null for what is not yet known.
 * @property {number} documents
 * @property {boolean} isStandIn
 * @property {string} singletons
 * @property {Record<string, string>} weak The weak systems' labels, by kind.
 * @property {boolean} hasRoom
 * @property {{name: string, intruder?: object}[]} voters
 * @property {(EqualVotes | null)[]} equal
 * @property {(LearnedVotes | null)[]} learned
 * @property {boolean} isBusy
 * @property {string[]} refusals
 * @property {string | null} sentence
 */

export {};
