/** @import { Address, Game, Report } from "./types.js" */

const NO_SERVER = "The server does not answer. Is perfectplay serve still running?";
// The browser logs every 4xx as an error, and a slip in typing is not one.
const HEADERS = { "Content-Type": "application/json", Prefer: "status=200" };

/** An answer that is no result: bad input, faulty rules, or a limit that was reached. */
export class Refusal extends Error {
  /** @param {string} message @param {Record<string, string>} errors By field. @param {boolean} unknown */
  constructor(message, errors = {}, unknown = false) {
    super(message);
    this.errors = errors;
    this.unknown = unknown;
  }
}

/** @param {any} body */
function accepted(body) {
  if (body.error) throw new Refusal(body.error, body.errors);
  if (body.unknown) throw new Refusal(body.unknown, {}, true);
  return body;
}

/** @param {string} route @param {RequestInit} [request] @returns {Promise<any>} */
async function fetched(route, request) {
  let body;
  try {
    body = await (await fetch(`api/${route}`, request)).json();
  } catch {
    throw new Refusal(NO_SERVER);
  }
  return accepted(body);
}

/** @returns {Promise<Game[]>} */
export function listGames() {
  return fetched("games");
}

/** It changes with a rules file, and with a restart. @returns {Promise<string>} */
export async function serverVersion() {
  return (await fetched("version")).version;
}

/** @param {string} question @param {Address} address @param {object} more */
export function ask(question, { game, inputs, moves }, more = {}) {
  return fetched(question, {
    method: "POST",
    headers: HEADERS,
    body: JSON.stringify({ game, inputs, moves, ...more }),
  });
}

/**
 * A long command. Its answer is lines of progress, and then the report.
 * @param {string} tool @param {string} game @param {AbortSignal} signal @param {(doing: string) => void} tell
 * @returns {Promise<Report>}
 */
export async function run(tool, game, signal, tell) {
  let last = { error: NO_SERVER };
  try {
    const response = await fetch(`api/${tool}`, {
      method: "POST",
      headers: HEADERS,
      body: JSON.stringify({ game }),
      signal,
    });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let block = await reader?.read(); block?.value !== undefined; block = await reader?.read()) {
      const lines = (text + block.value).split("\n");
      text = lines.pop() ?? "";
      for (const message of lines.map((line) => JSON.parse(line))) {
        if (message.progress) tell(message.progress);
        else last = message;
      }
    }
    if (text) last = JSON.parse(text);
  } catch {
    throw new Refusal(signal.aborted ? "Stopped." : NO_SERVER);
  }
  return accepted(last);
}

/** @param {unknown} error @returns {Refusal} */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
