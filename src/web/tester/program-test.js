// Driving `POST /{puzzle}/test` with a program. The server chooses the inputs, and this owns the clock.

import { Outage, call } from "../effects/api.js";
import { TestBlocked } from "./test-error.js";
import { Program } from "./program.js";

/** @import { Puzzle } from "../types.js" */
/** @import { TestResult, Progress, RunOutput, BrowserNote, Runnable } from "./types.js" */

/** The server reads no more of an output. */
const OUTPUT_SENT = 4096;
/** On up to this many cells, a right program neither runs long, recurses deeply nor prints a lot. */
const SMALL_CELLS = 900;
/** Milliseconds on a judge for shrinking and probing, and for all that follows a run that was stopped. */
const [AFTER_SUITE, AFTER_HANG] = [8000, 10_000];
const RETRIES = 5;

export class ProgramTest {
  /** @type {Map<BrowserNote["code"], BrowserNote>} The first of each kind. */
  browserNotes = new Map();
  deadline = Infinity;
  slowestSmall = 0;
  hasHung = false;
  wasStopped = false;
  /** Ends the program, while the last request can still be made. */
  halt = new AbortController();

  /**
   * @param {{puzzle: Puzzle, source: string, language: Runnable, lastFailure: string | null}} subject
   * @param {(progress: Progress) => void} report
   * @param {AbortSignal} signal
   */
  constructor(subject, report, signal) {
    this.subject = subject;
    this.report = report;
    this.signal = signal;
    this.program = new Program(subject.language, AbortSignal.any([signal, this.halt.signal]));
    // As on the command line, since right CPython programs can need that.
    this.limit = 3000 * subject.puzzle.limits.time_seconds + 2000;
  }

  stop() {
    this.wasStopped = true;
    this.halt.abort();
  }

  /**
   * Null if it is stopped before the first input.
   * @returns {Promise<TestResult | null>}
   */
  async run() {
    try {
      const { lastFailure, source } = this.subject;
      await this.untilStopped(async () => {
        await this.program.build(source, this.report);
        await this.smokeTest();
      });
      if (this.wasStopped) return null;
      let reply = await this.post(lastFailure ? { cases: [{ input: lastFailure }] } : {});
      for (let done = 0; !reply.report;) {
        const runs = await this.answer(reply, done);
        done += runs.length;
        reply = await this.post({
          state: reply.state,
          runs,
          finish: this.wasStopped || performance.now() > this.deadline,
        });
      }
      const { verdict, counterexample } = reply.report;
      const log = ["WA", "RTE"].includes(verdict)
        ? await this.untilStopped(() => this.rerunWithFullOutput(counterexample.input))
        : "";
      const [failure, browserNotes] = [counterexample?.input ?? null, [...this.browserNotes.values()]];
      return { state: reply.state, failure, log: log ?? "", browserNotes, wasStopped: this.wasStopped };
    } finally {
      this.halt.abort();
    }
  }

  /** Sees on a sample whether the program can run here at all, and whether it needs its input in a file. */
  async smokeTest() {
    const { program, subject } = this;
    const run = () => program.run(subject.puzzle.samples[0].input, 1000);
    let runOutput = await run();
    if (runOutput.read) {
      program.feedsFiles = true;
      const [without, fed] = [runOutput, (runOutput = await run())];
      program.feedsFiles = fed.ending !== without.ending || fed.output !== without.output;
      if (program.feedsFiles) this.addFileNote("readsFile", String(without.read));
    }
    if (runOutput.ending === "unsupported")
      throw new TestBlocked({
        code: "unsupported",
        detail: String(runOutput.cause),
        line: await program.lineOf(runOutput),
      });
  }

  /**
   * @param {{stage: Progress["stage"], next: {id: string, input: string}[]}} reply
   * @param {number} done
   */
  async answer({ stage, next }, done) {
    if (stage === "shrink" || stage === "probe") this.allow(AFTER_SUITE);
    /** @type {object[]} */
    const runs = [];
    await this.untilStopped(async () => {
      for (const { id, input } of next) {
        this.report({ stage, done: done + runs.length, total: done + next.length });
        const run = await this.attempt(input);
        runs.push({ id, ...run });
        // After a run that was stopped, the server may drop the rest.
        if (run.verdict === "TLE" || run.verdict === "MLE" || performance.now() > this.deadline) break;
      }
    });
    return runs;
  }

