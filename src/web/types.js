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
/** @typedef {Mistake & {mistake: string}} Diagnosis */
/** @typedef {{id: string, rows: number, cols: number, about: string}} Case */
/** @typedef {"wrong-number" | "empty" | "extra-output" | "not-a-number"} Reason */
/** @typedef {{results: {expected: number, reason?: Reason}[], diagnosis: Diagnosis[]}} Judgement */
/** @typedef {{round: number, phase: string}} Moment */

/**
 * What `POST /{puzzle}/diff` says.
 * @typedef {object} Diff
 * @property {number} boards_read
 * @property {number} boards_ignored
 * @property {(Moment & {cells: Pos[], expected: Cells | null, actual: Cells | null}) | null} first_difference
 * @property {{text: string, shown: Moment, before: Cells} | null} guide
 * @property {Diagnosis[]} diagnosis
 * @property {{code: string, detail: string}[]} warnings
 */

/** @typedef {{code: string, detail: string, line?: number}} Note A remark in a report. */

/**
 * What `POST /{puzzle}/test` says in the end.
 * @typedef {object} Report
 * @property {"AC" | "WA" | "RTE" | "TLE" | "MLE" | "CE" | "SKIP"} verdict
 * @property {number} passed
 * @property {number} total
 * @property {number} skipped
 * @property {{input: string, expected: number, output: string} | null} counterexample
 * @property {Reason | null} reason
 * @property {Diagnosis[]} diagnosis
 * @property {{text: string}[]} conditions
 * @property {Note[]} notes
 * @property {string | null} stderr
 * @property {number | null} slowest_seconds
 * @property {number | null} peak_memory_mib
 * @property {number} time_limit_seconds
 * @property {number} memory_limit_mib
 */

/**
 * What one run may use in a language.
 * @typedef {object} LanguageLimits
 * @property {Exclude<import("./tester/types.js").Language, "other">} language
 * @property {number} time_seconds
 * @property {number} memory_mib
 * @property {number} stack_mib
 */

/**
 * What `GET /{puzzle}` says.
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} title
 * @property {string[]} rules
 * @property {string[]} header
 * @property {string} input_format
 * @property {string} output_format
 * @property {{input: string, expected: number, explanation: string}[]} samples
 * @property {{square: boolean, contest: Limits, service: Limits, by_language: LanguageLimits[]}} limits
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
 * @property {{detail: string}[]} warnings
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
 * @property {Pos[]} [differing]
 */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {number} score
 * @property {Frame} frame
 * @property {{label: string, index: number}[]} phases Steps to offer as shortcuts.
 * @property {(stage: StageControls) => Node[]} explain
 * @property {(index: number) => {frame: Frame, at: Pos}} [item] A picked row of the explanation's table.
 */

/** @typedef {{jumpTo: (cell: Pos) => void, pick: (item: number | null) => void}} StageControls */

/**
 * How one puzzle is drawn. It lays out the server's trace, and decides nothing.
 * @template Round
 * @typedef {object} View
 * @property {(game: Game<Round>) => number} stepCount
 * @property {(game: Game<Round>, index: number) => Step} step
 * @property {(round: number, phase: string) => number} stepOf
 * @property {() => {summary: string, legend: [Tile, string][]}} brief
 * @property {(phase: string) => string} phaseName Of a phase of a debug log.
 * @property {(cells: Cells, before: Cells) => Frame} logFrame A board from a debug log, given the last right one.
 * @property {import("./code/starters.js").InputForm} [inputForm] With it, the editor need not wait for the server.
 * @property {(grid: number[][]) => import("./puzzles/shapes.js").Shape} roundsShape Checks a trace that a site has sent.
 * @property {(grid: number[][], rounds: Round[]) => boolean} isTraceOf Whether such a trace starts from this grid.
 * @property {(header: number[]) => number} [highestValue] For editing a cell.
 */

/** @typedef {import("./state/state.js").State} State */
/** @typedef {(action: import("./state/state.js").Action) => void} Dispatch */
/** @typedef {(dispatch: Dispatch) => (state: State, before: State) => void} PageView Sets up a part of the page, and draws it. */

export {};
