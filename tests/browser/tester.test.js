// Tests Test and Run in Chromium, with the real runtimes from deploy/runtimes. The tests paste right and faulty
// programs in each language and read the report. They also check that the sandbox keeps a program away from the token,
// the stored work and the API.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  RUNTIMES,
  SHARED_RAINBOW,
  REPLAY,
  fill,
  finishedReport,
  flows,
  holds,
  link,
  openPane,
  reportOn,
  shows,
  solved,
  startServer,
  visit,
} from "./harness.js";
import { LOOPING_ON_LARGE_INPUTS, PROGRAMS } from "./programs.js";

const { server, browser, flow } = await flows({ GRIDJUDGE_RUNTIMES: RUNTIMES });
const program = (name) => readFileSync(new URL(`../programs/${name}`, import.meta.url), "utf8");
const REPORTS = {
  right: /^AC It passed all \d+ cases.\s+Time in this browser/,
  wrong: /^WA.*Failing input\s+2 2\n.*Consistent with: A rainbow block is used by one group only/s,
  crashing: /^RTE.*Line \d+: (IndexError|a division by zero|TypeError).*\n\d+ board\[\d/s,
  looping: /^TLE.*Every answer that it gave was right/s,
  printing: /^WA Wrong answer.\n.*First difference: round 1, remove.*debug prints are not the cause/s,
  reading: /^(WA|RTE) Its answers are right.*Line \d+: It reads a file.*input.txt/s,
  flooding: /^WA.*printed over 1 MiB/s,
  hoarding: /^MLE/,
};

for (const [language, programs] of Object.entries(PROGRAMS)) {
  test(language, (context) =>
    visit(browser, server.url, {}, async (page) => {
      for (const [kind, expected] of Object.entries(REPORTS)) {
        if (language === "javascript" && kind === "hoarding") continue;
        await context.test(kind, async () => {
          assert.match(await reportOn(page, language, programs[kind]), expected);
          assert.equal(
            await page.locator("#report .line-link").count(),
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
  await fill(page, "#code", PROGRAMS.javascript.hoarding);
  await page.click("#test");
  const expression =
    "new Promise((done) => setInterval(() => report.ariaBusy === `false` && done(report.innerText), 100))";
  const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression, awaitPromise: true } });
  const answer = new Promise((resolve) => devtools.once("Target.receivedMessageFromTarget", resolve));
  await devtools.send("Target.sendMessageToTarget", { sessionId, message });
  assert.match((await answer).message, /"value":"[MT]LE.*Every answer that it gave was right/);
});

for (const call of ["prepare", "measure"]) {
  flow(`a test goes on if the browser ends all sandboxes during "${call}"`, "/", async (page) => {
    await page.evaluate((call) => {
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (message) {
        if (message?.[0] !== call) return postMessage.apply(this, arguments);
        MessagePort.prototype.postMessage = postMessage;
        window.haveSandboxesEnded = true;
        document.querySelectorAll("iframe").forEach((frame) => frame.remove());
      };
    }, call);
    assert.match(await reportOn(page, "javascript", PROGRAMS.javascript.wrong), REPORTS.wrong);
    assert.ok(await page.evaluate(() => window.haveSandboxesEnded));
  });
}

flow(
  "only outputs are sent, the report follows the language, and the last failing input runs first",
  REPLAY,
  async (page) => {
    const bodies = [];
    page.on("request", (request) => bodies.push(request.url() + (request.postData() ?? "")));
    await fill(page, "#input", PROGRAMS.javascript.wrong);
    await page.getByRole("button", { name: "Move it to the editor" }).click();
    await page.keyboard.press("Control+Enter");
    await shows(page, "#report", /passed 3 of/, 120_000);
    await page.click("#language");
    await shows(page, "#report", /틀렸습니다.*무지개 블록을/s);
    assert.match(await reportOn(page, "javascript", PROGRAMS.javascript.wrong), /지난번 반례에서 여전히/);
    assert.deepEqual(
      bodies.filter((body) => body.includes("bestGroup")),
      [],
    );
  },
);

flow("what only a browser cannot do is no failure", link({ puzzle: 16932 }), async (page) => {
  assert.match(
    await reportOn(page, "cpp", program("recursive_fill.cpp")),
    /^SKIP Not fully tested.*recurses deeper.*gridjudge test 16932 main.cpp/s,
  );
  assert.match(
    await reportOn(page, "python", "import numpy\nprint(1)"),
    /^SKIP It cannot be tested in a browser.*numpy/s,
  );
  await fill(page, "#code", program("Main.java"));
  await shows(page, "#code-notes", /cannot run this language.*java GridJudge.java Main.java/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#code-notes button")]);
  assert.match(readFileSync(await download.path(), "utf8"), new RegExp(`server = "${server.url}/";\\s.*"16932"`));
});

flow(
  "C is compiled, even with a global named like a library function, and an index out of bounds is marked",
  link({ puzzle: 16932 }),
  async (page) => {
    const code =
      '#include <stdio.h>\nint close, table[2];\nint main() {\n  fopen("a", "r"); scanf("%d", &close);\n  printf("%d", table[close]);\n}';
    assert.match(await reportOn(page, "c", code), /^WA.*Line 5: the index 2 is outside its array/s);
    assert.match(
      await reportOn(page, "c", "#include <stdio.h>\nint main() {\n  return 0\n}"),
      /^CE It does not compile.*\n3 return 0/s,
    );
  },
);

flow("readline works, and each run starts clean", "/", async (page) => {
  const reading = `const lines = [];
    globalThis.runs = (globalThis.runs ?? 0) + 1;
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => lines.push(line)).on("close", () => {
      ${PROGRAMS.javascript.right.replace(/const lines.*/, "").replace("console.log(score)", "process.stdout.write(`${score * runs}`); process.exit()")}
    });`;
  assert.match(await reportOn(page, "javascript", reading), REPORTS.right);
  const dirtying = `import builtins, math, sys, threading
assert not hasattr(math, "used") and "main" not in globals() and sys.getrecursionlimit() == 1000 and len is builtins.len
math.used = True
sys.setrecursionlimit(5000)
input = open(0).readline
${PROGRAMS.python.right.replace(/^main\(\)/m, "threading.Thread(target=main).start()\nsys.stdout.close()\nexit()")}`;
  assert.match(await reportOn(page, "python", dirtying), REPORTS.right);
});

flow("what a judge takes is not refused here, and a rewrite gets a note", link({ puzzle: "harmony" }), async (page) => {
  const printsZero = {
    c: '#include <stdio.h>\nstruct P { int x; };\nP queue[9];\nint main() { printf("%d", queue[0].x); }',
    python: "import atexit\natexit.register(lambda: print(0))",
    cpp: "#include <bits/stdc++.h>\nint y1;\nint main() { std::set<int> s; std::cout << y1 + s.contains(1); }",
    javascript: "import {\n  readFileSync,\n} from 'node:fs';\nreadFileSync('./dev/stdin');\nconsole.log(await 0);",
  };
  for (const [language, code] of Object.entries(printsZero)) {
    const report = await reportOn(page, language, code, "#run");
    assert.match(report, /^WA(?!.*reads a file).*Your output\s+0\n/s);
    assert.equal(report.match(/rewrote these lines: (.*?)\./)?.[1], { cpp: "2, 3", javascript: "1" }[language]);
  }
});

flow("each starter reads the input of each puzzle", "/", async (page) => {
  for (const language of ["python", "cpp", "c", "javascript"]) {
    for (const puzzle of ["21609", "harmony", "16932"]) {
      await page.click(`#puzzles [value="${puzzle}"]`);
      await page.selectOption("#code-language", language);
      await page.click("#run");
      assert.match(await finishedReport(page), /^WA Sample 1.*Your output\s+0\s+\w+ Sample 2$/s);
    }
  }
});

flow("the verdict comes before its cause, and she can type while a test runs", "/", async (page) => {
  const slow = `for (const end = Date.now() + 50; Date.now() < end; );\n${PROGRAMS.javascript.wrong}`;
  await fill(page, "#code", slow);
  await page.click("#test");
  await shows(page, "#report[aria-busy=true]", /^WA.*Failing input(?!.*Consistent)/s);
  await page.press("#code", "x");
  assert.match(await finishedReport(page), REPORTS.wrong);
  await shows(page, "#stale:visible", /changed the code/);
});

flow("a hang on a large input is found on a device that has become slower", "/", async (page) => {
  // Whatever the page measures, the server hears of a device that is twice as slow after a timeout as at the start.
  const secondsOfTimeouts = [];
  await page.route("**/21609/test*", (route) => {
    const request = route.request().postDataJSON();
    if (request.runner) request.runner.slowness = 1;
    // The limit is then so generous that a run is not let go on far past it.
    delete request.language;
    for (const run of request.runs ?? []) {
      if (run.ending !== "wall-timeout") continue;
      run.slowness = 2;
      secondsOfTimeouts.push(run.seconds);
    }
    return route.continue({ postData: JSON.stringify(request) });
  });
  const limitsOfBothTries = [5.5, 11];
  assert.match(await reportOn(page, "javascript", LOOPING_ON_LARGE_INPUTS), REPORTS.looping);
  assert.deepEqual([...new Set(secondsOfTimeouts)], limitsOfBothTries);

  // The failing input is now the current one, and Run gives it the same two tries.
  secondsOfTimeouts.length = 0;
  await openPane(page, "replay");
  assert.match(await reportOn(page, "javascript", LOOPING_ON_LARGE_INPUTS, "#run-input"), /^TLE/);
  assert.deepEqual(secondsOfTimeouts, limitsOfBothTries);
});

flow("Stop ends a job at once, and says how far it had got", "/", async (page) => {
  for (const [code, stage, report] of [
    ["while True: pass", /Downloading|Starting/, /had not started yet/],
    ["while True: pass", /Running/, /had not finished its first input/],
    [PROGRAMS.python.looping, /suite: [1-9]\d/, /No fault was found in the first \d+ cases/],
  ]) {
    await fill(page, "#code", code);
    await page.click("#test");
    await shows(page, "#progress-text", stage, 60_000);
    await page.click("#stop");
    assert.match(await finishedReport(page), report);
  }
});

flow("a runtime that is too new for the browser is named as the cause", "/", async (page) => {
  await page.route("**/pyodide.asm.mjs", (route) => route.fulfill({ body: "syntax of the future" }));
  assert.match(await reportOn(page, "python", "print(0)"), /too old to run this language/);
});

test("a program finds no token or stored work, and cannot call the API", async (context) => {
  const guarded = await startServer({ GRIDJUDGE_TOKEN: "s3cret" });
  context.after(guarded.stop);
  const before = (page) =>
    page.addInitScript(() => window === top && sessionStorage.setItem("gridjudge.token", "s3cret"));
  await visit(browser, guarded.url, { before, provoked: /Content Security Policy/ }, async (page) => {
    const url = JSON.stringify(`${guarded.url}/healthz`);
    const probe = `const tries = {
      page: () => parent.document,
      token: () => sessionStorage.length,
      work: () => indexedDB.open("gridjudge"),
      fetch: () => WorkerGlobalScope.prototype.fetch.call(globalThis, ${url}, { mode: "no-cors" }),
      request: () => { const request = new XMLHttpRequest(); request.open("GET", ${url}, false); request.send(); },
      script: () => import(${JSON.stringify(`${guarded.url}/app/dom.js`)}),
    };
    (async () => {
    const worked = [];
    for (const [name, attempt] of Object.entries(tries)) await (async () => attempt())().then(() => worked.push(name), () => {});
    console.log("worked:", worked.join() || "nothing");
    })();`;
    assert.match(await reportOn(page, "javascript", probe), /Your output\s+worked: nothing$/);
    const metrics = await (
      await fetch(`${guarded.url}/metrics`, { headers: { authorization: "Bearer s3cret" } })
    ).text();
    assert.doesNotMatch(metrics, /healthz/);
  });
});

test("without runtimes, Python comes from the CDN at the pinned version, and only if she uses Python", async (context) => {
  const plain = await startServer();
  context.after(plain.stop);
  const { version } = JSON.parse(readFileSync(`${RUNTIMES}/node_modules/pyodide/package.json`));
  const cdn = `https://cdn.jsdelivr.net/npm/pyodide@${version}/`;
  let [asked, isUp, isChanged] = [0, false, true];
  const answer = (route) => {
    asked += 1;
    const path = `${RUNTIMES}/node_modules/pyodide/${route.request().url().replace(cdn, "")}`;
    const body = isChanged ? `${readFileSync(path)} ` : readFileSync(path);
    return isUp ? route.fulfill({ body, headers: { "access-control-allow-origin": "*" } }) : route.abort();
  };
  await visit(
    browser,
    plain.url,
    { outside: [cdn], provoked: /integrity/, before: (page) => page.route("https://**/*", answer) },
    async (page) => {
      assert.match(await reportOn(page, "cpp", PROGRAMS.cpp.wrong), /does not offer C and C\+\+.*--runtimes/);
      assert.equal(asked, 0);
      assert.match(await reportOn(page, "python", PROGRAMS.python.right), /could not be downloaded.*--runtimes/);
      isUp = true;
      assert.match(await reportOn(page, "python", PROGRAMS.python.right), /could not be downloaded/);
      isChanged = false;
      assert.match(await reportOn(page, "python", PROGRAMS.python.wrong), REPORTS.wrong);
    },
  );
});

test("a server that runs programs gets her code only after the page has said so", async (context) => {
  const judge = await startServer({
    GRIDJUDGE_RUN_PROGRAMS: "1",
    GRIDJUDGE_RUNTIMES: RUNTIMES,
    PATH: process.env.PATH,
  });
  context.after(judge.stop);
  await visit(browser, judge.url, {}, async (page) => {
    let submissions = 0;
    page.on("request", (request) => (submissions += request.url().includes("/submit")));
    assert.match(await reportOn(page, "python", `import resource\n${PROGRAMS.python.right}`), /^SKIP/);
    assert.equal(submissions, 0);
    await page.getByRole("button", { name: "Send my code and test it there" }).click();
    assert.match(await finishedReport(page), /^AC It passed all.*Time: /s);

    await page.selectOption("#code-language", "java");
    await shows(page, "#code-notes", /Test sends your code to this server/);
    assert.match(await reportOn(page, "java", "class Main {\n  int x\n}"), /^CE.*\n2 int x/s);
    const printsZero = "class Main { public static void main(String[] a) { System.out.println(0); } }";
    assert.match(await reportOn(page, "java", printsZero), /^WA.*Failing input/s);
    await shows(page, "#preview:visible", /your program failed on/);
  });
});
