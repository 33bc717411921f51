// What the runs of every language share: their output, the files that they touch, and how they end.

/** @import { Ending, RunOutput } from "../tester/types.js" */

const MAX_PRINTED = 1 << 20;
export const MIB = 1 << 20;
/** The bytes at which a program is ended. Only 21609 lets a program have more, and only outside C and C++. */
export const MAX_MEMORY = 1280 * MIB;

/** One run of a program, on one input. */
export class Run {
  /** What the program has printed. `file` is all that it has written to files. */
  streams = { stdout: "", stderr: "", file: "" };
  /** @type {Pick<RunOutput, "read" | "written" | "badAccess">} What else the program was seen to do. */
  seen = {};
  /** @type {RunOutput | null} */
  result = null;
  decoder = new TextDecoder();

  /**
   * @param {keyof Run["streams"]} stream
   * @param {string | Uint8Array} chunk
   */
  print(stream, chunk) {
    const text = typeof chunk === "string" ? chunk : this.decoder.decode(chunk, { stream: true });
    if (this.streams[stream].length <= MAX_PRINTED) this.streams[stream] += text;
  }

  /** Whether the program has printed too much. A judge ignores standard error, however long it is. */
  get isFlooded() {
    return Math.max(this.streams.stdout.length, this.streams.file.length) > MAX_PRINTED;
  }

  /**
   * Ends the run, and returns its result. Only the first call counts, because a program can catch the exception that
   * should have ended it.
   * @param {Ending} ending
   * @param {Partial<RunOutput>} [more]
   * @returns {RunOutput}
   */
  end(ending, more = {}) {
    const { stdout, stderr, file } = this.streams;
    const isAnswerInFile = !stdout.trim() && Boolean(file.trim());
    const streams = { output: isAnswerInFile ? file : stdout, stderr, isAnswerInFile };
    this.result ??= { ending: this.isFlooded ? "flooded" : ending, ...streams, ...this.seen, ...more };
    return this.result;
  }
}

/**
 * The standard stream that a path stands for, if any. A judge that runs programs from its root folder also takes a path
 * such as `./dev/stdin`.
 * @param {string} path
 */
export function standardStream(path) {
  const name = path.match(/^(?:\.?\/)?dev\/(stdin|stdout|stderr)$/)?.[1];
  return /** @type {"stdin" | "stdout" | "stderr" | undefined} */ (name);
}

/** Whether an error says that the browser's stack is full. Each engine has its own words for that. */
export const isStackOverflow = (/** @type {unknown} */ error) =>
  /call stack size|too much recursion|stack overflow/i.test(String(error));

/**
 * Measures how many times as long as on a judge's machine a fixed piece of work takes here. The better of two tries
 * counts, because the first includes compiling the work.
 * @param {() => unknown} work
 * @param {number} usualMilliseconds
 */
export function slowness(work, usualMilliseconds) {
  const timeOnce = () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  return Math.min(timeOnce(), timeOnce()) / usualMilliseconds;
}

/** Measures the slowness of the browser's own engine, which runs JavaScript and compiled programs. */
export const measureEngine = () =>
  slowness(() => {
    const cells = new Int32Array(1 << 16);
    for (let step = 0; step < 8e6; step++) cells[(step * 40503) & 0xffff] += step;
    return cells[0];
  }, 10);
