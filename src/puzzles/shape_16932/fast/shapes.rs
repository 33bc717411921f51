//! Labels the shapes of a grid for the fast solver of 16932, and looks up a cell's shape
//! afterwards.
//!
//! The work is done on *runs*, which are stretches of 1s in a row. A row is stored as *words* of 64
//! cells, in which bit 0 is the leftmost cell, so `<< 1` moves cells to the right. An empty word on
//! each side and an empty row above and below form a *border*. A *contact* is a cell of a run that
//! has a run directly above it. The header of `mod.rs` explains the whole idea.
//!
//! [`Shapes::label`] takes these steps:
//!
//! 1. `find_runs` marks where the runs are, and leaves out each 1 that has no neighbour.
//! 2. For each row, `link_row` gives the runs labels and joins the labels that touch. Then
//!    `measure_row` adds the length of each run to its label.
//! 3. `total_sizes` adds up the labels of each shape, and finds the two largest sizes.

use std::hint::select_unpredictable;

use super::bits::{BORDERS_PER_AXIS, BitRows, LAST_BIT, WORD_BITS, from_left, from_right, ones};
use crate::error::Result;
use crate::puzzles::union_find::find_root;
use crate::work::Cancel;

/// The label that no run has. Its size is 0.
pub const NO_LABEL: u32 = 0;

/// The largest shape of a grid.
#[derive(Clone, Copy, Default)]
pub struct LargestShape {
    /// The root of its labels, or [`NO_LABEL`] if it is a lone 1 or there is no shape.
    pub label: u32,
    pub size: u32,
}

/// Selects the shapes of `min_size` cells or more, apart from the one whose root is `except`.
#[derive(Clone, Copy)]
pub struct ShapeFilter {
    pub min_size: u32,
    pub except: u32,
}

/// The labelled shapes of one grid. Runs are numbered from 1 in row-major order.
pub struct Shapes {
    /// The runs in each word of each row, laid out like the words of [`BitRows`].
    words: Vec<RunsInWord>,
    /// The number of words in a row, including its border.
    stride: usize,
    /// The label of each run. Entry 0 belongs to no run.
    labels: Vec<u32>,
    /// Each label's parent in the union-find. After labelling, it is the label's root.
    parent: Vec<u32>,
    /// The number of cells with each label. After labelling, it is the size of the whole shape.
    size: Vec<u32>,
    pub largest: LargestShape,
    /// The size of the second largest shape, or 0 if there is none.
    pub second_size: u32,
}

/// The runs in one word of a row. A 1 that has no neighbour is not in any run.
#[derive(Clone, Copy, Default)]
struct RunsInWord {
    /// The cells that are in a run.
    cells: u64,
    /// The first cell of each run.
    starts: u64,
    /// The number of runs in the whole grid that start before this word.
    runs_before: u32,
}

impl RunsInWord {
    /// The number of the run that holds the given bit, or else of the last run before that bit.
    #[inline(always)]
    fn run_at(self, bit: usize) -> usize {
        let starts_up_to_bit = (self.starts << (LAST_BIT - bit)).count_ones();
        (self.runs_before + starts_up_to_bit) as usize
    }
}

/// Where the runs of one word touch those in the row above.
struct Contacts {
    /// Every cell of a run that has a run directly above it.
    cells: u64,
    /// One bit for each run: its first contact, or the cell after it if it has none.
    first_or_end: u64,
    /// The first cell of each later stretch of contact.
    further: u64,
}

/// Finds a row's contacts from left to right, since a run can go on from one word into the next.
#[derive(Default)]
struct ContactScan {
    /// Whether the previous word ended inside a run that has had no contact yet.
    still_seeking: bool,
    /// It is 1 if the last cell of the previous word was a contact, and otherwise 0.
    in_contact: u64,
}

impl ContactScan {
    /// Finds the contacts in the next word of the row.
    #[inline(always)]
    fn next(&mut self, above: RunsInWord, here: RunsInWord) -> Contacts {
        let cells = above.cells & here.cells;
        let untouched = here.cells & !cells;
        // Adding a run's first bit carries through its untouched cells, and stops on the one after
        // them. With bit 0 on the left, `1110` plus `1000` is `0001`.
        let (sum, overflow) = untouched.overflowing_add(here.starts);
        let (sum, carried_over) = sum.overflowing_add(self.still_seeking.into());
        let first_or_end = sum & !untouched;
        let stretch_starts = cells & !(cells << 1 | self.in_contact);
        *self = Self {
            still_seeking: overflow | carried_over,
            in_contact: cells >> LAST_BIT,
        };
        Contacts {
            cells,
            first_or_end,
            further: stretch_starts & !first_or_end,
        }
    }
}

