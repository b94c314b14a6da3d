// Everything in words: the status line, the choices, the variables and the list of moves.
import { stepsBetween } from "./copies.js";
import { byId, html, svg } from "./dom.js";
import { isBlunder } from "./hints.js";
import { favourite } from "./overlay.js";
import { DRAW } from "./play.js";
import { tokenShape } from "./tokens.js";
import {
  capitalised,
  describeMove,
  describeNumbers,
  describeValue,
  initials,
  percent,
  shortValue,
} from "./words.js";
/** @import { Draft } from "./draft.js" */
/** @import { Play } from "./play.js" */

/**
 * @param {number} player
 * @param {string} text
 */
function icon(player, text = "") {
  return svg(
    "svg",
    { class: "icon", viewBox: "-38 -38 76 76", "aria-hidden": "true" },
    tokenShape(player, text),
  );
}

/**
 * Fills in what never changes.
 * @param {GameData} game
 */
export function showGame(game) {
  const { title, source, results, fields } = game;
  byId("title").textContent = title;
  byId("source").textContent = source;
  for (const player of [0, 1])
    byId(`side-${player}`).append(
      icon(player),
      html("span", {}, capitalised(results[player].name)),
    );
  for (const [winner, { phrase, when }] of results.entries()) {
    if (!when) continue;
    const lead = html(
      "b",
      { class: `player-${winner}` },
      winner === DRAW ? "It is a draw" : capitalised(phrase),
    );
    byId("goals").append(html("span", {}, lead, ` if ${when}. `));
  }
  byId("numbers").textContent = describeNumbers(game, game.tables[0].values);
  const letters = initials(fields);
  const pieces = fields.flatMap(({ name, kind, player }, field) => {
    if (kind === "variable") return [];
    return html(
      "li",
      {},
      icon(player, kind === "hidden" ? "?" : letters[field]),
      kind === "hidden" ? `${name} may be here` : name,
    );
  });
  byId("legend").prepend(...pieces);
}

/**
 * What the reader should do next.
 * @param {Draft} draft
 */
function instruction({ play, active, picks, sources, targets, choices, hides, arriving }) {
  const { game, position } = play;
  const or = choices.length ? ", or choose a move below the board" : "";
  if (!targets.size && !sources.length) return "Choose a move below the board.";
  if (hides) return "Choose where to hide. The seeker learns only which set the place is in.";
  if (arriving) {
    const { field, copies } = arriving;
    return `Place ${game.fields[field].name}${copies > 1 ? ` ${picks.length + 1} of ${copies}` : ""}${or}.`;
  }
  if (!active) return `Pick a piece to move${or}.`;
  const count = position.kind === "all" ? position.movers.length : 1;
  const which = `${game.fields[active.field].name}${count > 1 ? ` ${picks.length + 1} of ${count}` : ""}`;
  return `Move ${which}${targets.has(active.from) ? ", or select it to stay" : or}.`;
}

/**
 * @param {Play} play
 * @param {Draft | null} draft
 */
export function showStatus(play, draft) {
  const { game, position, outcome, side } = play;
  const player = outcome?.winner ?? position.player;
  const name = capitalised(game.results[player].name);
  let [headline, detail] = [
    `${name} to move`,
    draft ? instruction(draft) : "The perfect opponent is moving.",
  ];
  if (outcome) {
    const phrase = capitalised(game.results[player].phrase);
    headline =
      player === DRAW
        ? "A draw"
        : side === null
          ? phrase
          : `${phrase}: you ${side === player ? "win!" : "lose"}`;
    detail = `${capitalised(outcome.why)}.`;
  } else if (position.kind === "roll") {
    detail = "Chance decides this move.";
  } else if (side === player) {
    headline = `Your turn: ${game.results[player].name}`;
  }
  byId("status").className = `player-${player}${outcome ? " over" : ""}`;
  byId("mover").replaceChildren(player === DRAW ? "=" : icon(player));
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("again").hidden = !outcome;
}

/**
 * Buttons for the moves that a click on the board cannot make.
 * @param {Draft | null} draft
 * @param {boolean} hints
 */
export function showChoices(draft, hints) {
  byId("choices").replaceChildren();
  if (!draft) return;
  const { play } = draft;
  const { game, position } = play;
  for (const move of draft.choices) {
    const after = play.table.contents(move.key);
    const words = describeMove(
      game,
      position,
      move,
      after,
      stepsBetween(game.fields, position, after),
    );
    const button = html("button", { "data-move": move.index }, capitalised(words));
    if (hints) {
      const value = play.valueOf(move);
      button.append(
        html(
          "span",
          { class: `tag player-${favourite(value)}` },
          shortValue(value, position.player),
        ),
      );
    }
    byId("choices").append(button);
  }
}

/** @param {Play} play */
export function showVariables({ game, position, history }) {
  const entries = game.fields.flatMap(({ name, kind }, field) =>
    kind === "variable" ? [[name, String(position.contents[field] || "none")]] : [],
  );
  const cost = history.reduce((sum, { move }) => sum + BigInt(move.cost ?? 0), 0n);
  if (cost) entries.push(["cost so far", String(cost)]);
  byId("variables").replaceChildren(
    ...entries.map(([name, text]) => html("div", {}, html("dt", {}, name), html("dd", {}, text))),
  );
}

/**
 * @param {Play} play
 * @param {string | null} caption of the board's colours, if it has any
 */
export function showAdvice(play, caption) {
  const { game, history, side } = play;
  byId("verdict").textContent = play.outcome
    ? ""
    : `With best play: ${describeValue(game, play.value)}.`;
  const own = history.findLast(({ before }) => play.isReaders(before));
  byId("blunder").replaceChildren();
  if (own && isBlunder(own)) {
    const who =
      side === null ? `That move by ${game.results[own.before.player].name}` : "Your last move";
    const change = ` Before it: ${describeValue(game, own.was)}. Undo to try again.`;
    byId("blunder").append(html("b", {}, `${who} was a blunder.`), change);
  }
  byId("colours").hidden = caption === null;
  byId("caption").textContent = `Who wins ${caption}:`;
  const swatches = game.results.flatMap(({ name, when }, winner) => {
    if (winner === DRAW && !when) return [];
    const layers = ["wash", "texture"].map((layer) =>
      svg("rect", { class: layer, width: 44, height: 44, rx: 8 }),
    );
    return html(
      "li",
      {},
      svg("svg", { class: `tint player-${winner}`, viewBox: "0 0 44 44" }, ...layers),
      name,
    );
  });
  byId("swatches").replaceChildren(...swatches);
}

/**
 * @param {Play} play
 * @param {boolean} hints
 */
export function showHistory({ game, history, table }, hints) {
  const items = history.map((played) => {
    const { before, move, steps, plies } = played;
    const words = describeMove(game, before, move, table.contents(move.key), steps);
    const number = html("span", { class: "number" }, before.plies ? String(plies + 1) : "");
    const item = html(
      "li",
      {},
      number,
      icon(before.player),
      html("span", { class: "words" }, words),
    );
    if (move.probability !== undefined)
      item.append(html("span", { class: "odds" }, percent(move.probability)));
    if (hints && isBlunder(played)) item.append(html("span", { class: "tag warning" }, "blunder"));
    return item;
  });
  const list = byId("moves");
  list.replaceChildren(...items);
  list.scrollTop = list.scrollHeight;
}
