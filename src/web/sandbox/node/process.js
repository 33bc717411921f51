// The imitation of one Node.js process: how it prints, how it waits for work, and how it ends.
//
// Only the parts of Node.js that programs for a judge use are imitated. To keep that from causing a false verdict, every
// imitated object is *guarded*: if the program asks it for anything else, the run ends as unsupported, with that name.

import { format } from "../../vendor/node-parts.js";

/** @import { Ending } from "../../tester/types.js" */
/** @import { Run } from "../run.js" */
/** @typedef {{due: number, action: () => void, interval?: number}} Timer */

/** Promises and `import` look for these on any object, and it is right that they find nothing. */
const PROBED_NAMES = ["then", "toJSON", "inspect"];

/**
 * The line of the learner's source on which an error was made. WebKit has it only if that line is the innermost.
 * @param {any} error
 */
export function lineOf(error) {
  const inStack = String(error?.stack).match(/main\.js:(\d+)/)?.[1];
  return Number(inStack ?? (error?.sourceURL ? undefined : error?.line)) || undefined;
}

export class NodeProcess {
  /** @type {Set<Timer>} */
  timers = new Set();
  /** The milliseconds that have passed for the timers. No time is really spent on waiting. */
  now = 0;
  /** @type {(() => boolean)[]} Each delivers the next part of an input stream, and says whether there was one. */
  pumps = [];

  /**
   * @param {Run} run
   * @param {string} input
   * @param {boolean} feedsFiles Whether any file that the program reads holds the input.
   */
  constructor(run, input, feedsFiles) {
    this.run = run;
    this.input = input;
    this.feedsFiles = feedsFiles;
  }

  /**
   * Ends the run, and throws, so that the program goes no further.
   * @param {Ending} ending
   * @param {string} [cause]
   * @returns {never}
   */
  stop(ending, cause) {
    const error = new Error(cause);
    this.run.end(ending, { cause, line: lineOf(error) });
    throw error;
  }

  /**
   * Guards an imitated object.
   * @template {object} T
   * @param {string} name The name by which Node.js knows the object.
   * @param {T} members
   * @returns {T}
   */
  guard(name, members) {
    const get = (/** @type {T} */ target, /** @type {string | symbol} */ key) =>
      key in target || typeof key === "symbol" || PROBED_NAMES.includes(key)
        ? Reflect.get(target, key)
        : this.stop("unsupported", `${name}.${key}`);
    return new Proxy(members, { get });
  }

  /**
   * @param {keyof Run["streams"]} stream
   * @param {string | Uint8Array} chunk
   */
  write(stream, chunk) {
    if (typeof chunk !== "string" && !(chunk instanceof Uint8Array)) {
      throw new TypeError(`The "chunk" argument must be a string or a Buffer. Received ${format("%O", chunk)}`);
    }
    this.run.print(stream, chunk);
    if (this.run.isFlooded) this.stop("flooded");
  }

  /**
   * @param {() => void} action
   * @param {number} delay
   * @param {number} [interval] The time after which it is repeated, if it is.
   */
  addTimer(action, delay, interval) {
    const timer = { due: this.now + delay, action, interval };
    this.timers.add(timer);
    return timer;
  }

  /** Does one thing that the program is waiting for, and says whether there was one. Input comes before timers. */
  doNextTask() {
    if (this.pumps.some((pump) => pump())) return true;
    const [timer] = [...this.timers].sort((a, b) => a.due - b.due);
    if (!timer) return false;
    this.now = timer.due;
    if (timer.interval) timer.due += timer.interval;
    else this.timers.delete(timer);
    timer.action();
    return true;
  }
}
