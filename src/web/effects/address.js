// The address and the history. A link never holds the token, code or a log.

import { VIEWS } from "../puzzles/index.js";
import { draftOf, isInputAProgram, isSame } from "../state/results.js";
import { actions } from "../state/state.js";

/** @import { Place, State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

/** Longer links get cut by chat programs, and longer arguments by shells. */
export const LONGEST_INPUT = 8000;
/** Browsers limit how often the address may change. */
const PAUSE = 200;

/**
 * @param {string} hash
 * @returns {Place}
 */
export function placeInLink(hash) {
  const link = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const { input, pattern, seed = "0", rows = "9", cols = rows } = link;
  const place = {
    puzzle: VIEWS.has(link.puzzle) ? link.puzzle : [...VIEWS.keys()][0],
    step: Math.max(0, parseInt(link.step) || 0),
  };
  if (input) return { ...place, source: { text: input } };
  if (link.case) return { ...place, recipe: { case: link.case, seed } };
  return pattern ? { ...place, recipe: { pattern, seed, rows, cols } } : place;
}

/**
 * @param {State} state
 * @returns {Place}
 */
function placeOf(state) {
  const { puzzle, pick, player } = state;
  return { puzzle, step: player.step, ...(pick?.isLink ? { recipe: pick.recipe } : { source: draftOf(state).source }) };
}

/**
 * Null if the input is too long for one, or is a program.
 * @param {State} state
 * @param {string} [example] Spelt out, so that whoever follows the link does not see her own input.
 */
export function linkTo(state, example) {
  const { puzzle, source, recipe = source?.recipe, step } = placeOf(state);
  const input = source?.text ?? example;
  if (!recipe && ((input?.length ?? 0) > LONGEST_INPUT || isInputAProgram(state))) return null;
  const fields = new URLSearchParams({ puzzle, ...(recipe ?? (input ? { input } : {})), step: String(step) });
  return new URL(`#${fields}`, location.href).href;
}

/**
 * Keeps the history in step with the state, and the state with Back and Forward.
 * @param {Dispatch} dispatch
 * @returns {(state: State, before: State) => void}
 */
export function address(dispatch) {
  let timer = 0;
  /** An entry holds its whole input, which its link may not. */
  const write = (/** @type {"pushState" | "replaceState"} */ method, /** @type {State} */ state) => {
    const link = linkTo(state) ?? `#${new URLSearchParams({ puzzle: state.puzzle })}`;
    try {
      history[method](placeOf(state), "", link);
    } catch {
      history[method](null, "", link);
    }
  };
  onpopstate = () => {
    clearTimeout(timer);
    dispatch(actions.open(history.state ?? placeInLink(location.hash)));
  };
  return (state, before) => {
    if (state.visits !== before.visits) {
      clearTimeout(timer);
      write("replaceState", before);
      write("pushState", state);
    } else if (state === before || !isSame(Object.values(placeOf(state)), Object.values(placeOf(before)))) {
      clearTimeout(timer);
      timer = setTimeout(() => write("replaceState", state), PAUSE);
    }
  };
}
