// A pasted text may be a whole input. The server says what it stands for before it enters any field.
import { readAddress } from "./address.js";
import { ask, asRefusal, Refusal } from "./api.js";
import { byId } from "./dom.js";
import { drawFieldMessage, typedInputs } from "./form.js";

/** @param {ClipboardEvent} event @param {(inputs: Record<string, string>) => Promise<void>} enter */
export async function paste(event, enter) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const [text, name] = [event.clipboardData?.getData("text") ?? "", field.dataset.name];
  if (!name || !/[\s=:]/.test(text.trim())) return;
  event.preventDefault();
  const [address, typed] = [readAddress(), typedInputs()];
  const result = await ask("paste", { ...address, inputs: {}, moves: [] }, { text, field: name }).catch(asRefusal);
  if (address.game !== readAddress().game || JSON.stringify(typed) !== JSON.stringify(typedInputs())) return;
  for (const note of byId("fields").querySelectorAll("[id^=error-].quiet")) note.textContent = "";
  if (result instanceof Refusal) return drawFieldMessage(name, `Nothing was pasted: ${result.message}`);
  if (result.inputs) {
    const given = result.given.map((/** @type {string} */ one) => [one, result.inputs[one]]);
    await enter({ ...typed, ...Object.fromEntries(given) });
    if (result.note) drawFieldMessage(name, result.note, "quiet");
    return;
  }
  const inserted = field.tagName === "TEXTAREA" ? text : text.trim().replace(/\s*\n\s*/g, " ");
  field.setRangeText(inserted, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
