// Tests a program by driving `POST /{puzzle}/test`. The server chooses the inputs and their time limits, decides every
// verdict and words the notes. This file only builds the program, runs it, and says what it saw.

import { Outage, call, fetchText } from "../effects/api.js";
import { fileFinding, observation, runnerProfile } from "./observations.js";
import { Program } from "./program.js";
import { TestBlocked } from "./test-error.js";

/** @import { Puzzle } from "../types.js" */
/** @import { Finding, Offer, Progress, Runnable, TestResult } from "./types.js" */

/** The time on a judge's machine for each run on a sample, before the test starts. */
const SMOKE_TEST_SECONDS = 1;
/** How often a request is sent again while the server is busy. */
const RETRIES = 5;
const RETRY_MILLISECONDS = 1000;

export class ProgramTest {
  /** @type {Finding[]} What the smoke test has found. It is sent with each run. */
  findings = [];
  /** The longest time limit that the server has offered. */
  longestLimitSeconds = 0;
  wasStopped = false;
  /** Ends the program, while the last request can still be made. */
  halt = new AbortController();

  /**
   * @param {{puzzle: Puzzle, source: string, language: Runnable, lastFailure: string | null}} subject
   * @param {(progress: Progress) => void} showProgress
   * @param {AbortSignal} signal Abandons the test, with no result.
   */
  constructor(subject, showProgress, signal) {
    this.subject = subject;
    this.showProgress = showProgress;
    this.signal = signal;
    this.program = new Program(subject.language, AbortSignal.any([signal, this.halt.signal]));
  }

  /** Ends the test early. It still has a result, from the runs so far. */
  stop() {
    this.wasStopped = true;
    this.halt.abort();
  }

  /**
   * Runs the whole test. The result is null if the test is stopped before its first input.
   * @returns {Promise<TestResult | null>}
   */
  async run() {
    try {
      await this.untilStopped(async () => {
        await this.program.build(this.subject.source, this.showProgress);
        await this.smokeTest();
      });
      if (this.wasStopped) return null;

      const { state, report } = await this.answerUntilReport();
      const failure = report.counterexample?.input ?? null;
      const hasLog = failure !== null && ["WA", "RTE"].includes(report.verdict);
      const log = hasLog ? await this.untilStopped(() => this.fullOutputOn(failure)) : "";
      return { state, failure, log: log ?? "", wasStopped: this.wasStopped };
    } finally {
      this.halt.abort();
    }
  }

  /** Sees on a sample whether the program can run here at all, and whether it needs its input in a file. */
  async smokeTest() {
    const { program, subject } = this;
    const run = () => program.run(subject.puzzle.samples[0].input, SMOKE_TEST_SECONDS * program.slowness);
    let result = await run();
    if (result.read) {
      const withoutFile = result;
      program.feedsFiles = true;
      result = await run();
      program.feedsFiles = result.ending !== withoutFile.ending || result.output !== withoutFile.output;
      if (program.feedsFiles) this.findings.push(fileFinding("reads-file", String(withoutFile.read), subject.source));
    }
    if (result.ending === "unsupported") {
      throw new TestBlocked({ code: "unsupported", detail: String(result.cause), line: await program.lineOf(result) });
    }
  }

  /** Starts the test on the server, and returns the reply that has the report. */
  async answerUntilReport() {
    const { lastFailure } = this.subject;
    let reply = await this.post({
      cases: lastFailure ? [{ input: lastFailure }] : [],
      runner: runnerProfile(this.program),
      input_urls: true,
    });
    let done = 0;
    while (!reply.report) {
      const runs = await this.runBatch(reply, done);
      done += runs.length;
      reply = await this.post({ state: reply.state, runs, finish: this.wasStopped });
    }
    return reply;
  }

  /**
   * Runs the inputs of one reply. It ends early after a run that had to be stopped, because the server may then drop
   * the other inputs or shorten their time.
   * @param {{stage: Progress["stage"], next: Offer[]}} reply
   * @param {number} done The number of runs in earlier batches.
   */
  async runBatch({ stage, next }, done) {
    /** @type {object[]} */
    const runs = [];
    await this.untilStopped(async () => {
      for (const offer of next) {
        this.showProgress({ stage, done: done + runs.length, total: done + next.length });
        this.longestLimitSeconds = Math.max(this.longestLimitSeconds, offer.time_limit_seconds);
        const result = await this.program.run(await this.inputOf(offer), offer.time_limit_seconds);
        const observed = await observation(result, this.program, this.subject.source);
        runs.push({ ...observed, id: offer.id, findings: [...this.findings, ...observed.findings] });
        if (["timeout", "memory", "flooded"].includes(result.ending)) break;
      }
    });
    return runs;
  }

  /**
   * The text of an offered input. A large one comes from its URL, so that the browser's cache has it next time.
   * @param {Offer} offer
   */
  async inputOf({ input, url }) {
    if (!url) return input;
    return whenNotBusy(() => fetchText(`${this.subject.puzzle.id}/${url}`, this.program.signal));
  }

  /**
   * Runs the failing input once more, and returns all that the program prints. The page looks for boards in that.
   * @param {string} input
   */
  async fullOutputOn(input) {
    const result = await this.program.run(input, this.longestLimitSeconds);
    return result.ending === "flooded" ? "" : (result.stderr + result.output).toWellFormed();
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
      if (!this.wasStopped || this.signal.aborted) throw error;
    }
  }

  /**
   * @param {object} request
   * @returns {Promise<any>}
   */
  post(request) {
    const body = JSON.stringify(request);
    return whenNotBusy(() => call(`${this.subject.puzzle.id}/test`, { body, signal: this.signal }));
  }
}

/**
 * Sends a request, and sends it again a few times if the server is busy.
 * @template T
 * @param {() => Promise<T>} send
 */
async function whenNotBusy(send) {
  for (let retries = 0; ; retries++) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof Outage && error.reason === "busy") || retries === RETRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}
