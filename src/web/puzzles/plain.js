// Draws a puzzle that has no view of its own: its grid as it is, and then its answer.

import { colorOf } from "../board/palette.js";
import { text } from "../words.js";

/** @import { Cells, Frame, Puzzle, View } from "../types.js" */

/**
 * @param {Cells} cells
 * @returns {Frame}
 */
const plainFrame = (cells) => ({
  rows: cells.length,
  cols: cells[0].length,
  tile(row, col) {
    const value = cells[row][col];
    return value === null ? null : { fill: colorOf(value), label: String(value) };
  },
});

/**
 * The form of a puzzle's input, from what the server says of it.
 * @param {Puzzle} [about]
 */
export function inputFormOf(about) {
  const header = ["n", "m"].slice(0, about?.header.length);
  return { header, cols: about?.limits.square ? "n" : "m", maxSide: about?.limits.contest.max_side ?? 1 };
}

/** @type {View<unknown>} */
export const view = {
  brief: () => ({ summary: "", legend: [] }),
  phaseName: (phase) => phase,
  logFrame: plainFrame,
  isTraceOf: () => true,
  roundsShape: () => Array.isArray,
  stepCount: () => 1,
  stepOf: () => 0,
  step: ({ grid, score }) => ({ title: text.input, score, frame: plainFrame(grid), phases: [], explain: () => [] }),
};
