// What the Export dialog and the kernel tell each other; see sharing.py and exporting.py.

/** @import { ResultTable } from "../compare/types.js" */

/**
 * @typedef {object} SavedView The part of a saved state that lives in the browser.
 * @property {string} tab
 * @property {number} step
 * @property {string} section Of the Compare tab.
 * @property {number} links The cursor on the learning curves.
 * @property {string} series The highlighted curve.
 *
 * @typedef {object} PageFacts
 * @property {SavedView} view
 * @property {number} threshold
 * @property {number} lastStep
 * @property {Record<string, any>} form The Learn tab's settings, as typed.
 * @property {number | null} entry The ensemble of the Documents section, if that is in view.
 *
 * @typedef {object} OfferField
 * @property {string} name
 * @property {string} label
 * @property {string} hint
 * @property {string} value
 * @property {string[] | null} kinds The formats that it applies to, if not to all.
 * @property {[value: string, label: string][]} [options]
 *
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} label
 * @property {string[]} kinds
 * @property {string} obstacle
 * @property {OfferField[]} fields
 *
 * @typedef {{name: string, kind: string, options: Record<string, string>}} ExportOrder
 *
 * @typedef {object} Exported With an `error`, nothing else.
 * @property {string} [error]
 * @property {string} file
 * @property {string} content In base 64, as is the picture.
 * @property {string} signature
 * @property {string[]} notes
 * @property {string} [picture]
 * @property {string} [width]
 * @property {string} [size]
 * @property {ResultTable} [table]
 * @property {Record<string, string>} [summary]
 * @property {string} [command]
 * @property {string} [call]
 * @property {string} remark
 * @property {string} [needs] A file that the command reads, which the kernel has.
 */

export {};
