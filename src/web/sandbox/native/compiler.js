// Compiles C and C++ to WebAssembly with Clang, and finds the source line of an instruction.
//
// The aim is to accept what g++ accepts on a judge. So `compile` tries several standards, and rewrites a few things
// that only g++ allows. The program is built with checks that tell runner.js of a bad index or a null pointer.

import { extraHeaders, preambleOf } from "./headers.js";
import { STACK_BYTES } from "./memory.js";
import { withQuickWrites } from "./quick-writes.js";
import { rewritten } from "./rewrites.js";

/** @import { Compiled, CompileError } from "../../tester/types.js" */
/** @typedef {{made?: Record<string, Uint8Array>, printed: string}} ToolOutput `made` is missing if the tool failed. */

const USUAL_STANDARD = { c: "gnu11", cpp: "gnu++17" };
/**
 * If a source does not compile, each of these is tried whose `sign` matches the compiler's messages. Those quote the
 * line at fault. Trying them all would make an everyday error take three times as long.
 */
const OTHER_STANDARDS = {
  // C++ that includes only the headers of C passes for C.
  c: [{ standard: "gnu++17", sign: /error/ }],
  cpp: [
    {
      standard: "gnu++20",
      sign: /no member named|'auto' not allowed|construct|ranges|views|span|erase|ssize|bit_|<=>/,
    },
    // A global such as `size` or `data` clashes with a later library, and some things were removed in C++17.
    { standard: "gnu++14", sign: /ambiguous|redefinition|C\+\+17|random_shuffle/ },
  ],
};

const COMPILE_FLAGS = [
  ...["-O1", "-gline-tables-only", "-fno-exceptions", "-ferror-limit=12", "-DONLINE_JUDGE", "-Iinclude"],
  // These two warnings show a constant that does not fit its type. The others include some that Clang makes errors.
  ...["-Wno-everything", "-Wconstant-conversion", "-Wliteral-conversion"],
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
  "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
  // The checks go on after a fault, so that runner.js can decide. They leave out the library's own code.
  ...["-Xclang", "-fsanitize=array-bounds,null,return", "-Xclang", "-fsanitize-recover=array-bounds,null"],
  ...["-Xclang", "-fsanitize-ignorelist=unchecked"],
];
/** With `sbrk` wrapped, memory.js sees and bounds the growth of the heap. */
const LINK_FLAGS = [
  "-lwasi-emulated-process-clocks",
  `-Wl,--allow-undefined-file=imports,--wrap=sbrk,--stack-first,-z,stack-size=${STACK_BYTES}`,
];
/** The files that those flags name. `imports` lists the functions that runner.js provides. */
const FLAG_FILES = {
  imports: [
    ...["__ubsan_handle_out_of_bounds", "__ubsan_handle_type_mismatch_v1", "__ubsan_handle_missing_return"],
    ...["__gridjudge_bad_access", "__wrap_sbrk", "system"],
  ].join("\n"),
  unchecked: "src:/usr/*\n",
};

/** How often a source is rewritten. One rewrite can bring the next error to light. */
const MAX_REWRITES = 2;

/** The messages which show that a judge's compiler may have something that this one lacks. */
const MISSING_FEATURE = new RegExp(
  [
    "with exceptions disabled",
    "'[\\w./]+' file not found",
    // GCC's own additions have such names as `__gcd` and `_Find_first`.
    "(?:undeclared identifier|no member named|no template named|unknown type name) '_[_A-Z]",
    "undefined symbol: (?:pthread|_)",
    "symbol type mismatch|duplicate symbol",
  ].join("|"),
);
/** A constant that needs the 64 bits which a `long` has on a judge, but not in WebAssembly. */
const NEEDS_LONG = /^main\.\w+:(\d+):.*warning: implicit conversion .* to '(?:const )?(?:unsigned )?long'/m;

/** @type {any} */
let llvm;
/** The last *preamble*, which is a source's first includes, that was precompiled. `key` is all that it was made from. */
let precompiled = { key: "", bytes: /** @type {Uint8Array | undefined} */ (undefined) };

/** @param {(name: string, mend: (source: string) => string) => Promise<any>} importFile */
export async function load(importFile) {
  llvm = await importFile("@yowasp/clang/gen/bundle.js", withQuickWrites);
  await llvm.runLLVM(null, {}, { fetchProgress() {} });
}

/**
 * @param {Function} tool
 * @param {string[]} args
 * @param {object} files
 * @returns {Promise<ToolOutput>}
 */
