// Moves and values in words.
import { mayBeOff, verticesOf, without } from "./copies.js";
import { changeOf, isEdge, isSet, memberName } from "./members.js";
import { DRAW, resultFor } from "./play.js";
/** @import { Draft } from "./draft.js" */
/** @import { Play } from "./play.js" */

const MAX_LISTED = 8;

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/**
 * "1 move", "2 moves"
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Content} content of a set of flags */
export function flagsOf(content) {
  return String(content).split(",").filter(Boolean).map(Number);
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
function vertexList(game, vertices) {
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
  if (expected !== undefined && game.unit === "cost")
    return `${phrase} for certain, at a cost of ${expected.toFixed(2)} on average`;
  if (expected !== undefined)
    return `${phrase} for certain, in ${expected.toFixed(2)} ${game.unit} on average`;
  if (chance !== undefined) return `${phrase} for certain`;
  if (plies === undefined) return `${phrase} by endless play`;
  return `${phrase} in ${counted(plies, "move")}${cost === undefined ? "" : `, at a cost of ${cost}`}`;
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
 * What a move does to a variable. One that never rises above its start is a supply that is used up,
 * and if an edge of the move has its name, a ticket for that edge.
 * @param {Play} play
 * @param {number} field
 * @param {Content} old
 * @param {Content} now
 * @param {Step[]} steps
 * @returns {string[]}
 */
function describeVariable({ game, table }, field, old, now, steps) {
  const { name, flags } = game.fields[field];
  if (old === now) return [];
  if (flags) {
    const [gained, lost] = [
      without(flagsOf(now), flagsOf(old)),
      without(flagsOf(old), flagsOf(now)),
    ];
    return [
      ...(gained.length ? [`adds no. ${gained.join(", ")} to ${name}`] : []),
      ...(lost.length ? [`drops no. ${lost.join(", ")} from ${name}`] : []),
    ];
  }
  const start = Number(table.contents(table.key(table.data.start))[field]);
  const used = Number(old) - Number(now);
  if (used < 0 || table.data.contents[field].some((value) => Number(value) > start))
    return [`${name} ${old} → ${now}`];
  const rides = steps.some(({ from, to }) =>
    game.board.edges.some(
      ([u, v, label]) => label === name && ((u === from && v === to) || (u === to && v === from)),
    ),
  );
  return [`${rides && used === 1 ? `by ${name}` : `uses ${used} ${name}`} (${now} left)`];
}

/**
 * "adds 0–3 to cut"
 * @param {GameData} game
 * @param {number} field
 * @param {Content} old
 * @param {Content} now
 */
function describeSet({ fields, board }, field, old, now) {
  const { name, kind } = fields[field];
  const { added, removed } = changeOf(old, now);
  /** @param {number[]} members */
  const list = (members) =>
    members.length > MAX_LISTED
      ? `${members.length} ${kind}`
      : members.map((member) => memberName(board, member)).join(", ");
  return [
    ...(added.length ? [`adds ${list(added)} to ${name}`] : []),
    ...(removed.length ? [`removes ${list(removed)} from ${name}`] : []),
  ];
}

/**
 * What a click on any of these toggles does: "to add to cut", or nothing if they differ.
 * @param {Draft} draft
 * @param {number[]} members
 */
function togglePurpose(draft, members) {
  const { fields } = draft.play.game;
  const purposes = members.map((member) =>
    draft
      .effectsOf(member)
      .map(({ field, joins }) => ` to ${joins ? "add to" : "remove from"} ${fields[field].name}`)
      .join(" and"),
  );
  return new Set(purposes).size === 1 ? purposes[0] : "";
}

/**
 * "an edge to add to cut", or of one member, "0–3 to add to cut".
 * @param {Draft} draft
 * @param {number} [member]
 */
export function describeToggles(draft, member) {
  const { board } = draft.play.game;
  if (member !== undefined) return memberName(board, member) + togglePurpose(draft, [member]);
  const members = [...draft.toggles];
  const kinds = new Set(members.map((each) => (isEdge(board, each) ? "an edge" : "a vertex")));
  return [...kinds].join(" or ") + togglePurpose(draft, members);
}

/**
 * What happens to one piece in a move.
 * @param {GameData} game
 * @param {number} field
 * @param {Position} before
 * @param {Content} content after the move
 * @param {Step[]} steps the field's own
 * @returns {string[]}
 */
function describePiece(game, field, before, content, steps) {
  const { name, kind, player } = game.fields[field];
  const { labels } = game.board;
  const [old, now] = [verticesOf(before.contents[field]), verticesOf(content)];
  if (content === before.contents[field] && !steps.length) return [];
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
 * The marks that a move brings up. With a hidden piece, they tell what the seeker has learnt.
 * @param {Play} play
 * @param {Position} before
 * @param {Move} move
 */
function describeClues({ game, table }, before, move) {
  if (!game.fields.some(({ kind }) => kind === "hidden")) return [];
  const old = new Set(before.marks.map(String));
  const fresh = table.marksAt(table.find(move.key)).filter((mark) => !old.has(String(mark)));
  if (fresh.length > MAX_LISTED) return [];
  return fresh.map(([vertex, text]) => `at ${game.board.labels[vertex]}: ${text}`);
}

/**
 * "tiger 13 → 5; takes goat 9"
 * @param {Play} play
 * @param {Position} before
 * @param {Move} move
 * @param {Step[]} steps
 */
export function describeMove(play, before, move, steps) {
  const { game } = play;
  const after = play.table.contents(move.key);
  const moving = new Set(before.movers.map(({ field }) => field));
  /** @param {number} field */
  const isRolled = (field) =>
    before.kind === "roll" && before.moves.some(({ key }) => key[field] !== move.key[field]);
  const parts = [...new Set([...moving, ...game.fields.keys()])].flatMap((field) => {
    const { name, kind, flags } = game.fields[field];
    const own = steps.filter((step) => step.field === field);
    if (isSet(game.fields[field]))
      return describeSet(game, field, before.contents[field], after[field]);
    if (kind !== "variable") return describePiece(game, field, before, after[field], own);
    if (isRolled(field) && !flags) return `${name} ${after[field]}`;
    return describeVariable(play, field, before.contents[field], after[field], steps);
  });
  const [first] = moving;
  const still = [...moving].every((field) => after[field] === before.contents[field]);
  const isDie = before.kind === "roll" && parts.length && ![...moving].some(isRolled);
  const couldStay =
    before.kind !== "one" ||
    before.movers.some(({ from, destinations }) => destinations.includes(from));
  if (
    moving.size &&
    still &&
    couldStay &&
    !isDie &&
    !steps.some(({ field }) => moving.has(field))
  ) {
    parts.unshift(`${game.fields[first].name} stays`);
  }
  parts.push(...describeClues(play, before, move));
  if (move.cost) parts.push(`costs ${move.cost}`);
  return parts.join("; ") || "pass";
}

/**
 * The shortest start of each piece's name that tells it from the others, up to two letters.
 * @param {Field[]} fields
 */
export function initials(fields) {
  const names = fields.map(({ name, kind }) =>
    kind === "piece" || kind === "hidden" ? [...name.toLowerCase()] : [],
  );
  return names.map((name) => {
    const alike = names.filter((other) => other !== name && other[0] === name[0]);
    const telling = name.find((letter, i) => i > 0 && alike.every((other) => other[i] !== letter));
    return capitalised((name[0] ?? "") + (alike.length ? (telling ?? "") : ""));
  });
}
