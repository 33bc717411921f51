// The views of all puzzles. Each says how to draw its own trace, and the rest of the page is the same for all.

import { view as shape } from "./16932.js";
import { view as shark } from "./21609.js";
import { view as harmony } from "./harmony.js";

/** @typedef {import("../types.js").View<any>} View */

/** By id. A link that names no puzzle opens the first. */
export const VIEWS = new Map(
  /** @type {[string, View][]} */ ([
    ["21609", shark],
    ["harmony", harmony],
    ["16932", shape],
  ]),
);

/** @param {string} id One of those above. */
export const viewOf = (id) => /** @type {View} */ (VIEWS.get(id));

/**
 * The numbers on each line of an input: first those of its header, and then the rows of its grid.
 * @param {string} input
 */
export const numbersIn = (input) =>
  input
    .trim()
    .split(/\s*[\r\n]\s*/)
    .map((line) => line.split(/\s+/).map(Number));
