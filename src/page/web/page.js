// The state of the page, and what the reader can do to it. Each action ends by redrawing.
import { Aim } from "./aim.js";
import { byId } from "./dom.js";
import { Draft } from "./draft.js";
import { drawGround } from "./ground.js";
import { chartFor, sourceValues, targetValues } from "./hints.js";
import { arrowsSuffice, handleKey, keyMakes } from "./keyboard.js";
import { Layout } from "./layout.js";
import { followLink, linkTo, newPlay } from "./link.js";
import { changedMembers, membersOf } from "./members.js";
import { chooseReply } from "./opponent.js";
import { showBadges, showChart, showPosition, showTargets } from "./overlay.js";
import { showAdvice, showChoices, showHistory, showStatus } from "./panel.js";
import { showSets } from "./sets.js";
import { showTally } from "./tally.js";
import { Tokens } from "./tokens.js";
import { Viewport } from "./viewport.js";
/** @import { Play } from "./play.js" */
/** @import { Table } from "./table.js" */

/** Milliseconds before the opponent replies, so that the reader sees one move at a time. */
const REPLY_DELAY = 380;
/** Chance may keep the reader waiting for ever, so a key hurries only this many moves. */
const MOST_HURRIED = 64;
/** A page that a notebook holds in a frame has none, and so no links. */
export const HAS_ADDRESS = location.protocol !== "about:";
/** @type {[id: string, side: number | null][]} */
export const SIDES = [
  ["side-0", 0],
  ["side-1", 1],
  ["side-both", null],
];

export class Page {
  /**
   * @param {GameData} game
   * @param {Table[]} tables
   */
  constructor(game, tables) {
    this.game = game;
    this.tables = tables;
    this.layout = new Layout(game);
    this.viewport = new Viewport(drawGround(this.layout), () => this.drawLettering());
    this.tokens = new Tokens(game.fields, this.layout);
    this.play = newPlay(game, tables, 0);
    /** The games that a restart has put aside, for Undo to bring back. @type {Play[]} */
    this.abandoned = [];
    /** Null unless the reader is to move. @type {Draft | null} */
    this.draft = null;
    /** Each move of a team, as it was before the last click. @type {WeakMap<Move, Draft>} */
    this.unfinished = new WeakMap();
    /** By side. @type {Map<number | null, Aim>} */
    this.aims = new Map();
    this.hints = false;
    /** The hints on the vertices that can be clicked. @type {Map<number, Value>} */
    this.badges = new Map();
    this.replyTimer = 0;
  }

  /** The part of the board that depends on its scale. */
  drawLettering() {
    const { layout, play, viewport } = this;
    showPosition(layout, play, this.tokens.occupied, viewport.leastText);
    showBadges(layout, this.badges, play.position.player, viewport.leastText);
  }

  /** @param {Step[]} steps which copies have just moved */
  draw(steps = []) {
    const { play, draft, layout, hints } = this;
    const hadFocus = document.activeElement?.closest("#targets, #choices, #again");
    const values = hints && draft ? targetValues(draft) : new Map();
    const chart = hints && draft ? chartFor(draft, values) : null;
    const aim = this.aims.get(play.side) ?? new Aim(play);
    this.aims.set(play.side, aim);
    this.badges = hints && draft ? new Map([...values, ...sourceValues(draft)]) : values;
    const { contents, marks } = play.position;
    this.tokens.show(draft?.contents ?? contents, steps, draft?.active ?? null, marks);
    const taken = [
      ...this.tokens.occupied,
      ...marks.map(([vertex]) => vertex),
      ...layout.board.goals,
    ];
    showSets(layout, this.game.fields, draft?.contents ?? contents, new Set(taken));
    this.drawLettering();
    showTargets(layout, draft, this.badges);
    showStatus(play, draft, aim);
    showChoices(draft, hints);
    showTally(play);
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
    const canUndo = play.canUndo || draft?.begun || this.abandoned.length;
    byId("undo").setAttribute("aria-disabled", String(!canUndo));
    byId("best").setAttribute("aria-disabled", String(Boolean(play.outcome)));
    for (const [id, side] of SIDES)
      byId(id).setAttribute("aria-pressed", String(side === play.side));
    if (hadFocus) byId("board").focus({ preventScroll: true });
    this.reveal(steps);
  }

  /** @param {Step[]} steps pans to the piece that is to move, its moves, those just made, and the rest */
  reveal(steps = []) {
    const { draft, layout, play } = this;
    const { contents } = play.position;
    const vertices = [
      ...(draft?.active ? [draft.active.from, ...draft.targets.keys()] : []),
      ...(draft?.sources ?? []).map(({ from }) => from),
      ...steps.map(({ to }) => to),
      ...changedMembers(play.history.at(-1)?.before.contents ?? contents, contents),
      ...this.tokens.occupied,
      ...(play.history.length ? [] : contents.flatMap(membersOf)),
    ];
    this.viewport.reveal(vertices.map((vertex) => layout.pointOf(vertex)));
  }

