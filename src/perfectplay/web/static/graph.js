// The positions a few moves ahead, left to right, with the best line marked.
/** @import { Graph } from "./types.js" */
import { byId, fill, html, scrolling, svg } from "./dom.js";
import { keyTo, winnerOf } from "./outcomes.js";

const [WIDTH, HEIGHT, COLUMN, ROW] = [160, 42, 190, 52];
const MOST_CHARACTERS = 20;

/** Both ends are kept, as either may be what differs. @param {string} text */
function shortened(text) {
  const half = MOST_CHARACTERS / 2;
  return text.length > MOST_CHARACTERS ? `${text.slice(0, half - 1)}…${text.slice(-half)}` : text;
}

/** @param {Graph} graph */
export function drawGraph({ nodes, edges }) {
  const layers = [0, 1, 2, 3].map((depth) => nodes.filter((node) => node.depth === depth)).filter((l) => l.length);
  const tall = Math.max(...layers.map((layer) => layer.length)) * ROW;
  const places = nodes.map((node) => {
    const layer = layers[node.depth];
    return { x: node.depth * COLUMN + 2, y: ((layer.indexOf(node) + 0.5) * tall) / layer.length };
  });
  const lines = edges.map(({ from, to, name, best }) => {
    const [a, b] = [places[from], places[to]];
    const middle = (a.x + WIDTH + b.x) / 2;
    const d = `M${a.x + WIDTH} ${a.y}C${middle} ${a.y} ${middle} ${b.y} ${b.x} ${b.y}`;
    return svg("path", { d, class: best ? "edge best" : "edge" }, svg("title", {}, name));
  });
  const boxes = nodes.map(({ text, change, answer, worth, best, hidden }, at) =>
    svg(
      "g",
      { class: best ? "node best" : "node", transform: `translate(${places[at].x} ${places[at].y - HEIGHT / 2})` },
      svg("title", {}, `${text}: ${worth}`),
      svg("rect", { class: "box", width: WIDTH, height: HEIGHT, rx: 7 }),
      svg("rect", { x: 5, y: 6, width: 7, height: HEIGHT - 12, rx: 3, "data-winner": winnerOf(answer) }),
      svg("text", { x: 18, y: 17, class: "position" }, shortened(change)),
      svg("text", { x: 18, y: 33 }, `${best ? "★ " : ""}${worth}${hidden ? " …" : ""}`),
    ),
  );
  const line = edges.filter((edge) => edge.best).map((edge) => edge.name);
  const described = line.length ? `The best line: ${line.join("; ")}.` : "No move is left.";
  const wide = (layers.length - 1) * COLUMN + WIDTH + 4;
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
