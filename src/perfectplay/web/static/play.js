// The game in progress: status, board, moves and history.
/** @import { Address, Game, Played, Standing } from "./types.js" */
import { drawBoard, markOf } from "./boards.js";
import { byId, fill, html, keepingFocus } from "./dom.js";

/** @param {Standing} standing @param {Address} address */
export function isYourTurn(standing, { side }) {
  return !standing.end && (side === "both" || side === standing.player);
}

/** @param {Standing} standing @param {Address} address */
function statusOf(standing, address) {
  const { end, headline, answer, player, history } = standing;
  const last = history.at(-1);
  const reply = last && address.side !== "both" && last.player !== address.side ? `${last.player}: ${last.name}. ` : "";
  if (end) {
    const personal = address.side !== "both" && ["P1", "P2"].includes(String(answer));
    return `${reply}${end} ${headline}${personal ? (answer === address.side ? " You win." : " You lose.") : ""}`;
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
    const board = drawBoard(game.board, { standing, active, values, play });
    const score = game.scoring && html("p", { class: "score" }, "Score ", html("b", {}, String(standing.score)));
    fill(byId("board"), board ?? html("div", {}, score, html("p", { class: "state" }, standing.text)));
    const listed = values ? standing.moves.toSorted((a, b) => Number(b.best) - Number(a.best)) : standing.moves;
    const buttons = (board && !values ? [] : listed).map((move) =>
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
        values &&
          html(
            "span",
            { class: move.best && markOf(move) !== "✗" ? "worth best" : "worth" },
            `${markOf(move)} ${move.worth}`,
          ),
      ),
    );
    const cut = standing.moves_cut && !board && html("p", { class: "quiet" }, `The first ${buttons.length} moves.`);
    const best = { type: "button", class: "move", click: () => active && play(standing.best ?? "") };
    fill(byId("moves"), ...buttons, cut, cut && html("button", best, "Play the best move"));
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
  for (const id of ["board", "moves", "history"]) fill(byId(id));
}
