// Tests the workspace in Chromium: the editor, its languages and files, and the marks of a report.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  SHARED_RAINBOW,
  drop,
  fill,
  finishedReport,
  flows,
  holds,
  isInView,
  paste,
  reportOn,
  shows,
  solved,
  valueOf,
} from "./harness.js";
import { PROGRAMS } from "./programs.js";

const { flow: flowFrom } = await flows();
const flow = (name, use, options) => flowFrom(name, "/", use, options);

flow(
  "a laptop shows 25 lines of 80 columns beside the statement",
  async (page) => {
    await fill(page, "#code", `${"x".repeat(80)}\n`.repeat(24) + "x");
    const scrolls = (scroller) =>
      scroller.scrollHeight > scroller.clientHeight || scroller.scrollWidth > scroller.clientWidth;
    assert.equal(await page.$eval("#code-box .cm-scroller", scrolls), false);
    assert.ok(await isInView(page, "#summary"));
  },
  // This is what a browser's own bars leave of a 1366×768 screen.
  { viewport: { width: 1366, height: 650 } },
);

flow("it highlights, indents, matches brackets and searches", async (page) => {
  await fill(page, "#code", "");
  await page.keyboard.type("if len(a):\nb");
  await page.keyboard.press("Tab");
  await holds(page, "#code", "if len(a):\n        b");
  await shows(page, ".tok-keyword", "if");
  await page.keyboard.press("Control+f");
  await page.keyboard.type("(\n");
  await shows(page, ".cm-searchMatch-selected", "\\(");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft");
  await shows(page, ".cm-matchingBracket", "\\)");
});

flow("a Korean syllable is composed in place, and is undone as a whole", async (page) => {
  await fill(page, "#code", "# ");
  const devtools = await page.context().newCDPSession(page);
  for (const text of ["ㅎ", "하", "한"]) {
    await devtools.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    await page.waitForTimeout(text === "하" ? 900 : 50);
  }
  await devtools.send("Input.insertText", { text: "한" });
  await holds(page, "#code", "# 한");
  await page.click("#code-undo");
  await holds(page, "#code", "# ");
});

flow("each language keeps its own code, and a whole program goes to its language", async (page) => {
  await shows(page, "#code", /import sys/);
  await paste(page, "#code", PROGRAMS.cpp.right);
  await holds(page, "#code", PROGRAMS.cpp.right);
  assert.equal(await page.inputValue("#code-language"), "cpp");
  await drop(page, "#title", "Main.java", "class Main {}");
  await shows(page, "#code-notes", /cannot run this language/);
  await page.selectOption("#code-language", "cpp");
  await holds(page, "#code", PROGRAMS.cpp.right);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#code-download")]);
  assert.deepEqual(
    [download.suggestedFilename(), readFileSync(await download.path(), "utf8")],
    ["main.cpp", PROGRAMS.cpp.right],
  );
  await page.click("#code-clear");
  assert.match(await valueOf(page, "#code"), /Work out the answer here/);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#code-openFile")]);
  await chooser.setFiles({ name: "풀이.PY", mimeType: "text/plain", buffer: Buffer.from("\ufeffprint(1)\r\n") });
  await holds(page, "#code", "print(1)\n");
});

flow("a grid that is dropped outside the boxes is shown in the replay", async (page) => {
  await shows(page, "#rules", /Sample/);
  await drop(page, "#title", "input.txt", SHARED_RAINBOW);
  await Promise.all([solved(page, 9), shows(page, "#preview:visible", /dropped file/)]);
  assert.ok(await isInView(page, "#board"));
});

flow("Run waits for an input that was just typed, and says if it left one out", async (page) => {
  await page.selectOption("#code-language", "javascript");
  await fill(page, "#code", "console.table([[1, 2], [3, 10]]);");
  for (const [input, report] of [
    [SHARED_RAINBOW, /^WA Your input.*│ 1 {7}│ 3 │ 10 │/s],
    ["2 2\n1", /^Your input was left out.*row 1/s],
  ]) {
    await fill(page, "#input", input);
    await page.keyboard.press("Control+Shift+Enter");
    assert.match(await finishedReport(page), report);
  }
});

flow("a fault's line is marked, follows her edits, and is one click away", async (page) => {
  await reportOn(page, "javascript", `${"\n".repeat(80)}[][0][0];${"\n".repeat(80)}`);
  await page.press("#code", "Control+Home");
  await page.keyboard.press("Enter");
  await shows(page, "#stale:visible", /changed the code/);
  await page.click(".line-link");
  await Promise.all([shows(page, "#code:focus .faulty", /\[0\];/), shows(page, ".faulty-number", "82")]);
  await page.keyboard.type("// ");
  assert.equal(await page.locator("#code .faulty").count(), 0);
});

flow("Run shows her output, her stderr, the answer and the first wrong board", async (page) => {
  await fill(page, "#input", SHARED_RAINBOW);
  await solved(page, 9);
  const report = await reportOn(
    page,
    "javascript",
    `console.error("<b>hello</b>");\n${PROGRAMS.javascript.printing}`,
    "#run",
  );
  assert.match(
    report,
    /^WA Your input.*Answer\s+9\s+Your output\s+\[.*8\s+Standard error\s+<b>hello<\/b>.*First difference.*Sample 2$/s,
  );
});

flow("the whole loop works from the keyboard", async (page) => {
  const tabTo = async (selector) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 60, selector);
      await page.keyboard.press("Escape");
      await page.keyboard.press("Tab");
    }
  };
  await shows(page, "#rules", /Sample/);
  await tabTo("#code-language");
  await page.keyboard.type("JavaS");
  await tabTo("#code");
  await page.keyboard.type("null.x;\n");
  await page.keyboard.press("Control+Enter");
  assert.match(await finishedReport(page), /^RTE/);
  await tabTo(".line-link");
  await page.keyboard.press("Enter");
  await page.keyboard.type("//");
  await page.keyboard.press("Control+Shift+Enter");
  assert.match(await finishedReport(page), /The input in the box.*Sample 1/s);
});
