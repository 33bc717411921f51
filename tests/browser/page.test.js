import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import axe from "axe-core";
import { pixels, puzzles, shows, startBrowser, startServer, visit } from "./harness.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(() => Promise.all([server.stop(), browser.close()]));

const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
const SHARED_RAINBOW = "2 2\n1 2\n0 2\n";
const link = (fields) => `/#${new URLSearchParams(fields)}`;
const flow = (name, path, use, options = {}) => test(name, () => visit(browser, server.url + path, options, use));
const solved = (page, score) => shows(page, "#final-score", String(score));
const clipboard = async (page, button) => {
  await page.click(button);
  await shows(page, "#toast", /Copied/);
  return page.evaluate(() => navigator.clipboard.readText());
};

flow("it opens on a solved example, and steps, scrubs and plays", "/", async (page) => {
  await solved(page, 77);
  await shows(page, "#explanation", /The largest group wins/);
  await page.click("#next");
  await shows(page, "#running-score", "64");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#step-title", "Round 1 of 3 · Fall");
  await page.fill("#scrub", "5");
  await shows(page, "#explanation", /more rainbows wins/);
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await shows(page, "#step-title", "Game over");
  await shows(page, "#running-score", "77");
});

for (const [reducedMotion, moves] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  const use = async (page) => {
    await solved(page, 77);
    await page.selectOption("#speed", "0.5");
    await pixels(page);
    const drawn = await page.evaluate(async () => {
      const frames = new Set();
      document.getElementById("next").click();
      for (let count = 0; count < 3; count++) {
        await new Promise(requestAnimationFrame);
        frames.add(document.getElementById("board").toDataURL());
      }
      return frames.size;
    });
    assert.equal(drawn > 1, moves);
  };
  flow(`the board turns visibly unless motion is reduced: ${reducedMotion}`, link({ step: 2 }), use, { reducedMotion });
}

flow("pasted input is solved, and an error marks its line", "/", async (page) => {
  await solved(page, 77);
  await page.fill("#input", "2 2\n1 2\n0\n");
  await shows(page, "#input-notes", /row 2 has 1 number; expected 2/);
  await shows(page, "#gutter .faulty", "3");
  await page.fill("#input", '{"grid": [[1, 2], [0, 2]], "trace": false}');
  await solved(page, 9);
  assert.equal(await page.locator("#gutter .faulty").count(), 0);
});

flow("a dropped UTF-16 file is read", "/", async (page) => {
  await solved(page, 77);
  const bytes = [...Buffer.from(`\ufeff${SHARED_RAINBOW}`, "utf16le")];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "input.txt"));
    return transfer;
  }, bytes);
  await page.dispatchEvent("#input", "drop", { dataTransfer });
  await solved(page, 9);
  assert.equal(await page.inputValue("#input"), SHARED_RAINBOW);
});

flow(
  "cells are edited by touch and by keyboard",
  link({ puzzle: 16932, input: "3 3 1 0 1 0 0 0 0 0 0" }),
  async (page) => {
    await solved(page, 3);
    await page.tap("#board");
    await solved(page, 4);
    await page.focus("#board");
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await solved(page, 5);
    assert.equal(await page.inputValue("#input"), "3 3\n1 0 1\n0 1 0\n0 1 0\n");
  },
  PHONE,
);

flow("a suite case, a counterexample and a pattern can be picked", "/", async (page) => {
  await solved(page, 77);
  await page.selectOption("#case", "one-color-20x20");
  await solved(page, 160000);
  await page.selectOption("#mistake", "rainbow-stays-visited");
  await shows(page, "#input-notes", /with this mistake a program prints 8/);
  await page.selectOption("#pattern", "one-color");
  await page.fill("#rows", "3");
  await page.click("#generate button");
  await solved(page, 81);
});

flow("a row of harmony's table lights its groups", "/", async (page) => {
  await page.getByRole("button", { name: "Artistry" }).click();
  await solved(page, 1771);
  const plain = await pixels(page);
  await page.getByRole("row", { name: "(1 + 11) × 1 × 2 × 2" }).hover();
  await shows(page, "tr.lit", /48$/);
  assert.notEqual(await pixels(page), plain);
});

flow(
  "a million cells can be zoomed, panned and jumped in",
  link({ puzzle: 16932, pattern: "four-wedges", rows: 1000 }),
  async (page) => {
    await shows(page, ".sum", /^1( \+ \d{6}){4} = \d+$/);
    const views = [await pixels(page)];
    await page.getByRole("button", { name: "Jump to the best cell" }).click();
    views.push(await pixels(page));
    await page.dragAndDrop("#board", "#board", { targetPosition: { x: 100, y: 100 } });
    views.push(await pixels(page));
    await page.click("#zoom-out");
    views.push(await pixels(page));
    assert.equal(new Set(views).size, 4);
    await page.click("#zoom-fit");
    assert.equal(await pixels(page), views[0]);
  },
);

flow(
  "checking an answer names the mistake and opens its counterexample",
  link({ input: "2 3 3 1 0 1" }),
  async (page) => {
    await solved(page, 9);
    await page.fill("#output", "9");
    await page.press("#output", "Enter");
    await shows(page, "#verdict", /^AC/);
    await page.fill("#output", "8");
    await page.press("#output", "Enter");
    await shows(page, "#verdict", /WA: the answer is 9.*Consistent with: A rainbow block/);
    await page.getByRole("button", { name: "Open its counterexample" }).click();
    await shows(page, "#input-notes", /a program prints 8/);
    assert.equal(await page.inputValue("#input"), SHARED_RAINBOW);
  },
);

