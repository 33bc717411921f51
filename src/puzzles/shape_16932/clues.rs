//! The simple kinds of input of 16932, which the test engine uses to explain a failure that no known
//! mistake fits.

use crate::grid::{Grid, Pos, SIDES};
use crate::i18n::Text;
use crate::puzzles::SimpleKind;
use crate::puzzles::Step::Joining;
use crate::puzzles::random::Random;

/// The simple kinds, the simplest first. In both, a flood fill has nothing to do.
pub const SIMPLE_KINDS: &[SimpleKind] = &[
    SimpleKind {
        id: "single-one",
        steps: &[Joining],
        when: Text("the grid has only one 1", "1이 하나뿐일"),
        draw: |random| lone_cells_around_a_zero(random, 1),
    },
    SimpleKind {
        id: "lone-cells",
        steps: &[Joining],
        when: Text(
            "there are only four shapes of one cell, around one 0",
            "한 칸짜리 모양 네 개가 0 하나를 둘러싸고 있을",
        ),
        draw: |random| lone_cells_around_a_zero(random, SIDES.len()),
    },
];

/// Draws a square of 0s, in which this many of one inner cell's neighbours are 1.
fn lone_cells_around_a_zero(random: &mut Random, count: usize) -> Grid {
    let side = random.between(3, 6);
    let mut grid = Grid::filled(side, side, 0);
    let centre = Pos::new(random.between(1, side - 2), random.between(1, side - 2));
    for neighbour in grid.neighbours(centre, SIDES).take(count) {
        grid[neighbour] = 1;
    }
    grid
}
