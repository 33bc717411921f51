// One sandbox: a frame with no origin, with one worker inside it. The page calls the functions of the worker's module,
// one at a time. Nothing that comes back is trusted, since a learner's program runs in there.

import { sleep } from "../signals.js";
import { Blocked } from "./blocked.js";

/** @import { Files } from "./downloads.js" */

/** The time for any call but a run, such as loading a runtime or compiling. */
const PATIENCE_MILLISECONDS = 180_000;
/** The time for the frame to answer. Its thread does no work, so it answers at once if it is there at all. */
const FRAME_PATIENCE_MILLISECONDS = 5000;
/** The time between two checks that the frame is still there. */
const CHECK_MILLISECONDS = 1000;
const MAX_ERROR_LENGTH = 300;
/** A browser fails in these ways to load a runtime whose JavaScript or WebAssembly is newer than it is. */
const TOO_NEW_FOR_BROWSER = /CompileError|SyntaxError|LinkError|is not a (function|constructor)/;

export class SandboxTimeout extends Error {}
/** The frame has stopped answering. A browser ends all sandboxes together when one of them takes too much memory. */
export class SandboxEnded extends SandboxTimeout {}

export class Sandbox {
  frame = Object.assign(document.createElement("iframe"), { src: "app/sandbox/frame.html", hidden: true });
  channel = new MessageChannel();
  /** @type {Promise<unknown>} It settles when all calls so far are over. */
  lastCall = Promise.resolve();

  /**
   * Starts a sandbox whose worker has imported a module.
   * @param {string} module
   * @param {Files} files
   */
  static async start(module, files) {
    const sandbox = new Sandbox();
    try {
      sandbox.frame.sandbox.add("allow-scripts");
      document.body.append(sandbox.frame);
      await within(PATIENCE_MILLISECONDS, (done) => (sandbox.frame.onload = done));
      const isAlive = await sandbox.tellFrame({ script: files["sandbox/worker.js"] }, [sandbox.channel.port2]);
      if (!isAlive) throw new SandboxEnded();
      await sandbox.call(["start", module, files]);
      return sandbox;
    } catch (error) {
      sandbox.frame.remove();
      const detail = error instanceof Blocked ? error.obstacle.detail : undefined;
      throw TOO_NEW_FOR_BROWSER.test(detail ?? "") ? new Blocked({ code: "oldBrowser", detail }) : error;
    }
  }

  /**
   * Calls a function that may take long. It waits only while the frame is there, and otherwise throws `SandboxEnded`.
   * @param {[name: string, ...args: unknown[]]} message
   */
  async call(message) {
    const watching = new AbortController();
    try {
      return await Promise.race([this.callWithin(PATIENCE_MILLISECONDS, message), this.watchFrame(watching.signal)]);
    } finally {
      watching.abort();
    }
  }

  /**
   * Keeps checking that the frame answers, until the signal aborts. It throws `SandboxEnded` if the frame does not.
   * @param {AbortSignal} signal
   */
  async watchFrame(signal) {
    while (true) {
      await sleep(CHECK_MILLISECONDS);
      if (signal.aborted) return;
      const isAlive = await this.tellFrame({});
      if (!isAlive) throw new SandboxEnded();
    }
  }

  /**
   * Calls a function of the worker's module, after any calls that came before. It throws `SandboxTimeout` if the
   * answer does not come in time. The caller must then close the sandbox, or the next call could get the late answer.
   * @param {number} milliseconds
   * @param {[name: string, ...args: unknown[]]} message
   * @returns {Promise<any>}
   */
  callWithin(milliseconds, message) {
    const port = this.channel.port1;
    const answer = this.lastCall.then(async () => {
      port.postMessage(message);
      const { data } = await within(milliseconds, (done) => (port.onmessage = done));
      if (data?.error) throw new Blocked({ code: "sandbox", detail: String(data.error).slice(0, MAX_ERROR_LENGTH) });
      return data?.value;
    });
    this.lastCall = answer.catch(() => {});
    return answer;
  }

  /**
   * Ends the worker and removes the frame. Returns false if the frame did not answer, which usually means that the
   * browser had ended it for lack of memory.
   */
  async close() {
    const wasAlive = await this.tellFrame({ stop: true });
    this.frame.remove();
    return wasAlive;
  }

  /**
   * Sends the frame a message, as frame.html describes it. Returns whether the frame has answered. An empty message asks
   * for nothing but that answer.
   * @param {{script?: unknown, stop?: boolean}} message
   * @param {MessagePort[]} ports
   */
  async tellFrame(message, ports = []) {
    const { port1: alive, port2 } = new MessageChannel();
    this.frame.contentWindow?.postMessage(message, "*", [port2, ...ports]);
    const answer = within(FRAME_PATIENCE_MILLISECONDS, (done) => (alive.onmessage = done));
    const hasAnswered = await answer.then(Boolean, () => false);
    alive.close();
    return hasAnswered;
  }
}

/**
 * Waits for an event, and fails with a `SandboxTimeout` if it does not come in time.
 * @param {number} milliseconds
 * @param {(done: (event: any) => void) => void} listen
 * @returns {Promise<any>}
 */
function within(milliseconds, listen) {
  let timer = 0;
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new SandboxTimeout()), milliseconds);
    listen(resolve);
  }).finally(() => clearTimeout(timer));
}
