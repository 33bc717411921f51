// Checks that a value from outside has the shape of a trace, before anything is drawn from it. A `Shape` is such a check,
// and each function here makes one.

/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
export const integer = Number.isSafeInteger;

/** @type {(least: number, most: number) => Shape} */
export const between = (least, most) => (value) => integer(value) && value >= least && value <= most;

/** @type {(shape: Shape) => Shape} */
export const orNull = (shape) => (value) => value === null || shape(value);

/** @type {(item: Shape, length?: number) => Shape} `findIndex` sees the holes of an array too. */
export const list = (item, length) => (value) =>
  Array.isArray(value) && value.length === (length ?? value.length) && value.findIndex((each) => !item(each)) < 0;

/** @type {(fields: Record<string, Shape>) => Shape} */
export const record = (fields) => (value) =>
  Boolean(value) && Object.entries(fields).every(([name, shape]) => shape(value[name]));

/** @type {(like: unknown[][], cell: Shape) => Shape} */
export const board = (like, cell) => list(list(cell, like[0].length), like.length);

/** @type {(grid: unknown[][]) => Shape} */
export const position = (grid) => (value) =>
  list(integer, 2)(value) && between(0, grid.length - 1)(value[0]) && between(0, grid[0].length - 1)(value[1]);

/** @type {(grid: number[][], holds: (cell: number, row: number, col: number) => boolean) => boolean} */
export const everyCell = (grid, holds) => grid.every((cells, row) => cells.every((cell, col) => holds(cell, row, col)));
