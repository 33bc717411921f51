// The programs that the browser tests give to "Test my program". For each language that the page runs, this file reads
// a right program from tests/programs. It then edits the text to make versions that answer wrongly, crash, loop or
// misbehave in another way.

import { readFileSync } from "node:fs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

function edited(code, ...changes) {
  return changes.reduce((code, [old, next]) => {
    if (!code.includes(old)) throw new Error(`there is no ${old}`);
    return code.replace(old, next);
  }, code);
}

const python = read("../programs/shark.py");
const pythonWrong = ["seen -= rainbows", "pass"];
const inPython = (statement) => edited(python, ["    score = 0\n", `    score = 0\n    ${statement}\n`]);

const cpp = read("../programs/shark.cpp");
const cppWrong = ["seen[r][c] = board[r][c] > 0;", ";"];
const inCpp = (statement) => edited(cpp, ["int score = 0;", `int score = 0;\n${statement}`]);

const javascript = read("../programs/shark.js");
const javascriptWrong = ["rainbows.forEach((cell) => seen.delete(String(cell)));", ""];
const inJavaScript = (statement) => edited(javascript, ["let score = 0;", `let score = 0;\n${statement}`]);

/** This program for 21609 hangs only on 20×20, which counts as large. */
export const LOOPING_ON_LARGE_INPUTS = inJavaScript("while (n === 20);");

/**
 * All solve 21609. The looping ones hang on 15×15, the largest size that counts as small. A timeout on a larger input
 * is skipped on a very slow or busy machine, which would make their verdict depend on the machine.
 */
export const PROGRAMS = {
  python: {
    right: python,
    wrong: edited(python, pythonWrong),
    crashing: inPython("board[2]"),
    looping: inPython("while n == 15: pass"),
    printing: edited(python, pythonWrong, ["        fall(board)\n", "        print(board)\n        fall(board)\n"]),
    reading: `import sys; sys.stdin = open("C:/ps/input.txt")\n${python}`,
    flooding: inPython("while n == 1: print('again')"),
    hoarding: inPython("hoard = [bytearray(1 << 27) for _ in range(99 * (n == 1))]"),
  },
  cpp: {
    right: cpp,
    wrong: edited(cpp, cppWrong),
    crashing: inCpp("board[19][19] += colors / (n - 2) / 9;"),
    looping: inCpp("for (volatile bool on = n == 15; on;);"),
    printing: edited(cpp, cppWrong, [
      "fall();",
      'for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) cout << board[r][c] << " \\n"[c == n - 1];\nfall();',
    ]),
    reading: edited(cpp, ["int colors;", 'freopen("input.txt", "r", stdin);\nint colors;']),
    flooding: inCpp('while (n == 1) puts("again");'),
    hoarding: inCpp("vector<vector<char>> hoard; while (n == 1) hoard.emplace_back(1 << 27);"),
  },
  javascript: {
    right: javascript,
    wrong: edited(javascript, javascriptWrong),
    crashing: inJavaScript("board[2][0];"),
    looping: inJavaScript("while (n === 15);"),
    printing: edited(javascript, javascriptWrong, ["fall();", "console.log(board);\nfall();"]),
    reading: edited(javascript, ['"/dev/stdin"', '"input.txt"']),
    flooding: inJavaScript("while (n === 1) console.log('again');"),
    hoarding: inJavaScript(
      "for (const hoard = []; n === 1 && board[0][0] === 1; ) hoard.push(new Array(1e6).fill(0.5));",
    ),
  },
};
