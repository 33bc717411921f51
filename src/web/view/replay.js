// Connects the stage, which draws a replay, with the page's state.

import { part } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { editCell } from "../state/editing.js";
import { play } from "../state/navigation.js";
import { resultOf } from "../state/results.js";
import { sourceOf } from "../state/state.js";
import { Stage } from "./stage.js";

/** @import { Action } from "../state/state.js" */
/** @import { Pos } from "../types.js" */

/**
 * Moves a cell on to its next value, or back to its previous one. After the highest value comes the lowest.
 * @type {(cell: Pos, change: number) => Action}
 */
const cycleCell = (cell, change) => (state) => {
  const allLimits = resultOf(state, "about")?.value?.limits;
  if (!allLimits) return state;
  return editCell(cell, (value, header) => {
    const limits = value > allLimits.contest.max_value ? allLimits.service : allLimits.contest;
    const count = (viewOf(state.puzzle).highestValue?.(header) ?? limits.max_value) - limits.min_value + 1;
    return limits.min_value + ((value - limits.min_value + change + count) % count);
  })(state);
};

/** @type {import("../types.js").PageView} */
export function replayView(dispatch) {
  const stage = new Stage(
    part("stage"),
    (change) => dispatch(play(change)),
    (cell, change) => dispatch(cycleCell(cell, change)),
  );

  return (state, before) => {
    const game = resultOf(state, "game")?.value;
    if (state.puzzle !== before.puzzle) stage.clear();
    stage.show(game ? { game, view: viewOf(state.puzzle) } : null, state.player);

    const hasNewPreview = state.preview !== null && state.preview !== before.preview;
    const isFromTest = state.job !== before.job;
    if (state.pane !== "replay" || !hasNewPreview || isFromTest) return;
    // On a narrow screen the input stands above the stage. Only a counterexample has a note that must be read first.
    part(sourceOf(state)?.mistake ? "input-card" : "stage").scrollIntoView();
    // A list keeps the focus, since she may be going through its inputs with the arrow keys.
    const isInList = document.activeElement instanceof HTMLSelectElement;
    if (!isInList) part("board").focus({ preventScroll: true });
  };
}
