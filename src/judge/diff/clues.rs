//! Signs of which phase a board is from, for boards that are wrong and so match none.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::grid::EMPTY;
use crate::puzzles::BoardKind;

/// What a board of blocks gives away about its place in the round.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    /// Changes with each new round.
    empty_cells: usize,
    /// A hash of where the blocks are that never fall, which changes with each turn.
    fixed_blocks: u64,
    /// Whether nothing could fall.
    at_rest: bool,
}

impl Look {
    pub fn of(cells: &[i32], cols: usize, kind: BoardKind) -> Self {
        if kind != BoardKind::Blocks {
            return Self::default();
        }
        let is_empty = |cell: i32| cell == i32::from(EMPTY);
        let mut hasher = DefaultHasher::new();
        (0..cells.len())
            .filter(|&at| cells[at] < 0 && !is_empty(cells[at]))
            .for_each(|at| at.hash(&mut hasher));
        Self {
            empty_cells: cells.iter().filter(|&&cell| is_empty(cell)).count(),
            fixed_blocks: hasher.finish(),
            at_rest: !cells.iter().zip(&cells[cols..]).any(|(&block, &below)| block >= 0 && is_empty(below)),
        }
    }
}

/// How unlike two series of boards from the same start behave. The unit is one wrong cell. A wrong
/// rule seldom changes when blocks vanish or the board turns, so those count for far more.
pub fn unlikeness(start: Look, pairs: impl Iterator<Item = (Look, Look)>) -> usize {
    let (mut before, mut total) = ((start, start), 0);
    for (logged, right) in pairs {
        let vanish =
            (logged.empty_cells != before.0.empty_cells) != (right.empty_cells != before.1.empty_cells);
        let turn =
            (logged.fixed_blocks != before.0.fixed_blocks) != (right.fixed_blocks != before.1.fixed_blocks);
        total +=
            64 * usize::from(vanish) + 32 * usize::from(turn) + usize::from(logged.at_rest != right.at_rest);
        before = (logged, right);
    }
    total
}

/// The phases that a caption seems to name, one bit each.
pub fn phases_named(caption: &str, words_by_phase: &[&[&str]]) -> u8 {
    if words_by_phase.is_empty() {
        return 0;
    }
    let caption = caption.chars().take(80).collect::<String>().to_lowercase();
    // "Before the turn" names one phase and shows another.
    if caption.contains("before") || caption.split_whitespace().any(|word| word.starts_with('전')) {
        return 0;
    }
    let named = |words: &&[&str]| words.iter().any(|word| caption.contains(word));
    words_by_phase.iter().rev().fold(0, |bits, words| bits << 1 | u8::from(named(words)))
}
