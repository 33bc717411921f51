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

const BINARY = process.env.GRIDJUDGE_BINARY ?? fileURLToPath(new URL("../../target/debug/gridjudge", import.meta.url));

export const RUNTIMES = fileURLToPath(new URL("../../deploy/runtimes", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SHARED_RAINBOW = "2 2\n1 2\n0 2\n";

export const link = (fields) => `/#${new URLSearchParams(fields)}`;
export const solved = (page, score) => shows(page, "#final-score", String(score));
export const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export async function startServer(env = {}) {
  const child = spawn(BINARY, ["--listen", "127.0.0.1:0", "--log-level", "warn"], {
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
    const isKnown = [url, ...outside].some((known) => new URL(request.url()).origin === new URL(known).origin);
    if (/^http/.test(request.url()) && !isKnown) faults.push(request.url());
  });
  try {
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

/** Pastes as a user does, with an event that the page may take over. */
export async function paste(page, selector, text) {
  await page.focus(selector);
  const isLeftToTheBrowser = await page.locator(selector).evaluate((area, text) => {
    const event = new ClipboardEvent("paste", { cancelable: true });
    return area.dispatchEvent(Object.defineProperty(event, "clipboardData", { value: { getData: () => text } }));
  }, text);
  if (isLeftToTheBrowser) await page.keyboard.insertText(text);
}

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

export const holds = (page, selector, value) =>
  page.waitForFunction(([selector, value]) => document.querySelector(selector).value === value, [selector, value], {
    timeout: 15_000,
  });

/** Whether all of it is on the screen, above a phone's bar. */
export const isInView = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { top, bottom, height } = element.getBoundingClientRect();
      return (
        height > 0 && top >= 0 && bottom <= innerHeight - (document.getElementById("jumps")?.offsetHeight ?? 0) + 1
      );
    });

/** Tests a program, and gives the report's text. */
export async function reportOn(page, code) {
  await page.fill("#code", code);
  await page.click("#test");
  await shows(page, "#report", /./, 240_000);
  await page.locator("#busy").waitFor({ state: "hidden" });
  return page.innerText("#report");
}
