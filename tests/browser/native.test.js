// Tests that the page gives the verdict and the line that a judge would. Each program of habits.js is run on the page,
// and with this machine's own g++, CPython or Node.js.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { ANSWER, HABITS, INPUT } from "./habits.js";
import { RUNTIMES, flows, link, openPane, reportOn, solved, visit } from "./harness.js";

const { server, browser } = await flows({ GRIDJUDGE_RUNTIMES: RUNTIMES });
const folder = mkdtempSync(join(tmpdir(), "gridjudge-native-"));
after(() => rmSync(folder, { recursive: true }));
// Many judges run a program from the root folder, with its input in a file.
symlinkSync("/dev", join(folder, "dev"));
writeFileSync(join(folder, "input"), INPUT);

const shell = (command) => spawnSync("sh", ["-c", command], { cwd: folder, encoding: "utf8" });
const lastMatch = (text, pattern) => [...text.matchAll(pattern)].at(-1)?.[1];
/** The command that compiles main.cpp as C++17, or else as C++14, since judges offer both. */
const compileCpp = (flags) => `(g++ -w -std=gnu++17 ${flags} main.cpp || g++ -w -std=gnu++14 ${flags} main.cpp)`;

/** For each language: its file, the commands that check and run it, and where their messages name a line. */
const NATIVE = {
  python: {
    file: "main.py",
    build: "python3 -m py_compile main.py",
    run: "python3 main.py",
    lineIn: (messages) => lastMatch(messages, /main\.py"?, line (\d+)/g),
  },
  cpp: {
    file: "main.cpp",
    build: compileCpp("-O2 -o main"),
    run: "./main",
    // An optimised program does not say where it crashed, and it does not notice every bad access.
    locate:
      compileCpp("-g -fsanitize=address -D_GLIBCXX_ASSERTIONS -o checked") +
      " && ASAN_OPTIONS=handle_abort=1:detect_leaks=0 ./checked < input 2> stderr",
    lineIn: (messages) => messages.match(/main\.cpp:(\d+)/)?.[1],
  },
  javascript: {
    file: "main.js",
    build: "node --check main.js",
    run: "node main.js",
    lineIn: (messages) => messages.match(/main\.js:(\d+)/)?.[1],
  },
};

function judgeNatively(language, source) {
  const { file, build, run, locate, lineIn } = NATIVE[language];
  writeFileSync(join(folder, file), source);
  const built = shell(build);
  if (built.status !== 0) return { verdict: "CE", line: lineIn(built.stderr) };
  const { status, stdout } = shell(`${run} < input 2> stderr`);
  const verdict = status !== 0 ? "RTE" : stdout.trim() === ANSWER ? "AC" : "WA";
  if (locate) shell(locate);
  return { verdict, line: lineIn(readFileSync(join(folder, "stderr"), "utf8")) };
}

async function judgeOnThePage(page, language, source) {
  await openPane(page, "replay");
  const report = await reportOn(page, language, source, "#run-input");
  const [line] = await page.locator("#report .line-link span").allTextContents();
  return { report, verdict: report.match(/^\w+/)[0], line };
}

for (const [language, programsByVerdict] of Object.entries(HABITS)) {
  test(language, (context) =>
    visit(browser, server.url + link({ puzzle: 16932, input: INPUT }), {}, async (page) => {
      await solved(page, ANSWER);
      for (const [verdict, programs] of Object.entries(programsByVerdict)) {
        for (const [name, source] of Object.entries(programs)) {
          await context.test(`${verdict}: ${name}`, async () => {
            const native = judgeNatively(language, source);
            const { report, ...onThePage } = await judgeOnThePage(page, language, source);
            assert.equal(native.verdict, verdict === "SKIP" ? "AC" : verdict);
            if (verdict === "SKIP") assert.match(report, new RegExp(`^SKIP.*${name}`, "s"));
            else assert.deepEqual(onThePage, native, `${JSON.stringify([onThePage, native])}\n${report}`);
          });
        }
      }
    }),
  );
}
