//! Which of a log's symbols stands for which value.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::game::RecordedGame;
use super::hash::renamed_hash;
use super::log::Log;
use crate::grid::{EMPTY, Grid};

/// The grids from which a notation is learned.
const MAX_GRIDS: usize = 400;
/// A grid with fewer different symbols can look like a board by chance, with its colours swapped.
const TELLING_SYMBOLS: usize = 4;

/// A number among the puzzle's values is itself, unless it has a mark. All else is an empty cell.
#[derive(Clone, PartialEq, Eq)]
pub struct Notation {
    values: RangeInclusive<i8>,
    marks: Vec<(i32, i8)>,
}

impl Notation {
    pub fn plain(values: RangeInclusive<i8>) -> Self {
        Self {
            values,
            marks: Vec::new(),
        }
    }

    pub fn value(&self, symbol: i32) -> i8 {
        if let Some(&(_, value)) = self.marks.iter().find(|mark| mark.0 == symbol) {
            return value;
        }
        let is_itself = |value: &i8| {
            self.values.contains(value) && self.marks.iter().all(|mark| mark.1 != *value)
        };
        i8::try_from(symbol).ok().filter(is_itself).unwrap_or(EMPTY)
    }

    pub fn grid(&self, log: &Log, first_row: usize) -> Grid {
        Grid::new(
            log.size.cols,
            log.grid(first_row)
                .iter()
                .map(|&symbol| self.value(symbol))
                .collect(),
        )
    }

    /// From the grids that are right boards but for their symbols. It also serves where none is right:
    /// `constant` is a value whose count never changes, so its mark is the symbol with that count.
    pub fn learned(
        &self,
        log: &Log,
        first_rows: &[usize],
        game: &RecordedGame,
        constant: i8,
    ) -> Self {
        let grids = || first_rows.iter().take(MAX_GRIDS).map(|&row| log.grid(row));
        let boards = (0..=game.last_step()).filter_map(|step| game.cells(step));
        let by_pattern: HashMap<u64, &Grid> = boards
            .rev()
            .map(|board| {
                (
                    renamed_hash(board.cells().iter().map(|&cell| cell.into())),
                    board,
                )
            })
            .collect();
        let mut lessons: Vec<Vec<(i32, i8)>> = Vec::new();
        for symbols in grids() {
            let Some(board) = by_pattern.get(&renamed_hash(symbols.iter().copied())) else {
                continue;
            };
            let mut pairs: Vec<(i32, i8)> = symbols
                .iter()
                .copied()
                .zip(board.cells().iter().copied())
                .collect();
            pairs.sort_unstable();
            pairs.dedup();
            // One colour alone that has another symbol is a group that was removed.
            let mut kept = pairs
                .iter()
                .filter(|pair| pair.1 > 0)
                .map(|&(symbol, value)| symbol == i32::from(value));
            let is_lesson = kept.clone().min() == Some(true)
                || (pairs.len() >= TELLING_SYMBOLS && kept.all(|is_kept| !is_kept));
            lessons.extend(is_lesson.then_some(pairs));
        }
        // The boards with the most symbols first, and of those the ones that the log repeats.
        let counts: HashMap<(i32, i8), usize> =
            lessons
                .iter()
                .flatten()
                .fold(HashMap::new(), |mut counts, &pair| {
                    *counts.entry(pair).or_default() += 1;
                    counts
                });
        lessons.sort_by_key(|pairs| {
            std::cmp::Reverse(pairs.iter().map(|pair| counts[pair]).sum::<usize>())
        });
        let mut marks: Vec<(i32, i8)> = Vec::new();
        for pairs in lessons {
            if pairs
                .iter()
                .all(|a| marks.iter().all(|b| (a.0 == b.0) == (a.1 == b.1)))
            {
                let new: Vec<_> = pairs
                    .into_iter()
                    .filter(|pair| !marks.contains(pair))
                    .collect();
                marks.extend(new);
            }
        }

        let count = game
            .cells_at(0)
            .cells()
            .iter()
            .filter(|&&cell| cell == constant)
            .count();
        let has_count = |symbols: &[i32], symbol: i32| {
            symbols.iter().filter(|&&other| other == symbol).count() == count
        };
        if count > 0
            && marks.iter().all(|mark| mark.1 != constant)
            && !grids().any(|symbols| has_count(symbols, constant.into()))
        {
            let foreign: HashSet<i32> = grids()
                .flatten()
                .copied()
                .filter(|&symbol| self.value(symbol) == EMPTY)
                .take(64)
                .collect();
            let unmarked = foreign
                .into_iter()
                .filter(|&symbol| marks.iter().all(|mark| mark.0 != symbol));
            let votes = unmarked.map(|symbol| {
                (
                    grids().filter(|symbols| has_count(symbols, symbol)).count(),
                    symbol,
                )
            });
            marks.extend(
                votes
                    .filter(|&(votes, _)| votes > 1)
                    .max()
                    .map(|(_, symbol)| (symbol, constant)),
            );
        }
        marks.retain(|&(symbol, value)| self.value(symbol) != value);
        Self {
            marks,
            ..self.clone()
        }
    }
}
