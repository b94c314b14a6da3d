// A board's vertices by column and row, and whether its edges can be shown without lines.

/**
 * How far apart two squares are that a chess piece joins, the longer side first.
 * @type {Record<string, (long: number, short: number) => boolean>}
 */
const CHESS_MOVES = {
  "one step diagonally": (long, short) => long === 1 && short === 1,
  "a king's move": (long) => long === 1,
  "a knight's move": (long, short) => long === 2 && short === 1,
  "a rook's move": (long, short) => long > 0 && short === 0,
  "a queen's move": (long, short) => long > 0 && (short === 0 || short === long),
};

export class Cells {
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
    /** Whether cells can stand for the vertices at all. */
    this.isPlain = board.pinned && !board.directed && !board.edges.some(([, , label]) => label);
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
    const { points, edges } = this.board;
    if (!this.isPlain) return false;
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
   * If the vertices are the squares of a chessboard, or those of one colour, and the edges are all
   * the moves of one piece: that move, in words.
   */
  chessMove() {
    const { points, edges } = this.board;
    const [columns, rows] = [0, 1].map((axis) => 1 + Math.max(...points.map((at) => at[axis])));
    const colours = new Set(points.map(([column, row]) => (column + row) % 2));
    const squares = colours.size === 2 ? columns * rows : (columns * rows) >> 1;
    if (!this.isPlain || points.length < squares || columns < 2 || rows < 2) return undefined;
    const offsets = Array.from({ length: (2 * columns - 1) * (2 * rows - 1) }, (_, i) => [
      (i % (2 * columns - 1)) - columns + 1,
      Math.floor(i / (2 * columns - 1)) - rows + 1,
    ]);
    return Object.keys(CHESS_MOVES).find((name) => {
      const steps = offsets.filter((offset) => {
        const lengths = offset.map(Math.abs);
        return CHESS_MOVES[name](Math.max(...lengths), Math.min(...lengths));
      });
      let arcs = 0;
      const hasAll = points.every((_, vertex) =>
        steps.every(([right, down]) => {
          const other = this.beside(vertex, right, down);
          return other === undefined || (this.joins(vertex, other) && ++arcs);
        }),
      );
      return hasAll && arcs === 2 * edges.length;
    });
  }
}
