// Every action changes the address, and `show` draws whatever the address says.
/** @import { Address, Game, Standing } from "./types.js" */
import { readAddress, writeAddress } from "./address.js";
import { ask, asRefusal, listGames, Refusal } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { drawAnswer, drawGame, drawInputs, typedInputs } from "./form.js";
import { drawGraph } from "./graph.js";
import { drawMap } from "./map.js";
import { drawNoPlay, drawPlay, isYourTurn, undone } from "./play.js";

const REPLY_PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 350;
const TYPING_PAUSE = 400;

/** @type {Game[]} */
let games = [];
/** @type {Standing | null} */
let standing = null;
/** What is on the page now, so that it is not asked for again. */
const drawn = { game: "", position: "", solved: false };
/** Counts calls of `show`: an older one that is still waiting gives way. */
let turn = 0;
let typing = 0;

/** @param {Partial<Address>} change @param {boolean} isNewEntry */
function go(change, isNewEntry = true) {
  writeAddress({ ...readAddress(), ...change }, isNewEntry);
  return show();
}

async function show() {
  const mine = ++turn;
  const isCurrent = () => mine === turn;
  clearTimeout(typing);
  document.body.setAttribute("aria-busy", "true");
  try {
    await showAddress(readAddress(), isCurrent);
  } catch (error) {
    if (isCurrent()) drawAnswer(null, asRefusal(error));
  }
  if (isCurrent()) document.body.removeAttribute("aria-busy");
}

/** @param {Address} address @param {() => boolean} isCurrent */
async function showAddress(address, isCurrent) {
  const game = games.find(({ name }) => name === address.game);
  if (!game) {
    await go({ game: games[0].name, inputs: {}, moves: [] }, false);
    if (address.game) byId("form-error").textContent = `This page has no game ${address.game}.`;
    return;
  }
  if (drawn.game !== game.name) {
    drawGame(game);
    drawn.game = game.name;
    for (const id of ["answer", "play", "map-card", "graph-card"]) byId(id).hidden = true;
  }
  if (game.fields.length && !Object.keys(address.inputs).length) {
    const { inputs } = await ask("deal", address);
    return isCurrent() ? go({ inputs, moves: [] }, false) : undefined;
  }
  const position = JSON.stringify([game.name, address.inputs]);
  if (drawn.position !== position) {
    drawn.position = "";
    drawInputs(address.inputs);
    const solution = await ask("solve", address).catch(asRefusal);
    if (!isCurrent()) return;
    Object.assign(drawn, { position, solved: !(solution instanceof Refusal) });
    drawAnswer(drawn.solved ? solution : null, drawn.solved ? null : solution);
    showMap(game, address, () => drawn.position === position);
  }
  byId("play").hidden = byId("graph-card").hidden = !drawn.solved;
  if (drawn.solved) await showPlay(game, address, isCurrent);
}

/** @param {Game} game @param {Address} address @param {() => boolean} isCurrent */
async function showPlay(game, address, isCurrent) {
  for (const radio of byId("sides").querySelectorAll("input")) radio.checked = radio.value === address.side;
  byId("values").checked = address.values;
  byId("move-error").textContent = "";
  const result = await ask("play", address).catch(asRefusal);
  if (!isCurrent()) return;
  if (result instanceof Refusal) {
    standing = null;
    byId("graph-card").hidden = true;
    return drawNoPlay(result.message);
  }
  standing = result;
  drawPlay(game, result, address, play);
  if (result.end || isYourTurn(result, address)) return showGraph(address, isCurrent);
  await new Promise((resume) => setTimeout(resume, REPLY_PAUSE));
  if (isCurrent()) await go({ moves: [...address.moves, result.best] }, false);
}

/** @param {Game} game @param {Address} address @param {() => boolean} isCurrent */
async function showMap(game, address, isCurrent) {
  const others = Object.entries(address.inputs).filter(([name]) => !game.axes.includes(name));
  const table =
    game.axes.length && (await ask("table", { ...address, inputs: Object.fromEntries(others) }).catch(asRefusal));
  if (!isCurrent()) return;
  byId("map-card").hidden = !table || (table instanceof Refusal && !table.unknown);
  if (table instanceof Refusal) fill(byId("map"), html("p", {}, table.message));
  else if (table) drawMap(table, address.inputs, (cell) => go({ inputs: { ...address.inputs, ...cell }, moves: [] }));
}

/** @param {Address} address @param {() => boolean} isCurrent */
async function showGraph(address, isCurrent) {
  if (!byId("graph-card").hasAttribute("open")) return;
  const graph = await ask("graph", address).catch(asRefusal);
  if (!isCurrent()) return;
  if (graph instanceof Refusal) fill(byId("graph"), html("p", {}, graph.message));
  else drawGraph(graph);
}

/** A move enters the address only once the server has allowed it. @param {string} text */
async function play(text) {
  if (document.body.hasAttribute("aria-busy")) return;
  document.body.setAttribute("aria-busy", "true");
  const [address, before] = [readAddress(), turn];
  const moves = [...address.moves, text];
  const result = await ask("play", { ...address, moves }).catch(asRefusal);
  if (before !== turn) return;
  if (!(result instanceof Refusal)) return go({ moves });
  byId("move-error").textContent = result.message;
  document.body.removeAttribute("aria-busy");
}

/** @param {boolean} isNewEntry */
function solveTyped(isNewEntry) {
  return go({ inputs: typedInputs(), moves: [] }, isNewEntry);
}

byId("game").addEventListener("change", () => go({ game: byId("game").value, inputs: {}, moves: [] }));
byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  drawn.position = "";
  solveTyped(true);
});
byId("form").addEventListener("input", () => {
  turn++; // An answer still on its way would put the old text back.
  clearTimeout(typing);
  typing = setTimeout(() => solveTyped(readAddress().moves.length > 0), TYPING_PAUSE);
});
byId("deal").addEventListener("click", () => go({ inputs: {}, moves: [] }));
byId("restart").addEventListener("click", () => go({ moves: [] }));
byId("undo").addEventListener("click", () => {
  const moves = standing && undone(standing, readAddress());
  if (moves) go({ moves });
});
byId("sides").addEventListener("change", ({ target }) => go({ side: /** @type {HTMLInputElement} */ (target).value }));
byId("values").addEventListener("change", () => go({ values: byId("values").checked }, false));
byId("graph-card").addEventListener("toggle", () => {
  const before = turn;
  showGraph(readAddress(), () => before === turn);
});
addEventListener("popstate", show);

try {
  games = await listGames();
  fill(byId("game"), ...games.map(({ name }) => html("option", { value: name }, name)));
  await show();
} catch (error) {
  drawAnswer(null, asRefusal(error));
}
