// Describes the browser and each run in the terms of `POST /{puzzle}/test`. Nothing here decides a verdict. For
// example, a stack overflow is sent as just that, and the server skips it if a browser's small stack may be the cause.

/** @import { Program } from "./program.js" */
/** @import { Ending, Finding, RunOutput } from "./types.js" */

/** The server keeps no more characters of an output. */
const OUTPUT_SENT = 4096;
/** The server keeps no more characters of an error's message. */
const CAUSE_SENT = 500;
/** The memory at which the sandbox ends a program. */
const MAX_MEMORY_MIB = 1280;
/** With its checks and in WebAssembly, a compiled program takes up to this many times as long as on a judge. */
const COMPILED_OVERHEAD = 2.5;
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
 * @param {number} limitSeconds
 */
export async function observation(result, program, limitSeconds) {
  const { seconds = 0 } = result;
  const isLate = result.ending === "timeout" || seconds > limitSeconds;
  return {
    ...(ENDINGS[result.ending] ?? ENDINGS.crashed),
    output: wellFormed(result.output.trimEnd().slice(-OUTPUT_SENT)),
    seconds,
    least_seconds: program.runtime.isCompiled ? seconds / COMPILED_OVERHEAD : undefined,
    memory_mib: result.memoryMib,
    least_memory_mib: result.leastMemoryMib,
    slowness: isLate ? await program.measureSlownessAgain() : undefined,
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
  if (program.runtime.language === "javascript") findings.push({ kind: "unmeasured-memory" });
  if (read && program.feedsFiles) {
    findings.push(fileFinding("reads-file", String(read), program.source, verdictWithoutFiles(program)));
  }
  if (written && result.isAnswerInFile)
    findings.push(fileFinding("writes-file", String(written), program.source, "WA"));
  if (badAccess) {
    findings.push({ kind: "bad-index", detail: badAccess.index?.toString(), line: await program.lineOf(badAccess) });
  }
  return findings;
}

/** @param {Program} program */
function verdictWithoutFiles({ endingWithoutFiles: ending }) {
  if (ending === "timeout") return "TLE";
  return ending === "stack" ? "RTE" : (ENDINGS[ending].verdict ?? "WA");
}

/**
 * Says that a program uses a file. Its line is the first one that names the file and is not a comment.
 * @param {"reads-file" | "writes-file"} kind
 * @param {string} path
 * @param {string} source
 * @param {string} verdict What the program gets on a judge.
 * @returns {Finding}
 */
function fileFinding(kind, path, source, verdict) {
  const name = path.split(/[/\\]/).at(-1) ?? path;
  const index = source.split("\n").findIndex((line) => line.includes(name) && !/^\s*(#|\/\/)/.test(line));
  return { kind, verdict, line: index + 1 || undefined };
}
