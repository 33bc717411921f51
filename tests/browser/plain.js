// Judges a program with this machine's own toolchain, and with no help from gridjudge.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ANSWER, INPUT } from "./habits/index.js";

const lastMatch = (text, pattern) => [...text.matchAll(pattern)].at(-1)?.[1];
/** Judges offer both C++17 and C++14. */
const compileCpp = (flags) => `(g++ -w -std=gnu++17 ${flags} main.cpp || g++ -w -std=gnu++14 ${flags} main.cpp)`;
const JUDGE_FLAGS = "-O2 -DONLINE_JUDGE -o main";

/** For each language: its file, the commands that build and run it, its limit in MiB, and where messages name a line. */
export const TOOLCHAINS = {
  python: {
    file: "main.py",
    build: "python3 -m py_compile main.py",
    run: "python3 main.py",
    mib: 192,
    lineIn: (messages) => lastMatch(messages, /main\.py"?, line (\d+)/g),
  },
  c: { file: "main.c", build: `gcc -w ${JUDGE_FLAGS} main.c`, run: "./main", mib: 80 },
  cpp: {
    file: "main.cpp",
    build: compileCpp(JUDGE_FLAGS),
    run: "./main",
    mib: 80,
    // An optimised program does not say where it crashed, and it does not notice every bad access.
    locate:
      compileCpp("-g -fsanitize=address -D_GLIBCXX_ASSERTIONS -o checked") +
      " && ASAN_OPTIONS=handle_abort=1:detect_leaks=0 ./checked < input 2> stderr",
    lineIn: (messages) => messages.match(/main\.cpp:(\d+)/)?.[1],
  },
  java: { file: "Main.java", build: "javac Main.java", run: "java -XX:+UseSerialGC -Xms384m Main", mib: 176 },
  javascript: {
    file: "main.js",
    build: "node --check main.js",
    run: "node main.js",
    mib: 160,
    lineIn: (messages) => messages.match(/main\.js:(\d+)/)?.[1],
  },
};

/** Saves a source in a new folder, and calls `use` with a function that runs a shell command there. */
export function inFolderWith(language, source, use) {
  const folder = mkdtempSync(join(tmpdir(), "gridjudge-habit-"));
  try {
    writeFileSync(join(folder, TOOLCHAINS[language].file), source);
    return use((command) => spawnSync("sh", ["-c", command], { cwd: folder, encoding: "utf8" }), folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The verdict on `INPUT`. With `findsLine`, also the line at fault. */
export function judgePlainly(language, source, findsLine) {
  const { build, run, mib, locate, lineIn } = TOOLCHAINS[language];
  return inFolderWith(language, source, (shell, folder) => {
    const read = (name) => readFileSync(join(folder, name), "utf8");
    // Many judges run a program from the root folder, with its input in a file.
    symlinkSync("/dev", join(folder, "dev"));
    writeFileSync(join(folder, "input"), INPUT);
    const built = shell(build);
    if (built.status !== 0) return { verdict: "CE", line: lineIn?.(built.stderr) };

    const { status, stdout } = shell(`/usr/bin/time --quiet --format %M --output kib ${run} < input 2> stderr`);
    let verdict = Number(read("kib")) > 1024 * mib ? "MLE" : "AC";
    if (stdout.trim() !== ANSWER) verdict = "WA";
    if (status !== 0) verdict = "RTE";
    if (findsLine && locate) shell(locate);
    return { verdict, line: lineIn?.(read("stderr")) };
  });
}
