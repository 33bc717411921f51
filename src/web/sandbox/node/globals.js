// The globals and modules of Node.js that the page imitates. To offer one more, add it here.

import { Buffer, EventEmitter, format, inspect } from "../../vendor/node-parts.js";
import { standardStream } from "../run.js";
import { createInterface, inputStream } from "./input.js";

/** @import { NodeProcess } from "./process.js" */

const STREAMS_BY_DESCRIPTOR = /** @type {const} */ (["stdin", "stdout", "stderr"]);

/**
 * Makes the globals of one run.
 * @param {NodeProcess} node
 */
export function nodeGlobals(node) {
  const process = imitateProcess(node);
  const console = imitateConsole(node);
  const join = (/** @type {string[]} */ ...parts) => parts.join("/");
  /** @type {Record<string, object>} */
  const modules = {
    process,
    console,
    fs: imitateFs(node),
    readline: {
      createInterface: (/** @type {any} */ first, /** @type {any} */ second) =>
        "input" in first ? createInterface(node, first.input, first.output) : createInterface(node, first, second),
    },
    path: { join, resolve: join },
    os: { EOL: "\n", platform: () => "linux" },
    util: { format, inspect },
    buffer: { Buffer },
  };
  const module = { exports: {} };

  /** @param {string} name */
  function require(name) {
    const plainName = name.replace("node:", "");
    return Object.hasOwn(modules, plainName) ? node.guard(name, modules[plainName]) : node.stop("unsupported", name);
  }

  return {
    require: node.guard("require", Object.assign(require, { main: module })),
    module,
    exports: module.exports,
    process,
    console,
    Buffer,
    global: globalThis,
    __dirname: ".",
    __filename: "main.js",
    ...imitateTimers(node),
  };
}

/** @param {NodeProcess} node */
function imitateProcess(node) {
  const outputStream = (/** @type {1 | 2} */ fd) => {
    const name = STREAMS_BY_DESCRIPTOR[fd];
    /** @type {(chunk: string | Uint8Array, ...rest: unknown[]) => boolean} The last argument may be a callback. */
    const write = (chunk, ...rest) => {
      node.write(name, chunk);
      const callback = rest.at(-1);
      if (typeof callback === "function") queueMicrotask(() => callback());
      return true;
    };
    return node.guard(`process.${name}`, Object.assign(new EventEmitter(), { fd, isTTY: undefined, write }));
  };
  const members = Object.assign(new EventEmitter(), {
    platform: "linux",
    argv: ["node", "main.js"],
    env: {},
    exitCode: 0,
    stdin: inputStream(node, "process.stdin"),
    stdout: outputStream(1),
    stderr: outputStream(2),
    cwd: () => ".",
    nextTick: (/** @type {Function} */ action, /** @type {unknown[]} */ ...args) =>
      queueMicrotask(() => action(...args)),
    /** @type {(code?: number) => never} */
    exit(code = members.exitCode) {
      const listeners = members.listeners("exit");
      members.removeAllListeners("exit");
      for (const listener of listeners) listener(code);
      return code ? node.stop("crashed", `process.exit(${code})`) : node.stop("exited");
    },
  });
  members.on("newListener", (/** @type {string} */ event) => {
    if (event !== "exit" && !event.startsWith("SIG")) node.stop("unsupported", `process.on("${event}")`);
  });
  return node.guard("process", members);
}

/** @param {NodeProcess} node */
function imitateConsole(node) {
  const printer =
    (/** @type {"stdout" | "stderr"} */ stream) =>
    (/** @type {unknown[]} */ ...values) =>
      node.write(stream, `${format(...values)}\n`);
  const log = printer("stdout");
  const error = printer("stderr");
  return node.guard("console", {
    log,
    info: log,
    debug: log,
    dir: log,
    table: (/** @type {unknown} */ data) => log(data instanceof Object ? drawTable(data) : data),
    error,
    warn: error,
    assert: (/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) =>
      void (holds || error("Assertion failed", ...values)),
    time() {},
    timeEnd: (label = "default") => log(`${label}: 0ms`),
  });
}

/** @param {NodeProcess} node */
function imitateFs(node) {
  /** How much of standard input has been read through its descriptor. */
  let position = 0;
  const streamOf = (/** @type {string | number} */ file) =>
    typeof file === "number" ? STREAMS_BY_DESCRIPTOR[file] : standardStream(file);

  /** @param {string | number} file */
  function openForReading(file) {
    if (streamOf(file)) return;
    node.run.seen.read = String(file);
    if (!node.feedsFiles) throw new Error(`ENOENT: no such file or directory, open '${file}'`);
  }

  /** @type {(file: string | number, data: string | Uint8Array) => number} */
  function writeSync(file, data) {
    const stream = streamOf(file);
    if (!stream) node.run.seen.written = String(file);
    node.write(stream === "stdout" || stream === "stderr" ? stream : "file", data);
    return data.length;
  }

  return {
    /** @type {(file: string | number, options?: any) => unknown} */
    readFileSync(file, options) {
      openForReading(file);
      const text = node.input.slice(file === 0 ? position : 0);
      if (file === 0) position = node.input.length;
      return typeof options === "string" || options?.encoding ? text : Buffer.from(text, "latin1");
    },
    /** @type {(file: number, buffer: Uint8Array, offset?: unknown, length?: number) => number} */
    readSync(file, buffer, offset = 0, length = buffer.length) {
      if (file !== 0 || typeof offset !== "number") return node.stop("unsupported", "fs.readSync");
      const text = node.input.slice(position, position + length);
      const { written } = new TextEncoder().encodeInto(text, buffer.subarray(offset));
      position += written;
      return written;
    },
    createReadStream(/** @type {string} */ file) {
      openForReading(file);
      return inputStream(node, "fs.ReadStream");
    },
    existsSync: (/** @type {string} */ file) => Boolean(streamOf(file)),
    writeSync,
    writeFileSync: writeSync,
    appendFileSync: writeSync,
  };
}

/** @param {NodeProcess} node */
function imitateTimers(node) {
  /** @typedef {(action: Function, delay?: number, ...args: unknown[]) => object} SetTimer */
  const clear = (/** @type {any} */ timer) => void node.timers.delete(timer);
  return {
    /** @type {SetTimer} */
    setTimeout: (action, delay, ...args) => node.addTimer(() => action(...args), delay || 1),
    /** @type {SetTimer} */
    setInterval: (action, delay, ...args) => node.addTimer(() => action(...args), delay || 1, delay || 1),
    setImmediate: (/** @type {Function} */ action, /** @type {unknown[]} */ ...args) =>
      node.addTimer(() => action(...args), 0),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
}

/**
 * Draws what `console.table` prints.
 * @param {object} data
 */
function drawTable(data) {
  const rows = Object.entries(data).map(([index, row]) => ({
    index,
    cells: row instanceof Object ? row : { Values: row },
  }));
  const columns = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))];
  const texts = [
    ["(index)", ...columns],
    ...rows.map(({ index, cells }) => [index, ...columns.map((name) => (name in cells ? inspect(cells[name]) : ""))]),
  ];
  const widths = texts[0].map((_, column) => Math.max(...texts.map((row) => row[column].length)));
  const [head, ...body] = texts.map(
    (row) => `│ ${row.map((text, column) => text.padEnd(widths[column])).join(" │ ")} │`,
  );
  const rule = (/** @type {string} */ [left, middle, right]) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  return [rule("┌┬┐"), head, rule("├┼┤"), ...body, rule("└┴┘")].join("\n");
}
