// Tests the page's state and its actions, which are in src/web/state. They are plain functions, so these tests need no
// browser and no server. It also checks that the page recognises a program's language, and that every text has a Korean
// version.
//
//   node --test tests/browser/state.test.js

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY_DRAFT, replace, travel } from "../../src/web/state/draft.js";
import { draftOf, keyOf, missing, resultOf, testOf } from "../../src/web/state/results.js";
import { actions, initial } from "../../src/web/state/state.js";
import { recognise } from "../../src/web/tester/language.js";
import { en } from "../../src/web/text/en.js";
import { ko } from "../../src/web/text/ko.js";

const START = initial({ language: "en", theme: "light", puzzle: "21609", drafts: {} });
const after = (state, ...changes) => changes.reduce((current, change) => change(current), state);
const reply = (name, outcome) => (state) =>
  after(state, actions.fetching(name), actions.fetched(name, keyOf(state, name), state.language, outcome));
const SOLVED = after(START, actions.type("source", "1 1 1"), reply("game", { value: { input: "1 1\n1\n" } }));
const CHECKED = after(SOLVED, actions.type("answer", "0"), actions.ask("check"), reply("check", { value: "AC" }));

test("a result goes with whatever it was made from, and stays otherwise", () => {
  const ending = [actions.type("answer", "8"), actions.type("source", "1 1 0"), actions.switchTo("16932")];
  const keeping = [actions.type("log", "1"), actions.type("code", "print(0)"), actions.set({ language: "ko" })];
  for (const change of ending) assert.equal(resultOf(change(CHECKED), "check"), undefined);
  for (const change of keeping) assert.equal(resultOf(change(CHECKED), "check").value, "AC");
});

test("a late reply cannot land on newer state", () => {
  const asked = after(SOLVED, actions.type("answer", "9"), actions.ask("check"), actions.fetching("check"));
  const late = actions.fetched("check", keyOf(asked, "check"), "en", { value: "of 9" });
  const again = after(asked, actions.type("answer", "8"), actions.ask("check"));
  assert.equal(resultOf(late(again), "check"), undefined);
  assert.equal(resultOf(after(again, actions.fetching("check"), late), "check").value, undefined);
});

test("another language or a retry fetches again, and the value stays meanwhile", () => {
  const switched = actions.set({ language: "ko" })(CHECKED);
  assert.ok(missing(switched).includes("check"));
  const failed = reply("check", { outage: "busy" })(switched);
  assert.deepEqual([resultOf(failed, "check").value, missing(failed).includes("check")], ["AC", false]);
  assert.ok(missing(actions.retry()(failed)).includes("check"));
});

test("a refused recipe leaves the input alone, and typing overtakes one on its way", () => {
  const picked = actions.pick({ case: "x", seed: "-1" })(SOLVED);
  const refused = reply("picked", { refusal: { detail: "no" } })(picked);
  assert.deepEqual([draftOf(refused), resultOf(refused, "game")], [draftOf(SOLVED), resultOf(SOLVED, "game")]);
  const late = actions.fetched("picked", keyOf(picked, "picked"), "en", { value: "made" });
  assert.equal(
    draftOf(after(picked, actions.fetching("picked"), actions.type("source", "mine"), late)).source.text,
    "mine",
  );
});

test("a program in the input's box is never sent", () => {
  const pasted = actions.replace("source", "n = int(input())")(SOLVED);
  assert.equal(keyOf(pasted, "game"), null);
  const { code, source } = draftOf(actions.moveToCode()(pasted));
  assert.deepEqual([code, source.text], ["n = int(input())", "1 1 1"]);
});

test("a test ends with its code, and a failing input is remembered and can be undone", () => {
  const running = after(SOLVED, actions.type("code", "print(0)"), actions.startTest());
  const done = actions.tested(running.test.id, { state: "s", failure: "2 2", log: "" });
  assert.equal(testOf(after(running, actions.type("code", "print(1)"), done)), null);
  const edited = after(running, done, actions.type("code", "print(1)"));
  assert.deepEqual([testOf(edited), draftOf(edited).lastFailure, draftOf(edited).source.text], [null, "2 2", "2 2"]);
  assert.equal(draftOf(actions.travel("source", "past")(edited)).source.text, "1 1 1");
});

test("a test leaves alone an input that was typed while it ran", () => {
  const running = actions.startTest()(SOLVED);
  const done = after(running, actions.type("source", "2 2"), actions.tested(running.test.id, { failure: "3 3" }));
  assert.equal(draftOf(done).source.text, "2 2");
});

test("any number of picks leaves a typed input within reach", () => {
  const picks = Array.from({ length: 300 }, (_, index) => actions.show({ text: String(index) }));
  assert.equal(draftOf(after(SOLVED, ...picks)).past.source[0].text, "1 1 1");
});

test("undoing keeps what was typed, and holds a bounded amount", () => {
  const undone = travel(replace(replace(EMPTY_DRAFT, "code", "a"), "code", "b"), "code", "past");
  assert.deepEqual([undone.code, travel(undone, "code", "future").code], ["a", "b"]);
  assert.deepEqual(replace(undone, "code", "c").past.code, ["b", "a"]);
  const large = Array.from({ length: 30 }, (_, index) => String(index).padEnd(2_000_000));
  assert.equal(large.reduce((draft, log) => replace(draft, "log", log), EMPTY_DRAFT).past.log.length, 8);
});

test("a language is recognised by its own words, and an input is none", () => {
  const samples = {
    python: "# include the border\nimport sys\nprint(1)",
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
