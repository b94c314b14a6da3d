// Play by keyboard.
import { byId } from "./dom.js";
import { DIRECTIONS } from "./layout.js";
/** @import { Draft } from "./draft.js" */
/** @import { Layout } from "./layout.js" */

/**
 * The vertex or edge that an element of the board stands for.
 * @param {EventTarget | null} element
 */
export function vertexOf(element) {
  const button = element instanceof Element ? element.closest("#targets > g, #lanes > path") : null;
  return button ? Number(button.getAttribute("data-vertex")) : undefined;
}

/**
 * Whether the four arrows reach every move of the active piece.
 * @param {Layout} layout
 * @param {Draft} draft
 */
export function arrowsSuffice(layout, { active, targets, sources, toggles }) {
  if (!active || !layout.board.pinned || sources.length || toggles.size) return false;
  const near = Object.values(DIRECTIONS).map(({ x, y }) => layout.cells.beside(active.from, x, y));
  return [...targets.keys()].every((vertex) => vertex === active.from || near.includes(vertex));
}

/**
 * @param {Layout} layout
 * @param {Draft} draft
 * @param {Point} direction
 */
function moveFocus(layout, draft, direction) {
  const vertices = [...byId("targets").children].flatMap((button) => vertexOf(button) ?? []);
  const origin = vertexOf(document.activeElement) ?? draft.active?.from;
  const next =
    origin === undefined
      ? Math.min(...vertices)
      : layout.nearestToward(layout.pointOf(origin), direction, vertices);
  const button = byId("targets").querySelector(`[data-vertex="${next}"]`);
  if (button instanceof SVGElement) button.focus();
}

/** @param {KeyboardEvent} event whether it is for the board, and not for a button that has the focus */
export function isBoardKey({ key, target }) {
  const presses = (key === " " || key === "Enter") && !(target instanceof HTMLButtonElement);
  return presses || key in DIRECTIONS;
}

/**
 * Whether the key would make this move.
 * @param {string} key
 * @param {Layout} layout
 * @param {Step[]} steps
 */
export function keyMakes(key, layout, steps) {
  const direction = DIRECTIONS[key];
  if (!direction) return key === " " && !steps.length;
  return steps.some(({ from, to }) => layout.cells.beside(from, direction.x, direction.y) === to);
}

/**
 * On a grid the arrows move the piece. Where it has other moves too, they move the focus among
 * those, and Enter takes one. Space stays.
 * @param {KeyboardEvent} event one that isBoardKey()
 * @param {Layout} layout
 * @param {Draft} draft
 * @returns {number | undefined} the vertex that the key chooses
 */
export function handleKey(event, layout, draft) {
  const direction = DIRECTIONS[event.key];
  if (!direction)
    return vertexOf(event.target) ?? (event.key === " " ? draft.active?.from : undefined);
  if (draft.active && arrowsSuffice(layout, draft)) {
    byId("board").focus({ preventScroll: true });
    return layout.cells.beside(draft.active.from, direction.x, direction.y);
  }
  moveFocus(layout, draft, direction);
  return undefined;
}
