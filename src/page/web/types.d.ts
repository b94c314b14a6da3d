// What the engine writes into a page. table.c describes the binary part.

/** 0 and 1 are the players, and 2 is a draw. */
type Winner = number;

/**
 * Where a piece's copies stand, ascending; null before it is placed; a variable's text; a set's
 * members, numbered as in members.js.
 * The set of a hidden piece ends in -1 if it may be off the board.
 */
type Content = number[] | null | string | { members: number[] };

interface Field {
  name: string;
  kind: "piece" | "hidden" | "variable" | "vertices" | "edges";
  player: number;
  /** Whether a variable is a set of numbers, written "1,3". */
  flags?: true;
}

interface BoardData {
  labels: string[];
  /** Column and row if `pinned`, and otherwise in the units of the board's SVG. */
  points: [number, number][];
  pinned: boolean;
  directed: boolean;
  edges: [from: number, to: number, label?: string][];
  goals: number[];
}

/** The result of best play. What has no meaning is left out. */
interface Value {
  winner?: Winner;
  plies?: number;
  /** In digits, since it may have 64 bits. */
  cost?: string;
  /** The first player's expected result, from 0 to 1. */
  chance?: number;
  expected?: number;
}

/** What a move carries beside its position. */
interface Weight {
  cost?: string;
  probability?: number;
}

interface TableData {
  /** The only side that the reader can play in this table, or null if it holds every move. */
  side: number | null;
  start: number;
  rows: number;
  moveLists: number;
  /** By field. */
  contents: Content[][];
  values: Value[];
  weights: Weight[];
  marks: [vertex: number, text: string][][];
  endings: string[];
}

interface GameData {
  title: string;
  source: string;
  about: string | null;
  settings: [meaning: string, value: string][];
  /** By player: what it closes in on. view/opponent.h says more. */
  quarries: ("pieces" | "goals" | null)[];
  /** The plies in a round. */
  turns: number;
  /** By winner: "cops", "cops win", and how that comes about. */
  results: { name: string; phrase: string; when: string | null }[];
  endless: Winner;
  /** The plies left at the start, after which play counts as endless. */
  limit: number | null;
  /** What `expected` counts. */
  unit: "moves" | "rounds" | "cost";
  fields: Field[];
  board: BoardData;
  tables: TableData[];
}

// What the page makes of it.

/** One copy of a piece that may move now. */
interface Mover {
  field: number;
  from: number;
  destinations: number[];
}

interface Position {
  row: number;
  /** By field. */
  contents: Content[];
  kind: "end" | "place" | "all" | "one" | "act" | "roll";
  player: number;
  /** What a move from here adds to the plies played. */
  plies: number;
  ending: string;
  value: Value;
  marks: [vertex: number, text: string][];
  movers: Mover[];
  moves: Move[];
  /** The index of the perfect move. */
  best: number;
}

interface Move extends Weight {
  index: number;
  /** The key of the position after it. */
  key: number[];
}

interface Step {
  field: number;
  from: number;
  to: number;
}

interface Point {
  x: number;
  y: number;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}
