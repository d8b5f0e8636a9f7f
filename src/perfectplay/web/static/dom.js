// Elements are built from text nodes and attributes alone, so users' text can never become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | (() => void)>} Attributes */

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes A function is a listener. @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** Redraw part of the page without losing the keyboard's place. @param {HTMLElement} part @param {() => void} draw */
export function keepingFocus(part, draw) {
  const before = document.activeElement;
  const key = before instanceof HTMLElement && part.contains(before) ? before.dataset.key : undefined;
  draw();
  if (key === undefined || before?.isConnected) return;
  const keyed = /** @type {HTMLElement[]} */ ([...part.querySelectorAll("[data-key]")]);
  const fallback = /** @type {HTMLElement | null} */ (part.querySelector("[role=status]"));
  (keyed.find((element) => element.dataset.key === key) ?? keyed[0] ?? fallback)?.focus({ preventScroll: true });
}

/** One of the server's pictures. It has escaped all text in it. @param {string} source */
export function parsedSvg(source) {
  return document.importNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement, true);
}

/** It scrolls sideways where it is too wide, and then says so. @param {Element} content */
export function scrolling(content) {
  const pane = html("div", { class: "scroll" }, content);
  const sign = html("p", { class: "quiet more", hidden: "" }, "← Scroll sideways for more →");
  const observer = new ResizeObserver(() => {
    sign.hidden = pane.scrollWidth <= pane.clientWidth + 1;
    if (!pane.isConnected) observer.disconnect();
  });
  observer.observe(pane);
  return html("div", {}, pane, sign);
}
