// Starts Firefox and WebKit, the engine of Safari. Playwright cannot drive Debian's builds of these, so Firefox is driven
// by Puppeteer, and WebKit by its own WebDriver server on a virtual display. Both get the same few functions:
//
//   goto(url), click(selector), type(text), evaluate(fn, ...args) and close()

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { which } from "./harness.js";

const WINDOW = { width: 1440, height: 900 };

export async function startFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which("firefox-esr"),
    defaultViewport: WINDOW,
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    click: (selector) => page.click(selector),
    type: (text) => page.keyboard.type(text),
    evaluate: (fn, ...args) => page.evaluate(fn, ...args),
    close: () => browser.close(),
  };
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await new Promise((resolve) => listener.close(resolve));
  return port;
}

export async function startWebKit() {
  const port = await freePort();
  const screen = `--server-args=-screen 0 ${WINDOW.width}x${WINDOW.height}x24`;
  const driver = spawn("xvfb-run", ["--auto-servernum", screen, "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const stop = () => process.kill(-driver.pid);

  async function send(path, body, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  for (let tries = 0; !session; tries++) {
    await sleep(200);
    session = await send("/session", { capabilities: {} }).catch((error) => {
      if (tries < 100) return undefined;
      stop();
      throw error;
    });
  }
  const command = (path, body, method) => send(`/session/${session.sessionId}${path}`, body, method);
  await command("/window/rect", WINDOW);
  return {
    goto: (url) => command("/url", { url }),
    async click(selector) {
      const [element] = Object.values(await command("/element", { using: "css selector", value: selector }));
      await command(`/element/${element}/click`, {});
    },
    type(text) {
      const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return command("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    evaluate: (fn, ...args) => command("/execute/sync", { script: `return (${fn})(...arguments)`, args }),
    close: () => command("", undefined, "DELETE").finally(stop),
  };
}
