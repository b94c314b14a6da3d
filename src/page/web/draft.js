// A move that the reader puts together, one click at a time.
import { allowedFor, matchCopies, verticesOf, without } from "./copies.js";
import { changedMembers, isSet, membersOf } from "./members.js";
/** @import { Play } from "./play.js" */

/**
 * @typedef {object} Progress
 * @property {number[]} picks the vertices chosen so far
 * @property {Mover[]} moved the copy that each was chosen for
 * @property {number[]} toggled the members chosen to join or leave sets, which come last
 * @property {Move[]} candidates the moves that agree with those choices
 * @property {Draft | null} previous the draft before the reader's last choice of a vertex
 */

export class Draft {
  /**
   * @param {Play} play
   * @param {Mover | null} selected the copy that the reader has picked up
   * @param {Progress} progress
   */
  constructor(
    play,
    selected = null,
    progress = {
      picks: [],
      moved: [],
      toggled: [],
      candidates: play.position.moves,
      previous: null,
    },
  ) {
    const { picks, moved, toggled, candidates } = progress;
    const { kind } = play.position;
    const movers = toggled.length ? [] : play.position.movers;
    this.play = play;
    this.progress = progress;
    this.picks = picks;
    this.selected = selected;
    /** The copies to choose among; twins on one vertex count once. */
    this.sources = kind === "one" && !picks.length ? distinctMovers(movers) : [];
    const mayDrop = () => candidates.some(({ key }) => this.drops(play.table.contents(key)).length);
    if (this.sources.length === 1 && !mayDrop()) this.selected = this.sources.pop() ?? null;
    /** Of a team that moves at once, the copies that have yet to. */
    this.waiting = kind === "all" ? movers.filter((mover) => !moved.includes(mover)) : [];
    /** The copy that the next click moves. @type {Mover | null} */
    this.active =
      kind === "all" ? (selected ?? this.waiting[0] ?? null) : picks.length ? null : this.selected;
    /** The waiting copies that could be picked up in its place. */
    this.teammates = distinctMovers(this.waiting).filter(({ from }) => from !== this.active?.from);
    /** The vertices to click, each with the moves that remain after it. @type {Map<number, Move[]>} */
    this.targets = new Map();
    /** The moves that no further click tells apart, or that no click makes. @type {Move[]} */
    this.choices = [];
    /** Whether the targets are places where a hidden piece may be. */
    this.hides = false;
    /** The targets that join or leave a set. They may be edges. @type {Set<number>} */
    this.toggles = new Set();
    if (toggled.length) this.choices = candidates;
    else for (const move of candidates) this.sort(move);
    if (play.game.fields.some(isSet)) this.offerMembers();
  }

  /**
   * Turns choices into targets, by the members that they change and some other candidate does not.
   * A vertex on which a click already moves or picks up a piece keeps that meaning.
   */
  offerMembers() {
    const { position, table } = this.play;
    const changes = new Map(
      this.progress.candidates.map((move) => [
        move,
        changedMembers(position.contents, table.contents(move.key)),
      ]),
    );
    const all = [...changes.values()];
    const pieces = [...this.sources, ...this.teammates].map(({ from }) => from);
    const taken = new Set([...this.targets.keys(), ...pieces]);
    const common = [...(all[0] ?? [])].filter((member) => all.every((each) => each.has(member)));
    this.choices = this.choices.filter((move) => {
      const telling = without([...(changes.get(move) ?? [])], common).filter(
        (member) => !taken.has(member),
      );
      for (const member of telling) {
        this.toggles.add(member);
        this.addTarget(member, move);
      }
      return !telling.length;
    });
  }

  /**
   * @param {number} target
   * @param {Move} move
   */
  addTarget(target, move) {
    if (!this.targets.get(target)?.push(move)) this.targets.set(target, [move]);
  }

