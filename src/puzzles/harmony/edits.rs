//! Changes to a picture that the test engine tries when it builds a probe.
//!
//! To test a condition such as "wrong only when a rotation changes the cross", the engine needs
//! pictures in which the cross does not change. Random pictures hardly ever have that property, so
//! these edits give it to them.

use super::rules::Part;
use crate::grid::{Grid, Pos};
use crate::puzzles::GridEdit;

/// Every edit of harmony. The engine picks one by its index, so their order must not change.
pub const EDITS: &[GridEdit] = &[
    |_, grid| made_symmetric(grid, Part::Cross),
    |_, grid| made_symmetric(grid, Part::Squares),
    |_, grid| made_symmetric(&made_symmetric(grid, Part::Cross), Part::Squares),
    |random, grid| {
        let value = *random.pick(grid.cells());
        repainted(grid, Part::Squares, |_| value)
    },
];

/// Makes the cross, or each square, look the same however it is turned or mirrored. All the cells
/// that a turn or a mirror can exchange copy the same one of them.
pub fn made_symmetric(grid: &Grid, part: Part) -> Grid {
    // The side of the area that turns as one: the whole picture for the cross, or one square.
    let side = match part {
        Part::Cross => grid.rows(),
        Part::Squares => grid.rows() / 2,
    };
    repainted(grid, part, |pos| {
        // The cell's position inside its area. The areas start `side + 1` cells apart.
        let row = pos.row() % (side + 1);
        let col = pos.col() % (side + 1);
        let top = pos.row() - row;
        let left = pos.col() - col;

        // Turns and mirrors keep a cell's two distances to the nearest edges, but may swap them.
        let vertical = row.min(side - 1 - row);
        let horizontal = col.min(side - 1 - col);
        grid[(
            top + vertical.min(horizontal),
            left + vertical.max(horizontal),
        )]
    })
}

/// A copy of the picture in which `paint` gives the cells of one part their values.
fn repainted(grid: &Grid, part: Part, paint: impl Fn(Pos) -> i8) -> Grid {
    let mut repainted = grid.clone();
    for pos in part.positions(grid) {
        repainted[pos] = paint(pos);
    }
    repainted
}
