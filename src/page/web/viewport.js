// The window on the board. A board that would be too small to read is not shrunk, but panned.
import { byId } from "./dom.js";
import { LARGE_TEXT, LEAST_SCALE } from "./lettering.js";

/** Pixels for each unit of the board: when it is fitted to the window, and when zoomed. */
const [MOST_FITTED, MOST_ZOOMED] = [1.1, 2];
const ZOOM_STEP = 1.4;
/** Pixels that the mouse must travel for a press to be a drag, and not a click. */
const LEAST_DRAG = 6;

/** @param {TouchList} touches two fingers */
function pinchOf([a, b]) {
  return {
    spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
    centre: { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 },
  };
}

export class Viewport {
  /**
   * @param {Box} bounds of the board
   * @param {() => void} onScale
   */
  constructor(bounds, onScale) {
    this.frame = byId("viewport");
    this.board = byId("board");
    this.bounds = bounds;
    this.width = bounds.right - bounds.left;
    this.height = bounds.bottom - bounds.top;
    this.onScale = onScale;
    this.scale = 1;
    this.isZoomed = false;
    this.board.setAttribute("viewBox", `${bounds.left} ${bounds.top} ${this.width} ${this.height}`);
  }

  /** The least size of text on the board, in its units. */
  get leastText() {
    return Math.min(LARGE_TEXT, (LARGE_TEXT * LEAST_SCALE) / this.scale);
  }

  /** The scale at which the whole board shows. */
  get wholeScale() {
    const room = parseFloat(getComputedStyle(this.frame).maxHeight);
    return Math.min((this.frame.offsetWidth - 1) / this.width, (room - 1) / this.height);
  }

  /** @param {number} scale */
  setScale(scale) {
    this.scale = scale;
    this.board.style.width = `${this.width * scale}px`;
    this.board.style.setProperty("--least-text", `${this.leastText}px`);
    this.board.classList.toggle("overview", scale < LEAST_SCALE);
    byId("zoom").hidden = !this.isZoomed && scale <= this.wholeScale;
    this.onScale();
  }

  /** Shows as much as can be read. */
  fit() {
    this.isZoomed = false;
    this.setScale(Math.max(LEAST_SCALE, Math.min(MOST_FITTED, this.wholeScale)));
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor] the place on the screen that stays still; by default the middle
   */
  zoom(factor, anchor) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const { x, y } = anchor ?? { x: left + width / 2, y: top + height / 2 };
    const least = Math.min(LEAST_SCALE, this.wholeScale);
    const scale = Math.max(least, Math.min(MOST_ZOOMED, this.scale * factor));
    const [before, growth] = [this.board.getBoundingClientRect(), scale / this.scale];
    this.isZoomed = true;
    this.setScale(scale);
    const after = this.board.getBoundingClientRect();
    this.frame.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
  }

  /** @param {number} steps in, or out if negative */
  zoomBy(steps) {
    this.zoom(ZOOM_STEP ** steps);
  }

  /**
   * Pans the board, but never the page, to show these points. If they do not all fit, the first
   * counts most.
   * @param {Point[]} points
   */
  reveal(points) {
    const { frame, scale, bounds } = this;
    const margin = 70 * scale;
    /** @type {(start: number, room: number, at: number) => number} */
    const holding = (start, room, at) =>
      Math.min(at - margin, Math.max(start, at + 1.6 * margin - room));
    let [left, top] = [frame.scrollLeft, frame.scrollTop];
    for (const { x, y } of points.toReversed()) {
      left = holding(left, frame.clientWidth, (x - bounds.left) * scale);
      top = holding(top, frame.clientHeight, (y - bounds.top) * scale);
    }
    frame.scrollTo(left, top);
  }

  listenForZoom() {
    const { frame } = this;
    frame.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(ZOOM_STEP ** (-event.deltaY / 100), { x: event.clientX, y: event.clientY });
    });
    let spread = 0;
    frame.addEventListener("touchstart", ({ touches }) => {
      if (touches.length === 2) spread = pinchOf(touches).spread;
    });
    frame.addEventListener("touchmove", (event) => {
      if (event.touches.length !== 2 || !spread) return;
      if (event.cancelable) event.preventDefault();
      const pinch = pinchOf(event.touches);
      this.zoom(pinch.spread / spread, pinch.centre);
      spread = pinch.spread;
    });
  }

  /** A finger pans by the browser's own scrolling, so this is for the mouse. */
  listenForDrags() {
    const { frame } = this;
    let travelled = 0;
    let last = { x: 0, y: 0 };
    this.board.addEventListener("pointerdown", ({ x, y }) => {
      travelled = 0;
      last = { x, y };
    });
    this.board.addEventListener("pointermove", ({ pointerType, buttons, x, y }) => {
      if (pointerType !== "mouse" || buttons !== 1 || byId("zoom").hidden) return;
      travelled += Math.hypot(x - last.x, y - last.y);
      frame.scrollBy(last.x - x, last.y - y);
      last = { x, y };
    });
    frame.addEventListener("click", (event) => travelled > LEAST_DRAG && event.stopPropagation(), {
      capture: true,
    });
  }

  listen() {
    addEventListener("resize", () => this.isZoomed || this.fit());
    this.listenForZoom();
    this.listenForDrags();
  }
}
