// Draws harmony: one step for each picture.

import { colorOf } from "../board/palette.js";
import { hint, make, paragraph, table, tableRow } from "../dom.js";
import { text } from "../words.js";
import { between, board, everyCell, integer, list, record } from "./shapes.js";

/** @import { Cells, Frame, Motion, Pos, StageControls, View } from "../types.js" */
/** @typedef {{a: number, b: number, sides: number, points: number}} Pair */
/** @typedef {{picture: Cells, labels: Cells, groups: {value: number, size: number}[], pairs: Pair[]}} Round */

/** A longer table would hold up the turn, so the rest wait until they are asked for. */
const FIRST_PAIRS = 40;
const MORE_PAIRS = 1700;

/**
 * @param {Cells} cells
 * @returns {Frame}
 */
const plainFrame = (cells) => ({
  rows: cells.length,
  cols: cells.length,
  tile: (row, col) => ({ fill: colorOf(cells[row][col] ?? 0), label: String(cells[row][col] ?? "") }),
});

/**
 * @param {Round} round
 * @returns {Frame}
 */
function grouped({ picture, labels }) {
  // Ids follow the order of first cells, so a cell is a group's first if its id is a new high.
  let highest = 0;
  const ids = labels.map((row) => row.map((id) => ((id ?? 0) > highest ? `#${++highest}` : "")));
  const half = (picture.length - 1) / 2;
  /** @type {(row: number, col: number) => boolean} */
  const holds = (row, col) => (row === half || col === half) && picture[row]?.[col] !== undefined;
  const cross = { holds, dashed: true };
  return { ...plainFrame(picture), regions: labels, outlines: [cross], corner: (row, col) => ids[row][col] };
}

/**
 * @param {Frame} frame
 * @param {Cells} labels
 * @param {Pair} pair
 * @returns {{frame: Frame, at: Pos}} With a cell on their border.
 */
function lit(frame, labels, { a, b }) {
  const label = (/** @type {number} */ row, /** @type {number} */ col) => labels[row]?.[col];
  const cells = labels.flatMap((ids, row) =>
    ids.flatMap((id, col) => (id === a ? [/** @type {Pos} */ ([row, col])] : [])),
  );
  const at = cells.find(([row, col]) => [-1, 1].some((by) => label(row + by, col) === b || label(row, col + by) === b));
  /** @type {Partial<Frame>} */
  const lighting = {
    tile(row, col) {
      const tile = frame.tile(row, col);
      return tile && { ...tile, faded: label(row, col) !== a && label(row, col) !== b };
    },
    outlines: [a, b].map((id) => ({ holds: (row, col) => label(row, col) === id })),
    litSide: (one, other) => label(...one) === a && label(...other) === b,
  };
  return { frame: { ...frame, ...lighting }, at: at ?? [0, 0] };
}

/**
 * @param {number} side
 * @returns {(row: number, col: number) => Motion}
 */
function rotation(side) {
  const half = (side - 1) / 2;
  const centre = (/** @type {number} */ index) => (index < half ? half / 2 : side - half / 2);
  return (row, col) =>
    row === half || col === half
      ? { pivot: [side / 2, side / 2], quarterTurns: 1 }
      : { pivot: [centre(row), centre(col)], quarterTurns: -1 };
}

/**
 * @param {Round} round
 * @param {StageControls} stage
 */
function pairTable({ pairs, groups }, stage) {
  /** @type {(pair: Pair, index: number) => HTMLTableRowElement} */
  const rowOf = (pair, index) => {
    const [a, b] = [groups[pair.a - 1], groups[pair.b - 1]];
    const button = make("button", { className: "quiet", tabIndex: index === 0 ? 0 : -1 }, `#${pair.a} #${pair.b}`);
    const row = tableRow(
      button,
      `(${a.size} + ${b.size}) × ${a.value} × ${b.value} × ${pair.sides}`,
      String(pair.points),
    );
    row.onclick = () => {
      button.focus({ preventScroll: true });
      stage.pick(row.classList.contains("lit") ? null : index);
    };
    // One stop for Tab, and the arrow keys within: there may be over a thousand rows.
    button.onkeydown = (event) => {
      const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
      if (!next) return;
      event.preventDefault();
      next.querySelector("button")?.focus();
      stage.pick(index + (event.key === "ArrowUp" ? -1 : 1));
    };
    return row;
  };
  const listed = table(text.harmony.headings, pairs.slice(0, FIRST_PAIRS).map(rowOf));
  const more = make("button", { hidden: pairs.length <= FIRST_PAIRS }, text.harmony.morePairs);
  more.onclick = () => {
    const [body] = listed.tBodies;
    const from = body.rows.length;
    body.append(...pairs.slice(from, from + MORE_PAIRS).map((pair, index) => rowOf(pair, from + index)));
    body.rows[from].querySelector("button")?.focus();
    more.hidden = body.rows.length === pairs.length;
  };
  return [
    make("div", { className: "scroller", role: "group", ariaLabel: text.harmony.pairs }, listed, more),
    hint(text.harmony.pickPair),
  ];
}

/** @type {View<Round>} */
export const view = {
  brief: () => ({ summary: text.harmony.summary, legend: [[{ fill: colorOf(2), label: "2" }, text.harmony.legend]] }),
  phaseName: (phase) => (phase === "labels" ? text.phaseNames.groupNumbers : text.phaseNames.picture),
  logFrame: plainFrame,
  inputForm: { header: ["n"], cols: "n", maxSide: 29 },
  isTraceOf: (grid, [{ picture }]) => everyCell(grid, (cell, row, col) => cell === picture[row][col]),
  roundsShape: (grid) =>
    list((round) => {
      const id = between(1, round.groups?.length);
      const pairs = list(record({ a: id, b: id, sides: integer, points: integer }));
      return record({
        picture: board(grid, integer),
        labels: board(grid, id),
        groups: list(record({ value: integer, size: integer })),
        pairs,
      })(round);
    }, text.harmony.pictures.length),
  stepCount: (game) => game.rounds.length,
  stepOf: (round) => round - 1,

  step({ rounds, score }, index) {
    const round = rounds[index];
    const frame = grouped(round);
    const summary = [...(index > 0 ? [text.harmony.rotated] : []), text.harmony.points(round.points)].join(" ");
    const total = `${rounds.map(({ points }) => points).join(" + ")} = ${score}`;
    return {
      title: text.harmony.picture(round.round, rounds.length),
      score: round.score,
      frame: index > 0 ? { ...frame, turns: true, motion: rotation(frame.rows) } : frame,
      phases: text.harmony.pictures.map((label, index) => ({ label, index })),
      explain: (stage) => [
        paragraph(summary),
        make("p", { className: "sum" }, total),
        ...(round.pairs.length ? pairTable(round, stage) : []),
      ],
      item: (pair) => lit(frame, round.labels, round.pairs[pair]),
    };
  },
};
