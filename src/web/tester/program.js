// A learner's program in its sandbox: built once, and then run on one input after another.

import { download } from "./downloads.js";
import { TestBlocked } from "./test-error.js";
import { SandboxTimeout, Sandbox } from "./sandbox.js";

/** @import { Files } from "./downloads.js" */
/** @import { Progress, RunOutput, CompileError, Runnable } from "./types.js" */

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
  /** @type {Map<string, unknown>} The line of each native stack that has been looked up, since that is slow. */
  linesOfStacks = new Map();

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
    this.slowness = await this.measureSlowness();
  }

  async ready() {
    if (this.isReady) return;
    await this.runner.start(MODULES[this.language], this.files);
    const compileError = await this.runner.call(["prepare", this.code]);
    if (compileError) throw refused(compileError);
    this.isReady = true;
  }

  /** Measures how many times as long as on a judge a run takes here now. */
  async measureSlowness() {
    await this.ready();
    return Math.max(1, Number(await this.runner.call(["measure"])) || 1);
  }

  /**
   * @param {string} input
   * @param {number} limitSeconds
   * @returns {Promise<RunOutput>}
   */
  async run(input, limitSeconds) {
    await this.ready();
    const start = performance.now();
    try {
      const result = await this.runner.call(["run", input, this.feedsFiles], 1000 * limitSeconds);
      const seconds = (performance.now() - start) / 1000;
      this.isReady = !result?.isSpent;
      return { ...result, seconds, output: String(result?.output ?? ""), stderr: String(result?.stderr ?? "") };
    } catch (error) {
      if (!(error instanceof SandboxTimeout)) throw error;
      this.isReady = false;
      const ending = (await this.runner.stop()) ? "timeout" : "memory";
      return { ending, seconds: limitSeconds, output: "", stderr: "" };
    }
  }

  /**
   * The line on which a run crashed.
   * @param {RunOutput} result
   * @returns {Promise<number | undefined>}
   */
  async lineOf({ line, offsets }) {
    if (!offsets) return Number(line) || undefined;
    const stack = String(offsets);
    if (!this.linesOfStacks.has(stack)) {
      this.linesOfStacks.set(stack, await this.compiler.call(["locate", this.code, offsets]));
    }
    return Number(this.linesOfStacks.get(stack)) || undefined;
  }
}

/** @param {CompileError} compileError */
const refused = ({ cause, line, isUnsupported }) =>
  new TestBlocked({
    code: isUnsupported ? "unsupported" : "compile",
    detail: String(cause).slice(0, 2000),
    line: Number(line) || undefined,
  });
