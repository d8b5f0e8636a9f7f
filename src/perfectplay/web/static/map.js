// The table of a game of one or two integers. A cell starts play from there.
/** @import { Answer, Table } from "./types.js" */
import { byId, fill, html, keepingFocus, scrolling } from "./dom.js";
import { keyTo, winnerOf } from "./outcomes.js";

const MARKS = new Map(Object.entries({ P1: "·", P2: "■", draw: "=" }));
const ACROSS = 10;

/** @param {Answer} answer */
function said(answer) {
  return typeof answer === "number" ? String(answer) : answer === "draw" ? "a draw" : `${answer} wins`;
}

/** @param {Table} table @param {Record<string, string>} inputs @param {(cell: Record<string, string>) => void} start */
export function drawMap({ axes, answers, holds, known_by }, inputs, start) {
  const hasColours = holds === "winner" || holds === "score";
  const flat = axes.length === 1;
  const across = flat ? ACROSS : axes[1].size;
  const shown = flat ? answers.slice(0, answers.findLastIndex((answer) => answer !== null) + 1) : answers;
  const cells = shown.map((answer, at) => {
    if (answer === null) return html("span", { class: "cell" });
    const numbers = flat ? [at] : [Math.floor(at / across), at % across];
    const cell = Object.fromEntries(axes.map(({ name }, axis) => [name, String(numbers[axis])]));
    const current = axes.every(({ name }) => inputs[name]?.trim() === cell[name]);
    const label = `${axes.map(({ name }) => `${name} = ${cell[name]}`).join(", ")}: ${said(answer)}`;
    const winner = hasColours && winnerOf(answer);
    const attributes = { type: "button", class: "cell", "data-winner": winner, "data-key": at, tabindex: -1 };
    const named = { title: label, "aria-label": label, "aria-current": current && "true" };
    const mark = MARKS.get(String(answer)) ?? String(answer);
    return html(
      "button",
      { ...attributes, ...named, click: () => start(cell) },
      flat && html("small", {}, `${at}`),
      mark,
    );
  });
  const buttons = cells.filter((cell) => cell instanceof HTMLButtonElement);
  (buttons.find((cell) => cell.hasAttribute("aria-current")) ?? buttons[0])?.setAttribute("tabindex", "0");

  const head = (/** @type {number | string} */ text) => html("span", { class: "head" }, String(text));
  const rows = flat ? cells : cells.flatMap((cell, at) => (at % across ? [cell] : [head(at / across), cell]));
  const heads = flat ? [] : [head(" "), ...Array.from({ length: across }, (_, column) => head(column))];
  const grid = html(
    "div",
    { class: flat ? "grid flat" : "grid", "--columns": across + (flat ? 0 : 1) },
    ...heads,
    ...rows,
  );
  grid.addEventListener("keydown", (event) => {
    const step = new Map([
      ["ArrowLeft", -1],
      ["ArrowRight", 1],
      ["ArrowUp", -across],
      ["ArrowDown", across],
    ]).get(event.key);
    if (!step) return;
    event.preventDefault();
    let at = cells.indexOf(/** @type {HTMLElement} */ (event.target)) + step;
    while (cells[at] instanceof HTMLSpanElement) at += step;
    cells[at]?.focus();
  });
  const where = flat
    ? `Each cell is a value of ${axes[0].name}.`
    : `Rows are ${axes[0].name}, columns ${axes[1].name}.`;
  const key = hasColours
    ? keyTo(answers, holds === "winner" ? MARKS : undefined)
    : html("p", { class: "quiet" }, "Each cell holds the answer that the rules ask for.");
  const caption = html("p", { class: "quiet" }, `${where} Click a cell to play from it. Known by ${known_by}.`);
  keepingFocus(byId("map"), () => fill(byId("map"), scrolling(grid), key, caption));
}
