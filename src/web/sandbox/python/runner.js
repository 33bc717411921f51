// Runs Python, through Pyodide. One interpreter serves all programs and runs, and driver.py cleans up between them.

import { MAX_MEMORY, Run, isStackOverflow, slowness } from "../run.js";

/** @import { RunOutput } from "../../tester/types.js" */

/** The number of the error EPIPE in Pyodide. */
const BROKEN_PIPE = 64;
const WASM_PAGE_BYTES = 65536;

/** @type {any} */
let pyodide;
/** @type {any} */
let driver;
let current = new Run();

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
    ["pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs"].map(importFile),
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
  try {
    const { ending, file, ...more } = JSON.parse(driver.run(feedsFiles));
    current.print("file", file);
    return current.end(ending, { ...more, isSpent: ending === "memory" });
  } catch (error) {
    // Pyodide itself has failed, and cannot be used again.
    return current.end(isStackOverflow(error) ? "stack" : "unsupported", { cause: String(error), isSpent: true });
  }
}
