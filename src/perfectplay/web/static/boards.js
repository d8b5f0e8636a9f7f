// The main games' own boards. They only show what the API lists, and send back what was clicked.
/** @import { Move, Standing } from "./types.js" */
import { fill, html, scrolling } from "./dom.js";
import { markOf, winnerOf } from "./outcomes.js";

/** @typedef {{standing: Standing, active: boolean, values: boolean, play: (text: string) => void}} Scene */

const MOST_PIECES = 60;

/** @param {Scene} scene @param {number} at @param {number} height From 0 to 1. @param {number} [step] */
function bar({ standing, active, values, play }, at, height, step) {
  const text = String(at + 1);
  const value = standing.state[at];
  const move = standing.moves.find((listed) => listed.text === text);
  const label = `element ${text}: ${value || "out"}${move ? `; ${move.name}` : ""}`;
  return html(
    "button",
    {
      type: "button",
      class: `bar${move ? "" : " fixed"}${value ? "" : " out"}`,
      "data-key": text,
      "aria-label": label + (values && move ? `; ${move.worth}` : ""),
      "aria-disabled": !active && "true",
      "--height": height,
      "--step": step ?? 0,
      click: () => active && play(text),
    },
    step !== undefined && html("span", { class: "step" }),
    html("span", { class: "fill" }, html("b", {}, String(value || "out"))),
    html(
      "span",
      { class: "index" },
      values && move && html("span", { "data-winner": winnerOf(move.answer) }, markOf(move)),
      text,
    ),
  );
}

/** Each is as wide as the longest number. @param {number[]} heights @param {string} kind @param {HTMLElement[]} bars */
function row(heights, kind, ...bars) {
  return scrolling(html("div", { class: kind, "--digits": String(Math.max(...heights)).length }, ...bars));
}

/** @param {Scene} scene @param {string} hint */
function caption({ standing }, hint) {
  return !standing.end && html("figcaption", {}, hint);
}

/** @param {Scene} scene */
function staircase(scene) {
  const /** @type {number[]} */ heights = scene.standing.state;
  if (heights.length > MOST_PIECES) return null;
  const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
  const bars = order.map((at, place) => bar(scene, at, heights[at] / order.length, (place + 1) / order.length));
  const hint = "Click a bar to raise it. The bars stand in order of height, under the staircase they must fill.";
  return html("figure", {}, row(heights, "bars", ...bars), caption(scene, hint));
}

/** @param {Scene} scene */
function line(scene) {
  const { state, inputs, score } = scene.standing;
  const /** @type {number[]} */ heights = state;
  const top = Math.max(...heights, inputs.a + inputs.b);
  if (heights.length > MOST_PIECES || !Number.isSafeInteger(top)) return null;
  const reach = html("div", { class: "reach", "--height": inputs.a / top }, html("span", {}, `a = ${inputs.a}`));
  const bars = heights.map((height, at) => bar(scene, at, height / top));
  return html(
    "figure",
    {},
    html("p", { class: "score" }, "Score ", html("b", {}, String(score))),
    row(heights, "bars lined", reach, ...bars),
    caption(scene, `Click a bar: P1 lowers it by ${inputs.a}, P2 raises it by ${inputs.b}. Each that is out scores 1.`),
  );
}

/** @param {Scene} scene */
function tiles(scene) {
  const { standing, active, values, play } = scene;
  const /** @type {string[][]} */ [rack, word] = standing.state;
  if (rack.length + word.length > MOST_PIECES) return null;
  const written = html("div", { class: "tiles word", role: "group", "aria-label": `The word: ${word.join("")}` });
  const movesOf = (/** @type {string} */ letter) => standing.moves.filter((move) => move.text.split(" ")[0] === letter);

  /** @param {Move | undefined} move */
  const slot = (move) => {
    if (!move) return html("span", { class: "tile slot", "aria-hidden": "true" });
    const attributes = { type: "button", class: "tile slot", "data-key": move.text, "aria-label": move.name };
    const shown = move.text.split(" ")[0];
    return html(
      "button",
      { ...attributes, click: () => play(move.text) },
      shown,
      values && html("small", { "data-winner": winnerOf(move.answer) }, markOf(move)),
    );
  };
  /** @param {Move[]} sides */
  const drawWord = ([left, right]) => {
    const open = !standing.end;
    const letters = word.map((letter) => html("span", { class: "tile" }, letter));
    fill(written, open && slot(left), ...letters, open && word.length > 0 && slot(right));
  };
  const buttons = rack.map((letter, at) => {
    const pick = () => {
      const sides = active ? movesOf(letter) : [];
      if (sides.length === 1) return play(sides[0].text);
      for (const [other, button] of buttons.entries())
        button.setAttribute("aria-pressed", String(other === at && active));
      drawWord(sides);
      written.querySelector("button")?.focus();
    };
    const attributes = { type: "button", class: "tile", "data-key": letter, "aria-disabled": !active && "true" };
    return html("button", { ...attributes, "aria-label": `letter ${letter}`, click: pick }, letter);
  });
  drawWord([]);
  return html(
    "figure",
    {},
    written,
    rack.length > 0 && html("div", { class: "tiles rack", role: "group", "aria-label": "The rack" }, ...buttons),
    caption(scene, "Pick a letter from the rack, then the end of the word to write it at."),
  );
}

const BOARDS = new Map(Object.entries({ staircase, line, tiles }));

/** The named board, or null if there is none or the state is too large for it. @param {string | null} name @param {Scene} scene */
export function drawBoard(name, scene) {
  return BOARDS.get(name ?? "")?.(scene) ?? null;
}
