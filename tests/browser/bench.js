// Measures how long "Test my program" takes in Chromium: the seconds from the click on Test to a shrunk counterexample.
// For each language it prints the median once the runtime is loaded, and the time of the first test, which includes the
// download.
//
//   node tests/browser/bench.js

import { RUNTIMES, reportOn, startBrowser, startServer, visit } from "./harness.js";
import { PROGRAMS } from "./programs.js";

const TURNS = 5;
const [server, browser] = await Promise.all([startServer({ GRIDJUDGE_RUNTIMES: RUNTIMES }), startBrowser()]);
for (const [language, { wrong }] of Object.entries(PROGRAMS)) {
  await visit(browser, server.url, {}, async (page) => {
    const seconds = [];
    for (let turn = 0; turn <= TURNS; turn++) {
      const start = performance.now();
      const report = await reportOn(page, wrong + "\n".repeat(turn));
      if (!report.includes("A rainbow block")) throw new Error(report);
      seconds.push((performance.now() - start) / 1000);
    }
    const [first, ...rest] = seconds.map((each) => each.toFixed(1));
    console.log(`${language}: ${rest.sort((a, b) => a - b)[TURNS >> 1]} s, and ${first} s with the download`);
  });
}
server.stop();
await browser.close();
