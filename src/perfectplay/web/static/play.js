// The game in progress: status, board, moves and history.
/** @import { Address, Game, Played, Standing } from "./types.js" */
import { drawBoard } from "./boards.js";
import { byId, fill, html, keepingFocus } from "./dom.js";
import { drawMoves, pickPiece } from "./moves.js";
import { keyTo } from "./outcomes.js";
import { drawPicture } from "./picture.js";

/** @param {Standing} standing @param {Address} address */
export function isYourTurn(standing, { side }) {
  return !standing.end && (side === "both" || side === standing.player);
}

/** @param {Standing} standing @param {Address} address */
function statusOf(standing, address) {
  const { end, why_ended, headline, answer, player, history } = standing;
  const last = history.at(-1);
  const reply = last && address.side !== "both" && last.player !== address.side ? `${last.player}: ${last.name}. ` : "";
  if (end) {
    const personal = address.side !== "both" && ["P1", "P2"].includes(String(answer));
    return `${reply}${end} ${why_ended} ${headline}${personal ? (answer === address.side ? " You win." : " You lose.") : ""}`;
  }
  return reply + (address.side === player ? `Your move, as ${player}.` : `${player} to move.`);
}

/** @param {Played} move */
function historyItem({ player, name, mistake }) {
  const why = mistake && `✗ This threw away ${mistake.threw}. Best was: ${mistake.better}.`;
  return html("li", {}, html("b", {}, player), " ", name, why && html("span", { class: "mistake" }, why));
}

/** @param {Game} game @param {Standing} standing @param {Address} address @param {(text: string) => void} play */
export function drawPlay(game, standing, address, play) {
  const active = isYourTurn(standing, address);
  const { values } = address;
  keepingFocus(byId("play"), () => {
    byId("status").textContent = statusOf(standing, address);
    byId("doubt").textContent = standing.doubt ?? "";
    const board = drawBoard(game.board, { standing, active, values, play });
    const score = game.scoring && html("p", { class: "score" }, "Score ", html("b", {}, String(standing.score)));
    const key = values && keyTo(standing.moves.map((move) => move.answer));
    const scrolled = byId("board").querySelector(".scroll")?.scrollLeft ?? 0;
    fill(byId("board"), !board && score, board ?? drawPicture(standing, active, values, pickPiece), key);
    byId("board").querySelector(".scroll")?.scrollTo(scrolled, 0);
    drawMoves({ standing, address, active, isQuiet: Boolean(board) && !values, play });
    fill(byId("history"), ...standing.history.map(historyItem));
  });
  byId("undo").setAttribute("aria-disabled", String(undone(standing, address) === null));
}

/** The moves before your latest one, or null if you have made none. @param {Standing} standing @param {Address} address */
export function undone({ history }, { side, moves }) {
  const at = history.findLastIndex((move) => side === "both" || move.player === side);
  return at < 0 ? null : moves.slice(0, at);
}

/** @param {string} message */
export function drawNoPlay(message) {
  byId("status").textContent = message;
  byId("move-form").hidden = true;
  for (const id of ["doubt", "board", "moves-note", "moves", "history"]) fill(byId(id));
}
