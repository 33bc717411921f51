// The languages that the page knows, and how it tells which one a text is written in.

/** @import { Language, Runnable } from "../tester/types.js" */

/**
 * `file` is the name under which code is downloaded, and `extensions` are those of a file that is opened.
 * @type {Record<Language, {name: string, file: string, extensions: string[]}>}
 */
export const LANGUAGES = {
  python: { name: "Python", file: "main.py", extensions: ["py"] },
  cpp: { name: "C++", file: "main.cpp", extensions: ["cpp", "cc", "cxx"] },
  c: { name: "C", file: "main.c", extensions: ["c"] },
  javascript: { name: "JavaScript", file: "main.js", extensions: ["js", "cjs", "mjs"] },
  java: { name: "Java", file: "Main.java", extensions: ["java"] },
  kotlin: { name: "Kotlin", file: "Main.kt", extensions: ["kt"] },
  other: { name: "", file: "main.txt", extensions: ["go", "rs", "cs", "swift", "rb"] },
};

export const LANGUAGE_IDS = /** @type {Language[]} */ (Object.keys(LANGUAGES));

/** @type {{language: Language, sign: RegExp}[]} The words that give a language away. The first match decides. */
const SIGNS = [
  { language: "java", sign: /\bstatic\s+void\s+main\s*\(|^import\s+java\.[\w.*]+;/m },
  { language: "kotlin", sign: /\bfun\s+main\s*\(/ },
  {
    language: "other",
    sign: /^package\s+main\b|\bfn\s+main\s*\(|^using\s+System\b|^import\s+Foundation\b|\bgets\.(split|to_i)/m,
  },
  { language: "cpp", sign: /^#\s*include\s*<(bits\/|\w+>)|\busing\s+namespace\b|\bstd::/m },
  { language: "c", sign: /^#\s*include\s*[<"]/m },
  { language: "javascript", sign: /\brequire\s*\(|\bconsole\.log\s*\(|\bprocess\.std/ },
  { language: "python", sign: /^(def\s+\w+\(|import\s+\w|from\s+\w+\s+import\b)|\b(input|print)\(/m },
];
/** A comment or a docstring, which may quote another language. A `//` after an operand is Python's division. */
const COMMENT = /#(?!\s*include\s*[<"]).*|(?<=^|[;{}] *)\/\/.*|\/\*[^]{0,2000}?\*\/|("""|''')[^]{0,2000}?\1/gm;
/** A whole program has one of these, and a pasted function does not. */
const READS_INPUT = /\binput\(|\bstdin\b|\bmain\s*\(|readline|readFileSync|\bopen\(0/;
/** Only this much of a text is looked at, as an input can have megabytes. */
const MAX_SEARCHED = 100_000;

/**
 * The language of a text, or null if it looks like no program.
 * @param {string} code
 */
export function recognise(code) {
  const unindented = code.slice(0, MAX_SEARCHED).replace(/^\s+/gm, "");
  const withoutComments = unindented.replace(COMMENT, "");
  return SIGNS.find(({ sign }) => sign.test(withoutComments))?.language ?? null;
}

/**
 * The language that a text seems to be in, if that is not the chosen one. C that is chosen as C++ is left there.
 * @param {string} code
 * @param {Language} chosen
 */
export function otherLanguageOf(code, chosen) {
  const recognised = recognise(code);
  const fitsChosen = recognised === chosen || (recognised === "c" && chosen === "cpp");
  return fitsChosen ? null : recognised;
}

/** @param {string} code */
export const isWholeProgram = (code) => recognise(code) !== null && READS_INPUT.test(code);

/** @param {string} fileName */
export function languageOfFile(fileName) {
  const extension = fileName.toLowerCase().split(".").at(-1) ?? "";
  return LANGUAGE_IDS.find((language) => LANGUAGES[language].extensions.includes(extension));
}

/**
 * @param {Language} language
 * @returns {language is Runnable}
 */
export const runsHere = (language) => ["python", "cpp", "c", "javascript"].includes(language);
