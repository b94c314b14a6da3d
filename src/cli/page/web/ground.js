// The part of the board that never changes: a floor with walls, or vertices and edges.
import { byId, html, svg } from "./dom.js";
import { CELL, NODE_RADIUS } from "./layout.js";
/** @import { Layout, Point } from "./layout.js" */

const HALF = CELL / 2;
/** A board scrolls rather than shrink below this many pixels for a cell, or grow beyond this. */
const [LEAST_PIXELS, MOST_PIXELS] = [16, 120];
const MAX_LABELLED_CELLS = 400;
/** Checking whether an edge runs through a vertex takes edges times vertices steps. */
const MAX_CROSSING_CHECKS = 4e6;
const CLEARANCE = NODE_RADIUS + 6;
const EDGE_STYLES = 4;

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
 * A group with its origin on a vertex.
 * @param {Layout} layout
 * @param {number} vertex
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function onVertex(layout, vertex, className, ...children) {
  const { x, y } = layout.points[vertex];
  return svg(
    "g",
    { class: className, transform: `translate(${x} ${y})`, "data-vertex": vertex },
    ...children,
  );
}

/** @param {Layout} layout */
function drawFloor(layout) {
  const { left, top, right, bottom } = layout.bounds;
  let [floor, walls] = ["", ""];
  layout.points.forEach(({ x, y }, vertex) => {
    floor += `M${x - HALF} ${y - HALF}h${CELL}v${CELL}h${-CELL}z`;
    for (const side of [-1, 1]) {
      if (!layout.joins(vertex, layout.beside(vertex, side, 0)))
        walls += `M${x + side * HALF} ${y - HALF}v${CELL}`;
      if (!layout.joins(vertex, layout.beside(vertex, 0, side)))
        walls += `M${x - HALF} ${y + side * HALF}h${CELL}`;
    }
  });
  const [width, height] = [right - left + CELL + 20, bottom - top + CELL + 20];
  byId("ground").append(
    svg("rect", { class: "rock", x: left - HALF - 10, y: top - HALF - 10, width, height, rx: 14 }),
    svg("path", { class: "floor", d: floor }),
  );
  byId("walls").append(svg("path", { class: "wall", d: walls }));
}

/**
 * How far an edge must bulge to miss the vertices that it would run through: away from the nearest.
 * @param {Point[]} points
 * @param {Point} a
 * @param {Point} b
 */
function dodge(points, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const length = Math.hypot(dx, dy);
  let nearest = CLEARANCE;
  for (const point of points) {
    const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / length;
    const aside = ((point.x - a.x) * dy - (point.y - a.y) * dx) / length;
    const between = point !== a && point !== b && along > 0 && along < length;
    if (between && Math.abs(aside) < Math.abs(nearest)) nearest = aside;
  }
  return nearest === CLEARANCE ? 0 : nearest + (nearest > 0 ? -1.5 : 1.5) * CLEARANCE;
}

/**
 * A path from the rim of one vertex to that of another.
 * @param {Point} a
 * @param {Point} b
 * @param {number} bulge how far its middle lies to the side
 */
export function edgePath(a, b, bulge) {
  if (a === b) return `M${a.x - 16} ${a.y - NODE_RADIUS + 3}c-34 -52 66 -52 34 -3`;
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const bend = {
    x: (a.x + b.x) / 2 + (2 * bulge * (b.y - a.y)) / length,
    y: (a.y + b.y) / 2 - (2 * bulge * (b.x - a.x)) / length,
  };
  const [start, end] = [a, b].map(({ x, y }) => {
    const share = (NODE_RADIUS + 2) / (Math.hypot(bend.x - x, bend.y - y) || 1);
    return `${x + (bend.x - x) * share} ${y + (bend.y - y) * share}`;
  });
  return `M${start}Q${bend.x} ${bend.y} ${end}`;
}

/** @param {Layout} layout */
function drawGraph(layout) {
  const { points, board } = layout;
  const kinds = [...new Set(board.edges.flatMap(([, , label]) => label ?? []))];
  const styled = kinds.length <= EDGE_STYLES && kinds.every((kind) => Number.isNaN(Number(kind)));
  const dodges = board.edges.length * points.length <= MAX_CROSSING_CHECKS;
  let parallel = 0;
  board.edges.forEach(([u, v, label], i) => {
    const [a, b] = [points[u], points[v]];
    parallel = board.edges[i - 1]?.[0] === u && board.edges[i - 1][1] === v ? parallel + 1 : 0;
    const apart = (board.directed && layout.joins(v, u) ? 10 : 0) + 18 * parallel;
    const bulge = apart + (dodges && u !== v ? dodge(points, a, b) : 0);
    const style = label && styled ? ` style-${kinds.indexOf(label)}` : "";
    const edge = svg("path", {
      class: `edge${board.directed ? " one-way" : ""}${style}`,
      d: edgePath(a, b, bulge),
    });
    byId("ground").append(edge);
    if (label && !styled && edge instanceof SVGPathElement) {
      const { x, y } = edge.getPointAtLength(edge.getTotalLength() / 2);
      byId("labels").append(svg("text", { class: "label outside", x, y }, label));
    }
  });
  byId("ground").append(
    ...points.map(({ x, y }) => svg("circle", { class: "node", cx: x, cy: y, r: NODE_RADIUS })),
  );
  for (const [i, kind] of styled ? kinds.entries() : []) {
    const sample = svg(
      "svg",
      { viewBox: "0 0 80 80" },
      svg("path", { class: `edge style-${i}`, d: "M0 40h80" }),
    );
    byId("legend").append(html("li", {}, sample, kind));
  }
}

/** @param {Layout} layout */
function drawLabels(layout) {
  const { points, board, tiled, labelsInside } = layout;
  if (tiled && points.length > MAX_LABELLED_CELLS) return;
  const [style, dx, dy] = tiled
    ? ["corner", -38, -31]
    : labelsInside
      ? ["inside", 0, 0]
      : ["outside", 0, NODE_RADIUS + 22];
  byId("labels").append(
    ...points.map(({ x, y }, vertex) =>
      svg("text", { class: `label ${style}`, x: x + dx, y: y + dy }, board.labels[vertex]),
    ),
  );
}

/** @param {Layout} layout */
function drawGoals(layout) {
  const { goals } = layout.board;
  const flag = () => svg("use", { href: "#flag" });
  for (const vertex of goals) {
    const badge = layout.tiled
      ? flag()
      : svg("g", { transform: "translate(36 -42) scale(.8)" }, flag());
    byId("labels").append(
      onVertex(layout, vertex, "goal", spot(layout, "goal-ring", layout.tiled ? 10 : -6), badge),
    );
  }
  if (goals.length)
    byId("legend").append(html("li", {}, svg("svg", { viewBox: "-34 -34 68 68" }, flag()), "goal"));
}

/** @param {Layout} layout */
export function drawGround(layout) {
  (layout.tiled ? drawFloor : drawGraph)(layout);
  drawLabels(layout);
  drawGoals(layout);

  const board = byId("board");
  if (!(board instanceof SVGSVGElement)) return;
  const box = board.getBBox();
  const margin = layout.tiled ? 4 : 26;
  const [width, height] = [box.width + 2 * margin, box.height + 2 * margin];
  board.setAttribute("viewBox", `${box.x - margin} ${box.y - margin} ${width} ${height}`);
  board.style.setProperty("--aspect", String(width / height));
  board.style.setProperty("--least", `${(width / CELL) * LEAST_PIXELS}px`);
  board.style.setProperty("--most", `${(width / CELL) * MOST_PIXELS}px`);
}
