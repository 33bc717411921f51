// What g++ takes on a judge and this Clang does not, put another way. No repair moves a line.

/**
 * @param {string} source
 * @param {string} name
 */
const renamed = (source, name) =>
  source.replace(new RegExp(`(?<![<\\w])${name}\\b(?!>)(?!(?<=\\.\\w+)\\s*\\()`, "g"), `${name}_`);

/**
 * `bool seen[n][n] = {false};`
 * @param {string} source
 * @param {string} number Of its line.
 */
function zeroedAfterwards(source, number) {
  const [lines, index] = [source.split("\n"), Number(number) - 1];
  const zeroed = /(\w+)((?:\s*\[[^\]]*\])+)\s*=?\s*\{(?:0|false|[ ,{}])*\}\s*;/g;
  return lines.with(index, lines[index].replace(zeroed, "$1$2; __builtin_memset($1, 0, sizeof $1);")).join("\n");
}

/** @type {[RegExp, (source: string, name: string) => string][]} By the compiler's message. */
const REPAIRS = [
  // The C library is linked in, and libc++ includes more of it, so a global such as `close` or `y1` clashes.
  [/(?:symbol type mismatch: |duplicate symbol: |redefinition of '(?=\w+' as different kind))(\w+)/g, renamed],
  [/^main\.\w+:(\d+):\d+: error: variable-sized object may not be initialized/gm, zeroedAfterwards],
  [
    /but method is not marked const|would lose const qualifier/g,
    (source) => source.replace(/(operator\s*[<>]\s*\()\s*(?:const\s)?([^,()]*\))(?:\s*const\b)?/g, "$1const $2 const"),
  ],
];

/**
 * The same source if none applies.
 * @param {string} source
 * @param {string} messages
 */
export function repaired(source, messages) {
  for (const [sign, repair] of REPAIRS) {
    for (const name of new Set([...messages.matchAll(sign)].map(([, name]) => name))) source = repair(source, name);
  }
  return source;
}
