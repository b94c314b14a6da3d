// The curves of a graph's edges, and the places of their labels and arrowheads.
import { LINE_HEIGHT, blockWidth, wrapped } from "./lettering.js";
import { Boxes, boxAt } from "./spacing.js";

export const NODE_RADIUS = 36;
const CLEARANCE = NODE_RADIUS + 8;
/** Checking whether an edge runs through a vertex takes edges times vertices steps. */
const MAX_CROSSING_CHECKS = 4e6;
const BULGES = [0, 30, -30, 50, -50, 66, -66, 90, -90, 120, -120, 170, -170];
/** Shares of the way along an edge, in order of preference. */
const LABEL_SPOTS = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82];
const ARROW_SPOTS = [0.8, 0.72, 0.64, 0.56, 0.48, 0.4, 0.32];
const EDGE_LABEL_WIDTH = 190;
export const ARROWHEAD = 26;
/** The width of the spot on an edge that shows its sets, and can be touched. */
export const HANDLE = 102;

/** A quadratic curve from the rim of one vertex to that of another, or a loop. */
export class Curve {
  /**
   * @param {Point} a
   * @param {Point} b
   * @param {number} bulge how far its middle lies to the side
   */
  constructor(a, b, bulge) {
    const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const bend =
      a === b
        ? { x: a.x - 170 - 2 * bulge, y: a.y }
        : {
            x: (a.x + b.x) / 2 + (2 * bulge * (b.y - a.y)) / length,
            y: (a.y + b.y) / 2 - (2 * bulge * (b.x - a.x)) / length,
          };
    const [start, end] = [a, b].map(({ x, y }, i) => {
      if (a === b) return { x: x - 28, y: y + (i ? 26 : -26) };
      const share = (NODE_RADIUS + 2) / (Math.hypot(bend.x - x, bend.y - y) || 1);
      return { x: x + (bend.x - x) * share, y: y + (bend.y - y) * share };
    });
    this.points = [start, bend, end];
  }

  get path() {
    const [start, bend, end] = this.points.map(({ x, y }) => `${x} ${y}`);
    return `M${start}Q${bend} ${end}`;
  }

  /** @param {number} t from 0 at its start to 1 at its end */
  at(t) {
    const [a, b, c] = this.points;
    /** @param {"x" | "y"} axis */
    const value = (axis) => (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * b[axis] + t ** 2 * c[axis];
    /** @param {"x" | "y"} axis */
    const slope = (axis) => (1 - t) * (b[axis] - a[axis]) + t * (c[axis] - b[axis]);
    const degrees = (Math.atan2(slope("y"), slope("x")) * 180) / Math.PI;
    return { x: value("x"), y: value("y"), degrees };
  }
}

/**
 * The least bulge with which an edge misses the vertices, or else the one that meets fewest.
 * @param {Point[]} points
 * @param {Point} a
 * @param {Point} b
 * @param {number} apart the bulge that it needs to keep clear of parallel edges
 */
function dodge(points, a, b, apart) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const length = Math.hypot(dx, dy);
  /** @type {{t: number, aside: number}[]} */
  const beside = [];
  for (const point of points) {
    const t = ((point.x - a.x) * dx + (point.y - a.y) * dy) / length ** 2;
    const aside = ((point.x - a.x) * dy - (point.y - a.y) * dx) / length;
    if (point !== a && point !== b && t > 0 && t < 1) beside.push({ t, aside });
  }
  let [best, fewest] = [apart, Infinity];
  for (const bulge of BULGES.map((more) => apart + more)) {
    const met = beside.filter(
      ({ t, aside }) => Math.abs(aside - 4 * bulge * t * (1 - t)) < CLEARANCE,
    ).length;
    if (met < fewest) [best, fewest] = [bulge, met];
    if (!met) break;
  }
  return best;
}

/**
 * The spots along an edge in order of preference, with those last where another edge passes.
 * @param {Curve} curve
 * @param {Point[][]} others the ends of each
 */
