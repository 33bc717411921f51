//! Checks a logged grid as a labelling of regions, whatever numbers the program uses as labels.
//!
//! A labelling is right if two cells share a symbol exactly when they share a region. But programs
//! print many other tables of the same size, and those must not be blamed as wrong labellings:
//!
//! ```text
//! picture    right      also right   sizes      visited    wrong (a split)
//! 1 1 0 1    1 1 0 2    7 7 0 5      2 2 0 1    1 1 0 1    1 2 0 3
//! ```
//!
//! [`hash`] recognises a right labelling, and [`look`] says what any other grid seems to be. In this
//! module a *label* is a number in the right labelling, and a *symbol* is what the log has.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::hash::renamed_hash;
use super::log::MIN_NUMBER;
use crate::grid::{Grid, Pos};

/// The label of a cell that is in no region.
const NO_REGION: u32 = 0;
/// A grid is near to the right labelling if at most one in this many cells of the regions is wrong.
const CELLS_PER_MISFIT: usize = 3;

/// What a grid that is not the right labelling seems to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LabelMatch {
    /// It holds visited marks, sizes, distances or anything else that is not a labelling.
    Other,
    /// It is right as far as it goes, but some cells have no label yet.
    Unfinished,
    /// It splits or merges regions. Labels that count up leave little doubt that they are labels.
    Wrong { counts_up: bool },
    /// It has labels that count up, but they are those of some other picture.
    Unrelated,
}

/// A hash that is the same for all ways to number the right regions. It ignores the cells that are
/// in no region.
pub fn hash(right: &Grid<u32>, symbols: impl Iterator<Item = i32>) -> u64 {
    let cells = symbols.zip(right.cells());
    let in_regions = cells.filter(|&(_, &label)| label != NO_REGION);
    renamed_hash(in_regions.map(|(symbol, _)| symbol))
}

/// Says what a logged grid seems to be, given that it is not the right labelling of `picture`.
pub fn look(right: &Grid<u32>, picture: &Grid, symbols: &[i32]) -> LabelMatch {
    if background_misfits(right, symbols) > 0 {
        return LabelMatch::Other;
    }
    let grid = Comparison {
        right,
        picture,
        symbols,
        background: outside_regions(right, symbols).next(),
    };
    let marked = grid.overlaps(|cell| !grid.is_blank(cell.symbol));
    if marked.are_sizes() && !grid.starts_with_label_one() {
        return LabelMatch::Other;
    }
    if marked.is_one_to_one() {
        return LabelMatch::Unfinished;
    }
    let has_one_visited_mark = marked.symbols == 1;
    if has_one_visited_mark || grid.is_picture_being_overwritten() {
        return LabelMatch::Other;
    }
    grid.look_at_finished_grid()
}

/// Whether a grid gives each cell the size of its region.
pub fn is_table_of_sizes(right: &Grid<u32>, symbols: &[i32]) -> bool {
    let in_regions = pairs(right, symbols).filter(|pair| pair.label != NO_REGION);
    let overlaps = Overlaps::of(in_regions);
    let is_size = |overlap: &Overlap| overlap.pair.symbol == overlap.cells as i32;
    !overlaps.splits_a_region() && overlaps.list.iter().all(is_size)
}

/// Counts the cells in no region whose symbol differs from that of the first such cell.
pub fn background_misfits(right: &Grid<u32>, symbols: &[i32]) -> usize {
    let background = outside_regions(right, symbols).next();
    outside_regions(right, symbols)
        .filter(|&symbol| Some(symbol) != background)
        .count()
}

/// Yields the symbols of the cells that are in no region.
fn outside_regions(right: &Grid<u32>, symbols: &[i32]) -> impl Iterator<Item = i32> {
    let outside = pairs(right, symbols).filter(|pair| pair.label == NO_REGION);
    outside.map(|pair| pair.symbol)
}