  /** @param {Move} move */
  sort(move) {
    const { kind, movers } = this.play.position;
    const after = this.play.table.contents(move.key);
    /** @type {number[]} */
    let next = [];
    if (!movers.length) next = this.arrivals(after);
    else if (kind === "all") next = this.teamDestinations(after);
    else if (!this.picks.length && movers.some((mover) => this.destinations(mover, after).length)) {
      next = this.active ? this.destinations(this.active, after) : [];
      if (!next.length) return; // it is another copy's move
    } else if (!this.picks.length) {
      next = this.drops(after);
      if (next.length && this.active) return;
    }
    if (!next.length) this.choices.push(move);
    for (const vertex of new Set(next)) this.addTarget(vertex, move);
  }

  /**
   * For a placement or an action: the vertices that pieces have yet to be put on.
   * @param {Content[]} after
   */
  arrivals(after) {
    const { game, position } = this.play;
    const hidden = game.fields.findIndex(({ kind }) => kind === "hidden");
    const arrivals = after.flatMap((content, field) =>
      field === hidden ? [] : without(verticesOf(content), verticesOf(position.contents[field])),
    );
    // A hider chooses among sets, and any vertex stands for the set that it is in.
    if (!arrivals.length && hidden >= 0 && game.fields[hidden].player === position.player) {
      this.hides = true;
      return this.picks.length ? [] : verticesOf(after[hidden]);
    }
    return without(arrivals, this.picks);
  }

  /**
   * Where pieces may move instead: the one vertex that a copy is dropped on, or none. A click on a
   * piece that can move picks that up, so it cannot mean a drop.
   * @param {Content[]} after
   */
  drops(after) {
    const { contents, movers } = this.play.position;
    const arrivals = this.arrivals(after);
    const count = (/** @type {Content[]} */ all) => all.flatMap(verticesOf).length;
    const isDrop =
      arrivals.length === 1 &&
      count(after) > count(contents) &&
      !this.sources.some(({ from }) => from === arrivals[0]) &&
      !movers.some((mover) => this.destinations(mover, after).length);
    return isDrop ? arrivals : [];
  }

  /**
   * For a team that moves at once: where the active copy can go, if the rest are to make this move.
   * @param {Content[]} after
   */
  teamDestinations(after) {
    const { active, waiting, play } = this;
    if (!active) return [];
    const { movers } = play.position;
    const vertices = verticesOf(after[active.field]);
    const allowed = allowedFor(movers, vertices);
    const own = allowed[movers.indexOf(active)];
    const others = allowed.filter((_, i) => movers[i] !== active && waiting.includes(movers[i]));
    const free = without(vertices, this.picks);
    return own.filter((to) => free.includes(to) && matchCopies(others, without(free, [to])));
  }

  /**
   * Where one copy goes if this move is its own: one vertex, or none.
   * @param {Mover} mover
   * @param {Content[]} after
   */
  destinations(mover, after) {
    const { contents, movers } = this.play.position;
    const old = verticesOf(contents[mover.field]);
    const now = verticesOf(after[mover.field]);
    const reached = without(now, without(old, [mover.from]));
    if (reached.length !== 1 || !mover.destinations.includes(reached[0])) return [];
    if (reached[0] !== mover.from) return reached;
    // A second click on a shared vertex picks up the other piece there, so it cannot mean "stay".
    const shared = this.sources.some(
      ({ field, from }) => from === mover.from && field !== mover.field,
    );
    return shared || movers.some(({ field }) => after[field] !== contents[field]) ? [] : reached;
  }

  /** @param {Mover | null} mover */
  pickUp(mover) {
    return new Draft(this.play, mover, this.progress);
  }

  /** The draft with the next copy picked up, in order of their vertices. */
  pickUpNext() {
    const movers = [...this.sources, ...this.teammates];
    const { field = -1, from = -1 } = this.active ?? {};
    const next = movers.find((mover) => (mover.field - field || mover.from - from) > 0);
    return movers.length ? this.pickUp(next ?? movers[0]) : this;
  }

  /**
   * @param {number} vertex one of the targets
   * @param {Draft | null} previous
   */
  pick(vertex, previous) {
    const { picks, moved, toggled } = this.progress;
    const chosen = this.toggles.has(vertex)
      ? { picks, moved, toggled: [...toggled, vertex] }
      : { picks: [...picks, vertex], moved: this.active ? [...moved, this.active] : [], toggled };
    const candidates = this.targets.get(vertex) ?? [];
    return new Draft(this.play, null, { ...chosen, candidates, previous });
  }

