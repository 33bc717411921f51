// The stage, as the page's state has it.

import { part, reveal } from "../dom.js";
import { viewOf } from "../puzzles/index.js";
import { resultOf } from "../state/results.js";
import { actions } from "../state/state.js";
import { Stage } from "./stage.js";

/** @import { Pos } from "../types.js" */

/** @type {import("../types.js").PageView} */
export function replayView(dispatch) {
  /** @type {(cell: Pos, change: number) => void} Moves a cell to its next or previous value. */
  const edit = (cell, change) =>
    dispatch((state) => {
      const limits = resultOf(state, "about")?.value?.limits.contest;
      if (!limits) return state;
      return actions.editCell(cell, (value, header) => {
        const values = (viewOf(state.puzzle).highestValue?.(header) ?? limits.max_value) - limits.min_value + 1;
        return limits.min_value + ((value - limits.min_value + change + values) % values);
      })(state);
    });
  const stage = new Stage(part("stage"), (change) => dispatch(actions.play(change)), edit);

  return (state, before) => {
    const game = resultOf(state, "game")?.value;
    stage.show(game ? { game, view: viewOf(state.puzzle) } : null, state.player);
    // A test's own report is where she is looking, and a new puzzle starts at its top.
    if (state.visits === before.visits || state.puzzle !== before.puzzle || state.test !== before.test) return;
    reveal(part("stage"));
    // An open list takes the arrow keys to go through its inputs.
    if (!(document.activeElement instanceof HTMLSelectElement)) part("board").focus({ preventScroll: true });
  };
}
