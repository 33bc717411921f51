// Tests the page's state and its actions, which are in src/web/state. They are plain functions, so these tests need no
// browser and no server. It also checks that the page recognises a program's language, and that every text has a Korean
// version.
//
//   node --test tests/browser/state.test.js

import assert from "node:assert/strict";
import { test } from "node:test";
import { recognise } from "../../src/web/code/languages.js";
import { lineNow } from "../../src/web/code/lines.js";
import { EMPTY_DRAFT, historyOf, replace, travel } from "../../src/web/state/draft.js";
import { edit, moveInputToCode, typeAnswer, undoOrRedo } from "../../src/web/state/editing.js";
import { finishJob, startTest } from "../../src/web/state/job.js";
import { finishPick, open, pick, preview, switchTo } from "../../src/web/state/navigation.js";
import { ask, fetched, fetching, keyOf, missing, resultOf, retry } from "../../src/web/state/results.js";
import { draftOf, initial, set, sourceOf } from "../../src/web/state/state.js";
import { en } from "../../src/web/text/en.js";
import { ko } from "../../src/web/text/ko.js";

const START = initial({ language: "en", theme: "light", puzzle: "21609", drafts: {} });
const after = (state, ...changes) => changes.reduce((current, change) => change(current), state);
const reply = (name, outcome) => (state) =>
  after(state, fetching(name), fetched(name, keyOf(state, name), state.language, outcome), finishPick);
const SOLVED = after(
  START,
  reply("about", { value: {} }),
  edit("source", "1 1 1"),
  reply("game", { value: { input: "1 1\n1\n" } }),
);
const CHECKED = after(SOLVED, typeAnswer("0"), ask("check"), reply("check", { value: "AC" }));

test("a result goes with whatever it was made from, and stays otherwise", () => {
  const ending = [typeAnswer("8"), edit("source", "1 1 0"), switchTo("16932")];
  const keeping = [edit("log", "1"), edit("python", "print(0)"), set({ language: "ko" })];
  for (const change of ending) assert.equal(resultOf(change(CHECKED), "check"), undefined);
  for (const change of keeping) assert.equal(resultOf(change(CHECKED), "check").value, "AC");
});

test("a late reply cannot land on newer state", () => {
  const asked = after(SOLVED, typeAnswer("9"), ask("check"), fetching("check"));
  const late = fetched("check", keyOf(asked, "check"), "en", { value: "of 9" });
  const again = after(asked, typeAnswer("8"), ask("check"));
  assert.equal(resultOf(late(again), "check"), undefined);
  assert.equal(resultOf(after(again, fetching("check"), late), "check").value, undefined);
});

test("another language or a retry fetches again, and the value stays meanwhile", () => {
  const switched = set({ language: "ko" })(CHECKED);
  assert.ok(missing(switched).includes("check"));
  const failed = reply("check", { outage: "busy" })(switched);
  assert.deepEqual([resultOf(failed, "check").value, missing(failed).includes("check")], ["AC", false]);
  assert.ok(missing(retry(failed)).includes("check"));
});

test("a refused recipe leaves the input alone, and typing overtakes one on its way", () => {
  const picked = pick({ case: "x", seed: "-1" })(SOLVED);
  const refused = reply("picked", { refusal: { detail: "no" } })(picked);
  assert.deepEqual([draftOf(refused), resultOf(refused, "game")], [draftOf(SOLVED), resultOf(SOLVED, "game")]);
  const late = fetched("picked", keyOf(picked, "picked"), "en", { value: "made" });
  assert.equal(
    draftOf(after(picked, fetching("picked"), edit("source", "mine"), late, finishPick)).source.text,
    "mine",
  );
});

test("a program in the input's box is never sent", () => {
  const pasted = edit("source", "n = int(input())")(SOLVED);
  assert.equal(keyOf(pasted, "game"), null);
  const { python: code, source } = draftOf(moveInputToCode(pasted));
  assert.deepEqual([code, source.text], ["n = int(input())", "1 1 1"]);
});

