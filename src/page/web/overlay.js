// What lies on the board beside the pieces: legal moves, hints, marks and the hidden set.
import { mayBeOff, verticesOf } from "./copies.js";
import { byId, html, svg } from "./dom.js";
import { Curve } from "./edges.js";
import { onVertex, spot, textBlock } from "./ground.js";
import { CELL, NODE_ROOM, markLines } from "./layout.js";
import { clipped, textWidth } from "./lettering.js";
import { isEdge } from "./members.js";
import { DRAW, resultFor } from "./play.js";
import { tokenShape } from "./tokens.js";
import { describeToggles, describeValue, shortValue } from "./words.js";
/** @import { Draft } from "./draft.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Play } from "./play.js" */

const PLATE_TEXT = 19;
const PLATE_PADDING = 10;
const BADGE_WEIGHT = 650;
/** An edge's ring is smaller than a vertex, so as not to pass for one. */
const EDGE_RING_INSET = 13;

/**
 * The winner, or where chance decides, the likelier one.
 * @param {Value} value
 */
export function favourite(value) {
  const first = resultFor(value, 0);
  return first === 0.5 ? DRAW : first > 0.5 ? 0 : 1;
}

/**
 * Text on a rounded plate, whose top is at `top`.
 * @param {string[]} lines
 * @param {string} className
 * @param {number} top
 * @param {number} size of the text
 * @param {number} weight of the text
 */
function plate(lines, className, top, size, weight) {
  const width = PLATE_PADDING + Math.max(...lines.map((line) => textWidth(line, size, weight)));
  const height = Math.max(28, 1.15 * size * lines.length);
  const back = svg("rect", { x: -width / 2, y: top, width, height, rx: 10 });
  const text = textBlock(lines, "", { x: 0, y: top + height / 2 });
  const attributes = { class: `plate ${className}`, "font-size": size, "font-weight": weight };
  return svg("g", attributes, back, text);
}

/**
 * A mark stays within its own square, or in the room below its vertex, and so covers no piece. One
 * that must be cut short is also written out below the board.
 * @param {Layout} layout
 * @param {Position} position
 * @param {Set<number>} occupied
 * @param {number} size of the text
 */
function showMarks(layout, position, occupied, size) {
  byId("marks").replaceChildren();
  byId("long-marks").replaceChildren();
  for (const [vertex, text] of position.marks) {
    const lines = layout.tiled ? [clipped(text, CELL - PLATE_PADDING, size)] : markLines(text);
    const top = !layout.tiled ? layout.belowName(vertex) + 2 : occupied.has(vertex) ? -50 : -15;
    byId("marks").append(onVertex(layout, vertex, "mark", plate(lines, "", top, size, 500)));
    if (lines.at(-1)?.endsWith("…"))
      byId("long-marks").append(html("li", {}, html("b", {}, layout.board.labels[vertex]), text));
  }
}

/**
 * @param {Layout} layout
 * @param {Play} play
 * @param {Set<number>} crowded the vertices with no room for a sign
 */
function showHiddenSet(layout, { game, position }, crowded) {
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
  // The sign stands aside, so that the vertex's label and any piece show.
  const transform = `translate(${layout.tiled ? "32 -33" : "-41 26"}) scale(.5)`;
  const signs = places.map(({ vertex, player, sign }) => {
    const shape = crowded.has(vertex) ? [] : [svg("g", { transform }, tokenShape(player, sign))];
    return onVertex(layout, vertex, "maybe", ...shape);
  });
  byId("hidden").replaceChildren(...signs);
}

/**
 * @param {Layout} layout
 * @param {Play} play
 * @param {Set<number>} occupied the vertices with a token on them
 * @param {number} leastText
 */
