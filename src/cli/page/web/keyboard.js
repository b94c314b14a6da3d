// Play by keyboard.
import { byId } from "./dom.js";
import { DIRECTIONS } from "./layout.js";
/** @import { Draft } from "./draft.js" */
/** @import { Layout, Point } from "./layout.js" */

/**
 * The buttons that keys press.
 * @type {Record<string, string>}
 */
const SHORTCUTS = { u: "undo", r: "restart", b: "best", h: "hints" };

/**
 * The vertex that an element of the board stands for.
 * @param {EventTarget | null} element
 */
export function vertexOf(element) {
  const button = element instanceof Element ? element.closest("#targets > g") : null;
  return button ? Number(button.getAttribute("data-vertex")) : undefined;
}

/**
 * Whether the four arrows reach every move of the active piece.
 * @param {Layout} layout
 * @param {Draft} draft
 */
export function arrowsSuffice(layout, { active, targets, sources }) {
  if (!active || !layout.board.pinned || sources.length) return false;
  const near = Object.values(DIRECTIONS).map(({ x, y }) => layout.beside(active.from, x, y));
  return [...targets.keys()].every((vertex) => vertex === active.from || near.includes(vertex));
}

/**
 * @param {Layout} layout
 * @param {Draft} draft
 * @param {Point} direction
 */
function moveFocus(layout, draft, direction) {
  const vertices = [...draft.targets.keys(), ...draft.sources.map(({ from }) => from)];
  const origin = vertexOf(document.activeElement) ?? draft.active?.from;
  const next =
    origin === undefined
      ? Math.min(...vertices)
      : layout.nearestToward(layout.points[origin], direction, vertices);
  const button = byId("targets").querySelector(`[data-vertex="${next}"]`);
  if (button instanceof SVGElement) button.focus();
}

/**
 * On a grid the arrows move the piece. Where it has other moves too, they move the focus among
 * those, and Enter takes one. Space stays.
 * @param {KeyboardEvent} event
 * @param {Layout} layout
 * @param {Draft | null} draft
 * @returns {number | undefined} the vertex that the key chooses
 */
export function handleKey(event, layout, draft) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (shortcut) byId(shortcut).click();

  const direction = DIRECTIONS[event.key];
  const presses =
    (event.key === " " || event.key === "Enter") && !(event.target instanceof HTMLButtonElement);
  if (!direction && !presses) return undefined;
  event.preventDefault();
  if (!draft) return undefined;
  if (presses)
    return vertexOf(event.target) ?? (event.key === " " ? draft.active?.from : undefined);
  if (draft.active && arrowsSuffice(layout, draft)) {
    byId("board").focus({ preventScroll: true });
    return layout.beside(draft.active.from, direction.x, direction.y);
  }
  moveFocus(layout, draft, direction);
  return undefined;
}
