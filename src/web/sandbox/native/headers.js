// The headers that the page gives to Clang besides its own, and the part of a source that can be precompiled.

/** These are always in the page's `bits/stdc++.h`, which only GCC has. */
const COMMON_HEADERS = `algorithm array cassert cctype cfloat climits cmath cstdint cstdio cstdlib cstring ctime deque
  iostream iterator limits map numeric queue set stack string tuple utility vector`.split(/\s+/);

/** These are slow to parse, so each is in `bits/stdc++.h` only if the source matches its pattern. */
const RARE_HEADERS = {
  bit: /popcount|bit_|count[lr]_/,
  bitset: /bitset/,
  chrono: /chrono/,
  complex: /complex/,
  forward_list: /forward_list/,
  fstream: /fstream/,
  functional: /function|bind|hash/,
  iomanip: /setw|setfill|setprecision/,
  list: /list/,
  memory: /_ptr|make_(shared|unique)/,
  optional: /optional/,
  random: /mt19937|random|distribution/,
  ranges: /ranges|views/,
  span: /span/,
  sstream: /stringstream/,
  unordered_map: /unordered_/,
  unordered_set: /unordered_/,
  valarray: /valarray/,
  variant: /variant/,
};

/**
 * This replaces the header that says what libc++ does about a bad access to a container: it calls runner.js.
 *
 * Inside a vector, `__begin_` is the vector's storage, which is null if the vector never had an element. Anywhere else
 * the name finds the constant.
 */
const ASSERTION_HANDLER = `#pragma once
#include <__config>
#include <__verbose_abort>
extern "C" void __gridjudge_bad_access(bool is_null);
const bool __begin_ = true;
#define _LIBCPP_ASSERTION_HANDLER(message) __gridjudge_bad_access(!__begin_)
`;

/** A line that can stand among a program's first includes: a blank line, a comment or a simple directive. */
const PREAMBLE_LINE = /\s*(?:\/\/.*|\/\*[^]*?\*\/|#\s*(?:include|define|pragma)\b(?:.*\\\n)*.*)/gy;

/**
 * The files of the folder `include`, for one source.
 * @param {string} source
 */
export function extraHeaders(source) {
  const rare = Object.entries(RARE_HEADERS).filter(([, pattern]) => pattern.test(source));
  const names = source.includes("stdc++.h") ? [...COMMON_HEADERS, ...rare.map(([name]) => name)] : [];
  return {
    bits: { "stdc++.h": names.map((name) => `#include <${name}>\n`).join("") },
    "memory.h": "#include <string.h>\n",
    __assertion_handler: ASSERTION_HANDLER,
  };
}

/**
 * The *preamble* of a source: its directives, up to the last include before any code. It seldom changes, and takes most
 * of the time to compile.
 * @param {string} source
 */
export function preambleOf(source) {
  const lines = [...source.matchAll(PREAMBLE_LINE)].map(([line]) => line.trim());
  const directives = lines.filter((line) => line.startsWith("#"));
  const count = directives.map((line) => /^#\s*include/.test(line)).lastIndexOf(true) + 1;
  return directives.slice(0, count).join("\n");
}
