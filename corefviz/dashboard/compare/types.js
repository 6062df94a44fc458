// What app/compare_tab.py and widgets/comparison_story.py send.

/**
 * @typedef {{text: string, value: any, isBest: boolean, mark: string}} ResultCell
 *
 * @typedef {object} ResultTable
 * @property {string} name
 * @property {string} title
 * @property {{label: string, style: string}[]} columns
 * @property {ResultCell[][][]} groups Of rows.
 * @property {string[]} notes
 * @property {string} signature
 *
 * @typedef {object} Verdict
 * @property {string} conclusion
 * @property {number} contender The entry that the conclusion speaks of.
 * @property {{name: string, kind: string}[]} entries The rows of the methods and of the errors.
 * @property {string[]} mistakes The columns of the errors.
 *
 * @typedef {object} Study
 * @property {string} identity
 * @property {"running" | "cancelled" | "failed" | "done"} status
 * @property {number | null} progress
 * @property {string} error
 * @property {string} collection
 * @property {string} singletons
 * @property {{name: string, chosen: boolean}[]} systems
 * @property {number | null} documents
 * @property {boolean} lacksKey
 * @property {string[]} notes
 * @property {Verdict | null} methods
 * @property {string[]} tables The names of those that are ready.
 * @property {string[]} palette
 *
 * @typedef {object} ExamplePart
 * @property {string[]} words
 * @property {[number, number]} span
 * @property {[boolean, boolean]} isCut
 * @property {string[]} others
 * @property {number} size
 *
 * @typedef {object} ExamplePage
 * @property {string} meaning
 * @property {number} first
 * @property {number} total
 * @property {{document: string, parts: ExamplePart[], partCount: number}[]} examples
 *
 * @typedef {object} Desk What a section may ask of the tab.
 * @property {Study} study
 * @property {(request: string, details: object) => Promise<any>} ask Null if the study has gone.
 * @property {(entry: number, document: string) => void} showDocument In the Merge tab.
 */

export {};
