// The views of all puzzles. Each says how to draw its own trace, and the rest of the page is the same for all.

import { view as shape } from "./16932.js";
import { view as shark } from "./21609.js";
import { view as harmony } from "./harmony.js";
import { view as plain } from "./plain.js";

/** @typedef {import("../types.js").View<any>} View */

/** The puzzles that have a view of their own, by id. */
export const VIEWS = new Map(
  /** @type {[string, View][]} */ ([
    ["21609", shark],
    ["harmony", harmony],
    ["16932", shape],
  ]),
);

/** @param {string} id */
export const viewOf = (id) => VIEWS.get(id) ?? plain;

/**
 * The numbers on each line of an input: first those of its header, and then the rows of its grid.
 * @param {string} input
 */
export const numbersIn = (input) =>
  input
    .trim()
    .split(/\s*[\r\n]\s*/)
    .map((line) => line.split(/\s+/).map(Number));
