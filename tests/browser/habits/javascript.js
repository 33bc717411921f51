// The habits of JavaScript programs. `solve` takes the text of an input.

const SOLVE = `function solve(text) {
  let [n, ...cells] = text.trim().split(/\\s+/).map(Number);
  let total = 0;
  const half = n >> 1;
  for (let round = 0; round < 4; round++) {
    const seen = new Set(), turned = [];
    cells.forEach((value, start) => {
      const row = Math.floor(start / n), col = start % n, top = row > half ? half + 1 : 0, left = col > half ? half + 1 : 0;
      const isCross = row === half || col === half, group = seen.has(start) ? [] : [start];
      turned[isCross ? (n - 1 - col) * n + row : (top + col - left) * n + left + half - 1 - row + top] = value;
      seen.add(start);
      let border = 0;
      for (const at of group) {
        for (const near of [at - n, at + n, at % n ? at - 1 : -1, (at + 1) % n ? at + 1 : -1]) {
          if (cells[near] !== value) border += cells[near] ?? 0;
          else if (!seen.has(near)) seen.add(near), group.push(near);
        }
      }
      total += group.length * value * border;
    });
    cells = turned;
  }
  return total;
}
`;
const READS = `${SOLVE}const text = require("fs").readFileSync(0, "utf8");\n`;

const doing = (middle) => `${READS}${middle}\nconsole.log(solve(text));`;
const withReadline = (body) => `${SOLVE}const lines = [];
const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });
${body}`;

export const JAVASCRIPT_HABITS = {
  AC: {
    "chooses its file by the platform": `${SOLVE}const file = process.platform === "linux" ? "/dev/stdin" : "input.txt";
console.log(solve(require("fs").readFileSync(file).toString()));`,
    "reads the first line with once": withReadline(
      'rl.once("line", (first) => { lines.push(first); rl.on("line", (line) => lines.push(line)); });\nrl.on("close", () => console.log(solve(lines.join(" "))));',
    ),
    "closes after the last line": withReadline(
      'rl.on("line", (line) => lines.push(line) > Number(lines[0]) && rl.close()).on("close", () => { console.log(solve(lines.join(" "))); process.exit(); });',
    ),
    "iterates over the lines": withReadline(
      '(async () => { for await (const line of rl) lines.push(line); console.log(solve(lines.join(" "))); })();',
    ),
    "waits for readable": `${SOLVE}let text = "";
process.stdin.on("readable", () => { for (let chunk; (chunk = process.stdin.read()) !== null; ) text += chunk; });
process.stdin.on("end", () => console.log(solve(text)));`,
    "reads into a buffer": `${SOLVE}const buffer = Buffer.alloc(9999);
console.log(solve(buffer.toString("utf8", 0, require("fs").readSync(0, buffer, 0, 9999))));`,
    "is a module": `import { readFileSync } from "fs";\n${SOLVE}console.log(solve(readFileSync(0, "utf8")));`,
    "has an import in a comment": doing('/*\nimport fs from "fs";\n*/'),
    "has a function that is named like a path": doing(
      'const buildPath = (steps) => steps.split(" ");\nif (buildPath("1 0").length !== 2) console.log(0);',
    ),
    "looks at how it was started": `${READS}if (require.main === module) console.log(solve(text));`,
    asserts: doing('console.assert(text.length > 0); console.assert(false, "to stderr");'),
    "adds to Array.prototype": doing('Object.defineProperty(Array.prototype, "last", { value() {} });'),
    "assigns to undeclared names": doing("origin = [1]; name = [2]; origin.push(name.pop());"),
    "exits inside try": `${doing("")}\ntry { process.exit(0); } catch { console.log(0); }`,
  },
  WA: {
    "prints a BigInt": `${READS}console.log(BigInt(solve(text)));`,
    "prints an array": `${READS}console.log([solve(text)]);`,
    "times itself": `console.time("t");\n${doing('console.timeEnd("t");')}`,
  },
  RTE: {
    "reads input.txt": doing("").replace("readFileSync(0", 'readFileSync("input.txt"'),
    "goes past an array": doing("[[1]][2][0];"),
    "throws a text": doing('if (text)\n  throw "bad input";'),
    "assigns to a const": doing('text = "";'),
    "reads before any input has come": "process.stdin.read().toString();",
    "writes a number": doing("process.stdout.write(3);"),
    "recurses without end": doing("function walk(k) { return walk(k + 1) + 1; }\nwalk(0);"),
    "crashes in a callback": withReadline('rl.on("close", () => {\n  lines[99].trim();\n});'),
    "crashes in an async function": doing("(async () => {\n  await 0;\n  text.missing();\n})();"),
  },
  CE: {
    "forgets a bracket": doing("if (text.length > 1 {\n}"),
    "declares a name twice": doing("let text;"),
  },
  SKIP: {
    assert: doing('require("assert").ok(text);'),
    "process.memoryUsage": doing("try { process.memoryUsage(); } catch { console.log(0); }"),
    "process.stdout.end": `${READS}process.stdout.end(String(solve(text)));`,
    worker_threads: doing(
      'const { Worker, isMainThread } = require("worker_threads");\nif (!isMainThread) console.log(0);\nnew Worker("", { eval: true });',
    ),
  },
};
