//! The four edges and the four corners of a grid.
//!
//! A loop that is off by one goes wrong there. So each puzzle's `suite.rs` has cases in which the
//! answer depends on one cell of each [`Border`].

use crate::grid::{Pos, Size};
use crate::puzzles::random::Random;

/// One corner, or one edge without its corners.
#[derive(Clone, Copy)]
pub struct Border {
    /// The name of the border in the ids of cases.
    pub name: &'static str,
    row: AxisPart,
    col: AxisPart,
}

/// Every border, in row-major order.
pub const BORDERS: [Border; 8] = {
    use AxisPart::{First, Inner, Last};
    [
        Border::new("top-left", First, First),
        Border::new("top", First, Inner),
        Border::new("top-right", First, Last),
        Border::new("left", Inner, First),
        Border::new("right", Inner, Last),
        Border::new("bottom-left", Last, First),
        Border::new("bottom", Last, Inner),
        Border::new("bottom-right", Last, Last),
    ]
};

impl Border {
    const fn new(name: &'static str, row: AxisPart, col: AxisPart) -> Self {
        Self { name, row, col }
    }

    pub fn is_corner(self) -> bool {
        self.row != AxisPart::Inner && self.col != AxisPart::Inner
    }

    /// Whether a cell is on this border, in a grid of at least 3×3 cells.
    pub fn contains(self, pos: Pos, size: Size) -> bool {
        self.row == AxisPart::of(pos.row(), size.rows)
            && self.col == AxisPart::of(pos.col(), size.cols)
    }

    /// Chooses a random cell of this border, in a grid of at least 3×3 cells.
    pub fn pick(self, random: &mut Random, rows: usize, cols: usize) -> Pos {
        let row = self.row.pick(random, rows);
        let col = self.col.pick(random, cols);
        Pos::new(row, col)
    }
}

/// Which of a grid's rows, or which of its columns, a border lies in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AxisPart {
    First,
    /// Any but the first and the last.
    Inner,
    Last,
}

impl AxisPart {
    fn of(index: usize, length: usize) -> Self {
        if index == 0 {
            Self::First
        } else if index == length - 1 {
            Self::Last
        } else {
            Self::Inner
        }
    }

    fn pick(self, random: &mut Random, length: usize) -> usize {
        // The number is drawn even where it is not used. The pinned cases depend on that.
        let inner = random.between(1, length - 2);
        match self {
            Self::First => 0,
            Self::Inner => inner,
            Self::Last => length - 1,
        }
    }
}
