// Small programs with learners' everyday habits and crashes. native.test.js runs each of them on the page and natively.
//
// All are given INPUT, for which the answer to 16932 is the number of 1s plus one. A program is listed under the verdict
// that a judge gives it. Those under `SKIP` are right, but need something that the page lacks, which it must name.

export const INPUT = "2 2\n1 0\n0 1\n";
export const ANSWER = "3";

const readsPython = "n, m = map(int, input().split())\ngrid = [list(map(int, input().split())) for _ in range(n)]\n";
const printsPython = "print(sum(map(sum, grid)) + 1)\n";
const python = (middle) => `${readsPython}${middle}\n${printsPython}`;

const cpp = (body, before = "") => `#include <algorithm>
#include <cstdio>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
${before}
int main() {
  int n, m, answer = 1;
  cin >> n >> m;
  for (int i = 0, cell; i < n * m; i++) cin >> cell, answer += cell;
  ${body}
  cout << answer;
}`;

const solves =
  "const solve = (text) => text.trim().split(/\\s+/).slice(2).filter((cell) => cell === '1').length + 1;\n";
const javascript = (middle) => `${solves}const text = require("fs").readFileSync(0, "utf8");
${middle}
console.log(solve(text));`;
const withReadline = (body) => `${solves}const lines = [];
const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });
${body}`;

