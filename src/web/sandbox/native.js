// Running a compiled C or C++ program, in a fresh instance each time.

import { MAX_MEMORY, Run, isStackOverflow } from "./run.js";

/** @import { RunOutput } from "../tester/types.js" */

export { measureEngine as measure } from "./run.js";

const RIGHT_TO_WRITE = 64n;

/** @type {any} */
let shim;
/** @type {WebAssembly.Module} */
let program;

/** @param {(name: string) => Promise<any>} importFile */
export async function load(importFile) {
  shim = await importFile("@bjorn3/browser_wasi_shim/dist/index.js");
}

/** @param {Uint8Array<ArrayBuffer>} wasm */
export async function prepare(wasm) {
  program = await WebAssembly.compile(wasm);
  return null;
}

/**
 * @param {string} input
 * @param {boolean} feedsFiles
 * @returns {Promise<RunOutput>}
 */
export async function run(input, feedsFiles) {
  const current = new Run();
  const reader = () => new shim.OpenFile(new shim.File(new TextEncoder().encode(input), { readonly: true }));
  const writer = (/** @type {keyof Run["streams"]} */ stream) =>
    new shim.ConsoleStdout((/** @type {Uint8Array} */ bytes) => {
      current.print(stream, bytes);
      if (current.isFlooded) throw new shim.WASIProcExit(1);
    });
  const folder = new shim.PreopenDirectory("/", new Map());
  folder.fd_fdstat_get = () => {
    const fdstat = new shim.wasi.Fdstat(shim.wasi.FILETYPE_DIRECTORY, 0);
    return { ret: 0, fdstat: Object.assign(fdstat, { fs_rights_base: ~0n, fs_rights_inherited: ~0n }) };
  };
  folder.path_open = (/** @type {any[]} */ ...[, path, , rights]) => {
    const [isWritten, isStandard] = [Boolean(rights & RIGHT_TO_WRITE), path.startsWith("dev/")];
    if (!isStandard) current.seen[isWritten ? "written" : "read"] = path;
    if (isWritten) return { ret: 0, fd_obj: writer(isStandard ? "stdout" : "file") };
    return feedsFiles || isStandard ? { ret: 0, fd_obj: reader() } : { ret: shim.wasi.ERRNO_NOENT, fd_obj: null };
  };

  const wasi = new shim.WASI(["main"], [], [reader(), writer("stdout"), writer("stderr"), folder], { debug: false });
  const env = {
    system: () => 0,
    /** Its data start with the file's name and the line. */
    __ubsan_handle_out_of_bounds(/** @type {number} */ data, /** @type {number} */ index) {
      if (current.seen.badAccess) return;
      const [file, line] = new Uint32Array(memory.buffer, data, 2);
      const isHers = new TextDecoder().decode(new Uint8Array(memory.buffer, file, 5)) === "main.";
      if (isHers) current.seen.badAccess = { line, index };
    },
  };
  const instance = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: wasi.wasiImport, env });
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  try {
    const status = wasi.start(instance);
    return current.end(status ? "crashed" : "exited", { cause: `exit(${status})` });
  } catch (error) {
    const offsets = String(error instanceof Error && error.stack).match(/(?<=wasm-function\[\d+\]:)0x\w+/g);
    const ending = isStackOverflow(error)
      ? "stack"
      : memory.buffer.byteLength > MAX_MEMORY * 0.7
        ? "memory"
        : "crashed";
    return current.end(ending, { cause: String(error), offsets: offsets?.slice(0, 10) });
  }
}
