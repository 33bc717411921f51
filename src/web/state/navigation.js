// The actions that change what the page shows: the puzzle, the pane, the input and the step of its replay.

import { replace, textOf } from "./draft.js";
import { withDraft } from "./editing.js";
import { AT_START } from "./player.js";
import { resultOf } from "./results.js";
import { draftOf } from "./state.js";

/** @import { Recipe, Source } from "./draft.js" */
/** @import { Player } from "./player.js" */
/** @import { Action, Pane, State } from "./state.js" */

/**
 * What a link or an entry of the browser's history holds. With neither a source nor a recipe, it shows the draft's input.
 * @typedef {{puzzle: string, pane?: Pane, source?: Source | null, recipe?: Recipe, step: number}} Place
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
 * Shows an input without storing it.
 * @param {State} state
 * @param {Source | null | undefined} source Undefined stands for the draft's own.
 * @returns {State}
 */
function withPreview(state, source) {
  const isHerOwn = source === undefined || textOf(source) === textOf(draftOf(state).source);
  return { ...state, preview: isHerOwn ? null : { source }, asked: {} };
}

/**
 * Follows a link, or Back or Forward. It changes no draft. Links and history entries from before there were panes show
 * the replay.
 * @type {(place: Place) => Action}
 */
export const open =
  ({ puzzle, pane = "replay", source, recipe, step }) =>
  (state) => ({
    ...showPane(pane)(withPreview({ ...state, puzzle }, source)),
    pick: recipe ? { recipe, isLink: true } : null,
    player: { ...AT_START, speed: state.player.speed, step },
  });

/** @type {(puzzle: string) => Action} */
export const switchTo = (puzzle) => (state) => {
  if (puzzle === state.puzzle) return state;
  const pane = state.pane === "result" ? "problem" : state.pane;
  return { ...open({ puzzle, pane, step: 0 })(state), visits: state.visits + 1 };
};

/**
 * Makes a ready-made input the draft's own. Both Undo and Back return to the one before.
 * @type {(source: Source) => Action}
 */
export const takeInput = (source) => (state) => ({
  ...withDraft(state, replace(draftOf(state), "source", source), null),
  visits: state.visits + 1,
});

/** @type {(source: Source, step?: number) => Action} */
export const showInReplay =
  (source, step = 0) =>
  (state) =>
    play({ step })(showPane("replay")(takeInput(source)(state)));

/**
 * Asks the server for a suite case or a generated input.
 * @type {(recipe: Recipe) => Action}
 */
export const pick = (recipe) => (state) => ({ ...state, pick: { recipe, isLink: false } });

/** @type {Action} Shows the input of the pick, if the server has made it. If it has refused, the old input stays. */
export const finishPick = (state) => {
  const picked = resultOf(state, "picked");
  if (!state.pick || !picked || picked.isPending || picked.outage) return state;
  const { recipe, isLink } = state.pick;
  if (picked.value === undefined) return isLink ? pick(recipe)(state) : state;
  const source = { text: picked.value, recipe };
  return { ...(isLink ? withPreview(state, source) : takeInput(source)(state)), pick: null };
};
