// The settings of CodeMirror: what every text box has, and what the code editor has besides.

import {
  EditorState,
  bracketMatching,
  classHighlighter,
  closeBrackets,
  closeBracketsKeymap,
  cppLanguage,
  defaultKeymap,
  highlightActiveLineGutter,
  highlightSpecialChars,
  indentOnInput,
  indentUnit,
  indentWithTab,
  javaLanguage,
  javascriptLanguage,
  keymap,
  lineNumbers,
  pythonLanguage,
  search,
  searchKeymap,
  syntaxHighlighting,
} from "../vendor/codemirror.js";

/** @import { Field } from "../state/draft.js" */

/** Kotlin is near enough to Java for colours and brackets. */
const GRAMMARS = {
  python: pythonLanguage,
  cpp: cppLanguage,
  c: cppLanguage,
  javascript: javascriptLanguage,
  java: javaLanguage,
  kotlin: javaLanguage,
  other: [],
};

const FOR_ANY_TEXT = [
  lineNumbers(),
  highlightSpecialChars(),
  EditorState.tabSize.of(4),
  // The page has its own use for Ctrl+Enter.
  keymap.of(defaultKeymap.filter(({ key }) => key !== "Mod-Enter")),
];

const FOR_CODE = [
  keymap.of([...closeBracketsKeymap, ...searchKeymap, indentWithTab]),
  syntaxHighlighting(classHighlighter),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlightActiveLineGutter(),
  search({ top: true }),
];

/** @param {Field} field */
export const extensionsFor = (field) =>
  field === "source" || field === "log" ? FOR_ANY_TEXT : [FOR_CODE, GRAMMARS[field], FOR_ANY_TEXT];
