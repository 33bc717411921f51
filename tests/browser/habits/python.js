// The habits of Python programs. `solve` takes all the numbers of an input.

const SOLVE = `def solve(numbers):
    n, *cells = numbers
    half, total = n // 2, 0
    for _ in range(4):
        seen, turned = set(), cells[:]
        for start, value in enumerate(cells):
            row, col = divmod(start, n)
            top, left = (row > half) * (half + 1), (col > half) * (half + 1)
            to = (n - 1 - col, row) if half in (row, col) else (top + col - left, left + half - 1 - row + top)
            turned[to[0] * n + to[1]] = value
            group, border = [] if start in seen else [start], 0
            seen.add(start)
            for at in group:
                for near in (at - n, at + n, at - 1 if at % n else -1, at + 1 if (at + 1) % n else -1):
                    if 0 <= near < n * n and cells[near] != value: border += cells[near]
                    elif 0 <= near < n * n and near not in seen: seen.add(near); group.append(near)
            total += len(group) * value * border
        cells = turned
    return total
`;
const READS = "n = int(input())\ngrid = [list(map(int, input().split())) for _ in range(n)]\n";
const FINDS = `${SOLVE}${READS}answer = solve([n, *sum(grid, [])])\n`;

const doing = (middle) => `${FINDS}${middle}\nprint(answer)\n`;
const printing = (code) => `${FINDS}${code}\n`;
const reading = (words, before = "") => `${SOLVE}${before}\nprint(solve([int(word) for word in ${words}]))\n`;

export const PYTHON_HABITS = {
  AC: {
    "reads ./dev/stdin": reading("open('./dev/stdin').read().split()"),
    "reads descriptor 0": reading("open(0).read().split()"),
    "reads bytes": reading("io.BytesIO(os.read(0, os.fstat(0).st_size)).read().split()", "import io, os"),
    "iterates over stdin": reading("' '.join(sys.stdin).split()", "import sys"),
    "replaces input": `import sys\ninput = sys.stdin.readline\n${doing("")}`,
    "opens a file only if it exists": `import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\n${doing("")}`,
    "has a text that looks like a file's name": doing("assert len('a b.txt'.split()) == 2"),
    "prints to stderr": doing("import sys; print(grid, file=sys.stderr)"),
    "writes a debug file": doing("with open('debug.txt', 'w') as log: print(grid, file=log)"),
    "writes bytes": printing("import os; os.write(1, b'%d' % answer)"),
    "prints at exit": printing("import atexit; atexit.register(print, answer)"),
    "calls exit": `${doing("")}exit()\nprint(0)`,
    "has a main guard": printing("if __name__ == '__main__':\n    print(answer)"),
    "prints in a thread": printing(
      "import threading\nthreading.stack_size(1 << 26)\nthreading.Thread(target=print, args=[answer]).start()",
    ),
    "names an encoding": `# -*- coding: cp949 -*-\n${doing("")}`,
    "has a comment that quotes C++": doing("# same as std::queue"),
    "recurses 5,000 deep": doing("import sys; sys.setrecursionlimit(10**6)\nf = lambda k: k and f(k - 1)\nf(5000)"),
    "tries a package first": doing("try:\n    import no_such_package\nexcept ImportError:\n    pass"),
  },
  WA: {
    "prints a float": printing("print(answer / 1)"),
    "forgets to print": printing(""),
    "prints only a board": printing("for row in grid: print(*row)"),
    "asks for its input": doing("").replace("input()", "input('size: ')"),
    "writes its answer to a file": printing("with open('output.txt', 'w') as file: print(answer, file=file)"),
    "crashes in a thread": "import threading\ndef main():\n    print([][0])\nthreading.Thread(target=main).start()",
  },
  RTE: {
    "reads input.txt": `import sys\nsys.stdin = open('input.txt')\n${doing("")}`,
    "goes past a list": doing("grid[n][0] = 1"),
    "misspells a module": doing("from collection import deque"),
    "misspells a name in a module": doing("from collections import dequeue"),
    "reads one line too many": doing("input()"),
    "pops an empty heap": doing("import heapq\nheapq.heappop([])"),
    "recurses without end": doing("def walk(k):\n    return walk(k + 1)\nwalk(0)"),
    "recurses without end, with a high limit": doing(
      "import sys; sys.setrecursionlimit(10**5)\ndef walk(k):\n    return walk(k + 1)\nwalk(0)",
    ),
    "assigns to a global": doing("def count():\n    n += 1\ncount()"),
    "exits with 1": `${doing("")}raise SystemExit(1)`,
  },
  MLE: {
    "holds 328 MB": doing("table = bytearray(328 << 20 if n == 3 else 0)"),
  },
  CE: {
    "forgets a colon": doing("if n > 1\n    pass"),
    "mixes its indentation": doing("if n:\n    m = 1\n  n = 2"),
  },
  SKIP: {
    resource: doing("import resource"),
    multiprocessing: doing("import multiprocessing\nmultiprocessing.Pool(1).close()"),
  },
};
