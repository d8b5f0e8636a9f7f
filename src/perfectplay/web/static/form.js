// The rules, the form that a game's inputs give, and the answer.
/** @import { Refusal } from "./api.js" */
/** @import { Game, Solution } from "./types.js" */
import { byId, fill, html } from "./dom.js";

/** @param {Game} game */
export function drawGame(game) {
  byId("game").value = game.name;
  document.title = `${game.name} · perfectplay`;
  fill(byId("rules"), ...game.rules.split("\n\n").map((paragraph) => html("p", {}, paragraph)));
  const fields = game.fields.map(({ name, kind, default: usual }, at) =>
    html(
      "div",
      { class: kind === "a whole number" ? "field short" : "field" },
      html("label", { for: `field-${at}` }, name, " ", html("span", { class: "quiet" }, `(${kind})`)),
      html("input", {
        id: `field-${at}`,
        "data-name": name,
        placeholder: usual ?? "",
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: "false",
        "aria-describedby": `error-${at}`,
      }),
      html("p", { id: `error-${at}`, class: "error", role: "alert" }),
    ),
  );
  fill(byId("fields"), ...fields);
}

function fields() {
  return [...byId("fields").querySelectorAll("input")];
}

export function typedInputs() {
  return Object.fromEntries(fields().map((field) => [field.dataset.name, field.value]));
}

/** @param {Record<string, string>} inputs */
export function drawInputs(inputs) {
  const typed = new Map(Object.entries(inputs));
  for (const field of fields()) field.value = typed.get(field.dataset.name ?? "") ?? "";
}

/** @param {Solution | null} solution @param {Refusal | null} refusal */
export function drawAnswer(solution, refusal) {
  let placed = refusal?.unknown ?? true;
  for (const [at, field] of fields().entries()) {
    const atFault = field.dataset.name === refusal?.field;
    field.setAttribute("aria-invalid", String(atFault));
    byId(`error-${at}`).textContent = atFault && refusal ? refusal.message : "";
    placed ||= atFault;
  }
  byId("form-error").textContent = placed ? "" : (refusal?.message ?? "");
  byId("answer").hidden = !solution && !refusal?.unknown;
  fill(
    byId("answer"),
    solution && html("p", { class: "quiet" }, "From the start, with best play:"),
    html("h2", { class: "headline" }, solution?.headline ?? "Unknown."),
    html("p", {}, solution?.reason ?? refusal?.message),
    solution && html("p", { class: "quiet" }, `Known by ${solution.known_by}.`),
  );
}
