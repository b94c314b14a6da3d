// What lies on the board beside the pieces: legal moves, hints, marks and the hidden set.
import { mayBeOff, verticesOf } from "./copies.js";
import { byId, svg } from "./dom.js";
import { edgePath, onVertex, spot } from "./ground.js";
import { CELL } from "./layout.js";
import { DRAW, resultFor } from "./play.js";
import { tokenShape } from "./tokens.js";
import { describeValue, shortValue } from "./words.js";
/** @import { Draft } from "./draft.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Play } from "./play.js" */

/**
 * The winner, or where chance decides, the likelier one.
 * @param {Value} value
 */
export function favourite(value) {
  const first = resultFor(value, 0);
  return first === 0.5 ? DRAW : first > 0.5 ? 0 : 1;
}

/**
 * A short text on a rounded plate.
 * @param {string} text
 * @param {string} className
 * @param {number} y
 * @param {number} room the widest that it may be
 */
function plate(text, className, y, room = Infinity) {
  const width = 18 + 11.5 * [...text].length;
  const back = svg("rect", { x: -width / 2, y: -14, width, height: 28, rx: 14 });
  return svg(
    "g",
    {
      class: `plate ${className}`,
      transform: `translate(0 ${y}) scale(${Math.min(1, room / width)})`,
    },
    back,
    svg("text", {}, text),
  );
}

/**
 * @param {Layout} layout
 * @param {Play} play
 */
export function showPosition(layout, { game, position, history }) {
  const places = game.fields.flatMap(({ kind, player }, field) =>
    (kind === "hidden" ? verticesOf(position.contents[field]) : []).map((vertex, _, all) => ({
      vertex,
      player,
      sign: all.length > 1 || mayBeOff(position.contents[field]) ? "?" : "!",
    })),
  );
  const shades = places.map(({ vertex, player }) =>
    onVertex(layout, vertex, `player-${player}`, spot(layout, "shade")),
  );
  byId("shades").replaceChildren(...shades);
  // On a graph the sign stands aside, so that the vertex's label shows.
  const transform = layout.tiled ? "scale(.62)" : "translate(-31 31) scale(.55)";
  const signs = places.map(({ vertex, player, sign }) =>
    onVertex(layout, vertex, "maybe", svg("g", { transform }, tokenShape(player, sign))),
  );
  byId("hidden").replaceChildren(...signs);

  const occupied = new Set(position.contents.flatMap(verticesOf));
  const marks = position.marks.map(([vertex, text]) =>
    onVertex(
      layout,
      vertex,
      "mark",
      plate(text, "", layout.tiled && !occupied.has(vertex) ? 0 : 33),
    ),
  );
  byId("marks").replaceChildren(...marks);

  const last = history.at(-1);
  const trails = (last?.steps ?? []).map(({ field, from, to }) =>
    svg("path", {
      class: `trail player-${game.fields[field].player}`,
      d: trailPath(layout, from, to),
    }),
  );
  byId("trails").replaceChildren(...trails);
}

/**
 * @param {Layout} layout
 * @param {number} from
 * @param {number} to
 */
function trailPath(layout, from, to) {
  if (!layout.tiled) return edgePath(layout.points[from], layout.points[to], 0);
  return `M${layout
    .route(from, to)
    .map(({ x, y }) => `${x} ${y}`)
    .join("L")}`;
}

/**
 * @param {Layout} layout
 * @param {Map<number, Value>} values
 */
export function showChart(layout, values) {
  const tints = [...values].map(([vertex, value]) => {
    const tint = onVertex(
      layout,
      vertex,
      `tint player-${favourite(value)}`,
      spot(layout, "wash", layout.tiled ? 0 : 1.5),
    );
    tint.append(spot(layout, "texture", layout.tiled ? 0 : 1.5));
    if (value.winner === undefined)
      tint.style.opacity = String(0.25 + 1.5 * Math.abs(resultFor(value, 0) - 0.5));
    return tint;
  });
  byId("tints").replaceChildren(...tints);
}

/**
 * Makes a button of each vertex that can be clicked.
 * @param {Layout} layout
 * @param {Draft | null} draft
 * @param {Map<number, Value>} values the hints, if they are on
 */
export function showTargets(layout, draft, values) {
  byId("targets").replaceChildren();
  byId("badges").replaceChildren();
  if (!draft) return;
  const { game, position } = draft.play;
  const sources = draft.sources
    .map(({ from }) => from)
    .filter((vertex) => !draft.targets.has(vertex));
  for (const vertex of [...new Set([...draft.targets.keys(), ...sources])].sort((a, b) => a - b)) {
    const isTarget = draft.targets.has(vertex);
    const value = values.get(vertex);
    const action = !isTarget
      ? "Pick up the piece on"
      : vertex === draft.active?.from
        ? "Stay on"
        : draft.active
          ? "Move to"
          : "Choose";
    const name = `${action} ${layout.board.labels[vertex]}${value ? `: ${describeValue(game, value)}` : ""}`;
    const button = onVertex(
      layout,
      vertex,
      `${isTarget ? "target" : "source"} player-${position.player}`,
      svg("title", {}, name),
      spot(layout, "reach", layout.tiled ? 0 : -16),
      spot(layout, "ring", layout.tiled ? 7 : -5),
    );
    button.setAttribute("role", "button");
    button.setAttribute("tabindex", "0");
    byId("targets").append(button);
    if (!value) continue;
    const badge = plate(
      shortValue(value, position.player),
      `player-${favourite(value)}`,
      layout.tiled ? 33 : -44,
      CELL - 4,
    );
    byId("badges").append(onVertex(layout, vertex, "badge", badge));
  }
}
