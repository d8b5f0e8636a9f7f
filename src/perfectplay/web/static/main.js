// Every action changes the address, and `show` draws whatever the address says.
/** @import { Address, Game, Standing, Table } from "./types.js" */
import { readAddress, writeAddress } from "./address.js";
import { ask, asRefusal, Delay, listGames, Refusal, serverVersion } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { drawAnswer, drawGame, drawInputs, drawSearching, typedInputs } from "./form.js";
import { drawGraph } from "./graph.js";
import { drawMap } from "./map.js";
import { paste } from "./paste.js";
import { drawNoPlay, drawPlay, isYourTurn, undone } from "./play.js";
import { forgetTools } from "./tools.js";

const REPLY_PAUSE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 350;
const TYPING_PAUSE = 400;
const WATCH_PAUSE = 700;
const NOTHING = { game: "", position: "", solved: false, map: "", held: "" };

/** @type {Game[]} */
let games = [];
let version = "";
/** @type {Standing | null} */
let standing = null;
/** @type {Promise<Table | Refusal> | null} */
let table = null;
/** What is on the page now, so that it is not asked for again. */
const drawn = { ...NOTHING };
/** Counts calls of `show`: an older one that is still waiting gives way. */
let turn = 0;
let typing = 0;
/** Whether the fields hold text that the address does not have yet. */
let hasTyped = false;
/** Where the page stood when typing began. All that is typed from there is one step for Back. @type {Address | null} */
let beforeTyping = null;
/** Whether the page is behind its address, as the server was away or busy. */
let isDelayed = false;
/** Whether the computer is about to reply. */
let isReplying = false;

/** @param {Partial<Address>} change @param {boolean} isNewEntry */
function go(change, isNewEntry = true) {
  writeAddress({ ...readAddress(), ...change }, isNewEntry);
  return show();
}

/** Anything older gives way. The function says whether this is still the latest. */
function begin() {
  const mine = ++turn;
  clearTimeout(typing);
  hasTyped = isDelayed = isReplying = false;
  document.body.setAttribute("aria-busy", "true");
  return () => mine === turn;
}

async function show() {
  const isCurrent = begin();
  try {
    await showAddress(readAddress(), isCurrent);
  } catch (error) {
    if (!isCurrent()) return;
    isDelayed = error instanceof Delay;
    drawAnswer(null, asRefusal(error));
  }
  if (isCurrent()) document.body.removeAttribute("aria-busy");
}

/** @param {Address} address */
function positionIn({ game, inputs }) {
  return JSON.stringify([game, inputs]);
}

/** @param {Address} address @param {() => boolean} isCurrent */
async function showAddress(address, isCurrent) {
  const game = games.find(({ name }) => name === address.game);
  if (!game) {
    await go({ game: (games.find((one) => one.is_file) ?? games[0]).name, inputs: {}, moves: [] }, false);
    if (address.game) byId("form-error").textContent = `This page has no game ${address.game}.`;
    return;
  }
  if (drawn.game !== game.name) {
    drawGame(game);
    forgetTools();
    Object.assign(drawn, NOTHING, { game: game.name });
    for (const id of ["answer", "play", "map-card", "graph-card"]) byId(id).hidden = true;
    byId("tools").hidden = Boolean(game.error);
  }
  if (game.error) return;
  const names = game.fields.map(({ name }) => name);
  const typed = Object.keys(address.inputs);
  // An edit of the file may have renamed an input.
  if ((names.length && !typed.length) || (game.is_file && typed.some((name) => !names.includes(name)))) {
    const { inputs } = await ask("deal", address);
    return isCurrent() ? go({ inputs, moves: [] }, false) : undefined;
  }
  drawInputs(address.inputs);
  const held = JSON.stringify(
    game.fields.map((one) => one.default !== null && (address.inputs[one.name] || one.default)),
  );
  if (drawn.held !== held) forgetTools();
  drawn.held = held;
  if (drawn.position !== positionIn(address)) await showAnswer(game, address, isCurrent);
  if (drawn.solved && isCurrent()) await showPlay(game, address, isCurrent);
}

