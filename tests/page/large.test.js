// Games with more positions than a page holds. Little memory lowers that number, which keeps these quick.
import assert from "node:assert/strict";
import { test } from "node:test";
import { newPlay } from "../../src/page/web/link.js";
import { draw, engine } from "./support.js";

test("a large game keeps all the reader's moves, and the opponent's best", async () => {
  const large = "catmouse grid:17x17 -p mouse=54 -p cat=200 --memory 16M";
  const { game, tables } = await draw(large);
  assert.deepEqual(
    tables.map(({ data }) => data.side),
    [0, 1],
  );
  const [{ plies }] = engine(large);
  for (const side of [0, 1]) {
    const play = newPlay(game, tables, side);
    while (!play.outcome) {
      const { moves, player } = play.position;
      assert.equal(moves.length > 1, player === side);
      assert.ok(moves.every(({ key }) => play.table.find(key) >= 0));
      play.make(play.pick());
      assert.equal(play.plies + play.value.plies, plies);
    }
    assert.equal(play.outcome.winner, 0);
  }
});

test("a larger one is refused, with what would fit", async () => {
  // Three cops and a robber have 50,540 positions on 19 vertices, and what is left of 16 MiB holds fewer.
  await assert.rejects(draw("cops grid:6x6 -p cops=3 --memory 16M"), ({ status, stderr }) => {
    assert.equal(status, 3);
    assert.match(stderr, /too large for a page.*up to about 18 vertices/);
    return true;
  });
});
