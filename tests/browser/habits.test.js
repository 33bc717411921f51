// Tests that every driver gives the verdict of the plain toolchain, on each program in habits/. The page must also name
// the same line. Only the page may say SKIP, and only where the table says so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ANSWER, INPUT, habitsOf } from "./habits/index.js";
import { BINARY, RUNTIMES, flows, link, openPane, reportOn, solved, visit } from "./harness.js";
import { TOOLCHAINS, inFolderWith, judgePlainly } from "./plain.js";

const { server, browser } = await flows({ GRIDJUDGE_RUNTIMES: RUNTIMES });

const verdictIn = (text) => text.match(/^(AC|WA|RTE|TLE|MLE|CE|SKIP)\b/m)?.[1] ?? text;

function judgeWithTheCommand(language, source) {
  const command = `"${BINARY}" test harmony ${TOOLCHAINS[language].file} --json`;
  return inFolderWith(language, source, (shell) => JSON.parse(shell(command).stdout));
}

function judgeWithTheJavaDriver(source) {
  const command = `curl -sSO ${server.url}/harmony/GridJudge.java && java GridJudge.java Main.java`;
  return inFolderWith("java", source, (shell) => verdictIn(shell(command).stdout));
}

async function judgeOnThePage(page, language, source) {
  await openPane(page, "replay");
  const report = await reportOn(page, language, source, "#run-input");
  const [line] = await page.locator("#report .line-link span").allTextContents();
  return { report, verdict: verdictIn(report), line };
}

test("the table has at least 120 programs", () => assert.ok(Object.keys(TOOLCHAINS).flatMap(habitsOf).length >= 120));

for (const [language, { lineIn }] of Object.entries(TOOLCHAINS)) {
  test(language, (context) =>
    visit(browser, server.url + link({ puzzle: "harmony", input: INPUT }), {}, async (page) => {
      await solved(page, ANSWER);
      for (const { listed, name, source } of habitsOf(language)) {
        await context.test(`${listed}: ${name}`, async () => {
          const plain = judgePlainly(language, source, listed === "RTE");
          assert.equal(plain.verdict, listed === "SKIP" ? "AC" : listed);
          const { verdict, text } = judgeWithTheCommand(language, source);
          assert.equal(verdict, plain.verdict, text);
          if (language === "java") return assert.equal(judgeWithTheJavaDriver(source), plain.verdict);

          const { report, ...onThePage } = await judgeOnThePage(page, language, source);
          if (listed === "SKIP") return assert.match(report, new RegExp(`^SKIP.*${name}`, "s"));
          assert.equal(onThePage.verdict, plain.verdict, report);
          if (lineIn && plain.line) assert.equal(onThePage.line, plain.line, report);
        });
      }
    }),
  );
}