  /**
   * Shows a new position, and lets the opponent or the dice go on from it.
   * @param {Step[]} steps
   * @param {Draft} [draft] a move that is under way there
   */
  arrive(steps = [], draft = undefined) {
    const { play } = this;
    clearTimeout(this.replyTimer);
    this.draft = draft ?? (play.waiting ? new Draft(play).skipForegone() : null);
    this.draw([...steps, ...(draft ? [] : (this.draft?.steps ?? []))]);
    if (this.isReplying) this.replyTimer = setTimeout(() => this.reply(), REPLY_DELAY);
    else if (HAS_ADDRESS) history.replaceState(null, "", linkTo(play));
  }

  get isReplying() {
    return !this.draft && !this.play.outcome;
  }

  reply() {
    const steps = this.play.make(chooseReply(this.play));
    this.arrive(steps);
    return steps;
  }

  /**
   * Makes at once the moves that the reader would have to wait for.
   * @param {string} key that was typed meanwhile
   * @returns {boolean} whether the key is used up, as it named the reader's own forced move
   */
  hurry(key = "") {
    for (let moves = 0; this.isReplying && moves < MOST_HURRIED; moves++) {
      const { player, kind, plies } = this.play.position;
      const isOwn = player === this.play.side && kind !== "roll" && plies > 0;
      const steps = this.reply();
      if (isOwn && keyMakes(key, this.layout, steps)) return true;
    }
    return false;
  }

  /** @param {KeyboardEvent} event one that isBoardKey() */
  press(event) {
    // A key that is held down does not run ahead of the opponent.
    if ((event.repeat && this.isReplying) || this.hurry(event.key)) return;
    if (this.draft) this.click(handleKey(event, this.layout, this.draft));
  }

  playBest() {
    this.hurry();
    if (!this.draft) return;
    const { contents, marks } = this.play.position;
    this.tokens.show(contents, [], null, marks);
    this.arrive(this.play.make(chooseReply(this.play)));
  }

  /** @param {Draft | null | undefined} draft what the reader's action makes of the present one */
  advance(draft) {
    if (!this.draft || !draft) return;
    const steps = draft.steps.slice(this.draft.steps.length);
    this.draft = draft;
    if (draft.finished) this.finish(draft.finished, draft.progress.previous, steps);
    else this.draw(steps);
    if (this.draft?.choices.length) byId("choices").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Move} move
   * @param {Draft | null} unfinished the draft before the last click
   * @param {Step[]} steps that the last click made
   */
  finish(move, unfinished, steps) {
    if (unfinished?.progress.previous) this.unfinished.set(move, unfinished);
    else this.unfinished.delete(move);
    this.play.make(move, this.draft?.steps);
    this.arrive(steps);
  }

  /** @param {number | undefined} vertex */
  click(vertex) {
    if (vertex !== undefined) this.advance(this.draft?.click(vertex));
  }

  /** @param {EventTarget | null} element within the list of choices */
  choose(element) {
    const { draft } = this;
    const { move, from } = (element instanceof Element && element.closest("button")?.dataset) || {};
    if (!draft) return;
    if (move) this.finish(this.play.position.moves[Number(move)], null, []);
    const teammate = draft.teammates.find((mover) => String(mover.from) === from);
    if (teammate) this.advance(draft.pickUp(teammate));
  }

  pickUpNext() {
    this.hurry();
    this.advance(this.draft?.pickUpNext());
  }

  /** Takes back one copy's step, or else the last move, or else a restart. */
  undo() {
    const { draft, play } = this;
    if (draft?.begun) return this.arrive([], draft.progress.previous ?? undefined);
    const played = play.undo();
    if (!played) this.play = this.abandoned.pop() ?? play;
    this.arrive([], played && this.unfinished.get(played.move));
  }

  /** @param {number | null} side */
  start(side) {
    const wasUnderWay = this.play.canUndo;
    if (wasUnderWay) this.abandoned.push(this.play);
    this.play = newPlay(this.game, this.tables, side);
    this.arrive();
    if (wasUnderWay) byId("notice").textContent = "A new game. Undo brings back the last one.";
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

  /** Leaves out a side that never has a choice, and both sides if the tables lack their moves. */
  offerSides() {
    const idle = [0, 1].filter(
      (side) => !newPlay(this.game, this.tables, side).table.hasChoiceFor(side),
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
}
