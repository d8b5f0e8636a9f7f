// Running guess, prove and export on the game.
/** @import { Report } from "./types.js" */
import { readAddress } from "./address.js";
import { asRefusal, Refusal, run } from "./api.js";
import { byId, fill, html, parsedSvg, scrolling } from "./dom.js";

/** @type {AbortController | null} */
let running = null;

/** For another game, or for new rules. */
export function forgetTools() {
  running?.abort();
  running = null;
  drawProgress("");
  fill(byId("report"));
}

/** @param {string} text */
function drawProgress(text) {
  byId("progress").textContent = text;
  byId("stop").hidden = !running;
}

/** @param {string} title @param {string} text */
function copyable(title, text) {
  const copy = async () => {
    const copied = navigator.clipboard.writeText(text);
    button.textContent = await copied.then(() => "Copied").catch(() => "Select it to copy");
  };
  const button = html("button", { type: "button", "aria-label": `Copy ${title}`, click: copy }, "Copy");
  const head = html("div", { class: "row spread" }, html("b", {}, title), button);
  return html("div", { class: "output" }, head, html("pre", { tabindex: 0 }, text));
}

/** @param {Report} result */
function drawReport({ report, code, picture, notes }) {
  fill(
    byId("report"),
    ...notes.map((note) => html("p", { class: "warning" }, note)),
    copyable("Result", report),
    picture && html("figure", { class: "picture" }, scrolling(parsedSvg(picture))),
    ...code.map(({ language, source }) => copyable(language, source)),
  );
}

/** @param {string} tool */
async function start(tool) {
  forgetTools();
  const mine = new AbortController();
  running = mine;
  const began = performance.now();
  let doing = "starting";
  const tick = () =>
    running === mine && drawProgress(`${tool}: ${doing} (${Math.floor((performance.now() - began) / 1000)} s)`);
  const clock = setInterval(tick, 250);
  tick();
  const result = await run(tool, readAddress().game, mine.signal, (now) => {
    doing = now;
  }).catch(asRefusal);
  clearInterval(clock);
  if (running !== mine) return;
  running = null;
  drawProgress("");
  if (result instanceof Refusal) fill(byId("report"), html("p", { class: "error lines" }, result.message));
  else drawReport(result);
}

for (const tool of ["guess", "prove", "export"]) byId(tool).addEventListener("click", () => start(tool));
byId("stop").addEventListener("click", () => running?.abort());