/** @param {Game} game @param {Address} address @param {() => boolean} isCurrent */
async function showAnswer(game, address, isCurrent) {
  Object.assign(drawn, { position: "", solved: false });
  standing = null;
  drawSearching();
  drawNoPlay("Searching…");
  fill(byId("graph"));
  const solution = await ask("solve", address).catch(asRefusal);
  if (!isCurrent()) return;
  const solved = !(solution instanceof Refusal);
  isDelayed = solution instanceof Delay;
  Object.assign(drawn, { position: isDelayed ? "" : positionIn(address), solved });
  drawAnswer(solved ? solution : null, solved ? null : solution);
  byId("play").hidden = byId("graph-card").hidden = !solved;
  showMap(game, address);
}

/** @param {Game} game @param {Address} address @param {() => boolean} isCurrent */
async function showPlay(game, address, isCurrent) {
  for (const radio of byId("sides").querySelectorAll("input")) radio.checked = radio.value === address.side;
  byId("values").checked = address.values;
  const result = await ask("play", address, { as_far_as_legal: true, width: byId("board").clientWidth - 6 }).catch(
    asRefusal,
  );
  if (!isCurrent()) return;
  if (result instanceof Refusal) {
    isDelayed = result instanceof Delay;
    if (standing) byId("move-error").textContent = result.message;
    else drawNoPlay(result.message);
    return;
  }
  standing = result;
  const legal = { ...address, moves: address.moves.slice(0, result.history.length) };
  writeAddress(legal, false);
  byId("move-error").textContent = result.refused ? `The game stops before an illegal move: ${result.refused}` : "";
  drawPlay(game, result, legal, (text) => change([...legal.moves, text]));
  if (result.end || isYourTurn(result, legal)) return showGraph(legal, isCurrent);
  isReplying = true;
  await new Promise((resume) => setTimeout(resume, REPLY_PAUSE));
  if (!isCurrent()) return;
  const message = byId("move-error").textContent;
  await go({ moves: [...legal.moves, result.best] }, false);
  byId("move-error").textContent ||= message;
}

/** @param {Game} game @param {Address} address */
async function showMap(game, address) {
  if (!game.axes.length) return;
  const others = Object.fromEntries(Object.entries(address.inputs).filter(([name]) => !game.axes.includes(name)));
  if (drawn.map !== JSON.stringify(others)) {
    drawn.map = JSON.stringify(others);
    byId("map-card").hidden = true;
    table = ask("table", { ...address, inputs: others }).catch(asRefusal);
  }
  const result = await table;
  if (result instanceof Delay) drawn.map = "";
  if (!result || drawn.position !== positionIn(address)) return;
  byId("map-card").hidden = result instanceof Refusal && !result.unknown;
  if (result instanceof Refusal) return fill(byId("map"), html("p", {}, result.message));
  drawMap(result, address.inputs, async (cell) => {
    await goOn({ inputs: { ...address.inputs, ...cell }, moves: [] });
    byId("play").scrollIntoView({ block: "start", behavior: REPLY_PAUSE ? "smooth" : "instant" });
  });
}

/** @param {Address} address @param {() => boolean} isCurrent */
async function showGraph(address, isCurrent) {
  if (!byId("graph-card").hasAttribute("open")) return;
  const graph = await ask("graph", address).catch(asRefusal);
  if (!isCurrent()) return;
  if (graph instanceof Refusal) fill(byId("graph"), html("p", {}, graph.message));
  else drawGraph(graph);
}

/** Moves enter the address only once the server has allowed them. What was half typed gives way. @param {string[]} moves */
async function change(moves) {
  if (document.body.hasAttribute("aria-busy") && !isReplying) return;
  const [isCurrent, address] = [begin(), readAddress()];
  beforeTyping = null;
  drawInputs(address.inputs);
  const result = await ask("play", { ...address, moves }).catch(asRefusal);
  if (!isCurrent()) return;
  if (!(result instanceof Refusal)) return go({ moves });
  byId("move-error").textContent = result.message;
  isDelayed = result instanceof Delay && Boolean(standing && !standing.end && !isYourTurn(standing, address));
  document.body.removeAttribute("aria-busy");
}

