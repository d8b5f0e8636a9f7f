// The positions a few moves ahead, left to right, with the best line marked.
/** @import { Graph } from "./types.js" */
import { byId, fill, html, scrolling, svg } from "./dom.js";
import { keyTo, winnerOf } from "./outcomes.js";

const [LEAST_WIDTH, HEIGHT, GAP, ROW] = [130, 42, 30, 52];
const [LETTER, PADDING] = [6.7, 26];

/** @param {Graph} graph */
export function drawGraph({ nodes, edges }) {
  const layers = [0, 1, 2, 3].map((depth) => nodes.filter((node) => node.depth === depth)).filter((l) => l.length);
  const tall = Math.max(...layers.map((layer) => layer.length)) * ROW;
  // No name is cut, as any part of it may be what tells two moves apart.
  const widths = layers.map((layer) => Math.max(LEAST_WIDTH, ...layer.map((n) => n.change.length * LETTER + PADDING)));
  const leftOf = (/** @type {number} */ depth) => widths.slice(0, depth).reduce((left, one) => left + one + GAP, 2);
  const places = nodes.map((node) => {
    const layer = layers[node.depth];
    return { x: leftOf(node.depth), width: widths[node.depth], y: ((layer.indexOf(node) + 0.5) * tall) / layer.length };
  });
  const lines = edges.map(({ from, to, name, best }) => {
    const [a, b] = [places[from], places[to]];
    const middle = (a.x + a.width + b.x) / 2;
    const d = `M${a.x + a.width} ${a.y}C${middle} ${a.y} ${middle} ${b.y} ${b.x} ${b.y}`;
    return svg("path", { d, class: best ? "edge best" : "edge" }, svg("title", {}, name));
  });
  const boxes = nodes.map(({ text, change, answer, worth, best, hidden }, at) =>
    svg(
      "g",
      { class: best ? "node best" : "node", transform: `translate(${places[at].x} ${places[at].y - HEIGHT / 2})` },
      svg("title", {}, `${text}: ${worth}`),
      svg("rect", { class: "box", width: places[at].width, height: HEIGHT, rx: 7 }),
      svg("rect", { x: 5, y: 6, width: 7, height: HEIGHT - 12, rx: 3, "data-winner": winnerOf(answer) }),
      svg("text", { x: 18, y: 17, class: "position" }, change),
      svg("text", { x: 18, y: 33 }, `${best ? "★ " : ""}${worth}${hidden ? " …" : ""}`),
    ),
  );
  const line = edges.filter((edge) => edge.best).map((edge) => edge.name);
  const described = line.length ? `The best line: ${line.join("; ")}.` : "No move is left.";
  const wide = leftOf(layers.length) - GAP + 2;
  const picture = svg("svg", { width: wide, height: tall, role: "img", "aria-label": described }, ...lines, ...boxes);
  fill(
    byId("graph"),
    scrolling(picture),
    keyTo(nodes.map((node) => node.answer)),
    html(
      "p",
      { class: "quiet" },
      `Each box says what has changed. ★ ${described} A position with … has more moves than are drawn.`,
    ),
  );
}
