// A learner's program in its sandbox: built once, and then run on one input after another.

import { download } from "./downloads.js";
import { Blocked } from "./obstacle.js";
import { Late, Sandbox } from "./sandbox.js";

/** @import { Files } from "./downloads.js" */
/** @import { Progress, Ran, Refusal, Runnable } from "./types.js" */

/** A slower device gets no more time than this, and its timeouts on large inputs prove nothing. */
const MOST_SLOWNESS = 4;
const MODULES = { python: "python.js", javascript: "javascript.js", c: "native.js", cpp: "native.js" };

export class Program {
  /** @type {Files} */
  files = {};
  /** @type {string | Uint8Array} */
  code = "";
  isReady = false;
  /** Whether each file that it reads holds the input. */
  feedsFiles = false;
  /** How many times as long as on a judge a run takes here. */
  slowness = 1;
  /** Of the last run. */
  milliseconds = 0;

  /**
   * @param {Runnable} language
   * @param {AbortSignal} signal
   */
  constructor(language, signal) {
    this.language = language;
    this.signal = signal;
    this.runner = new Sandbox(signal);
    this.compiler = new Sandbox(signal);
  }

  /**
   * @param {string} source
   * @param {(progress: Progress) => void} report
   */
  async build(source, report) {
    this.files = await download(this.language, report, this.signal);
    this.code = source;
    if (MODULES[this.language] === "native.js") {
      report({ stage: "compile" });
      await this.compiler.start("clang.js", this.files);
      const made = await this.compiler.call(["compile", source, this.language]);
      if (!(made instanceof Uint8Array)) throw refused(made);
      this.code = made;
    }
    report({ stage: "start" });
    await this.ready();
    this.slowness = await this.measure();
  }

  async ready() {
    if (this.isReady) return;
    await this.runner.start(MODULES[this.language], this.files);
    const refusal = await this.runner.call(["prepare", this.code]);
    if (refusal) throw refused(refusal);
    this.isReady = true;
  }

  async measure() {
    return Math.max(1, Number(await this.runner.call(["measure"])) || 1);
  }

  /**
   * @param {string} input
   * @param {number} limit In milliseconds on a judge.
   * @returns {Promise<Ran>}
   */
  async run(input, limit) {
    await this.ready();
    const start = performance.now();
    try {
      const ran = await this.runner.call(
        ["run", input, this.feedsFiles],
        limit * Math.min(this.slowness, MOST_SLOWNESS),
      );
      this.milliseconds = performance.now() - start;
      this.isReady = !ran?.isSpent;
      return { ...ran, output: String(ran?.output ?? ""), stderr: String(ran?.stderr ?? "") };
    } catch (error) {
      if (!(error instanceof Late)) throw error;
      this.isReady = false;
      return { ending: (await this.runner.stop()) ? "timeout" : "memory", output: "", stderr: "" };
    }
  }

  /** Whether the device is too slow for a timeout to count, or has become much slower since the start. */
  async isHandicapped() {
    await this.ready();
    return (await this.measure()) > Math.min(MOST_SLOWNESS, 1.5 * this.slowness);
  }

  /**
   * The line on which a run crashed.
   * @param {Ran} ran
   * @returns {Promise<number | undefined>}
   */
  async lineOf({ line, offsets }) {
    return Number(offsets ? await this.compiler.call(["locate", this.code, offsets]) : line) || undefined;
  }
}

/** @param {Refusal} refusal */
const refused = ({ cause, line, isUnsupported }) =>
  new Blocked({
    code: isUnsupported ? "unsupported" : "compile",
    detail: String(cause).slice(0, 2000),
    line: Number(line) || undefined,
  });
