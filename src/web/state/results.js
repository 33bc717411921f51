// Which results the state calls for. Each is named by a key, the things that it was made from, and counts
// only while the state still gives that key. So nothing stale is shown, and no late reply can land.

import { recognise } from "../tester/language.js";
import { EMPTY_DRAFT } from "./draft.js";

/** @import { Recipe } from "./draft.js" */
/** @import { State } from "./state.js" */
/** @import { Case, Diff, Game, Judgement, Puzzle, Report } from "../types.js" */

/**
 * @typedef {object} Values
 * @property {{id: string, title: string}[]} catalog
 * @property {Puzzle & {cases: Case[]}} about
 * @property {string} picked The input of a recipe.
 * @property {Game<any>} game
 * @property {Judgement} check
 * @property {Diff} diff
 * @property {Report} report
 * @property {Diff} testDiff Of what the tested program printed.
 */
/** @typedef {keyof Values} Name */
/** @typedef {(string | Recipe)[]} Key */
/** @typedef {"busy" | "offline" | "silent" | "token"} OutageReason */

/**
 * With none of the last three, it is on its way. A value stays while it is fetched in another language.
 * @template Value
 * @typedef {object} Result
 * @property {Key} key
 * @property {string | null} language Null if it is to be fetched again.
 * @property {boolean} isPending
 * @property {Value} [value]
 * @property {{detail: string, line?: number}} [refusal]
 * @property {OutageReason} [outage]
 */

/** @param {State} state */
export const draftOf = (state) => state.drafts[state.puzzle] ?? EMPTY_DRAFT;

/**
 * Undefined until the example is known.
 * @param {State} state
 */
export const inputOf = (state) =>
  (draftOf(state).source ?? { text: resultOf(state, "about")?.value?.example.input }).text;

/** @param {State} state */
export const languageOf = (state) => draftOf(state).language ?? recognise(draftOf(state).code);

/** @param {State} state */
export const testOf = (state) => (state.test?.puzzle === state.puzzle ? state.test : null);

/** @type {WeakMap<object, boolean>} Every look at a result asks, and a source can be long. */
const programs = new WeakMap();

/**
 * A program in the input's box must reach neither the server nor a link.
 * @param {State} state
 */
export function isInputAProgram(state) {
  const { source } = draftOf(state);
  if (source && !programs.has(source)) programs.set(source, recognise(source.text) !== null);
  return Boolean(source && programs.get(source));
}

/** @type {Record<Name, (state: State) => (string | Recipe | false | null | undefined)[]>} A key needs all its parts. */
const PARTS = {
  catalog: () => [],
  about: (state) => [state.puzzle],
  picked: (state) => [state.puzzle, state.pick?.recipe],
  game: (state) => [
    state.puzzle,
    !state.pick?.isLink && !isInputAProgram(state) && /\S/.test(inputOf(state) ?? "") && inputOf(state),
  ],
  check: (state) => [state.puzzle, solvedInput(state), state.asked.check && draftOf(state).answer],
  diff: (state) => [state.puzzle, solvedInput(state), state.asked.diff && draftOf(state).log],
  report: (state) => [state.puzzle, testOf(state)?.testResult?.state],
  testDiff(state) {
    const { failure, log = "" } = testOf(state)?.testResult ?? {};
    return [state.puzzle, failure, /[\n[]/.test(log.trim()) && log];
  },
};

export const NAMES = /** @type {Name[]} */ (Object.keys(PARTS));

/** @param {State} state */
const solvedInput = (state) => resultOf(state, "game")?.value?.input;

/**
 * @param {State} state
 * @param {Name} name
 * @returns {Key | null}
 */
export function keyOf(state, name) {
  const parts = PARTS[name](state);
  return parts.every((part) => part || part === "") ? /** @type {Key} */ (parts) : null;
}

/**
 * @param {unknown[] | null | undefined} a
 * @param {unknown[] | null | undefined} b
 */
export const isSame = (a, b) => Boolean(a && b && a.every((part, index) => part === b[index]));

/**
 * @template {Name} N
 * @param {State} state
 * @param {N} name
 * @returns {Result<Values[N]> | undefined}
 */
export function resultOf(state, name) {
  const result = state.results[name];
  return isSame(result?.key, keyOf(state, name)) ? result : undefined;
}

/**
 * Those that must now be fetched.
 * @param {State} state
 */
export const missing = (state) =>
  NAMES.filter((name) => keyOf(state, name) && resultOf(state, name)?.language !== state.language);
