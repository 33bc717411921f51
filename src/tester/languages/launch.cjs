// node launch.cjs FILE STACK_MB runs a script on a thread, since only a thread's stack can be made
// large on every system.

const fs = require("node:fs");
const { Worker, isMainThread, workerData } = require("node:worker_threads");

if (isMainThread) {
  const [file, stackMb] = process.argv.slice(2);
  const resourceLimits = { stackSizeMb: Number(stackMb) };
  const worker = new Worker(__filename, { workerData: file, resourceLimits, stdout: true, stderr: true });
  worker.on("exit", (code) => (process.exitCode = code));
} else {
  // A thread's own streams go by way of the main one, which loses what is written before an exit.
  const stdin = Object.assign(fs.createReadStream("", { fd: 0, autoClose: false }), { fd: 0 });
  Object.defineProperty(process, "stdin", { value: stdin });
  Object.assign(process.stdout, direct(1));
  Object.assign(process.stderr, direct(2));
  process.argv[1] = fs.realpathSync(workerData);
  require("node:module").runMain();
}

/** @param {number} fd */
function direct(fd) {
  /** @type {(chunk: string | Uint8Array, ...rest: unknown[]) => boolean} */
  const write = (chunk, ...rest) => {
    fs.writeFileSync(fd, chunk);
    for (const done of rest) if (typeof done === "function") process.nextTick(done);
    return true;
  };
  return { fd, write };
}
