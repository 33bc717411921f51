// A few sandboxes of one kind, which are kept running so that a job need not wait for them to start.
//
// A caller takes a sandbox, and then gives it back or discards it. A discarded one is replaced in the background.

/** @import { Sandbox } from "./sandbox.js" */

export class Pool {
  /** @type {Sandbox[]} */
  idle = [];
  /** @type {{resolve: (sandbox: Sandbox) => void, reject: (error: unknown) => void}[]} The callers of `take` that wait. */
  waiting = [];
  /** The number of sandboxes that are starting, idle or taken. */
  count = 0;
  /** It resolves when no sandbox is starting any more. */
  allStarted = Promise.resolve();

  /**
   * @param {number} size
   * @param {() => Promise<Sandbox>} startOne
   */
  constructor(size, startOne) {
    this.size = size;
    this.startOne = startOne;
  }

  /** Starts the sandboxes that are missing. If none can be started, the waiting callers get the error. */
  fill() {
    for (; this.count < this.size; this.count++) {
      const start = this.startOne().then(
        (sandbox) => this.giveBack(sandbox),
        (error) => {
          this.count--;
          if (this.count === 0) this.waiting.splice(0).forEach(({ reject }) => reject(error));
        },
      );
      this.allStarted = Promise.all([this.allStarted, start]).then(() => {});
    }
  }

  /**
   * Waits for an idle sandbox.
   * @param {AbortSignal} signal
   * @returns {Promise<Sandbox>}
   */
  async take(signal) {
    signal.throwIfAborted();
    const idle = this.idle.pop();
    if (idle) return idle;
    this.fill();
    return new Promise((resolve, reject) => {
      const caller = { resolve, reject };
      this.waiting.push(caller);
      signal.addEventListener("abort", () => {
        this.waiting = this.waiting.filter((other) => other !== caller);
        reject(signal.reason);
      });
    });
  }

  /** @param {Sandbox} sandbox */
  giveBack(sandbox) {
    if (this.count > this.size) return void this.discard(sandbox);
    const caller = this.waiting.shift();
    if (caller) caller.resolve(sandbox);
    else this.idle.push(sandbox);
  }

  /**
   * Ends a sandbox that was taken. Returns false if the browser had ended it already.
   * @param {Sandbox} sandbox
   */
  async discard(sandbox) {
    this.count--;
    const wasAlive = await sandbox.close();
    // All sandboxes share one process, so the idle ones are gone too.
    if (!wasAlive) this.discardIdle();
    this.fill();
    return wasAlive;
  }

  /** Ends all the sandboxes. One that is taken ends when it is given back. */
  close() {
    this.size = 0;
    this.discardIdle();
  }

  discardIdle() {
    for (const sandbox of this.idle.splice(0)) {
      this.count--;
      sandbox.close();
    }
  }
}
