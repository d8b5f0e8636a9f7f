// Running guess, prove and export on the game.
/** @import { Report } from "./types.js" */
import { linkTo, readAddress } from "./address.js";
import { asRefusal, Refusal, run } from "./api.js";
import { byId, fill, html, parsedSvg, scrolling } from "./dom.js";
import { typedInputs } from "./form.js";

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

/** @param {string} title @param {(Node | string)[]} items */
function listed(title, items) {
  const list = html("ul", { "aria-label": title }, ...items.map((item) => html("li", {}, item)));
  return items.length > 0 && html("div", { class: "output" }, html("b", {}, title), list);
}

/** @param {Report["unexplained"][number]} one */
function linkToPlay({ text, inputs }) {
  const click = () => byId("form").scrollIntoView({ block: "start" });
  return html("a", { href: linkTo({ ...readAddress(), inputs, moves: [] }), click }, text);
}

/** @param {Report} result */
function drawReport({ report, code, picture, notes, gaps, facts, unexplained }) {
  const known = facts.map(({ words, known_by }) => `${words} Known by: ${known_by}.`);
  fill(
    byId("report"),
    ...notes.map((note) => html("p", { class: "warning" }, note)),
    copyable("Result", report),
    listed("What the tests did not reach", gaps),
    listed("What is known", known),
    listed("Inputs that the near miss does not explain", unexplained.map(linkToPlay)),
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
  const settings = ["language", "function", "say"].map((name) => [name, byId(name).value.trim()]);
  const request = { game: readAddress().game, inputs: typedInputs() };
  const result = await run(
    tool,
    { ...request, ...(tool === "export" && Object.fromEntries(settings)) },
    mine.signal,
    (now) => {
      doing = now;
    },
  ).catch(asRefusal);
  clearInterval(clock);
  if (running !== mine) return;
  running = null;
  drawProgress("");
  if (result instanceof Refusal) fill(byId("report"), html("p", { class: "error lines" }, result.message));
  else drawReport(result);
}

for (const tool of ["guess", "prove", "export"]) byId(tool).addEventListener("click", () => start(tool));
byId("stop").addEventListener("click", () => running?.abort());
