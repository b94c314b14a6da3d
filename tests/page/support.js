// Runs the engine, and reads its pages with the page's own modules.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Draft } from "../../src/page/web/draft.js";
import { memberName } from "../../src/page/web/members.js";
import { Table } from "../../src/page/web/table.js";
import { unpack } from "../../src/page/web/unpack.js";

const scratch = mkdtempSync(join(tmpdir(), "pursuit-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
let pages = 0;

export function scratchFile(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

// `game` is the engine's arguments, as a list or separated by spaces.
export function engine(game, ...more) {
  const words = [...(Array.isArray(game) ? game : game.split(" ")), ...more, "--format", "json"];
  const output = execFileSync("engine", words, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
  });
  return output
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function repl(game, commands) {
  return engine(game, ...commands.flatMap((command) => ["-e", command]));
}

export async function draw(game, commands = []) {
  const path = join(scratch, `${pages++}.html`);
  if (commands.length) repl(game, [...commands, `draw ${path}`]);
  else engine(game, "--draw", path);
  const { game: data, reader } = await unpack(
    readFileSync(path, "utf8").match(/id="data".*?>(.*?)</)[1],
  );
  return {
    path,
    game: data,
    tables: data.tables.map((table) => new Table(data.fields, table, reader)),
  };
}

function spell({ name, kind }, items) {
  if (!items) return `${name}=?`;
  return `${name}=${items.map((item) => item ?? "off").join() || (kind === "piece" || kind === "hidden" ? "off" : "")}`;
}

// These two spell a position alike, from the page and from the engine's JSON.
export function pageSettings(game, contents) {
  const name = (member) => memberName(game.board, member).replace(/[–→]/, "-");
  const items = (content) =>
    typeof content === "string" ? [content] : (content?.members ?? content)?.map(name);
  return game.fields.map((field, i) => spell(field, items(contents[i]))).join(" ");
}

export function engineSettings(game, position) {
  const edge = (item) => (Array.isArray(item) ? item.join("-") : item);
  const items = ({ name }) => name in position && [position[name] ?? []].flat().map(edge);
  return game.fields.map((field) => spell(field, items(field))).join(" ");
}

// Tries every sequence of clicks. Yields each move so made, with the clicks and whether a button follows.
export function* movesByClicks(play, draft = new Draft(play).skipForegone(), clicks = []) {
  if (draft.finished) return yield { move: draft.finished, clicks, button: false };
  for (const move of draft.choices) yield { move, clicks, button: true };
  for (const vertex of draft.targets.keys())
    yield* movesByClicks(play, draft.click(vertex), [...clicks, vertex]);
  // Only a capture makes the order of a team's copies matter.
  const captures =
    draft.teammates.length && draft.progress.candidates.some((move) => play.winsAtOnce(move));
  for (const { from } of captures && !draft.selected ? draft.teammates : [])
    if (!draft.targets.has(from)) yield* movesByClicks(play, draft.click(from), [...clicks, from]);
  for (const vertex of draft.selected ? [] : new Set(draft.sources.map(({ from }) => from))) {
    let [picked, path] = [draft, clicks];
    for (const source of draft.sources.filter(({ from }) => from === vertex)) {
      [picked, path] = [picked.click(vertex), [...path, vertex]];
      if (picked.selected !== source) break;
      yield* movesByClicks(play, picked, path);
    }
  }
}

// The keys that take a piece along the engine's line, in a maze of this many columns.
export function mazeKeys(game, piece, columns) {
  const keys = {
    [-1]: "ArrowLeft",
    1: "ArrowRight",
    [-columns]: "ArrowUp",
    [columns]: "ArrowDown",
    0: "Space",
  };
  const { line } = engine(game, "--line")[0];
  return line.flatMap((position, ply) =>
    ply % 2 ? keys[position[piece] - line[ply - 1][piece]] : [],
  );
}
