// Node.js loads this before a program on Windows and macOS. Solutions are written for a judge that runs Linux: they
// ask for the platform to see whether they are on the judge, and then read /dev/stdin, which Windows does not have.

const fs = require("node:fs");

const { readFileSync } = fs;
/** @type {(file: fs.PathOrFileDescriptor, options?: any) => any} */
const readWithDevStdin = (file, options) => readFileSync(file === "/dev/stdin" ? 0 : file, options);
Object.assign(fs, { readFileSync: readWithDevStdin });
require("node:module").syncBuiltinESMExports();
Object.defineProperty(process, "platform", { value: "linux" });
