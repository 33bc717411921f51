// Tests that the page never loses what a learner has typed. The work must survive a reload, a change of puzzle, Back
// and Forward, a second tab and a server outage. When something replaces the work, the learner must be able to undo
// that.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  PHONE,
  SHARED_RAINBOW,
  drop,
  flows,
  holds,
  link,
  paste,
  pixels,
  reportOn,
  shows,
  solved,
  REPLAY,
  fill,
  openPane,
  valueOf,
} from "./harness.js";

const { server, flow } = await flows();
const ones = (side) => `${side} ${side}\n${`${"1 ".repeat(side - 1)}0\n`.repeat(side)}`;
const tab = (page, puzzle) => page.click(`#puzzles button[value="${puzzle}"]`);

flow("each puzzle keeps its input, answer, log and code, across switching and a reload", REPLAY, async (page) => {
  await solved(page, 77);
  const typed = { "#input": SHARED_RAINBOW, "#output": "8", "#log": "1 2", "#code": "print(8)" };
  for (const [box, text] of Object.entries(typed)) await fill(page, box, text);
  await tab(page, "harmony");
  await solved(page, 1771);
  assert.match(await valueOf(page, "#code"), /^import sys.*n = int/s);
  await page.reload();
  await solved(page, 1771);
  await tab(page, "21609");
  for (const [box, text] of Object.entries(typed)) await holds(page, box, text);
});

flow("Back and Forward go through puzzles, cases and counterexamples", REPLAY, async (page) => {
  await solved(page, 77);
  await fill(page, "#input", "2 2\n1 1\n2 2\n");
  await page.selectOption("#case", "one-color-20x20");
  await solved(page, 160000);
  await page.selectOption("#mistake", "rainbow-stays-visited");
  await shows(page, "#input-notes", /with this mistake a program prints 8/);
  await tab(page, "harmony");
  await solved(page, 1771);
  for (const score of [9, 160000, 8]) await page.goBack().then(() => solved(page, score));
  await holds(page, "#input", "2 2\n1 1\n2 2\n");
  assert.equal(await page.isVisible("#preview"), false);
  for (const score of [160000, 9, 1771]) await page.goForward().then(() => solved(page, score));
});

flow(
  "an input with an error, and one of 1000×1000, are there after a reload",
  link({ puzzle: 16932 }),
  async (page) => {
    await solved(page, 10);
    await fill(page, "#input", "2 2\n1");
    await page.reload();
    await holds(page, "#input", "2 2\n1");
    await fill(page, "#input", ones(1000));
    await solved(page, 999001);
    await page.reload();
    await solved(page, 999001);
  },
);

flow(
  "a double click zooms and edits nothing, even while editing",
  link({ puzzle: 16932, pattern: "single-zero", rows: 300 }),
  async (page) => {
    await solved(page, 90000);
    const whole = await pixels(page);
    for (const isEditing of [false, true]) {
      if (isEditing) await page.click("#edit");
      await page.click("#zoom-fit");
      await page.dblclick("#board");
      assert.notEqual(await pixels(page), whole);
      assert.equal(await page.inputValue("#pattern"), "single-zero");
      await shows(page, "#input-notes", /./);
    }
  },
);

flow(
  "a tap edits only when asked to, by touch or keys, and can be undone",
  link({ puzzle: 16932, input: "3 3 1 0 1 0 0 0 0 0 0" }),
  async (page) => {
    await solved(page, 3);
    await page.tap("#board");
    await holds(page, "#input", "3 3 1 0 1 0 0 0 0 0 0");
    await page.tap("#edit");
    await page.tap("#board");
    await solved(page, 4);
    await page.focus("#board");
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await holds(page, "#input", "3 3\n1 0 1\n0 1 0\n0 1 0\n");
    for (const [button, score] of [
      ["undo", 4],
      ["undo", 3],
      ["redo", 4],
    ])
      await page.tap(`#input-${button}`).then(() => solved(page, score));
  },
  PHONE,
);

flow("in an outage the old board cannot overwrite a paste, and a retry solves it", REPLAY, async (page) => {
  await solved(page, 77);
  await page.click("#edit");
  await page.route("**/21609?*", (route) => route.abort());
  await fill(page, "#input", SHARED_RAINBOW);
  await shows(page, "#trouble-text", /cannot be reached/);
  await page.click("#board");
  assert.equal(await valueOf(page, "#input"), SHARED_RAINBOW);
  await page.unroute("**/21609?*");
  await page.click("#retry");
  await solved(page, 9);
});

