// Moves and values in words.
import { mayBeOff, verticesOf, without } from "./copies.js";
import { DRAW, resultFor } from "./play.js";

const MAX_LISTED = 8;

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** @param {number} fraction never rounded to a certainty that it is not */
export function percent(fraction) {
  const rounded = Math.round(fraction * 100);
  if (rounded === 0 && fraction > 0) return "<1%";
  return rounded === 100 && fraction < 1 ? ">99%" : `${rounded}%`;
}

/**
 * @param {GameData} game
 * @param {number[]} vertices
 */
export function vertexList(game, vertices) {
  if (vertices.length > MAX_LISTED) return `${vertices.length} places`;
  return vertices.map((vertex) => game.board.labels[vertex]).join(", ");
}

/**
 * "cat wins in 6 moves"
 * @param {GameData} game
 * @param {Value} value
 */
export function describeValue(game, value) {
  const { winner, plies, cost, chance, expected } = value;
  if (winner === undefined) {
    const [first, , draw] = game.results;
    const share = percent(chance ?? 0);
    return draw.when
      ? `${share} for ${first.name}, with a draw as half`
      : `${first.phrase} ${share} of the time`;
  }
  if (winner === DRAW) return "a draw";
  const { phrase } = game.results[winner];
  if (expected !== undefined)
    return `${phrase} for certain, in ${expected.toFixed(2)} ${game.unit} on average`;
  if (chance !== undefined) return `${phrase} for certain`;
  if (plies === undefined) return `${phrase} by endless play`;
  return `${phrase} in ${plies} move${plies === 1 ? "" : "s"}${cost === undefined ? "" : `, at a cost of ${cost}`}`;
}

/**
 * "Win 5": a value as the player to move sees it.
 * @param {Value} value
 * @param {number} player
 */
export function shortValue(value, player) {
  if (value.winner === undefined) return percent(resultFor(value, player));
  if (value.winner === DRAW) return "Draw";
  const length = value.cost ?? value.expected?.toFixed(1).replace(".0", "") ?? value.plies ?? "";
  return `${value.winner === player ? "Win" : "Lose"} ${length}`.trim();
}

/**
 * What the number in shortValue() means.
 * @param {GameData} game
 * @param {Value[]} values
 */
export function describeNumbers(game, values) {
  if (values.some(({ cost }) => cost !== undefined))
    return "A number is the cost still to be paid.";
  if (values.some(({ expected }) => expected !== undefined))
    return `A number is the ${game.unit} left, on average.`;
  return values.some(({ plies }) => plies !== undefined)
    ? "A number counts both sides' moves to the end."
    : "";
}

/**
 * What happens to one field in a move.
 * @param {GameData} game
 * @param {number} field
 * @param {Position} before
 * @param {Content} content after the move
 * @param {Step[]} steps the field's own
 * @returns {string[]}
 */
function describeChange(game, field, before, content, steps) {
  const { name, kind, player } = game.fields[field];
  const { labels } = game.board;
  const [old, now] = [verticesOf(before.contents[field]), verticesOf(content)];
  if (content === before.contents[field] && !steps.length) return [];
  if (kind === "variable") return [`${name}: ${content || "none"}`];
  if (kind === "hidden") {
    if (!now.length) return [`${name} is off the board`];
    if (mayBeOff(content)) return [`${name} may be on ${vertexList(game, now)}, or off the board`];
    return [`${name} ${now.length === 1 ? "is" : "may be"} on ${vertexList(game, now)}`];
  }
  const stayed = without(
    old,
    steps.map(({ from }) => from),
  );
  const unexplained = without(
    now,
    steps.map(({ to }) => to),
  );
  const [gone, come] = [without(stayed, unexplained), without(unexplained, stayed)];
  return [
    steps.length &&
      `${name} ${steps.map(({ from, to }) => `${labels[from]} → ${labels[to]}`).join(", ")}`,
    come.length &&
      `${name} ${before.contents[field] ? "enters" : "starts"} on ${vertexList(game, come)}`,
    gone.length && player === before.player && `${name} leaves ${vertexList(game, gone)}`,
    gone.length && player !== before.player && `takes ${name} ${vertexList(game, gone)}`,
  ].filter((part) => typeof part === "string");
}

/**
 * "tiger 13 → 5; takes goat 9"
 * @param {GameData} game
 * @param {Position} before
 * @param {Move} move
 * @param {Content[]} after
 * @param {Step[]} steps
 */
export function describeMove(game, before, move, after, steps) {
  const moving = new Set(before.movers.map(({ field }) => field));
  const parts = [...new Set([...moving, ...game.fields.keys()])].flatMap((field) =>
    describeChange(
      game,
      field,
      before,
      after[field],
      steps.filter((step) => step.field === field),
    ),
  );
  const [first] = moving;
  const still = [...moving].every((field) => after[field] === before.contents[field]);
  if (moving.size && still && !steps.some(({ field }) => moving.has(field))) {
    parts.unshift(`${game.fields[first].name} stays`);
  }
  if (move.cost) parts.push(`costs ${move.cost}`);
  return parts.join("; ") || "pass";
}

/**
 * The shortest start of each piece's name that tells it from the others, up to two letters.
 * @param {Field[]} fields
 */
export function initials(fields) {
  const names = fields.map(({ name, kind }) =>
    kind === "variable" ? [] : [...name.toLowerCase()],
  );
  return names.map((name) => {
    const alike = names.filter((other) => other !== name && other[0] === name[0]);
    const telling = name.find((letter, i) => i > 0 && alike.every((other) => other[i] !== letter));
    return capitalised((name[0] ?? "") + (alike.length ? (telling ?? "") : ""));
  });
}
