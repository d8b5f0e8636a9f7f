/** @import { Address, Game } from "./types.js" */

/** An answer that is no result: bad input, faulty rules, or a limit that was reached. */
export class Refusal extends Error {
  /** @param {string} message @param {string | null} field @param {boolean} unknown */
  constructor(message, field = null, unknown = false) {
    super(message);
    this.field = field;
    this.unknown = unknown;
  }
}

/** @param {string} route @param {RequestInit} [request] @returns {Promise<any>} */
async function fetched(route, request) {
  let body;
  try {
    body = await (await fetch(`api/${route}`, request)).json();
  } catch {
    throw new Refusal("The server does not answer. Is perfectplay serve still running?");
  }
  if (body.error) throw new Refusal(body.error, body.field);
  if (body.unknown) throw new Refusal(body.unknown, null, true);
  return body;
}

/** @returns {Promise<Game[]>} */
export function listGames() {
  return fetched("games");
}

/** @param {"solve" | "play" | "graph" | "table" | "deal"} question @param {Address} address */
export function ask(question, { game, inputs, moves }) {
  // The browser logs every 4xx as an error, and a slip in typing is not one.
  const headers = { "Content-Type": "application/json", Prefer: "status=200" };
  return fetched(question, { method: "POST", headers, body: JSON.stringify({ game, inputs, moves }) });
}

/** @param {unknown} error @returns {Refusal} */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