/// Finds the cells that do not have the symbol of their region.
///
/// Each region gets a symbol of its own. The pairs that share the most cells are matched first, so
/// that a stray cell is blamed and not the rest of its region.
pub fn misfits(right: &Grid<u32>, symbols: &[i32]) -> Vec<Pos> {
    let in_regions = pairs(right, symbols).filter(|pair| pair.label != NO_REGION);
    let mut overlaps = Overlaps::of(in_regions).list;
    overlaps.sort_by_key(|overlap| Reverse(overlap.cells));
    let mut symbols_by_label = HashMap::new();
    let mut used_symbols = HashSet::new();
    for Overlap { pair, .. } in overlaps {
        if !symbols_by_label.contains_key(&pair.label) && used_symbols.insert(pair.symbol) {
            symbols_by_label.insert(pair.label, pair.symbol);
        }
    }
    let is_misfit = |pair: Pair| {
        pair.label != NO_REGION && symbols_by_label.get(&pair.label) != Some(&pair.symbol)
    };
    let cells = right.positions().zip(pairs(right, symbols));
    cells
        .filter_map(|(pos, pair)| is_misfit(pair).then_some(pos))
        .collect()
}

/// A logged grid, together with the right labelling and the picture whose regions it labels.
struct Comparison<'a> {
    right: &'a Grid<u32>,
    picture: &'a Grid,
    symbols: &'a [i32],
    /// The symbol of the cells in no region, if there are such cells.
    background: Option<i32>,
}

/// One cell of a region, as each of the three grids of a [`Comparison`] has it.
#[derive(Clone, Copy)]
struct RegionCell {
    label: u32,
    symbol: i32,
    picture_value: i8,
}

impl RegionCell {
    fn differs_from_picture(&self) -> bool {
        self.symbol != i32::from(self.picture_value)
    }
}

impl Comparison<'_> {
    /// Yields the cells that are in a region, in reading order.
    fn region_cells(&self) -> impl Iterator<Item = RegionCell> {
        let cells = pairs(self.right, self.symbols).zip(self.picture.cells());
        let cells = cells.map(|(Pair { label, symbol }, &picture_value)| RegionCell {
            label,
            symbol,
            picture_value,
        });
        cells.filter(|cell| cell.label != NO_REGION)
    }

    /// How labels and symbols overlap in those cells of the regions that pass a test.
    fn overlaps(&self, is_wanted: impl Fn(&RegionCell) -> bool) -> Overlaps {
        let cells = self.region_cells().filter(is_wanted);
        Overlaps::of(cells.map(|RegionCell { label, symbol, .. }| Pair { label, symbol }))
    }

    /// Whether programs print this symbol for a cell that has no label yet.
    fn is_blank(&self, symbol: i32) -> bool {
        matches!(symbol, ..MIN_NUMBER | -1 | 0) || Some(symbol) == self.background
    }

    /// Yields the symbol of each region cell that equals a region cell to its left or above it.
    fn symbols_shared_by_neighbours(&self) -> impl Iterator<Item = i32> {
        let cols = self.right.cols();
        let labels = self.right.cells();
        let agree = move |a: usize, b: usize| {
            labels[a] != NO_REGION && labels[b] != NO_REGION && self.symbols[a] == self.symbols[b]
        };
        let is_shared = move |&cell: &usize| {
            let equals_left = !cell.is_multiple_of(cols) && agree(cell - 1, cell);
            equals_left || (cell >= cols && agree(cell - cols, cell))
        };
        let shared = (0..self.symbols.len()).filter(is_shared);
        shared.map(|cell| self.symbols[cell])
    }

    /// Whether the grid starts with a 1 that cannot be a size. Labels from 1 can look like sizes by
    /// chance, but on a background a region of size 1 has no neighbour.
    fn starts_with_label_one(&self) -> bool {
        let first = self.region_cells().next();
        let mut shared = self.symbols_shared_by_neighbours();
        self.background.is_some()
            && first.is_some_and(|cell| cell.symbol == 1)
            && shared.any(|symbol| symbol == 1)
    }

    /// Whether the program seems to write labels or visited marks into the picture itself. It goes
    /// through the regions in order, and the cells still to come keep the picture's values.
    fn is_picture_being_overwritten(&self) -> bool {
        let first = self.region_cells().next();
        if !first.is_some_and(|cell| cell.differs_from_picture()) {
            return false;
        }
        let changed = self.overlaps(RegionCell::differs_from_picture);
        let has_visited_marks = changed.symbols == 1 && changed.labels > 1;

        // Labels count from 1. So if no region was skipped, the highest label equals their number.
        let highest_label = changed.list.last().map(|last| last.pair.label as usize);
        let is_in_order = highest_label == Some(changed.labels);
        let finished = self.overlaps(|cell| (cell.label as usize) < changed.labels);
        has_visited_marks || (is_in_order && changed.is_one_to_one() && finished.is_one_to_one())
    }

    /// Says what the grid seems to be if every symbol in it is taken as final.
    fn look_at_finished_grid(&self) -> LabelMatch {
        let all = self.overlaps(|_| true);
        let counts_up = counts_up(self.region_cells().map(|cell| cell.symbol));
        let misfit_count = misfits(self.right, self.symbols).len();
        let is_near = CELLS_PER_MISFIT * misfit_count <= self.region_cells().count();
        // An order of visits, or a distance, is never the same in two cells side by side. But if
        // nearly all regions are single cells, the same is true of labels that split the others.
        if all.splits_a_region() && self.symbols_shared_by_neighbours().next().is_none() {
            return if counts_up && is_near {
                LabelMatch::Wrong { counts_up: false }
            } else {
                LabelMatch::Other
            };
        }
        if counts_up && !is_near && all.splits_a_region() && all.merges_regions() {
            LabelMatch::Unrelated
        } else if counts_up || is_near {
            LabelMatch::Wrong { counts_up }
        } else {
            LabelMatch::Other
        }
    }
}

