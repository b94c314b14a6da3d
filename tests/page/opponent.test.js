// An opponent who cannot win still tries, on the page and in the REPL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseReply } from "../../src/page/web/opponent.js";
import { Play } from "../../src/page/web/play.js";
import { draw, engineSettings, pageSettings, repl } from "./support.js";

// The opponent's first move after the commands, on the page and then in the REPL.
async function firstReplies(arguments_, commands, reader) {
  const { game, tables } = await draw(arguments_, commands);
  const side = game.results.findIndex(({ name }) => name === reader);
  const move = chooseReply(new Play(game, tables[0], side));
  const { replies } = repl(arguments_, [...commands, `play ${reader}`]).at(-1);
  return [
    pageSettings(game, tables[0].contents(move.key)),
    engineSettings(game, replies[0].position),
  ];
}

test("cops who cannot win are placed to cover the most vertices", async () => {
  const game = "cops petersen -p cops=2";
  for (const reply of await firstReplies(game, [], "robber")) {
    const { moves } = repl(game, [`move ${reply.split(" ")[0]}`, "moves"]).at(-1);
    // Two vertices that are not adjacent have one neighbour in common.
    assert.equal(moves.filter(({ winner }) => winner === "cops").length, 7);
  }
});

test("a chaser closes in on its prey, and a runner on its goal", async () => {
  for (const reply of await firstReplies("cops cycle:12", ["place cop=3 robber=7"], "robber"))
    assert.equal(reply, "cop=4 robber=7");
  // The cat guards the hole, which lies the way that label order does not prefer.
  const guarded = "catmouse grid:3x9 -p hole=26 -p mouse=10 -p cat=15";
  assert.equal(repl(guarded, ["value"])[0].winner, "draw");
  for (const reply of await firstReplies(guarded, [], "cat"))
    assert.match(reply, /^mouse=(11|19) /);
});

test("it keeps the value, and makes the robber outlast several attacks", async () => {
  const { game, tables } = await draw("cops petersen -p cops=2");
  const play = new Play(game, tables[0], 1);
  while (!play.outcome) {
    play.make(play.waiting ? play.pick() : chooseReply(play));
    assert.equal(play.value.winner, 1);
  }
  assert.ok(play.plies > 10, `over after ${play.plies} plies`);
  assert.notEqual(play.history.at(-1).before.player, 0, "the cops chose to repeat");
});

test("it never gives up a ply of its delay", async () => {
  const { game, tables } = await draw("cops grid:4x5 -p cops=2");
  const play = new Play(game, tables[0], 0);
  const { plies } = play.value;
  while (!play.outcome) play.make(play.waiting ? play.pick() : chooseReply(play));
  assert.equal(play.plies, plies);
});
