// Tests the replay and the page's controls in Chromium: stepping, keys, zooming, links, languages, themes and a phone's
// screen. It also checks the page's accessibility with axe-core.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import axe from "axe-core";
import {
  PHONE,
  flows,
  isInView,
  link,
  pixels,
  puzzles,
  reportOn,
  shows,
  solved,
  visit,
  REPLAY,
  fill,
  openPane,
  valueOf,
} from "./harness.js";

const { server, browser, flow } = await flows();
const clipboard = async (page, button) => {
  await page.click(button);
  await shows(page, "#toast", /Copied/);
  return page.evaluate(() => navigator.clipboard.readText());
};
/** The next step's first frames, as pictures, and how many pixels of each are drawn. */
const framesOfNext = (page, count) =>
  page.evaluate(async (count) => {
    const [frames, board] = [[], document.getElementById("board")];
    document.getElementById("next").click();
    while (frames.length < count) {
      await new Promise(requestAnimationFrame);
      const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
      frames.push({
        picture: board.toDataURL(),
        share: new Uint32Array(data.buffer).filter(Boolean).length / (data.length / 4),
      });
    }
    return frames;
  }, count);

flow("it opens on a solved example, and steps, scrubs and plays", REPLAY, async (page) => {
  await solved(page, 77);
  await shows(page, "#explanation", /The largest group wins/);
  await page.click("#next");
  await shows(page, "#running-score", "64");
  await page.fill("#scrub", "5");
  await shows(page, "#explanation", /more rainbows wins/);
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await shows(page, "#step-title", "Game over");
  await shows(page, "#running-score", "77");
});

flow("the keys work on the board, and leave buttons and lists alone", link({ puzzle: "harmony" }), async (page) => {
  const isPlaying = async () => (await page.getAttribute("#play", "aria-label")) === "Pause";
  await solved(page, 1771);
  await page.click("#board");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#step-title", "Picture 2 of 4");
  for (const playing of [true, false]) {
    await page.keyboard.press("Space");
    assert.equal(await isPlaying(), playing);
  }
  await page.keyboard.press("Home");
  await page.press("#next", "Space");
  await shows(page, "#step-title", "Picture 2 of 4");
  assert.equal(await isPlaying(), false);

  await page.locator(".scroller td").nth(1).click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  assert.equal(await page.locator("tr.lit:nth-child(2) button:focus").count(), 1);
  await shows(page, "#step-title", "Picture 2 of 4");
});

flow(
  "on a phone, the first screen teaches, and each result appears in view",
  "/",
  async (page) => {
    await shows(page, "#legend", /0rainbow.*-1black/);
    await shows(page, "#rules", /The first line holds.*Sample 2/s);
    for (const part of ["#summary", "#panes [value=check]"]) assert.ok(await isInView(page, part), part);
    await openPane(page, "code");
    for (const part of ["#code-box", "#test"]) assert.ok(await isInView(page, part), part);

    await openPane(page, "replay");
    assert.doesNotMatch(await page.textContent("#board-hint"), /click|Space/i);
    await page.selectOption("#mistake", "rainbow-stays-visited");
    await shows(page, "#input-notes", /with this mistake/);
    assert.ok(await isInView(page, "#input-notes"));

    await fill(page, "#input", `20 1\n${"1 ".repeat(20).concat("\n").repeat(15)}1\n`);
    await shows(page, "#input-notes", /row 16/);
    assert.ok(await isInView(page, "#input-notes"));
    await fill(page, "#input", "2 2 1 2 0 2");
    await fill(page, "#log", ". 2\n. 2\n");
    await page.tap("#compare");
    await shows(page, "#difference", /First difference/);
    assert.ok(await isInView(page, "#difference canvas"));
  },
  PHONE,
);

for (const [reducedMotion, moves] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  const use = async (page) => {
    await shows(page, "#step-title", /Fall$/);
    await page.selectOption("#speed", "0.5");
    for (let times = 0; times < 2; times++) await page.click("#zoom-in");
    await pixels(page);
    const frames = await framesOfNext(page, 3);
    assert.equal(new Set(frames.map(({ picture }) => picture)).size > 1, moves);
    assert.ok(frames.every(({ share }) => share > 0.3));
  };
  flow(
    `a zoomed board is seen to turn, unless motion is reduced: ${reducedMotion}`,
    link({ pattern: "ties", rows: 20, step: 2 }),
    use,
    { reducedMotion },
  );
}

flow(
  "harmony adds up its pictures, keeps a picked pair, and turns under a resting mouse",
  link({ puzzle: "harmony" }),
  async (page) => {
    await shows(page, ".sum", /^548 \+ 442 \+ 358 \+ 423 = 1771$/);
    const plain = await pixels(page);
    await page.getByRole("row", { name: "(1 + 11) × 1 × 2 × 2" }).click();
    const lit = await pixels(page);
    await page.locator(".scroller tr").last().hover();
    assert.deepEqual([lit === plain, (await pixels(page)) === lit], [false, true]);
    await shows(page, "tr.lit", /48$/);
    await page.selectOption("#speed", "0.5");
    assert.ok(new Set((await framesOfNext(page, 3)).map(({ picture }) => picture)).size > 1);
    await shows(page, "#explanation", /dashed cross/);
  },
  { reducedMotion: "no-preference" },
);

