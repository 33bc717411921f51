// Carries out a job, which is one press of Test or Run, by driving `POST /{puzzle}/test`.
//
// The server chooses the inputs and their time limits, decides every verdict and words the notes. This file only builds
// the program, runs it, and says what it saw. For Run, each input is a test of its own that ends after that one case.

import { ApiError, call, fetchText, solve, whenNotBusy } from "../effects/api.js";
import { either } from "../signals.js";
import { Blocked } from "./blocked.js";
import { observation, runnerProfile, wellFormed } from "./observations.js";
import { Program } from "./program.js";

/** @import { Job } from "../state/job.js" */
/** @import { Puzzle } from "../types.js" */
/** @import { Offer, Outcome, Progress, RunInput, RunOutput, Runnable } from "./types.js" */
/** @typedef {{state: string, stage: Progress["stage"], verdict: string | null, next: Offer[], report: any}} Reply */

/** The time on a judge's machine for each run on a sample, before the job's own inputs. */
const SMOKE_TEST_SECONDS = 1;
/** Until there is a verdict, runs are sent after this long and then at doubling intervals, so that a failure shows early. */
const FIRST_BATCH_MILLISECONDS = 100;

/** @param {RunOutput} result */
const hitALimit = ({ ending }) => ["timeout", "memory", "flooded"].includes(ending);

export class Driver {
  /** The longest time limit that the server has offered. */
  longestLimitSeconds = 0;
  /** Ends the program for Stop, while the last request can still be made. */
  stopper = new AbortController();

  /**
   * @param {Job & {language: Runnable}} job
   * @param {Puzzle} puzzle
   * @param {(change: Partial<Job>) => void} update Is told how far the job has got.
   * @param {AbortSignal} signal Abandons the job, with no result.
   */
  constructor(job, puzzle, update, signal) {
    this.job = job;
    this.puzzle = puzzle;
    this.update = update;
    this.signal = signal;
    const source = job.code.replace(/\r\n?/g, "\n");
    const limits = puzzle.limits.by_language.find(({ language }) => language === job.language);
    this.program = new Program(
      job.language,
      source,
      limits?.memory_mib ?? Infinity,
      either(signal, this.stopper.signal),
    );
  }

  /** Ends the job early. It still has the outcomes of the runs so far. */
  stop() {
    this.stopper.abort();
  }

  get isStopped() {
    return this.stopper.signal.aborted;
  }

  /**
   * Carries out the whole job.
   * @returns {Promise<Outcome[]>}
   */
  async run() {
    const { job, program } = this;
    try {
      await this.untilStopped(async () => {
        await program.build((progress) => this.update({ progress }));
        this.update({ progress: { stage: "run" }, rewrittenLines: program.rewrittenLines });
        await this.smokeTest();
      });
      if (this.isStopped) return [];
      return job.inputs ? await this.runInputs(await this.withBoxInput(job.inputs)) : [await this.test()];
    } finally {
      this.stopper.abort();
    }
  }

  /** Sees on a sample whether the program can run here at all, and whether it needs its input in a file. */
  async smokeTest() {
    const { program, puzzle } = this;
    const run = () => program.run(puzzle.samples[0].input, SMOKE_TEST_SECONDS * program.slowness);
    let result = await run();
    if (result.read) {
      // It has tried to open a file. That file holds the input from now on, but only if this changes what it does.
      const withoutFile = result;
      program.endingWithoutFiles = withoutFile.ending;
      program.feedsFiles = true;
      result = await run();
      program.feedsFiles = result.ending !== withoutFile.ending || result.output !== withoutFile.output;
    }
    if (result.ending === "unsupported") {
      const line = await program.lineOf(result);
      throw new Blocked({ code: "unsupported", detail: String(result.cause), lines: line ? [line] : [] });
    }
  }

  /**
   * Puts the input from the box before the samples, unless it is one of them or is malformed.
   * @param {RunInput[]} samples
   */
  async withBoxInput(samples) {
    const { boxInput } = this.job;
    if (boxInput === undefined) return samples;
    try {
      const { input, score } = await whenNotBusy(() => solve(this.puzzle.id, boxInput, this.signal));
      if (samples.some(({ text }) => text === input)) return samples;
      const inputs = [{ text: input, expected: score }, ...samples];
      this.update({ inputs });
      return inputs;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.update({ leftOut: error.message });
      return samples;
    }
  }

  /**
   * Does the work of Run. It ends after a run that had to be stopped, as the next would take as long.
   * @param {RunInput[]} inputs
   */
  async runInputs(inputs) {
    /** @type {Outcome[]} */
    const outcomes = [];
    await this.untilStopped(async () => {
      for (const { text: input } of inputs) {
        const { result, reply } = await this.runFirstOffer(await this.startTest([input]));
        const { state } = await this.post({ state: reply.state, finish: true });
        outcomes.push(outcomeOf(state, input, result));
        if (hitALimit(result)) break;
      }
    });
    return outcomes;
  }

