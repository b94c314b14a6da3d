// What the hints say: who wins from where, and which move threw a result away.
import { verticesOf } from "./copies.js";
import { Draft } from "./draft.js";
import { resultFor } from "./play.js";
/** @import { Play, Played } from "./play.js" */

/** Chances are stored to four places, so a smaller loss may be only rounding. */
const LEAST_BLUNDER = 0.005;

/**
 * @typedef {object} Chart
 * @property {string} caption
 * @property {Map<number, Value>} values by vertex
 */

/** @param {Played} played */
export function isBlunder({ before, was, now }) {
  return (
    before.kind !== "roll" &&
    resultFor(was, before.player) - resultFor(now, before.player) > LEAST_BLUNDER
  );
}

/**
 * The value of the best move through each vertex that can be clicked.
 * @param {Draft} draft
 */
export function targetValues({ play, targets }) {
  return new Map([...targets].map(([vertex, moves]) => [vertex, play.valueOf(play.bestOf(moves))]));
}

/**
 * Until a piece is picked up: the value of the best move of the pieces on each vertex.
 * @param {Draft} draft
 */
export function sourceValues({ play, sources, selected }) {
  /** @type {Map<number, Move[]>} */
  const moves = new Map();
  for (const source of selected ? [] : sources) {
    const own = [...new Draft(play, source).targets.values()].flat();
    if (own.length) moves.set(source.from, own.concat(moves.get(source.from) ?? []));
  }
  return new Map([...moves].map(([vertex, own]) => [vertex, play.valueOf(play.bestOf(own))]));
}

/**
 * The value of a position with one lone piece on each vertex, wherever the table holds it.
 * @param {Play} play
 * @param {number[]} key
 * @param {number} field
 * @param {number} plies played by then
 */
function valuesWithPieceMoved(play, key, field, plies) {
  /** @type {Map<number, Value>} */
  const values = new Map();
  play.table.data.contents[field].forEach((content, id) => {
    const vertices = verticesOf(content);
    const row = vertices.length === 1 ? play.table.find(key.with(field, id)) : -1;
    if (row >= 0) values.set(vertices[0], play.valueAt(row, plies));
  });
  return values;
}

/**
 * Colours the board for the piece that moves if it stands alone, and otherwise for one that does.
 * @param {Draft} draft
 * @param {Map<number, Value>} targets
 * @returns {Chart}
 */
export function chartFor({ play, active, toggles }, targets) {
  const { position, game, table } = play;
  const lone = [...game.fields.keys()].filter(
    (field) =>
      game.fields[field].kind === "piece" && verticesOf(position.contents[field]).length === 1,
  );
  if (!active || !lone.length) return { caption: "after that choice", values: targets };
  if (!lone.includes(active.field)) {
    const values = valuesWithPieceMoved(play, table.key(position.row), lone[0], play.plies);
    return { caption: `if ${game.fields[lone[0]].name} stood there now`, values };
  }
  // Only the turn comes from a move. Its other changes, such as a key picked up, belong to its vertex.
  const key = table.key(position.row).with(-1, position.moves[position.best].key.at(-1) ?? 0);
  const values = valuesWithPieceMoved(play, key, active.field, play.plies + position.plies);
  return {
    caption: `if ${game.fields[active.field].name} moved there`,
    values: new Map([...values, ...[...targets].filter(([vertex]) => !toggles.has(vertex))]),
  };
}