export function showPosition(layout, play, occupied, leastText) {
  const { game, position, history } = play;
  const marked = position.marks.map(([vertex]) => vertex);
  const crowded = new Set(layout.tiled ? marked.filter((vertex) => occupied.has(vertex)) : []);
  showHiddenSet(layout, play, crowded);
  showMarks(layout, position, occupied, Math.max(PLATE_TEXT, leastText));
  for (const name of byId("labels").querySelectorAll(".name")) {
    const isCovered = occupied.has(Number(name.getAttribute("data-vertex")));
    name.classList.toggle("covered", isCovered && (layout.tiled || layout.labelsInside));
  }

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
  if (!layout.tiled) return new Curve(layout.points[from], layout.points[to], 0).path;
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
  const onVertices = [...values].filter(([member]) => !isEdge(layout.board, member));
  const tints = onVertices.map(([vertex, value]) => {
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
 * Writes each hint on a plate: "Lose 12", or if any such is too wide, "L12".
 * @param {Layout} layout
 * @param {Map<number, Value>} values
 * @param {number} player who is to move
 * @param {number} leastText
 */
export function showBadges(layout, values, player, leastText) {
  const size = Math.max(PLATE_TEXT, leastText);
  const room = (layout.tiled ? CELL : 2 * NODE_ROOM.right) - PLATE_PADDING;
  /** @param {string} text */
  const fits = (text) => textWidth(text, size, BADGE_WEIGHT) <= room;
  const allFit = [...values.values()].every((value) => fits(shortValue(value, player)));
  const badges = [...values].map(([vertex, value]) => {
    const full = shortValue(value, player);
    const forms = [allFit ? full : full.replace(/[a-z]+ /, ""), full.split(" ")[0], full[0]];
    const top = layout.tiled || isEdge(layout.board, vertex) ? 20 : NODE_ROOM.top + 2;
    const lines = [forms.find(fits) ?? ""];
    const badge = plate(lines, `player-${favourite(value)}`, top, size, BADGE_WEIGHT);
    return onVertex(layout, vertex, "badge", badge);
  });
  byId("badges").replaceChildren(...badges);
}

/**
 * @param {Draft} draft
 * @param {number} vertex or edge
 */
function describeClick(draft, vertex) {
  const label = draft.play.game.board.labels[vertex];
  if (draft.toggles.has(vertex)) return `Choose ${describeToggles(draft, vertex)}`;
  if (!draft.targets.has(vertex)) return `Pick up the piece on ${label}`;
  if (!draft.active) return `Choose ${label}`;
  return `${vertex === draft.active.from ? "Stay on" : "Move to"} ${label}`;
}

/**
 * Makes a button of each vertex or edge that can be clicked.
 * @param {Layout} layout
 * @param {Draft | null} draft
 * @param {Map<number, Value>} values the hints, if they are on
 */
export function showTargets(layout, draft, values) {
  byId("targets").replaceChildren();
  byId("lanes").replaceChildren();
  if (!draft) return;
  const { game, position } = draft.play;
  const sources = [...draft.sources, ...draft.teammates]
    .map(({ from }) => from)
    .filter((vertex) => !draft.targets.has(vertex));
  for (const vertex of [...new Set([...draft.targets.keys(), ...sources])].sort((a, b) => a - b)) {
    const isTarget = draft.targets.has(vertex);
    const value = values.get(vertex);
    const lane = layout.handles.get(vertex)?.path;
    const name = `${describeClick(draft, vertex)}${value ? `: ${describeValue(game, value)}` : ""}`;
    const button = onVertex(
      layout,
      vertex,
      `${isTarget ? "target" : "source"} player-${position.player}`,
      svg("title", {}, name),
      spot(layout, "reach", layout.tiled ? 0 : -16),
      spot(layout, "ring", layout.tiled ? 3 : lane ? EDGE_RING_INSET : -5),
    );
    if (lane)
      byId("lanes").append(
        svg("path", { class: `player-${position.player}`, d: lane, "data-vertex": vertex }),
      );
    button.setAttribute("role", "button");
    button.setAttribute("tabindex", "0");
    byId("targets").append(button);
  }
}
