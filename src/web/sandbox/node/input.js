// Imitates the ways in which Node.js delivers an input: a readable stream, and the module `readline` on top of one.

import { Buffer, EventEmitter } from "../../vendor/node-parts.js";

/** @import { NodeProcess } from "./process.js" */

/** Node.js delivers a stream in chunks of this size. A program that takes the first for all fails on a judge too. */
const CHUNK_BYTES = 65536;

/**
 * Makes a readable stream of the run's input.
 * @param {NodeProcess} node
 * @param {string} name
 */
export function inputStream(node, name) {
  /** Inputs are ASCII, so a position in the text is also one in its bytes. */
  let position = 0;
  let deliversText = false;
  /** @type {boolean | null} It is null until the program pauses or resumes the stream. */
  let isFlowing = null;
  /** The position at the last `readable` event, or -1 before the first. */
  let announcedPosition = -1;
  let hasEnded = false;

  /** Takes the next bytes of the input, or returns null at its end. */
  function read(size = CHUNK_BYTES) {
    const text = node.input.slice(position, position + size);
    position += text.length;
    if (!text) return null;
    return deliversText ? text : Buffer.from(text, "latin1");
  }

  const events = new EventEmitter();
  /** @type {(change: () => void) => any} */
  const chained = (change) => (change(), stream);
  const stream = node.guard(
    name,
    Object.assign(events, {
      fd: 0,
      isTTY: undefined,
      // Nothing has arrived before the first `readable` event.
      read: (/** @type {number} */ size) => (announcedPosition < 0 ? null : read(size)),
      setEncoding: () => chained(() => (deliversText = true)),
      resume: () => chained(() => (isFlowing = true)),
      pause: () => chained(() => (isFlowing = false)),
      destroy: () => chained(() => (hasEnded = true)),
      async *[Symbol.asyncIterator]() {
        for (let chunk = read(); chunk !== null; chunk = read()) yield chunk;
      },
    }),
  );

  // A program either *pulls* the input, by calling `read` after a `readable` event, or has it *pushed* in `data` events.
  node.pumps.push(() => {
    const isPulled = events.listenerCount("readable") > 0;
    const isPushed = isFlowing ?? events.listenerCount("data") > 0;
    if (hasEnded || (!isPulled && !isPushed)) return false;
    if (isPulled && position > announcedPosition) {
      // This is also announced once at the end, when `read` returns null.
      announcedPosition = position;
      events.emit("readable");
    } else if (position === node.input.length) {
      hasEnded = true;
      events.emit("end");
      events.emit("close");
    } else if (isPulled) {
      // The program has left some input unread, so Node.js sends no new event.
      return false;
    } else {
      events.emit("data", read());
    }
    return true;
  });
  return stream;
}

/**
 * Imitates `readline.createInterface`. As in Node.js, all the lines of a chunk are delivered at once, even after `close`.
 * @param {NodeProcess} node
 * @param {any} input
 * @param {any} output
 */
export function createInterface(node, input, output) {
  const events = new EventEmitter();
  let unfinishedLine = "";
  let isClosed = false;
  let promptText = "> ";
  /** @type {((line: string) => void) | null} The callback of a question that has no answer yet. */
  let asker = null;

  /** @param {string} line */
  function deliver(line) {
    const answer = asker;
    asker = null;
    if (answer) answer(line);
    else events.emit("line", line);
  }

  /** @param {unknown} chunk */
  function onData(chunk) {
    const lines = (unfinishedLine + chunk).split(/\r?\n/);
    unfinishedLine = lines.pop() ?? "";
    lines.forEach(deliver);
  }

  function close() {
    if (isClosed) return;
    isClosed = true;
    input.pause();
    events.emit("close");
  }

  function iterateLines() {
    /** @type {string[]} */
    const lines = [];
    let wake = () => {};
    events.on("line", (/** @type {string} */ line) => (lines.push(line), wake()));
    events.on("close", () => wake());
    return (async function* () {
      for (let next = 0; next < lines.length || !isClosed;) {
        if (next < lines.length) yield lines[next++];
        else await new Promise((resolve) => (wake = () => resolve(null)));
      }
    })();
  }

  input.on("data", onData).resume();
  input.on("end", () => {
    if (unfinishedLine) events.emit("line", unfinishedLine);
    close();
  });
  return node.guard(
    "readline.Interface",
    Object.assign(events, {
      input,
      output,
      close,
      setPrompt: (/** @type {string} */ text) => void (promptText = text),
      prompt: () => void output?.write(promptText),
      question(/** @type {string} */ text, /** @type {(line: string) => void} */ answer) {
        output?.write(text);
        asker = answer;
      },
      [Symbol.asyncIterator]: iterateLines,
    }),
  );
}
