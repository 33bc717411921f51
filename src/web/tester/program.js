// A learner's program in its sandbox: built once, and then run on one input after another.

import { download } from "./downloads.js";
import { TestBlocked } from "./test-error.js";
import { SandboxTimeout, Sandbox } from "./sandbox.js";

/** @import { Files } from "./downloads.js" */
/** @import { Progress, RunOutput, CompileError, Runnable } from "./types.js" */

/** A slower device gets no more time than this, and its timeouts on large inputs prove nothing. */
const MAX_SLOWNESS = 4;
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
    const compileError = await this.runner.call(["prepare", this.code]);
    if (compileError) throw refused(compileError);
    this.isReady = true;
  }

  async measure() {
    return Math.max(1, Number(await this.runner.call(["measure"])) || 1);
  }

  /**
   * @param {string} input
   * @param {number} limit In milliseconds on a judge.
   * @returns {Promise<RunOutput>}
   */
  async run(input, limit) {
    await this.ready();
    const start = performance.now();
    try {
      const runOutput = await this.runner.call(
        ["run", input, this.feedsFiles],
        limit * Math.min(this.slowness, MAX_SLOWNESS),
      );
      this.milliseconds = performance.now() - start;
      this.isReady = !runOutput?.isSpent;
      return { ...runOutput, output: String(runOutput?.output ?? ""), stderr: String(runOutput?.stderr ?? "") };
    } catch (error) {
      if (!(error instanceof SandboxTimeout)) throw error;
      this.isReady = false;
      return { ending: (await this.runner.stop()) ? "timeout" : "memory", output: "", stderr: "" };
    }
  }

  /** Whether the device is too slow for a timeout to count, or has become much slower since the start. */
  async isHandicapped() {
    await this.ready();
    return (await this.measure()) > Math.min(MAX_SLOWNESS, 1.5 * this.slowness);
  }

  /**
   * The line on which a run crashed.
   * @param {RunOutput} runOutput
   * @returns {Promise<number | undefined>}
   */
  async lineOf({ line, offsets }) {
    return Number(offsets ? await this.compiler.call(["locate", this.code, offsets]) : line) || undefined;
  }
}

/** @param {CompileError} compileError */
const refused = ({ cause, line, isUnsupported }) =>
  new TestBlocked({
    code: isUnsupported ? "unsupported" : "compile",
    detail: String(cause).slice(0, 2000),
    line: Number(line) || undefined,
  });
