// The address holds the game so far: #side=0&moves=2.0.1, each move by its index.
import { Play } from "./play.js";
/** @import { Table } from "./table.js" */

/**
 * @param {GameData} game
 * @param {Table[]} tables
 * @param {number | null} side one that the tables lack gives way to the first player
 */
export function newPlay(game, tables, side) {
  const table = tables.find(({ data }) => data.side === null || data.side === side);
  return table ? new Play(game, table, side) : new Play(game, tables[0], tables[0].data.side);
}

/**
 * The player who first has a choice in best play, and so the side that the reader has at first.
 * @param {Table} table
 */
function firstToChoose(table) {
  const seen = new Set();
  for (let row = table.data.start; !seen.has(row);) {
    seen.add(row);
    const { kind, player, moves, best } = table.position(row);
    if (kind === "end") break;
    if (kind !== "roll" && moves.length > 1) return player;
    row = table.find(moves[best].key);
  }
  return 0;
}

/** @param {Play} play */
export function linkTo({ side, history }) {
  const moves = history.map(({ move }) => move.index).join(".");
  return `#side=${side ?? "both"}${moves && `&moves=${moves}`}`;
}

/**
 * Replays a link as far as its moves are legal.
 * @param {GameData} game
 * @param {Table[]} tables
 * @param {string} hash
 * @returns {{play: Play, whole: boolean}}
 */
export function followLink(game, tables, hash) {
  const link = new URLSearchParams(hash.slice(1));
  const side = link.get("side");
  const play = newPlay(
    game,
    tables,
    side === "both" ? null : side === "1" ? 1 : side === "0" ? 0 : firstToChoose(tables[0]),
  );
  const whole = (link.get("moves")?.split(".") ?? []).every((index) => {
    const move = /^\d+$/.test(index) && !play.outcome && play.position.moves[Number(index)];
    return move && play.make(move);
  });
  return { play, whole };
}
