// Runs a compiled C or C++ program, in a new WebAssembly instance each time.
//
// On a judge, a bad index seldom crashes a program, and a null pointer always does. In WebAssembly neither does, since
// address 0 is valid. So the compiler adds checks that call this module, which records a bad index and crashes on a null
// pointer.

import { Run, isStackOverflow, standardStream } from "../run.js";
import { MemoryMeter } from "./memory.js";

/** @import { RunOutput } from "../../tester/types.js" */

export { measureEngine as measure } from "../run.js";

/** The bit of WASI's rights that a file opened for writing has. */
const RIGHT_TO_WRITE = 64n;
/** The learner's own line is among this many of the innermost calls. */
const MAX_STACK_ENTRIES = 20;

/** @type {any} The library that imitates an operating system. */
let shim;
/** @type {WebAssembly.Module} */
let program;

/** @param {(name: string) => Promise<any>} importFile */
export async function load(importFile) {
  shim = await importFile("@bjorn3/browser_wasi_shim/dist/index.js");
  Object.assign(Error, { stackTraceLimit: MAX_STACK_ENTRIES });
}

/** @param {Uint8Array<ArrayBuffer>} wasm */
export async function prepare(wasm) {
  program = await WebAssembly.compile(wasm);
  return null;
}

/**
 * @param {string} input
 * @param {boolean} feedsFiles
 * @param {boolean} findsTouchedPages Whether this run only measures the memory.
 * @returns {Promise<RunOutput>}
 */
export async function run(input, feedsFiles, findsTouchedPages) {
  const current = new Run();
  const meter = new MemoryMeter(findsTouchedPages);
  const wasi = new shim.WASI(["main"], [], openFiles(current, input, feedsFiles), { debug: false });
  const env = {
    system: () => 0,
    __wrap_sbrk: (/** @type {number} */ bytes) => meter.extendHeap(bytes),
    ...checkHandlers(current, () => meter.memory.buffer),
  };
  const instance = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: wasi.wasiImport, env });
  meter.watch(/** @type {WebAssembly.Memory} */ (instance.exports.memory));
  try {
    const status = wasi.start(instance);
    current.end(status ? "crashed" : "exited", status ? { cause: `exit(${status})` } : {});
  } catch (error) {
    const crash = { cause: String(error), offsets: offsetsIn(error) };
    current.end(isStackOverflow(error) ? "stack" : "crashed", crash);
  }
  const result = { ...current.end("exited"), ...meter.bounds() };
  return meter.hasRunOut && result.ending === "crashed" ? { ...result, ending: "memory" } : result;
}

/**
 * The three standard streams, and a folder in which the program can open any file.
 * @param {Run} current
 * @param {string} input
 * @param {boolean} feedsFiles
 */
function openFiles(current, input, feedsFiles) {
  const reader = () => new shim.OpenFile(new shim.File(new TextEncoder().encode(input), { readonly: true }));
  const writer = (/** @type {keyof Run["streams"]} */ stream) =>
    new shim.ConsoleStdout((/** @type {Uint8Array} */ bytes) => {
      current.print(stream, bytes);
      if (current.isFlooded) throw new shim.WASIProcExit(1);
    });
  const opened = (/** @type {object} */ file) => ({ ret: 0, fd_obj: file });

  const folder = new shim.PreopenDirectory("/", new Map());
  folder.fd_fdstat_get = () => {
    const fdstat = new shim.wasi.Fdstat(shim.wasi.FILETYPE_DIRECTORY, 0);
    return { ret: 0, fdstat: Object.assign(fdstat, { fs_rights_base: ~0n, fs_rights_inherited: ~0n }) };
  };
  folder.path_open = (/** @type {any[]} */ ...[, path, , rights]) => {
    const stream = standardStream(path);
    if (stream) return opened(stream === "stdin" ? reader() : writer(stream));
    if (rights & RIGHT_TO_WRITE) {
      current.seen.written = path;
      return opened(writer("file"));
    }
    current.seen.read = path;
    return feedsFiles ? opened(reader()) : { ret: shim.wasi.ERRNO_NOENT, fd_obj: null };
  };
  return [reader(), writer("stdout"), writer("stderr"), folder];
}

/**
 * The functions that the compiler's checks call. The `place` of a check is the address of two numbers: the address of
 * its file's name, and its line.
 * @param {Run} current
 * @param {() => ArrayBuffer} memory
 */
function checkHandlers(current, memory) {
  const lineAt = (/** @type {number} */ place) => new Uint32Array(memory(), place, 2)[1];
  /** @param {number} [line] */
  function crashOnNull(line) {
    const error = new WebAssembly.RuntimeError("null pointer");
    current.end("crashed", { cause: String(error), ...(line ? { line } : { offsets: offsetsIn(error) }) });
    throw error;
  }
  return {
    /** An index is outside a C array. */
    __ubsan_handle_out_of_bounds(/** @type {number} */ place, /** @type {number} */ index) {
      current.seen.badAccess ??= { line: lineAt(place), index };
    },
    /** A pointer is null. */
    __ubsan_handle_type_mismatch_v1: (/** @type {number} */ place) => crashOnNull(lineAt(place)),
    /** A function of C++ has reached its end without returning a value. */
    __ubsan_handle_missing_return() {
      throw new WebAssembly.RuntimeError("missing return");
    },
    /** An index is outside a container, or the container is empty. */
    __gridjudge_bad_access(/** @type {number} */ isNull) {
      current.seen.badAccess ??= { offsets: offsetsIn(new Error()) };
      if (isNull) crashOnNull();
    },
  };
}

/**
 * The places of the program's instructions in an error's stack trace. WebKit does not give them.
 * @param {unknown} error
 */
function offsetsIn(error) {
  const offsets = String(error instanceof Error && error.stack).match(/(?<=wasm-function\[\d+\]:)0x\w+/g);
  return offsets?.slice(0, MAX_STACK_ENTRIES);
}
