// The server's answers, and which of them the state calls for.
//
// Each answer is kept with its *key*: the texts that it was made from. It counts only while the state still gives that
// key. So nothing stale is shown, and a reply that comes late does no harm.

import { recognise } from "../code/languages.js";
import { VIEWS } from "../puzzles/index.js";
import { draftOf, jobOf, sourceOf } from "./state.js";

/** @import { Action, State } from "./state.js" */
/** @import { Case, Diff, Game, Judgement, Puzzle, Report } from "../types.js" */

/**
 * @typedef {object} Values
 * @property {{puzzles: {id: string, title: string}[], languages: {language: string}[]}} catalog
 * @property {Puzzle & {cases: Case[]}} about
 * @property {string} picked The input of a recipe.
 * @property {Game<any>} game
 * @property {Judgement} check
 * @property {Diff} diff
 * @property {{report: Report, diff: Diff | null}[]} reports For each outcome of the job, the server's report, and what
 * it says of the boards that the program printed.
 */
/** @typedef {keyof Values} Name */
/** @typedef {(string | object)[]} Key */
/** @typedef {"busy" | "offline" | "silent" | "token"} OutageReason */

/**
 * @template Value
 * @typedef {object} Result
 * @property {Key} key
 * @property {string | null} language The language that it was asked for in. Null means that it must be fetched again.
 * @property {boolean} isPending
 * @property {Value} [value] It stays while it is fetched again in another language.
 * @property {{code: string, detail: string, line?: number}} [refusal]
 * @property {OutageReason} [outage]
 */

/**
 * The text of the current input. It is undefined until the example is known.
 * @param {State} state
 */
export const inputOf = (state) => sourceOf(state)?.text ?? resultOf(state, "about")?.value?.example.input;

/** @type {WeakMap<object, boolean>} Every look at a result asks this of the source, which can be long. */
const programs = new WeakMap();

/**
 * Whether the input's box holds a program. That must reach neither the server nor a link.
 * @param {State} state
 */
export function isInputAProgram(state) {
  const source = sourceOf(state);
  if (source && !programs.has(source)) programs.set(source, recognise(source.text) !== null);
  return Boolean(source && programs.get(source));
}

/** @param {State} state */
export function inputToSolve(state) {
  const input = inputOf(state) ?? "";
  return /\S/.test(input) && !isInputAProgram(state) ? input : undefined;
}

/** @param {State} state */
const solvedInput = (state) => resultOf(state, "game")?.value?.input;

/** @type {Record<Name, (state: State) => (string | object | undefined)[]>} If a part is undefined, there is no key. */
const KEY_PARTS = {
  catalog: () => [],
  about: (state) => [state.puzzle],
  picked: (state) => [state.puzzle, state.pick ?? undefined],
  game: (state) => [state.puzzle, inputToSolve(state)],
  check: (state) => [state.puzzle, solvedInput(state), state.asked.check ? draftOf(state).answer : undefined],
  diff: (state) => [state.puzzle, solvedInput(state), state.asked.diff ? draftOf(state).log : undefined],
  reports: (state) => [state.puzzle, jobOf(state)?.outcomes],
};

/**
 * A link may name any puzzle, so one that has no view counts only when the server has listed it.
 * @param {State} state
 */
const isPuzzleKnown = ({ puzzle, results }) =>
  VIEWS.has(puzzle) || Boolean(results.catalog?.value?.puzzles.some(({ id }) => id === puzzle));

/** @type {Action} Goes to the first puzzle if the server does not have the current one. */
export const leaveUnknownPuzzle = (state) => {
  const first = state.results.catalog?.value?.puzzles[0];
  return first && !isPuzzleKnown(state) ? { ...state, puzzle: first.id } : state;
};

export const NAMES = /** @type {Name[]} */ (Object.keys(KEY_PARTS));

/**
 * @param {State} state
 * @param {Name} name
 */
export function keyOf(state, name) {
  if (name !== "catalog" && !isPuzzleKnown(state)) return null;
  const parts = KEY_PARTS[name](state);
  return parts.includes(undefined) ? null : /** @type {Key} */ (parts);
}

/**
 * Whether two lists hold the very same things.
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
 * The names of the results that must now be fetched.
 * @param {State} state
 */
export const missing = (state) =>
  NAMES.filter((name) => keyOf(state, name) && resultOf(state, name)?.language !== state.language);

/**
 * Why some current result could not be fetched, if that is so.
 * @param {State} state
 */
export const outageOf = (state) => NAMES.map((name) => resultOf(state, name)?.outage).find(Boolean);

/** @type {(name: Name) => Action} Notes that a result is on its way. */
export const fetching = (name) => (state) => {
  const { value } = resultOf(state, name) ?? {};
  const result = { key: keyOf(state, name), language: state.language, isPending: true, value };
  return { ...state, results: { ...state.results, [name]: result } };
};

/** @type {(name: Name, key: Key, language: string, reply: Partial<Result<any>>) => Action} */
export const fetched = (name, key, language, reply) => (state) => {
  const waiting = state.results[name];
  if (!waiting?.isPending || !isSame(waiting.key, key) || waiting.language !== language) return state;
  return { ...state, results: { ...state.results, [name]: { ...waiting, isPending: false, ...reply } } };
};

/** @type {Action} Has each result that met an outage fetched again. */
export const retry = (state) => {
  const failed = NAMES.filter((name) => state.results[name]?.outage);
  const again = failed.map((name) => [name, { ...state.results[name], language: null }]);
  return { ...state, results: { ...state.results, ...Object.fromEntries(again) } };
};

/** @type {(name: "check" | "diff") => Action} She presses Check or Compare. */
export const ask = (name) => (state) => retry({ ...state, asked: { ...state.asked, [name]: true } });