  /**
   * Runs the first input of a reply and sends the run. If the server then offers that input a second try, with more
   * time, this does the same again.
   * @param {Reply} reply
   * @returns {Promise<{result: RunOutput, reply: Reply}>} The last run, and the server's reply to it.
   */
  async runFirstOffer({ state, next: [offer] }) {
    const { result, run } = await this.runOffer(offer);
    const reply = await this.post({ state, runs: [run] });
    return reply.next[0]?.id === offer.id ? this.runFirstOffer(reply) : { result, reply };
  }

  /**
   * Does the work of Test. As soon as the program has failed, the page gets an early outcome to show.
   * @returns {Promise<Outcome>}
   */
  async test() {
    const start = performance.now();
    let reply = await this.startTest(this.job.lastFailure ? [this.job.lastFailure] : []);
    let done = 0;
    while (!reply.report) {
      const hadVerdict = reply.verdict !== null;
      const patience = hadVerdict ? Infinity : Math.max(FIRST_BATCH_MILLISECONDS, performance.now() - start);
      const runs = await this.runBatch(reply, done, performance.now() + patience);
      done += runs.length;
      reply = await this.post({ state: reply.state, runs, finish: this.isStopped });
      if (reply.verdict && !hadVerdict) this.update({ outcomes: [{ state: reply.state }] });
    }
    const { state, report } = reply;
    const input = report.counterexample?.input;
    if (!input || !["WA", "RTE"].includes(report.verdict)) return { state, input };
    // The server has only the end of the output, and the page looks for boards in all of it.
    const result = await this.untilStopped(() => this.program.run(input, this.longestLimitSeconds));
    return result ? outcomeOf(state, input, result) : { state, input };
  }

  /** @param {string[]} ownInputs These run before the suite. */
  startTest(ownInputs) {
    this.program.unload();
    const cases = ownInputs.map((input) => ({ input }));
    return this.post({ cases, language: this.job.language, runner: runnerProfile(this.program), input_urls: true });
  }

  /**
   * Runs the inputs of one reply, on all runners at once. The server offers again any that are left. The batch also ends
   * after a run that went over a limit, because the server may then drop the other inputs or shorten their time.
   * @param {Reply} reply
   * @param {number} doneBefore The number of runs in earlier batches.
   * @param {number} deadline After this time, the batch ends with its next small input.
   */
  async runBatch({ stage, next: offers }, doneBefore, deadline) {
    /** @type {object[]} The runs in the order of the offers, with holes where Stop came first. */
    const runs = [];
    let started = 0;
    let isOver = false;
    const work = async () => {
      while (started < offers.length && !isOver) {
        const index = started++;
        this.update({ progress: { stage, done: doneBefore + index, total: doneBefore + offers.length } });
        const { result, run } = await this.runOffer(offers[index]);
        runs[index] = run;
        // Ending a batch early leaves a runner idle, which costs too much time among large inputs.
        const isLarge = Boolean(offers[index].url);
        isOver ||=
          hitALimit(result) ||
          Number(result.seconds) > offers[index].time_limit_seconds ||
          (performance.now() > deadline && !isLarge);
      }
    };
    await this.untilStopped(() => Promise.all(Array.from({ length: this.program.runtime.runners.size }, work)));
    return runs.filter(Boolean);
  }

  /**
   * Runs one offered input. `run` is what the server is told of it.
   * @param {Offer} offer
   */
  async runOffer({ id, input, url, time_limit_seconds: limitSeconds, stop_after_seconds: maxSeconds }) {
    const { program, puzzle } = this;
    this.longestLimitSeconds = Math.max(this.longestLimitSeconds, maxSeconds);
    // A large input comes from its URL, so that the browser's cache has it next time.
    const text = url ? await whenNotBusy(() => fetchText(`${puzzle.id}/${url}`, program.signal)) : input;
    const result = await program.run(text, maxSeconds);
    return { result, run: { id, ...(await observation(result, program, limitSeconds)) } };
  }

  /**
   * Does some work, which Stop may cut short. The result is then undefined.
   * @template T
   * @param {() => Promise<T>} work
   */
  async untilStopped(work) {
    try {
      return await work();
    } catch (error) {
      if (!this.isStopped || this.signal.aborted) throw error;
    }
  }

  /**
   * @param {object} request
   * @returns {Promise<Reply>}
   */
  post(request) {
    const body = JSON.stringify(request);
    return whenNotBusy(() => call(`${this.puzzle.id}/test`, { body, signal: this.signal }));
  }
}

/**
 * @param {string} state
 * @param {string} input
 * @param {RunOutput} result
 * @returns {Outcome}
 */
const outcomeOf = (state, input, { output, stderr }) => ({
  state,
  input,
  output: wellFormed(output),
  stderr: wellFormed(stderr),
});