flow("a dropped file fills the box that it is dropped on, in UTF-16 too", REPLAY, async (page) => {
  await solved(page, 77);
  await drop(page, "#log", "log.txt", "1 2\n");
  await drop(page, "#board", "main.py", "print(1)");
  await Promise.all([holds(page, "#log", "1 2\n"), holds(page, "#code", "print(1)"), solved(page, 77)]);
  await drop(page, "#input", "input.txt", Buffer.from(`\ufeff${SHARED_RAINBOW}`, "utf16le"));
  await holds(page, "#input", SHARED_RAINBOW);
});

flow("the results stay when the language changes", link({ input: SHARED_RAINBOW, step: 1 }), async (page) => {
  await fill(page, "#output", "8");
  await page.press("#output", "Enter");
  await fill(page, "#log", ". 2\n. 2\n");
  await page.click("#compare");
  await Promise.all([shows(page, "#verdict", /^WA/), shows(page, "#difference", /Reread/)]);
  await page.click("#language");
  await Promise.all([shows(page, "#verdict", /무지개 블록을/), shows(page, "#difference", /살펴보세요/)]);
  await openPane(page, "replay");
  await shows(page, "#step-title", /제거/);
});

flow("a paste takes the example's place, and Clear can be undone", REPLAY, async (page) => {
  await solved(page, 77);
  await page.click("#input");
  await paste(page, "#input", "2 2 1 1 2 2");
  await solved(page, 8);
  await fill(page, "#input", SHARED_RAINBOW);
  await page.click("#input-clear");
  await holds(page, "#input", "");
  await page.click("#input-undo");
  await holds(page, "#input", SHARED_RAINBOW);
});

flow("a sample, a case, a mistake and a failing input are only shown", REPLAY, async (page) => {
  const mine = "2 2\n1 1\n2 2\n";
  await fill(page, "#input", mine);
  for (const [show, name] of [
    [() => page.selectOption("#case", "one-color-20x20"), /case of the suite/],
    [() => page.selectOption("#mistake", "rainbow-stays-visited"), /counterexample/],
    [() => openPane(page, "problem").then(() => page.click("#rules button")), /a sample/],
    [() => reportOn(page, "javascript", "console.log(0)"), /your program failed on/],
  ]) {
    await show();
    await shows(page, "#preview:visible", name);
    const later = await page.context().newPage();
    await later.goto(server.url);
    await holds(later, "#input", mine);
    await later.close();
    await page.click("#own-input");
    await holds(page, "#input", mine);
  }
});

flow("a paste goes where the focus is, and replaces only what is selected", REPLAY, async (page) => {
  await page.selectOption("#mistake", "rainbow-stays-visited");
  await solved(page, 9);
  for (const key of ["Control+Home", "ArrowDown", "Shift+End"]) await page.press("#input", key);
  await paste(page, "#input", "2 2");
  await holds(page, "#input", "2 2\n2 2\n0 2\n");

  await openPane(page, "check");
  await page.click("#log-clear");
  await paste(page, ":focus", "1 2\n3 4");
  await openPane(page, "problem");
  await paste(page, "#problem-card", "see you at 10:30");
  await Promise.all([holds(page, "#log", "1 2\n3 4"), holds(page, "#input", "2 2\n2 2\n0 2\n")]);
});

flow("the browser is asked to keep her work", REPLAY, async (page) => {
  await page.evaluate(() => (navigator.storage.persist = async () => (window.wasAsked = true)));
  await fill(page, "#input", SHARED_RAINBOW);
  await page.waitForFunction(() => window.wasAsked);
});

flow("no link, and no step back, changes what is stored", REPLAY, async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await fill(page, "#input", "2 2\n1 1\n2 2\n");
  await tab(page, "harmony");
  await fill(other, "#input", SHARED_RAINBOW);
  await page.goBack();
  await solved(page, 9);
  for (const [fields, score] of [
    [{ case: "one-color-20x20", step: 1 }, 160000],
    [{ puzzle: "Harmony", input: "3 1 1 1 1 1 2 1 1 1" }, 216],
    [{ puzzle: "unknown", input: "2 1 1 1 1 1" }, 16],
  ]) {
    await page.goto("about:blank");
    await page.goto(server.url + link(fields));
    await solved(page, score);
  }
  await other.reload();
  await holds(other, "#input", SHARED_RAINBOW);
  await page.click("#own-input");
  await holds(page, "#input", SHARED_RAINBOW);
});

