// A learner's program, which is built once and then run on many inputs, several at a time.

import { abortable, sleep } from "../signals.js";
import { Blocked } from "./blocked.js";
import { Runtime } from "./runtime.js";
import { SandboxEnded, SandboxTimeout } from "./sandbox.js";

/** @import { Sandbox } from "./sandbox.js" */
/** @import { CodePlace, CompileError, Ending, Progress, RunOutput, Runnable } from "./types.js" */

const MAX_MESSAGE_LENGTH = 4000;
/** A run that looks for touched pages gets this many times the usual time. */
const MEASURING_FACTOR = 3;
/** Two measurements of the slowness can differ by this factor for no reason. */
const SLOWNESS_NOISE = 1.3;
/** A worker that was stopped can go on using the CPU for this long. */
const STOPPED_WORKER_MILLISECONDS = 2000;
/** A job gives up if the browser ends its runner this many times in a row before a run can start. */
const MAX_TRIES = 3;

/** @type {WeakSet<Sandbox>} The runners whose memory has grown so far that it would hide another program's. */
const oversized = new WeakSet();

export class Program {
  /** @type {string | Uint8Array} What a runner loads: the source, or the compiled program. */
  code = "";
  /** @type {number[]} The lines that had to be rewritten before the program could run here. */
  rewrittenLines = [];
  /** @type {WeakSet<Sandbox>} The runners that have loaded this program. */
  loadedInto = new WeakSet();
  /** Whether any file that the program reads holds the input. */
  feedsFiles = false;
  /** @type {Ending} How a run ends without that file. */
  endingWithoutFiles = "exited";
  /** How many times as long as on a judge a run takes here. */
  slowness = 1;
  /** @type {Map<string, Promise<unknown>>} The line of each stack that has been looked up, since that is slow. */
  linesOfStacks = new Map();

  /**
   * @param {Runnable} language
   * @param {string} source
   * @param {number} memoryLimitMib
   * @param {AbortSignal} signal Ends all that the program is doing.
   */
  constructor(language, source, memoryLimitMib, signal) {
    this.memoryLimitMib = memoryLimitMib;
    this.runtime = Runtime.of(language);
    this.source = source;
    this.signal = signal;
  }

  /** @param {(progress: Progress) => void} showProgress */
  async build(showProgress) {
    const { runtime, source, signal } = this;
    runtime.showProgress = showProgress;
    await abortable(runtime.files(), signal);
    runtime.startRunners();
    this.code = source;
    if (runtime.isCompiled) {
      showProgress({ stage: "compile" });
      const built = await abortable(runtime.callCompiler(["compile", source, runtime.language]), signal);
      this.code = this.accept(built).program;
    }
    showProgress({ stage: "start" });
    this.slowness = await this.measureSlowness();
  }

  /**
   * Takes what a compiler or a runner says of the source, and throws if it does not compile.
   * @param {any} built
   */
  accept(built) {
    if (built?.cause) throw refusal(built);
    if (built?.rewrittenLines) this.rewrittenLines = Array.from(built.rewrittenLines, Number);
    return built;
  }

  /**
   * Measures the slowness after a timeout, since the device may have become busier. The stopped worker itself may be
   * the cause of a high figure, so this then waits for it to end, and measures once more.
   */
  async measureSlownessAgain() {
    const slowness = await this.measureSlowness();
    if (slowness <= SLOWNESS_NOISE * this.slowness) return slowness;
    await abortable(sleep(STOPPED_WORKER_MILLISECONDS), this.signal);
    return this.measureSlowness();
  }

  /** Measures how many times as long as on a judge a run takes here now. A runner that is starting would disturb that. */
  async measureSlowness() {
    return againIfEnded(async () => {
      await abortable(this.runtime.runners.allStarted, this.signal);
      const runner = await this.takeRunner();
      const slowness = await this.callOrDiscard(runner, ["measure"]);
      this.runtime.runners.giveBack(runner);
      return Math.max(1, Number(slowness) || 1);
    });
  }

  /**
   * Runs the program. If a compiled one has asked for more memory than the limit, a second run sees how much it uses.
   * @param {string} input
   * @param {number} limitSeconds
   * @returns {Promise<RunOutput>}
   */
  async run(input, limitSeconds) {
    const result = await this.runOnce(input, limitSeconds, false);
    if (!this.runtime.isCompiled || !this.mayBeOverMemory(result) || result.ending !== "exited") return result;
    const measured = await this.runOnce(input, MEASURING_FACTOR * limitSeconds, true);
    // `calloc` touches its pages here, and does not on a judge.
    const isReliable = measured.output === result.output && !this.source.includes("calloc");
    const { memoryMib, leastMemoryMib = 0 } = isReliable ? measured : result;
    return { ...result, memoryMib, leastMemoryMib };
  }

