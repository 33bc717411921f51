// Tests "Test my program" in Chromium, with the real runtimes from deploy/runtimes. The tests paste right and faulty
// programs in each language and read the report. They also check that the sandbox keeps a program away from the token,
// the stored work and the API.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  RUNTIMES,
  SHARED_RAINBOW,
  flows,
  holds,
  link,
  paste,
  reportOn,
  shows,
  solved,
  startServer,
  visit,
} from "./harness.js";
import { PROGRAMS } from "./programs.js";

const { server, browser, flow } = await flows({ GRIDJUDGE_RUNTIMES: RUNTIMES });
const program = (name) => readFileSync(new URL(`../programs/${name}`, import.meta.url), "utf8");
const REPORTS = {
  right: /^AC It passed all \d+ cases.$/,
  wrong: /^WA.*Failing input\s+2 2\n.*Consistent with: A rainbow block is used by one group only/s,
  crashing: /^RTE.*Line \d+: (IndexError|a division by zero|TypeError).*\nboard\[\d/s,
  looping: /^TLE.*Every answer that it gave was right/s,
  printing: /^WA.*First difference: round 1, remove.*Remove the debug prints/s,
  reading: /^WA Its answers are right.*Line \d+: It reads a file.*input.txt/s,
  flooding: /^WA.*printed over 1 MiB/s,
  hoarding: /^MLE/,
};

for (const [language, programs] of Object.entries(PROGRAMS)) {
  test(language, (context) =>
    visit(browser, server.url, {}, async (page) => {
      for (const [kind, expected] of Object.entries(REPORTS)) {
        if (language === "JavaScript" && kind === "hoarding") continue;
        await context.test(kind, async () => {
          assert.match(await reportOn(page, programs[kind]), expected);
          assert.equal(
            await page.locator("#program-card .faulty").count(),
            Number(["crashing", "reading"].includes(kind)),
          );
          if (kind === "wrong") await Promise.all([holds(page, "#input", SHARED_RAINBOW), solved(page, 9)]);
        });
      }
    }),
  );
}

// Playwright gives a page up once any of its frames has crashed, so this one is read through a session of its own.
flow("runaway memory in JavaScript ends the sandbox's process, and not the tab's", "/", async (page) => {
  const { targetInfo } = await (await page.context().newCDPSession(page)).send("Target.getTargetInfo");
  const devtools = await browser.newBrowserCDPSession();
  const { sessionId } = await devtools.send("Target.attachToTarget", { targetId: targetInfo.targetId });
  await page.fill("#code", PROGRAMS.JavaScript.hoarding);
  await page.click("#test");
  const expression = "new Promise((done) => setInterval(() => report.innerText && done(report.innerText), 100))";
  const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression, awaitPromise: true } });
  const answer = new Promise((resolve) => devtools.once("Target.receivedMessageFromTarget", resolve));
  await devtools.send("Target.sendMessageToTarget", { sessionId, message });
  assert.match((await answer).message, /"value":"[MT]LE.*Every answer that it gave was right/);
});

flow(
  "only outputs are sent, the report follows the language, and the last failing input runs first",
  "/",
  async (page) => {
    const bodies = [];
    page.on("request", (request) => bodies.push(request.url() + (request.postData() ?? "")));
    await paste(page, "#input", PROGRAMS.JavaScript.wrong);
    await page.getByRole("button", { name: "Move it to the test" }).click();
    await page.keyboard.press("Enter");
    await shows(page, "#report", /passed 3 of/, 120_000);
    await page.click("#language");
    await shows(page, "#report", /틀렸습니다.*무지개 블록을/s);
    await page.fill("#code", `${PROGRAMS.JavaScript.wrong}\n`);
    assert.equal(await page.textContent("#report"), "");
    assert.match(await reportOn(page, `${PROGRAMS.JavaScript.wrong}\n\n`), /중 0개를 통과/);
    assert.deepEqual(
      bodies.filter((body) => body.includes("bestGroup")),
      [],
    );
  },
);

flow("what only a browser cannot do is no failure", link({ puzzle: 16932 }), async (page) => {
  assert.match(
    await reportOn(page, program("recursive_fill.cpp")),
    /^AC.*were not tested.*recurses deeper.*gridjudge test 16932 main.cpp/s,
  );
  assert.match(await reportOn(page, "import numpy\nprint(1)"), /^Line 1: It cannot be tested in a browser.*numpy/s);
  assert.match(await reportOn(page, "require('fs').openSync('x')"), /cannot be tested in a browser.*fs.openSync/s);
  await page.fill("#code", program("Main.java"));
  await shows(page, "#code-notes", /cannot run this language.*gridjudge test 16932 Main.java/);
  await page.selectOption("#code-language", "python");
  await page.click("#test");
  await shows(page, "#report", /Line \d+: It does not compile.*SyntaxError/, 120_000);
});

flow(
  "C is compiled, even with a global named like a library function, and an index out of bounds is marked",
  link({ puzzle: 16932 }),
  async (page) => {
    const code =
      '#include <stdio.h>\nint close, table[2];\nint main() {\n  fopen("a", "r"); scanf("%d", &close);\n  printf("%d", table[close]);\n}';
    assert.match(await reportOn(page, code), /^WA.*Line 5: the index 2 is outside its array/s);
    assert.match(
      await reportOn(page, "#include <stdio.h>\nint main() {\n  return 0\n}"),
      /^Line 3: It does not compile/,
    );
  },
);