const faults = {
  refused: () =>
    ["localStorage", "sessionStorage", "indexedDB"].forEach((name) =>
      Object.defineProperty(window, name, { get: () => null.denied }),
    ),
  full: () => (IDBObjectStore.prototype.put = () => null.full),
};
for (const [name, fault] of Object.entries(faults)) {
  const use = async (page) => {
    await solved(page, 77);
    await fill(page, "#input", SHARED_RAINBOW);
    await Promise.all([solved(page, 9), shows(page, "#unsaved:visible", /not saving/)]);
  };
  flow(`with storage ${name}, the page works and says so`, REPLAY, use, {
    before: (page) => page.addInitScript(fault),
  });
}

flow(
  "the language and theme that the release saved still hold",
  REPLAY,
  async (page) => {
    await shows(page, "#step-title", /라운드/);
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  },
  {
    before: (page) =>
      page.addInitScript(() => Object.assign(localStorage, { "gridjudge.language": "ko", "gridjudge.theme": "dark" })),
  },
);

flow("a second tab shows the same work, and overwrites none", REPLAY, async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await Promise.all([solved(page, 77), solved(other, 77)]);
  await fill(page, "#input", SHARED_RAINBOW);
  await solved(other, 9);
  await other.selectOption("#case", "one-color-20x20");
  await solved(other, 160000);
  await page.reload();
  await holds(page, "#input", SHARED_RAINBOW);
});

flow("Ctrl+Z undoes the last change in the place that has the focus", REPLAY, async (page) => {
  const undo = () => page.keyboard.press("Control+z");
  await fill(page, "#code", "print('mine')");
  await fill(page, "#input", SHARED_RAINBOW);
  for (const key of ["Control+End", "Backspace", "Backspace", "Backspace"]) await page.keyboard.press(key);
  await holds(page, "#input", "2 2\n1 2\n0");
  await undo();
  await holds(page, "#input", SHARED_RAINBOW);

  await solved(page, 9);
  await page.click("#edit");
  await page.focus("#board");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await holds(page, "#input", "2 2\n1 2\n0 -1\n");
  await page.click("#generate button");
  await page.locator("#board:focus").waitFor();
  await undo();
  await holds(page, "#input", "2 2\n1 2\n0 -1\n");
  await undo();
  await Promise.all([holds(page, "#input", SHARED_RAINBOW), holds(page, "#code", "print('mine')")]);

  await page.press("#code", "Control+a");
  await page.keyboard.type("typed");
  await page.reload();
  await page.press("#code", "Control+z");
  await holds(page, "#code", "print('mine')");
  await page.keyboard.press("Control+y");
  await holds(page, "#code", "typed");
});

/** Fills the database with the records that were read from a release's, after its page had been used. */
function storeAsReleaseDid(page, commit) {
  const stored = JSON.parse(readFileSync(new URL(`stored-by-${commit}.json`, import.meta.url)));
  return page.evaluate(async ({ version, store, keyPath, records }) => {
    const opening = indexedDB.open("gridjudge", version);
    opening.onupgradeneeded = () => {
      const created = opening.result.createObjectStore(store, { keyPath });
      for (const record of records) created.put(record);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, stored);
}

flow("the work that 481e4f6 has stored opens whole, with its undo", "/app/icon.svg", async (page) => {
  await storeAsReleaseDid(page, "481e4f6");
  await page.goto(server.url + link({ puzzle: 21609, view: "check" }));
  await Promise.all([holds(page, "#output", "8"), holds(page, "#log", "a log"), solved(page, 9)]);
  await holds(page, "#code", "console.log(0) // 둘째");
  await page.selectOption("#code-language", "python");
  await holds(page, "#code", "print('first')");
  // That release stored a picked input in place of hers.
  await page.click("#input-undo");
  await holds(page, "#input", "2 2\n1 1\n2 2\n");
});

flow("the work that e08a1b8 has stored opens whole, with its undo", "/app/icon.svg", async (page) => {
  await storeAsReleaseDid(page, "e08a1b8");
  await page.goto(server.url + link({ puzzle: 21609, view: "check" }));
  await Promise.all([holds(page, "#output", "8"), holds(page, "#log", "second log")]);
  assert.equal(await page.inputValue("#code-language"), "javascript");
  for (const [box, latest, earlier] of [
    ["#code", "console.log(0) // 둘째", "print('first')"],
    ["#input", "2 2\n1 1\n2 2\n", SHARED_RAINBOW],
    ["#log", "second log", "first log"],
  ]) {
    await holds(page, box, latest);
    await page.click(`${box}-undo`);
    await holds(page, box, earlier);
  }
  await tab(page, "harmony");
  await holds(page, "#code", "int main() {}");
  assert.equal(await page.inputValue("#code-language"), "cpp");
  await tab(page, "16932");
  await Promise.all([solved(page, 81), holds(page, "#pattern", "single-zero")]);
});
