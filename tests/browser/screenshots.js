// Takes the page in every combination, for a look after a change: node screenshots.js FOLDER

import { pixels, puzzles, shows, startBrowser, startServer, visit } from "./harness.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const places = {
  21609: "pattern=ties&rows=7&seed=4",
  harmony: "pattern=patches&rows=7&step=1",
  16932: "pattern=random&rows=12&step=1",
};
const screens = {
  desktop: { viewport: { width: 1360, height: 830 } },
  phone: { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
};

for (const { id: puzzle } of await puzzles(server)) {
  for (const [screen, options] of Object.entries(screens)) {
    for (const colorScheme of ["light", "dark"]) {
      for (const locale of ["en", "ko"]) {
        await visit(
          browser,
          `${server.url}/#puzzle=${puzzle}&${places[puzzle] ?? "pattern=random&rows=7"}`,
          { ...options, colorScheme, locale },
          async (page) => {
            await shows(page, "#explanation", /./);
            if (puzzle === "harmony") await page.locator(".scroller button").nth(2).focus();
            await pixels(page);
            await page.screenshot({
              path: `${process.argv[2]}/${puzzle}-${screen}-${colorScheme}-${locale}.png`,
              fullPage: screen === "phone",
            });
          },
        );
      }
    }
  }
}
server.stop();
await browser.close();
