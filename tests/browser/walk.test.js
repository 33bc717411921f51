// Uses the page's controls in a random order that a seed fixes, while some of the server's replies are slow or fail.
// After every step, the test checks that the page has kept everything that was typed, and that everything it shows is
// true.

import assert from "node:assert/strict";
import { flows, holds, solved, textInBox, REPLAY, fill, openPane, valueOf } from "./harness.js";

const { server, flow } = await flows();
const STEPS = 250;
const INPUTS = {
  21609: ["2 2\n1 2\n0 2\n", "2 2\n1 1\n2 2\n", "2 2\n1 1\n2"],
  harmony: ["3\n1 1 1\n1 1 2\n1 1 1\n", "3\n1 1 1\n1 2 1\n1 1 1\n", "2\n1"],
  16932: ["2 2\n1 0\n0 1\n", "2 2\n1 0\n0 0\n", "2 2\n7"],
};
const TYPED = {
  output: ["9", "8", "3", "216"],
  log: [". 2\n. 2\n", "1 .\n. .\n9\n", "1 0\n0 2\n", "none"],
  code: ["print(1)", "print(2)"],
};

function seeded(seed) {
  const below = (count) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  return { below, pick: (items) => items[below(items.length)] };
}

const post = async (path, body) => (await fetch(`${server.url}/${path}`, { method: "POST", body })).json();

/** What the page shows at one moment. */
const look = (page) =>
  page.evaluate(`(() => {
    const boxes = ["input", "output", "log", "code"].map((id) => [id, (${textInBox})("#" + id)]);
    const results = ["final-score", "explanation", "verdict", "difference"];
    const texts = results.map((id) => [id, document.getElementById(id).textContent]);
    const isRefused = Boolean(document.querySelector("#input-notes .error"));
    return { ...Object.fromEntries([...boxes, ...texts]), isRefused };
  })()`);

async function assertTrue(puzzle, seen) {
  const { input, output, log } = seen;
  const { score } = await post(puzzle, `${input}\n`);
  assert.ok(
    seen["final-score"] === "–" ? seen.explanation === "" : seen["final-score"] === String(score),
    "the answer",
  );
  assert.ok(!seen.isRefused || score === undefined, "the input's error");
  if (/^(AC|WA)/.test(seen.verdict)) {
    assert.match(seen.verdict, output === String(score) ? /^AC/ : new RegExp(`^WA: \\D*${score}\\D`), "the verdict");
  }
  const claim = seen.difference.match(/^(?:(First difference|첫 차이)|Every board|읽은 격자)/);
  if (claim) {
    const { first_difference } = await post(`${puzzle}/diff`, JSON.stringify({ input, log }));
    assert.equal(
      first_difference === null ? "right" : first_difference && "wrong",
      claim[1] ? "wrong" : "right",
      "the comparison",
    );
  }
}

flow("nothing typed is lost and nothing stale is shown", REPLAY, async (page) => {
  await solved(page, 77);
  const [{ below, pick }, network] = [seeded(15), seeded(16)];
  await page.route(/\/(21609|harmony|16932)(\/judge|\/diff)?\?/, async (route) => {
    const [fate, delay] = [network.below(10), network.below(3) * network.below(200)];
    if (route.request().method() === "GET") return route.continue();
    await new Promise((resolve) => setTimeout(resolve, delay));
    await (fate === 0 ? route.abort() : fate === 1 ? route.fulfill({ status: 503 }) : route.continue()).catch(() => {});
  });

  let puzzle = "21609";
  const drafts = { 21609: {}, harmony: {}, 16932: {} };
  const type = (id, text) => fill(page, `#${id}`, (drafts[puzzle][id] = text));
  const press = (selector) => page.locator(selector).evaluate((button) => button.click());
  /** What replaces the input can be taken back. */
  const replaceAndRestore = async (replace, restore) => {
    await type("input", pick(INPUTS[puzzle]));
    await replace();
    await assertTrue(puzzle, await look(page));
    if ((await valueOf(page, "#input")) !== drafts[puzzle].input) await restore();
    await holds(page, "#input", drafts[puzzle].input);
  };
  const counterexample = () =>
    openPane(page, "replay").then(() => page.selectOption("#mistake", { index: 1 + below(5) }));
  const moves = [
    () => type("input", pick(INPUTS[puzzle])),
    ...Object.entries(TYPED).map(
      ([id, texts]) =>
        () =>
          type(id, pick(texts)),
    ),
    ...["#check button", "#check button", "#compare", "#retry", "#language", "#next", "#play"].map(
      (button) => () => press(button),
    ),
    () => page.click(`#puzzles button[value="${(puzzle = pick(Object.keys(drafts)))}"]`),
    () => replaceAndRestore(counterexample, () => press("#input-undo")),
    () => replaceAndRestore(counterexample, () => page.goBack()),
    () =>
      replaceAndRestore(
        () => press("#input-clear"),
        () => press("#input-undo"),
      ),
    () => below(3) || page.reload().then(() => page.locator("body:not([inert])").waitFor()),
    ...[100, 300, 600].map((time) => () => page.waitForTimeout(time)),
  ];

  const shown = new Set();
  for (let step = 0; step < STEPS; step++) {
    await pick(moves)();
    const seen = await look(page);
    for (const [id, text] of Object.entries(drafts[puzzle])) assert.equal(seen[id], text, `${id} at step ${step}`);
    await assertTrue(puzzle, seen);
    for (const part of ["explanation", "verdict", "difference"]) if (seen[part]) shown.add(part);
  }
  assert.equal(shown.size, 3);
});
