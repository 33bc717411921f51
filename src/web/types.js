// The shapes that the page's modules share. Only the type checker reads this file.

/** @typedef {[row: number, col: number]} Pos */
/** @typedef {(number | null)[][]} Cells */

/**
 * @typedef {object} Counterexample
 * @property {string} input
 * @property {number} expected
 * @property {number} output
 */

/** @typedef {{title: string, hint: string, counterexample: Counterexample}} Mistake */

/**
 * What `GET /{puzzle}` says.
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} title
 * @property {string[]} rules
 * @property {{square: boolean, odd_side: boolean, contest: Limits, service: Limits}} limits
 * @property {{input: string}} example
 * @property {{id: string, about: string}[]} patterns
 * @property {(Mistake & {id: string})[]} mistakes
 */

/** @typedef {{max_side: number, min_value: number, max_value: number}} Limits */

/**
 * A solved input.
 * @template Round
 * @typedef {object} Game
 * @property {string} input The clean text.
 * @property {number[]} header
 * @property {number[][]} grid
 * @property {number} score
 * @property {(Round & {round: number, points: number, score: number})[]} rounds
 */

/**
 * @typedef {object} Tile
 * @property {string} fill `#rrggbb`, `rainbow` or `black`.
 * @property {string} label
 * @property {boolean} [faded]
 */

/**
 * Where a tile stands at the start of an animation, relative to where it ends.
 * @typedef {{rise: number} | {pivot: [y: number, x: number], quarterTurns: number}} Motion
 */

/**
 * One picture for the board to draw.
 * @typedef {object} Frame
 * @property {number} rows
 * @property {number} cols
 * @property {(row: number, col: number) => Tile | null} tile
 * @property {(row: number, col: number) => Tile | null} [vanishing] Tiles that shrink away.
 * @property {(row: number, col: number) => Motion} [motion]
 * @property {boolean} [turns] Whether the motion swings tiles beyond the board.
 * @property {Cells} [regions] Tiles of one region are drawn joined, inside one border.
 * @property {{holds: (row: number, col: number) => boolean, dashed?: boolean}[]} [outlines]
 * @property {(a: Pos, b: Pos) => boolean} [litSide]
 * @property {{at: Pos, hollow?: boolean}[]} [anchors]
 * @property {(row: number, col: number) => string} [corner] Small text in a tile's corner.
 * @property {Pos | null} [target] A cell that stays easy to find at any zoom.
 * @property {Pos[]} [crossed]
 */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {number} score
 * @property {Frame} frame
 * @property {boolean} editable Whether the frame shows the input's own cells.
 * @property {{label: string, index: number}[]} phases Steps to offer as shortcuts.
 * @property {(board: import("./board/board.js").Board) => Node[]} explain
 */

/**
 * How one puzzle is drawn. It lays out the server's trace, and decides nothing.
 * @template Round
 * @typedef {object} View
 * @property {(game: Game<Round>) => number} stepCount
 * @property {(game: Game<Round>, index: number) => Step} step
 * @property {(round: number, phase: string) => number} stepOf
 * @property {(cells: Cells) => Frame} plainFrame A board from a debug log.
 * @property {(header: number[]) => number} [highestValue] For editing a cell.
 */

/**
 * Where the input came from, which is what a link holds.
 * @typedef {{input: string} | {case: string, seed: string} |
 *   {pattern: string, seed: string, rows: string, cols: string}} Source
 */

export {};
