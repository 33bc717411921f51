// The libraries with which the sandbox imitates Node.js. They become src/web/vendor/node-parts.js.

export { parse } from "acorn";
export { simple as walk } from "acorn-walk";
export { Buffer } from "buffer";
export { EventEmitter } from "events";
export { format, inspect } from "node-inspect-extracted";
