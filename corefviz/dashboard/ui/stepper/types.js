// The data that the kernel sends; trace.py and merge_tab.py build it.

/**
 * @typedef {[value: number, change: number, links: boolean, hasLeft: boolean, hasRight: boolean]} Vote
 *
 * @typedef {object} Merge Each entity is named by its first mention.
 * @property {number} left
 * @property {number} right
 * @property {number} total
 * @property {Vote[]} votes
 * @property {boolean} withinBlock
 * @property {boolean} disputed
 * @property {number | null} scoredAfter
 * @property {[left: number, right: number] | null} witness The mentions that the votes are on.
 * @property {number} prior The part of the total that is no system's vote.
 * @property {[left: number, right: number, total: number][]} runnersUp
 *
 * @typedef {object} Stage One rule of the clean-up.
 * @property {"lone" | "nested" | "minority" | "variant" | "doubtful" | "singleton"} rule
 * @property {[mention: number, detail: number][]} removals The detail is a lone mention's number
 *   of popular partners, the mention that stays instead of a nested one or a variant, a minority
 *   mention's share of the votes, or a doubtful one's probability.
 * @property {number | null} score
 *
 * @typedef {object} Gold
 * @property {number[]} groups
 * @property {[label: "right" | "partly" | "wrong", rightLinks: number, links: number][]} verdicts
 * @property {[merges: number, score: number][]} curve
 * @property {number[]} systemScores
 *
 * @typedef {object} TraceMessage
 * @property {string[]} words
 * @property {boolean[] | null} spaced Whether a space was typed before each word, if known.
 * @property {number[]} sentenceStarts
 * @property {[first: number, last: number][]} mentions
 * @property {number} foundCount The mentions after this many are in the key alone.
 * @property {number[][]} groups By system and mention: the system's entity, or -1.
 * @property {Merge[]} merges
 * @property {[threshold: number, cut: number][]} thresholds
 * @property {Record<number, Stage[]>} cleanUps By cut.
 * @property {Gold | null} gold
 * @property {string} metric
 * @property {[link: number, mention: number][] | null} trust Each system's learned weights.
 * @property {string[]} palette
 *
 * @typedef {{name: string, short: string, letter: string, weight: number, chosen: boolean}} System
 *
 * @typedef {object} Menu
 * @property {{title: string, labels: string[]}[]} collections
 * @property {number} edition Changes when the Data tab replaces the collections.
 * @property {number} collection
 * @property {string} document
 * @property {string} caption
 * @property {string[]} notes
 * @property {System[]} systems
 * @property {{name: string, label: string, ownSettings: string[]}[]} methods
 * @property {Record<string, string | number>} settings
 *
 * @typedef {object} Screen
 * @property {Menu} [menu]
 * @property {TraceMessage} [trace]
 * @property {string} [error]
 * @property {{words: number, systems: number}} [underway] A long document's trace will follow.
 * @property {string} [answers] The request that led to it.
 *
 * @typedef {object} Tab What the shell needs of a tab.
 * @property {string} name
 * @property {HTMLElement} element
 * @property {HTMLElement} heading Its part of the title bar.
 * @property {() => void} connect Called once the elements are in place.
 * @property {(isOpen: boolean) => void} setOpen
 * @property {(stride: number) => Record<string, (() => void) | undefined>} keys By lower-case name.
 * @property {() => void} close
 *
 * @typedef {object} Model The part of anywidget's model that we use.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (...details: any[]) => void) => void} on
 * @property {(event: string, listener: (...details: any[]) => void) => void} off
 */

export {};
