// The work on one puzzle: what was typed, and what it replaced. This is what the browser stores.

/** @import { Language } from "../tester/types.js" */

/** @typedef {{case: string, seed: string} | {pattern: string, seed: string, rows: string, cols: string}} Recipe */

/**
 * An input, and where it came from.
 * @typedef {object} Source
 * @property {string} text
 * @property {"typed" | "edited"} [by] By hand in the box, or on the board.
 * @property {Recipe} [recipe]
 * @property {string} [mistake] The id of the one whose counterexample it is.
 */

/** @typedef {{source: Source | null, log: string, code: string}} Texts A null source is the puzzle's example. */
/** @typedef {keyof Texts} Field */
/** @typedef {{[F in Field]: Texts[F][]}} Stacks The latest last. */

/**
 * @typedef {Texts & {answer: string, language: Language | null, lastFailure: string | null, past: Stacks, future: Stacks}} Draft
 * A null language is recognised from the code.
 */

const MAX_UNDOS = 100;
/** Eight of the contest's largest inputs. */
const MAX_UNDO_LENGTH = 16_100_000;

/** @type {Draft} */
export const EMPTY_DRAFT = {
  source: null,
  answer: "",
  log: "",
  code: "",
  language: null,
  lastFailure: null,
  past: { source: [], log: [], code: [] },
  future: { source: [], log: [], code: [] },
};

const textOf = (/** @type {Texts[Field]} */ value) => (typeof value === "string" ? value : value?.text);

const isTyped = (/** @type {Texts[Field]} */ value) => typeof value === "string" || value?.by === "typed";

/**
 * Sets a field so that it can be undone.
 * @template {Field} F
 * @param {Draft} draft
 * @param {F} field
 * @param {Texts[F]} value
 * @returns {Draft}
 */
export function replace(draft, field, value) {
  if (textOf(value) === textOf(draft[field])) return { ...draft, [field]: value };
  // What was undone may have been typed, so it stays within reach too.
  const undone = draft.future[field].filter(isTyped);
  const stack = [...draft.past[field], ...undone, draft[field]].filter((other) => textOf(other) !== "");
  // Each kind has room of its own, so that picks and cell edits push out nothing typed.
  const [typed, made] = [0, 1].map(() => ({ count: 0, length: 0 }));
  const fits = (/** @type {Texts[Field]} */ other) => {
    const used = isTyped(other) ? typed : made;
    used.length += textOf(other)?.length ?? 0;
    return ++used.count === 1 || (used.count <= MAX_UNDOS && used.length <= MAX_UNDO_LENGTH);
  };
  const kept = stack.toReversed().filter(fits).reverse();
  return { ...draft, [field]: value, past: { ...draft.past, [field]: kept }, future: { ...draft.future, [field]: [] } };
}

/**
 * Undoes from the past, or redoes from the future.
 * @param {Draft} draft
 * @param {Field} field
 * @param {"past" | "future"} from
 * @returns {Draft}
 */
export function travel(draft, field, from) {
  const stack = draft[from][field];
  const to = from === "past" ? "future" : "past";
  if (stack.length === 0) return draft;
  return {
    ...draft,
    [field]: stack.at(-1),
    [from]: { ...draft[from], [field]: stack.slice(0, -1) },
    [to]: { ...draft[to], [field]: [...draft[to][field], draft[field]] },
  };
}
