// What the API returns. docs/page.md describes each field.

/** @typedef {string | number} Answer */
/** @typedef {{name: string, kind: string, default: string | null}} Field */
/** @typedef {{name: string, rules: string, fields: Field[], board: string | null, scoring: boolean, axes: string[]}} Game */
/** @typedef {{answer: Answer, headline: string, reason: string, known_by: string}} Solution */
/** @typedef {{text: string, player: string, name: string, answer: Answer, worth: string, best: boolean}} Move */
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
 * @property {Move[]} moves
 * @property {boolean} moves_cut
 * @property {string | null} best
 */
/** @typedef {{axes: {name: string, size: number}[], answers: (Answer | null)[], known_by: string}} Table */
/** @typedef {{depth: number, text: string, answer: Answer, worth: string, best: boolean, hidden: boolean}} GraphNode */
/** @typedef {{nodes: GraphNode[], edges: {from: number, to: number, name: string, best: boolean}[]}} Graph */
/** @typedef {{game: string, inputs: Record<string, string>, moves: string[], side: string, values: boolean}} Address */

export {};