/// Whether some symbols first appear in an order such as 2, 3, 4 or -1, -2, -3.
fn counts_up(symbols: impl Iterator<Item = i32>) -> bool {
    let mut seen = HashSet::new();
    let symbols = symbols.map(i64::from);
    let firsts: Vec<i64> = symbols.filter(|&symbol| seen.insert(symbol)).collect();
    let go_by = |step: i64| firsts.windows(2).all(|two| two[1] - two[0] == step);
    go_by(1) || go_by(-1)
}

/// The right label and the logged symbol of one cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    label: u32,
    symbol: i32,
}

/// Yields the pair of each cell, in reading order.
fn pairs(right: &Grid<u32>, symbols: &[i32]) -> impl Iterator<Item = Pair> {
    let cells = right.cells().iter().zip(symbols);
    cells.map(|(&label, &symbol)| Pair { label, symbol })
}

/// A label and a symbol, and the number of cells that have both.
struct Overlap {
    pair: Pair,
    cells: u32,
}

/// Which labels meet which symbols in some set of cells.
struct Overlaps {
    /// Each pair that occurs, sorted by label.
    list: Vec<Overlap>,
    /// The number of different labels.
    labels: usize,
    /// The number of different symbols.
    symbols: usize,
}

impl Overlaps {
    fn of(cells: impl Iterator<Item = Pair>) -> Self {
        let mut cells: Vec<Pair> = cells.collect();
        cells.sort_unstable();
        let overlap = |same: &[Pair]| Overlap {
            pair: same[0],
            cells: same.len() as u32,
        };
        let list: Vec<Overlap> = cells.chunk_by(PartialEq::eq).map(overlap).collect();
        let mut symbols: Vec<i32> = list.iter().map(|overlap| overlap.pair.symbol).collect();
        symbols.sort_unstable();
        symbols.dedup();
        Self {
            labels: list.chunk_by(|a, b| a.pair.label == b.pair.label).count(),
            symbols: symbols.len(),
            list,
        }
    }

    /// Whether the symbols could be the sizes of the regions of some picture. For example, the
    /// cells that say 3 must then come in threes.
    fn are_sizes(&self) -> bool {
        let mut cells_by_symbol: HashMap<i32, u32> = HashMap::new();
        for overlap in &self.list {
            *cells_by_symbol.entry(overlap.pair.symbol).or_default() += overlap.cells;
        }
        let mut totals = cells_by_symbol.into_iter();
        totals.all(|(symbol, cells)| symbol > 0 && cells.is_multiple_of(symbol as u32))
    }

    /// Whether some region has more than one symbol.
    fn splits_a_region(&self) -> bool {
        self.list.len() > self.labels
    }

    /// Whether some symbol is in more than one region.
    fn merges_regions(&self) -> bool {
        self.list.len() > self.symbols
    }

    fn is_one_to_one(&self) -> bool {
        !self.splits_a_region() && !self.merges_regions()
    }
}
