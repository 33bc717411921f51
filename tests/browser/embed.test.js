// Tests /embed, the replay that another site can show in a frame. The host page is the example from docs/sites.md,
// served from another origin, so these tests also check that the example works.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { PHONE, SHARED_RAINBOW, flows, shows, visit } from "./harness.js";

const { server, browser } = await flows({ GRIDJUDGE_TOKEN: "s3cret" });
const manual = readFileSync(new URL("../../docs/sites.md", import.meta.url), "utf8");
const hostPage = manual.match(/```html\n(.*?)```/s)[1].replaceAll("https://judge.example", server.url);

// A sandboxed frame has no origin that a message could name.
const sandboxedHostPage = hostPage
  .replace("<iframe", '<iframe sandbox="allow-scripts"')
  .replace(`"${server.url}")`, '"*")');

async function replayOf(puzzle, input) {
  const request = { method: "POST", body: input, headers: { authorization: "Bearer s3cret" } };
  return { puzzle, input, trace: (await (await fetch(`${server.url}/${puzzle}?trace`, request)).json()).trace };
}

const result = { ...(await replayOf("21609", SHARED_RAINBOW)), output: "<b>8</b>" };
const host = createServer(({ url }, response) => {
  const html = { "/": hostPage, "/sandboxed": sandboxedHostPage }[url];
  response.setHeader("content-type", html ? "text/html" : "application/json");
  response.end(html ?? JSON.stringify({ replay: result }));
}).listen(0, "127.0.0.1");
await once(host, "listening");
after(() => host.close());

const hosted = (name, use, { path = "/", ...options } = {}) =>
  test(name, () =>
    visit(
      browser,
      `http://localhost:${host.address().port}${path}`,
      { outside: [server.url], ...options },
      async (page) => {
        const frame = page.frameLocator("iframe");
        await shows(frame, "#final-score", "9");
        await use(frame, (message) => page.evaluate((message) => frames[0].postMessage(message, "*"), message));
      },
    ),
  );

const paths = [];
hosted(
  "it replays what its host posts, and asks the server for nothing but its own files",
  async (frame, post) => {
    await shows(frame, "#message", /정답은 9.*<b>8<\/b>/);
    await frame.locator("#next").click();
    await shows(frame, "#step-title", /제거/);
    await post({ ...(await replayOf("harmony", "3\n1 1 1\n1 1 2\n1 1 1\n")), output: 216, lang: "en", theme: "dark" });
    await Promise.all([shows(frame, "#message", /^AC/), shows(frame, "html[data-theme=dark] .sum", /= 216/)]);
    await post(await replayOf("16932", "2 2\n1 0\n0 1\n"));
    await shows(frame, "#final-score", "3");
    assert.deepEqual(
      paths.filter((path) => !/^\/(embed$|app\/)/.test(path) || /effects/.test(path)),
      [],
    );
  },
  {
    ...PHONE,
    before: (page) =>
      page.on(
        "request",
        (request) => request.url().startsWith(server.url) && paths.push(new URL(request.url()).pathname),
      ),
  },
);

hosted("a message that is no replay is refused, and leaves no old one behind", async (frame, post) => {
  const [round] = result.trace.rounds;
  const withRound = (change) => ({ trace: { ...result.trace, rounds: [{ ...round, ...change }] } });
  const faults = [
    { puzzle: "constructor" },
    { input: "3 3\n1" },
    { input: "1000000000 1" },
    { trace: null },
    { trace: { total_rounds: 2, rounds: [round] } },
    withRound({ points: "<img>" }),
    withRound({ decided_by: "__proto__" }),
    withRound({ boards: { ...round.boards, fallen: [[1]] } }),
    withRound({ group: { ...round.group, anchor: [9, 9] } }),
    { puzzle: "harmony", input: "1\n1" },
    { puzzle: "16932" },
    { input: "2 2\n2 2\n0 2\n" },
    { trace: { total_rounds: 0, rounds: [] } },
    { ...(await replayOf("harmony", "3\n1 1 1\n1 1 2\n1 1 1\n")), input: "3\n1 1 1\n1 1 1\n1 1 1\n" },
    { ...(await replayOf("16932", "2 2\n1 0\n0 1\n")), input: "2 2\n1 0\n1 1\n" },
  ];
  for (const fault of faults) {
    await post({ ...result, ...fault, lang: "en" });
    await shows(frame, "#message", /cannot be shown/);
    assert.equal(await frame.locator("#stage").isVisible(), false);
    await post(result);
    await shows(frame, "#final-score:visible", "9");
  }
});

hosted(
  "it works in a sandboxed frame, and a byte-order mark is a part of the output, as it is for /judge",
  async (frame, post) => {
    await post({ ...result, output: " 9\r\n" });
    await shows(frame, "#message", /^AC/);
    await post({ ...result, output: "\ufeff9" });
    await shows(frame, "#message", /^WA/);
  },
  { path: "/sandboxed" },
);
