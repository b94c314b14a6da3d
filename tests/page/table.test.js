// A page's table must hold the engine's moves and values, and clicks must reach every move.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { Draft } from "../../src/page/web/draft.js";
import { Play } from "../../src/page/web/play.js";
import {
  draw,
  engine,
  engineSettings,
  movesByClicks,
  pageSettings,
  repl,
  scratchFile,
} from "./support.js";

const PLIES_WALKED = 24;

function randomFrom(seed) {
  let state = seed;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

function describe(game, settings, { winner, plies, cost }) {
  return `${settings}: ${game.results[winner]?.name ?? winner ?? null} ${plies ?? null} ${cost ?? null}`;
}

// The page rounds chances to four places, and averages to two.
function compareOdds(own, engines) {
  for (const [key, error] of [
    ["chance", 1.01e-4],
    ["expected", 0.00501],
    ["probability", 1e-8],
  ]) {
    const [a, b] = [own[key] ?? -1, engines[key] ?? -1];
    assert.ok(Math.abs(a - b) <= error, `${key} is ${a}, not ${b}`);
  }
}

// Wanders through the page at random, and has the REPL list the moves of each position on the way.
async function compareWalk(arguments_, seed) {
  const { game, tables } = await draw(arguments_);
  const play = new Play(game, tables[0], null);
  const random = randomFrom(seed);
  const [commands, listed] = [[], []];
  while (!play.outcome && play.history.length < PLIES_WALKED) {
    const { moves, best } = play.position;
    const settings = (move) => pageSettings(game, play.table.contents(move.key));
    const words = moves.map((move) => describe(game, settings(move), play.valueOf(move)));
    const odds = moves.map((move) => ({ ...play.valueOf(move), probability: move.probability }));
    listed.push({ words, odds, best: words[best], exact: game.limit === null });
    const reached = new Set([...movesByClicks(play)].map(({ move }) => move.index));
    // A capture ends a team's turn, so of the moves that win at once, clicks need reach only one.
    const wins = moves.filter((move) => play.winsAtOnce(move));
    const missed = moves.filter((move) => !reached.has(move.index));
    const isExcused = missed.length < wins.length && missed.every((move) => wins.includes(move));
    if (play.position.kind !== "roll")
      assert.ok(!missed.length || isExcused, `clicks miss a move of ${words}`);

    const move = moves[random(moves.length)];
    commands.push("moves", `move ${settings(move)}`);
    play.make(move);
  }
  const answers = commands.length ? repl(arguments_, commands).filter(({ moves }) => moves) : [];
  assert.equal(answers.length, listed.length);
  answers.forEach(({ moves }, i) => {
    const words = moves.map((move) => describe(game, engineSettings(game, move.position), move));
    assert.deepEqual([...listed[i].words].sort(), [...words].sort());
    moves.forEach((move, m) =>
      compareOdds(listed[i].odds[listed[i].words.indexOf(words[m])], move),
    );
    // Under a limit, moves may tie later in the game that did not at first.
    const result = (text) => (listed[i].exact ? text : text.replace(/.*: /, ""));
    assert.equal(result(listed[i].best), result(words[0]));
  });
}

for (const game of [
  "catmouse examples/graph.txt",
  "catmouse-2n examples/long-chase.txt",
  "catmouse2 examples/pantry.txt -p mouse_jump=2",
  "cops petersen -p cops=3",
  "lazycops grid:3x4 -p cops=2",
  "zombies cycle:7 -p zombies=2",
  "bridgeburn cycle:6",
  "firefighter grid:3x3 -p fire=4 -p firefighters=2",
  "catherding complete:4",
  "damage cycle:5 -p damage=2",
  "eternal grid:2x3 -p guards=2",
  "tests/cli/paint.lua path:3",
  "harehounds",
  "attackcops cycle:7 -p cops=2",
  "tigers grid:3x3",
  "drunk petersen",
  "examples/wages.lua cycle:7",
  "hunters path:5",
  "blindcops grid:3x3 -p cops=2 -p sight=1",
  "localization cycle:7",
  "randomzombies cycle:9 -p zombies=2",
  "ghost examples/crypt.txt",
  "ticketchase examples/transit.csv",
  "examples/token.lua examples/tolls.csv --directed",
  "examples/kingrook.lua -p size=4",
  "examples/patrol.lua examples/museum.txt",
  "examples/sheepdog.lua examples/field.txt",
  "tests/rules/drops.lua grid:3x4",
  "tests/rules/crowd.lua grid:6x6",
  "tests/rules/crowd.lua grid:1x140",
]) {
  test(`the page has the moves and values of ${game}`, async () => {
    for (const seed of [1, 2]) await compareWalk(game, seed);
  });
}

for (const generator of ["random_ruleset.lua", "random_hidden.lua", "board_ruleset.lua"]) {
  test(`the page has the moves and values of games from ${generator}`, async () => {
    const [first, last] = (process.env.PURSUIT_SEEDS ?? "1..30").split("..").map(Number);
    let compared = 0;
    for (let seed = first; seed <= last; seed++) {
      const script = `io.write((dofile "${generator}"(${seed})))`;
      const path = scratchFile(
        `random-${seed}.lua`,
        execFileSync("lua5.4", ["-e", script], { cwd: "tests/rules" }),
      );
      try {
        engine([path]);
      } catch (error) {
        if (error.status === 1) continue; // it has no valid start
        throw error;
      }
      await compareWalk([path], seed).catch((error) => assert.fail(`seed ${seed}: ${error.stack}`));
      compared++;
    }
    assert.ok(compared > (last - first) / 2);
  });
}

test("under a limit, what a position costs depends on when it is reached", async () => {
  const rules = readFileSync("examples/token.lua", "utf8").replace(
    "score =",
    "limit = { plies = 5 }, score =",
  );
  // The token reaches 6 after two plies or four, and only two leave time for the free way to 8.
  const edges = "1 2 0\n2 6 0\n1 3 0\n3 4 0\n4 5 0\n5 6 0\n6 7 0\n7 8 0\n6 8 10\n";
  const game = [scratchFile("hurry.lua", rules), scratchFile("hurry.txt", edges), "--directed"];
  for (const seed of [1, 2]) await compareWalk(game, seed);
});

test("a team's copies may reach one result in either pairing", async () => {
  const { game, tables } = await draw(
    ["cops", "[[1,3],[0,2],[1,3],[0,2,5],[5],[3,4]]", "-p", "cops=2"],
    ["place cop=0,2 robber=4"],
  );
  const play = new Play(game, tables[0], null);
  game.board.labels.forEach((label, vertex) => assert.equal(label, String(vertex)));
  const [one, other] = [
    [1, 3],
    [3, 1],
  ].map(([a, b]) => new Draft(play).click(a).click(b).finished);
  assert.ok(one);
  assert.equal(one, other);
});

test("a small game takes about 100 kB, and a team's joint moves little more", async () => {
  assert.ok(statSync((await draw("catmouse petersen")).path).size < 125e3);
  const { path, tables } = await draw("cops grid:6x6 -p cops=2");
  assert.ok(tables[0].data.rows > 45e3);
  assert.ok(statSync(path).size < 250e3);
});

test("the page says how each result comes about, and leaves out what cannot happen", async () => {
  for (const [arguments_, ...expected] of [
    [
      "theseus examples/labyrinth.txt",
      "Theseus reaches the exit",
      "the Minotaur catches Theseus, or play never ends",
      null,
    ],
    [
      "catmouse cycle:5",
      "the mouse reaches the hole",
      "the cat catches the mouse",
      "play never ends",
    ],
    [
      "catmouse-2n path:3",
      "the mouse reaches the hole",
      "the cat catches the mouse",
      "play outlasts 3 rounds",
    ],
    [
      "catmouse star:4",
      "the mouse reaches the hole, or cat cannot move",
      "the cat catches the mouse",
      null,
    ],
    [
      "cops path:4 -p cops=2 -p radius=1",
      "a cop is within one step of the robber",
      "play never ends",
      null,
    ],
    [
      "foxhounds -p size=4",
      "the fox gets past every hound, or hounds cannot move",
      "fox cannot move",
      null,
    ],
    [
      "examples/token.lua examples/tolls.csv --directed",
      "the token cannot move",
      "play never ends",
      null,
    ],
  ]) {
    const { game } = await draw(arguments_);
    assert.deepEqual(
      game.results.map(({ when }) => when),
      expected,
    );
  }
});
