// Pages opened from disk in Chromium, and played as a reader would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Play } from "../../src/page/web/play.js";
import { PHONE, click, names, open, pieces, press, settled } from "./browser.js";
import {
  draw,
  engine,
  engineSettings,
  mazeKeys,
  movesByClicks,
  pageSettings,
  repl,
  scratchFile,
} from "./support.js";

const GRID = "catmouse grid:4x5 -p mouse=11 -p cat=13";
const MAZE = "theseus examples/labyrinth.txt";

function enginePieces(game, position) {
  const own = ({ name }) => [position[name] ?? []].flat().map((label) => `${name} on ${label}`);
  return game.fields
    .filter(({ kind }) => kind === "piece")
    .flatMap(own)
    .sort();
}

// Makes the move that leads to the engine's position, by clicks, in the page and in `play`.
async function clickTo(page, play, position) {
  const placed = (settings) => settings.split(" ").filter((setting) => !setting.endsWith("?"));
  const wanted = engineSettings(play.game, position).split(" ");
  for (const { move, clicks, button } of movesByClicks(play)) {
    if (
      !placed(pageSettings(play.game, play.table.contents(move.key))).every((each) =>
        wanted.includes(each),
      )
    )
      continue;
    if (page) await click(page, ...clicks);
    if (page && button) await page.click(`[data-move="${move.index}"]`);
    return play.make(move);
  }
  assert.fail(`no clicks lead to ${wanted}`);
}

// An opponent who cannot win may leave the line, so the reader here takes that side, or both.
for (const [arguments_, side] of [
  [GRID, null],
  [MAZE, 0],
  ["catmouse examples/graph.txt", 0],
  ["cops grid:4x4 -p cops=2", null],
  ["cops cycle:6", 0],
  ["harehounds", 1],
  ["bridgeburn cycle:6", null],
  ["firefighter grid:3x3 -p fire=0", 0],
  ["catherding complete:4", null],
  ["fuel grid:3x3 -p mouse=8 -p fuel=3", null],
  ["tests/rules/drops.lua grid:1x7", null],
  ["tests/rules/crowd.lua grid:6x6", 0],
]) {
  test(`${arguments_} plays as the engine's line, for ${side === null ? "both sides" : `side ${side}`}`, async (t) => {
    const [record] = engine(arguments_, "--line");
    const { path, game, tables } = await draw(arguments_);
    const page = await open(t, path, `#side=${side ?? "both"}`);
    const play = new Play(game, tables[0], side);
    const follow = (position) => clickTo(play.waiting ? page : null, play, position);
    while (play.position.kind === "place") await follow(record.line[0]);
    for (const [ply, position] of record.line.entries()) {
      if (ply) await follow(position);
      if (!play.waiting && !play.outcome) continue;
      await settled(page);
      assert.deepEqual(await pieces(page), enginePieces(game, position));
      const variables = game.fields.filter(({ kind }) => kind !== "piece");
      const shown = variables.map(({ name }) => name + (position[name].length ?? position[name]));
      if (record.cost) shown.push(`cost so far${play.cost}`);
      const counts = (await names(page, "#variables div")).map((text) => text.split(" of ")[0]);
      assert.deepEqual(counts, shown.sort());
    }
    assert.match(
      await page.textContent("#status.over #headline"),
      new RegExp(`^${record.winner} win`, "i"),
    );
    assert.match(
      await page.textContent("#detail"),
      new RegExp(record.plies === null ? "repeats" : record.ending, "i"),
    );
  });
}

test("a click drops a piece where that is legal, unless another is picked up", async (t) => {
  const page = await open(t, (await draw("tests/rules/drops.lua grid:1x5")).path, "#side=0");
  assert.deepEqual(await names(page, "#targets > g"), [
    "Choose 1",
    "Choose 2",
    "Pick up the piece on 0",
  ]);
  assert.deepEqual(await names(page, "#choices button"), []);
  await click(page, 0);
  assert.deepEqual(await names(page, ".target"), ["Move to 1"]);
  await click(page, 0, 2);
  assert.deepEqual(await pieces(page), ["goat on 0", "goat on 2", "tiger on 4"]);
  assert.deepEqual(await names(page, "#moves .words"), ["goat enters on 2"]);
  assert.match(await page.textContent("#headline"), /^Goats win/);
});

