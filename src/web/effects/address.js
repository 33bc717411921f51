// Keeps the address and the browser's history in step with the state. A link never holds the token, code or a log.

import { VIEWS } from "../puzzles/index.js";
import { open } from "../state/navigation.js";
import { isInputAProgram, isSame } from "../state/results.js";
import { PANES, sourceOf } from "../state/state.js";

/** @import { Place } from "../state/navigation.js" */
/** @import { State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

/** Longer links get cut by chat programs, and longer arguments by shells. */
export const LONGEST_INPUT = 8000;
/** The address changes at most this often, because browsers limit that. */
const PAUSE_MILLISECONDS = 200;

/**
 * @param {string} hash
 * @returns {Place}
 */
export function placeInLink(hash) {
  const link = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { input, pattern, seed = "0", rows = "9", cols = rows } = link;
  const place = {
    puzzle: link.puzzle?.toLowerCase() || [...VIEWS.keys()][0],
    pane: PANES.find((pane) => pane === link.view),
    step: Math.max(0, parseInt(link.step) || 0),
  };
  if (input) return { ...place, source: { text: input } };
  if (link.case) return { ...place, recipe: { case: link.case, seed } };
  return pattern ? { ...place, recipe: { pattern, seed, rows, cols } } : place;
}

/**
 * The place that an entry of the history holds. It has the whole preview, which may be too long for a link.
 * @param {State} state
 * @returns {Place}
 */
function placeOf({ puzzle, pane, pick, player, preview }) {
  return { puzzle, pane, step: player.step, source: preview ?? undefined, recipe: pick ?? undefined };
}

/**
 * The place that the page shows when it is loaded.
 * @param {string} lastPuzzle
 * @returns {Place}
 */
export const placeOnArrival = (lastPuzzle) =>
  history.state ?? placeInLink(location.hash || `#puzzle=${lastPuzzle}&view=problem`);

/**
 * A link to the replay of the current input. It is null if the input is too long for a link, or is a program.
 * @param {State} state
 * @param {string} [example] The text for the link while the example is shown. Without it, a visitor would see her own input.
 */
export function linkTo(state, example) {
  const { puzzle, step } = placeOf(state);
  const source = sourceOf(state);
  const recipe = state.pick ?? source?.recipe;
  const input = source?.text ?? example;
  if (!recipe && ((input?.length ?? 0) > LONGEST_INPUT || isInputAProgram(state))) return null;
  const fields = new URLSearchParams({ puzzle, ...(recipe ?? (input ? { input } : {})), step: String(step) });
  return new URL(`#${fields}`, location.href).href;
}

/** @param {State} state */
const partsOfAddress = (state) => [sourceOf(state), ...Object.values(placeOf(state))];

/**
 * @param {Dispatch} dispatch
 * @returns {(state: State, before: State) => void}
 */
export function address(dispatch) {
  let timer = 0;
  const write = (/** @type {"pushState" | "replaceState"} */ method, /** @type {State} */ state) => {
    const { puzzle, pane } = state;
    const link = (pane === "replay" && linkTo(state)) || `#${new URLSearchParams({ puzzle, view: pane })}`;
    try {
      history[method](placeOf(state), "", link);
    } catch {
      // The input is too large for an entry.
      history[method](null, "", link);
    }
  };
  onpopstate = () => {
    clearTimeout(timer);
    dispatch(open(history.state ?? placeInLink(location.hash)));
  };
  return (state, before) => {
    if (state.visits !== before.visits) {
      clearTimeout(timer);
      write("replaceState", before);
      write("pushState", state);
    } else if (state.preview !== before.preview) {
      // A reload in the next moment must not show a preview that she has just edited.
      clearTimeout(timer);
      write("replaceState", state);
    } else if (state === before || !isSame(partsOfAddress(state), partsOfAddress(before))) {
      clearTimeout(timer);
      timer = setTimeout(() => write("replaceState", state), PAUSE_MILLISECONDS);
    }
  };
}