  /** Has each runner load the program again, or be replaced if earlier runs have made it oversized. */
  unload() {
    this.loadedInto = new WeakSet();
  }

  /** @param {RunOutput} result */
  mayBeOverMemory({ memoryMib = 0 }) {
    return memoryMib > this.memoryLimitMib;
  }

  /**
   * Runs the program on the next runner that is idle.
   * @param {string} input
   * @param {number} limitSeconds
   * @param {boolean} findsTouchedPages
   * @returns {Promise<RunOutput>}
   */
  async runOnce(input, limitSeconds, findsTouchedPages) {
    const { runners } = this.runtime;
    const runsAlone = runners.size === 1;
    const runner = await againIfEnded(() => this.takeRunner());
    const start = performance.now();
    try {
      const running = runner.callWithin(1000 * limitSeconds, ["run", input, this.feedsFiles, findsTouchedPages]);
      const result = await abortable(running, this.signal);
      const seconds = (performance.now() - start) / 1000;
      if (!this.runtime.isCompiled && this.mayBeOverMemory(result ?? {})) oversized.add(runner);
      if (result?.isSpent) runners.discard(runner);
      else runners.giveBack(runner);
      return { ...result, seconds, output: String(result?.output ?? ""), stderr: String(result?.stderr ?? "") };
    } catch (error) {
      const discarding = runners.discard(runner);
      if (!(error instanceof SandboxTimeout)) throw error;
      // A runner that the browser has ended for lack of memory never answers, so that too first looks like a timeout.
      const wasAlive = await discarding;
      const stopped = { seconds: limitSeconds, output: "", stderr: "" };
      if (wasAlive) return { ...stopped, ending: "timeout" };
      if (runsAlone) return { ...stopped, ending: "memory" };
      // All runners end together. Only a run on its own shows which input is to blame, so the job goes on with one.
      runners.size = 1;
      return this.runOnce(input, limitSeconds, findsTouchedPages);
    }
  }

  /**
   * Takes a runner from the pool, and loads the program into it.
   * @returns {Promise<Sandbox>}
   */
  async takeRunner() {
    const { runners } = this.runtime;
    const runner = await runners.take(this.signal);
    if (this.loadedInto.has(runner)) return runner;
    if (oversized.has(runner)) {
      runners.discard(runner);
      return this.takeRunner();
    }
    const loaded = await this.callOrDiscard(runner, ["prepare", this.code]);
    if (loaded?.cause) runners.giveBack(runner);
    this.accept(loaded);
    this.loadedInto.add(runner);
    return runner;
  }

  /**
   * Calls a runner. If the call fails or is aborted, the runner may still be busy, and so is discarded.
   * @param {Sandbox} runner
   * @param {[name: string, ...args: unknown[]]} message
   */
  async callOrDiscard(runner, message) {
    try {
      return await abortable(runner.call(message), this.signal);
    } catch (error) {
      const discarding = this.runtime.runners.discard(runner);
      // The next try must not get an idle runner that has ended with this one.
      if (error instanceof SandboxEnded) await discarding;
      throw error;
    }
  }

  /**
   * The line of the source at a place, if it can be found.
   * @param {CodePlace} place
   */
  async lineOf({ line, offsets }) {
    if (!offsets) return Number(line) || undefined;
    const stack = String(offsets);
    const lookup = this.linesOfStacks.get(stack) ?? this.runtime.callCompiler(["locate", this.code, offsets]);
    this.linesOfStacks.set(stack, lookup);
    return Number(await abortable(lookup, this.signal)) || undefined;
  }
}

/**
 * Does some work with a runner, and does it again if the browser ends that runner. The cause is then most likely the
 * memory of a run in another runner.
 * @template T
 * @param {() => Promise<T>} work
 */
async function againIfEnded(work) {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof SandboxEnded) || tries === MAX_TRIES) throw error;
    }
  }
}

/** @param {CompileError} compileError */
const refusal = ({ cause, lines, isUnsupported }) =>
  new Blocked({
    code: isUnsupported ? "unsupported" : "compile",
    detail: String(cause).slice(0, MAX_MESSAGE_LENGTH),
    lines: [...new Set(Array.from(lines ?? [], Number).filter(Boolean))],
  });