test("a test outlasts an edit, and its failing input is remembered and only shown", () => {
  const running = after(SOLVED, edit("python", "print(0)"), startTest, edit("python", "print(1)"));
  const done = finishJob(running.job.id, [{ state: "s", input: "2 2" }])(running);
  assert.deepEqual([done.job.code, draftOf(done).lastFailure, sourceOf(done).text], ["print(0)", "2 2", "2 2"]);
  assert.equal(draftOf(done).source.text, "1 1 1");
});

test("a test leaves alone an input that was typed while it ran", () => {
  const running = startTest(SOLVED);
  const done = after(running, edit("source", "2 2"), finishJob(running.job.id, [{ input: "3 3" }]));
  assert.equal(draftOf(done).source.text, "2 2");
});

test("a link's input is stored only if she edits it, and her own is then two steps back", () => {
  const linked = open({ puzzle: "21609", source: { text: "2 2" }, step: 0 })(SOLVED);
  assert.deepEqual([sourceOf(linked).text, linked.drafts], ["2 2", SOLVED.drafts]);
  const undone = after(linked, edit("source", "2 2 1"), undoOrRedo("source", "past"));
  assert.deepEqual([sourceOf(undone).text, sourceOf(undoOrRedo("source", "past")(undone)).text], ["2 2", "1 1 1"]);
});

test("a line is followed until it is changed", () => {
  assert.deepEqual([lineNow("a\nb\na", "x\r\na\r\nb\r\na\r\n", 2), lineNow("a\nb", "a\nB", 2)], [3, undefined]);
  assert.equal(lineNow("a\nb\na\nc", "a\nb\nA\nc", 3), undefined);
});

test("no input that she has not written changes her draft, and hers is one step away", () => {
  const picked = (state) => after(state, pick({ case: "x", seed: "0" }), reply("picked", { value: "2 2" }));
  for (const show of [preview({ text: "2 2", from: "sample" }), picked]) {
    const shown = after(SOLVED, show, show);
    assert.deepEqual([sourceOf(shown).text, draftOf(shown)], ["2 2", draftOf(SOLVED)]);
    assert.equal(sourceOf(undoOrRedo("source", "past")(shown)).text, "1 1 1");
  }
});

test("what was undone can be redone, and a history has a bounded size", () => {
  const undone = travel(replace(replace(EMPTY_DRAFT, "log", "a"), "log", "b"), "log", "past");
  assert.deepEqual([undone.log, travel(undone, "log", "future").log], ["a", "b"]);
  const large = Array.from({ length: 30 }, (_, index) => String(index).padEnd(2_000_000));
  const logged = large.reduce((draft, log) => replace(draft, "log", log), EMPTY_DRAFT);
  assert.deepEqual(historyOf(logged, "log").past, large.slice(-17, -1));
});

test("a language is recognised by its own words, and an input is none", () => {
  const samples = {
    python: "# include the border\nimport sys  # same as std::queue\nprint(1)",
    cpp: "#include <stdio.h>\n#include <queue>\nint main() {}",
    c: '#include <stdio.h>\nint main() { printf("1"); }',
    javascript: "import fs from 'fs';\nconsole.log(1)",
    java: "import java.util.*;\nclass Main {}",
    kotlin: "import java.io.*\nfun main() {}",
    other: 'package main\nimport "fmt"',
  };
  for (const [language, code] of Object.entries(samples)) assert.equal(recognise(code), language);
  for (const input of ["2 2\n1 0\n0 1", "const input = [[1, 0]];", "예제 입력 1\n1 1\n1"])
    assert.equal(recognise(input), null);
});

test("every text has a Korean one", () => {
  const leaves = (words, path) =>
    typeof words === "object"
      ? Object.entries(words).flatMap(([key, part]) => leaves(part, `${path}.${key}`))
      : [[path, String(words)]];
  const korean = new Map(leaves(ko, ""));
  const untranslated = leaves(en, "").filter(([path, words]) => words && !/[가-힣]/.test(korean.get(path) ?? ""));
  assert.deepEqual(
    untranslated.map(([path]) => path),
    [".otherLanguage"],
  );
});
