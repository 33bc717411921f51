// Runs Python, through Pyodide. One interpreter serves all programs and runs, and driver.py cleans up between them.

import { MAX_MEMORY, MIB, Run, isStackOverflow, slowness } from "../run.js";

/** @import { RunOutput } from "../../tester/types.js" */

/** The number of the error EPIPE in Pyodide. */
const BROKEN_PIPE = 64;
const WASM_PAGE_BYTES = 65536;
/** Pyodide's memory grows by up to this factor more than it needs to. */
const OVERGROWTH = 1.2;
/** A pointer has 64 bits on a judge and 32 here, so the same objects take up to twice the memory there. */
const JUDGE_FACTOR = 2;

/** @type {any} */
let pyodide;
/** @type {any} */
let driver;
let current = new Run();
/** The bytes of Pyodide's memory before any program has run. */
let bytesAtStart = 0;

const memoryBytes = () => pyodide._module.HEAP8.length;

/**
 * @param {(name: string) => Promise<any>} importFile
 * @param {string} root
 */
export async function load(importFile, root) {
  // Python then raises MemoryError, long before the browser would end the process.
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_MEMORY) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
  const [{ loadPyodide }, engine] = await Promise.all(
    ["pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs"].map((name) => importFile(name)),
  );
  pyodide = await loadPyodide({ indexURL: `${root}pyodide/`, createPyodideModule: engine.default, jsglobals: {} });

  const writer = (/** @type {"stdout" | "stderr"} */ stream) => ({
    write(/** @type {Uint8Array} */ bytes) {
      if (current.isFlooded) throw new pyodide.FS.ErrnoError(BROKEN_PIPE);
      current.print(stream, bytes);
      return bytes.length;
    },
  });
  pyodide.setStdout(writer("stdout"));
  pyodide.setStderr(writer("stderr"));
  pyodide.FS.writeFile("driver.py", await (await fetch(`${root}sandbox/python/driver.py`)).text());
  driver = pyodide.pyimport("driver");
  const packages = Object.values(pyodide.lockfile.packages);
  driver.add_known_packages(packages.flatMap((/** @type {any} */ each) => each.imports).join(" "));
  bytesAtStart = memoryBytes();
}

export const measure = () => slowness(() => driver.fixed_work(), 12);

/**
 * Loads a program. The result is null, or says why the program does not compile.
 * @param {string} source
 */
export const prepare = (source) => JSON.parse(driver.prepare(source));

/**
 * @param {string} input
 * @param {boolean} feedsFiles
 * @returns {RunOutput}
 */
export function run(input, feedsFiles) {
  current = new Run();
  pyodide.FS.writeFile("/tmp/input", input);
  const bytesBefore = memoryBytes();
  try {
    const { ending, file, ...more } = JSON.parse(driver.run(feedsFiles));
    current.print("file", file);
    return current.end(ending, { ...more, ...memorySince(bytesBefore), isSpent: ending === "memory" });
  } catch (error) {
    // Pyodide itself has failed, and cannot be used again.
    return current.end(isStackOverflow(error) ? "stack" : "unsupported", { cause: String(error), isSpent: true });
  }
}

/**
 * The bounds on a run's memory. Pyodide's memory never shrinks, so they are known only for a run that has made it grow.
 * Any other run needed no more than an earlier one.
 * @param {number} bytesBefore
 */
function memorySince(bytesBefore) {
  const bytes = memoryBytes();
  if (bytes === bytesBefore) return {};
  const least = Math.max(0, bytes / OVERGROWTH - bytesAtStart);
  return { leastMemoryMib: least / MIB, memoryMib: (JUDGE_FACTOR * (bytes - bytesAtStart)) / MIB };
}