flow(
  "a large picture lists few pairs at first, and zooms to a picked one",
  link({ puzzle: "harmony", pattern: "random", rows: 29 }),
  async (page) => {
    await shows(page, ".sum", /=/);
    assert.equal(await page.locator(".scroller tbody tr").count(), 40);
    await page.getByRole("button", { name: "List more pairs" }).tap();
    await page.locator(".scroller tbody tr").last().tap();
    await page.locator("#board.zoomed").waitFor();
  },
  PHONE,
);

flow(
  "a difference on a large board is zoomed to, and its boards zoom together",
  link({ pattern: "random", rows: 20 }),
  async (page) => {
    await shows(page, "#final-score", /\d/);
    const { trace } = await (
      await fetch(`${server.url}/21609?trace`, { method: "POST", body: await valueOf(page, "#input") })
    ).json();
    const board = trace.rounds[0].boards.removed;
    board[19][19] = board[19][19] === 1 ? 2 : 1;
    await fill(page, "#log", JSON.stringify(board));
    await page.click("#compare");
    await shows(page, "#difference", /1 cell differs, in row 19, column 19/);
    await page.locator("#difference canvas.zoomed").nth(2).waitFor();
    await page.locator("#difference").getByRole("button", { name: "Fit" }).click();
    await page.locator("#difference canvas.zoomed").first().waitFor({ state: "detached" });
  },
);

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

flow(
  "language and theme follow the browser, and a Korean user needs no English",
  link({ step: 1 }),
  async (page) => {
    await shows(page, "#step-title", /라운드 · 제거/);
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    await fill(page, "#input", "2 2\n1");
    await shows(page, "#input-notes", /2번째 줄/);
    assert.equal(
      (await page.textContent("#pane")).replace(/Safari|curl|Java(Script)?|Kotlin|Python/g, "").match(/[A-Za-z]{3,}/g),
      null,
    );
    await page.click("#language");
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
      await fill(page, "#output", "1");
      await page.press("#output", "Enter");
      await shows(page, "#verdict", /WA/);
      await reportOn(page, "javascript", "console.log([][0][0]);", "#run");
      await page.evaluate(axe.source);
      for (const pane of await page.locator("#panes button:visible").all()) {
        await pane.click();
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        assert.deepEqual(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
        );
        const overflowing = await page.$$eval("html, #pane", (all) =>
          all.filter((part) => part.scrollWidth > part.clientWidth),
        );
        assert.deepEqual(overflowing, []);
      }
    };
    flow(`${puzzle} has no serious axe finding and fits a ${name}`, link({ puzzle }), use, options);
  }
}

const behindProxy = (page) =>
  page.route("**/*", async (route) => {
    const { pathname, search } = new URL(route.request().url());
    if (!pathname.startsWith("/judge/")) return route.fulfill({ status: 404 });
    await route.fulfill({ response: await route.fetch({ url: server.url + pathname.replace("/judge", "") + search }) });
  });

flow(
  "the API browser and the page work below a prefix, without the internet",
  "/judge/docs",
  async (page) => {
    await page.locator("#operations-21609-solve_21609 .opblock-summary-control").click();
    await page.getByRole("button", { name: "Execute" }).click();
    await shows(page, ".live-responses-table pre", /"score": 77/);
    await page.goto(`${server.url}/judge/`);
    await solved(page, 77);
  },
  { before: behindProxy },
);

flow(
  "a browser that is too old is told so",
  "/",
  async (page) => {
    await shows(page, "#old-browser:visible", /too old.*Safari 16.4/s);
    assert.equal(await page.isVisible("main"), false);
  },
  { before: (page) => page.addInitScript(() => (CSS.supports = () => false)) },
);

/** Has the server seem to have a fourth puzzle, which is 16932 under another name. */
const withFourthPuzzle = (page) =>
  page.route(/\/(puzzles|fourth)\b/, async (route) => {
    const response = await route.fetch({ url: route.request().url().replace("fourth", "16932") });
    await route.fulfill({ response, body: (await response.text()).replaceAll('"id":"16932"', '"id":"fourth"') });
  });

flow(
  "a puzzle that has no view of its own is drawn plainly, and can be tested",
  link({ puzzle: "fourth" }),
  async (page) => {
    await solved(page, 10);
    await page.selectOption("#code-language", "javascript");
    assert.match(await reportOn(page, "javascript", await valueOf(page, "#code")), /^WA.*Your output\s+0/s);
  },
  { before: withFourthPuzzle },
);
