// Sets on the board. Each has a colour, and a symbol that tells it apart without colour.
import { byId, html, svg } from "./dom.js";
import { onVertex, spot } from "./ground.js";
import { isEdge, isSet, memberName, membersOf } from "./members.js";
/** @import { Layout } from "./layout.js" */

/** As many as board.css has. Sets take the colours and the symbols in turn. */
const SET_COLOURS = 4;
const SYMBOLS = [
  "M-8-8L8 8M8-8L-8 8",
  "M-7-7H7V7H-7z",
  "M0-9L9 7H-9z",
  "M-10 0H10",
  "M0-10V10M-10 0H10",
];
const SYMBOL_RADIUS = 19;

/**
 * @param {Field[]} fields
 * @returns {{name: string, field: number, className: string, symbol: string}[]}
 */
function setsOf(fields) {
  return [...fields.keys()]
    .filter((field) => isSet(fields[field]))
    .map((field, i) => ({
      name: fields[field].name,
      field,
      className: `set-${i % SET_COLOURS}`,
      symbol: SYMBOLS[i % SYMBOLS.length],
    }));
}

/**
 * @param {string} symbol
 * @param {string} transform
 */
function emblem(symbol, transform = "") {
  const parts = [svg("circle", { r: SYMBOL_RADIUS }), svg("path", { d: symbol })];
  return svg("g", { class: "emblem", transform }, ...parts);
}

/**
 * Where a member shows the symbol of one of its sets: in the middle if that is free, or else aside.
 * @param {Layout} layout
 * @param {number} member
 * @param {boolean} isTaken whether a piece, a mark or a goal is there
 * @param {number} index among the member's sets
 * @param {number} count of those
 */
function emblemPlace(layout, member, isTaken, index, count) {
  const offset = 2 * SYMBOL_RADIUS * (index - (count - 1) / 2);
  if (isEdge(layout.board, member) || (layout.tiled && !isTaken))
    return `scale(${Math.min(1, 2.2 / count)}) translate(${offset} 0)`;
  if (layout.tiled)
    return `translate(-37 2) scale(${Math.min(0.6, 1.3 / count)}) translate(0 ${offset})`;
  const angle = 45 - 45 * index;
  return `rotate(${angle}) translate(-42 0) rotate(${-angle}) scale(.8)`;
}

/**
 * @param {Layout} layout
 * @param {Field[]} fields
 * @param {Content[]} contents
 * @param {Set<number>} taken the vertices whose middle shows something else
 */
export function showSets(layout, fields, contents, taken) {
  const sets = setsOf(fields).map((set) => ({
    ...set,
    members: new Set(membersOf(contents[set.field])),
  }));
  const [grounds, emblems] = [byId("sets"), byId("emblems")];
  grounds.replaceChildren();
  emblems.replaceChildren();
  for (const set of sets) {
    for (const member of set.members) {
      const holders = sets.filter(({ members }) => members.has(member));
      const index = holders.indexOf(set);
      const place = emblemPlace(layout, member, taken.has(member), index, holders.length);
      const sign = onVertex(layout, member, `member ${set.className}`, emblem(set.symbol, place));
      sign.setAttribute("role", "img");
      sign.setAttribute("aria-label", `${memberName(layout.board, member)} in ${set.name}`);
      emblems.append(sign);
      if (index > 0) continue;
      const d = layout.handles.get(member)?.path;
      grounds.append(
        d
          ? svg("path", { class: `held-edge ${set.className}`, d })
          : onVertex(layout, member, set.className, spot(layout, "held", layout.tiled ? 3 : 0)),
      );
    }
  }
}

/** @param {Field[]} fields */
export function setsLegend(fields) {
  return setsOf(fields).map(({ name, className, symbol }) =>
    html(
      "li",
      {},
      svg("svg", { class: className, viewBox: "-20 -20 40 40" }, emblem(symbol)),
      name,
    ),
  );
}
