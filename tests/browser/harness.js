// Starts the real binary and Chromium. Every visit fails on a console error or an outside request.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY = process.env.GRIDJUDGE_BINARY ?? fileURLToPath(new URL("../../target/debug/gridjudge", import.meta.url));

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
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

export async function visit(browser, url, options, use) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  // Chromium itself logs each refused request, and the tests provoke these three on purpose.
  const provoked = /^Failed to load resource: .*(status of (401|422|503)|ERR_FAILED)/;
  page.on(
    "console",
    (message) => message.type() === "error" && !provoked.test(message.text()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && new URL(request.url()).origin !== new URL(url).origin)
      faults.push(request.url());
  });
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Waits until the element's text is exactly this string, or matches this pattern. */
export function shows(page, selector, text) {
  const hasText = typeof text === "string" ? new RegExp(`^${text}$`) : text;
  return page.locator(selector).filter({ hasText }).first().waitFor();
}

/** What the canvas shows once any animation is over. */
export async function pixels(page, selector = "#board") {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.locator(`${selector}[aria-busy=false]`).waitFor();
  return page.locator(selector).evaluate((canvas) => canvas.toDataURL());
}
