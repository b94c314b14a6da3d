// Everything in words: the status line, the aim, the choices and the list of moves.
import { stepsBetween } from "./copies.js";
import { byId, html, svg } from "./dom.js";
import { isBlunder } from "./hints.js";
import { favourite } from "./overlay.js";
import { DRAW } from "./play.js";
import { setsLegend } from "./sets.js";
import { showTerms } from "./tally.js";
import { tokenShape } from "./tokens.js";
import {
  capitalised,
  describeMove,
  describeNumbers,
  describeToggles,
  describeValue,
  initials,
  percent,
  shortValue,
} from "./words.js";
/** @import { Aim } from "./aim.js" */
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
  byId("about").textContent = game.about;
  showTerms("settings", game.settings);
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
    if (kind !== "piece" && kind !== "hidden") return [];
    return html(
      "li",
      {},
      icon(player, kind === "hidden" ? "?" : letters[field]),
      kind === "hidden" ? `${name} may be here` : name,
    );
  });
  byId("legend").append(...pieces, ...setsLegend(fields));
}

/**
 * What the reader should do next.
 * @param {Draft} draft
 */
function instruction(draft) {
  const { play, active, picks, sources, teammates, targets, toggles, choices, hides, arriving } =
    draft;
  const { game, position } = play;
  const below = choices.length ? ", or choose a move below the board" : "";
  const toggle = toggles.size ? `, or choose ${describeToggles(draft)}` : "";
  const or = toggle + below;
  if (!targets.size && !sources.length) return "Choose a move below the board.";
  if (targets.size === toggles.size && !sources.length)
    return `Choose ${describeToggles(draft)}${below}.`;
  if (hides) return "Choose where to hide. The seeker learns only which set the place is in.";
  if (arriving) {
    const { field, copies } = arriving;
    return `Place ${game.fields[field].name}${copies > 1 ? ` ${picks.length + 1} of ${copies}` : ""}${or}.`;
  }
  if (!active)
    return `Pick a piece to move${targets.size > toggles.size ? ", or a place for a new one" : ""}${or}.`;
  const count = position.kind === "all" ? position.movers.length : 1;
  const which = `${game.fields[active.field].name}${count > 1 ? ` ${picks.length + 1} of ${count}` : ""}`;
  const stay = targets.has(active.from) ? `, or select it to stay${toggle}` : or;
  return `Move ${which}${stay}${teammates.length ? ", or pick up another" : ""}.`;
}

/**
 * @param {Play} play
 * @param {Draft | null} draft
 * @param {Aim} aim
 */
export function showStatus(play, draft, aim) {
  const { game, position, outcome, side } = play;
  const verdict = outcome && aim.judge(play, outcome.winner);
  const player = outcome?.winner ?? position.player;
  const name = capitalised(game.results[player].name);
  let [headline, detail] = [
    `${name} to move`,
    draft ? instruction(draft) : "The perfect opponent is moving.",
  ];
  if (outcome) {
    const phrase = capitalised(game.results[player].phrase);
    const won = verdict?.fellShort ? ", but you can do better" : ": you win!";
    const yours = side === null ? "" : side === player ? won : ": you lose";
    headline = player === DRAW ? "A draw" : phrase + yours;
    detail = `${capitalised(outcome.why)}.`;
  } else if (position.kind === "roll") {
    detail = "Chance decides this move.";
  } else if (!draft && (side === null || side === player)) {
    detail = "There is only one move.";
  } else if (side === player) {
    headline = `Your turn: ${game.results[player].name}`;
  }
  byId("status").className = `player-${player}${outcome ? " over" : ""}`;
  byId("mover").replaceChildren(player === DRAW ? "=" : icon(player));
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("aim").textContent = verdict?.words ?? aim.describe();
  byId("aim").className = verdict ? "met" : aim.isLost ? "lost" : "";
  byId("again").hidden = !outcome;
}

/**
 * Buttons for what a click on the board cannot do.
 * @param {Draft | null} draft
 * @param {boolean} hints
 */
export function showChoices(draft, hints) {
  byId("choices").replaceChildren();
  if (!draft) return;
  const { play } = draft;
  const { game, position } = play;
  // Where a click would put a piece down, the buttons are the moves that do not.
  const unplaced = draft.targets.size > draft.toggles.size && !draft.picks.length && draft.arriving;
  const refusal = unplaced ? `no ${game.fields[unplaced.field].name}; ` : "";
  for (const move of draft.choices) {
    const after = play.table.contents(move.key);
    const words = describeMove(play, position, move, stepsBetween(game.fields, position, after));
    const button = html("button", { "data-move": move.index }, capitalised(refusal + words));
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
  // A click on such a teammate would move the active copy there.
  for (const { field, from } of draft.teammates.filter(({ from }) => draft.targets.has(from))) {
    const words = `Pick up the ${game.fields[field].name} on ${game.board.labels[from]}`;
    byId("choices").append(html("button", { "data-from": from }, words));
  }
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
export function showHistory(play, hints) {
  const items = play.history.map((played) => {
    const { before, move, steps, plies } = played;
    const words = describeMove(play, before, move, steps);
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
