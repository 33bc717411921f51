// Converts the drafts that earlier releases have stored.

import { recognise } from "../code/languages.js";

/** @typedef {{puzzle: string, field: string, value: any}} StoredRecord One property of one puzzle's draft. */

/**
 * Converts the records of version 1 to those of version 2.
 *
 * Version 1 had one `code` for all languages, and kept the histories of all fields in `past` and `future`. The code and
 * its history now go to the language that she had chosen, or else to the one that the page recognises.
 * @param {StoredRecord[]} records
 * @returns {StoredRecord[]}
 */
export function fromVersion1(records) {
  const puzzles = new Set(records.map(({ puzzle }) => puzzle));
  return [...puzzles].flatMap((puzzle) => {
    const own = records.filter((record) => record.puzzle === puzzle);
    const { code, past, future, ...draft } = Object.fromEntries(own.map(({ field, value }) => [field, value]));
    const historyOf = (/** @type {string} */ field) => ({ past: past?.[field] ?? [], future: future?.[field] ?? [] });
    draft.sourceHistory = historyOf("source");
    draft.logHistory = historyOf("log");
    if (code !== undefined) {
      draft.language ??= recognise(code || (past?.code.at(-1) ?? "")) ?? "python";
      draft[draft.language] = code;
      draft[`${draft.language}History`] = historyOf("code");
    }
    return Object.entries(draft).map(([field, value]) => ({ puzzle, field, value }));
  });
}