async function runTool(tool, args, files) {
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
 * Does ahead of time what compiling this source will need. For C, that is only to have loaded Clang.
 * @param {string} source
 * @param {"c" | "cpp"} language
 */
export async function warmUp(source, language) {
  if (language === "cpp") await precompile(source, USUAL_STANDARD.cpp);
}

/**
 * Precompiles the preamble of a C++ source, unless it is the same as last time.
 * @param {string} source
 * @param {string} standard
 */
async function precompile(source, standard) {
  const files = { ...FLAG_FILES, include: extraHeaders(source), "preamble.h": preambleOf(source) };
  const key = JSON.stringify([standard, files]);
  if (key === precompiled.key) return;
  const args = ["clang++", `-std=${standard}`, "-xc++-header", "preamble.h", "-fpch-instantiate-templates"];
  const { made } = await runTool(llvm.runClang, [...args, "-o", "preamble.pch", ...COMPILE_FLAGS], files);
  precompiled = { key, bytes: made?.["preamble.pch"] };
}

/**
 * Compiles and links a source in one standard.
 * @param {string} source
 * @param {string} standard
 * @param {boolean} usesPreamble Whether to use the precompiled preamble. The source's own includes then do nothing.
 */
async function build(source, standard, usesPreamble) {
  const [driver, name] = standard.includes("++") ? ["clang++", "main.cpp"] : ["clang", "main.c"];
  const args = [driver, `-std=${standard}`, name, "-o", "main", ...COMPILE_FLAGS, ...LINK_FLAGS];
  const files = { ...FLAG_FILES, include: extraHeaders(source), [name]: source };
  if (usesPreamble) await precompile(source, standard);
  if (!usesPreamble || !precompiled.bytes) return runTool(llvm.runClang, args, files);
  const withPreamble = ["-include-pch", "preamble.pch", "-Xclang", "-fno-validate-pch"];
  const preambleFiles = { "preamble.h": preambleOf(source), "preamble.pch": precompiled.bytes };
  return runTool(llvm.runClang, [...args, ...withPreamble], { ...files, ...preambleFiles });
}

/**
 * Builds a source, and rewrites it if the compiler's messages call for that.
 * @param {string} source
 * @param {string} standard
 * @param {boolean} usesPreamble
 */
async function buildWithRewrites(source, standard, usesPreamble) {
  let code = source;
  let output = await build(code, standard, usesPreamble);
  for (let tries = 0; !output.made && tries < MAX_REWRITES && rewritten(code, output.printed) !== code; tries++) {
    code = rewritten(code, output.printed);
    output = await build(code, standard, usesPreamble);
  }
  return { ...output, rewrittenLines: changedLines(source, code) };
}

/**
 * @param {string} source
 * @param {"c" | "cpp"} language
 * @returns {Promise<Compiled | CompileError>}
 */
export async function compile(source, language) {
  const errorCount = (/** @type {ToolOutput} */ { printed }) => printed.split("error:").length;
  let best = await buildWithRewrites(source, USUAL_STANDARD[language], language === "cpp");
  for (const { standard, sign } of OTHER_STANDARDS[language]) {
    if (best.made || !sign.test(best.printed)) continue;
    // The standard with the fewest errors is probably the one that she meant.
    const other = await buildWithRewrites(source, standard, false);
    if (errorCount(other) < errorCount(best)) best = other;
  }
  const { made, printed: cause, rewrittenLines } = best;
  const needsLong = cause.match(NEEDS_LONG);
  if (made && needsLong) return { cause: "long (64 bit)", lines: [Number(needsLong[1])], isUnsupported: true };
  if (made) return { program: made.main, rewrittenLines };
  const lines = [...cause.matchAll(/^main\.\w+:(\d+):\d+: (?:fatal )?error/gm)].map(([, line]) => Number(line));
  return { cause, lines, isUnsupported: MISSING_FEATURE.test(cause) };
}

/**
 * The numbers of the lines in which two texts with equally many lines differ.
 * @param {string} before
 * @param {string} after
 */
function changedLines(before, after) {
  const newLines = after.split("\n");
  return before.split("\n").flatMap((line, index) => (line === newLines[index] ? [] : [index + 1]));
}

/**
 * Finds the learner's innermost line among the instructions of a stack trace.
 * @param {Uint8Array} program
 * @param {string[]} offsets Each instruction's place in the program's file.
 */
export async function locate(program, offsets) {
  // Debug information counts from the start of the code section.
  const addresses = offsets.map((offset) => `0x${(Number(offset) - codeSectionStart(program)).toString(16)}`);
  const { printed } = await runTool(llvm.runLLVM, ["symbolizer", "--obj=program", ...addresses], { program });
  return Number(printed.match(/main\.\w+:([1-9]\d*)/)?.[1]) || undefined;
}

/**
 * Finds the code section of a WebAssembly file. After eight bytes of header, each section has one byte for its kind,
 * its size as a LEB128 number, and its contents.
 * @param {Uint8Array} wasm
 */
function codeSectionStart(wasm) {
  const CODE_SECTION = 10;
  let position = 8;
  while (position < wasm.length) {
    const kind = wasm[position++];
    let size = 0;
    for (let factor = 1, hasMore = true; hasMore; factor *= 128) {
      size += (wasm[position] % 128) * factor;
      hasMore = wasm[position++] >= 128;
    }
    if (kind === CODE_SECTION) return position;
    position += size;
  }
  return 0;
}
