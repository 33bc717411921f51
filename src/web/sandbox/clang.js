// Compiling C and C++ to WebAssembly, and finding the line of an instruction.

import { repaired } from "./repairs.js";
import { MAX_MEMORY } from "./run.js";

/** @import { CompileError } from "../tester/types.js" */

/** GCC's `bits/stdc++.h`. A header that is slow to parse comes only if the source has one of its words. */
const HEADERS =
  "algorithm array cassert cctype cfloat climits cmath cstdint cstdio cstdlib cstring ctime deque iostream iterator limits map numeric queue set stack string tuple utility vector";
const SLOW_HEADERS = {
  bit: "popcount|bit_|count[lr]_",
  bitset: "bitset",
  chrono: "chrono",
  complex: "complex",
  forward_list: "forward_list",
  fstream: "fstream",
  functional: "function|bind|hash",
  iomanip: "setw|setfill|setprecision",
  list: "list",
  memory: "_ptr|make_",
  optional: "optional",
  random: "mt19937|random|distribution",
  ranges: "ranges|views",
  span: "span",
  sstream: "stringstream",
  unordered_map: "unordered_",
  unordered_set: "unordered_",
  valarray: "valarray",
  variant: "variant",
};
/** The first that compiles is taken: a name such as `size` or `data` clashes with a later library, and C++
 * that includes only C's headers passes for C. */
const STANDARDS = { c: ["gnu11", "gnu++17"], cpp: ["gnu++17", "gnu++20", "gnu++14"] };
const FLAGS = [
  ...["-O1", "-w", "-gline-tables-only", "-fno-exceptions", "-ferror-limit=12", "-DONLINE_JUDGE", "-Iinclude"],
  ...["-Wno-c++11-narrowing", "-Wno-register", "-Wno-implicit-function-declaration", "-Wno-implicit-int"],
  ...["-D_WASI_EMULATED_PROCESS_CLOCKS", "-lwasi-emulated-process-clocks"],
  // An index out of bounds is reported to native.js, and the run goes on as it would on a judge.
  ...["-Xclang", "-fsanitize=array-bounds", "-Xclang", "-fsanitize-recover=array-bounds"],
  `-Wl,--allow-undefined-file=imports,--stack-first,-z,stack-size=${64 << 20},--max-memory=${1.5 * MAX_MEMORY}`,
];
const MAX_REPAIRS = 2;
/** What a judge's compiler has, and this one lacks. */
const LACKS =
  /with exceptions disabled|'[\w./]+' file not found|undefined symbol: (?:pthread|__cxa)|symbol type mismatch|duplicate symbol/;

/** @type {any} */
let llvm;

/** @param {(name: string) => Promise<any>} importFile */
export async function load(importFile) {
  llvm = await importFile("@yowasp/clang/gen/bundle.js");
  await llvm.runLLVM(null, {}, { fetchProgress() {} });
}

/**
 * @param {Function} tool
 * @param {string[]} args
 * @param {object} files
 * @returns {Promise<{made?: Record<string, Uint8Array>, printed: string}>}
 */
async function call(tool, args, files) {
  let printed = "";
  const print = (/** @type {Uint8Array | null} */ bytes) => bytes && (printed += new TextDecoder().decode(bytes));
  try {
    const made = await tool(args, files, { stdout: print, stderr: print });
    return { made, printed };
  } catch (error) {
    if (error instanceof llvm.Exit) return { printed };
    throw error;
  }
}

/**
 * @param {string} source
 * @param {"c" | "cpp"} language
 * @returns {Promise<Uint8Array | CompileError>}
 */
export async function compile(source, language) {
  const used = Object.entries(SLOW_HEADERS).filter(([, words]) => new RegExp(words).test(source));
  const headers = [...HEADERS.split(" "), ...used.map(([name]) => name)].map((name) => `#include <${name}>\n`);
  const files = {
    imports: "__ubsan_handle_out_of_bounds\nsystem\n",
    include: { bits: { "stdc++.h": headers.join("") }, "memory.h": "#include <string.h>\n" },
  };
  /** @type {(standard: string, code: string) => ReturnType<typeof call>} */
  const build = (standard, code) => {
    const [driver, name] = standard.includes("++") ? ["clang++", "main.cpp"] : ["clang", "main.c"];
    return call(llvm.runClang, [driver, `-std=${standard}`, name, "-o", "main", ...FLAGS], { ...files, [name]: code });
  };
  const refusals = [];
  for (const standard of STANDARDS[language]) {
    let { made, printed } = await build(standard, source);
    for (let [code, tries] = [source, 0]; !made && tries < MAX_REPAIRS && repaired(code, printed) !== code; tries++) {
      code = repaired(code, printed);
      ({ made, printed } = await build(standard, code));
    }
    if (made) return made.main;
    refusals.push(printed);
    // No other standard would mend these.
    if (language === "cpp" && (LACKS.test(printed) || /error: expected ';'|wasm-ld/.test(printed))) break;
  }
  const errors = (/** @type {string} */ printed) => printed.split("error:").length;
  const [cause] = refusals.sort((a, b) => errors(a) - errors(b));
  const line = Number(cause.match(/^main\.\w+:(\d+):\d+: (?:fatal )?error/m)?.[1]) || undefined;
  return { cause, line, isUnsupported: LACKS.test(cause) };
}

/**
 * The learner's innermost line among these instructions.
 * @param {Uint8Array} main
 * @param {string[]} offsets In the file, as a stack trace gives them.
 */
export async function locate(main, offsets) {
  const addresses = offsets.map((offset) => `0x${(Number(offset) - codeSection(main)).toString(16)}`);
  const { printed } = await call(llvm.runLLVM, ["symbolizer", "--obj=main", ...addresses], { main });
  return Number(printed.match(/main\.\w+:([1-9]\d*)/)?.[1]) || undefined;
}

/**
 * Debug information counts from its start.
 * @param {Uint8Array} wasm
 */
function codeSection(wasm) {
  const CODE = 10;
  for (let at = 8; at < wasm.length;) {
    let [id, size, shift] = [wasm[at++], 0, 0];
    do size += (wasm[at] & 127) * 2 ** (7 * shift++);
    while (wasm[at++] & 128);
    if (id === CODE) return at;
    at += size;
  }
  return 0;
}
