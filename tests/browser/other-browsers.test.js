// Tests the page's main flows in Firefox and in WebKit. All the other browser tests use Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { REPLAY, RUNTIMES, SHARED_RAINBOW, startServer, textInBox } from "./harness.js";
import { PROGRAMS } from "./programs.js";
import { startFirefox, startWebKit } from "./remote.js";

const server = await startServer({ GRIDJUDGE_RUNTIMES: RUNTIMES });
after(server.stop);

/** Adds what the tests need to the functions of remote.js. */
function withHelpers(browser) {
  const read = (selector) =>
    browser.evaluate((selector) => document.querySelector(selector)?.innerText ?? "", selector);
  return {
    ...browser,
    valueOf: (selector) => browser.evaluate(textInBox, selector),
    openPane: (pane) => browser.click(`#panes [value=${pane}]`),
    fill: (selector, text) =>
      browser.evaluate(
        (selector, insert) => {
          const { view } = document.querySelector(selector).cmTile;
          view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
        },
        selector,
        text,
      ),
    select: (selector, value) =>
      browser.evaluate(
        (selector, value) =>
          Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event("change")),
        selector,
        value,
      ),
    async shows(selector, pattern, timeout = 15_000) {
      const deadline = Date.now() + timeout;
      while (!pattern.test(await read(selector)) && Date.now() < deadline) await sleep(100);
      assert.match(await read(selector), pattern);
    },
  };
}

async function replayCheckAndReload(page) {
  await page.shows("#final-score", /^77$/);
  await page.click("#board");
  await page.type(" ");
  await page.shows("#step-title", /Round 2/);
  const isDrawn = () =>
    document.getElementById("board").getContext("2d").getImageData(0, 0, 999, 999).data.some(Boolean);
  assert.ok(await page.evaluate(isDrawn));

  await page.fill("#input", SHARED_RAINBOW);
  await page.openPane("check");
  await page.click("#output");
  await page.type("8");
  await page.click("#check button");
  await page.shows("#verdict", /^WA/);
  await page.fill("#log", ". 2\n. 2\n");
  await page.click("#compare");
  await page.shows("#difference", /First difference/);

  await page.openPane("replay");
  await page.select("#case", "one-color-20x20");
  await page.shows("#final-score", /^160000$/);
  await page.evaluate(() => history.back());
  await page.shows("#final-score", /^9$/);

  await page.fill("#code", "");
  await page.click("#code");
  await page.type("print(1");
  await page.goto(`${server.url}/embed`);
  await page.goto(server.url + REPLAY);
  await page.shows("#final-score", /^9$/);
  assert.deepEqual([await page.valueOf("#code"), await page.valueOf("#log")], ["print(1)", ". 2\n. 2\n"]);
  await page.click("#code-undo");
  assert.equal(await page.valueOf("#code"), "");
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(name, async (context) => {
    const page = withHelpers(await start());
    context.after(page.close);
    await page.goto(server.url + REPLAY);
    await context.test("it replays, checks, compares, and keeps the work", () => replayCheckAndReload(page));

    for (const [language, { wrong, crashing }] of Object.entries(PROGRAMS)) {
      // WebKit does not say where in a compiled program a crash was.
      const crash = name === "WebKit" && language === "cpp" ? /^RTE.*division by zero/s : /^RTE.*Line \d+/s;
      await context.test(`it tests and runs ${language}`, async () => {
        await page.select("#code-language", language);
        for (const [code, button, report] of [
          [wrong, "#test", /^WA.*A rainbow block is used by one group only/s],
          [crashing, "#test", crash],
          [wrong, "#run", /Sample 1/],
        ]) {
          await page.fill("#code", code);
          await page.click(button);
          await page.shows("#report[aria-busy=false]", /./, 240_000);
          await page.shows("#report", report, 0);
        }
      });
    }
  });
}
