//! Makes one random change to a grid. A climb calls this for each of its steps.
//!
//! The result has a valid size, but may be outside the contest limits in other ways.

use crate::grid::{Grid, Size};
use crate::input::Format;
use crate::puzzles::Puzzle;
use crate::puzzles::random::Random;

/// How often, in percent, a new value is taken from the grid itself, so that groups tend to grow.
const OWN_VALUE_PERCENT: usize = 70;

/// A kind of change.
#[derive(Clone, Copy)]
enum Change {
    PaintCell,
    PaintRectangle,
    /// Every cell of one value gets another value.
    ReplaceValue,
    Turn,
    Transpose,
    /// A row or a column is doubled or removed.
    Resize,
    /// One of the puzzle's own edits.
    Edit,
}

/// Each kind of change with its share of all changes.
const SHARES: [(Change, usize); 7] = [
    (Change::PaintCell, 10),
    (Change::PaintRectangle, 4),
    (Change::ReplaceValue, 1),
    (Change::Turn, 1),
    (Change::Transpose, 1),
    (Change::Resize, 3),
    (Change::Edit, 4),
];

/// Returns a copy of the grid with one random change.
pub fn changed(puzzle: &Puzzle, grid: &Grid, random: &mut Random) -> Grid {
    let value = any_value(&puzzle.format, grid, random);
    match any_change(puzzle, random) {
        Change::PaintCell => painted(grid, Size::square(1), value, random),
        Change::PaintRectangle => {
            let rows = random.between(1, grid.rows().div_ceil(2));
            let cols = random.between(1, grid.cols().div_ceil(2));
            painted(grid, Size::new(rows, cols), value, random)
        }
        Change::ReplaceValue => {
            let replaced = *random.pick(grid.cells());
            grid.map(|cell| if cell == replaced { value } else { cell })
        }
        Change::Turn => grid.turned_clockwise(),
        Change::Transpose => grid.transposed(),
        Change::Resize => resized(&puzzle.format, grid, random),
        Change::Edit => random.pick(puzzle.edits)(random, grid),
    }
}

fn any_change(puzzle: &Puzzle, random: &mut Random) -> Change {
    let mut choices = Vec::new();
    for (change, share) in SHARES {
        if !matches!(change, Change::Edit) || !puzzle.edits.is_empty() {
            choices.extend(std::iter::repeat_n(change, share));
        }
    }
    *random.pick(&choices)
}

fn any_value(format: &Format, grid: &Grid, random: &mut Random) -> i8 {
    if random.chance(OWN_VALUE_PERCENT) {
        *random.pick(grid.cells())
    } else {
        *random.pick(&Vec::from_iter(format.contest.values.clone()))
    }
}

/// Paints a rectangle at a random place. The part that lies outside the grid is left out.
fn painted(grid: &Grid, rectangle: Size, value: i8, random: &mut Random) -> Grid {
    let top = random.below(grid.rows());
    let left = random.below(grid.cols());
    let rows = top..top + rectangle.rows;
    let cols = left..left + rectangle.cols;
    Grid::from_fn(grid.rows(), grid.cols(), |row, col| {
        if rows.contains(&row) && cols.contains(&col) {
            value
        } else {
            grid[(row, col)]
        }
    })
}

/// Makes the grid one step larger or smaller. A square changes in both directions at once.
fn resized(format: &Format, grid: &Grid, random: &mut Random) -> Grid {
    let grows = random.chance(50);
    let changes_rows = format.is_square() || random.chance(50);
    let changes_cols = format.is_square() || !changes_rows;
    let mut kept_lines = |length: usize, changes: bool| {
        let mut lines: Vec<usize> = (0..length).collect();
        if changes && (grows || length > format.side_step()) {
            for _ in 0..format.side_step() {
                let line = random.below(lines.len());
                if grows {
                    lines.insert(line, lines[line]);
                } else {
                    lines.remove(line);
                }
            }
        }
        lines
    };
    let rows = kept_lines(grid.rows(), changes_rows);
    let cols = kept_lines(grid.cols(), changes_cols);
    grid.picked(&rows, &cols)
}
