// The actions that change what the page shows: the puzzle, the pane, the input and the step of its replay.

import { withDraft } from "./editing.js";
import { AT_START } from "./player.js";
import { resultOf } from "./results.js";
import { draftOf } from "./state.js";

/** @import { Recipe, Source } from "./draft.js" */
/** @import { Player } from "./player.js" */
/** @import { Action, Pane, State } from "./state.js" */

/**
 * What a link or an entry of the browser's history holds. With neither a source nor a recipe, it shows her own input.
 * @typedef {{puzzle: string, pane?: Pane, source?: Source, recipe?: Recipe, step: number}} Place
 */

/** @type {(pane: Pane) => Action} */
export const showPane = (pane) => (state) => ({
  ...state,
  pane,
  isCodeInFront: false,
  player: { ...state.player, isPlaying: false },
});

/** @type {(line?: number) => Action} */
export const showCode = (line) => (state) => ({ ...state, isCodeInFront: true, editorRequest: { line } });

/** @type {(change: Partial<Player>) => Action} */
export const play = (change) => (state) => ({ ...state, player: { ...state.player, ...change } });

/**
 * Follows a link, or Back or Forward. A link that names no pane shows the replay.
 * @type {(place: Place) => Action}
 */
export const open =
  ({ puzzle, pane = "replay", source, recipe, step }) =>
  (state) => {
    const isHers = source?.text === state.drafts[puzzle]?.source?.text;
    return showPane(pane)({
      ...state,
      puzzle,
      preview: isHers ? null : (source ?? null),
      pick: recipe ?? null,
      asked: {},
      player: { ...AT_START, speed: state.player.speed, step },
    });
  };

/** @type {(puzzle: string) => Action} */
export const switchTo = (puzzle) => (state) => {
  if (puzzle === state.puzzle) return state;
  const pane = state.pane === "result" ? "problem" : state.pane;
  return { ...open({ puzzle, pane, step: 0 })(state), visits: state.visits + 1 };
};

/**
 * Shows an input in place of hers. Back returns to the one that was shown before.
 * @type {(source: Source) => Action}
 */
export const preview = (source) => (state) => ({
  ...withDraft(state, draftOf(state), source),
  visits: state.visits + 1,
});

/** @type {(source: Source, step?: number) => Action} */
export const showInReplay =
  (source, step = 0) =>
  (state) =>
    play({ step })(showPane("replay")(preview(source)(state)));

/**
 * Asks the server for a suite case or a generated input.
 * @type {(recipe: Recipe) => Action}
 */
export const pick = (recipe) => (state) => {
  const player = { ...AT_START, speed: state.player.speed };
  return { ...state, pick: recipe, player, visits: state.visits + 1 };
};

/** @type {Action} Shows the input of the pick, if the server has made it. If it has refused, the old input stays. */
export const finishPick = (state) => {
  const text = resultOf(state, "picked")?.value;
  if (!state.pick || text === undefined) return state;
  return { ...state, preview: { text, recipe: state.pick }, pick: null, asked: {} };
};
