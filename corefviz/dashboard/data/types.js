// The Data tab's data from the kernel; data_tab.py and report_story.py build it.

/**
 * @typedef {object} InputRow
 * @property {string} identity
 * @property {string} name
 * @property {string} source
 * @property {boolean} isSystem
 * @property {boolean} isKey
 * @property {boolean} isOurs An output of our resolvers.
 * @property {boolean} hasGold Beside its predictions.
 *
 * @typedef {{identity: string, label: string, topic: string, progress: number | null}} Task
 *
 * @typedef {object} Offer A public corpus.
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string} licence
 * @property {string} credit
 * @property {string} homepage
 * @property {string[]} parts The names that it goes by, once downloaded.
 *
 * @typedef {object} DataScreen
 * @property {InputRow[]} inputs
 * @property {boolean} canResolve
 * @property {Task[]} tasks
 * @property {boolean} isChecking
 * @property {string[]} errors
 * @property {string} problem Why the list's documents cannot be lined up.
 * @property {string | null} report Changes whenever the report does.
 * @property {boolean} canMerge
 * @property {"demo" | "list" | "earlier" | "nothing"} shown In the Merge tab.
 * @property {Offer[]} corpora
 * @property {number} mostMegabytes
 *
 * @typedef {object} Contents
 * @property {string} source
 * @property {string} format
 * @property {number} documents
 * @property {number} tokens
 * @property {number} mentions
 * @property {number} entities
 *
 * @typedef {[place: string, message: string]} Note
 * @typedef {{kind: string, count: number, notes: Note[]}} NoteGroup
 * @typedef {{name: string, is_key: boolean, total: Contents, files: Contents[]}} InputRead
 * @typedef {{inputs: InputRead[], repairs: NoteGroup[], renamings: NoteGroup[]}} Report
 *
 * @typedef {object} Parcel A file, or a folder of files, that will be one input.
 * @property {string} name
 * @property {boolean} isFolder
 * @property {[path: string, content: Blob][]} files
 */

export {};
