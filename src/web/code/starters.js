// The code that the editor starts with: for each language, a program that reads the puzzle's input and prints 0.

/** @import { Language } from "../tester/types.js" */

/**
 * The form of a puzzle's input. The grid always has `n` rows.
 * @typedef {object} InputForm
 * @property {string[]} header The names of the numbers on the first line.
 * @property {string} cols The name of the grid's number of columns.
 * @property {number} maxSide The most rows and columns in a contest.
 */

/** @type {Record<Language, (form: InputForm, todo: string) => string>} `todo` is the text of a comment. */
export const STARTERS = {
  python: ({ header }, todo) => `import sys

input = sys.stdin.readline

${header.join(", ")} = ${header.length > 1 ? "map(int, input().split())" : "int(input())"}
grid = [list(map(int, input().split())) for _ in range(n)]

answer = 0
# ${todo}

print(answer)
`,

  cpp: ({ header, cols }, todo) => `#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int ${header.join(", ")};
    cin >> ${header.join(" >> ")};
    vector<vector<int>> grid(n, vector<int>(${cols}));
    for (auto& row : grid)
        for (int& cell : row) cin >> cell;

    long long answer = 0;
    // ${todo}

    cout << answer << '\\n';
}
`,

  c: ({ header, cols, maxSide }, todo) => `#include <stdio.h>

int ${header.join(", ")};
int grid[${maxSide}][${maxSide}];

int main(void) {
    scanf("${header.map(() => "%d").join(" ")}", ${header.map((name) => `&${name}`).join(", ")});
    for (int r = 0; r < n; r++)
        for (int c = 0; c < ${cols}; c++) scanf("%d", &grid[r][c]);

    long long answer = 0;
    // ${todo}

    printf("%lld\\n", answer);
    return 0;
}
`,

  javascript: ({ header }, todo) => `const lines = require("fs").readFileSync(0, "utf8").trim().split("\\n");
const numbers = (line) => line.trim().split(" ").map(Number);

const [${header.join(", ")}] = numbers(lines[0]);
const grid = lines.slice(1, n + 1).map(numbers);

let answer = 0;
// ${todo}

console.log(answer);
`,

  java: ({ header, cols }, todo) => `import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
${header.map((name) => `        int ${name} = Integer.parseInt(line.nextToken());`).join("\n")}
        int[][] grid = new int[n][${cols}];
        for (int r = 0; r < n; r++) {
            line = new StringTokenizer(in.readLine());
            for (int c = 0; c < ${cols}; c++) {
                grid[r][c] = Integer.parseInt(line.nextToken());
            }
        }

        long answer = 0;
        // ${todo}

        System.out.println(answer);
    }
}
`,

  kotlin: ({ header }, todo) => `fun readNumbers() = readln().trim().split(" ").map { it.toInt() }

fun main() {
    val (${header.join(", ")}) = readNumbers()
    val grid = Array(n) { readNumbers().toIntArray() }

    var answer = 0L
    // ${todo}

    println(answer)
}
`,

  other: () => "",
};
