// Takes screenshots of each puzzle in both screen sizes, themes and languages, so that you can look them over after a
// change to the page. It also takes the README's picture, as readme.png.
//
//   node tests/browser/screenshots.js FOLDER

import { readFileSync } from "node:fs";
import { PHONE, RUNTIMES, pixels, puzzles, reportOn, shows, startBrowser, startServer, visit } from "./harness.js";

const [server, browser] = await Promise.all([startServer({ GRIDJUDGE_RUNTIMES: RUNTIMES }), startBrowser()]);
const places = {
  21609: "pattern=ties&rows=7&seed=4",
  harmony: "pattern=patches&rows=7&step=1",
  16932: "pattern=random&rows=12&step=1",
};
const screens = { desktop: { viewport: { width: 1360, height: 830 } }, phone: PHONE };
const take = async (page, name) => {
  await pixels(page);
  await page.screenshot({ path: `${process.argv[2]}/${name}.png` });
};

for (const { id: puzzle } of await puzzles(server)) {
  for (const [screen, options] of Object.entries(screens)) {
    for (const colorScheme of ["light", "dark"]) {
      for (const locale of ["en", "ko"]) {
        const url = `${server.url}/#puzzle=${puzzle}&${places[puzzle] ?? "pattern=random&rows=7"}`;
        await visit(browser, url, { ...options, colorScheme, locale }, async (page) => {
          await shows(page, "#explanation", /./);
          if (puzzle === "harmony") await page.locator(".scroller button").nth(2).click();
          await take(page, `${puzzle}-${screen}-${colorScheme}-${locale}`);
          await page.evaluate(() => scrollTo(0, 0));
          if (screen === "phone") await take(page, `${puzzle}-top-${colorScheme}-${locale}`);
        });
      }
    }
  }
}
await visit(browser, server.url, { viewport: { width: 1360, height: 980 } }, async (page) => {
  const right = readFileSync(new URL("../programs/shark.py", import.meta.url), "utf8");
  await reportOn(page, right.replace("seen -= rainbows", "pass"));
  await page.evaluate(() => [window, document.getElementById("code")].forEach((part) => part.scrollTo(0, 0)));
  await take(page, "readme");
});
server.stop();
await browser.close();
