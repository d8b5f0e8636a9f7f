/** @import { Address, Game, Report } from "./types.js" */

const NO_SERVER = "The server does not answer. Is perfectplay serve still running?";
// The browser logs every 4xx as an error, and a slip in typing is not one.
const HEADERS = { "Content-Type": "application/json", Prefer: "status=200" };

const MOST_BYTES = 64 * 1024;
const TOO_LONG = "this is too long for the page, which takes 64 KB. The command line has no such limit";

/** An answer that is no result: bad input, faulty rules, or a limit that was reached. */
export class Refusal extends Error {
  /** @param {string} message @param {Record<string, string>} errors By field. @param {boolean} unknown */
  constructor(message, errors = {}, unknown = false) {
    super(message);
    this.errors = errors;
    this.unknown = unknown;
  }
}

/** The server is away or busy, so the same question may be answered later. */
export class Delay extends Refusal {}

/** @param {any} body */
function accepted(body) {
  if (body.error) throw new Refusal(body.error, body.errors);
  if (body.unknown) throw new Refusal(body.unknown, {}, true);
  return body;
}

/** @param {string} route @param {RequestInit} [request] @returns {Promise<any>} */
async function fetched(route, request) {
  let body;
  let response;
  try {
    response = await fetch(`api/${route}`, request);
    body = await response.json();
  } catch {
    throw new Delay(NO_SERVER);
  }
  if (response.status === 503) throw new Delay(body.error);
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
export async function ask(question, { game, inputs, moves }, more = {}) {
  const body = JSON.stringify({ game, inputs, moves, ...more });
  if (new Blob([body]).size > MOST_BYTES) {
    const [longest] = Object.keys(inputs).sort((a, b) => inputs[b].length - inputs[a].length);
    throw new Refusal(TOO_LONG, longest ? { [longest]: TOO_LONG } : {});
  }
  return fetched(question, { method: "POST", headers: HEADERS, body });
}

/**
 * A long command. Its answer is lines of progress, and then the report.
 * @param {string} tool @param {object} request @param {AbortSignal} signal @param {(doing: string) => void} tell
 * @returns {Promise<Report>}
 */
export async function run(tool, request, signal, tell) {
  let last = { error: NO_SERVER };
  try {
    const response = await fetch(`api/${tool}`, {
      method: "POST",
      headers: HEADERS,
      body: JSON.stringify(request),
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
