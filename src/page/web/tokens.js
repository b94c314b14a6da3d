// The pieces on the board. Each copy keeps its element, so that it glides when it moves.
import { verticesOf, without } from "./copies.js";
import { byId, svg } from "./dom.js";
import { LARGE_TEXT, textWidth } from "./lettering.js";
import { initials } from "./words.js";
/** @import { Layout } from "./layout.js" */

/** Milliseconds. */
const GLIDE = 260;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{field: number, vertex: number, element: SVGElement}} Token */

/**
 * The players differ in shape as well as colour.
 * @param {number} player
 * @param {string} text
 */
export function tokenShape(player, text = "") {
  const body =
    player === 0
      ? svg("circle", { r: 30 })
      : svg("rect", { x: -27.5, y: -27.5, width: 55, height: 55, rx: 11, transform: "rotate(45)" });
  return svg("g", { class: `shape player-${player}` }, body, svg("text", {}, text));
}

export class Tokens {
  /**
   * @param {Field[]} fields
   * @param {Layout} layout
   */
  constructor(fields, layout) {
    this.fields = fields;
    this.layout = layout;
    this.initials = initials(fields);
    /** @type {Token[]} */
    this.tokens = [];
  }

  /**
   * @param {Content[]} contents
   * @param {Step[]} steps which copy goes where; any others that must move take the nearest place
   * @param {Mover | null} active the copy to lift
   * @param {Position["marks"]} marks for which a token leaves room on its square
   */
  show(contents, steps, active, marks) {
    /** @type {Set<Token>} */
    const moved = new Set();
    for (const { field, from, to } of steps) {
      const token = this.tokens.find(
        (each) => each.field === field && each.vertex === from && !moved.has(each),
      );
      if (token) moved.add(Object.assign(token, { vertex: to }));
    }
    this.tokens = this.fields.flatMap(({ kind }, field) =>
      kind === "piece" ? this.settle(field, verticesOf(contents[field])) : [],
    );
    const lifted = this.tokens.findLast(
      ({ field, vertex }) => field === active?.field && vertex === active.from,
    );
    for (const token of this.tokens) {
      token.element.classList.toggle("active", token === lifted);
      this.place(token, this.layout.tiled && marks.some(([vertex]) => vertex === token.vertex));
    }
  }

  /** The vertices with a token on them. */
  get occupied() {
    return new Set(this.tokens.map(({ vertex }) => vertex));
  }

  /**
   * Puts a field's tokens on these vertices, and adds or removes tokens as needed.
   * @param {number} field
   * @param {number[]} vertices
   */
  settle(field, vertices) {
    const own = this.tokens.filter((token) => token.field === field);
    const strays = [...own];
    for (const vertex of vertices) {
      const index = strays.findIndex((token) => token.vertex === vertex);
      if (index >= 0) strays.splice(index, 1);
    }
    for (const vertex of without(
      vertices,
      own.map((token) => token.vertex),
    )) {
      const { x, y } = this.layout.points[vertex];
      /** @param {Token} token */
      const distance = (token) =>
        Math.hypot(this.layout.points[token.vertex].x - x, this.layout.points[token.vertex].y - y);
      const stray = strays.sort((a, b) => distance(b) - distance(a)).pop();
      if (stray) stray.vertex = vertex;
      else own.push(this.add(field, vertex));
    }
    for (const { element } of strays) element.remove();
    return own.filter((token) => !strays.includes(token));
  }

  /**
   * @param {number} field
   * @param {number} vertex
   * @returns {Token}
   */
  add(field, vertex) {
    const { name, player } = this.fields[field];
    const element = svg(
      "g",
      { class: "token", role: "img", "data-piece": name },
      tokenShape(player),
    );
    return { field, vertex, element };
  }

  /**
   * Copies on one vertex make a pile, whose top says how many. Different pieces stand side by side.
   * @param {Token} token
   * @param {boolean} isMarked whether it shares its square with a mark
   */
  place(token, isMarked) {
    const { element, vertex, field } = token;
    const here = this.tokens.filter((other) => other.vertex === vertex);
    const fields = [...new Set(here.map((other) => other.field))];
    const pile = here.filter((other) => other.field === field);
    const depth = pile.length - 1 - pile.indexOf(token);
    const scale = Math.min(isMarked ? 0.72 : 1, 1.5 / fields.length);
    const aside = (fields.indexOf(field) - (fields.length - 1) / 2) * 62 * scale;
    const text = `${pile.length > 1 ? pile.length : ""}${this.initials[field]}`;
    const label = element.querySelector("text");
    const forms = depth ? [] : [text, [...this.initials[field]][0]];
    label?.replaceChildren(
      forms.find((form) => textWidth(form, LARGE_TEXT, 700) <= 60 * scale) ?? "",
    );
    label?.classList.toggle("pair", text.length > 1);
    element.style.setProperty("--shrunk", String(scale));
    const { x, y } = this.layout.points[vertex];
    const sunk = 6 * Math.min(depth, 2);
    const transform = `translate(${x + aside + sunk}px, ${y + sunk}px) scale(${scale})`;
    const [before, from] = [element.style.transform, Number(element.dataset.vertex)];
    element.style.transform = transform;
    if (before && before !== element.style.transform && !REDUCED_MOTION.matches) {
      const corners = this.layout.route(from, vertex).slice(1, -1);
      const frames = [
        before,
        ...corners.map((at) => `translate(${at.x}px, ${at.y}px) scale(1)`),
        transform,
      ];
      element.animate(
        { transform: frames },
        { duration: GLIDE + 80 * corners.length, easing: "ease-in-out" },
      );
    }
    element.dataset.vertex = String(vertex);
    element.setAttribute(
      "aria-label",
      `${this.fields[field].name} on ${this.layout.board.labels[vertex]}`,
    );
    if (!element.isConnected || (!depth && pile.length > 1)) byId("tokens").append(element);
  }
}
