// The list of moves: all of them, those of one piece, or those that match what is typed.
/** @import { Address, Listed, Listing, Standing } from "./types.js" */
import { ask, asRefusal, Refusal } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { markOf, winnerOf } from "./outcomes.js";

/** @typedef {{standing: Standing, address: Address, active: boolean, isQuiet: boolean, play: (text: string) => void}} Turn */

const FILTER_PAUSE = 150;

/** @type {Turn | null} */
let turn = null;
/** Counts the questions, so that only the latest is drawn. */
let asked = 0;
let typing = 0;

/** With `isQuiet`, the board offers every move, so none is listed unless asked for. @param {Turn} now */
export function drawMoves(now) {
  turn = now;
  asked++;
  clearTimeout(typing);
  byId("move-text").value = "";
  byId("move-form").hidden = Boolean(now.standing.end);
  drawList(now, now.isQuiet ? { moves: [], moves_cut: false } : now.standing, "");
}

/** Play the piece's move, or list them if it has several. @param {string} piece @param {string} label */
export async function pickPiece(piece, label) {
  const now = turn;
  if (!now) return;
  const { moves, moves_cut } = now.standing;
  const listing = moves_cut
    ? await listed(now, { piece })
    : { moves: moves.filter((move) => move.pieces.includes(piece)), moves_cut };
  if (!listing) return;
  const own = distinct(namedFor(label, listing.moves));
  if (own.length === 1 && !listing.moves_cut) return now.play(own[0].text);
  for (const group of byId("board").querySelectorAll("[data-piece]"))
    group.classList.toggle("chosen", group.getAttribute("data-piece") === piece);
  const heading = own.length ? `Which move, at ${label}?` : `No listed move is at ${label}. Type its name in full.`;
  drawList(now, { ...listing, moves: own }, heading);
  byId("moves").querySelector("button")?.focus();
}

/** Of equal moves, one whose name has the piece's own numbers comes first. @param {string} label @param {Listed[]} moves */
function namedFor(label, moves) {
  const numbers = (/** @type {string} */ text) => ` ${(text.match(/\d+/g) ?? []).join(" ")} `;
  const isOwn = (/** @type {Listed} */ move) => numbers(move.name).includes(numbers(label.split(":")[0]));
  const named = new Set(moves.filter(isOwn).map(({ effect }) => effect));
  return moves.filter((move) => isOwn(move) || !named.has(move.effect));
}

/** @param {Listed[]} moves */
function distinct(moves) {
  return moves.filter((move, at) => moves.findIndex(({ effect }) => effect === move.effect) === at);
}

/** Null if it is no longer wanted. @param {Turn} now @param {object} which @returns {Promise<Listing | null>} */
async function listed(now, which) {
  const mine = ++asked;
  const listing = await ask("moves", now.address, which).catch(asRefusal);
  if (mine !== asked) return null;
  byId("move-error").textContent = listing instanceof Refusal ? listing.message : "";
  return listing instanceof Refusal ? null : listing;
}

/** @param {Turn} now @param {Listing} listing @param {string} heading */
function drawList(now, { moves, moves_cut }, heading) {
  const { standing, address, active, play } = now;
  const once = [...new Map(moves.map((move) => [`${move.effect} ${move.name}`, move])).values()];
  const inOrder = address.values ? once.toSorted((a, b) => Number(b.best) - Number(a.best)) : once;
  const buttons = inOrder.map((move) =>
    html(
      "button",
      {
        type: "button",
        class: "move",
        "data-key": `move ${move.text}`,
        "aria-disabled": !active && "true",
        click: () => active && play(move.text),
      },
      move.name,
      address.values &&
        html(
          "span",
          { class: "worth" },
          html("span", { "data-winner": winnerOf(move.answer) }, markOf(move)),
          ` ${move.worth}`,
        ),
    ),
  );
  const all = heading && html("button", { type: "button", class: "link", click: () => showAll(now) }, "Show all");
  const cut = moves_cut && `${moves.length ? "There are more moves than these. " : ""}Type to find any other. `;
  const best = { type: "button", class: "link", click: () => active && play(standing.best ?? "") };
  fill(
    byId("moves-note"),
    heading && html("b", {}, `${heading} `),
    cut,
    all,
    cut && html("button", best, "Play the best move"),
  );
  fill(byId("moves"), ...buttons);
}

/** @param {Turn} now */
function showAll(now) {
  for (const group of byId("board").querySelectorAll(".chosen")) group.classList.remove("chosen");
  drawMoves(now);
  byId("move-text").focus();
}

async function filter() {
  const [now, text] = [turn, byId("move-text").value.trim()];
  if (!now) return null;
  const listing = text ? await listed(now, { filter: text }) : now.standing;
  const heading = listing?.moves.length ? `Moves with “${text}”.` : `No listed move has “${text}”.`;
  if (listing) drawList(now, listing, text && heading);
  return listing;
}

byId("move-text").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(filter, FILTER_PAUSE);
});
byId("move-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  clearTimeout(typing);
  const [now, text] = [turn, byId("move-text").value.trim()];
  const listing = text && now?.active ? await filter() : null;
  if (!listing || !now) return;
  const named = distinct(listing.moves.filter((move) => move.name.toLowerCase() === text.toLowerCase()));
  // A list that is cut may have other matches further on.
  const words = (/** @type {string} */ name) => Array.from(name.toLowerCase().match(/\p{L}+/gu) ?? []);
  const whole = listing.moves.filter((move) => words(text).every((word) => words(move.name).includes(word)));
  const found = named.length || listing.moves_cut ? named : distinct(whole);
  // The server knows moves that it does not list. A bare number would be taken for a place in the list.
  if (found.length === 1) now.play(found[0].text);
  else if (!found.length && !/^#?\d+$/.test(text)) now.play(text);
});
