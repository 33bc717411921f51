// What the page and its sandbox tell each other. Only the type checker reads this file.

/** @typedef {"python" | "cpp" | "c" | "javascript"} Runnable */
/** @typedef {Runnable | "java" | "kotlin" | "other"} Language */

/** @typedef {"exited" | "crashed" | "timeout" | "memory" | "flooded" | "stack" | "unsupported"} Ending */

/**
 * @typedef {object} RunOutput
 * @property {Ending} ending
 * @property {string} output
 * @property {string} stderr
 * @property {number} [seconds] How long it took by the wall clock.
 * @property {string} [cause]
 * @property {number} [line]
 * @property {string[]} [offsets] Of the instructions on a native program's stack.
 * @property {string} [read] A file that it opened, or tried to.
 * @property {string} [written]
 * @property {{line: number, index: number}} [badAccess]
 * @property {boolean} [isSpent] Whether the next run needs a new worker.
 */

/** @typedef {{cause: string, line?: number, isUnsupported?: boolean}} CompileError Why a source does not compile. */

/**
 * An input that the server offers. A large one has a `url` in place of its text.
 * @typedef {{id: string, input: string, url?: string, time_limit_seconds: number}} Offer
 */

/**
 * Something that the program was seen to do, as `POST /{puzzle}/test` takes it.
 * @typedef {object} Finding
 * @property {"exception" | "bad-index" | "reads-file" | "writes-file" | "missing-feature"} kind
 * @property {number} [line]
 * @property {string} [detail]
 */

/**
 * @typedef {object} TestResult
 * @property {string} state The server's last, from which it words the report in either language.
 * @property {string | null} failure The failing input.
 * @property {string} log What the program printed for it.
 * @property {boolean} wasStopped
 */

/**
 * @typedef {object} Progress
 * @property {"download" | "start" | "compile" | "suite" | "random" | "shrink" | "probe"} stage
 * @property {number} [done]
 * @property {number} [total]
 */

/**
 * Why a test came to no report.
 * @typedef {object} TestError
 * @property {"compile" | "unsupported" | "noRuntime" | "download" | "cdn" | "sandbox" | "server"} code
 * @property {string} [detail]
 * @property {number} [line]
 */

export {};
