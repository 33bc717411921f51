// A frame with no origin, and calls to the worker inside it. Nothing that comes back is trusted.

import { TestBlocked } from "./test-error.js";

/** @import { Files } from "./downloads.js" */

/** For anything but a run: loading a runtime, or compiling. */
const PATIENCE = 180_000;
const FRAME_PATIENCE = 5000;

export class SandboxTimeout extends Error {}

export class Sandbox {
  /** @type {HTMLIFrameElement | null} */
  frame = null;
  port = new MessageChannel().port1;

  /** @param {AbortSignal} signal Removes the frame, and with it the worker. */
  constructor(signal) {
    this.signal = signal;
    signal.addEventListener("abort", () => this.close());
  }

  close() {
    this.frame?.remove();
    this.frame = null;
  }

  /**
   * Replaces the worker with one that has imported this module.
   * @param {string} module
   * @param {Files} files
   */
  async start(module, files) {
    if (!this.frame) {
      this.signal.throwIfAborted();
      const frame = Object.assign(document.createElement("iframe"), { src: "app/sandbox/frame.html", hidden: true });
      frame.sandbox.add("allow-scripts");
      this.frame = document.body.appendChild(frame);
      await this.within(PATIENCE, (done) => (frame.onload = done));
    }
    const { port1, port2 } = new MessageChannel();
    this.port.close();
    this.port = port1;
    if (!(await this.tell(files["worker.js"], [port2]))) throw new TestBlocked({ code: "sandbox" });
    await this.call(["start", module, files]);
  }

  /** Ends the worker. Returns false if the browser had ended the frame already, as it does for memory. */
  async stop() {
    const isAlive = await this.tell(null, []);
    if (!isAlive) this.close();
    return isAlive;
  }

  /**
   * @param {[method: string, ...args: unknown[]]} message
   * @returns {Promise<any>}
   */
  async call(message, milliseconds = PATIENCE) {
    this.port.postMessage(message);
    const { data } = await this.within(milliseconds, (done) => (this.port.onmessage = done));
    if (data?.error) throw new TestBlocked({ code: "sandbox", detail: String(data.error).slice(0, 300) });
    return data?.value;
  }

  /**
   * @param {unknown} script
   * @param {MessagePort[]} ports
   */
  async tell(script, ports) {
    const { port1: alive, port2 } = new MessageChannel();
    this.frame?.contentWindow?.postMessage(script, "*", [port2, ...ports]);
    try {
      return Boolean(await this.within(FRAME_PATIENCE, (done) => (alive.onmessage = done)));
    } catch (error) {
      if (error instanceof SandboxTimeout) return false;
      throw error;
    } finally {
      alive.close();
    }
  }

  /**
   * @param {number} milliseconds
   * @param {(done: (event: any) => void) => void} listen
   * @returns {Promise<any>}
   */
  within(milliseconds, listen) {
    const over = new AbortController();
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      const timer = setTimeout(() => reject(new SandboxTimeout()), milliseconds);
      over.signal.onabort = () => clearTimeout(timer);
      this.signal.addEventListener("abort", () => reject(this.signal.reason), { signal: over.signal });
      listen(resolve);
    }).finally(() => over.abort());
  }
}
