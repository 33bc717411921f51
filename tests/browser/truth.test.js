// Tests that the page never shows a result that is out of date. For example, when the learner changes an answer, the
// verdict for the old answer must disappear, and a slow reply must not bring it back.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import {
  SHARED_RAINBOW,
  flows,
  link,
  pixels,
  shows,
  solved,
  startServer,
  visit,
  REPLAY,
  fill,
  openPane,
} from "./harness.js";

const { flow, browser } = await flows();
const check = (page, answer) => fill(page, "#output", answer).then(() => page.press("#output", "Enter"));
const compare = (page, log) => fill(page, "#log", log).then(() => page.click("#compare"));

flow("a wrong log's three boards go with it", link({ input: "3 5 1 1 2 5 5 5 3 -1 4" }), async (page) => {
  await solved(page, 13);
  await compare(page, "removed\n1 1 2\n. . .\n3 -1 4\nfallen\n1 1 2\n. . .\n3 -1 4\n");
  await shows(
    page,
    "#difference",
    /round 1, fall. 6 cells differ, the first in row 0, column 0.*Last rightExpectedYours.*Reread how blocks fall/,
  );
  await page.getByRole("button", { name: "Show this step in the replay" }).click();
  await shows(page, "#step-title", /Fall$/);
  await compare(page, "1 1 2\n. . .\n3 -1 4\n13\n");
  await shows(page, "#difference", /Every board is right/);
  assert.equal(await page.locator("#difference canvas").count(), 0);
  await compare(page, "1 1 2\n. . .\n3 -1 4\n\n. . .\n1 ");
  await shows(page, "#difference", /^the log ends inside a board/);
});

flow(
  "a verdict goes with its answer, and a slow one does not come back",
  link({ input: SHARED_RAINBOW }),
  async (page) => {
    await check(page, "9");
    await shows(page, "#verdict", /^AC/);
    await fill(page, "#output", "8");
    assert.equal(await page.textContent("#verdict"), "");
    const held = new Promise((resolve) => page.route("**/judge?*", resolve, { times: 1 }));
    await check(page, "9 ");
    const route = await held;
    await fill(page, "#output", "8");
    await Promise.all([page.waitForEvent("requestfinished"), route.continue()]);
    await page.waitForTimeout(100);
    assert.equal(await page.textContent("#verdict"), "");
  },
);

flow("an input with an error has no score, explanation or player, and cannot be copied", REPLAY, async (page) => {
  await solved(page, 77);
  await fill(page, "#input", "2 2\n1 2\n0");
  await Promise.all([
    shows(page, "#input-notes", /row 2 has 1 number; expected 2$/),
    shows(page, "#input-card .faulty-number", "3"),
    solved(page, "–"),
  ]);
  assert.deepEqual([await page.textContent("#explanation"), await page.locator(".player[inert]").count()], ["", 1]);
  await page.click("#copy-curl");
  await shows(page, "#toast", /Correct the input first/);
  await fill(page, "#input", '{"grid": [[1, 2], [0, 2]], "trace": false}');
  await solved(page, 9);
  assert.equal(await page.locator(".faulty").count(), 0);
});

flow("the generator's error stands under the generator, and locks nothing", link({ puzzle: 16932 }), async (page) => {
  await solved(page, 10);
  for (const [fields, cause] of [
    [{ rows: "5000", cols: "5000" }, /10240000 cells/],
    [{ rows: "3", cols: "3", seed: "" }, /^“Seed” needs a whole number/],
  ]) {
    await openPane(page, "replay");
    for (const [id, value] of Object.entries(fields)) await page.fill(`#${id}`, value);
    await page.click("#generate button");
    await shows(page, "#pick-notes", cause);
    await check(page, "10");
    await shows(page, "#verdict", /^AC/);
  }
  await openPane(page, "replay");
  await page.fill("#seed", "1");
  await page.selectOption("#pattern", "single-zero");
  await page.click("#generate button");
  await solved(page, 9);
  assert.equal(await page.textContent("#pick-notes"), "");
});

flow(
  "no mistake is ruled out on a grid where none was tried",
  link({ puzzle: 16932, pattern: "single-zero", rows: 31 }),
  async (page) => {
    await check(page, "962");
    await shows(page, "#verdict", /not tried on a grid this large/);
  },
);

