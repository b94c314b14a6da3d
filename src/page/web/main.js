// Opens the game, and ties the reader's clicks and keys to the page.
import { byId } from "./dom.js";
import { isBoardKey, vertexOf } from "./keyboard.js";
import { HAS_ADDRESS, Page, SIDES } from "./page.js";
import { showGame } from "./panel.js";
import { Table } from "./table.js";
import { unpack } from "./unpack.js";

/**
 * @param {Page} page
 * @returns {Record<string, (event: Event) => void>} by the id of the element
 */
function clickActions(page) {
  const { viewport } = page;
  return {
    ...Object.fromEntries(SIDES.map(([id, side]) => [id, () => page.changeSide(side)])),
    targets: (event) => page.click(vertexOf(event.target)),
    lanes: (event) => page.click(vertexOf(event.target)),
    choices: (event) => page.choose(event.target),
    undo: () => page.undo(),
    best: () => page.playBest(),
    restart: () => page.start(page.play.side),
    again: () => page.start(page.play.side),
    link: () => page.copyLink(),
    hints: () => {
      page.hints = !page.hints;
      page.draw();
    },
    "zoom-in": () => viewport.zoomBy(1),
    "zoom-out": () => viewport.zoomBy(-1),
    "zoom-reset": () => {
      viewport.fit();
      page.reveal();
    },
  };
}

/** @param {Page} page */
function listen(page) {
  const clicks = clickActions(page);
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  /** @type {Record<string, (event: Event) => void>} */
  const shortcuts = {
    u: clicks.undo,
    r: clicks.restart,
    b: clicks.best,
    h: clicks.hints,
    n: () => page.pickUpNext(),
    "+": clicks["zoom-in"],
    "-": clicks["zoom-out"],
    escape: () => page.draft?.begun && page.arrive(),
  };
  for (const type of ["click", "keydown", "hashchange"]) {
    addEventListener(type, () => byId("notice").replaceChildren(), { capture: true });
  }
  // A button that kept the focus after a click would be pressed again by Space.
  addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof Element && target.closest("button"))
      byId("board").focus({ preventScroll: true });
  });
  addEventListener("hashchange", () => page.followAddress());
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    shortcuts[event.key.toLowerCase()]?.(event);
    if (!isBoardKey(event)) return;
    event.preventDefault();
    page.press(event);
  });
  page.viewport.listen();
}

const { game, reader } = await unpack(byId("data").textContent ?? "");
byId("unready").remove();
byId("app").hidden = false;
byId("link").hidden = !HAS_ADDRESS;
showGame(game);
const page = new Page(
  game,
  game.tables.map((data) => new Table(game.fields, data, reader)),
);
page.offerSides();
page.viewport.fit();
listen(page);
page.followAddress();
