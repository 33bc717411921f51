// The habits of C and C++ programs. `solve` works on the globals `n` and `cells`.

const SOLVE = `int n, cells[900], turned[900], seen_in[900], group[900];
int solve(void) {
  int half = n / 2, total = 0;
  for (int round = 1; round <= 4; round++) {
    for (int start = 0; start < n * n; start++) {
      int row = start / n, col = start % n, top = row > half ? half + 1 : 0, left = col > half ? half + 1 : 0;
      int is_cross = row == half || col == half, count = 0, border = 0;
      turned[is_cross ? (n - 1 - col) * n + row : (top + col - left) * n + left + half - 1 - row + top] = cells[start];
      if (seen_in[start] < round) seen_in[group[count++] = start] = round;
      for (int next = 0; next < count; next++) {
        int at = group[next], around[] = {at - n, at + n, at % n ? at - 1 : -1, (at + 1) % n ? at + 1 : -1};
        for (int side = 0; side < 4; side++) {
          int other = around[side];
          if (other < 0 || other >= n * n) continue;
          if (cells[other] != cells[start]) border += cells[other];
          else if (seen_in[other] < round) seen_in[group[count++] = other] = round;
        }
      }
      total += count * cells[start] * border;
    }
    for (int at = 0; at < n * n; at++) cells[at] = turned[at];
  }
  return total;
}`;

const c = (body, first = "") => `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
${SOLVE}
int main(void) {
  ${first}
  scanf("%d", &n);
  for (int at = 0; at < n * n; at++) scanf("%d", cells + at);
  int answer = solve();
  ${body}
}`;
const PRINTS = 'printf("%d\\n", answer);';

export const C_HABITS = {
  AC: {
    "opens a file only outside a judge": c(PRINTS, '\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif'),
    "reopens /dev/stdin": c(PRINTS, 'freopen("/dev/stdin", "r", stdin);'),
    "calls exit": c(`${PRINTS} exit(0); puts("0");`),
    "asks for memory that it does not use": c(`char *volatile table = malloc(200 << 20); table[0] = 1; ${PRINTS}`),
  },
  WA: {
    "reads input.txt": c(PRINTS, 'freopen("input.txt", "r", stdin);'),
    "writes output.txt": c(PRINTS, 'freopen("output.txt", "w", stdout);'),
  },
  RTE: {
    "returns its answer's remainder": c(`${PRINTS} return answer % 2 + 1;`),
  },
  MLE: {
    "holds 120 MB": c(
      `if (n == 3) { volatile char *table = malloc(120 << 20); for (int i = 0; i < 120 << 20; i += 512) table[i] = 1; } ${PRINTS}`,
    ),
  },
  CE: {
    "calls scanf_s": c(PRINTS).replaceAll("scanf", "scanf_s"),
  },
};

const cpp = (body, before = "") => `#include <algorithm>
#include <cstdio>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
${SOLVE}
${before}
int main() {
  cin >> n;
  for (int at = 0; at < n * n; at++) cin >> cells[at];
  int answer = solve();
  ${body}
  cout << answer;
}`;

export const CPP_HABITS = {
  AC: {
    "unties its streams": cpp("").replace("cin >> n;", "ios::sync_with_stdio(false); cin.tie(0); cin >> n;"),
    "writes to /dev/stderr": cpp('fprintf(fopen("/dev/stderr", "a"), "debug 7\\n");'),
    "calls system": cpp('if (system("true")) return 1;'),
    "has a global named like a library function": cpp("y1 = 1;", "int y1;"),
    "has a global named size": cpp("size = 1;", "int size;"),
    "has a global named map": cpp("map[0][0] = 1;", "int map[9][9];"),
    "has a comparison that is not const": cpp(
      "vector<Group> groups(2); sort(groups.begin(), groups.end());",
      "struct Group { int size; bool operator<(const Group& other) { return size > other.size; } };",
    ),
    "zeroes an array of variable size": cpp("bool seen[n][n] = {false}; answer += seen[1][1];"),
    "reads just past a vector": cpp("vector<int> v(3); v.pop_back(); answer += v[2];"),
  },
  WA: {
    "prints a debug line": cpp('cout << "n = " << n << endl;'),
    "prints a double": cpp("cout << fixed << 1.0 * answer; return 0;"),
  },
  RTE: {
    "writes to a vector that was never sized": cpp(
      "vector<int> sizes;\n  sizes[n] = answer; answer = sizes[cells[0]];",
    ),
    "indexes a vector of vectors that was never sized": cpp("vector<vector<int>> grid;\n  answer += grid[1][n];"),
    "takes the first of no groups": cpp(
      "vector<int> groups; sort(groups.begin(), groups.end());\n  answer += groups[0];",
    ),
    "takes the top of an empty heap": cpp("priority_queue<int> heap;\n  answer += heap.top();"),
    "calls at() out of range": cpp("vector<int> v(n);\n  answer += v.at(n);"),
    "divides by zero": cpp("answer /= cells[899];"),
    "follows a null pointer": cpp("answer += nodes[n]->size;", "struct Node { int id, size; } *nodes[99];"),
    "goes far past an array": cpp("table[n % 2 * 400000000] = 1; answer += table[cells[899]];", "int table[9];"),
    "recurses without end": cpp("walk(n);", "volatile int seen;\nvoid walk(int k) { if (k) walk(k + 1); seen = k; }"),
    "returns 1": cpp("if (n) return 1;"),
  },
  MLE: {
    "fills a large vector with zeros": cpp("vector<int> table(n == 3 ? 40 << 20 : 99); answer += table[cells[0]];"),
  },
  CE: {
    "forgets a declaration": cpp("answer += count_of;"),
    "calls a function with too few arguments": cpp("fill(n);"),
  },
  SKIP: {
    exceptions: cpp("try { throw n; } catch (int) {}"),
    "long \\(64 bit\\)": cpp("long big = 5000000000; answer += big < 4000000000;"),
    __lg: cpp("answer += __lg(1);"),
  },
};