  /** The vertex that needs no click: a copy has only that one, or a teammate has won the game. */
  get foregone() {
    const { play, active, targets, picks, waiting, progress } = this;
    if (!targets.size || this.choices.length || (!picks.length && waiting.length < 2))
      return undefined;
    const vertices = [...targets.keys()];
    if (vertices.length === 1) return vertices[0];
    if (
      !active ||
      !progress.previous ||
      !progress.candidates.every((move) => play.winsAtOnce(move))
    )
      return undefined;
    const { cost } = play.bestOf(progress.candidates);
    return [active.from, ...vertices].find((vertex) =>
      targets.get(vertex)?.some((move) => move.cost === cost),
    );
  }

  /** @returns {Draft} this one, after the choices that need no click */
  skipForegone() {
    const vertex = this.foregone;
    return vertex === undefined ? this : this.pick(vertex, this.progress.previous).skipForegone();
  }

  /**
   * The draft after a click on a vertex, or null if the click means nothing.
   * @param {number} vertex
   */
  click(vertex) {
    if (this.targets.has(vertex)) return this.pick(vertex, this).skipForegone();
    const here = [...this.sources, ...this.teammates].filter(({ from }) => from === vertex);
    if (!here.length) return null;
    return this.pickUp(here[here.findIndex((mover) => mover === this.selected) + 1] ?? null);
  }

  /** The move, once the clicks leave only one. */
  get finished() {
    const clicks = this.picks.length + this.progress.toggled.length;
    return clicks && !this.targets.size && this.choices.length === 1 ? this.choices[0] : null;
  }

  /** Whether there is anything to take back. */
  get begun() {
    return this.progress.previous !== null || (this.selected !== null && this.sources.length > 0);
  }

  /** @returns {Step[]} the copies that the clicks have sent somewhere */
  get steps() {
    return this.progress.moved.map(({ field, from }, i) => ({ field, from, to: this.picks[i] }));
  }

  /** For a placement or an action: the piece that the clicks put down, and how many copies of it. */
  get arriving() {
    const { game, position, table } = this.play;
    const [move] = this.targets.values().next().value ?? this.choices;
    if (!move || position.movers.length) return null;
    const counts = table
      .contents(move.key)
      .map((now, i) =>
        game.fields[i].kind === "piece"
          ? without(verticesOf(now), verticesOf(position.contents[i])).length
          : 0,
      );
    const field = counts.findIndex(Boolean);
    return field < 0 ? null : { field, copies: counts[field] };
  }

  /**
   * The sets that a member joins or leaves in all of these moves.
   * @param {number} member
   * @param {Move[]} moves by default those that a click on it leaves
   */
  effectsOf(member, moves = this.targets.get(member) ?? []) {
    const { position, table } = this.play;
    return position.contents.flatMap((content, field) => {
      const joins = !membersOf(content).includes(member);
      /** @param {Move} move */
      const changes = ({ key }) => membersOf(table.contents(key)[field]).includes(member) === joins;
      return moves.every(changes) ? [{ field, joins }] : [];
    });
  }

  /** The position as the board should show it meanwhile. */
  get contents() {
    const contents = [...this.play.position.contents];
    for (const { field, from, to } of this.steps) {
      contents[field] = [...without(verticesOf(contents[field]), [from]), to];
    }
    const field = this.arriving?.field;
    if (field !== undefined && this.picks.length)
      contents[field] = [...verticesOf(contents[field]), ...this.picks];
    for (const member of this.progress.toggled) {
      for (const { field, joins } of this.effectsOf(member, this.progress.candidates)) {
        const members = membersOf(contents[field]);
        contents[field] = { members: joins ? [...members, member] : without(members, [member]) };
      }
    }
    return contents;
  }
}

/** @param {Mover[]} movers */
function distinctMovers(movers) {
  return movers.filter(
    ({ field, from, destinations }, i) =>
      destinations.length && (movers[i - 1]?.field !== field || movers[i - 1].from !== from),
  );
}
