// The pieces on the board. Each copy keeps its element, so that it glides when it moves.
import { verticesOf, without } from "./copies.js";
import { byId, svg } from "./dom.js";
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
  return svg(
    "g",
    { class: `shape player-${player}` },
    body,
    svg("text", { class: text.length > 1 ? "pair" : "" }, text),
  );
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
   */
  show(contents, steps, active) {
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
      this.place(token);
    }
    if (active) this.reveal(active.from);
  }

  /**
   * Scrolls a board that is too large for its frame, but never the page.
   * @param {number} vertex
   */
  reveal(vertex) {
    const [frame, board] = [byId("viewport"), byId("board")];
    const matrix = board instanceof SVGSVGElement ? board.getScreenCTM() : null;
    if (!matrix) return;
    const { x, y } = DOMPoint.fromPoint(this.layout.points[vertex]).matrixTransform(matrix);
    const { left, top, width, height } = frame.getBoundingClientRect();
    const [right, down] = [x - left - width / 2, y - top - height / 2];
    if (Math.abs(right) > width / 3 || Math.abs(down) > height / 3) frame.scrollBy(right, down);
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
      tokenShape(player, this.initials[field]),
    );
    return { field, vertex, element };
  }

  /**
   * Tokens that share a vertex shrink, and stand in a ring.
   * @param {Token} token
   */
  place(token) {
    const { element, vertex, field } = token;
    const sharing = this.tokens.filter((other) => other.vertex === vertex);
    const angle = Math.PI * (1.25 + (2 * sharing.indexOf(token)) / sharing.length);
    const [radius, scale] =
      sharing.length === 1 ? [0, 1] : [21, Math.max(0.4, 0.86 - 0.07 * sharing.length)];
    const { x, y } = this.layout.points[vertex];
    const transform = `translate(${x + radius * Math.cos(angle)}px, ${y + radius * Math.sin(angle)}px) scale(${scale})`;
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
    if (!element.isConnected) byId("tokens").append(element);
  }
}