test("hints are off at first, and then agree with the engine and point out a blunder", async (t) => {
  const page = await open(t, (await draw(GRID)).path);
  assert.equal(await page.locator(".badge, #board .tint").count(), 0);
  assert.doesNotMatch(await page.innerText("aside"), /wins/);

  await page.click("#hints");
  const [{ moves }] = repl(GRID, ["moves"]);
  const titles = moves.map(
    ({ position, winner, plies }) => `Move to ${position.mouse}: ${winner} wins in ${plies} moves`,
  );
  assert.deepEqual(await names(page, ".target"), titles.sort());
  const values = repl(
    GRID,
    Array.from({ length: 20 }, (_, v) => `value mouse=${v} turn=cat`),
  );
  const tints = await page.$$eval("#tints > g", (all) =>
    all.map((g) => `${g.dataset.vertex} ${g.classList[1]}`),
  );
  const expected = values.map(
    ({ winner }, v) => `${v} player-${["mouse", "cat", "draw"].indexOf(winner)}`,
  );
  assert.deepEqual(tints.sort(), expected.sort());

  await click(page, 6);
  assert.equal(await page.textContent("#blunder"), "");
  await page.click("#undo");
  await click(page, 16);
  assert.match(await page.innerText("#blunder"), /blunder.*mouse wins in 5 moves/);
  await page.click("#restart");
  assert.deepEqual(await pieces(page), ["cat on 13", "mouse on 11"]);
});

test("arrow keys solve a maze, and walls stop them", async (t) => {
  const page = await open(t, (await draw(MAZE)).path);
  await press(page, "ArrowRight", "ArrowUp");
  assert.equal(await page.locator("#moves li").count(), 0);
  await press(page, ...mazeKeys(MAZE, "theseus", 5));
  assert.equal(await page.textContent("#headline"), "Theseus wins: you win!");
  await press(page, "r", ...Array(11).fill("b"));
  assert.equal(await page.textContent("#headline"), "Theseus wins: you win!");
});

test("a team is placed and moved on a graph by keyboard alone", async (t) => {
  const page = await open(t, (await draw("cops petersen -p cops=2")).path);
  await press(page, "Tab", "Enter");
  assert.deepEqual(await pieces(page), ["cop on 0"]);
  await press(page, "Escape");
  assert.deepEqual(await pieces(page), []);
  await press(page, "ArrowRight", "Enter", "Tab", "Tab", "Enter");
  assert.deepEqual((await pieces(page)).slice(0, 2), ["cop on 0", "cop on 1"]);
  assert.match(await page.textContent("#detail"), /Move cop 1 of 2/);
  await press(page, "Space", "Space");
  assert.match(await page.textContent("#moves"), /cop stays/);
});

test("a link restores the side and the position, and a broken one says so", async (t) => {
  const { path } = await draw("cops grid:4x4");
  const page = await open(t, path);
  await page.click("#side-1");
  await settled(page);
  await click(page, 15, 14);
  const { hash } = new URL(page.url());
  const copy = await open(t, path, hash);
  assert.deepEqual(await pieces(copy), await pieces(page));
  assert.equal(await copy.textContent("#moves"), await page.textContent("#moves"));
  assert.equal(await copy.getAttribute("#side-1", "aria-pressed"), "true");
  assert.match(
    await (await open(t, path, "#side=0&moves=1.999")).innerText("#notice"),
    /not in this game/,
  );
});

test("a phone shows the whole page, in the dark too, and touch moves a piece that glides", async (t) => {
  const page = await open(t, (await draw(GRID)).path, "", {
    ...PHONE,
    colorScheme: "dark",
    reducedMotion: null,
  });
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(background.match(/\d+/g).every((channel) => channel < 64));
  await page.evaluate(() =>
    addEventListener(
      "click",
      () => (window.gliding = document.querySelector(".token").getAnimations().length),
    ),
  );
  await page.tap('#targets > [data-vertex="6"]');
  assert.ok((await pieces(page)).includes("mouse on 6"));
  assert.equal(await page.evaluate(() => window.gliding), 1);
});

