// Fetches the results that the state calls for.

import { draftOf, keyOf, missing } from "../state/results.js";
import { actions } from "../state/state.js";
import { Outage, ApiError, call } from "./api.js";

/** @import { Recipe } from "../state/draft.js" */
/** @import { Name, Values } from "../state/results.js" */
/** @import { State } from "../state/state.js" */
/** @import { Dispatch } from "../types.js" */

const TYPING_PAUSE = 250;

/** @type {(signal: AbortSignal, puzzle: string, input: string, log: string) => Promise<Values["diff"]>} */
const diff = (signal, puzzle, input, log) => call(`${puzzle}/diff`, { body: JSON.stringify({ input, log }), signal });

/** @type {{[N in Name]: (signal: AbortSignal, ...key: any[]) => Promise<Values[N]>}} */
const FETCH = {
  catalog: async (signal) => (await call("puzzles", { signal })).puzzles,

  async about(signal, puzzle) {
    const [description, { cases }] = await Promise.all(
      [puzzle, `${puzzle}/cases`].map((path) => call(path, { signal })),
    );
    return { ...description, cases };
  },

  async picked(signal, puzzle, /** @type {Recipe} */ recipe) {
    const [path, query] =
      "case" in recipe ? [`cases/${encodeURIComponent(recipe.case)}`, { seed: recipe.seed }] : ["generate", recipe];
    return (await call(`${puzzle}/${path}`, { query, signal })).input;
  },

  /** The server reads the input, in whatever form it is, and gives it back as clean text. */
  async game(signal, puzzle, typed) {
    // With a line break in it, an error gives no advice about curl.
    const { input, score, warnings } = await call(puzzle, { query: { echo: "true" }, body: `${typed}\n`, signal });
    const rounds = [];
    for (let next = 1; next !== null;) {
      const { trace } = await call(puzzle, { query: { trace: "true", from_round: String(next) }, body: input, signal });
      rounds.push(...trace.rounds);
      next = trace.next_round;
    }
    const [header, ...grid] = String(input)
      .trimEnd()
      .split("\n")
      .map((line) => line.split(" ").map(Number));
    return { input, header, grid, score, warnings, rounds };
  },

  check: (signal, puzzle, input, output) =>
    call(`${puzzle}/judge`, { body: JSON.stringify({ input, output }), signal }),
  report: async (signal, puzzle, state) =>
    (await call(`${puzzle}/test`, { body: JSON.stringify({ state }), signal })).report,
  diff,
  testDiff: diff,
};

/**
 * @param {Dispatch} dispatch
 * @returns {(state: State) => void}
 */
export function fetcher(dispatch) {
  /** @type {Map<Name, AbortController>} */
  const running = new Map();

  /**
   * @param {State} state
   * @param {Name} name
   */
  async function fetchOne(state, name) {
    const [key, controller] = [keyOf(state, name) ?? [], new AbortController()];
    running.get(name)?.abort();
    running.set(name, controller);
    dispatch(actions.fetching(name));
    if (name === "game" && draftOf(state).source?.by === "typed")
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE));
    const outcome = await FETCH[name](controller.signal, ...key).then(
      (value) => ({ value }),
      (error) => {
        if (error instanceof ApiError) return { refusal: error.problem };
        if (error instanceof Outage) return { outage: error.reason };
        if (!controller.signal.aborted) throw error;
      },
    );
    if (outcome) dispatch(actions.fetched(name, key, state.language, outcome));
  }

  return (state) => missing(state).forEach((name) => fetchOne(state, name));
}