  /**
   * @param {string} input
   * @returns {Promise<{output?: string, verdict?: string}>}
   */
  async attempt(input) {
    const { program } = this;
    const isSmall = input.length < 4 * SMALL_CELLS && input.split(/\s/).length <= SMALL_CELLS + 3;
    // Once the verdict is a failure anyway, a small input that hangs is not waited for in full.
    const runOutput = await program.run(input, isSmall && this.hasHung ? 300 + 3 * this.slowestSmall : this.limit);
    if (runOutput.written) this.addFileNote("writesFile", String(runOutput.written));
    if (runOutput.badAccess)
      this.addNote({
        code: "badAccess",
        line: Number(runOutput.badAccess.line),
        detail: String(runOutput.badAccess.index),
      });
    const skip = (/** @type {BrowserNote["code"]} */ code) => (
      this.addNote({ code, detail: String(runOutput.cause) }),
      { verdict: "SKIP" }
    );

    switch (runOutput.ending) {
      case "exited":
        if (isSmall) this.slowestSmall = Math.max(this.slowestSmall, program.milliseconds);
        return { output: runOutput.output.trimEnd().slice(-OUTPUT_SENT).toWellFormed() };
      case "timeout":
      case "memory":
        if (runOutput.ending === "timeout" && !isSmall && (await program.isHandicapped())) return skip("slow");
        this.hasHung ||= isSmall;
        this.allow(AFTER_HANG);
        return { verdict: runOutput.ending === "memory" ? "MLE" : "TLE" };
      case "flooded":
        if (!isSmall) return skip("longOutput");
        this.addNote({ code: "flooded" });
        return { output: "…" };
      case "stack":
        // Python through its own C functions overflows even on a small grid.
        if (isSmall && program.language !== "python") return { verdict: "RTE" };
        return skip(program.language === "javascript" ? "nodeStack" : "stack");
      case "unsupported":
        return skip("unsupported");
      default:
        return { verdict: "RTE" };
    }
  }

  /**
   * Runs the failing input once more, for its crash and all that it prints.
   * @param {string} input
   */
  async rerunWithFullOutput(input) {
    const runOutput = await this.program.run(input, this.limit);
    if (runOutput.ending === "crashed" || runOutput.ending === "stack") {
      this.addNote({
        code: "crash",
        detail: String(runOutput.cause).slice(0, 500),
        line: await this.program.lineOf(runOutput),
      });
    }
    return runOutput.ending === "flooded" ? "" : (runOutput.stderr + runOutput.output).toWellFormed();
  }

  /** @param {number} milliseconds */
  allow(milliseconds) {
    this.deadline = Math.min(this.deadline, performance.now() + milliseconds * Math.min(this.program.slowness, 2));
  }

  /** @param {BrowserNote} note */
  addNote(note) {
    if (!this.browserNotes.has(note.code)) this.browserNotes.set(note.code, note);
  }

  /**
   * @param {"readsFile" | "writesFile"} code
   * @param {string} path
   */
  addFileNote(code, path) {
    const name = path.split(/[/\\]/).at(-1) ?? path;
    const index = this.subject.source
      .split("\n")
      .findIndex((line) => line.includes(name) && !/^\s*(#|\/\/)/.test(line));
    this.addNote({ code, line: index + 1 || undefined });
  }

  /**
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
   * @param {object} body
   * @returns {Promise<any>}
   */
  async post(body, retries = RETRIES) {
    try {
      return await call(`${this.subject.puzzle.id}/test`, { body: JSON.stringify(body), signal: this.signal });
    } catch (error) {
      if (!(error instanceof Outage && error.reason === "busy" && retries > 0)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000));
      return this.post(body, retries - 1);
    }
  }
}
