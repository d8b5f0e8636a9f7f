// The rules, the form that a game's inputs give, and the answer.
/** @import { Refusal } from "./api.js" */
/** @import { Game, Solution } from "./types.js" */
import { byId, fill, html } from "./dom.js";

/** @param {Game} game */
export function drawGame(game) {
  byId("game").value = game.name;
  document.title = `${game.name} · perfectplay`;
  fill(byId("rules"), ...game.rules.split("\n\n").map((paragraph) => html("p", {}, paragraph)));
  const problems = [game.error, ...game.warnings].filter(Boolean);
  fill(
    byId("file-problems"),
    ...problems.map((text) => html("p", { class: text === game.error ? "error" : "warning" }, text)),
  );
  byId("form").hidden = Boolean(game.error);
  const fields = game.fields.map(({ name, kind, default: usual, example, has_lines }, at) =>
    html(
      "div",
      { class: kind === "a whole number" ? "field short" : "field" },
      html("label", { for: `field-${at}` }, name, " ", html("span", { class: "quiet" }, `(${kind})`)),
      html(has_lines ? "textarea" : "input", {
        id: `field-${at}`,
        "data-name": name,
        placeholder: usual ?? "",
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: "false",
        "aria-describedby": `error-${at}`,
      }),
      html("p", { id: `error-${at}`, class: "error", role: "alert" }),
      example && html("p", { class: "quiet example" }, "For example ", html("code", {}, example)),
    ),
  );
  const hasLines = game.fields.some((field) => field.has_lines);
  fill(
    byId("fields"),
    ...fields,
    hasLines && html("p", { class: "quiet" }, "Or paste the judge's input into any field."),
  );
}

function fields() {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (byId("fields").querySelectorAll("[data-name]"))];
}

export function typedInputs() {
  return Object.fromEntries(fields().map((field) => [field.dataset.name, field.value]));
}

/** @param {Record<string, string>} inputs */
export function drawInputs(inputs) {
  const typed = new Map(Object.entries(inputs));
  for (const field of fields()) {
    const text = typed.get(field.dataset.name ?? "") ?? "";
    if (field.value !== text) field.value = text;
  }
}

/** @param {string} name @param {string} message @param {string} kind */
export function drawFieldMessage(name, message, kind = "error") {
  const line = byId(`error-${fields().findIndex((field) => field.dataset.name === name)}`);
  [line.textContent, line.className] = [message, kind];
}

/** @param {Refusal | null} refusal */
function drawErrors(refusal) {
  const errors = new Map(Object.entries(refusal?.errors ?? {}));
  for (const field of fields()) {
    const error = errors.get(field.dataset.name ?? "");
    field.setAttribute("aria-invalid", String(Boolean(error)));
    drawFieldMessage(field.dataset.name ?? "", error ?? "");
  }
  byId("form-error").textContent = refusal && !refusal.unknown && !errors.size ? refusal.message : "";
}

export function drawSearching() {
  drawErrors(null);
  byId("answer").hidden = false;
  fill(byId("answer"), html("h2", { class: "headline quiet-headline" }, "Searching…"));
}

/** @param {Solution | null} solution @param {Refusal | null} refusal */
export function drawAnswer(solution, refusal) {
  drawErrors(refusal);
  byId("answer").hidden = !solution && !refusal?.unknown;
  fill(
    byId("answer"),
    solution && html("p", { class: "quiet" }, "From the start, with best play:"),
    html("h2", { class: "headline" }, solution?.headline ?? "Unknown."),
    html("p", {}, solution?.reason ?? refusal?.message),
    solution && html("p", { class: "quiet" }, `Known by ${solution.known_by}.`),
  );
}