flow(
  "a debug log jumps to its first wrong step, side by side",
  link({ input: "3 5 1 1 2 5 5 5 3 -1 4" }),
  async (page) => {
    await solved(page, 13);
    await page.fill("#log", "1 1 2\n. . .\n3 -1 4\n\n1 1 2\n. . .\n3 -1 4\n");
    await page.click("#diff button");
    await shows(page, "#difference", /round 1, fall. 6 cells differ/);
    await shows(page, "#step-title", /Fall$/);
    assert.notEqual(await pixels(page, "#actual-board"), await pixels(page));
    await page.click("#next");
    assert.equal(await page.isVisible("#actual"), false);
  },
);

flow(
  "a link restores the place, and the curl command works",
  link({ puzzle: "harmony", pattern: "patches", seed: 5, rows: 7 }),
  async (page) => {
    await shows(page, "#step-title", "Picture 1 of 4");
    await page.click("#next");
    const [score, url] = [await page.textContent("#final-score"), await clipboard(page, "#copy-link")];
    assert.match(url, /pattern=patches&seed=5/);
    await visit(browser, url, {}, (other) =>
      Promise.all([solved(other, score), shows(other, "#step-title", "Picture 2 of 4")]),
    );
    assert.equal(String(JSON.parse(execSync(await clipboard(page, "#copy-curl"))).score), score);
  },
);

flow(
  "the curl command works for a large input too",
  link({ puzzle: 16932, pattern: "single-zero", rows: 100 }),
  async (page) => {
    await solved(page, 10000);
    assert.equal(JSON.parse(execSync("sh", { input: await clipboard(page, "#copy-curl") })).score, 10000);
  },
);

flow("markup stays text", "/", async (page) => {
  const markup = "<img src=x id=injected>";
  await solved(page, 77);
  await page.fill("#input", `${markup}\n${SHARED_RAINBOW}`);
  await shows(page, "#input-notes", /<img src=x id=injected>/);
  await page.fill("#log", `${markup}\n<b> 2\n<b> 2`);
  await page.click("#diff button");
  await shows(page, "#difference", /First difference/);
  assert.equal(await page.locator("#injected, main b").count(), 0);
});

flow("a 503 or a lost connection keeps the input and can be retried", "/", async (page) => {
  await solved(page, 77);
  const { promise: released, resolve: release } = withResolvers();
  await page.route("**/21609?*", (route) => released.then(() => route.fulfill({ status: 503, body: "" })), {
    times: 1,
  });
  await page.fill("#input", SHARED_RAINBOW);
  await page.locator("#busy").waitFor();
  release();
  await shows(page, "#trouble-text", /busy/);
  await page.route("**/21609?*", (route) => route.abort(), { times: 1 });
  await page.click("#retry");
  await shows(page, "#trouble-text", /cannot be reached/);
  assert.equal(await page.inputValue("#input"), SHARED_RAINBOW);
  await page.click("#retry");
  await solved(page, 9);
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}

test("the token is asked for, and stays out of the URL", async (context) => {
  const guarded = await startServer({ GRIDJUDGE_TOKEN: "s3cret" });
  context.after(guarded.stop);
  await visit(browser, guarded.url, {}, async (page) => {
    await page.fill("#token", "wrong");
    await page.press("#token", "Enter");
    await shows(page, "#token-hint", /did not accept/);
    await page.fill("#token", "s3cret");
    await page.press("#token", "Enter");
    await solved(page, 77);
    assert.doesNotMatch(page.url() + (await clipboard(page, "#copy-link")), /s3cret/);
    const env = { ...process.env, GRIDJUDGE_TOKEN: "s3cret" };
    assert.equal(JSON.parse(execSync(await clipboard(page, "#copy-curl"), { env })).score, 77);
  });
});

flow(
  "language and theme follow the browser, and can be switched",
  link({ step: 1 }),
  async (page) => {
    await shows(page, "#step-title", /라운드 · 제거/);
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    await page.click("#language");
    await shows(page, "#step-title", /Remove/);
    await shows(page, "#puzzles button", /Shark Middle School/);
    await page.click("#theme");
    assert.equal(await page.getAttribute("html", "data-theme"), "light");
  },
  { locale: "ko-KR", colorScheme: "dark" },
);

for (const { id: puzzle } of await puzzles(server)) {
  for (const [name, options] of [
    ["light desktop", {}],
    ["dark phone", { ...PHONE, colorScheme: "dark", locale: "ko-KR" }],
  ]) {
    const use = async (page) => {
      await shows(page, "#final-score", /\d/);
      await page.fill("#output", "1");
      await page.press("#output", "Enter");
      await shows(page, "#verdict", /WA/);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
      );
    };
    flow(`${puzzle} has no serious axe finding and fits a ${name}`, link({ puzzle }), use, options);
  }
}

flow("the API browser works without the internet", "/docs", async (page) => {
  await page.locator("#operations-21609-solve_21609 .opblock-summary-control").click();
  await page.getByRole("button", { name: "Execute" }).click();
  await shows(page, ".live-responses-table pre", /"score": 77/);
});