export const HABITS = {
  python: {
    AC: {
      "reads ./dev/stdin": "print(open('./dev/stdin').read().split()[2:].count('1') + 1)",
      "reads bytes": "import io, os\nprint(io.BytesIO(os.read(0, os.fstat(0).st_size)).read().count(b'1') + 1)",
      "prints to stderr": python("import sys; print(grid, file=sys.stderr)"),
      "calls exit": `${python("")}exit()\nprint(0)`,
      "has a comment that quotes C++": python("# same as std::queue"),
      "recurses 5,000 deep": python("import sys; sys.setrecursionlimit(10**6)\nf = lambda k: k and f(k - 1)\nf(5000)"),
      "tries a package first": python("try:\n    import no_such_package\nexcept ImportError:\n    pass"),
    },
    WA: {
      "prints a float": `${readsPython}print(6 / 2)`,
      "asks for its input": python("").replace("input()", "input('size: ')"),
      "crashes in a thread": `import threading\ndef main():\n    print([][0])\nthreading.Thread(target=main).start()`,
    },
    RTE: {
      "goes past a list": python("grid[n][0] = 1"),
      "misspells a module": python("from collection import deque"),
      "misspells a name in a module": python("from collections import dequeue"),
      "reads one line too many": python("input()"),
      "pops an empty heap": python("import heapq\nheapq.heappop([])"),
      "recurses without end": python("def walk(k):\n    return walk(k + 1)\nwalk(0)"),
      "recurses without end, with a high limit": python(
        "import sys; sys.setrecursionlimit(10**6)\ndef walk(k):\n    return walk(k + 1)\nwalk(0)",
      ),
      "assigns to a global": python("def count():\n    n += 1\ncount()"),
      "exits with 1": `${python("")}raise SystemExit(1)`,
    },
    CE: {
      "forgets a colon": python("if n > 1\n    pass"),
      "mixes its indentation": python("if n:\n    m = 1\n  n = 2"),
    },
    SKIP: {
      resource: python("import resource"),
      multiprocessing: python("import multiprocessing\nmultiprocessing.Pool(1).close()"),
    },
  },

  cpp: {
    AC: {
      "writes to /dev/stderr": cpp('fprintf(fopen("/dev/stderr", "w"), "debug 7\\n");'),
      "calls system": cpp('if (system("true")) return 1;'),
      "has a global named like a library function": cpp("y1 = 1;", "int y1;"),
      "has a global named size": cpp("size = 1;", "int size;"),
      "has a global named map": cpp("map[0][0] = 1;", "int map[9][9];"),
      "has a comparison that is not const": cpp(
        "vector<Group> groups(2); sort(groups.begin(), groups.end());",
        "struct Group { int size; bool operator<(const Group& other) { return size > other.size; } };",
      ),
      "zeroes an array of variable size": cpp("bool seen[n][m] = {false}; answer += seen[1][1];"),
      "reads just past a vector": cpp("vector<int> v(3); v.pop_back(); answer += v[n];"),
    },
    WA: {
      "prints a debug line": cpp('cout << "n = " << n << endl;'),
    },
    RTE: {
      "writes to a vector that was never sized": cpp("vector<int> sizes;\n  sizes[n] = answer; answer = sizes[m];"),
      "indexes a vector of vectors that was never sized": cpp("vector<vector<int>> grid;\n  answer += grid[1][n];"),
      "takes the first of no groups": cpp(
        "vector<int> groups; sort(groups.begin(), groups.end());\n  answer += groups[0];",
      ),
      "takes the top of an empty heap": cpp("priority_queue<int> heap;\n  answer += heap.top();"),
      "calls at() out of range": cpp("vector<int> v(n);\n  answer += v.at(m);"),
      "divides by zero": cpp("answer /= n - m;"),
      "follows a null pointer": cpp("answer += nodes[n]->size;", "struct Node { int id, size; } *nodes[9];"),
      "goes far past an array": cpp("table[n * 200000000] = 1; answer += table[m];", "int table[9];"),
      "recurses without end": cpp("walk(n);", "volatile int seen;\nvoid walk(int k) { if (k) walk(k + 1); seen = k; }"),
      "returns 1": cpp("if (n) return 1;"),
    },
    CE: {
      "forgets a declaration": cpp("answer += count_of;"),
      "calls a function with too few arguments": cpp("fill(n);"),
    },
    SKIP: {
      exceptions: cpp("try { throw n; } catch (int) {}"),
      "long \\(64 bit\\)": cpp("long big = 5000000000; answer += big < 4000000000;"),
      __lg: cpp("answer += __lg(n) - 1;"),
    },
  },

  javascript: {
    AC: {
      "reads the first line with once": withReadline(
        'rl.once("line", (first) => { lines.push(first); rl.on("line", (line) => lines.push(line)); });\nrl.on("close", () => console.log(solve(lines.join(" "))));',
      ),
      "closes after the last line": withReadline(
        'rl.on("line", (line) => lines.push(line) === 3 && rl.close()).on("close", () => { console.log(solve(lines.join(" "))); process.exit(); });',
      ),
      "iterates over the lines": withReadline(
        '(async () => { for await (const line of rl) lines.push(line); console.log(solve(lines.join(" "))); })();',
      ),
      "waits for readable": `${solves}let text = "";
process.stdin.on("readable", () => { for (let chunk; (chunk = process.stdin.read()) !== null; ) text += chunk; });
process.stdin.on("end", () => console.log(solve(text)));`,
      "reads into a buffer": `${solves}const buffer = Buffer.alloc(99);
console.log(solve(buffer.toString("utf8", 0, require("fs").readSync(0, buffer, 0, 99))));`,
      asserts: javascript('console.assert(text.length > 0); console.assert(false, "to stderr");'),
      "adds to Array.prototype": javascript('Object.defineProperty(Array.prototype, "last", { value() {} });'),
      "assigns to undeclared names": javascript("origin = [1]; name = [2]; origin.push(name.pop());"),
      "exits inside try": `${javascript("")}\ntry { process.exit(0); } catch { console.log(0); }`,
    },
    WA: {
      "prints a BigInt": `console.log(3n);`,
      "prints an array": `console.log([3]);`,
      "times itself": `console.time("t");\n${javascript('console.timeEnd("t");')}`,
    },
    RTE: {
      "goes past an array": javascript("[[1]][2][0];"),
      "throws a text": javascript('if (text)\n  throw "bad input";'),
      "assigns to a const": javascript('text = "";'),
      "reads before any input has come": "process.stdin.read().toString();",
      "writes a number": javascript("process.stdout.write(3);"),
      "recurses without end": javascript("function walk(k) { return walk(k + 1) + 1; }\nwalk(0);"),
      "crashes in a callback": withReadline('rl.on("close", () => {\n  lines[5].trim();\n});'),
      "crashes in an async function": javascript("(async () => {\n  await 0;\n  text.missing();\n})();"),
    },
    CE: {
      "forgets a bracket": javascript("if (text.length > 1 {\n}"),
      "declares a name twice": javascript("let text;"),
    },
    SKIP: {
      assert: javascript('require("assert").ok(text);'),
      "process.memoryUsage": javascript("try { process.memoryUsage(); } catch { console.log(0); }"),
      "fs.fstatSync": javascript('require("fs").fstatSync(0);'),
    },
  },
};
