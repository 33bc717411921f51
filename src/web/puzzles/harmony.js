// Draws harmony: one step for each picture.

import { colorOf } from "../board/palette.js";
import { hint, make, paragraph, table, tableRow } from "../dom.js";
import { text } from "../settings.js";

/** @import { Board } from "../board/board.js" */
/** @import { Cells, Frame, Motion, View } from "../types.js" */
/** @typedef {{a: number, b: number, sides: number, points: number}} Pair */
/** @typedef {{picture: Cells, labels: Cells, groups: {value: number, size: number}[], pairs: Pair[]}} Round */

/** Every pair of a picture within the contest limits. */
const PAIRS_LISTED = 1700;

/**
 * @param {Cells} cells
 * @returns {Frame}
 */
const plainFrame = (cells) => ({
  rows: cells.length,
  cols: cells.length,
  tile: (row, col) => ({ fill: colorOf(cells[row][col] ?? 0), label: String(cells[row][col]) }),
});

/**
 * @param {Round} round
 * @returns {Frame}
 */
function grouped({ picture, labels }) {
  // Ids follow the order of first cells, so a cell is a group's first if its id is a new high.
  let highest = 0;
  const ids = labels.map((row) => row.map((id) => ((id ?? 0) > highest ? `#${++highest}` : "")));
  return { ...plainFrame(picture), regions: labels, corner: (row, col) => ids[row][col] };
}

/**
 * @param {Frame} frame
 * @param {Cells} labels
 * @param {Pair} pair
 * @returns {Frame}
 */
function lit(frame, labels, { a, b }) {
  const label = (/** @type {number} */ row, /** @type {number} */ col) => labels[row]?.[col];
  return {
    ...frame,
    tile(row, col) {
      const tile = frame.tile(row, col);
      return tile && { ...tile, faded: label(row, col) !== a && label(row, col) !== b };
    },
    outlines: [a, b].map((id) => ({ holds: (row, col) => label(row, col) === id })),
    litSide: (one, other) => label(...one) === a && label(...other) === b,
  };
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
 * @param {Frame} frame
 * @param {Board} board
 */
function pairTable({ pairs, groups, labels }, frame, board) {
  /** @type {HTMLTableRowElement | null} */
  let litRow = null;
  const rows = pairs.slice(0, PAIRS_LISTED).map((pair) => {
    const [a, b] = [groups[pair.a - 1], groups[pair.b - 1]];
    const button = make(
      "button",
      { className: "quiet", tabIndex: pair === pairs[0] ? 0 : -1 },
      `#${pair.a} #${pair.b}`,
    );
    const row = tableRow(
      button,
      `(${a.size} + ${b.size}) × ${a.value} × ${b.value} × ${pair.sides}`,
      String(pair.points),
    );
    row.onpointerenter =
      row.onclick =
      button.onfocus =
        () => {
          litRow?.classList.remove("lit");
          (litRow = row).classList.add("lit");
          board.show(lit(frame, labels, pair));
        };
    // One stop for Tab, and the arrow keys within: there may be over a thousand rows.
    button.onkeydown = (event) => {
      const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
      if (!next) return;
      event.preventDefault();
      next.querySelector("button")?.focus();
    };
    return row;
  });
  const scroller = make(
    "div",
    { className: "scroller", role: "group", ariaLabel: text.harmony.pairs },
    table(text.harmony.headings, rows),
  );
  scroller.onpointerleave = (event) => {
    if (event.pointerType !== "mouse" || scroller.contains(document.activeElement)) return;
    litRow?.classList.remove("lit");
    board.show(frame);
  };
  return [
    scroller,
    hint(pairs.length > rows.length ? text.harmony.morePairs(pairs.length - rows.length) : text.harmony.pickPair),
  ];
}

/** @type {View<Round>} */
export const view = {
  plainFrame,
  stepCount: (game) => game.rounds.length,
  stepOf: (round) => round - 1,

  step(game, index) {
    const round = game.rounds[index];
    const frame = grouped(round);
    const summary = [...(index > 0 ? [text.harmony.rotated] : []), text.harmony.points(round.points)].join(" ");
    return {
      title: text.harmony.picture(round.round, game.rounds.length),
      score: round.score,
      frame: index > 0 ? { ...frame, turns: true, motion: rotation(frame.rows) } : frame,
      editable: index === 0,
      phases: text.harmony.pictures.map((label, index) => ({ label, index })),
      explain: (board) => [paragraph(summary), ...(round.pairs.length ? pairTable(round, frame, board) : [])],
    };
  },
};
