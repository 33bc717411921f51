//! Comparing two boards of one kind.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::clues::Look;
use crate::grid::{Grid, Pos};
use crate::puzzles::BoardKind;

/// Stands for a board, so that a long game need not be kept whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint {
    hash: u64,
    pub look: Look,
}

impl Fingerprint {
    pub fn of(cells: &[i32], cols: usize, kind: BoardKind) -> Self {
        let mut hasher = DefaultHasher::new();
        if kind == BoardKind::Labels {
            let mut renamed = HashMap::new();
            for &label in cells {
                let next = renamed.len();
                renamed.entry(label).or_insert(next).hash(&mut hasher);
            }
        } else {
            cells.hash(&mut hasher);
        }
        Self { hash: hasher.finish(), look: Look::of(cells, cols, kind) }
    }
}

pub fn differing_cells(expected: &Grid<i32>, actual: &Grid<i32>, kind: BoardKind) -> Vec<Pos> {
    let names = (kind == BoardKind::Labels).then(|| match_labels(expected, actual));
    let agrees = |pos: Pos| match &names {
        Some(names) => names.get(&expected[pos]) == Some(&actual[pos]),
        None => expected[pos] == actual[pos],
    };
    expected.positions().filter(|&pos| !agrees(pos)).collect()
}

/// Pairs each right label with one of the log's, the pairs that share most cells first, so that a
/// stray cell is blamed and not the rest of its shape.
fn match_labels(expected: &Grid<i32>, actual: &Grid<i32>) -> HashMap<i32, i32> {
    let mut pairs: Vec<(i32, i32)> =
        expected.cells().iter().copied().zip(actual.cells().iter().copied()).collect();
    pairs.sort_unstable();
    let mut overlaps: Vec<(u32, (i32, i32))> =
        pairs.chunk_by(PartialEq::eq).map(|same| (same.len() as u32, same[0])).collect();
    overlaps.sort_by_key(|&(cells, _)| std::cmp::Reverse(cells));
    let (mut names, mut used) = (HashMap::new(), HashSet::new());
    for (_, (right, logged)) in overlaps {
        if !names.contains_key(&right) && used.insert(logged) {
            names.insert(right, logged);
        }
    }
    names
}
