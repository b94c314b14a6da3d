// The engine's positions, moves and values. table.c and move_list.c describe the format.
import { moversOfAction } from "./copies.js";
import { VarintReader } from "./unpack.js";

/** @type {Position["kind"][]} */
const TURN_KINDS = ["end", "place", "all", "one", "act", "roll"];

/**
 * @param {VarintReader} reader
 * @returns {Mover[]}
 */
function readMovers(reader) {
  return Array.from({ length: reader.next() }, () => {
    const [field, from, count] = reader.numbers(3);
    return { field, from, destinations: [...reader.differences(count)] };
  });
}

export class Table {
  /**
   * @param {Field[]} fields
   * @param {TableData} data
   * @param {VarintReader} reader at the table's binary part; it is left after it
   */
  constructor(fields, data, reader) {
    this.fields = fields;
    this.data = data;
    this.bytes = reader.bytes;
    /** A column for each field, and one for the turn. */
    this.keys = Array.from({ length: data.contents.length + 1 }, () =>
      reader.differences(data.rows),
    );
    this.moveLists = reader.differences(data.rows);
    this.bests = reader.numbers(data.rows);
    this.values = reader.numbers(data.rows);
    this.marks = reader.numbers(data.rows);
    this.moveListOffsets = new Uint32Array(data.moveLists).map(() => {
      const length = reader.next();
      reader.offset += length;
      return reader.offset - length;
    });
  }

  /**
   * @param {number[]} key
   * @returns {number} the row, or -1 if the table does not hold the position
   */
  find(key) {
    let low = 0;
    let high = this.data.rows;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const digit = this.keys.findIndex((column, i) => column[middle] !== key[i]);
      if (digit < 0) return middle;
      if (this.keys[digit][middle] < key[digit]) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  /** @param {number} row */
  key(row) {
    return this.keys.map((column) => column[row]);
  }

  /** @param {number[]} key */
  contents(key) {
    return this.data.contents.map((contents, field) => contents[key[field]]);
  }

  /**
   * @param {number[]} key
   * @returns {number} an index into the ruleset's turns, from the bits that explore.c lays out
   */
  turn(key) {
    return (key[key.length - 1] >> 2) & 31;
  }

  /** @param {number} player whether they ever have two moves to choose between */
  hasChoiceFor(player) {
    return this.moveListOffsets.some((offset) => {
      const reader = new VarintReader(this.bytes, offset);
      const [kind, mover] = reader.numbers(4);
      if (mover !== player || TURN_KINDS[kind] === "roll") return false;
      readMovers(reader);
      return reader.next() > 1;
    });
  }

  /** @param {number} row whether the game is over there */
  isEnd(row) {
    return TURN_KINDS[this.bytes[this.moveListOffsets[this.moveLists[row]]]] === "end";
  }

  /** @param {number} row */
  value(row) {
    return this.data.values[this.values[row]];
  }

  /** @param {number} row */
  marksAt(row) {
    return this.data.marks[this.marks[row]];
  }

  /**
   * @param {number} row
   * @returns {Position}
   */
  position(row) {
    const key = this.key(row);
    const reader = new VarintReader(this.bytes, this.moveListOffsets[this.moveLists[row]]);
    const [kind, player, plies, ending] = reader.numbers(4);
    const movers = readMovers(reader);
    const moves = [...reader.numbers(reader.next())].map((weight, index) => ({
      ...this.data.weights[weight],
      index,
      key: [...key],
    }));
    for (const digit of reader.numbers(reader.next())) {
      reader.differences(moves.length).forEach((number, i) => (moves[i].key[digit] = number));
    }
    const contents = this.contents(key);
    const isAction = TURN_KINDS[kind] === "act";
    if (isAction)
      movers.push(
        ...moversOfAction(
          this.fields,
          contents,
          moves.map((move) => this.contents(move.key)),
        ),
      );
    return {
      row,
      contents,
      kind: isAction && movers.length ? "one" : TURN_KINDS[kind],
      player,
      plies,
      ending: this.data.endings[ending],
      value: this.value(row),
      marks: this.marksAt(row),
      movers,
      moves,
      best: this.bests[row],
    };
  }
}
