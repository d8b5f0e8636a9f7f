// What the API returns. docs/page.md describes each field.

/** @typedef {string | number} Answer */
/** @typedef {{name: string, kind: string, default: string | null, example: string | null, has_lines: boolean}} Field */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} rules
 * @property {Field[]} fields
 * @property {string | null} board
 * @property {boolean} scoring
 * @property {string[]} axes
 * @property {boolean} is_file
 * @property {string} version
 * @property {string | null} error
 * @property {string[]} warnings
 */
/** @typedef {{answer: Answer, headline: string, reason: string, known_by: string}} Solution */
/** @typedef {{text: string, player: string, name: string, answer: Answer, worth: string, best: boolean}} Move */
/** @typedef {Move & {pieces: string[], effect: number}} Listed */
/** @typedef {{moves: Listed[], moves_cut: boolean}} Listing */
/** @typedef {Move & {mistake: {threw: string, better: string} | null}} Played */
/**
 * @typedef {object} Standing
 * @property {Record<string, any>} inputs
 * @property {any} state
 * @property {string} text
 * @property {string} player
 * @property {number} score
 * @property {Answer} answer
 * @property {string} headline
 * @property {string | null} end
 * @property {Played[]} history
 * @property {Listed[]} moves
 * @property {boolean} moves_cut
 * @property {string | null} best
 * @property {string} picture
 * @property {string | null} why_ended
 * @property {string | null} doubt
 * @property {string | null} refused
 */
/** @typedef {{axes: {name: string, size: number}[], answers: (Answer | null)[], holds: string, known_by: string}} Table */
/** @typedef {{depth: number, text: string, change: string, answer: Answer, worth: string, best: boolean, hidden: boolean}} GraphNode */
/** @typedef {{nodes: GraphNode[], edges: {from: number, to: number, name: string, best: boolean}[]}} Graph */
/** @typedef {{game: string, inputs: Record<string, string>, moves: string[], side: string, values: boolean}} Address */
/**
 * @typedef {object} Report
 * @property {string} report
 * @property {{language: string, source: string}[]} code
 * @property {string | null} picture
 * @property {string[]} notes
 * @property {string[]} gaps
 * @property {{words: string, known_by: string}[]} facts
 * @property {{text: string, inputs: Record<string, string>}[]} unexplained
 */

export {};
