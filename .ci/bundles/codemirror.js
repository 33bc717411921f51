// The parts of CodeMirror that the page's editor uses. They become src/web/vendor/codemirror.js.

import { StyleModule } from "style-mod";

export { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
export { defaultKeymap, indentWithTab } from "@codemirror/commands";
export { cppLanguage } from "@codemirror/lang-cpp";
export { javaLanguage } from "@codemirror/lang-java";
export { javascriptLanguage } from "@codemirror/lang-javascript";
export { pythonLanguage } from "@codemirror/lang-python";
export { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
export { search, searchKeymap } from "@codemirror/search";
export { Annotation, Compartment, EditorState, RangeSet, Transaction } from "@codemirror/state";
export { Decoration, EditorView, GutterMarker } from "@codemirror/view";
export { gutterLineClass, highlightActiveLineGutter, highlightSpecialChars } from "@codemirror/view";
export { keymap, lineNumbers, placeholder } from "@codemirror/view";
export { classHighlighter } from "@lezer/highlight";

// CodeMirror puts its styles into a <style> element, which the page's Content-Security-Policy forbids. If its root has
// no <head>, it adopts a style sheet instead, which is allowed. So it is given such a root, which stands for the document.
const headlessRoot = {
  ownerDocument: document,
  get adoptedStyleSheets() {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets) {
    document.adoptedStyleSheets = sheets;
  },
};
const mount = StyleModule.mount;
StyleModule.mount = (_root, modules) => mount(/** @type {any} */ (headlessRoot), modules);
