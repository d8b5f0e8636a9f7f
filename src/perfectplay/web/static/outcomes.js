// A colour says who wins, and means that everywhere on the page.
/** @import { Answer, Move } from "./types.js" */
import { html } from "./dom.js";

/** Whom an answer favours. @param {Answer} answer */
export function winnerOf(answer) {
  if (typeof answer === "number") return answer > 0 ? "P1" : answer < 0 ? "P2" : "draw";
  return ["P1", "P2", "draw"].includes(answer) ? answer : "";
}

/** A mark that says without colour how a move ends for its maker. @param {Move} move */
export function markOf(move) {
  if (typeof move.answer === "number") return move.best ? "✓" : "✗";
  return move.answer === move.player ? "✓" : move.answer === "draw" ? "=" : "✗";
}

/** The key to the colours of these answers. @param {(Answer | null)[]} answers @param {Map<string, string>} signs */
export function keyTo(answers, signs = new Map()) {
  const areScores = answers.some((answer) => typeof answer === "number");
  const words = areScores ? ["P1 is ahead", "level", "P2 is ahead"] : ["P1 wins", "a draw", "P2 wins"];
  const present = new Set(answers.map((answer) => answer !== null && winnerOf(answer)));
  const entries = ["P1", "draw", "P2"].map(
    (winner, at) =>
      present.has(winner) && html("li", {}, html("span", { "data-winner": winner }, signs.get(winner)), words[at]),
  );
  return html("ul", { class: "key", "aria-label": "Key" }, ...entries);
}
