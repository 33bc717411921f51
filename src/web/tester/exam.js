// Driving `POST /{puzzle}/test` with a program. The server chooses the inputs, and this owns the clock.

import { Outage, call } from "../effects/api.js";
import { Blocked } from "./obstacle.js";
import { Program } from "./program.js";

/** @import { Puzzle } from "../types.js" */
/** @import { Findings, Progress, Ran, Remark, Runnable } from "./types.js" */

/** The server reads no more of an output. */
const OUTPUT_SENT = 4096;
/** On up to this many cells, a right program neither runs long, recurses deeply nor prints a lot. */
const SMALL_CELLS = 900;
/** Milliseconds on a judge for shrinking and probing, and for all that follows a run that was stopped. */
const [AFTER_SUITE, AFTER_HANG] = [8000, 10_000];
const RETRIES = 5;

export class Exam {
  /** @type {Map<Remark["code"], Remark>} The first of each kind. */
  remarks = new Map();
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
   * @returns {Promise<Findings | null>}
   */
  async take() {
    try {
      const { lastFailure, source } = this.subject;
      await this.untilStopped(async () => {
        await this.program.build(source, this.report);
        await this.glance();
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
        ? await this.untilStopped(() => this.revisit(counterexample.input))
        : "";
      const [failure, remarks] = [counterexample?.input ?? null, [...this.remarks.values()]];
      return { state: reply.state, failure, log: log ?? "", remarks, wasStopped: this.wasStopped };
    } finally {
      this.halt.abort();
    }
  }

  /** Sees on a sample whether the program can run here at all, and whether it needs its input in a file. */
  async glance() {
    const { program, subject } = this;
    const run = () => program.run(subject.puzzle.samples[0].input, 1000);
    let ran = await run();
    if (ran.read) {
      program.feedsFiles = true;
      const [without, fed] = [ran, (ran = await run())];
      program.feedsFiles = fed.ending !== without.ending || fed.output !== without.output;
      if (program.feedsFiles) this.remarkOnFile("readsFile", String(without.read));
    }
    if (ran.ending === "unsupported")
      throw new Blocked({ code: "unsupported", detail: String(ran.cause), line: await program.lineOf(ran) });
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
    const ran = await program.run(input, isSmall && this.hasHung ? 300 + 3 * this.slowestSmall : this.limit);
    if (ran.written) this.remarkOnFile("writesFile", String(ran.written));
    if (ran.badAccess)
      this.remark({ code: "badAccess", line: Number(ran.badAccess.line), detail: String(ran.badAccess.index) });
    const skip = (/** @type {Remark["code"]} */ code) => (
      this.remark({ code, detail: String(ran.cause) }),
      { verdict: "SKIP" }
    );

    switch (ran.ending) {
      case "exited":
        if (isSmall) this.slowestSmall = Math.max(this.slowestSmall, program.milliseconds);
        return { output: ran.output.trimEnd().slice(-OUTPUT_SENT).toWellFormed() };
      case "timeout":
      case "memory":
        if (ran.ending === "timeout" && !isSmall && (await program.isHandicapped())) return skip("slow");
        this.hasHung ||= isSmall;
        this.allow(AFTER_HANG);
        return { verdict: ran.ending === "memory" ? "MLE" : "TLE" };
      case "flooded":
        if (!isSmall) return skip("longOutput");
        this.remark({ code: "flooded" });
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
  async revisit(input) {
    const ran = await this.program.run(input, this.limit);
    if (ran.ending === "crashed" || ran.ending === "stack") {
      this.remark({ code: "crash", detail: String(ran.cause).slice(0, 500), line: await this.program.lineOf(ran) });
    }
    return ran.ending === "flooded" ? "" : (ran.stderr + ran.output).toWellFormed();
  }

  /** @param {number} milliseconds */
  allow(milliseconds) {
    this.deadline = Math.min(this.deadline, performance.now() + milliseconds * Math.min(this.program.slowness, 2));
  }

  /** @param {Remark} remark */
  remark(remark) {
    if (!this.remarks.has(remark.code)) this.remarks.set(remark.code, remark);
  }

  /**
   * @param {"readsFile" | "writesFile"} code
   * @param {string} path
   */
  remarkOnFile(code, path) {
    const name = path.split(/[/\\]/).at(-1) ?? path;
    const index = this.subject.source
      .split("\n")
      .findIndex((line) => line.includes(name) && !/^\s*(#|\/\/)/.test(line));
    this.remark({ code, line: index + 1 || undefined });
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
