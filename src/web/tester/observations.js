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
 * Replaces each half of a surrogate pair that stands alone, which JSON cannot carry to the server.
 * @param {string} text
 */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/**
 * The `runner` of a test's first request.
 * @param {Program} program
 */
export function runnerProfile({ runtime: { language }, slowness }) {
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
 */
export async function observation(result, program) {
  return {
    ...(ENDINGS[result.ending] ?? ENDINGS.crashed),
    output: wellFormed(result.output.trimEnd().slice(-OUTPUT_SENT)),
    seconds: result.seconds,
    slowness: result.ending === "timeout" ? await program.measureSlownessAgain() : undefined,
    findings: await findingsOf(result, program),
  };
}

/**
 * @param {RunOutput} result
 * @param {Program} program
 */
async function findingsOf(result, program) {
  const { ending, cause, read, written, badAccess } = result;
  const detail = wellFormed(String(cause).slice(0, CAUSE_SENT));
  /** @type {Finding[]} */
  const findings = [];
  if (ending === "unsupported") findings.push({ kind: "missing-feature", detail });
  else if (cause) findings.push({ kind: "exception", detail, line: await program.lineOf(result) });
  if (read && program.feedsFiles) findings.push(fileFinding("reads-file", String(read), program.source));
  if (written) findings.push(fileFinding("writes-file", String(written), program.source));
  if (badAccess) {
    findings.push({ kind: "bad-index", detail: badAccess.index?.toString(), line: await program.lineOf(badAccess) });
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
function fileFinding(kind, path, source) {
  const name = path.split(/[/\\]/).at(-1) ?? path;
  const index = source.split("\n").findIndex((line) => line.includes(name) && !/^\s*(#|\/\/)/.test(line));
  return { kind, line: index + 1 || undefined };
}
