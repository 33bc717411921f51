// Describes the browser and each run in the terms of `POST /{puzzle}/test`. Nothing here decides a verdict. For
// example, a stack overflow is sent as just that, and the server skips it if a browser's small stack may be the cause.

/** @import { Program } from "./program.js" */
/** @import { Ending, Finding, RunOutput } from "./types.js" */

/** The server keeps no more characters of an output. */
const OUTPUT_SENT = 4096;
/** The server keeps no more characters of an error's message. */
const CAUSE_SENT = 500;
/** The memory at which the sandbox ends a program. */
const MAX_MEMORY_MIB = 1024;
/** Every browser's stack holds this many nested calls of a compiled program or a script. */
const SAFE_DEPTH = 900;

/** @type {Record<Ending, {verdict?: string, ending?: string}>} How the API says each ending of the sandbox. */
const ENDINGS = {
  exited: {},
  crashed: { verdict: "RTE" },
  memory: { verdict: "MLE" },
  unsupported: { verdict: "SKIP" },
  timeout: { ending: "wall-timeout" },
  flooded: { ending: "flooded" },
  stack: { ending: "stack-overflow" },
};

/**
 * The `runner` of a test's first request.
 * @param {Program} program
 */
export function runnerProfile({ language, slowness }) {
  return {
    slowness,
    // Python that recurses through its own C functions can overflow the browser's stack on a grid of any size.
    max_depth: language === "python" ? 0 : SAFE_DEPTH,
    max_memory_mib: MAX_MEMORY_MIB,
    runtime: { python: "cpython", javascript: "node", c: undefined, cpp: undefined }[language],
  };
}

/**
 * One element of `runs`, without its id.
 * @param {RunOutput} result
 * @param {Program} program
 * @param {string} source
 */
export async function observation(result, program, source) {
  return {
    ...(ENDINGS[result.ending] ?? ENDINGS.crashed),
    output: result.output.trimEnd().slice(-OUTPUT_SENT).toWellFormed(),
    seconds: result.seconds,
    // The device may have become busier since the test began.
    slowness: result.ending === "timeout" ? await program.measureSlowness() : undefined,
    findings: await findingsOf(result, program, source),
  };
}

/**
 * @param {RunOutput} result
 * @param {Program} program
 * @param {string} source
 */
async function findingsOf(result, program, source) {
  const { ending, written, badAccess } = result;
  const detail = String(result.cause).slice(0, CAUSE_SENT).toWellFormed();
  /** @type {Finding[]} */
  const findings = [];
  if (ending === "crashed" || ending === "stack") {
    findings.push({ kind: "exception", detail, line: await program.lineOf(result) });
  }
  if (ending === "unsupported") findings.push({ kind: "missing-feature", detail });
  if (written) findings.push(fileFinding("writes-file", String(written), source));
  if (badAccess) {
    findings.push({ kind: "bad-index", detail: String(badAccess.index), line: Number(badAccess.line) || undefined });
  }
  return findings;
}

/**
 * Says that a program uses a file. Its line is the first one that names the file and is not a comment.
 * @param {"reads-file" | "writes-file"} kind
 * @param {string} path
 * @param {string} source
 * @returns {Finding}
 */
export function fileFinding(kind, path, source) {
  const name = path.split(/[/\\]/).at(-1) ?? path;
  const index = source.split("\n").findIndex((line) => line.includes(name) && !/^\s*(#|\/\/)/.test(line));
  return { kind, line: index + 1 || undefined };
}
