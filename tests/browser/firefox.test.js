// Tests the page's main flows in Firefox. The other browser tests use Chromium through Playwright. This file uses
// Puppeteer, because Playwright cannot drive Debian's Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { RUNTIMES, SHARED_RAINBOW, startServer, which } from "./harness.js";
import { PROGRAMS } from "./programs.js";

const server = await startServer({ GRIDJUDGE_RUNTIMES: RUNTIMES });
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: which("firefox-esr"),
  defaultViewport: { width: 1440, height: 900 },
  protocolTimeout: 300_000,
});
after(() => Promise.all([server.stop(), browser.close()]));

const page = await browser.newPage();
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
await page.goto(server.url);

const read = (selector) => page.$eval(selector, (element) => element.value ?? element.innerText);
const fill = (selector, text) =>
  page.$eval(selector, (box, value) => Object.assign(box, { value }).dispatchEvent(new Event("input")), text);

async function shows(selector, pattern, timeout = 15_000) {
  const deadline = Date.now() + timeout;
  while (!pattern.test(await read(selector)) && Date.now() < deadline)
    await new Promise((done) => setTimeout(done, 100));
  assert.match(await read(selector), pattern);
  assert.deepEqual(faults, []);
}

test("it replays, checks, compares, and keeps the work", async () => {
  await shows("#final-score", /^77$/);
  await page.click("#next");
  await page.keyboard.press("ArrowRight");
  await shows("#step-title", /Fall$/);
  await page.keyboard.press(" ");
  await shows("#step-title", /Round 2/);
  assert.ok(
    await page.$eval("#board", (board) =>
      board.getContext("2d").getImageData(0, 0, board.width, board.height).data.some(Boolean),
    ),
  );
  for (const [box, text] of Object.entries({ "#input": SHARED_RAINBOW, "#output": "8", "#log": ". 2\n. 2\n" }))
    await fill(box, text);
  await page.click("#check button");
  await shows("#verdict", /^WA/);
  await page.click("#diff > button");
  await shows("#difference", /First difference/);
  await page.select("#case", "one-color-20x20");
  await shows("#final-score", /^160000$/);
  await page.evaluate(() => history.back());
  await shows("#final-score", /^9$/);
  await page.reload();
  await shows("#final-score", /^9$/);
  assert.deepEqual([await read("#input"), await read("#log")], [SHARED_RAINBOW, ". 2\n. 2\n"]);
});

for (const [language, { wrong, crashing }] of Object.entries(PROGRAMS)) {
  test(`it tests ${language}`, async () => {
    for (const [code, report] of [
      [wrong, /^WA.*A rainbow block is used by one group only/s],
      [crashing, /^RTE.*Line \d+/s],
    ]) {
      await fill("#code", code);
      await page.click("#test");
      await shows("#report", /./, 240_000);
      await shows("#report", report);
    }
  });
}
