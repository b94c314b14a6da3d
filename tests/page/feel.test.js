// What the page tells the reader about the game, and how it takes their input.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, names, open, pieces, press, settled } from "./browser.js";
import { draw, mazeKeys, repl, scratchFile } from "./support.js";

const MAZE = "theseus examples/labyrinth.txt";
const DUNGEON = "examples/keydoor.lua examples/dungeon.txt";
const COPS = "cops grid:4x4 -p cops=2";

test("keys typed before the opponent has replied all count", async (t) => {
  const page = await open(t, (await draw(MAZE)).path, "", { paused: true });
  assert.equal(await page.textContent("#aim"), "Your aim: to win in 11 moves of your own.");
  for (const key of mazeKeys(MAZE, "theseus", 5)) await page.keyboard.press(key);
  assert.equal(await page.textContent("#aim"), "Solved in 11 moves, the best possible.");
});

test("a forced move is made for the reader, and a key that names it is not used twice", async (t) => {
  const rules = `local P = require "pursuit"
    return P.game { players = { "a", "b" }, rules = function(graph) return {
      pieces = { P.piece { "a", start = 1 }, P.piece { "b", start = 5, moves = function(v) return { v } end } },
      turns = { "a", "b" }, endings = { P.win("a", P.at("a", 4)) } } end }`;
  const { path } = await draw([scratchFile("walk.lua", rules), "grid:1x6"]);
  const waited = await open(t, path);
  await press(waited, "ArrowLeft");
  assert.deepEqual(await pieces(waited), ["a on 1", "b on 5"]);
  const hurried = await open(t, path, "", { paused: true });
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight"]) await hurried.keyboard.press(key);
  assert.deepEqual(await pieces(hurried), ["a on 2", "b on 5"]);
});

test("Space stays after a click on a button, and Undo takes back a restart", async (t) => {
  const page = await open(t, (await draw(DUNGEON)).path);
  await page.click("#hints");
  await press(page, "Space", "ArrowLeft");
  assert.equal(await page.getAttribute("#hints", "aria-pressed"), "true");
  const moves = await page.textContent("#moves");
  assert.match(moves, /^1hero stays/);
  await press(page, "r", "r");
  assert.equal(await page.textContent("#moves"), "");
  await press(page, "u");
  assert.equal(await page.textContent("#moves"), moves);
});

test("a team moves in any order, and is undone a copy at a time", async (t) => {
  const page = await open(t, (await draw(COPS, ["place cop=0,2 robber=15"])).path);
  const cops = async () => (await pieces(page)).slice(0, 2).join();
  await click(page, 2, 6);
  assert.equal(await cops(), "cop on 0,cop on 6");
  await click(page, 4);
  assert.match(await page.textContent("#moves"), /cop 2 → 6, 0 → 4/);
  await press(page, "u");
  assert.equal(await cops(), "cop on 0,cop on 6");
  await press(page, "u");
  assert.equal(await cops(), "cop on 0,cop on 2");
  await press(page, "n", "ArrowRight");
  assert.equal(await cops(), "cop on 1,cop on 2");
});

test("a button picks up a teammate on a target, and a capture ends the turn", async (t) => {
  const page = await open(t, (await draw(COPS, ["place cop=0,1 robber=2"])).path);
  await page.click('#choices [data-from="1"]');
  await click(page, 2);
  assert.equal(await page.textContent("#headline"), "Cops win: you win!");
  assert.deepEqual(await pieces(page), ["cop on 0", "cop on 2", "robber on 2"]);
});

test("a copy with only one move needs no click", async (t) => {
  const zombies = await draw("zombies grid:4x4 -p zombies=2", ["place zombie=3,4 survivor=15"]);
  const page = await open(t, zombies.path);
  assert.deepEqual((await pieces(page)).slice(1), ["zombie on 4", "zombie on 7"]);
});

