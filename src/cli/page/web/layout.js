// Where the vertices lie, in the units of the board's SVG.

export const CELL = 100;
export const NODE_RADIUS = 36;
/** Between the nearest two vertices of a board that is drawn as a graph. */
const NODE_SPACING = 135;
const MAX_INNER_LABEL = 3;
const MAX_ROUTE = 4;

/** @typedef {{x: number, y: number}} Point */

/**
 * By the name of the key.
 * @type {Record<string, Point>}
 */
export const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Layout {
  /** @param {BoardData} board */
  constructor(board) {
    this.board = board;
    this.cells = new Map(
      board.pinned ? board.points.map((point, vertex) => [String(point), vertex]) : [],
    );
    this.arcs = new Set(
      board.edges.flatMap(([u, v]) =>
        board.directed ? [`${u},${v}`] : [`${u},${v}`, `${v},${u}`],
      ),
    );
    /** Whether it is drawn as a floor with walls, and not as a graph. */
    this.tiled = this.isFloor();
    this.labelsInside = board.labels.every((label) => label.length <= MAX_INNER_LABEL);
    const scale = this.tiled ? CELL : board.pinned ? NODE_SPACING : 1;
    /** @type {Point[]} */
    this.points = board.points.map(([x, y]) => ({ x: x * scale, y: y * scale }));
    const [xs, ys] = [this.points.map(({ x }) => x), this.points.map(({ y }) => y)];
    this.bounds = {
      left: Math.min(...xs),
      top: Math.min(...ys),
      right: Math.max(...xs),
      bottom: Math.max(...ys),
    };
  }

  /**
   * The vertex some columns and rows away.
   * @param {number} vertex
   * @param {number} right
   * @param {number} down
   */
  beside(vertex, right, down) {
    const [column, row] = this.board.points[vertex];
    return this.cells.get(`${column + right},${row + down}`);
  }

  /**
   * @param {number | undefined} from
   * @param {number | undefined} to
   */
  joins(from, to) {
    return this.arcs.has(`${from},${to}`);
  }

  /** Whether walls alone can show the edges: all are side by side, or all open corners are cut too. */
  isFloor() {
    const { pinned, directed, points, edges } = this.board;
    if (!pinned || directed || this.cells.size < points.length) return false;
    if (edges.some(([, , label]) => label)) return false;
    const spans = edges.map(([u, v]) =>
      Math.hypot(points[u][0] - points[v][0], points[u][1] - points[v][1]),
    );
    if (spans.every((span) => span === 1)) return true;
    const openCorners = points.flatMap((_, vertex) =>
      [-1, 1].flatMap((right) => {
        const [side, below, corner] = [
          this.beside(vertex, right, 0),
          this.beside(vertex, 0, 1),
          this.beside(vertex, right, 1),
        ];
        return side === undefined || below === undefined || corner === undefined
          ? []
          : [this.joins(vertex, corner)];
      }),
    );
    return (
      spans.every((span) => span > 0 && span < 2) &&
      openCorners.length > 0 &&
      openCorners.every(Boolean)
    );
  }

  /**
   * The points that a piece passes between two vertices: on a floor, it goes round walls if there
   * is a short way.
   * @param {number} from
   * @param {number} to
   */
  route(from, to) {
    const routes = new Map([[from, [from]]]);
    for (const [vertex, route] of this.tiled && !this.joins(from, to) ? routes : []) {
      if (vertex === to || route.length > MAX_ROUTE) break;
      for (const { x, y } of Object.values(DIRECTIONS)) {
        const next = this.beside(vertex, x, y);
        if (next !== undefined && this.joins(vertex, next) && !routes.has(next))
          routes.set(next, [...route, next]);
      }
    }
    return (routes.get(to) ?? [from, to]).map((vertex) => this.points[vertex]);
  }

  /**
   * Of some vertices, the one that lies most nearly in a direction from a point.
   * @param {Point} origin
   * @param {Point} direction a unit step
   * @param {number[]} vertices
   */
  nearestToward(origin, direction, vertices) {
    let nearest;
    let least = Infinity;
    for (const vertex of vertices) {
      const [dx, dy] = [this.points[vertex].x - origin.x, this.points[vertex].y - origin.y];
      const ahead = dx * direction.x + dy * direction.y;
      const distance = ahead + 2 * Math.abs(dx * direction.y - dy * direction.x);
      if (ahead > 0 && distance < least) [nearest, least] = [vertex, distance];
    }
    return nearest;
  }
}
