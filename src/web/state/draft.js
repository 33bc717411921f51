// A *draft* is the learner's work on one puzzle, which the browser stores.
//
// Its *fields* are the texts that she edits: the input, the log, and her code in each language. Each field has one
// history, whatever changes it: typing, a paste, a file or an edited cell. So there is only one undo.

/** @import { Language } from "../tester/types.js" */

/** @typedef {{case: string, seed: string} | {pattern: string, seed: string, rows: string, cols: string}} Recipe */

/**
 * An input, and where it came from. The input of a link has only its text.
 * @typedef {object} Source
 * @property {string} text
 * @property {"typed" | "edited"} [by] Whether she wrote it in the box, or changed it on the board.
 * @property {"sample" | "failure" | "file"} [from] Set for a sample, a failing input or a dropped file.
 * @property {Recipe} [recipe] What the server made it from.
 * @property {string} [mistake] The id of the known mistake whose counterexample it is.
 */

/**
 * The value of each field. A null source stands for the puzzle's example, and null code for the language's starter.
 * @typedef {{source: Source | null, log: string} & Record<Language, string | null>} Fields
 */
/** @typedef {keyof Fields} Field */
/** @typedef {Fields[Field]} Value */
/** @typedef {{past: Value[], future: Value[]}} History The values that Undo and Redo bring back, the nearest last. */

/**
 * @typedef {object} DraftDetails
 * @property {string} answer What she has typed into "Check my answer".
 * @property {Language | null} language The language of the code in the editor, once she has written any.
 * @property {string | null} lastFailure The input that failed last, which the next test starts with.
 */
/** @typedef {Fields & DraftDetails & {[F in Field as `${F}History`]?: History}} Draft */

const MAX_UNDOS = 400;
/** A history holds this many characters, which is sixteen of the contest's largest inputs. */
const MAX_UNDO_LENGTH = 32_200_000;

/** @type {Draft} */
export const EMPTY_DRAFT = {
  source: null,
  log: "",
  python: null,
  cpp: null,
  c: null,
  javascript: null,
  java: null,
  kotlin: null,
  other: null,
  answer: "",
  language: null,
  lastFailure: null,
};

/** @param {Value} value */
export const textOf = (value) => (typeof value === "string" ? value : value?.text);

/**
 * @param {Draft} draft
 * @param {Field} field
 * @returns {History}
 */
export const historyOf = (draft, field) => draft[`${field}History`] ?? { past: [], future: [] };

/**
 * Gives a field a new value, as one step that can be undone.
 * @template {Field} F
 * @param {Draft} draft
 * @param {F} field
 * @param {Fields[F]} value
 * @returns {Draft}
 */
export function replace(draft, field, value) {
  if (textOf(value) === textOf(draft[field])) return { ...draft, [field]: value };
  const history = { past: withinLimits([...historyOf(draft, field).past, draft[field]]), future: [] };
  return { ...draft, [field]: value, [`${field}History`]: history };
}

/**
 * Drops the oldest values that do not fit into a history. The newest one stays, however long it is.
 * @param {Value[]} values
 */
function withinLimits(values) {
  const kept = values.slice(-MAX_UNDOS);
  const lengthOf = (/** @type {Value | undefined} */ value) => textOf(value ?? null)?.length ?? 0;
  let length = kept.reduce((sum, value) => sum + lengthOf(value), 0);
  while (kept.length > 1 && length > MAX_UNDO_LENGTH) length -= lengthOf(kept.shift());
  return kept;
}

/**
 * Undoes a step, by taking a value from the past, or redoes one from the future.
 * @param {Draft} draft
 * @param {Field} field
 * @param {keyof History} from
 * @returns {Draft}
 */
export function travel(draft, field, from) {
  const history = historyOf(draft, field);
  if (history[from].length === 0) return draft;
  const to = from === "past" ? "future" : "past";
  return {
    ...draft,
    [field]: history[from].at(-1),
    [`${field}History`]: { [from]: history[from].slice(0, -1), [to]: [...history[to], draft[field]] },
  };
}
