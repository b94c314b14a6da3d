// Moves vertices apart until each has room for its name, its mark and its hint.

/** A drawing is enlarged as a whole, unless a few crowded vertices need this much more than most. */
const MOST_UNEVEN = 1.5;
const MOST_PUSHES = 150;
const BUCKET = 250;

/**
 * @param {Box} box
 * @param {Point} point
 * @returns {Box}
 */
export function boxAt({ left, top, right, bottom }, { x, y }) {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

/** A set of boxes, which finds those that overlap another without looking at all. */
export class Boxes {
  constructor() {
    /** @type {Box[]} */
    this.boxes = [];
    /** The boxes that touch each square of the plane. @type {Map<string, number[]>} */
    this.buckets = new Map();
  }

  /** @param {Box} box */
  *squares({ left, top, right, bottom }) {
    for (let x = Math.floor(left / BUCKET); x * BUCKET <= right; x++)
      for (let y = Math.floor(top / BUCKET); y * BUCKET <= bottom; y++) yield `${x},${y}`;
  }

  /** @param {Box} box */
  add(box) {
    const index = this.boxes.push(box) - 1;
    for (const square of this.squares(box))
      if (!this.buckets.get(square)?.push(index)) this.buckets.set(square, [index]);
  }

  /**
   * @param {Box} box
   * @returns {number[]} by the order in which they were added
   */
  overlapping(box) {
    const near = [...this.squares(box)].flatMap((square) => this.buckets.get(square) ?? []);
    return [...new Set(near)].filter((index) => {
      const { left, top, right, bottom } = this.boxes[index];
      return left < box.right && box.left < right && top < box.bottom && box.top < bottom;
    });
  }
}

/**
 * Each two vertices whose rooms overlap, how far the second is from the first, and how far it would
 * have to be, across or down, to be clear.
 * @param {Point[]} points
 * @param {Box[]} rooms each about its vertex
 */
function clashes(points, rooms) {
  const placed = new Boxes();
  return points.flatMap((point, b) => {
    const box = boxAt(rooms[b], point);
    const others = placed.overlapping(box);
    placed.add(box);
    return others.map((a) => {
      const [dx, dy] = [point.x - points[a].x, point.y - points[a].y];
      const across = dx >= 0 ? rooms[a].right - rooms[b].left : rooms[a].left - rooms[b].right;
      const down = dy >= 0 ? rooms[a].bottom - rooms[b].top : rooms[a].top - rooms[b].bottom;
      return { a, b, dx, dy, across, down };
    });
  });
}

/**
 * By how much the drawing must be enlarged for each vertex to be clear, in ascending order.
 * @param {Point[]} points
 * @param {Box[]} rooms
 */
function enlargements(points, rooms) {
  const needs = points.map(() => 1);
  for (const { a, b, dx, dy, across, down } of clashes(points, rooms)) {
    const need = Math.min(Math.abs(across / dx), Math.abs(down / dy));
    for (const vertex of [a, b]) needs[vertex] = Math.max(needs[vertex], need);
  }
  return needs.sort((a, b) => a - b);
}

/**
 * @param {Point[]} points
 * @param {number} factor
 */
export function enlarged(points, factor) {
  return points.map(({ x, y }) => ({ x: x * factor, y: y * factor }));
}

/**
 * Parts each two that clash by the shorter way, and says whether there were any.
 * @param {Point[]} points
 * @param {Box[]} rooms
 */
function pushApart(points, rooms) {
  const found = clashes(points, rooms);
  for (const { a, b, dx, dy, across, down } of found) {
    const isAcross = Math.abs(across - dx) < Math.abs(down - dy);
    const lack = isAcross ? across - dx : down - dy;
    const push = lack / 2 + 2 * Math.sign(lack);
    points[a][isAcross ? "x" : "y"] -= push;
    points[b][isAcross ? "x" : "y"] += push;
  }
  return found.length > 0;
}

/**
 * @param {Point[]} points
 * @param {Box[]} rooms
 * @param {boolean} keepsShape whether it may only be enlarged as a whole
 */
export function spacedOut(points, rooms, keepsShape) {
  const needs = enlargements(points, rooms);
  const [usual, most] = [needs[needs.length >> 1], needs[needs.length - 1]];
  if (Number.isFinite(most) && (keepsShape || most <= MOST_UNEVEN * usual))
    return enlarged(points, most);
  const pushed = enlarged(points, Number.isFinite(usual) ? usual : 1);
  for (let pushes = 0; pushes < MOST_PUSHES && pushApart(pushed, rooms); pushes++);
  const rest = enlargements(pushed, rooms).findLast(Number.isFinite);
  return enlarged(pushed, rest ?? 1);
}
