// The part of the board that never changes: squares with any walls, or vertices and edges.
import { byId, html, svg } from "./dom.js";
import { ARROWHEAD, HANDLE, NODE_RADIUS } from "./edges.js";
import { CELL, NODE_ROOM } from "./layout.js";
import { LINE_HEIGHT, clipped } from "./lettering.js";
import { boxAt } from "./spacing.js";
/** @import { Layout } from "./layout.js" */

const HALF = CELL / 2;
const RIM = 8;
const MAX_LABELLED_CELLS = 400;

/**
 * The outline of a vertex, about the origin.
 * @param {Layout} layout
 * @param {string} className
 * @param {number} inset
 */
export function spot(layout, className, inset = 0) {
  if (!layout.tiled) return svg("circle", { class: className, r: NODE_RADIUS - inset });
  const [corner, side] = [inset - HALF, CELL - 2 * inset];
  return svg("rect", {
    class: className,
    x: corner,
    y: corner,
    width: side,
    height: side,
    rx: inset > 0 ? 10 : 0,
  });
}

/**
 * A group with its origin on a vertex, or on the handle of an edge.
 * @param {Layout} layout
 * @param {number} vertex
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function onVertex(layout, vertex, className, ...children) {
  const { x, y } = layout.pointOf(vertex);
  return svg(
    "g",
    { class: className, transform: `translate(${x} ${y})`, "data-vertex": vertex },
    ...children,
  );
}

/**
 * Lines of text, centred on a point.
 * @param {string[]} lines
 * @param {string} className
 * @param {Point} centre
 */
export function textBlock(lines, className, { x, y }) {
  const spans = lines.map((line, i) =>
    svg(
      "tspan",
      { x, dy: `${i ? 1.2 : 0.6 * (1 - lines.length)}em` },
      i + 1 < lines.length ? `${line} ` : line,
    ),
  );
  return svg("text", { class: className, x, y }, ...spans);
}

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
function enclosing(boxes) {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

/**
 * @param {Box} box
 * @param {string} className
 * @param {number} margin
 */
function slab({ left, top, right, bottom }, className, margin) {
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  return svg("rect", {
    class: className,
    x: left - margin,
    y: top - margin,
    width,
    height,
    rx: margin,
  });
}

/** @param {Point[]} centres */
function squaresPath(centres) {
  return centres.map(({ x, y }) => `M${x - HALF} ${y - HALF}h${CELL}v${CELL}h${-CELL}z`).join("");
}

/** @param {Layout} layout */
function drawFloor({ points, cells }) {
  let walls = "";
  points.forEach(({ x, y }, vertex) => {
    for (const side of [-1, 1]) {
      if (!cells.joins(vertex, cells.beside(vertex, side, 0)))
        walls += `M${x + side * HALF} ${y - HALF}v${CELL}`;
      if (!cells.joins(vertex, cells.beside(vertex, 0, side)))
        walls += `M${x - HALF} ${y + side * HALF}h${CELL}`;
    }
  });
  byId("ground").append(svg("path", { class: "floor", d: squaresPath(points) }));
  byId("walls").append(svg("path", { class: "wall", d: walls }));
}

/**
 * A game on squares of one colour is played on the dark ones.
 * @param {Layout} layout
 * @param {Box} bounds
 */
function drawChequers({ points, chessMove }, bounds) {
  const odd = points.filter(({ x, y }) => ((x + y) / CELL) % 2);
  const dark = odd.length ? odd : points;
  byId("ground").append(
    slab(bounds, "light-squares", 0),
    svg("path", { class: "dark-squares", d: squaresPath(dark) }),
  );
  byId("board").classList.add("chequered");
  byId("legend").append(html("li", {}, `squares are joined by ${chessMove}`));
}

/** @param {Layout} layout */
function drawSquares(layout) {
  const cell = { left: -HALF, top: -HALF, right: HALF, bottom: HALF };
  const bounds = enclosing(layout.points.map((point) => boxAt(cell, point)));
  byId("ground").append(slab(bounds, "rock", RIM));
  if (layout.chessMove) drawChequers(layout, bounds);
  else drawFloor(layout);
  if (layout.points.length > MAX_LABELLED_CELLS) return;
  layout.board.labels.forEach((label, vertex) => {
    const text = svg("text", { class: "label corner", x: -42, y: -33 }, clipped(label, 62));
    byId("labels").append(onVertex(layout, vertex, "name", text));
  });
}

/** @param {Layout} layout */
function drawEdges({ edges, styles }) {
  for (const { curve, kind, label, arrow } of edges) {
    const style = kind && styles.length ? ` style-${styles.indexOf(kind)}` : "";
    byId("ground").append(svg("path", { class: `edge${style}`, d: curve.path }));
    if (label) byId("labels").append(textBlock(label.lines, "label outside weight", label));
    if (!arrow) continue;
    byId("ground").append(
      svg("path", {
        class: "arrowhead",
        d: `M${arrow.atRim ? 0 : ARROWHEAD / 2} 0l${-ARROWHEAD} -11v22z`,
        transform: `translate(${arrow.x} ${arrow.y}) rotate(${arrow.degrees})`,
      }),
    );
  }
  for (const [i, kind] of styles.entries()) {
    const line = svg("path", { class: `edge style-${i}`, d: "M0 40h80" });
    byId("legend").append(html("li", {}, svg("svg", { viewBox: "0 0 80 80" }, line), kind));
  }
}

/** @param {Layout} layout */
function drawGraph(layout) {
  drawEdges(layout);
  layout.points.forEach(({ x, y }, vertex) => {
    byId("ground").append(svg("circle", { class: "node", cx: x, cy: y, r: NODE_RADIUS }));
    const lines = layout.names[vertex];
    const below = { x: 0, y: NODE_ROOM.bottom + (LINE_HEIGHT * lines.length) / 2 };
    const text = layout.labelsInside
      ? svg("text", { class: "label inside" }, layout.board.labels[vertex])
      : textBlock(lines, "label outside", below);
    byId("labels").append(onVertex(layout, vertex, "name", text));
  });
}

/** @param {Layout} layout */
function drawGoals(layout) {
  const { goals } = layout.board;
  const flag = () => svg("use", { href: "#flag" });
  for (const vertex of goals) {
    const badge = layout.tiled
      ? flag()
      : svg("g", { transform: "translate(44 -14) scale(.7)" }, flag());
    byId("labels").append(
      onVertex(layout, vertex, "goal", spot(layout, "goal-ring", layout.tiled ? 10 : -6), badge),
    );
  }
  if (goals.length)
    byId("legend").append(html("li", {}, svg("svg", { viewBox: "-34 -34 68 68" }, flag()), "goal"));
}

/**
 * @param {Layout} layout
 * @returns {Box} all that the board may come to show
 */
export function drawGround(layout) {
  (layout.tiled ? drawSquares : drawGraph)(layout);
  drawGoals(layout);
  const ground = byId("ground");
  const { x, y, width, height } = ground instanceof SVGGElement ? ground.getBBox() : new DOMRect();
  const labels = layout.edges.flatMap(({ label }) => (label ? boxAt(label.box, label) : []));
  const reach = { left: -HANDLE / 2, top: -HANDLE / 2, right: HANDLE / 2, bottom: HANDLE / 2 };
  return enclosing([
    { left: x - 2, top: y - 2, right: x + width + 2, bottom: y + height + 2 },
    ...layout.rooms.map((room, vertex) => boxAt(room, layout.points[vertex])),
    ...labels,
    ...[...layout.handles.values()].map((handle) => boxAt(reach, handle)),
  ]);
}
