//! The fast solver of 16932, which computes the score on rows of bits. It answers every request for
//! a score that needs no trace. `bits.rs` packs the grid, `shapes.rs` labels it, and this file
//! searches for the best flip.
//!
//! **Label runs, not cells.** A row is a few words, and a *run* is a stretch of 1s in it. A run
//! takes the label of the first run that it touches in the row above, or a new label; only its
//! further contacts need the union-find. Take the run's cells that have no 1 above them, and add the
//! run's first bit. The carry stops at the first contact, so one addition finds it for every run of a word:
//!
//! ```text
//! above     . . 1 . 1 . . . .
//! row       1 1 1 1 1 . 1 1 .
//! carry     . . ^ . . . . . ^     a contact, or the cell after a run that has none
//! ```
//!
//! A cell's run is found by counting the run starts before it. A 1 with no neighbour needs no
//! label at all, and a row that repeats the one above shares its runs.
//!
//! **Try few flips.** A flip beside the largest shape scores `largest + 1`. To beat the best so
//! far, a flip must touch (1) a shape of at least `best / 4` cells, and (2) a shape other than the
//! largest of at least `(best - largest) / 3`. Only 0s beside such shapes are tried. If the largest
//! shape is a giant that touches most 0s, condition 2 picks them, and otherwise 1 does. A 0 with too
//! few neighbours to beat the best even with the two largest sizes is skipped as well.

mod bits;
mod shapes;

use multiversion::multiversion;

use self::bits::{BitRows, WORD_BITS, ones};
use self::shapes::{NO_LABEL, ShapeFilter, Shapes};
use crate::error::Result;
use crate::grid::Grid;
use crate::work::Cancel;

/// The most shapes that one flip can join, one on each side.
const MAX_JOINS: u32 = 4;
/// The most shapes that one flip can join besides the largest.
const MAX_OTHER_JOINS: u32 = MAX_JOINS - 1;
/// The largest shape is a giant if the grid has fewer than this many cells for each of its cells.
/// That only chooses the faster of two tests, and never changes the score.
const MAX_CELLS_PER_GIANT_CELL: usize = 32;

/// The score of a grid by the right rules. It is compiled twice, and the version with AVX2 runs
/// where the processor has it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn score(grid: &Grid, cancel: &Cancel) -> Result<u64> {
    let bits = BitRows::new(grid);
    let shapes = Shapes::label(&bits, cancel)?;
    let largest = shapes.largest.size;
    // A grid of 1s has no cell to flip.
    if largest as usize == grid.cells().len() {
        return Ok(largest.into());
    }

    let has_giant = largest as usize > grid.cells().len() / MAX_CELLS_PER_GIANT_CELL;
    let mut best = largest + 1;
    let mut promising = PromisingCells::new(&bits);
    for row in 1..=grid.rows() {
        cancel.check()?;
        // What the other shapes must add to the largest for a flip to be better.
        let needed = best - largest;
        let can_add_enough = |others: &u32| others * shapes.second_size >= needed;
        let Some(fewest_others) = (1..=MAX_OTHER_JOINS).find(can_add_enough) else {
            break;
        };
        // This row and its neighbours equal those one row up, where the same flips were tried.
        if bits.repeats(row) && bits.repeats(row + 1) && bits.repeats(row - 1) {
            continue;
        }
        let wanted = if has_giant {
            ShapeFilter {
                min_size: needed.div_ceil(MAX_OTHER_JOINS),
                except: shapes.largest.label,
            }
        } else {
            ShapeFilter {
                min_size: best.div_ceil(MAX_JOINS),
                except: NO_LABEL,
            }
        };
        for word in 1..=bits.words() {
            let joining = bits.zeros_with_neighbours(row, word, fewest_others + 1);
            if joining == 0 {
                continue;
            }
            promising.advance_to(row, &bits, &shapes, wanted);
            for bit in ones(joining & promising.beside(word)) {
                best = best.max(shapes.flipped_size(&bits, row, word * WORD_BITS + bit));
            }
        }
    }
    Ok(best.into())
}

/// A window of three rows, which marks the cells of the shapes that are large enough to improve on
/// the best flip so far.
struct PromisingCells {
    /// The row in the middle of the window, or 0 before the window is first placed.
    row: usize,
    /// The marks of the row above, of the middle row and of the row below.
    cells: [Vec<u64>; 3],
}

impl PromisingCells {
    fn new(bits: &BitRows) -> Self {
        Self {
            row: 0,
            cells: std::array::from_fn(|_| vec![0; bits.words() + 2]),
        }
    }

    /// Moves the window down until `row` is in its middle.
    #[inline(always)]
    fn advance_to(&mut self, row: usize, bits: &BitRows, shapes: &Shapes, wanted: ShapeFilter) {
        // Rows that were marked for an earlier middle row are kept. The filter only gets stricter,
        // so they may have too many marks, but never too few.
        let new_rows = if self.row == 0 {
            3
        } else {
            (row - self.row).min(3)
        };
        for new_row in row + 2 - new_rows..=row + 1 {
            self.cells.rotate_left(1);
            shapes.mark(bits, new_row, wanted, &mut self.cells[2]);
        }
        self.row = row;
    }

    /// The cells in one word of the middle row that have a marked neighbour.
    #[inline(always)]
    fn beside(&self, word: usize) -> u64 {
        let [above, here, below] = &self.cells;
        above[word] | below[word] | bits::from_left(here, word) | bits::from_right(here, word)
    }
}
