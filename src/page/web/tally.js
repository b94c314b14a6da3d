// What the board itself cannot show: variables, sizes of sets, the rounds left, the cost, the dice
// and captures.
import { verticesOf } from "./copies.js";
import { byId, html } from "./dom.js";
import { isSet, membersOf } from "./members.js";
import { describeMove, flagsOf, percent } from "./words.js";
/** @import { Play } from "./play.js" */

const MOST_NAMED_FLAGS = 6;

/**
 * "1 of 2 (no. 2)"
 * @param {Content} content
 * @param {Content[]} possible all that the field ever holds
 */
function describeFlags(content, possible) {
  const flags = flagsOf(content);
  const size = possible.reduce((most, each) => Math.max(most, ...flagsOf(each)), 0);
  const isTelling = flags.length && flags.length < size && flags.length <= MOST_NAMED_FLAGS;
  return `${flags.length} of ${size}${isTelling ? ` (no. ${flags.join(", ")})` : ""}`;
}

/**
 * @param {Play} play
 * @returns {string[][]} the copies of each piece that the other player has taken
 */
function captures({ game, history, table }) {
  return game.fields.flatMap(({ name, kind, player }, field) => {
    let taken = 0;
    for (const { before, move } of kind === "piece" ? history : []) {
      const left = verticesOf(table.contents(move.key)[field]).length;
      if (before.player !== player)
        taken += Math.max(0, verticesOf(before.contents[field]).length - left);
    }
    return taken ? [["taken", `${name} × ${taken}`]] : [];
  });
}

/** @param {Play} play */
function lastRoll(play) {
  const played = play.history.findLast(({ before }) => before.kind === "roll");
  if (!played) return "none yet";
  const { before, move, steps } = played;
  return `${describeMove(play, before, move, steps)} (${percent(move.probability ?? 1)})`;
}

/**
 * @param {string} id of a list of terms
 * @param {string[][]} entries
 */
export function showTerms(id, entries) {
  byId(id).replaceChildren(
    ...entries.map(([name, text]) => html("div", {}, html("dt", {}, name), html("dd", {}, text))),
  );
}

/**
 * What is there from the start goes above the board, and what comes later below, so that the board
 * keeps its place.
 * @param {Play} play
 */
export function showTally(play) {
  const { game, position, table } = play;
  const entries = game.fields.flatMap(({ name, kind, flags }, field) => {
    const content = position.contents[field];
    if (isSet(game.fields[field])) return [[name, String(membersOf(content).length)]];
    if (kind !== "variable") return [];
    return [[name, flags ? describeFlags(content, table.data.contents[field]) : String(content)]];
  });
  if (game.limit !== null)
    entries.push(["rounds left", String(Math.ceil((game.limit - play.plies) / game.turns))]);
  const { weights } = table.data;
  if (weights.some(({ cost }) => cost)) entries.push(["cost so far", String(play.cost)]);
  if (weights.some(({ probability }) => probability)) entries.push(["last roll", lastRoll(play)]);
  showTerms("variables", entries);
  showTerms("captures", captures(play));
}