test("cells are coloured with the variables as they are", async (t) => {
  const page = await open(t, (await draw(DUNGEON)).path);
  await press(page, "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowLeft", "h");
  assert.equal(await page.textContent("#variables"), "keys0 of 1");
  const ghost = await page.getAttribute('[data-piece="ghost"]', "aria-label");
  const tints = await page.$$eval("#tints > g", (all) =>
    all.map((g) => [g.dataset.vertex, g.classList[1]]),
  );
  const { game } = await draw(DUNGEON);
  const far = tints.filter(([vertex]) => Number(game.board.labels[vertex]) > 12);
  const cells = far.map(([vertex]) => game.board.labels[vertex]);
  assert.ok(cells.includes("34"));
  const values = repl(
    DUNGEON,
    cells.map((cell) => `value hero=${cell} ${ghost.replace(" on ", "=")} turn=ghost`),
  );
  assert.deepEqual(
    far.map(([, tint]) => tint),
    values.map(({ winner }) => (winner === "hero" ? "player-0" : "player-1")),
  );
});

test("a dear win is not praised, and a losing side is named", async (t) => {
  const { path, game } = await draw("examples/token.lua examples/tolls.csv --directed");
  const page = await open(t, path);
  await click(page, game.board.labels.indexOf("2"));
  assert.equal(await page.textContent("#aim"), "Solved at a cost of 103, but 40 would do.");
  assert.match(await page.textContent("#headline"), /you can do better/);
  await page.click("#side-1");
  await settled(page);
  assert.match(await page.textContent("#aim"), /^You are on the losing side.*make it cost 40/);
});

test("the rounds left, a probe's distance, a die and tickets are shown", async (t) => {
  const limited = await open(t, (await draw("ghost examples/crypt.txt -p rounds=12")).path);
  await press(limited, "Space");
  assert.match(
    await limited.textContent("#variables"),
    /rounds left11last rollghost 51 → 5\d \(50%\)/,
  );

  const probed = await open(t, (await draw("localization path:4")).path);
  await click(probed, 0);
  const [hidden] = await probed.$$eval(".maybe", (all) => all.map((g) => g.dataset.vertex));
  assert.deepEqual(await names(probed, ".mark"), [`${hidden} away`]);

  const rules = `local P = require "pursuit"
    return P.extend("catmouse", { amend = function(rules)
      table.insert(rules.pieces, P.piece { "die", player = "cat", start = 0, moves = function(v)
        return { { to = v, roll = 1 }, { to = v, roll = 2 } } end })
      table.insert(rules.pieces, P.var { "roll", min = 1, max = 2 })
      table.insert(rules.turns, 1, P.random("die"))
    end })`;
  const rolled = await open(t, (await draw([scratchFile("die.lua", rules), "petersen"])).path);
  assert.match(await rolled.textContent("#variables"), /^roll(\d)last rollroll \1 \(50%\)$/);

  const { path, game } = await draw("ticketchase examples/transit.csv");
  const paid = await open(t, path);
  await click(paid, game.board.labels.indexOf("church"));
  assert.deepEqual(await names(paid, "#choices button"), [
    "Spy market → church; by bus (0 left)",
    "Spy market → church; by taxi (1 left)",
  ]);
});

test("Best still tries for a reader who cannot win", async (t) => {
  const page = await open(t, (await draw("cops petersen -p cops=2")).path);
  await press(page, "b", "b", "b");
  assert.equal(await page.locator("#status.over").count(), 0);
  assert.doesNotMatch(await page.innerText("#moves"), /starts on 0, 0|cop stays/);
});

test("a map's title is the page's", async (t) => {
  const map = scratchFile(
    "titled.txt",
    `The <old> cellar\n${readFileSync("examples/dungeon.txt")}`,
  );
  const page = await open(t, (await draw(["examples/keydoor.lua", map])).path);
  assert.equal(await page.title(), "The <old> cellar");
  assert.equal(await page.innerText("h1"), "The <old> cellar Key and Door");
});
