// Rewrites what g++ accepts on a judge and this Clang does not. The compiler's messages say which rewrite is needed.
// No rewrite adds or removes a line, so a report's line numbers stay true.

/**
 * Renames a global that clashes with the C library, such as `close` or `y1`. It leaves alone a header of that name, and
 * a call of a method of that name.
 * @param {string} source
 * @param {string} name
 */
const renameGlobal = (source, name) =>
  source.replace(new RegExp(`(?<![<\\w])${name}\\b(?!>)(?!(?<=\\.\\w+)\\s*\\()`, "g"), `${name}_`);

/**
 * Turns `bool seen[n][n] = {false};` into a declaration and a `memset`.
 * @param {string} source
 * @param {string} lineNumber
 */
function zeroAfterDeclaring(source, lineNumber) {
  const zeroedArray = /(\w+)((?:\s*\[[^\]]*\])+)\s*=?\s*\{(?:0|false|[ ,{}])*\}\s*;/g;
  const lines = source.split("\n");
  const index = Number(lineNumber) - 1;
  lines[index] = lines[index].replace(zeroedArray, "$1$2; __builtin_memset($1, 0, sizeof $1);");
  return lines.join("\n");
}

/**
 * Adds `const` to `operator<` and `operator>`, and to their parameter.
 * @param {string} source
 */
const makeComparisonsConst = (source) =>
  source.replace(/(operator *[<>] *\() *(?:const )?([^,()\n]*\))(?: *const\b)?/g, "$1const $2 const");

/** @type {{message: RegExp, rewrite: (source: string, captured: string) => string}[]} */
const REWRITES = [
  {
    message: /(?:symbol type mismatch: |duplicate symbol: |redefinition of '(?=\w+' as different kind))(\w+)/g,
    rewrite: renameGlobal,
  },
  { message: /^main\.\w+:(\d+):\d+: error: variable-sized object may not be init/gm, rewrite: zeroAfterDeclaring },
  { message: /but method is not marked const|would lose const qualifier/g, rewrite: makeComparisonsConst },
];

/**
 * Applies the rewrites that the compiler's messages call for. If there are none, the source stays the same.
 * @param {string} source
 * @param {string} messages
 */
export function rewritten(source, messages) {
  for (const { message, rewrite } of REWRITES) {
    const allCaptured = [...messages.matchAll(message)].map(([, captured]) => captured);
    for (const captured of new Set(allCaptured)) source = rewrite(source, captured);
  }
  return source;
}
