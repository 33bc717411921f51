// The helpers that the browser tests share. They start the real gridjudge binary and Chromium, open pages, and wait for
// what a page shows. A visit fails if the page logs an error or sends a request to another site.
//
// The binary is target/debug/gridjudge, or the one that GRIDJUDGE_BINARY names. To run all the tests:
//
//   npm test --prefix tests/browser

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const BINARY =
  process.env.GRIDJUDGE_BINARY ?? fileURLToPath(new URL("../../target/debug/gridjudge", import.meta.url));

const CDN = "https://cdn.jsdelivr.net";

export const RUNTIMES = fileURLToPath(new URL("../../deploy/runtimes", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SHARED_RAINBOW = "2 2\n1 2\n0 2\n";

export const REPLAY = "/#view=replay";

export const link = (fields) => `/#${new URLSearchParams(fields)}`;
/** Waits until the current input has this answer, whichever pane is shown. */
export const solved = (page, score) =>
  page.locator("#final-score", { hasText: new RegExp(`^${score}$`) }).waitFor({ state: "attached", timeout: 15_000 });
export const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export async function startServer(env = {}, binary = BINARY) {
  const child = spawn(binary, ["--listen", "127.0.0.1:0", "--log-level", "warn"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(child.stdout, "data");
  return { url: String(line).match(/http:\S+/)[0], stop: () => child.kill() };
}

export async function puzzles(server) {
  return (await (await fetch(`${server.url}/puzzles`)).json()).puzzles;
}

export function startBrowser() {
  // As on a desktop, the sandbox's frame gets a process of its own.
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which("chromium"),
    args: ["--disable-quic", "--site-per-process"],
  });
}

/** Gives a function that declares a test of one visit. */
export async function flows(settings = {}) {
  const [server, browser] = await Promise.all([startServer(settings), startBrowser()]);
  after(() => Promise.all([server.stop(), browser.close()]));
  const flow = (name, path, use, options = {}) => test(name, () => visit(browser, server.url + path, options, use));
  return { server, browser, flow };
}

export async function visit(browser, url, { before, outside = [], provoked = /$^/, ...options }, use) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  // Chromium itself logs each refused request, and the tests provoke these on purpose.
  const refused = /^Failed to load resource: .*(status of (40[014]|422|503)|ERR_FAILED)/;
  const note = (fault) => refused.test(fault) || provoked.test(fault) || faults.push(fault);
  page.on("console", (message) => message.type() === "error" && note(message.text()));
  page.on("pageerror", (error) => note(error.stack ?? error.message));
  page.on("request", (request) => {
    const isKnown = [url, CDN, ...outside].some((known) => new URL(request.url()).origin === new URL(known).origin);
    if (/^http/.test(request.url()) && !isKnown) faults.push(request.url());
  });
  try {
    // A server without runtimes sends the page to a CDN for Python, which the page starts as soon as she writes.
    await context.route(`${CDN}/**`, (route) => route.abort());
    await before?.(page);
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits until the element's text is exactly this string, or matches this pattern. */
export function shows(page, selector, text, timeout = 15_000) {
  const hasText = typeof text === "string" ? new RegExp(`^${text}$`) : text;
  return page.locator(selector).filter({ hasText }).first().waitFor({ timeout });
}

/** What the canvas shows once any animation is over. */
export async function pixels(page, selector = "#board") {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.locator(`${selector}[aria-busy=false]`).waitFor();
  return page.locator(selector).evaluate((canvas) => canvas.toDataURL());
}

/** Pastes into a text box at its cursor. With `body`, it pastes outside any box. */
export async function paste(page, selector, text) {
  await page.focus(selector);
  await page.locator(selector).evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Shows a pane, or on a phone `code`. */
export const openPane = (page, pane) => page.click(`#panes [value=${pane}]`);

/** Replaces the text of `#code`, `#input`, `#log` or `#output`. If the box is not on the screen, it opens its pane. */
export async function fill(page, selector, text) {
  await page.locator("body:not([inert])").waitFor();
  const pane = { "#code": "code", "#input": "replay" }[selector] ?? "check";
  if (!(await page.isVisible(selector))) await openPane(page, pane);
  if (selector === "#output") return page.fill(selector, text);
  await page.press(selector, "Control+a");
  await (text ? paste(page, selector, text) : page.keyboard.press("Delete"));
}

/** Runs in the page, and returns the text of a box. CodeMirror draws only the lines in view, so it is asked itself. */
export function textInBox(selector) {
  const box = document.querySelector(selector);
  return box.value ?? box.cmTile.view.state.doc.toString();
}

export const valueOf = (page, selector) => page.evaluate(textInBox, selector);

export async function drop(page, selector, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** Waits until a box holds this text. */
export async function holds(page, selector, text) {
  await page.locator(selector).waitFor({ state: "attached" });
  const deadline = Date.now() + 15_000;
  while ((await valueOf(page, selector)) !== text && Date.now() < deadline) await page.waitForTimeout(20);
  assert.equal(await valueOf(page, selector), text);
}

/** Whether all of an element is on the screen, inside its pane. */
export const isInView = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { top, bottom, height } = element.getBoundingClientRect();
      const frame = (element.closest("#pane") ?? document.documentElement).getBoundingClientRect();
      return height > 0 && top >= frame.top - 1 && bottom <= frame.bottom + 1;
    });

/** Waits for the job to end, and returns the text of its report. */
export async function finishedReport(page) {
  await page.locator("#report[aria-busy=false]").waitFor({ timeout: 240_000 });
  return page.innerText("#report");
}

/** Puts a program into the editor in this language, presses `#test` or `#run`, and returns the text of the report. */
export async function reportOn(page, language, code, button = "#test") {
  if (!(await page.isVisible("#code-language"))) await openPane(page, "code");
  await page.selectOption("#code-language", language);
  await fill(page, "#code", code);
  await page.click(button);
  return finishedReport(page);
}
