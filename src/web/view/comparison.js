// Shows the first wrong step of a log as three boards that zoom together: the last right one, the expected one and the
// learner's.

import { Board } from "../board/board.js";
import { button, make, notice, paragraph } from "../dom.js";
import { text } from "../words.js";
import { zoomButtons } from "./stage-parts.js";

/** @import { Diff, Frame, View } from "../types.js" */

/**
 * @param {Diff} diff
 * @param {View<any>} view
 * @param {(step: number) => void} onStep
 * @returns {Node[]}
 */
export function comparison({ first_difference: found, guide, warnings, boards_read, boards_ignored }, view, onStep) {
  const notes = warnings.map(({ detail }) => notice("plain", detail));
  if (!found || !guide) return notes.length > 0 ? notes : [notice("good", text.allAgree(boards_read, boards_ignored))];

  const { cells, expected, actual } = found;
  if (!actual && warnings.some(({ code }) => code === "cut-off-log"))
    return [notice("good", text.rightSoFar(boards_read)), ...notes, paragraph(guide.text)];

  const moment = (/** @type {{round: number, phase: string}} */ { round, phase }) =>
    text.moment(round, view.phaseName(phase));
  const where = moment(found);
  const shown = moment(guide.shown);
  const what = !actual
    ? text.logStops
    : !expected
      ? text.logRunsOn
      : text.cellsDiffer(cells.length, ...(cells[0] ?? [0, 0]));
  const sentences = [text.differsAt(where), ...(shown === where ? [] : [text.shownAt(shown)]), what];

  /** @type {[string, Frame | null][]} */
  const frames = [
    [text.lastRight, view.logFrame(guide.before, guide.before)],
    [text.expectedBoard, expected && { ...view.logFrame(expected, guide.before), differing: cells }],
    [text.yourBoard, actual && { ...view.logFrame(actual, guide.before), differing: cells }],
  ];
  /** @type {Board[]} */
  const boards = [];
  const figures = frames.flatMap(([caption, frame]) => {
    if (!frame) return [];
    const board = new Board(make("canvas", { role: "img", ariaLabel: caption }));
    board.show(frame);
    if (cells[0]) board.bringIntoView(cells[0]);
    board.onMove = () => boards.forEach((other) => other.follow(board));
    boards.push(board);
    return [make("figure", {}, make("figcaption", {}, caption), board.canvas)];
  });
  return [
    notice("error", sentences.join(" ")),
    make("div", { className: "comparison" }, ...figures),
    make("div", { className: "zoom" }, ...zoomButtons(boards[0])),
    paragraph(guide.text),
    ...notes,
    button(text.openStep, () => onStep(view.stepOf(found.round, found.phase))),
  ];
}
