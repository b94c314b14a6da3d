// Solves a maze in Firefox, at the width of a phone, with keys typed as fast as they can be sent.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { firefox } from "playwright-core";
import { draw, mazeKeys } from "./support.js";

const MAZE = "theseus examples/labyrinth.txt";

test("a maze is solved in Firefox", async (t) => {
  // This channel drives a stock Firefox, through WebDriver BiDi.
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  await page.goto(pathToFileURL((await draw(MAZE)).path).href);
  await page.click("#hints");
  for (const key of mazeKeys(MAZE, "theseus", 5)) await page.keyboard.press(key);
  assert.equal(await page.textContent("#aim"), "Solved in 11 moves, the best possible.");
});