flow("readline works, and each run starts clean", "/", async (page) => {
  const reading = `const lines = [];
    globalThis.runs = (globalThis.runs ?? 0) + 1;
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => lines.push(line)).on("close", () => {
      ${PROGRAMS.JavaScript.right.replace(/const lines.*/, "").replace("console.log(score)", "process.stdout.write(`${score * runs}`); process.exit()")}
    });`;
  assert.match(await reportOn(page, reading), REPORTS.right);
  const dirtying = `import builtins, math, sys, threading
assert not hasattr(math, "used") and "main" not in globals() and sys.getrecursionlimit() == 1000 and len is builtins.len
math.used = True
sys.setrecursionlimit(5000)
input = open(0).readline
${PROGRAMS.Python.right.replace(/^main\(\)/m, "threading.Thread(target=main).start()\nsys.stdout.close()\nexit()")}`;
  assert.match(await reportOn(page, dirtying), REPORTS.right);
});

flow("what a judge takes is not refused here", link({ puzzle: "harmony" }), async (page) => {
  const printsZero = [
    "#include <iostream>\n#include <algorithm>\nint y1;\nstruct G { int s; bool operator<(const G& o) { return s > o.s; } } g[3];\nint main() { int n; std::cin >> n; bool seen[n][n] = {false,}; std::sort(g, g + 3); std::cout << y1 + seen[1][1]; }",
    '#include <stdio.h>\nstruct P { int x; };\nP queue[9];\nint main() { printf("%d", queue[0].x); }',
    "require('fs').readFileSync('./dev/stdin'); console.log(0)",
    "import atexit\natexit.register(lambda: print(0))",
  ];
  for (const code of printsZero) assert.match(await reportOn(page, code), /^WA(?!.*reads a file).*Your output\s+0\n/s);
});

flow("Stop ends a test at once, with what is known", "/", async (page) => {
  await page.fill("#code", PROGRAMS.JavaScript.looping);
  await page.click("#test");
  await shows(page, "#progress-text", /suite: [1-9]/, 60_000);
  await page.click("#test");
  await shows(page, "#report", /^Stopped. No fault was found/);
  assert.equal(await page.locator("iframe").count(), 0);
});

test("a program finds no token or stored work, and cannot call the API", async (context) => {
  const guarded = await startServer({ GRIDJUDGE_TOKEN: "s3cret" });
  context.after(guarded.stop);
  const before = (page) =>
    page.addInitScript(() => window === top && sessionStorage.setItem("gridjudge.token", "s3cret"));
  await visit(browser, guarded.url, { before, provoked: /Content Security Policy/ }, async (page) => {
    const url = JSON.stringify(`${guarded.url}/healthz`);
    const probe = `const tries = {
      origin: () => { if (origin === "null") throw origin; },
      page: () => parent.document,
      token: () => sessionStorage.length,
      work: () => indexedDB.open("gridjudge"),
      fetch: () => WorkerGlobalScope.prototype.fetch.call(self, ${url}, { mode: "no-cors" }),
      request: () => { const request = new XMLHttpRequest(); request.open("GET", ${url}, false); request.send(); },
      script: () => import(${JSON.stringify(`${guarded.url}/app/dom.js`)}),
    };
    const worked = [];
    for (const [name, attempt] of Object.entries(tries)) await (async () => attempt())().then(() => worked.push(name), () => {});
    console.log("worked:", worked.join() || "nothing");`;
    assert.match(await reportOn(page, probe), /Your output\s+worked: nothing\n/);
    const metrics = await (
      await fetch(`${guarded.url}/metrics`, { headers: { authorization: "Bearer s3cret" } })
    ).text();
    assert.doesNotMatch(metrics, /healthz/);
  });
});

test("without runtimes, Python comes from the CDN at the pinned version, and only on Test", async (context) => {
  const plain = await startServer();
  context.after(plain.stop);
  const { version } = JSON.parse(readFileSync(`${RUNTIMES}/node_modules/pyodide/package.json`));
  const cdn = `https://cdn.jsdelivr.net/pyodide/v${version}/full/`;
  let [asked, isUp] = [0, false];
  const answer = (route) => {
    asked += 1;
    const path = `${RUNTIMES}/node_modules/pyodide/${route.request().url().replace(cdn, "")}`;
    return isUp ? route.fulfill({ path, headers: { "access-control-allow-origin": "*" } }) : route.abort();
  };
  await visit(
    browser,
    plain.url,
    { outside: [cdn], before: (page) => page.route("https://**/*", answer) },
    async (page) => {
      assert.match(await reportOn(page, PROGRAMS["C++"].wrong), /does not offer C and C\+\+.*--runtimes/);
      assert.equal(asked, 0);
      assert.match(await reportOn(page, PROGRAMS.Python.right), /could not be downloaded.*--runtimes/);
      isUp = true;
      assert.match(await reportOn(page, PROGRAMS.Python.wrong), REPORTS.wrong);
    },
  );
});
