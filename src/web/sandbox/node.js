// `fs`, `readline`, `process` and `console`, as far as reading an input and printing go.

/** @import { Run } from "./run.js" */

export class Exit extends Error {
  /** @param {number} code */
  constructor(code) {
    super(`process.exit(${code})`);
    this.code = code;
  }
}

/** Its message names what Node.js has and this does not. */
export class Unsupported extends Error {}

/** A judge that runs a program from its root folder takes `./dev/stdin` too. */
const isStandard = (/** @type {string | number} */ file) => /^([01]|(\.?\/)?dev\/std(in|out))$/.test(String(file));

class Emitter {
  /** @type {Record<string, Function[]>} */
  listeners = {};
  once = this.on;

  /**
   * @param {string} event
   * @param {Function} listener
   */
  on(event, listener) {
    (this.listeners[event] ??= []).push(listener);
    return this;
  }

  /**
   * @param {string} event
   * @param {unknown} [value]
   */
  emit(event, value) {
    for (const listener of this.listeners[event] ?? []) listener(value);
  }
}

/**
 * Whatever else is asked of it ends the run as unsupported, and not as the program's crash.
 * @param {string} name
 * @param {object} members
 */
const partOf = (name, members) =>
  new Proxy(members, {
    get(target, key) {
      if (key in target || typeof key === "symbol" || key === "then") return Reflect.get(target, key);
      throw new Unsupported(`${name}.${key}`);
    },
  });

/**
 * @param {unknown} value
 * @returns {string}
 */
function inspect(value) {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return String(value);
  const items = Array.from(/** @type {unknown[]} */ (value), (item) =>
    typeof item === "string" ? `'${item}'` : inspect(item),
  );
  return `[ ${items.join(", ")} ]`;
}

/**
 * @param {Run} run
 * @param {string} input
 * @param {boolean} feedsFiles
 */
export function imitateNode(run, input, feedsFiles) {
  const wait = setTimeout;
  const [lines, stdin] = [input.trimEnd().split("\n"), new Emitter()];
  let [next, timers] = [0, 0];
  /** @type {(() => void)[]} */
  const readers = [];

  const writer = (/** @type {keyof Run["streams"]} */ stream) => (/** @type {unknown} */ chunk) => {
    run.print(stream, chunk instanceof Uint8Array ? chunk : String(chunk));
    if (run.isFlooded) throw new Exit(1);
    return true;
  };
  const logger =
    (/** @type {"stdout" | "stderr"} */ stream) =>
    (/** @type {unknown[]} */ ...values) => {
      const [first, ...rest] = values.map((value) => (typeof value === "bigint" ? `${value}n` : inspect(value)));
      const filled = first?.replace(/%[dis]/g, (mark) => rest.shift() ?? mark) ?? "";
      writer(stream)(`${[filled, ...rest].join(" ")}\n`);
    };
  const later = (/** @type {Function} */ action, delay = 0) => {
    timers += 1;
    return wait(() => ((timers -= 1), action()), delay);
  };
  const buffer = () => Object.assign(new TextEncoder().encode(input), { toString: () => input });

  /**
   * @param {string | number} file
   * @param {unknown} [encoding]
   */
  function readFileSync(file, encoding) {
    if (!isStandard(file)) {
      run.seen.read = String(file);
      if (!feedsFiles) throw new Error(`ENOENT: no such file or directory, open '${file}'`);
    }
    return encoding ? input : buffer();
  }

  /**
   * @param {string | number} file
   * @param {unknown} data
   */
  function writeFileSync(file, data) {
    if (!isStandard(file)) run.seen.written = String(file);
    writer(isStandard(file) ? "stdout" : "file")(data);
  }

  function createInterface() {
    let isOpen = true;
    const reader = Object.assign(new Emitter(), {
      close: () => isOpen && ((isOpen = false), reader.emit("close")),
      question: (/** @type {string} */ prompt, /** @type {Function} */ answer) =>
        writer("stdout")(prompt) && later(() => answer(lines[next++])),
      async *[Symbol.asyncIterator]() {
        while (isOpen && next < lines.length) yield lines[next++];
      },
    });
    readers.push(() => {
      while (isOpen && reader.listeners.line && next < lines.length) reader.emit("line", lines[next++]);
      reader.close();
    });
    return reader;
  }

  const process = partOf("process", {
    platform: "linux",
    argv: ["node", "main.js"],
    env: {},
    stdin: Object.assign(stdin, { fd: 0, resume: () => stdin, setEncoding: () => stdin }),
    stdout: { fd: 1, write: writer("stdout") },
    stderr: { write: writer("stderr") },
    cwd: () => ".",
    nextTick: queueMicrotask.bind(globalThis),
    exit(code = 0) {
      throw new Exit(code);
    },
  });
  const join = (/** @type {string[]} */ ...parts) => parts.join("/");
  const createReadStream = (/** @type {string} */ file) => (readFileSync(file), stdin);
  /** @type {Record<string, object>} */
  const modules = {
    fs: {
      readFileSync,
      writeFileSync,
      writeSync: writeFileSync,
      createReadStream,
      existsSync: isStandard,
    },
    readline: { createInterface },
    path: { join, resolve: join },
    os: { EOL: "\n" },
    process,
  };
  const module = { exports: {} };
  const require = (/** @type {string} */ name) => {
    const plain = name.replace("node:", "");
    if (!Object.hasOwn(modules, plain)) throw new Unsupported(name);
    return partOf(name, modules[plain]);
  };
  const [log, error] = [logger("stdout"), logger("stderr")];
  const quiet = () => {};

  return {
    globals: {
      require: Object.assign(require, { main: module }),
      module,
      exports: module.exports,
      process,
      console: { log, info: log, debug: log, table: log, error, warn: error, time: quiet, timeEnd: quiet },
      global: globalThis,
      Buffer: partOf("Buffer", {}),
      __dirname: ".",
      __filename: "main.js",
      setTimeout: later,
      setImmediate: later,
    },

    /** Delivers the input to whoever listens, and resolves when nothing more is to come. */
    async runUntilIdle() {
      const tick = () => new Promise((resolve) => wait(resolve));
      await tick();
      stdin.emit("data", input);
      stdin.emit("end");
      do {
        if (timers === 0) readers.splice(0).forEach((deliver) => deliver());
        await tick();
      } while (timers > 0 || readers.length > 0);
    },
  };
}
