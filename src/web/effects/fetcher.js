// Fetches the results that the state calls for, and tries again during an outage.

import { numbersIn } from "../puzzles/index.js";
import { sleep } from "../signals.js";
import { finishPick } from "../state/navigation.js";
import { fetched, fetching, keyOf, missing, outageOf, retry } from "../state/results.js";
import { sourceOf } from "../state/state.js";
import { ApiError, Outage, call, solve } from "./api.js";

/** @import { Recipe } from "../state/draft.js" */
/** @import { Name, Values } from "../state/results.js" */
/** @import { State } from "../state/state.js" */
/** @import { Outcome } from "../tester/types.js" */
/** @import { Dispatch } from "../types.js" */

/** A typed input is solved when it has not changed for this long. */
const TYPING_PAUSE_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 5000;

/** @type {(signal: AbortSignal, puzzle: string, input: string, log: string) => Promise<Values["diff"]>} */
const diff = (signal, puzzle, input, log) => call(`${puzzle}/diff`, { body: JSON.stringify({ input, log }), signal });

/**
 * Looks for boards in what a program printed. The result is null if there are none.
 * @param {AbortSignal} signal
 * @param {string} puzzle
 * @param {Outcome} outcome
 */
async function diffOfOutcome(signal, puzzle, { input, output = "", stderr = "" }) {
  const log = stderr + output;
  if (!input || !/[\n[]/.test(log.trim())) return null;
  return diff(signal, puzzle, input, log).catch((error) => (error instanceof ApiError ? null : Promise.reject(error)));
}

/** @type {{[N in Name]: (signal: AbortSignal, ...key: any[]) => Promise<Values[N]>}} */
const FETCH = {
  catalog: (signal) => call("puzzles", { signal }),

  async about(signal, puzzle) {
    const [description, { cases }] = await Promise.all(
      [puzzle, `${puzzle}/cases`].map((path) => call(path, { signal })),
    );
    return { ...description, cases };
  },

  async picked(signal, puzzle, /** @type {Recipe} */ recipe) {
    const path = "case" in recipe ? `cases/${encodeURIComponent(recipe.case)}` : "generate";
    const query = "case" in recipe ? { seed: recipe.seed } : recipe;
    return (await call(`${puzzle}/${path}`, { query, signal })).input;
  },

  async game(signal, puzzle, typed) {
    const { input, score, warnings } = await solve(puzzle, typed, signal);
    const rounds = [];
    for (let next = 1; next !== null;) {
      const { trace } = await call(puzzle, { query: { trace: "true", from_round: String(next) }, body: input, signal });
      rounds.push(...trace.rounds);
      next = trace.next_round;
    }
    const [header, ...grid] = numbersIn(input);
    return { input, header, grid, score, warnings, rounds };
  },

  check: (signal, puzzle, input, output) =>
    call(`${puzzle}/judge`, { body: JSON.stringify({ input, output }), signal }),
  diff,

  reports(signal, puzzle, /** @type {Outcome[]} */ outcomes) {
    const explain = async (/** @type {Outcome} */ outcome) => {
      if (outcome.report) return { report: outcome.report, diff: null };
      // An early outcome is of a test that goes on. `finish` ends only this copy of it.
      const body = JSON.stringify({ state: outcome.state, finish: true });
      const replies = [call(`${puzzle}/test`, { body, signal }), diffOfOutcome(signal, puzzle, outcome)];
      const [{ report }, diff] = await Promise.all(replies);
      return { report, diff };
    };
    return Promise.all(outcomes.map(explain));
  },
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
    const key = keyOf(state, name) ?? [];
    const controller = new AbortController();
    running.get(name)?.abort();
    running.set(name, controller);
    dispatch(fetching(name));
    if (name === "game" && sourceOf(state)?.by === "typed") await sleep(TYPING_PAUSE_MILLISECONDS);
    const reply = await FETCH[name](controller.signal, ...key).then(
      (value) => ({ value }),
      (error) => {
        if (error instanceof ApiError) return { refusal: error.problem };
        if (error instanceof Outage) return { outage: error.reason };
        if (!controller.signal.aborted) throw error;
      },
    );
    if (reply) dispatch((now) => finishPick(fetched(name, key, state.language, reply)(now)));
  }

  let retryTimer = 0;
  return (state) => {
    for (const name of missing(state)) fetchOne(state, name);
    // A missing token is not mended by waiting.
    const outage = outageOf(state);
    if (!outage || outage === "token" || retryTimer) return;
    retryTimer = setTimeout(() => {
      retryTimer = 0;
      dispatch(retry);
    }, RETRY_MILLISECONDS);
  };
}
