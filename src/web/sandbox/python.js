// Python, through Pyodide. One interpreter serves all runs, and driver.py cleans up between them.

import { MAX_MEMORY, Run, isStackOverflow, slowness } from "./run.js";

/** @import { RunOutput } from "../tester/types.js" */

const BROKEN_PIPE = 64;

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
    if (this.buffer.byteLength + pages * 65536 > MAX_MEMORY) throw new RangeError("out of memory");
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
  pyodide.FS.writeFile("driver.py", await (await fetch(`${root}driver.py`)).text());
  driver = pyodide.pyimport("driver");
}

export const measure = () => slowness(() => driver.fixed_work(), 12);

/** @param {string} source */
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
    return current.end(isStackOverflow(error) ? "stack" : "unsupported", { cause: String(error), isSpent: true });
  }
}
