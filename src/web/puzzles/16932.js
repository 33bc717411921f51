// Draws 16932: the shapes, and then the best cell with the shapes that it joins.

import { colorOf } from "../board/palette.js";
import { make, paragraph } from "../dom.js";
import { text } from "../words.js";
import { between, board, everyCell, integer, list, orNull, position, record } from "./shapes.js";

/** @import { Cells, Frame, Pos, StageControls, View } from "../types.js" */
/** @typedef {{flip: Pos | null, joins: {id: number, size: number}[], labels: Cells | null, sizes: number[] | null}} Round */

const PHASES = /** @type {const} */ (["labels", "flip"]);

/**
 * @param {Cells} cells
 * @returns {Frame}
 */
const plainFrame = (cells) => ({
  rows: cells.length,
  cols: cells[0].length,
  tile(row, col) {
    const label = cells[row][col];
    return label ? { fill: colorOf(label), label: String(label) } : null;
  },
});

/**
 * @param {number[][]} grid
 * @param {Round} round
 * @param {boolean} flipped
 * @returns {Frame}
 */
function shapes(grid, { labels, sizes, joins, flip }, flipped) {
  if (!labels || !sizes) return { ...plainFrame(grid), target: flip };
  const joined = joins.map((shape) => shape.id);
  const isFlip = (/** @type {number} */ row, /** @type {number} */ col) =>
    flipped && row === flip?.[0] && col === flip[1];
  return {
    ...plainFrame(labels),
    tile(row, col) {
      const id = labels[row][col];
      if (id) return { fill: colorOf(id), label: String(sizes[id - 1]), faded: flipped && !joined.includes(id) };
      return isFlip(row, col) ? { fill: "#ffffff", label: "+1" } : null;
    },
    regions: labels,
    outlines: flipped ? [{ holds: (row, col) => isFlip(row, col) || joined.includes(labels[row]?.[col] ?? 0) }] : [],
    target: flip,
  };
}

/**
 * @param {Round & {points: number}} round
 * @param {StageControls} stage
 */
function bestCell({ flip, joins, points }, stage) {
  if (!flip) return [paragraph(text.shape.noFlip)];
  return [
    paragraph(text.shape.best(...flip)),
    make("p", { className: "sum" }, `${[1, ...joins.map((shape) => shape.size)].join(" + ")} = ${points}`),
    make("button", { onclick: () => stage.jumpTo(flip) }, text.shape.jump),
  ];
}

/** @type {View<Round>} */
export const view = {
  brief: () => ({
    summary: text.shape.summary,
    legend: [
      [{ fill: colorOf(1), label: "1" }, text.shape.legend.one],
      [{ fill: "well", label: "0" }, text.shape.legend.zero],
    ],
  }),
  phaseName: () => text.phaseNames.shapeNumbers,
  /** A program may number its shapes from 0, and put anything in the other cells. */
  logFrame: (labels, grid) => ({
    ...plainFrame(labels),
    tile: (row, col) =>
      grid[row][col] ? { fill: colorOf(labels[row][col] ?? 0), label: String(labels[row][col] ?? "") } : null,
  }),
  inputForm: { header: ["n", "m"], cols: "m", maxSide: 1000 },
  isTraceOf: (grid, [{ labels, flip }]) =>
    labels
      ? everyCell(grid, (cell, row, col) => Boolean(cell) === Boolean(labels[row][col]))
      : !flip || grid[flip[0]][flip[1]] === 0,
  roundsShape: (grid) =>
    list((round) => {
      const labels = orNull(board(grid, between(0, round.sizes?.length ?? 0)));
      const joins = list(record({ id: integer, size: integer }));
      return record({ flip: orNull(position(grid)), joins, sizes: orNull(list(integer)), labels })(round);
    }, 1),
  stepCount: () => PHASES.length,
  stepOf: () => 0,

  step({ grid, rounds: [round], score }, index) {
    const flipped = PHASES[index] === "flip";
    return {
      title: text.phaseNames[PHASES[index]],
      score: flipped ? score : 0,
      frame: shapes(grid, round, flipped && round.flip !== null),
      phases: PHASES.map((phase, index) => ({ label: text.phaseNames[phase], index })),
      explain: (stage) => [
        paragraph(round.sizes ? text.shape.count(round.sizes.length) : text.shape.noLabels),
        ...bestCell(round, stage),
      ],
    };
  },
};