test("the dice are rolled, each outcome as often as the engine says", async (t) => {
  const game = "drunk star:4";
  const place = "place cop=1 robber=0 turn=robber";
  const { moves } = repl(game, [place, "moves"]).at(-1);
  const { path } = await draw(game, [place]);
  const page = await open(t, path);
  assert.equal(await page.isVisible("#side-1"), false);
  const rolled = [];
  for (let i = 0.5; i < moves.length; i++) {
    await page.evaluate((roll) => (Math.random = () => roll), i / moves.length);
    await press(page, "r");
    rolled.push(await page.textContent("#moves li"));
  }
  const expected = moves.map(
    ({ position, probability }) =>
      `1robber 0 → ${position.robber}${Math.round(100 * probability)}%`,
  );
  assert.deepEqual(rolled.sort(), expected.sort());
});

test("a hidden piece is a shaded set, which the seeker shrinks as the engine does", async (t) => {
  const game = "hunters path:5";
  const { line } = engine(game, "--line")[0];
  const page = await open(t, (await draw(game)).path);
  for (let ply = 1; ply < line.length; ply += 2) {
    const shaded = await page.$$eval(".maybe", (all) => all.map((g) => Number(g.dataset.vertex)));
    assert.deepEqual(shaded, [line[ply - 1].rabbit].flat());
    await click(page, ...line[ply].shot);
  }
  assert.equal(await page.textContent("#headline"), "Hunters win: you win!");
});

test("marks and captures are shown", async (t) => {
  const maze = await open(t, (await draw("examples/keydoor.lua examples/dungeon.txt")).path);
  assert.deepEqual(await names(maze, ".mark"), ["door", "key"]);
  const page = await open(
    t,
    (await draw("tigers grid:3x3", ["place tiger=0,6,8 goat=1,3,4,5,7 turn=tigers"])).path,
  );
  await click(page, 0, 2);
  assert.match(await page.textContent("#moves"), /tiger 0 → 2; takes goat 1/);
  assert.equal(await page.locator('[data-piece="goat"]').count(), 4);
  assert.equal(await page.textContent("#captures"), "takengoat × 1");
});

test("names from files stay text", async (t) => {
  const odd = "</script><img src=x onerror=alert(1)>&amp;@DATA@";
  const rules = `return require("pursuit").extend("catmouse", { name = [[</title>${odd}]], about = [[${odd}]] })`;
  const graph = JSON.stringify({
    edges: [
      ["hole", odd],
      [odd, "é"],
      ["é", "c"],
      ["c", "d"],
    ],
  });
  const settings = ["hole=hole", "mouse=é", "cat=d"].flatMap((setting) => ["-p", setting]);
  const { path, game } = await draw([
    scratchFile("odd.lua", rules),
    scratchFile("odd.json", graph),
    ...settings,
  ]);
  const page = await open(t, path);
  await click(page, game.board.labels.indexOf(odd));
  assert.equal(await page.title(), `</title>${odd}`);
  assert.equal(await page.textContent("#about"), odd);
  assert.equal(await page.textContent("#source"), "odd.json");
  assert.ok((await page.textContent("#moves")).includes(`mouse é → ${odd}`));
  assert.equal(await page.locator("img").count(), 0);
});

test("a page can be played in a notebook's frame, which has no address", async (t) => {
  const { path } = await draw(GRID);
  const page = await open(t, path);
  const srcdoc = readFileSync(path, "utf8");
  await page.evaluate((text) => {
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.setAttribute("sandbox", "allow-scripts");
    frame.setAttribute("style", "position: fixed; inset: 0; width: 100%; height: 100%; z-index: 9");
    frame.srcdoc = text;
  }, srcdoc);
  const frame = page.frameLocator("iframe");
  await frame.locator('#targets > [data-vertex="6"]').click({ force: true });
  await frame.locator("#moves", { hasText: "cat 13" }).waitFor();
  assert.ok(await frame.locator("#link").isHidden());
});
