// The address is the page's whole state, so reload, back and bookmarks need nothing else.
/** @import { Address } from "./types.js" */

const INPUT = "in.";

/** @returns {Address} */
export function readAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const inputs = [...query].filter(([key]) => key.startsWith(INPUT));
  const side = query.get("side") ?? "";
  return {
    game: query.get("game") ?? "",
    inputs: Object.fromEntries(inputs.map(([key, text]) => [key.slice(INPUT.length), text])),
    moves: query.getAll("m"),
    side: ["P2", "both"].includes(side) ? side : "P1",
    values: query.has("values"),
  };
}

/** @param {Address} address */
export function linkTo({ game, inputs, moves, side, values }) {
  const query = new URLSearchParams({ game });
  for (const [name, text] of Object.entries(inputs)) query.append(INPUT + name, text);
  if (side !== "P1") query.append("side", side);
  if (values) query.append("values", "1");
  for (const move of moves) query.append("m", move);
  return `#${query}`;
}

/** @param {Address} address @param {boolean} isNewEntry Whether Back should return to the current one. */
export function writeAddress(address, isNewEntry) {
  const link = linkTo(address);
  if (location.hash !== link) history[isNewEntry ? "pushState" : "replaceState"](null, "", link);
}
