// Draws 21609: five steps for each round, and one for the end.

import { colorOf } from "../board/palette.js";
import { hint, make, paragraph, table, tableRow } from "../dom.js";
import { text } from "../words.js";
import { board, everyCell, integer, list, orNull, position, record } from "./shapes.js";

/** @import { Cells, Frame, Game, Pos, Tile, View } from "../types.js" */
/** @typedef {{color: number, size: number, rainbows: number, anchor: Pos, cells: Pos[]}} Group */
/**
 * @typedef {object} Round
 * @property {Group} group
 * @property {Group | null} runner_up
 * @property {keyof typeof text.shark.decidedBy} decided_by
 * @property {Record<"removed" | "fallen" | "rotated" | "settled", Cells>} boards
 */

const PHASES = /** @type {const} */ (["choose", "removed", "fallen", "rotated", "settled"]);

/**
 * @param {number | null} cell
 * @returns {Tile | null}
 */
function block(cell) {
  if (cell === null) return null;
  return { fill: cell < 0 ? "black" : cell === 0 ? "rainbow" : colorOf(cell), label: String(cell) };
}

/**
 * @param {Cells} cells
 * @returns {Frame}
 */
const plainFrame = (cells) => ({ rows: cells.length, cols: cells.length, tile: (row, col) => block(cells[row][col]) });

/** @param {Group} group */
function membership(group) {
  const cells = new Set(group.cells.map(String));
  return (/** @type {number} */ row, /** @type {number} */ col) => cells.has(`${row},${col}`);
}

/**
 * @param {Cells} before
 * @param {Round} round
 * @returns {Frame}
 */
function choosing(before, { group, runner_up }) {
  const groups = runner_up ? [group, runner_up] : [group];
  const outlines = groups.map((each) => ({ holds: membership(each), dashed: each !== group }));
  return {
    ...plainFrame(before),
    tile(row, col) {
      const tile = block(before[row][col]);
      return tile && { ...tile, faded: tile.fill !== "black" && !outlines.some(({ holds }) => holds(row, col)) };
    },
    outlines,
    anchors: groups.map((each) => ({ at: each.anchor, hollow: each !== group })),
  };
}

/**
 * Blocks keep their order in a column, which is enough to tell where each came from.
 * @param {Cells} before
 * @param {Cells} after
 * @returns {Frame}
 */
function falling(before, after) {
  const filled = (/** @type {Cells} */ cells, /** @type {number} */ col) =>
    cells.flatMap((row, index) => (row[col] === null ? [] : [index]));
  const columns = after.map((_, col) => ({ from: filled(before, col), to: filled(after, col) }));
  return {
    ...plainFrame(after),
    motion: (row, col) => ({ rise: row - columns[col].from[columns[col].to.indexOf(row)] }),
  };
}

/** @param {Round} round */
function comparison({ group, runner_up, decided_by }) {
  const facts = (/** @type {Group} */ { color, size, rainbows, anchor }) => [color, size, rainbows, ...anchor];
  const rows = Object.entries(text.shark.facts).map(([key, name], index) => {
    const values = [group, runner_up].map((each) => (each ? String(facts(each)[index]) : "–"));
    return Object.assign(tableRow(name, ...values), { className: key === decided_by ? "lit" : "" });
  });
  const keys = [
    make("span", { className: "key" }, text.shark.chosen),
    make("span", { className: "key dashed" }, text.shark.runnerUp),
  ];
  return [paragraph(text.shark.decidedBy[decided_by]), table(["", ...keys], rows), hint(text.shark.anchors)];
}

/**
 * The board as a round begins; rounds count from 0 here.
 * @param {Game<Round>} game
 * @param {number} round
 */
const boardBefore = (game, round) => (round === 0 ? game.grid : game.rounds[round - 1].boards.settled);

/**
 * Whether a coloured block touches one of its own colour or a rainbow, so that the game has a round.
 * @param {number[][]} grid
 */
function hasGroup(grid) {
  const joins = (/** @type {number} */ a, /** @type {number | undefined} */ b = -1) =>
    Math.max(a, b) > 0 && (a === b || Math.min(a, b) === 0);
  return !everyCell(grid, (cell, row, col) => !joins(cell, grid[row][col + 1]) && !joins(cell, grid[row + 1]?.[col]));
}

/** @type {View<Round>} */
export const view = {
  brief: () => ({
    summary: text.shark.summary,
    legend: [
      [{ fill: colorOf(1), label: "1" }, text.shark.legend.color],
      [{ fill: "rainbow", label: "0" }, text.shark.legend.rainbow],
      [{ fill: "black", label: "-1" }, text.shark.legend.black],
    ],
  }),
  phaseName: (phase) => Reflect.get(text.phaseNames, phase),
  logFrame: plainFrame,
  inputForm: { header: ["n", "m"], cols: "n", maxSide: 20 },
  isTraceOf(grid, [first]) {
    if (!first) return !hasGroup(grid);
    const inGroup = membership(first.group);
    const fits = (/** @type {number} */ cell, /** @type {number} */ row, /** @type {number} */ col) =>
      inGroup(row, col) ? cell === 0 || cell === first.group.color : cell === first.boards.removed[row][col];
    return everyCell(grid, fits);
  },
  roundsShape(grid) {
    const [cells, at] = [board(grid, orNull(integer)), position(grid)];
    const group = record({ color: integer, size: integer, rainbows: integer, anchor: at, cells: list(at) });
    const boards = record({ removed: cells, fallen: cells, rotated: cells, settled: cells });
    const decided_by = (/** @type {any} */ key) => Object.keys(text.shark.decidedBy).includes(key);
    return list(record({ group, runner_up: orNull(group), decided_by, boards }));
  },
  stepCount: (game) => game.rounds.length * PHASES.length + 1,
  stepOf: (round, phase) => (round - 1) * PHASES.length + PHASES.findIndex((name) => name === phase),
  highestValue: (header) => header[1],

  step(game, index) {
    const number = Math.floor(index / PHASES.length);
    const round = game.rounds[number];
    const before = boardBefore(game, number);
    const phase = PHASES[index % PHASES.length];
    const first = Math.min(number, game.rounds.length - 1) * PHASES.length;
    const phases =
      first < 0 ? [] : PHASES.map((name, offset) => ({ label: text.phaseNames[name], index: first + offset }));
    if (!round) {
      const explain = () => [paragraph(text.shark.noGroup(game.score))];
      return { phases, title: text.shark.over, score: game.score, frame: plainFrame(before), explain };
    }

    const { boards, group, points } = round;
    const middle = before.length / 2;
    /** @type {Record<typeof phase, () => Frame>} */
    const frames = {
      choose: () => choosing(before, round),
      removed: () => ({
        ...plainFrame(boards.removed),
        vanishing: (row, col) => (boards.removed[row][col] === null ? block(before[row][col]) : null),
      }),
      fallen: () => falling(boards.removed, boards.fallen),
      rotated: () => ({
        ...plainFrame(boards.rotated),
        turns: true,
        motion: () => ({ pivot: [middle, middle], quarterTurns: 1 }),
      }),
      settled: () => falling(boards.rotated, boards.settled),
    };
    const sum = make("p", { className: "sum" }, `${group.size} × ${group.size} = ${points}`);
    return {
      phases,
      title: `${text.round(round.round, game.rounds.length)} · ${text.phaseNames[phase]}`,
      score: phase === "choose" ? round.score - points : round.score,
      frame: frames[phase](),
      explain: () =>
        phase === "choose" ? comparison(round) : [paragraph(text.shark[phase]), ...(phase === "removed" ? [sum] : [])],
    };
  },
};
