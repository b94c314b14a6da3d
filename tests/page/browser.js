// Opens pages from disk in Chromium, and acts on them as a reader would.
import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu"],
});
after(() => browser.close());

// Any error in the page, or request for another file, fails the test.
export async function open(t, path, hash = "", { paused = false, ...options } = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const url = pathToFileURL(path).href;
  const faults = [];
  page.setDefaultTimeout(30000);
  page.on("pageerror", (error) => {
    faults.push(error.stack);
    page.close({ reason: error.stack });
  });
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  // The opponent replies without its pause, or if `paused`, never ends that pause.
  await page.addInitScript((never) => {
    const wait = setTimeout;
    window.setTimeout = (action) => (never ? 0 : wait(action));
  }, paused);
  await page.goto(url + hash);
  await settled(page);
  return page;
}

export function settled(page) {
  return page.waitForFunction(() =>
    document.querySelector("#targets > g, #choices button, #status.over"),
  );
}

export async function click(page, ...vertices) {
  for (const vertex of vertices) {
    await page.click(`#targets > [data-vertex="${vertex}"]`, { force: true });
    await settled(page);
  }
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

export async function names(page, selector) {
  const read = (all) => all.map((each) => each.getAttribute("aria-label") ?? each.textContent);
  return (await page.$$eval(selector, read)).sort();
}

export const pieces = (page) => names(page, ".token");
