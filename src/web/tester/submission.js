// Carries out a job on the server, through `POST /{puzzle}/submit`. This is the only place that sends her code anywhere.

import { call, whenNotBusy } from "../effects/api.js";
import { either } from "../signals.js";
import { Blocked } from "./blocked.js";

/** @import { Job } from "../state/job.js" */
/** @import { Report } from "../types.js" */
/** @import { Outcome } from "./types.js" */

export class Submission {
  stopper = new AbortController();

  /**
   * @param {Job} job
   * @param {AbortSignal} signal Abandons the job, with no result.
   */
  constructor(job, signal) {
    this.job = job;
    this.signal = either(signal, this.stopper.signal);
  }

  /** Ends the job with no outcome. The server sees the connection close, and ends its runs. */
  stop() {
    this.stopper.abort();
  }

  /** @returns {Promise<Outcome[]>} */
  async run() {
    const { puzzle, language, code } = this.job;
    const request = { body: JSON.stringify({ language, source: code }), signal: this.signal };
    try {
      /** @type {Report} */
      const report = await whenNotBusy(() => call(`${puzzle}/submit`, request));
      if (report.verdict === "CE") throw compileError(report.stderr ?? "");
      return [{ report, input: report.counterexample?.input }];
    } catch (error) {
      if (!this.stopper.signal.aborted) throw error;
      return [];
    }
  }
}

/** @param {string} messages A compiler names each place as in `Main.java:12:`. */
function compileError(messages) {
  const lines = Array.from(messages.matchAll(/^\w+\.\w+:(\d+):.*\berror\b/gm), ([, line]) => Number(line));
  return new Blocked({ code: "compile", detail: messages, lines: [...new Set(lines)] });
}