impl Shapes {
    /// Labels and measures every shape.
    #[inline(always)]
    pub fn label(bits: &BitRows, cancel: &Cancel) -> Result<Self> {
        let stride = bits.words() + BORDERS_PER_AXIS;
        let words = vec![RunsInWord::default(); stride * (bits.rows() + BORDERS_PER_AXIS)];
        let mut shapes = Self {
            words,
            stride,
            labels: vec![NO_LABEL],
            parent: vec![NO_LABEL],
            size: vec![0],
            largest: LargestShape::default(),
            second_size: 0,
        };
        let (runs, lone_cells) = shapes.find_runs(bits);
        shapes.labels.reserve_exact(runs);
        shapes.parent.reserve_exact(runs + 1);
        shapes.size.reserve_exact(runs + 1);

        let mut edges = Vec::new();
        let mut row = 1;
        while row <= bits.rows() {
            cancel.check()?;
            // Equal rows below this one share its runs, so they are handled together with it.
            let repeats = (row + 1..=bits.rows()).take_while(|&next| bits.repeats(next));
            let height = 1 + repeats.count();
            let first_run = shapes.labels.len();
            shapes.link_row(row);
            shapes.measure_row(row, first_run, height as u32, &mut edges);
            row += height;
        }
        shapes.total_sizes(lone_cells);
        Ok(shapes)
    }

    /// Fills `words`. It returns the number of runs, and then the number of 1s with no neighbour.
    #[inline(always)]
    fn find_runs(&mut self, bits: &BitRows) -> (usize, u32) {
        let mut runs = 0;
        let mut lone_cells = 0;
        for row in 1..=bits.rows() {
            let start = row * self.stride;
            if bits.repeats(row) {
                self.words.copy_within(start - self.stride..start, start);
                continue;
            }
            let above = bits.row(row - 1);
            let here = bits.row(row);
            let below = bits.row(row + 1);
            for word in 1..=bits.words() {
                let left = from_left(here, word);
                let has_neighbour = above[word] | below[word] | left | from_right(here, word);
                let cells = here[word] & has_neighbour;
                let starts = cells & !left;
                self.words[start + word] = RunsInWord {
                    cells,
                    starts,
                    runs_before: runs,
                };
                runs += starts.count_ones();
                lone_cells += (here[word] ^ cells).count_ones();
            }
        }
        (runs as usize, lone_cells)
    }

    /// Labels a row's runs, and joins the labels that they bring together.
    #[inline(always)]
    fn link_row(&mut self, row: usize) {
        let two_rows = &self.words[(row - 1) * self.stride..][..2 * self.stride];
        let (above, here) = two_rows.split_at(self.stride);
        let mut next_run = self.labels.len();
        let mut next_label = self.parent.len() as u32;
        // The very last word is the border, so this is the last one that has cells.
        let last_word = here[self.stride - 2];
        self.labels.resize(1 + last_word.run_at(LAST_BIT), NO_LABEL);
        let labels = &mut self.labels[..];

        let mut scan = ContactScan::default();
        for (&above, &here) in above.iter().zip(here) {
            let Contacts {
                cells,
                first_or_end,
                further,
            } = scan.next(above, here);
            // A run takes the label of its first contact, or else a new one. The choice is made
            // without a branch, which would often be mispredicted.
            for bit in ones(first_or_end) {
                let touches = cells >> bit & 1 == 1;
                labels[next_run] =
                    select_unpredictable(touches, labels[above.run_at(bit)], next_label);
                next_label += u32::from(!touches);
                next_run += 1;
            }
            self.parent.extend(self.parent.len() as u32..next_label);

            // Each further contact joins two labels.
            for bit in ones(further) {
                let upper = above.run_at(bit);
                let lower = here.run_at(bit);
                let a = find_root(&mut self.parent, labels[upper]);
                let b = find_root(&mut self.parent, labels[lower]);
                // A parent always has a lower label than its children, which `total_sizes` relies
                // on.
                self.parent[a.max(b) as usize] = a.min(b);
                labels[lower] = a.min(b);
            }
        }
    }

