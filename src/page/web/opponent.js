// How the opponent chooses among equal moves where it cannot win. view/opponent.h gives the order.
import { verticesOf } from "./copies.js";
/** @import { Play } from "./play.js" */

const MOST_WEIGHED_MOVES = 128;

/**
 * The fewest edges from each vertex to one of the targets, or the number of vertices if none leads
 * there.
 * @param {number[][]} sources by vertex: the vertices with an edge to it
 * @param {number[]} targets
 */
function distancesTo(sources, targets) {
  const distances = sources.map(() => sources.length);
  const queue = [...targets];
  for (const vertex of queue) distances[vertex] = 0;
  for (const vertex of queue) {
    for (const source of sources[vertex]) {
      if (distances[source] < sources.length) continue;
      distances[source] = distances[vertex] + 1;
      queue.push(source);
    }
  }
  return distances;
}

/**
 * A function that sums, over the player's copies, the distance to the nearest quarry.
 * @param {GameData} game
 * @param {number} player
 * @returns {(contents: Content[]) => number}
 */
function gapMeasure({ board, fields, quarries }, player) {
  /** @type {number[][]} */
  const sources = board.labels.map(() => []);
  for (const [from, to] of board.edges) {
    sources[to].push(from);
    if (!board.directed) sources[from].push(to);
  }
  /** @type {Map<string, number[]>} */
  const known = new Map();
  return (contents) => {
    /** @param {(field: Field) => boolean} counts */
    const places = (counts) =>
      fields.flatMap((field, i) => (counts(field) ? verticesOf(contents[i]) : []));
    const targets =
      quarries[player] === "goals" ? board.goals : places((field) => field.player !== player);
    if (!quarries[player] || !targets.length) return 0;
    const distances = known.get(String(targets)) ?? distancesTo(sources, targets);
    known.set(String(targets), distances);
    const own = places((field) => field.player === player && field.kind === "piece");
    return own.reduce((sum, vertex) => sum + distances[vertex], 0);
  };
}

/**
 * How many of the other player's replies to a move give away part of the result.
 * @param {Play} play
 * @param {Move} move
 */
function countTraps(play, move) {
  const { table, position } = play;
  const after = table.position(table.find(move.key));
  if (after.player === position.player || after.kind === "roll") return 0;
  const { winner } = play.valueOf(move);
  const plies = play.plies + position.plies + after.plies;
  return after.moves.filter(({ key }) => play.valueAt(table.find(key), plies).winner !== winner)
    .length;
}

/**
 * The move that the page makes itself: the opponent's, a roll, or the reader's on Best.
 * @param {Play} play
 */
export function chooseReply(play) {
  const { game, table, position, history, value } = play;
  const { kind, player, moves, best, contents } = position;
  const mayWin = value.winner === undefined || value.winner === player;
  if (kind === "roll" || mayWin || moves.length === 1) return play.pick();

  /** @param {Move} move */
  const worth = (move) => JSON.stringify(play.valueOf(move));
  const bestWorth = worth(moves[best]);
  const gapOf = gapMeasure(game, player);
  const gapNow = gapOf(contents);
  const earlier = new Set([position.row, ...history.map(({ before }) => before.row)]);
  const equals = [moves[best], ...moves.filter(({ index }) => index !== best)]
    .filter((move) => worth(move) === bestWorth)
    .map((move) => {
      const gap = gapOf(table.contents(move.key));
      const promise = 2 * Number(gap < gapNow) + Number(!earlier.has(table.find(move.key)));
      return { move, gap, promise, traps: 0 };
    });
  const most = equals.reduce((high, { promise }) => Math.max(high, promise), 0);
  const candidates = equals.filter(({ promise }) => promise === most);
  const stride = Math.ceil(candidates.length / MOST_WEIGHED_MOVES);
  for (let i = 0; i < candidates.length; i += stride)
    candidates[i].traps = countTraps(play, candidates[i].move);
  return candidates.sort((a, b) => b.traps - a.traps || a.gap - b.gap)[0].move;
}
