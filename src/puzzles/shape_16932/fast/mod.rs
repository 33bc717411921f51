//! The score of 16932 on bit rows.
//!
//! **Label runs, not cells.** A row is a few words, and a *run* is a stretch of 1s in it. A run
//! takes the label of the first run that it touches in the row above, or a new label; only its
//! further contacts need the union-find. Adding a run's first bit to its untouched cells carries
//! exactly as far as that first contact, so one addition finds them for a whole word:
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
//! far, a flip must touch a shape of `best / 4` cells or more, and also one besides the largest of
//! `(best - largest) / 3` or more. Only 0s beside such shapes are tried: by the second test if the
//! largest shape is a giant that touches most of them, and otherwise by the first. A 0 with too
//! few neighbours to beat the best even with the two largest sizes is skipped as well.

mod bits;
mod shapes;

use multiversion::multiversion;

use self::bits::{BitRows, ones};
use self::shapes::{ShapeFilter, Shapes};
use crate::error::Result;
use crate::grid::Grid;
use crate::work::Cancel;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn score(grid: &Grid, cancel: &Cancel) -> Result<u64> {
    let bits = BitRows::new(grid);
    let shapes = Shapes::label(&bits, cancel)?;
    let largest = shapes.largest.size;
    if largest as usize == grid.cells().len() {
        return Ok(largest.into());
    }

    let giant = largest as usize > grid.cells().len() / 32;
    let mut best = largest + 1;
    let mut promising = PromisingCells::new(&bits);
    for row in 1..=grid.rows() {
        cancel.check()?;
        // What the other shapes must add to the largest for a flip to be better.
        let needed = best - largest;
        let Some(fewest_others) = (1..=3).find(|others| others * shapes.second_size >= needed)
        else {
            break;
        };
        if bits.repeats(row) && bits.repeats(row + 1) && bits.repeats(row - 1) {
            continue;
        }
        let wanted = if giant {
            ShapeFilter {
                min_size: needed.div_ceil(3),
                except: shapes.largest.label,
            }
        } else {
            ShapeFilter {
                min_size: best.div_ceil(4),
                except: 0,
            }
        };
        for word in 1..=bits.words() {
            let joining = bits.zeros_with_neighbours(row, word, fewest_others + 1);
            if joining == 0 {
                continue;
            }
            promising.advance_to(row, &bits, &shapes, wanted);
            for bit in ones(joining & promising.beside(word)) {
                best = best.max(shapes.flipped_size(&bits, row, (word << 6) + bit));
            }
        }
    }
    Ok(best.into())
}

/// For three rows, the cells of the shapes that are large enough to improve on the best flip.
struct PromisingCells {
    /// The row in the middle, or 0 before the first.
    row: usize,
    cells: [Vec<u64>; 3],
}

impl PromisingCells {
    fn new(bits: &BitRows) -> Self {
        Self {
            row: 0,
            cells: std::array::from_fn(|_| vec![0; bits.words() + 2]),
        }
    }

    #[inline(always)]
    fn advance_to(&mut self, row: usize, bits: &BitRows, shapes: &Shapes, wanted: ShapeFilter) {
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

    #[inline(always)]
    fn beside(&self, word: usize) -> u64 {
        let [above, here, below] = &self.cells;
        above[word] | below[word] | bits::from_left(here, word) | bits::from_right(here, word)
    }
}
