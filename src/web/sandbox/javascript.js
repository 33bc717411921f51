// JavaScript, with as much of Node.js as programs for a judge use. Each run has a worker of its own.

import { Exit, Unsupported, imitateNode } from "./node.js";
import { Run, isStackOverflow } from "./run.js";

/** @import { RunOutput } from "../tester/types.js" */

export { measureEngine as measure } from "./run.js";

const IMPORT = /^\s*import\s+(?:\*\s*as\s+)?(\w+|\{[^}]*\})\s+from\s*(["'][\w:/]+["'])/gm;

/** @type {() => Promise<void>} */
let program;

/** @param {string} source */
export function prepare(source) {
  const script = source.replace(/^#!.*/, "").replace(IMPORT, (whole, names, module) => {
    const blankLines = whole.match(/^\s*/)?.[0];
    return `${blankLines}const ${names.replaceAll(" as ", ": ")} = require(${module})`;
  });
  try {
    program = (0, eval)(`(async function () {${script}\n})\n//# sourceURL=main.js`);
    return null;
  } catch (error) {
    return { cause: String(error), line: lineOf(error) };
  }
}

/** @param {unknown} error */
const lineOf = (error) => Number(error instanceof Error && error.stack?.match(/main\.js:(\d+)/)?.[1]) || undefined;

/**
 * @param {string} input
 * @param {boolean} feedsFiles
 * @returns {Promise<RunOutput>}
 */
export async function run(input, feedsFiles) {
  const current = new Run();
  const node = imitateNode(current, input, feedsFiles);
  const uncaught = new Promise((_, reject) => {
    onunhandledrejection = (event) => (event.preventDefault(), reject(event.reason));
    addEventListener("error", (event) => (event.preventDefault(), reject(event.error)));
  });
  Object.assign(globalThis, node.globals);
  try {
    await Promise.race([uncaught, Promise.all([program(), node.runUntilIdle()])]);
    return current.end("exited", { isSpent: true });
  } catch (error) {
    const more = { cause: String(error), line: lineOf(error), isSpent: true };
    if (error instanceof Exit) return current.end(error.code ? "crashed" : "exited", more);
    if (error instanceof Unsupported) return current.end("unsupported", { ...more, cause: error.message });
    const isMemory = /out of memory|allocation (failed|size)|invalid string length/i.test(more.cause);
    return current.end(isStackOverflow(error) ? "stack" : isMemory ? "memory" : "crashed", more);
  }
}
