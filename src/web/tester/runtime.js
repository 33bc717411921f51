// All that runs one language: its files, a few sandboxes that run programs, and for C and C++ one that compiles.
//
// A runtime takes seconds to start, so it starts while the learner writes, and stays between jobs. Only the runtime of
// the current language is kept, as each takes hundreds of megabytes.

import { download } from "./downloads.js";
import { Pool } from "./pool.js";
import { Sandbox } from "./sandbox.js";

/** @import { Files } from "./downloads.js" */
/** @import { Progress, Runnable } from "./types.js" */

/** The folder of `sandbox/` that has the modules for each language. */
const FOLDERS = { python: "python", javascript: "node", c: "native", cpp: "native" };
/** The number of runs at one time. A phone has many cores too, but too little memory for a sandbox on each. */
const RUNNERS = navigator.hardwareConcurrency >= 8 && !matchMedia("(pointer: coarse)").matches ? 4 : 2;

/** @type {Runtime | null} */
let current = null;

export class Runtime {
  /** @type {Promise<Files> | null} */
  downloading = null;
  /** @type {Promise<Sandbox> | null} */
  startingCompiler = null;
  /** @type {(progress: Progress) => void} A job sets this, to show the download that it waits for. */
  showProgress = () => {};

  /**
   * The runtime of a language. It takes the place of any other one.
   * @param {Runnable} language
   */
  static of(language) {
    if (current?.language !== language) {
      current?.close();
      current = new Runtime(language);
    }
    return current;
  }

  /** @param {Runnable} language */
  constructor(language) {
    this.language = language;
    this.isCompiled = FOLDERS[language] === "native";
    this.runners = new Pool(RUNNERS, () => this.startSandbox("runner.js"));
  }

  /** Downloads the files, once. After a failure, the next call tries again. */
  files() {
    this.downloading ??= download(this.language, (progress) => this.showProgress(progress));
    this.downloading.catch(() => (this.downloading = null));
    return this.downloading;
  }

  /** @param {string} module */
  async startSandbox(module) {
    return Sandbox.start(`sandbox/${FOLDERS[this.language]}/${module}`, await this.files());
  }

  /**
   * Calls a function of the compiler. After a failure, the next call gets a new compiler.
   * @param {[name: string, ...args: unknown[]]} message
   */
  async callCompiler(message) {
    this.startingCompiler ??= this.startSandbox("compiler.js");
    try {
      return await (await this.startingCompiler).call(message);
    } catch (error) {
      this.closeCompiler();
      throw error;
    }
  }

  /** Starts all the runners. The last job may have gone down to one. */
  startRunners() {
    this.runners.size = RUNNERS;
    this.runners.fill();
  }

  /**
   * Does in the background what a job on this source will need. Any failure is left for that job to report.
   * @param {string} source
   */
  warmUp(source) {
    this.startRunners();
    if (this.isCompiled) this.callCompiler(["warmUp", source, this.language]).catch(() => {});
  }

  closeCompiler() {
    this.startingCompiler?.then((compiler) => compiler.close()).catch(() => {});
    this.startingCompiler = null;
  }

  close() {
    this.runners.close();
    this.closeCompiler();
  }
}
