// The board of any game: the server's picture, in which each piece that a move touches is a button.
/** @import { Standing } from "./types.js" */
import { html, parsedSvg, scrolling } from "./dom.js";

/**
 * @param {Standing} standing @param {boolean} active @param {boolean} values
 * @param {(piece: string, label: string) => void} pick
 */
export function drawPicture(standing, active, values, pick) {
  const picture = parsedSvg(standing.picture);
  picture.classList.toggle("with-values", values);
  const touched = new Set(standing.moves.flatMap((move) => move.pieces));
  let buttons = 0;
  for (const group of /** @type {NodeListOf<SVGGElement>} */ (picture.querySelectorAll("[data-piece]"))) {
    const [piece, label] = [group.dataset.piece ?? "", group.getAttribute("aria-label") ?? ""];
    // Of a list that is cut, any piece may have moves further on.
    const isButton = touched.has(piece) || (standing.moves_cut && touched.size > 0);
    group.setAttribute("role", isButton ? "button" : "img");
    if (!isButton) continue;
    buttons++;
    group.setAttribute("tabindex", "0");
    group.setAttribute("aria-disabled", String(!active));
    group.dataset.key = piece;
    group.addEventListener("click", () => active && pick(piece, label));
    group.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (active) pick(piece, label);
    });
  }
  const hint = buttons > 0 && html("figcaption", {}, "Click an outlined piece to move there.");
  return html("figure", { class: "picture" }, scrolling(picture), hint);
}
