// What the page and its sandbox tell each other. Only the type checker reads this file.

/** @typedef {"python" | "cpp" | "c" | "javascript"} Runnable A language that a browser can run. */
/** @typedef {Runnable | "java" | "kotlin" | "other"} Language */

/** @typedef {"exited" | "crashed" | "timeout" | "memory" | "flooded" | "stack" | "unsupported"} Ending */

/**
 * A place in a program. A compiled program gives the `offsets` of the instructions on its stack, from which the compiler
 * can find the line.
 * @typedef {{line?: number, offsets?: string[]}} CodePlace
 */

/**
 * @typedef {object} RunDetails
 * @property {Ending} ending
 * @property {string} output
 * @property {string} stderr
 * @property {number} [seconds] How long it took by the wall clock.
 * @property {string} [cause] The exception that ended it, or the name of the feature that is missing.
 * @property {string} [read] A file that it opened for reading, or tried to.
 * @property {string} [written] A file that it opened for writing.
 * @property {boolean} [isAnswerInFile] Whether it printed nothing, so that `output` is what it wrote to that file.
 * @property {number} [memoryMib] The most memory that it may need on a judge, if the runtime can tell.
 * @property {number} [leastMemoryMib] The memory that it surely needs there.
 * @property {CodePlace & {index?: number}} [badAccess] Its first access outside an array or a container.
 * @property {boolean} [isSpent] Whether the worker is unfit for another run.
 */

/** @typedef {RunDetails & CodePlace} RunOutput What one run did. Its place is that of its cause. */

/** @typedef {{program: Uint8Array, rewrittenLines: number[]}} Compiled */
/** @typedef {{cause: string, lines: number[], isUnsupported?: boolean}} CompileError Why a source does not compile. */

/**
 * An input that the server offers. A large one has a `url` in place of its text.
 * @typedef {{id: string, input: string, url?: string, time_limit_seconds: number, stop_after_seconds: number}} Offer
 */

/**
 * Something that the program was seen to do, as `POST /{puzzle}/test` takes it.
 * @typedef {object} Finding
 * @property {"exception" | "bad-index" | "reads-file" | "writes-file" | "missing-feature" | "unmeasured-memory"} kind
 * @property {number} [line]
 * @property {string} [detail]
 * @property {string} [verdict]
 */

/**
 * An input that Run runs the program on. `sample` is its number, if it is one of the statement's samples.
 * @typedef {{text: string, expected: number, sample?: number}} RunInput
 */

/**
 * What has come of a test, or of one input of Run.
 * @typedef {object} Outcome
 * @property {string} [state] The server's state, from which it words the report in either language.
 * @property {import("../types.js").Report} [report] A test on the server has no state, and only this.
 * @property {string} [input] The input that the next two belong to. For a test, that is the failing input.
 * @property {string} [output]
 * @property {string} [stderr]
 */

/**
 * @typedef {object} Progress
 * @property {"server" | "download" | "start" | "compile" | "run" | "suite" | "random" | "shrink" | "probe"} stage
 * @property {number} [done]
 * @property {number} [total]
 */

/**
 * Why a job came to no report.
 * @typedef {object} Obstacle
 * @property {"compile" | "unsupported" | "noRuntime" | "download" | "cdn" | "oldBrowser" | "sandbox" | "server"} code
 * @property {string} [detail]
 * @property {number[]} [lines] The lines of the source that it is about.
 */

export {};
