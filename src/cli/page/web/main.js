// Ties the reader's clicks and keys to the game, and redraws after each.
import { byId } from "./dom.js";
import { Draft } from "./draft.js";
import { drawGround } from "./ground.js";
import { chartFor, sourceValues, targetValues } from "./hints.js";
import { arrowsSuffice, handleKey, vertexOf } from "./keyboard.js";
import { Layout } from "./layout.js";
import { followLink, linkTo, newPlay } from "./link.js";
import { showChart, showPosition, showTargets } from "./overlay.js";
import {
  showAdvice,
  showChoices,
  showGame,
  showHistory,
  showStatus,
  showVariables,
} from "./panel.js";
import { Table } from "./table.js";
import { Tokens } from "./tokens.js";
import { unpack } from "./unpack.js";

/** Milliseconds before the opponent replies, so that the reader sees one move at a time. */
const REPLY_DELAY = 380;
/** @type {[id: string, side: number | null][]} */
const SIDES = [
  ["side-0", 0],
  ["side-1", 1],
  ["side-both", null],
];

class Page {
  /**
   * @param {GameData} game
   * @param {Table[]} tables
   */
  constructor(game, tables) {
    this.game = game;
    this.tables = tables;
    this.layout = new Layout(game.board);
    this.tokens = new Tokens(game.fields, this.layout);
    this.play = newPlay(game, tables, 0);
    /** Null unless the reader is to move. @type {Draft | null} */
    this.draft = null;
    this.hints = false;
    this.replyTimer = 0;
  }

  /** @param {Step[]} steps which copies have just moved */
  draw(steps = []) {
    const { play, draft, layout, hints } = this;
    const hadFocus = document.activeElement?.closest("#targets, #choices, #again");
    const values = hints && draft ? targetValues(draft) : new Map();
    const chart = hints && draft ? chartFor(draft, values) : null;
    this.tokens.show(draft?.contents ?? play.position.contents, steps, draft?.active ?? null);
    showPosition(layout, play);
    showTargets(
      layout,
      draft,
      hints && draft ? new Map([...values, ...sourceValues(draft)]) : values,
    );
    showStatus(play, draft);
    showChoices(draft, hints);
    showVariables(play);
    showHistory(play, hints);
    // The hints stay as they were while the opponent replies, or they would flicker.
    if (draft || !hints || play.outcome) {
      showChart(layout, chart?.values ?? new Map());
      showAdvice(play, chart?.values.size ? chart.caption : null);
    }
    if (draft)
      byId("arrows").textContent = arrowsSuffice(layout, draft) ? "move" : "choose, then Enter";
    byId("advice").hidden = !hints;
    byId("hints").setAttribute("aria-pressed", String(hints));
    byId("undo").setAttribute("aria-disabled", String(!play.canUndo && !draft?.begun));
    byId("best").setAttribute("aria-disabled", String(Boolean(play.outcome)));
    for (const [id, side] of SIDES)
      byId(id).setAttribute("aria-pressed", String(side === play.side));
    if (hadFocus) byId("board").focus({ preventScroll: true });
  }

  /**
   * Shows a new position, and lets the opponent or the dice go on from it.
   * @param {Step[]} steps
   */
  arrive(steps = []) {
    const { play } = this;
    clearTimeout(this.replyTimer);
    this.draft = play.waiting ? new Draft(play) : null;
    this.draw(steps);
    if (!this.draft && !play.outcome)
      this.replyTimer = setTimeout(() => this.playBest(), REPLY_DELAY);
    else history.replaceState(null, "", linkTo(play));
  }

  playBest() {
    if (this.play.outcome) return;
    this.tokens.show(this.play.position.contents, [], null);
    this.arrive(this.play.make(this.play.pick()));
  }

  /** @param {number | undefined} vertex */
  click(vertex) {
    const before = this.draft;
    const draft = vertex === undefined ? null : before?.click(vertex);
    if (!before || !draft) return;
    const steps = draft.steps.slice(before.steps.length);
    this.draft = draft;
    if (draft.finished) {
      this.play.make(draft.finished, draft.steps);
      this.arrive(steps);
    } else {
      this.draw(steps);
    }
  }

  /** @param {EventTarget | null} element within the list of choices */
  choose(element) {
    const index = element instanceof Element && element.closest("button")?.dataset.move;
    if (!index || !this.draft) return;
    this.play.make(this.play.position.moves[Number(index)], this.draft.steps);
    this.arrive();
  }

  undo() {
    if (!this.draft?.begun) this.play.undo();
    this.arrive();
  }

  /** @param {number | null} side */
  start(side) {
    this.play = newPlay(this.game, this.tables, side);
    this.arrive();
  }

  /**
   * The game goes on from where it is, if the table holds every move and the reader has made one.
   * @param {number | null} side
   */
  changeSide(side) {
    if (side === this.play.side) return;
    if (this.play.table.data.side !== null || !this.play.canUndo || this.play.outcome)
      return this.start(side);
    this.play.side = side;
    this.arrive();
  }

  /** Leaves out a side that only chance moves, and both sides if the tables lack their moves. */
  offerSides() {
    const idle = [0, 1].filter(
      (side) => !newPlay(this.game, this.tables, side).table.hasTurnFor(side),
    );
    if (idle.length === 1) byId(`side-${idle[0]}`).hidden = true;
    byId("side-both").hidden = idle.length === 1 || this.tables.length > 1;
  }

  followAddress() {
    const { play, whole } = followLink(this.game, this.tables, location.hash);
    this.play = play;
    this.arrive();
    if (!whole)
      byId("notice").textContent =
        "The link has a move that is not in this game, so it stops before that.";
  }

  async copyLink() {
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    byId("notice").textContent = copied
      ? "Copied a link to this position."
      : "The address bar has the link to this position.";
  }

  listen() {
    /** @type {Record<string, (event: Event) => void>} */
    const clicks = {
      targets: (event) => this.click(vertexOf(event.target)),
      choices: (event) => this.choose(event.target),
      undo: () => this.undo(),
      best: () => this.playBest(),
      restart: () => this.start(this.play.side),
      again: () => this.start(this.play.side),
      link: () => this.copyLink(),
      hints: () => {
        this.hints = !this.hints;
        this.draw();
      },
    };
    for (const [id, side] of SIDES) clicks[id] = () => this.changeSide(side);
    for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
    for (const type of ["click", "keydown", "hashchange"]) {
      addEventListener(type, () => byId("notice").replaceChildren(), { capture: true });
    }
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.draft?.begun) this.undo();
      this.click(handleKey(event, this.layout, this.draft));
    });
  }
}

const { game, reader } = await unpack(byId("data").textContent ?? "");
const page = new Page(
  game,
  game.tables.map((data) => new Table(game.fields, data, reader)),
);
byId("unready").remove();
byId("app").hidden = false;
page.offerSides();
drawGround(page.layout);
showGame(game);
page.listen();
page.followAddress();
