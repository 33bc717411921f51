// Runs JavaScript as Node.js would. One worker serves all runs, because starting one takes longer than most runs do.
// After a run, the globals and the built-in classes are put back as they were.

import { Run, isStackOverflow } from "../run.js";
import { nodeGlobals } from "./globals.js";
import { NodeProcess, lineOf } from "./process.js";
import { THROWN_AT, compile } from "./source.js";

/** @import { RunOutput } from "../../tester/types.js" */

export { measureEngine as measure } from "../run.js";

/** A worker has these globals and Node.js does not. A program may use the names without declaring them. */
const WORKER_GLOBALS = ["name", "origin", "location", "close", "self"];
/** Node.js 22 has these methods, and some of the browsers that the page supports do not. */
const NEWER_METHODS = [
  { owner: Array.prototype, names: "toReversed toSorted toSpliced with" },
  { owner: Object.getPrototypeOf(Int8Array.prototype), names: "toReversed toSorted with" },
  {
    owner: Set.prototype,
    names: "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom",
  },
  {
    owner: Object.getPrototypeOf(Object.getPrototypeOf([].keys())),
    names: "map filter take drop flatMap reduce toArray forEach some every find",
  },
  { owner: Array, names: "fromAsync" },
  { owner: Object, names: "groupBy" },
  { owner: Map, names: "groupBy" },
  { owner: Promise, names: "withResolvers" },
];
const OUT_OF_MEMORY = /out of memory|allocation (failed|size)|invalid string length/i;

const realSetTimeout = setTimeout;
const ticker = new MessageChannel();

/** @type {() => unknown} */
let main;
/** @type {NodeProcess} */
let node;
/** @type {Map<object, Record<string | symbol, PropertyDescriptor>>} The properties that each built-in object has. */
const cleanProperties = new Map();

export function load() {
  for (const name of WORKER_GLOBALS) {
    Object.defineProperty(globalThis, name, { value: undefined, writable: true, configurable: true });
  }
  for (const { owner, names } of NEWER_METHODS) {
    for (const name of names.split(" ").filter((name) => !(name in owner))) {
      Object.defineProperty(owner, name, { value: () => node.stop("unsupported", name), writable: true });
    }
  }
  const typedArrays = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float64Array];
  const classes = [Object, Array, String, Number, BigInt, Function, Map, Set, Promise, RegExp, Date, ...typedArrays];
  for (const object of [globalThis, Math, JSON, ...classes, ...classes.map((each) => each.prototype)]) {
    cleanProperties.set(object, Object.getOwnPropertyDescriptors(object));
  }
  addEventListener("unhandledrejection", (event) => (event.preventDefault(), crash(event.reason)));
  addEventListener("error", (event) => (event.preventDefault(), crash(event.error)));
}

/**
 * Loads a program. The result lists the lines that were rewritten, or says why the program does not compile.
 * @param {string} source
 */
export function prepare(source) {
  const compiled = compile(source);
  if (!("main" in compiled)) return compiled;
  main = compiled.main;
  return { rewrittenLines: compiled.rewrittenLines };
}

/**
 * @param {string} input
 * @param {boolean} feedsFiles
 * @returns {Promise<RunOutput>}
 */
export async function run(input, feedsFiles) {
  const current = new Run();
  node = new NodeProcess(current, input, feedsFiles);
  const globals = nodeGlobals(node);
  Object.assign(globalThis, globals);
  try {
    Promise.resolve(main()).catch(crash);
    do await afterPromises();
    while (!current.result && node.doNextTask());
    // A promise that was rejected with no handler is reported in a task of its own.
    await new Promise((resolve) => realSetTimeout(resolve));
    // This always throws. The first ending of a run counts, so `crash` then does nothing.
    globals.process.exit();
  } catch (error) {
    crash(error);
  }
  // After an exit or a crash, the program's promises can still be running.
  await afterPromises();
  return { ...current.end("exited"), isSpent: !restoreBuiltIns() };
}

/** Resolves when the program's promises have done all that they can. A timer would wait for milliseconds. */
function afterPromises() {
  ticker.port2.postMessage(null);
  return new Promise((resolve) => (ticker.port1.onmessage = resolve));
}

/**
 * Ends the run with something that the program has thrown, unless the run has ended already.
 * @param {unknown} error
 */
function crash(error) {
  const cause = error instanceof Error ? String(error) : `Uncaught ${String(error)}`;
  const details = { cause, line: lineOf(error) ?? Reflect.get(globalThis, THROWN_AT) };
  if (isStackOverflow(error)) node.run.end("stack", details);
  else node.run.end(OUT_OF_MEMORY.test(cause) ? "memory" : "crashed", details);
}

/** Undoes what a program has done to the built-in objects, and says whether all of it could be undone. */
function restoreBuiltIns() {
  let isRestored = true;
  for (const [object, clean] of cleanProperties) {
    for (const key of Reflect.ownKeys(object)) {
      if (!Object.hasOwn(clean, key)) isRestored &&= Reflect.deleteProperty(object, key);
      else if ("value" in clean[key] && !Object.is(Reflect.get(object, key), clean[key].value)) {
        isRestored &&= Reflect.defineProperty(object, key, clean[key]);
      }
    }
  }
  return isRestored;
}
