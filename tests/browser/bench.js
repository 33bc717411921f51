// Measures how long Test takes in Chromium, once the runtime is downloaded. Each time is the median of a few tests, each
// after an edit and a pause in which a learner would read the report.
//
//   GRIDJUDGE_BINARY=target/release/gridjudge node tests/browser/bench.js
//
// If GRIDJUDGE_RELEASE names the binary of a release, that page is measured in the same run, and the ratios are printed.

import { readFileSync } from "node:fs";
import { RUNTIMES, link, paste, startBrowser, startServer, visit } from "./harness.js";
import { PROGRAMS } from "./programs.js";

const PAUSE_MILLISECONDS = 3000;
const program = (name) => readFileSync(new URL(`../programs/${name}`, import.meta.url), "utf8");
const wrong = (language) => ({ puzzle: 21609, code: PROGRAMS[language].wrong, end: "A rainbow block", tests: 5 });
const right = (name) => ({ puzzle: 16932, code: program(name), end: "passed", tests: 1 });
const WORK = {
  "wrong Python": wrong("python"),
  "wrong JavaScript": wrong("javascript"),
  "wrong C++": wrong("cpp"),
  "right Python for 16932": right("shapes.py"),
  "right JavaScript for 16932": right("shapes.js"),
  "right C for 16932": right("union_find.c"),
};

/** Runs in the page. It presses Test, and returns the seconds until the report starts, and until it holds `end`. */
function timeTest(end) {
  const report = document.getElementById("report");
  const start = performance.now();
  let verdict;
  document.getElementById("test").click();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const seconds = (performance.now() - start) / 1000;
      if (report.textContent) verdict ??= seconds;
      if (!report.textContent.includes(end)) return;
      observer.disconnect();
      resolve({ verdict, report: seconds });
    });
    observer.observe(report, { childList: true });
  });
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** The first test downloads the runtime, and for 16932 the large inputs, so it does not count. */
async function measure(browser, server, { puzzle, code, end, tests }) {
  const times = [];
  let secondsInProgram = 0;
  await visit(browser, server.url + link({ puzzle }), {}, async (page) => {
    page.on("request", (request) => {
      const runs = request.url().includes("/test") ? (request.postDataJSON().runs ?? []) : [];
      for (const { seconds = 0 } of runs) secondsInProgram += seconds;
    });
    await page.locator("body:not([inert])").waitFor();
    for (let turn = 0; turn <= tests; turn++) {
      await page.press("#code", "Control+a");
      await paste(page, "#code", code + "\n".repeat(turn));
      await page.waitForTimeout(PAUSE_MILLISECONDS);
      secondsInProgram = 0;
      times.push(await page.evaluate(timeTest, end));
    }
  });
  const counted = times.slice(1);
  return {
    secondsInProgram,
    verdict: median(counted.map(({ verdict }) => verdict)),
    report: median(counted.map(({ report }) => report)),
  };
}

const settings = { GRIDJUDGE_RUNTIMES: RUNTIMES };
const browser = await startBrowser();
const server = await startServer(settings);
const released = process.env.GRIDJUDGE_RELEASE && (await startServer(settings, process.env.GRIDJUDGE_RELEASE));
for (const [name, work] of Object.entries(WORK).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  const now = await measure(browser, server, work);
  const before = released && (await measure(browser, released, work));
  const describe = (moment) => {
    const ratio = before ? ` (${(now[moment] / before[moment]).toFixed(2)} of ${before[moment].toFixed(1)} s)` : "";
    return `${moment} ${now[moment].toFixed(1)} s${ratio}`;
  };
  console.log(`${name}: ${describe("verdict")}, ${describe("report")}`);
  console.log(`  the runs of the program took ${now.secondsInProgram.toFixed(1)} s, on all runners together`);
}
server.stop();
released?.stop();
await browser.close();
