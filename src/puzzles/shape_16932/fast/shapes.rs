//! Labelling the runs of a grid, and looking a cell's shape up afterwards.

use std::hint::select_unpredictable;

use super::bits::{BitRows, from_left, from_right, ones};
use crate::error::Result;
use crate::puzzles::union_find::find_root;
use crate::work::Cancel;

#[derive(Clone, Copy, Default)]
pub struct LargestShape {
    pub label: u32,
    pub size: u32,
}

/// The shapes of `least_size` cells or more, apart from the one with the label `except`.
#[derive(Clone, Copy)]
pub struct ShapeFilter {
    pub min_size: u32,
    pub except: u32,
}

pub struct Shapes {
    /// For each word of each row, laid out like the bits.
    words: Vec<RunsInWord>,
    stride: usize,
    /// Each run's label. Entry 0 belongs to no run.
    labels: Vec<u32>,
    /// After labelling, each label's root.
    parent: Vec<u32>,
    /// After labelling, the size of each label's whole shape.
    size: Vec<u32>,
    pub largest: LargestShape,
    pub second_size: u32,
}

/// The runs in one word. Lone 1s are not among them.
#[derive(Clone, Copy, Default)]
struct RunsInWord {
    cells: u64,
    starts: u64,
    /// The runs of the whole grid that start before this word.
    before: u32,
}

impl RunsInWord {
    /// The run that holds the given bit, or else the last one before it.
    #[inline(always)]
    fn at(self, bit: usize) -> usize {
        (self.before + (self.starts << (63 - bit)).count_ones()) as usize
    }
}

/// Where the runs of one word touch those in the row above.
struct Contacts {
    /// Every cell with a run above it.
    cells: u64,
    /// One bit for each run: its first contact, or the cell after it if it has none.
    first_or_end: u64,
    /// The first cell of each later stretch of contact.
    further: u64,
}

/// Finds a row's contacts from left to right, since a run can go on from one word into the next.
#[derive(Default)]
struct ContactScan {
    still_seeking: bool,
    in_contact: u64,
}

impl ContactScan {
    #[inline(always)]
    fn next(&mut self, above: RunsInWord, here: RunsInWord) -> Contacts {
        let cells = above.cells & here.cells;
        let untouched = here.cells & !cells;
        // Adding a run's first bit carries through its untouched cells, and stops on the one after them.
        let (sum, overflow) = untouched.overflowing_add(here.starts);
        let (sum, carried_over) = sum.overflowing_add(self.still_seeking.into());
        let first_or_end = sum & !untouched;
        let stretch_starts = cells & !(cells << 1 | self.in_contact);
        *self = Self {
            still_seeking: overflow | carried_over,
            in_contact: cells >> 63,
        };
        Contacts {
            cells,
            first_or_end,
            further: stretch_starts & !first_or_end,
        }
    }
}

impl Shapes {
    #[inline(always)]
    pub fn label(bits: &BitRows, cancel: &Cancel) -> Result<Self> {
        let stride = bits.words() + 2;
        let words = vec![RunsInWord::default(); stride * (bits.rows() + 2)];
        let mut shapes = Self {
            words,
            stride,
            labels: vec![0],
            parent: vec![0],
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
            let height = 1
                + (row + 1..=bits.rows())
                    .take_while(|&next| bits.repeats(next))
                    .count();
            let first_run = shapes.labels.len();
            shapes.link_row(row);
            shapes.measure_row(row, first_run, height as u32, &mut edges);
            row += height;
        }
        shapes.total_sizes(lone_cells);
        Ok(shapes)
    }