/** The game stays, or comes back, if the fields mean the position at which typing began. @param {Partial<Address>} more */
async function solveTyped(more = {}) {
  const isUnchanged = !hasTyped;
  const [isCurrent, address, inputs] = [begin(), readAddress(), typedInputs()];
  const origin = beforeTyping ?? address;
  const readings = [origin, { ...origin, inputs }].map((one) => ask("read", one).then(JSON.stringify, asRefusal));
  const [before, after] = await Promise.all(readings);
  if (!isCurrent()) return;
  const lost = [before, after].find((reading) => reading instanceof Delay);
  if (lost instanceof Delay) {
    byId("form-error").textContent = lost.message;
    if (!isUnchanged) {
      drawAnswer(null, lost);
      [drawn.position, hasTyped, typing] = ["", true, setTimeout(() => solveTyped(more), WATCH_PAUSE)];
    }
    return document.body.removeAttribute("aria-busy");
  }
  byId("form-error").textContent = "";
  if (before === after) {
    if (!beforeTyping) drawn.position = drawn.solved ? positionIn({ ...address, inputs }) : "";
    return go({ ...more, inputs, moves: origin.moves }, false);
  }
  const isNewEntry = !beforeTyping && !(before instanceof Refusal);
  beforeTyping = origin;
  return go({ ...more, inputs, moves: [] }, isNewEntry);
}

/** A change that is no typing: it takes in what was just typed, and is a step of its own. @param {Partial<Address>} change */
async function goOn(change, isNewEntry = true) {
  if (hasTyped && !change.inputs) return solveTyped(change);
  beforeTyping = null;
  return go(change, isNewEntry);
}

/** Follows edits to the files, and a restart of the server. */
async function watch() {
  try {
    const now = await serverVersion();
    if (now !== version) {
      const shown = games.find(({ name }) => name === drawn.game);
      games = await listGames();
      version = now;
      fill(byId("game"), ...games.map(({ name }) => html("option", { value: name }, name)));
      byId("game").value = drawn.game;
      if (!shown || games.find(({ name }) => name === shown.name)?.version !== shown.version) {
        drawn.game = "";
        // The edit may have put the moves in another order.
        if (shown?.is_file && standing) go({ moves: standing.history.map((move) => move.name) }, false);
        else show();
      }
    }
    if (isDelayed && !hasTyped) show();
  } catch (error) {
    const refusal = asRefusal(error);
    if (!version) drawAnswer(null, refusal);
  }
  setTimeout(watch, WATCH_PAUSE);
}

byId("game").addEventListener("change", () => goOn({ game: byId("game").value, inputs: {}, moves: [] }));
byId("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  await solveTyped();
  if (drawn.solved) beforeTyping = null;
});
byId("form").addEventListener("input", () => {
  hasTyped = true;
  turn++; // An answer still on its way would put the old text back.
  document.body.removeAttribute("aria-busy");
  clearTimeout(typing);
  typing = setTimeout(solveTyped, TYPING_PAUSE);
});
byId("form").addEventListener("paste", (event) => paste(event, (inputs) => goOn({ inputs, moves: [] })));
byId("deal").addEventListener("click", () => goOn({ inputs: {}, moves: [] }));
byId("restart").addEventListener("click", () => change([]));
byId("undo").addEventListener("click", () => {
  const moves = standing && undone(standing, readAddress());
  if (moves) change(moves);
});
for (const id of ["board", "moves"]) {
  // The second half of a double click would land on the next position.
  byId(id).addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
}
byId("sides").addEventListener("change", ({ target }) =>
  goOn({ side: /** @type {HTMLInputElement} */ (target).value }),
);
byId("values").addEventListener("change", () => goOn({ values: byId("values").checked }, false));
byId("graph-card").addEventListener("toggle", () => {
  const before = turn;
  showGraph(readAddress(), () => before === turn);
});
addEventListener("popstate", () => {
  beforeTyping = null;
  if (version) show();
});

document.body.setAttribute("aria-busy", "true");
watch();