    /// Adds the length of each run in a row to the size of its label, `height` times for as many
    /// equal rows. `edges` is only room to work in.
    #[inline(always)]
    fn measure_row(&mut self, row: usize, first_run: usize, height: u32, edges: &mut Vec<u16>) {
        edges.clear();
        let mut cell_before = 0;
        let words = &self.words[row * self.stride..][..self.stride];
        for (word, runs) in words.iter().enumerate() {
            // A cell that differs from the one on its left starts a run, or comes just after one.
            let changes = runs.cells ^ (runs.cells << 1 | cell_before);
            // A row has at most 10,000 cells, so a column fits in 16 bits.
            edges.extend(ones(changes).map(|bit| (word * WORD_BITS + bit) as u16));
            cell_before = runs.cells >> LAST_BIT;
        }
        self.size.resize(self.parent.len(), 0);
        for (&label, &[start, end]) in self.labels[first_run..].iter().zip(edges.as_chunks().0) {
            self.size[label as usize] += u32::from(end - start) * height;
        }
    }

    /// Turns the sizes of labels into the sizes of shapes, and finds the two largest.
    #[inline(always)]
    fn total_sizes(&mut self, lone_cells: u32) {
        // A parent has a lower label than its children, so it already points at its root.
        for label in 1..self.parent.len() {
            let root = self.parent[self.parent[label] as usize];
            self.parent[label] = root;
            let own = std::mem::take(&mut self.size[label]);
            self.size[root as usize] += own;
        }

        // A lone 1 has no label, but is still a shape of size 1.
        self.largest.size = lone_cells.min(1);
        self.second_size = u32::from(lone_cells > 1);
        for (label, &size) in self.size.iter().enumerate() {
            if size > self.second_size {
                self.second_size = size.min(self.largest.size);
                if size > self.largest.size {
                    self.largest = LargestShape {
                        label: label as u32,
                        size,
                    };
                }
            }
        }

        // Every label gets the size of its whole shape, so a look-up needs no root.
        for label in 1..self.parent.len() {
            self.size[label] = self.size[self.parent[label] as usize];
        }
    }

    /// Writes into `marks` the cells of a row that belong to a shape which passes the filter.
    #[inline(always)]
    pub fn mark(&self, bits: &BitRows, row: usize, filter: ShapeFilter, marks: &mut [u64]) {
        let ShapeFilter { min_size, except } = filter;
        let words = &self.words[row * self.stride..];
        // Whether a chosen run goes on from the previous word.
        let mut carry = false;
        for ((mark, runs), &row_cells) in marks.iter_mut().zip(words).zip(bits.row(row)) {
            // The first cells of the runs that pass. They are collected without a branch, which
            // would often be mispredicted.
            let mut chosen = 0;
            let labels = &self.labels[runs.runs_before as usize + 1..];
            for (bit, &label) in ones(runs.starts).zip(labels) {
                let is_other = self.parent[label as usize] != except;
                let is_large = self.size[label as usize] >= min_size;
                chosen |= u64::from(is_other & is_large) << bit;
            }
            // Adding its first bit to a run clears the whole run: with bit 0 on the left, `0110` plus
            // `0100` is `0001`. So the cells that the sum has lost are those of the chosen runs.
            let (sum, overflow) = runs.cells.overflowing_add(chosen | u64::from(carry));
            carry = overflow;
            let chosen_runs = runs.cells & !sum;
            let lone_cells = if min_size <= 1 {
                row_cells ^ runs.cells
            } else {
                0
            };
            *mark = chosen_runs | lone_cells;
        }
    }

    /// The size of the shape that flipping a 0 makes. The position includes the border, so the
    /// grid's first cell is at row 1 and column 64.
    #[inline(always)]
    pub fn flipped_size(&self, bits: &BitRows, row: usize, col: usize) -> u32 {
        let neighbours = [
            (row - 1, col),
            (row, col - 1),
            (row, col + 1),
            (row + 1, col),
        ];
        let mut seen = [NO_LABEL; 4];
        let mut total = 1;
        // The loop has no branches, because a random grid would make them unpredictable. A
        // neighbour outside every run gets `NO_LABEL`, whose size is 0.
        for (side, (row, col)) in neighbours.into_iter().enumerate() {
            let word = col / WORD_BITS;
            let bit = col % WORD_BITS;
            let runs = self.words[row * self.stride + word];
            let in_run = runs.cells >> bit & 1 == 1;
            let label = select_unpredictable(in_run, self.labels[runs.run_at(bit)], NO_LABEL);
            let root = self.parent[label as usize];
            let is_new = seen.iter().fold(true, |new, &other| new & (other != root));
            total += u32::from(is_new) * self.size[root as usize];
            let lone_cells = bits.row(row)[word] ^ runs.cells;
            total += (lone_cells >> bit & 1) as u32;
            seen[side] = root;
        }
        total
    }
}
