// Measures the board's text, in the units of its SVG, and makes it fit.

/** The least scale of a board that shows text: a cell is then 44 pixels, enough for a finger. */
export const LEAST_SCALE = 0.44;
/** Text grows to this size as the board shrinks to that scale, and so keeps over 11 pixels. */
export const LARGE_TEXT = 26;
export const LINE_HEIGHT = 32;

const ruler = document.createElement("canvas").getContext("2d");
const { fontFamily } = getComputedStyle(document.body);

/**
 * @param {string} text
 * @param {number} size
 * @param {number} weight
 */
export function textWidth(text, size = LARGE_TEXT, weight = 500) {
  if (!ruler) return size * text.length;
  ruler.font = `${weight} ${size}px ${fontFamily}`;
  return ruler.measureText(text).width;
}

/** @param {string[]} lines */
export function blockWidth(lines) {
  return Math.max(0, ...lines.map((line) => textWidth(line)));
}

/**
 * The longest start of the text that fits, and at least one character.
 * @param {string} text
 * @param {number} room
 * @param {number} size
 */
function fittingStart(text, room, size) {
  let start = "";
  for (const character of text) {
    if (start && textWidth(start + character, size) > room) break;
    start += character;
  }
  return start;
}

/**
 * The text, cut short with an ellipsis if it is too wide.
 * @param {string} text
 * @param {number} room
 * @param {number} size
 */
export function clipped(text, room, size = LARGE_TEXT) {
  if (textWidth(text, size) <= room) return text;
  return `${fittingStart(text, room - textWidth("…", size), size).trimEnd()}…`;
}

/**
 * Breaks text into lines, at spaces where it can. The last line may be cut short.
 * @param {string} text
 * @param {number} room
 * @param {number} mostLines
 */
export function wrapped(text, room, mostLines) {
  const lines = [];
  let rest = text.trim();
  while (lines.length + 1 < mostLines && textWidth(rest) > room) {
    const start = fittingStart(rest, room, LARGE_TEXT);
    const space = rest.lastIndexOf(" ", start.length);
    lines.push(space > 0 ? rest.slice(0, space) : start);
    rest = rest.slice(space > 0 ? space : start.length).trim();
  }
  return [...lines, clipped(rest, room)];
}
