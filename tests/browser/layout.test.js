// Tests that she can reach every control at every width, and that she sees the result after Run or Test.

import assert from "node:assert/strict";
import { PHONE, fill, finishedReport, flows, isInView, link, openPane, reportOn, shows, solved } from "./harness.js";

const { flow } = await flows();

/** The widths at which the layout changes, with their neighbours, and every 60 pixels between. */
const WIDTHS = [899, 900, 1199, 1200, 1359, 1360, 1366, ...Array.from({ length: 27 }, (_, step) => 360 + 60 * step)];

/** Runs in the page, and lists the controls that are covered, or too narrow for their text. */
function faultyControls() {
  const MIN_SELECT_WIDTH = 60;
  const faults = [];
  for (const control of document.querySelectorAll("header :is(a, button), main :is(button, select, input)")) {
    if (!control.checkVisibility() || control.closest("[inert]")) continue;
    control.scrollIntoView({ block: "center" });
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    const isOnTop = (x) => control.contains(document.elementFromPoint(x, (top + bottom) / 2));
    const name = control.id || control.textContent;
    if (![left + 3, (left + right) / 2, right - 3].every(isOnTop)) faults.push(`${name} is covered`);
    const isCut = control.matches("button:not(.line-link)") && control.scrollWidth > control.clientWidth + 1;
    if (isCut || (control.matches("select") && width < MIN_SELECT_WIDTH)) faults.push(`${name} is squeezed`);
  }
  return faults;
}

for (const locale of ["en-US", "ko-KR"]) {
  const sweep = async (page) => {
    await solved(page, 77);
    await reportOn(page, "javascript", "console.log(0)");
    const faults = [];
    for (const width of WIDTHS) {
      await page.setViewportSize({ width, height: 768 });
      for (const pane of await page.locator("#panes button:visible").all()) {
        const name = await pane.evaluate((button) => (button.click(), button.value));
        faults.push(...(await page.evaluate(faultyControls)).map((fault) => `${width} px, ${name}: ${fault}`));
      }
    }
    assert.deepEqual(faults, []);
  };
  flow(`no control is covered or squeezed from 360 to 1920 px, in ${locale}`, "/", sweep, { locale });
}

for (const [name, options] of Object.entries({ laptop: { viewport: { width: 1366, height: 650 } }, phone: PHONE })) {
  const testTwice = async (page) => {
    await reportOn(page, "javascript", "console.log(0)");
    await page.locator("#play").scrollIntoViewIfNeeded();
    await fill(page, "#code", "for (const end = Date.now() + 30; Date.now() < end; );\nconsole.log(1)");
    await page.click("#test");
    assert.ok(await isInView(page, "#stop"));
    await finishedReport(page);
    assert.ok(await isInView(page, "#report .verdict"));
    await shows(page, "#announcement", /^WA Wrong answer/);
  };
  flow(`on a ${name}, Stop and the verdict come into view, and the verdict is announced`, "/", testTwice, options);
}

flow(
  "on a phone, a picked pair is in view together with the board",
  link({ puzzle: "harmony", pattern: "patches", rows: 9 }),
  async (page) => {
    await openPane(page, "replay");
    await page.locator(".scroller tbody tr").nth(5).tap();
    for (const part of ["#board", "tr.lit"]) assert.ok(await isInView(page, part), part);
  },
  PHONE,
);

flow("a link to an unknown case says so in a learner's words", link({ case: "no-such-case" }), (page) =>
  shows(page, "#pick-notes", /does not have. Choose one/),
);

flow(
  "editing a cell keeps a value that is above the contest's",
  link({ puzzle: "harmony", input: "3 55 1 1 1 1 1 1 1 1" }),
  async (page) => {
    await shows(page, "#final-score", /\d/);
    await page.click("#edit");
    for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "Enter"]) await page.press("#board", key);
    await shows(page, "#input", /56 1 1/);
  },
);
