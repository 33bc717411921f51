// Takes a screenshot of each pane in both screen sizes, themes and languages, so that you can look them over after a
// change to the page. It also takes the README's picture, as readme.png.
//
//   node tests/browser/screenshots.js FOLDER

import {
  PHONE,
  RUNTIMES,
  fill,
  link,
  openPane,
  pixels,
  reportOn,
  shows,
  startBrowser,
  startServer,
  visit,
} from "./harness.js";
import { PROGRAMS } from "./programs.js";

const [server, browser] = await Promise.all([startServer({ GRIDJUDGE_RUNTIMES: RUNTIMES }), startBrowser()]);
const SCREENS = { desktop: { viewport: { width: 1366, height: 768 } }, phone: PHONE };
const LOOKS = [
  { colorScheme: "light", locale: "en" },
  { colorScheme: "dark", locale: "ko" },
];
const REPLAYS = [
  { puzzle: "21609", pattern: "ties", rows: 7, seed: 4 },
  { puzzle: "harmony", pattern: "patches", rows: 7, step: 1 },
  { puzzle: "16932", pattern: "random", rows: 12, step: 1 },
];

async function take(page, name) {
  await page.waitForTimeout(500);
  await page.screenshot({ path: `${process.argv[2]}/${name}.png` });
}

async function takeAll(page, suffix) {
  await shows(page, "#rules", /./);
  await take(page, `problem-${suffix}`);
  await reportOn(page, "javascript", PROGRAMS.javascript.printing);
  await take(page, `test-${suffix}`);
  await reportOn(page, "javascript", PROGRAMS.javascript.printing, "#run");
  await take(page, `run-${suffix}`);
  await reportOn(page, "javascript", PROGRAMS.javascript.crashing);
  await take(page, `crash-${suffix}`);
  await page.click(".line-link");
  await page.keyboard.press("Control+f");
  await take(page, `code-${suffix}`);
  await fill(page, "#input", "2 2\n1 2\n0 2\n");
  await fill(page, "#log", ". 2\n. 2\n");
  await page.click("#compare");
  await take(page, `check-${suffix}`);
  for (const replay of REPLAYS) {
    await page.goto(server.url + link(replay));
    await openPane(page, "replay");
    await take(page, `${replay.puzzle}-${suffix}`);
  }
}

for (const [screen, size] of Object.entries(SCREENS)) {
  for (const look of LOOKS) {
    await visit(browser, server.url, { ...size, ...look }, (page) => takeAll(page, `${screen}-${look.locale}`));
  }
}
await visit(browser, server.url, { viewport: { width: 1366, height: 900 } }, async (page) => {
  await reportOn(page, "python", PROGRAMS.python.wrong);
  await page.press("#code", "Control+Home");
  await pixels(page);
  await take(page, "readme");
});
server.stop();
await browser.close();
