// Turns a JavaScript source into a function that runs it as Node.js would. Every line stays where it was.
//
// The source is parsed with Acorn, because browsers do not say on which line a syntax error is.

import { parse, walk } from "../../vendor/node-parts.js";

/** @import { CompileError } from "../../tester/types.js" */
/** @typedef {{start: number, end: number, text: string}} Edit A part of the source, and what replaces it. */

/** The program sets this global before each `throw`, since a thrown text or number has no stack trace. */
export const THROWN_AT = "__lineOfLastThrow";

/**
 * @param {string} source
 * @returns {{main: () => unknown, rewrittenLines: number[]} | CompileError}
 */
export function compile(source) {
  const parsed = parseScriptOrModule(source);
  if (parsed instanceof SyntaxError) {
    const cause = String(parsed).replace(/ \(\d+:\d+\)$/, "");
    return { cause, lines: [Reflect.get(parsed, "loc").line] };
  }
  /** @type {Edit[]} */
  const edits = [];
  /** @type {number[]} */
  const rewrittenLines = [];
  walk(parsed, {
    ImportDeclaration(/** @type {any} */ node) {
      const lineBreaks = "\n".repeat(node.loc.end.line - node.loc.start.line);
      edits.push({ start: node.start, end: node.end, text: asRequire(node) + lineBreaks });
      rewrittenLines.push(node.loc.start.line);
    },
    ThrowStatement(/** @type {any} */ { start, loc }) {
      edits.push({ start, end: start + "throw".length, text: `throw globalThis.${THROWN_AT} = ${loc.start.line},` });
    },
  });
  let body = source;
  for (const { start, end, text } of edits.sort((a, b) => b.start - a.start)) {
    body = body.slice(0, start) + text + body.slice(end);
  }
  const opening = parsed.sourceType === "module" ? 'async function () {"use strict";' : "function () {";
  try {
    const main = (0, eval)(`(${opening}${body.replace(/^#!.*/, "")}\n})\n//# sourceURL=main.js`);
    return { main, rewrittenLines };
  } catch (error) {
    // The source is valid, but it has `export`, or syntax that is newer than this browser.
    return { cause: String(error), lines: [], isUnsupported: true };
  }
}

/**
 * Parses a source as Node.js does: as a script, or else as a module. If it is neither, the result is the error of the
 * try that got further.
 * @param {string} source
 */
function parseScriptOrModule(source) {
  const errors = [];
  for (const sourceType of /** @type {const} */ (["commonjs", "module"])) {
    try {
      return parse(source, { ecmaVersion: "latest", sourceType, locations: true });
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      errors.push(error);
    }
  }
  const [asScript, asModule] = errors;
  return Reflect.get(asModule, "pos") > Reflect.get(asScript, "pos") ? asModule : asScript;
}

/**
 * Writes an `import` declaration as calls of `require`.
 * @param {any} declaration
 */
function asRequire({ specifiers, source }) {
  const bind = (/** @type {any} */ { local, imported }) =>
    `const ${local.name} = require(${source.raw})${imported ? `.${imported.name}` : ""};`;
  return specifiers.map(bind).join(" ");
}
