// One game in progress: the moves so far, and what the table says about them.
import { stepsBetween } from "./copies.js";
/** @import { Table } from "./table.js" */

export const DRAW = 2;

/**
 * @typedef {object} Played
 * @property {Position} before
 * @property {Move} move
 * @property {Step[]} steps
 * @property {number} plies played before it
 * @property {Value} was the value before it
 * @property {Value} now the value after it
 */

/**
 * A player's expected result: 1 for a win, 1/2 for a draw and 0 for a loss.
 * @param {Value} value
 * @param {number} player
 */
export function resultFor(value, player) {
  const first = value.chance ?? (value.winner === DRAW ? 0.5 : value.winner === 0 ? 1 : 0);
  return player === 0 ? first : 1 - first;
}

export class Play {
  /**
   * @param {GameData} game
   * @param {Table} table
   * @param {number | null} side the reader's, or null for both
   */
  constructor(game, table, side) {
    this.game = game;
    this.table = table;
    this.side = side;
    this.position = table.position(table.data.start);
    this.plies = 0;
    /** @type {Played[]} */
    this.history = [];
  }

  /**
   * The value of a row, once some plies are played. A win that would pass the limit is none.
   * @param {number} row
   * @param {number} plies
   * @returns {Value}
   */
  valueAt(row, plies) {
    const { limit, endless } = this.game;
    const value = this.table.value(row);
    return limit !== null && plies + (value.plies ?? 0) > limit ? { winner: endless } : value;
  }

  get value() {
    return this.valueAt(this.position.row, this.plies);
  }

  /**
   * The value of the position, were this move forced.
   * @param {Move} move
   * @returns {Value}
   */
  valueOf(move) {
    const { plies } = this.position;
    const value = { ...this.valueAt(this.table.find(move.key), this.plies + plies) };
    if (value.plies !== undefined) value.plies += plies;
    // Rounds are those begun, so one that goes on after the move is counted already.
    const counted = this.game.unit === "rounds" && value.expected && this.table.turn(move.key) > 0;
    const added = this.game.unit === "cost" ? Number(move.cost ?? 0) : plies;
    if (value.expected !== undefined && !counted) value.expected += added;
    if (value.cost !== undefined) value.cost = String(BigInt(value.cost) + BigInt(move.cost ?? 0));
    return value;
  }

  /** @param {Move} move whether it ends the game, as a win for the player who makes it */
  winsAtOnce(move) {
    const row = this.table.find(move.key);
    return this.table.isEnd(row) && this.table.value(row).winner === this.position.player;
  }

  /** The sum of the costs of the moves so far. */
  get cost() {
    return this.history.reduce((sum, { move }) => sum + BigInt(move.cost ?? 0), 0n);
  }

  /**
   * The best of some moves. The winner hurries, and the loser delays.
   * @param {Move[]} moves
   */
  bestOf(moves) {
    const { player, best } = this.position;
    /** @param {Move} move */
    const merit = (move) => {
      const value = this.valueOf(move);
      const sign = value.winner === player ? -1 : 1;
      const lengths = [value.cost ?? value.expected, value.plies];
      return [
        resultFor(value, player),
        ...lengths.map((length) => sign * Number(length ?? Infinity)),
      ];
    };
    let [leader] = moves;
    let lead = merit(leader);
    for (const move of moves) {
      if (move.index === best) return move;
      const own = merit(move);
      const differs = own.findIndex((number, i) => number !== lead[i]);
      if (own[differs] > lead[differs]) [leader, lead] = [move, own];
    }
    return leader;
  }

  /** @returns {{winner: Winner, why: string} | null} null while the game goes on */
  get outcome() {
    const { limit, endless } = this.game;
    const { position, value } = this;
    if (position.kind === "end") return { winner: value.winner ?? DRAW, why: position.ending };
    if (limit !== null && this.plies + position.plies > limit) {
      return { winner: endless, why: "no rounds are left" };
    }
    // Only where best play goes on for ever, so that a reader who can still win may wander.
    const unending = value.winner === endless && (value.plies ?? value.expected) === undefined;
    if (unending && this.history.some(({ before }) => before.row === position.row)) {
      return { winner: endless, why: "the position repeats, so play could go on for ever" };
    }
    return null;
  }

  /**
   * Whether the reader chooses here. A move that has no alternative is made for them.
   * @param {Position} position
   */
  isReaders({ kind, player, moves }) {
    return kind !== "roll" && moves.length > 1 && (this.side === null || this.side === player);
  }

  /** Whether the game goes on, and the reader is to move. */
  get waiting() {
    return this.isReaders(this.position) && !this.outcome;
  }

  /** The perfect move, or a roll of the dice. */
  pick() {
    const { kind, moves, best } = this.position;
    if (kind !== "roll") return moves[best];
    let left = Math.random();
    return moves.find((move) => (left -= move.probability ?? 0) < 0) ?? moves[best];
  }

  /**
   * @param {Move} move
   * @param {Step[]} [clicked] which copy went where, if the reader said
   * @returns {Step[]} the copies that changed vertex
   */
  make(move, clicked = []) {
    const { position: before, plies, value: was } = this;
    this.position = this.table.position(this.table.find(move.key));
    this.plies += before.plies;
    const others = stepsBetween(this.game.fields, before, this.position.contents).filter(
      ({ field }) => field !== clicked[0]?.field,
    );
    const steps = [...clicked.filter(({ from, to }) => from !== to), ...others];
    this.history.push({ before, move, steps, plies, was, now: this.value });
    return steps;
  }

  get canUndo() {
    return this.history.some(({ before }) => this.isReaders(before));
  }

  /** Takes back the reader's last move, and all that followed it. Returns that move, if any. */
  undo() {
    const last = this.history.findLastIndex(({ before }) => this.isReaders(before));
    if (last < 0) return undefined;
    const [played] = this.history.splice(last);
    this.position = played.before;
    this.plies = played.plies;
    return played;
  }
}