flow(
  "one number is only a weak hint, and its counterexample takes the focus",
  link({ input: "2 3 3 1 0 1" }),
  async (page) => {
    await check(page, "8");
    await shows(page, "#verdict", /WA: the answer is 9.*weak hint.*real diagnosis/);
    await page.click("#verdict summary");
    await page.getByRole("button", { name: "Open its counterexample" }).first().click();
    await shows(page, "#input-notes", /a program prints 8/);
    assert.equal(await page.evaluate(() => document.activeElement.id), "board");
  },
);

flow(
  "a labelling is called one, and is drawn alike with any mark for empty",
  link({ puzzle: 16932, input: "2 4 1 1 0 1 1 0 0 1" }),
  async (page) => {
    const drawn = [];
    for (const empty of ["0", "-1"]) {
      await compare(page, "2 2 . 3\n4 . . 3\n1\n".replaceAll(".", empty));
      await shows(page, "#difference", /shape numbers. 1 cell differs/);
      drawn.push(await pixels(page, "#difference figure:last-child canvas"));
    }
    assert.equal(drawn[0], drawn[1]);
  },
);

flow("a server that hangs gets a message", REPLAY, async (page) => {
  await solved(page, 77);
  await page.route("**/21609?*", () => {});
  await page.evaluate(
    () =>
      (AbortSignal.timeout = (
        (timeout) => (time) =>
          timeout.call(AbortSignal, time / 50)
      )(AbortSignal.timeout)),
  );
  await fill(page, "#input", SHARED_RAINBOW);
  await shows(page, "#trouble-text", /not answering/);
});

flow("a bad input after a change of puzzle has no board", REPLAY, async (page) => {
  const isBlank = () =>
    page.$eval("#board", (board) => !board.getContext("2d").getImageData(0, 0, 999, 999).data.some(Boolean));
  await fill(page, "#input", "2 2\n1");
  await page.click("#puzzles [value=harmony]");
  await solved(page, 1771);
  await pixels(page);
  assert.equal(await isBlank(), false);
  await page.click('#puzzles [value="21609"]');
  await shows(page, "#input-notes", /row 1/);
  assert.equal(await isBlank(), true);
});

flow("in an outage a link can be copied, and the alert goes by itself", REPLAY, async (page) => {
  await solved(page, 77);
  await page.route("**/21609?*", (route) => route.abort());
  await fill(page, "#input", SHARED_RAINBOW);
  await shows(page, "#trouble-text", /cannot be reached/);
  await page.click("#copy-link");
  await shows(page, "#toast", "Copied.");
  await page.unroute("**/21609?*");
  await page.locator("#trouble").waitFor({ state: "hidden" });
  await solved(page, 9);
});

flow("markup stays text", REPLAY, async (page) => {
  const markup = "<img src=x id=injected>";
  await solved(page, 77);
  await fill(page, "#input", `${markup}\n${SHARED_RAINBOW}`);
  await shows(page, "#input-notes", /<img src=x id=injected>/);
  await compare(page, `${markup}\n<b> 2\n<b> 2\n`);
  await shows(page, "#difference", /First difference/);
  assert.equal(await page.locator("#injected, main b").count(), 0);
});

test("the right token is taken after a wrong one, and stays out of links", async (context) => {
  const guarded = await startServer({ GRIDJUDGE_TOKEN: "s3cret" });
  context.after(guarded.stop);
  await visit(browser, guarded.url + REPLAY, {}, async (page) => {
    for (const [hint, token] of [
      [/this tab only/, "wrong"],
      [/did not accept/, "s3cret"],
    ]) {
      await shows(page, "#token-hint:visible", hint);
      await page.keyboard.type(`${token}\n`);
    }
    await solved(page, 77);
    await page.click("#copy-curl");
    await shows(page, "#toast", /Set GRIDJUDGE_TOKEN/);
    const command = await page.evaluate(() => navigator.clipboard.readText());
    assert.doesNotMatch(page.url() + command, /s3cret/);
    assert.equal(JSON.parse(execSync(command, { env: { ...process.env, GRIDJUDGE_TOKEN: "s3cret" } })).score, 77);
  });
});
