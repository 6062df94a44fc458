// The data of the Label tab; label_story.py and label_tab.py build it. Tokens count in the document.

/** @import { Span } from "../ui/curves/types.js" */

/**
 * @typedef {{start: number, words: string[], spaced: boolean[] | null}} Wording
 * @typedef {Wording & {span: Span}} Quote A mention, with a few words on either side.
 * @typedef {Wording & {sentenceStarts: number[], speakers: string[], earlier: Span[]}} Passage
 *   `earlier` are its mentions before the one asked about, in reading order.
 * @typedef {{document: string, mention: Span, offered: Span[]}} Asked The nearest is offered first.
 * @typedef {"links" | "not a mention" | "skip"} AnswerKind
 *
 * @typedef {object} ToldAnswer
 * @property {number} number
 * @property {AnswerKind} kind
 * @property {Quote} mention
 * @property {Quote | null} chosen The antecedent, or the span that is not a mention.
 * @property {Quote[]} others Those rejected or skipped.
 * @property {boolean} [isNew] In a contradiction, the one that has not been saved.
 *
 * @typedef {{answers: number, links: number, change: number | null, score: number | null}} Milestone
 * @typedef {{short: string, colour: string, dashes: string, links: number[], scores: number[]}} Line
 *
 * @typedef {object} Sitting
 * @property {string} texts
 * @property {number} documents
 * @property {string} store
 * @property {string | null} key
 * @property {string} strategy
 * @property {string} format That of the files.
 * @property {string[]} notes
 * @property {boolean} isDemo
 * @property {{texts: string, key: string}} chosen By their names in `loaded`.
 * @property {string} failure
 * @property {Asked | null} question
 * @property {Passage | null} passage
 * @property {boolean} isFinished
 * @property {number} given
 * @property {number} skipped
 * @property {number} inferred
 * @property {ToldAnswer[]} recent The newest first.
 * @property {Milestone[]} points
 * @property {Line[]} simulated
 *
 * @typedef {object} LabelScreen
 * @property {number} revision
 * @property {Record<string, string>} loaded The Data tab's inputs.
 * @property {Record<string, string>} strategies
 * @property {Record<string, string>} formats
 * @property {string} refusal
 * @property {Sitting | null} sitting
 *
 * @typedef {object} LabelReply
 * @property {LabelScreen} screen
 * @property {string} [error]
 * @property {ToldAnswer[]} [chain] A contradiction.
 * @property {Passage} [passage]
 * @property {{name: string, text: string}} [file]
 * @property {string[]} [notes]
 */

export {};
