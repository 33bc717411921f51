// What the runs of every language share: their output, the files that they touch, and how they end.

/** @import { Ending, RunOutput } from "../tester/types.js" */

const MAX_PRINTED = 1 << 20;
export const MAX_MEMORY = 1 << 30;

export class Run {
  streams = { stdout: "", stderr: "", file: "" };
  /** @type {Pick<RunOutput, "read" | "written" | "badAccess">} */
  seen = {};
  decoder = new TextDecoder();

  /**
   * @param {keyof Run["streams"]} stream
   * @param {string | Uint8Array} chunk
   */
  print(stream, chunk) {
    const text = typeof chunk === "string" ? chunk : this.decoder.decode(chunk, { stream: true });
    if (this.streams[stream].length <= MAX_PRINTED) this.streams[stream] += text;
  }

  /** A judge ignores standard error, however long. */
  get isFlooded() {
    return Math.max(this.streams.stdout.length, this.streams.file.length) > MAX_PRINTED;
  }

  /**
   * @param {Ending} ending
   * @param {Partial<RunOutput>} [more]
   * @returns {RunOutput}
   */
  end(ending, more = {}) {
    const { stdout, stderr, file } = this.streams;
    const output = stdout.trim() ? stdout : file;
    return { ending: this.isFlooded ? "flooded" : ending, output, stderr, ...this.seen, ...more };
  }
}

/** Each engine has its own name for it. */
export const isStackOverflow = (/** @type {unknown} */ error) =>
  /call stack size|too much recursion|stack overflow/i.test(String(error));

/**
 * How many times as long as on a judge's machine a fixed piece of work takes here.
 * @param {() => unknown} work
 * @param {number} usualMilliseconds
 */
export function slowness(work, usualMilliseconds) {
  const times = [0, 1].map(() => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times) / usualMilliseconds;
}

export const measureEngine = () =>
  slowness(() => {
    const cells = new Int32Array(1 << 16);
    for (let step = 0; step < 8e6; step++) cells[(step * 40503) & 0xffff] += step;
    return cells[0];
  }, 10);
