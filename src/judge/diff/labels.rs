//! Checking a printed grid as a labelling of regions, whatever numbers it uses.

use std::collections::{HashMap, HashSet};

use super::hash::renamed_hash;
use super::log::MIN_NUMBER;
use crate::grid::{Grid, Pos};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LabelMatch {
    /// Visited marks, sizes, distances or anything else.
    Other,
    /// Right as far as it goes.
    Unfinished,
    /// It splits or merges regions. Labels that count up leave little doubt that they are labels.
    Wrong { counts_up: bool },
    /// Labels that count up, of some other picture.
    Unrelated,
}

/// The same for all ways to number the same regions. Cells in no region may hold anything.
pub fn hash(right: &Grid<u32>, symbols: impl Iterator<Item = i32>) -> u64 {
    renamed_hash(
        symbols
            .zip(right.cells())
            .filter(|&(_, &label)| label != 0)
            .map(|(symbol, _)| symbol),
    )
}

/// Of a grid that is not the right labelling of `picture`.
pub fn look(right: &Grid<u32>, picture: &Grid, symbols: &[i32]) -> LabelMatch {
    let cells = || {
        right
            .cells()
            .iter()
            .zip(symbols)
            .zip(picture.cells())
            .map(|((&label, &symbol), &value)| (label, symbol, value))
    };
    let inside = || cells().filter(|&(label, ..)| label != 0);
    let background = outside(right, symbols).next();
    let is_blank =
        |symbol: i32| matches!(symbol, ..MIN_NUMBER | -1 | 0) || Some(symbol) == background;

    let marked = LabelPairs::of(
        inside()
            .filter(|&(_, symbol, _)| !is_blank(symbol))
            .map(|(label, symbol, _)| (label, symbol)),
    );
    let changed = LabelPairs::of(
        inside()
            .filter(|&(_, symbol, value)| symbol != i32::from(value))
            .map(|(label, symbol, _)| (label, symbol)),
    );
    let cols = right.cols();
    let patches = || {
        let beside = |at: usize| {
            [
                (!at.is_multiple_of(cols)).then(|| at - 1),
                at.checked_sub(cols),
            ]
        };
        let agree = |a: usize, b: usize| {
            right.cells()[a] != 0 && right.cells()[b] != 0 && symbols[a] == symbols[b]
        };
        (0..symbols.len()).filter(move |&at| {
            beside(at)
                .into_iter()
                .flatten()
                .any(|other| agree(other, at))
        })
    };
    let first = inside().next();
    // Labels from 1 can look like sizes by chance, but on a background a shape of size 1 has no neighbour.
    let starts_with_ones = background.is_some()
        && first.is_some_and(|(_, symbol, _)| symbol == 1)
        && patches().any(|at| symbols[at] == 1);
    if strays(right, symbols) > 0 || (marked.are_sizes() && !starts_with_ones) {
        return LabelMatch::Other;
    }
    if marked.is_one_to_one() {
        return LabelMatch::Unfinished;
    }
    // Labelling in place goes in order, and leaves the input's values in the cells still to come.
    let is_begun = first.is_some_and(|(_, symbol, value)| symbol != i32::from(value));
    let finished = inside().filter(|&(label, ..)| (label as usize) < changed.labels);
    let is_in_place = is_begun
        && LabelPairs::of(finished.map(|(label, symbol, _)| (label, symbol))).is_one_to_one()
        && changed.is_one_to_one()
        && changed
            .counts
            .last()
            .is_some_and(|&((label, _), _)| label as usize == changed.labels);
    let is_visited =
        marked.symbols == 1 || (is_begun && changed.symbols == 1 && changed.labels > 1);
    let all = LabelPairs::of(inside().map(|(label, symbol, _)| (label, symbol)));
    let (splits, merges) = (
        all.counts.len() > all.labels,
        all.counts.len() > all.symbols,
    );
    // An order of visits, or a distance, is never the same in two cells side by side.
    if is_in_place || is_visited || (splits && patches().next().is_none()) {
        return LabelMatch::Other;
    }

    let mut seen = HashSet::new();
    let firsts: Vec<i64> = inside()
        .map(|(_, symbol, _)| i64::from(symbol))
        .filter(|&symbol| seen.insert(symbol))
        .collect();
    let counts_up = [1, -1]
        .into_iter()
        .any(|step| firsts.windows(2).all(|pair| pair[1] - pair[0] == step));
    let is_near = 3 * misfits(right, symbols).len() <= inside().count();
    match (counts_up, splits && merges) {
        (true, true) if !is_near => LabelMatch::Unrelated,
        _ if counts_up || is_near => LabelMatch::Wrong { counts_up },
        _ => LabelMatch::Other,
    }
}

/// The cells in no region that differ from the first of them.
pub fn strays(right: &Grid<u32>, symbols: &[i32]) -> usize {
    let background = outside(right, symbols).next();
    outside(right, symbols)
        .filter(|&symbol| Some(symbol) != background)
        .count()
}

fn outside(right: &Grid<u32>, symbols: &[i32]) -> impl Iterator<Item = i32> {
    right
        .cells()
        .iter()
        .zip(symbols)
        .filter(|&(&label, _)| label == 0)
        .map(|(_, &symbol)| symbol)
}

/// Pairs each right label with one of the log's, the pairs that share most cells first, so that a
/// stray cell is blamed and not the rest of its region.
pub fn misfits(right: &Grid<u32>, symbols: &[i32]) -> Vec<Pos> {
    let cells = || right.cells().iter().copied().zip(symbols.iter().copied());
    let mut pairs = LabelPairs::of(cells().filter(|&(label, _)| label != 0)).counts;
    pairs.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let (mut names, mut used) = (HashMap::new(), HashSet::new());
    for ((label, symbol), _) in pairs {
        if !names.contains_key(&label) && used.insert(symbol) {
            names.insert(label, symbol);
        }
    }
    let is_misfit = |&(_, (label, symbol)): &(Pos, (u32, i32))| {
        label != 0 && names.get(&label) != Some(&symbol)
    };
    right
        .positions()
        .zip(cells())
        .filter(is_misfit)
        .map(|(pos, _)| pos)
        .collect()
}

/// Which right labels meet which symbols, in how many cells.
struct LabelPairs {
    /// By label.
    counts: Vec<((u32, i32), u32)>,
    labels: usize,
    symbols: usize,
}

impl LabelPairs {
    fn of(cells: impl Iterator<Item = (u32, i32)>) -> Self {
        let mut cells: Vec<(u32, i32)> = cells.collect();
        cells.sort_unstable();
        let counts: Vec<_> = cells
            .chunk_by(PartialEq::eq)
            .map(|same| (same[0], same.len() as u32))
            .collect();
        let mut symbols: Vec<i32> = counts.iter().map(|&((_, symbol), _)| symbol).collect();
        symbols.sort_unstable();
        symbols.dedup();
        Self {
            labels: counts.chunk_by(|a, b| a.0.0 == b.0.0).count(),
            symbols: symbols.len(),
            counts,
        }
    }

    /// Of any picture's regions: the cells that say 3 come in threes.
    fn are_sizes(&self) -> bool {
        let mut cells: HashMap<i32, u32> = HashMap::new();
        self.counts
            .iter()
            .for_each(|&((_, symbol), count)| *cells.entry(symbol).or_default() += count);
        cells
            .into_iter()
            .all(|(symbol, count)| symbol > 0 && count.is_multiple_of(symbol as u32))
    }

    fn is_one_to_one(&self) -> bool {
        self.counts.len() == self.labels && self.counts.len() == self.symbols
    }
}
