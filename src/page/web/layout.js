// Where the vertices lie, in the units of the board's SVG.
import { Cells } from "./cells.js";
import { routeEdges } from "./edges.js";
import { LINE_HEIGHT, blockWidth, textWidth, wrapped } from "./lettering.js";
import { edgeMember } from "./members.js";
import { enlarged, spacedOut } from "./spacing.js";
/** @import { DrawnEdge } from "./edges.js" */

export const CELL = 100;
/** Between the nearest two vertices of a board that is drawn as a graph. */
const NODE_SPACING = 135;
/** What a vertex of a graph needs for its ring, and for its hint above. Text goes below. */
export const NODE_ROOM = { left: -56, top: -70, right: 56, bottom: 44 };
const INNER_LABEL_WIDTH = 62;
const OUTER_LABEL_WIDTH = 200;
const EDGE_STYLES = 4;
const MOST_ENLARGEMENTS = 8;
const MAX_ROUTE = 4;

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

/** @param {string} mark as it is written below a vertex of a graph */
export function markLines(mark) {
  return wrapped(mark, OUTER_LABEL_WIDTH, 2);
}

export class Layout {
  /** @param {GameData} game */
  constructor({ board, tables, fields }) {
    this.board = board;
    this.cells = new Cells(board);
    /** Squares hide the edges, so a game with a set of them is drawn as a graph. */
    this.hasHandles = fields.some(({ kind }) => kind === "edges");
    /** What joins the squares, if it is drawn as a chequered board. */
    this.chessMove = this.hasHandles ? undefined : this.cells.chessMove();
    /** Whether it is drawn as squares, and not as a graph. */
    this.tiled = Boolean(this.chessMove) || (!this.hasHandles && this.cells.isFloor());
    const scale = this.tiled ? CELL : board.pinned ? NODE_SPACING : 1;
    /** @type {Point[]} */
    this.points = board.points.map(([x, y]) => ({ x: x * scale, y: y * scale }));

    this.labelsInside = board.labels.every((label) => textWidth(label) <= INNER_LABEL_WIDTH);
    /** By vertex: the lines of its name, if that is written below it. */
    this.names = board.labels.map((label) =>
      this.tiled || this.labelsInside ? [] : wrapped(label, OUTER_LABEL_WIDTH, 4),
    );
    const kinds = [...new Set(board.edges.flatMap(([, , label]) => label ?? []))];
    const areFewNames = kinds.length <= EDGE_STYLES && kinds.every((kind) => isNaN(Number(kind)));
    /** The edge labels that are shown as styles of line. */
    this.styles = areFewNames ? kinds : [];
    /** By vertex of a graph: the room about it that nothing else may take. @type {Box[]} */
    this.rooms = [];
    /** @type {DrawnEdge[]} */
    this.edges = [];
    if (!this.tiled) this.makeRoom(tables.flatMap(({ marks }) => marks.flat()));
    /** By member: the spot that stands for an edge, and its line. @type {Map<number, Point & {path: string}>} */
    this.handles = new Map();
    this.edges.forEach(({ handle, curve }, i) => {
      const [from, to] = board.edges[i];
      if (handle) this.handles.set(edgeMember(board, from, to), { ...handle, path: curve.path });
    });
  }

  /** @param {number} member a vertex or an edge */
  pointOf(member) {
    return this.handles.get(member) ?? this.points[member];
  }

  /** @param {[vertex: number, text: string][]} marks all that the game ever shows */
  makeRoom(marks) {
    const widths = this.names.map(blockWidth);
    const markHeights = this.names.map(() => 0);
    for (const [vertex, text] of new Map(marks.map((mark) => [String(mark), mark])).values()) {
      const lines = markLines(text);
      widths[vertex] = Math.max(widths[vertex], blockWidth(lines) + 16);
      markHeights[vertex] = Math.max(markHeights[vertex], LINE_HEIGHT * lines.length + 4);
    }
    this.rooms = widths.map((width, vertex) => {
      const right = Math.max(NODE_ROOM.right, width / 2 + 8);
      const bottom = this.belowName(vertex) + markHeights[vertex];
      return { left: -right, top: NODE_ROOM.top, right, bottom };
    });
    this.points = spacedOut(this.points, this.rooms, this.board.pinned);
    const manner = {
      writesLabels: !this.styles.length,
      arrowsAtRim: this.labelsInside && !marks.length,
      hasHandles: this.hasHandles,
    };
    for (let tries = 0; ; tries++) {
      const { edges, isCrowded } = routeEdges(this.board, this.points, this.rooms, manner);
      this.edges = edges;
      if (!isCrowded || tries === MOST_ENLARGEMENTS) break;
      this.points = enlarged(this.points, 1.2);
    }
  }

  /** @param {number} vertex of a graph: how far below its centre its name ends */
  belowName(vertex) {
    return NODE_ROOM.bottom + LINE_HEIGHT * this.names[vertex].length;
  }

  /**
   * The points that a piece passes between two vertices: on a floor, it goes round walls if there
   * is a short way.
   * @param {number} from
   * @param {number} to
   */
  route(from, to) {
    const routes = new Map([[from, [from]]]);
    for (const [vertex, route] of this.tiled && !this.cells.joins(from, to) ? routes : []) {
      if (vertex === to || route.length > MAX_ROUTE) break;
      for (const { x, y } of Object.values(DIRECTIONS)) {
        const next = this.cells.beside(vertex, x, y);
        if (next !== undefined && this.cells.joins(vertex, next) && !routes.has(next))
          routes.set(next, [...route, next]);
      }
    }
    return (routes.get(to) ?? [from, to]).map((vertex) => this.points[vertex]);
  }

  /**
   * Of some vertices or edges, the one that lies most nearly in a direction from a point.
   * @param {Point} origin
   * @param {Point} direction a unit step
   * @param {number[]} members
   */
  nearestToward(origin, direction, members) {
    let nearest;
    let least = Infinity;
    for (const member of members) {
      const { x, y } = this.pointOf(member);
      const [dx, dy] = [x - origin.x, y - origin.y];
      const ahead = dx * direction.x + dy * direction.y;
      const distance = ahead + 2 * Math.abs(dx * direction.y - dy * direction.x);
      if (ahead > 0 && distance < least) [nearest, least] = [member, distance];
    }
    return nearest;
  }
}
