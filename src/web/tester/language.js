// Recognising a program's language by the words that only it has.

/** @import { Language } from "./types.js" */

/** @type {[Language, RegExp][]} The first that matches. */
const SIGNS = [
  ["java", /\bstatic\s+void\s+main\s*\(|^import\s+java\.[\w.*]+;/m],
  ["kotlin", /\bfun\s+main\s*\(/],
  ["other", /^package\s+main\b|\bfn\s+main\s*\(|^using\s+System\b|^import\s+Foundation\b|\bgets\.(split|to_i)/m],
  ["cpp", /^\s*#\s*include\s*<(bits\/|\w+>)|\busing\s+namespace\b|\bstd::/m],
  ["c", /^\s*#\s*include\s*[<"]/m],
  ["javascript", /\brequire\s*\(|\bconsole\.log\s*\(|\bprocess\.std/],
  ["python", /^\s*(def\s+\w+\(|import\s+\w|from\s+\w+\s+import\b)|\b(input|print)\(/m],
];

/** @type {Record<Language, {name: string, file: string}>} */
export const LANGUAGES = {
  python: { name: "Python", file: "main.py" },
  cpp: { name: "C++", file: "main.cpp" },
  c: { name: "C", file: "main.c" },
  javascript: { name: "JavaScript", file: "main.js" },
  java: { name: "Java", file: "Main.java" },
  kotlin: { name: "Kotlin", file: "Main.kt" },
  other: { name: "", file: "-- ./main" },
};

/**
 * Null if it looks like no program.
 * @param {string} code
 */
export function recognise(code) {
  const start = code.slice(0, 100_000).replace(/\n\s+/g, "\n");
  return SIGNS.find(([, sign]) => sign.test(start))?.[0] ?? null;
}

/**
 * @param {Language} language
 * @returns {language is import("./types.js").Runnable}
 */
export const runsHere = (language) => ["python", "cpp", "c", "javascript"].includes(language);