    /// Fills `words`, and counts the runs and the lone 1s.
    #[inline(always)]
    fn find_runs(&mut self, bits: &BitRows) -> (usize, u32) {
        let (mut runs, mut lone_cells) = (0, 0);
        for row in 1..=bits.rows() {
            let start = row * self.stride;
            if bits.repeats(row) {
                self.words.copy_within(start - self.stride..start, start);
                continue;
            }
            let (above, here, below) = (bits.row(row - 1), bits.row(row), bits.row(row + 1));
            for word in 1..=bits.words() {
                let left = from_left(here, word);
                let cells =
                    here[word] & (above[word] | below[word] | left | from_right(here, word));
                let starts = cells & !left;
                self.words[start + word] = RunsInWord {
                    cells,
                    starts,
                    before: runs,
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
        let (above, here) =
            self.words[(row - 1) * self.stride..][..2 * self.stride].split_at(self.stride);
        let (mut next_run, mut next_label) = (self.labels.len(), self.parent.len() as u32);
        self.labels.resize(1 + here[self.stride - 2].at(63), 0);
        let labels = &mut self.labels[..];

        let mut scan = ContactScan::default();
        for (&above, &here) in above.iter().zip(here) {
            let Contacts {
                cells,
                first_or_end,
                further,
            } = scan.next(above, here);
            // A run takes the label of its first contact, or else a new one.
            for bit in ones(first_or_end) {
                let touches = cells >> bit & 1 == 1;
                labels[next_run] = select_unpredictable(touches, labels[above.at(bit)], next_label);
                next_label += u32::from(!touches);
                next_run += 1;
            }
            self.parent.extend(self.parent.len() as u32..next_label);

            // Each further contact joins two labels.
            for bit in ones(further) {
                let (upper, lower) = (above.at(bit), here.at(bit));
                let (a, b) = (
                    find_root(&mut self.parent, labels[upper]),
                    find_root(&mut self.parent, labels[lower]),
                );
                // Parents stay below their children, which `total_sizes` relies on.
                self.parent[a.max(b) as usize] = a.min(b);
                labels[lower] = a.min(b);
            }
        }
    }

    /// Adds the cells of a row that stands `height` times to its runs' labels.
    #[inline(always)]
    fn measure_row(&mut self, row: usize, first_run: usize, height: u32, edges: &mut Vec<u16>) {
        edges.clear();
        let mut cell_before = 0;
        for (word, runs) in self.words[row * self.stride..][..self.stride]
            .iter()
            .enumerate()
        {
            edges.extend(
                ones(runs.cells ^ (runs.cells << 1 | cell_before))
                    .map(|bit| (word * 64 + bit) as u16),
            );
            cell_before = runs.cells >> 63;
        }
        self.size.resize(self.parent.len(), 0);
        for (&label, &[start, end]) in self.labels[first_run..].iter().zip(edges.as_chunks().0) {
            self.size[label as usize] += u32::from(end - start) * height;
        }
    }

    #[inline(always)]
    fn total_sizes(&mut self, lone_cells: u32) {
        for label in 1..self.parent.len() {
            let root = self.parent[self.parent[label] as usize];
            self.parent[label] = root;
            let own = std::mem::take(&mut self.size[label]);
            self.size[root as usize] += own;
        }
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
        for label in 1..self.parent.len() {
            self.size[label] = self.size[self.parent[label] as usize];
        }
    }

    /// Marks the row's cells that belong to a wanted shape.
    #[inline(always)]
    pub fn mark(
        &self,
        bits: &BitRows,
        row: usize,
        ShapeFilter { min_size, except }: ShapeFilter,
        marks: &mut [u64],
    ) {
        let mut carry = false;
        for ((mark, runs), &all) in marks
            .iter_mut()
            .zip(&self.words[row * self.stride..])
            .zip(bits.row(row))
        {
            let mut chosen = 0;
            for (bit, &label) in ones(runs.starts).zip(&self.labels[runs.before as usize + 1..]) {
                let other = self.parent[label as usize] != except;
                chosen |= u64::from(other & (self.size[label as usize] >= min_size)) << bit;
            }
            // Adding its first bit to a run clears the whole run.
            let (sum, overflow) = runs.cells.overflowing_add(chosen | u64::from(carry));
            carry = overflow;
            *mark = runs.cells & !sum | if min_size <= 1 { all ^ runs.cells } else { 0 };
        }
    }

    /// The size of the shape that changing a 0 makes. `place` counts bits from the row's border.
    #[inline(always)]
    pub fn flipped_size(&self, bits: &BitRows, row: usize, place: usize) -> u32 {
        let mut seen = [0; 4];
        let mut total = 1;
        for (side, (row, place)) in [
            (row - 1, place),
            (row, place - 1),
            (row, place + 1),
            (row + 1, place),
        ]
        .into_iter()
        .enumerate()
        {
            let (word, bit) = (place / 64, place % 64);
            let runs = self.words[row * self.stride + word];
            // Without branches, which noise would mispredict. Label 0 has no cells.
            let in_run = runs.cells >> bit & 1 == 1;
            let root =
                self.parent[select_unpredictable(in_run, self.labels[runs.at(bit)], 0) as usize];
            let is_new = seen.iter().fold(true, |new, &other| new & (other != root));
            total += u32::from(is_new) * self.size[root as usize];
            total += ((bits.row(row)[word] ^ runs.cells) >> bit & 1) as u32;
            seen[side] = root;
        }
        total
    }
}