function handleSpots(curve, others) {
  /** @param {number} t */
  const isCrossed = (t) => {
    const { x, y } = curve.at(t);
    return others.some(([a, b]) => {
      const [dx, dy] = [b.x - a.x, b.y - a.y];
      const along = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy);
      const aside = Math.hypot(a.x + along * dx - x, a.y + along * dy - y);
      return along > 0 && along < 1 && aside < HANDLE / 4;
    });
  };
  const crossed = LABEL_SPOTS.filter(isCrossed);
  return [...LABEL_SPOTS.filter((t) => !crossed.includes(t)), ...crossed];
}

/**
 * @typedef {object} DrawnEdge
 * @property {Curve} curve
 * @property {string | undefined} kind its label
 * @property {(Point & {lines: string[], box: Box}) | null} label null if it has none, or a style shows it
 * @property {Point | null} handle
 * @property {(Point & {degrees: number, atRim: boolean}) | null} arrow
 */

/**
 * @param {BoardData} board
 * @param {Point[]} points
 * @param {Box[]} rooms what each vertex needs about it
 * @param {{writesLabels: boolean, arrowsAtRim: boolean, hasHandles: boolean}} manner
 * @returns {{edges: DrawnEdge[], isCrowded: boolean}} crowded if some label or handle found no clear place
 */
export function routeEdges(board, points, rooms, { writesLabels, arrowsAtRim, hasHandles }) {
  const taken = new Boxes();
  rooms.forEach((room, vertex) => taken.add(boxAt(room, points[vertex])));
  let isCrowded = false;
  /** @type {(curve: Curve, spots: number[], width: number, height: number) => Point & {degrees: number, box: Box}} */
  const claim = (curve, spots, width, height) => {
    const box = { left: -width / 2, top: -height / 2, right: width / 2, bottom: height / 2 };
    const spot = spots.find((t) => !taken.overlapping(boxAt(box, curve.at(t))).length);
    const point = curve.at(spot ?? 0.5);
    if (spot === undefined) isCrowded = true;
    else taken.add(boxAt(box, point));
    return { ...point, box };
  };

  const arcs = new Set(board.directed ? board.edges.map(([u, v]) => `${u},${v}`) : []);
  const dodges = board.edges.length * points.length <= MAX_CROSSING_CHECKS;
  const ends = hasHandles ? board.edges.map(([u, v]) => [points[u], points[v]]) : [];
  let parallel = 0;
  const edges = board.edges.map(([u, v, kind], i) => {
    const [a, b] = [points[u], points[v]];
    parallel = board.edges[i - 1]?.[0] === u && board.edges[i - 1][1] === v ? parallel + 1 : 0;
    const lines = kind && writesLabels ? wrapped(kind, EDGE_LABEL_WIDTH, 3) : null;
    const width = blockWidth(lines ?? []) + 8;
    const lane = lines ? Math.max(width, LINE_HEIGHT * lines.length) + 8 : 20;
    const apart = lane * (parallel + (arcs.has(`${v},${u}`) ? 0.7 : 0));
    const loop = apart + Math.max(0, -rooms[u].left + width + (hasHandles ? HANDLE : 0) - 90);
    const curve = new Curve(a, b, u === v ? loop : dodges ? dodge(points, a, b, apart) : apart);
    const others = ends.filter((pair) => !pair.includes(a) || !pair.includes(b));
    const handle =
      hasHandles && !parallel ? claim(curve, handleSpots(curve, others), HANDLE, HANDLE) : null;
    const label = lines && {
      ...claim(curve, LABEL_SPOTS, width, LINE_HEIGHT * lines.length),
      lines,
    };
    if (!board.directed) return { curve, kind, label, handle, arrow: null };
    const atRim = arrowsAtRim || u === v;
    const arrow = atRim ? curve.at(1) : claim(curve, ARROW_SPOTS, ARROWHEAD, ARROWHEAD);
    return { curve, kind, label, handle, arrow: { ...arrow, atRim } };
  });
  return { edges, isCrowded };
}
