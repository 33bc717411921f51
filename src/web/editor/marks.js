// Marks the lines at fault in a text box, with a colour on the line and a sign beside its number.

import { Decoration, EditorView, GutterMarker, RangeSet, gutterLineClass } from "../vendor/codemirror.js";

/** @import { EditorState } from "../vendor/codemirror.js" */
/** @typedef {{line: number, message: string}} Mark Lines count from 1. */

const faultyNumber = new (class extends GutterMarker {
  elementClass = "faulty-number";
})();

/**
 * The extensions that show some marks. They leave out a mark that is past the end of the text.
 * @param {Mark[]} marks
 */
export function showMarks(marks) {
  /** @param {EditorState["doc"]} doc */
  const placed = (doc) =>
    marks.filter(({ line }) => line <= doc.lines).map(({ line, message }) => ({ at: doc.line(line).from, message }));
  const faultyLine = (/** @type {string} */ title) => Decoration.line({ class: "faulty", attributes: { title } });
  return [
    EditorView.decorations.compute(["doc"], ({ doc }) => {
      const lines = placed(doc).map(({ at, message }) => faultyLine(message).range(at));
      return Decoration.set(lines, true);
    }),
    gutterLineClass.compute(["doc"], ({ doc }) => {
      const numbers = placed(doc).map(({ at }) => faultyNumber.range(at));
      return RangeSet.of(numbers, true);
    }),
  ];
}
