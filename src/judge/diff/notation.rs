//! Works out which of a log's symbols stands for which value of the puzzle.
//!
//! Most programs print each value as itself, and anything else for an empty cell. That is the
//! *plain* notation. Some programs print *marks* of their own, which we learn from grids that have
//! the same pattern as a right board:
//!
//! ```text
//! logged     right      lesson
//! 1 # 9      1 -1 .     `#` is -1
//! 9 2 #      .  2 -1    `9` is an empty cell
//! ```

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::game::RecordedGame;
use super::hash::renamed_hash;
use super::log::Log;
use crate::grid::{EMPTY, Grid};

/// A notation is learned from at most this many grids at the start of the log.
const MAX_GRIDS: usize = 400;
/// A grid with fewer different symbols can look like a board by chance, with its colours swapped.
const TELLING_SYMBOLS: usize = 4;
/// A mark that is found by its count is looked for in this many of the cells that seem empty.
const MAX_CANDIDATE_CELLS: usize = 64;
/// Such a mark must have the right count in this many grids, because one may be chance.
const MIN_GRIDS_WITH_COUNT: usize = 2;

/// The way in which one log writes the values of cells.
#[derive(Clone, PartialEq, Eq)]
pub struct Notation {
    /// The values that the puzzle's cells can have.
    values: RangeInclusive<i8>,
    marks: Vec<Mark>,
}

/// A symbol of the log, and the value for which it stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Mark {
    symbol: i32,
    value: i8,
}

/// The marks that make one logged grid a right board.
type Lesson = Vec<Mark>;

impl Notation {
    /// The notation in which each of these values is printed as itself.
    pub fn plain(values: RangeInclusive<i8>) -> Self {
        Self {
            values,
            marks: Vec::new(),
        }
    }

    /// The value for which a symbol stands. A number among the puzzle's values stands for itself,
    /// unless that value has a mark. Any other symbol that is not a mark is an empty cell.
    pub fn value(&self, symbol: i32) -> i8 {
        if let Some(mark) = self.marks.iter().find(|mark| mark.symbol == symbol) {
            return mark.value;
        }
        let is_itself = |value: &i8| {
            self.values.contains(value) && self.marks.iter().all(|mark| mark.value != *value)
        };
        i8::try_from(symbol).ok().filter(is_itself).unwrap_or(EMPTY)
    }

    /// The values of the logged grid that starts at this row.
    pub fn grid(&self, log: &Log, first_row: usize) -> Grid {
        let values = log.grid(first_row).iter().map(|&symbol| self.value(symbol));
        Grid::new(log.size.cols, values.collect())
    }

    /// Learns the marks of a log from its grids that start at `first_rows`.
    ///
    /// `constant` is a value whose count never changes in a game. Its mark can be found by that
    /// count, even in a log that has no right board.
    pub fn learned(
        &self,
        log: &Log,
        first_rows: &[usize],
        game: &RecordedGame,
        constant: i8,
    ) -> Self {
        let first_rows = first_rows.iter().take(MAX_GRIDS);
        let grids: Vec<&[i32]> = first_rows.map(|&row| log.grid(row)).collect();
        let mut marks = consistent_marks(lessons(&grids, game));
        marks.extend(self.mark_by_count(&grids, game.cells_at(0), constant, &marks));
        marks.retain(|mark| self.value(mark.symbol) != mark.value);
        Self {
            values: self.values.clone(),
            marks,
        }
    }

    /// Finds the symbol that the grids hold as often as the input holds `constant`. It returns
    /// `None` if `constant` already has a known mark, seems to be printed as itself, or if two
    /// symbols fit equally well.
    fn mark_by_count(
        &self,
        grids: &[&[i32]],
        input: &Grid,
        constant: i8,
        known: &[Mark],
    ) -> Option<Mark> {
        let count = occurrences(input.cells(), constant);
        let grids_with_count = |symbol: i32| {
            let counts = grids.iter().map(|grid| occurrences(grid, symbol));
            counts.filter(|&found| found == count).count()
        };
        let is_known = known.iter().any(|mark| mark.value == constant);
        if count == 0 || is_known || grids_with_count(constant.into()) > 0 {
            return None;
        }

        let symbols = grids.iter().copied().flatten().copied();
        let seeming_empty = symbols.filter(|&symbol| self.value(symbol) == EMPTY);
        let mut candidates: HashSet<i32> = seeming_empty.take(MAX_CANDIDATE_CELLS).collect();
        candidates.retain(|&symbol| known.iter().all(|mark| mark.symbol != symbol));
        let most_grids = candidates.iter().copied().map(grids_with_count).max()?;
        candidates.retain(|&symbol| grids_with_count(symbol) == most_grids);
        match Vec::from_iter(candidates)[..] {
            [symbol] if most_grids >= MIN_GRIDS_WITH_COUNT => Some(Mark {
                symbol,
                value: constant,
            }),
            _ => None,
        }
    }
}

fn occurrences<T: Copy + PartialEq>(cells: &[T], wanted: T) -> usize {
    cells.iter().filter(|&&cell| cell == wanted).count()
}

/// Draws a lesson from each grid that is a right board in all but its symbols.
fn lessons(grids: &[&[i32]], game: &RecordedGame) -> Vec<Lesson> {
    let mut boards_by_pattern: HashMap<u64, &Grid> = HashMap::new();
    for board in (0..=game.last_step()).filter_map(|step| game.cells(step)) {
        let pattern = renamed_hash(board.cells().iter().map(|&cell| cell.into()));
        boards_by_pattern.entry(pattern).or_insert(board);
    }
    let lesson_of = |symbols: &&[i32]| {
        let board = boards_by_pattern.get(&renamed_hash(symbols.iter().copied()))?;
        let cells = symbols.iter().zip(board.cells());
        let mut lesson: Lesson = cells
            .map(|(&symbol, &value)| Mark { symbol, value })
            .collect();
        lesson.sort_unstable();
        lesson.dedup();
        is_believable(&lesson).then_some(lesson)
    };
    grids.iter().filter_map(lesson_of).collect()
}

/// Whether a lesson keeps all the colours, which are the positive values, or renames them all. If
/// only some colours have another symbol, the grid more likely shows a group that was removed.
fn is_believable(lesson: &[Mark]) -> bool {
    let colours = || lesson.iter().filter(|mark| mark.value > 0);
    let is_kept = |mark: &Mark| mark.symbol == i32::from(mark.value);
    if colours().any(is_kept) {
        colours().all(is_kept)
    } else {
        lesson.len() >= TELLING_SYMBOLS
    }
}

/// Merges the lessons, and leaves out each lesson that contradicts a better one. A lesson is better
/// if it has more marks, and if other lessons repeat those marks.
fn consistent_marks(mut lessons: Vec<Lesson>) -> Vec<Mark> {
    let mut counts: HashMap<Mark, usize> = HashMap::new();
    for &mark in lessons.iter().flatten() {
        *counts.entry(mark).or_default() += 1;
    }
    let support = |lesson: &Lesson| lesson.iter().map(|mark| counts[mark]).sum::<usize>();
    lessons.sort_by_key(|lesson| Reverse(support(lesson)));

    let agree = |a: &Mark, b: &Mark| (a.symbol == b.symbol) == (a.value == b.value);
    let mut marks: Vec<Mark> = Vec::new();
    for mut lesson in lessons {
        let fits = |new: &Mark| marks.iter().all(|known| agree(new, known));
        if lesson.iter().all(fits) {
            lesson.retain(|mark| !marks.contains(mark));
            marks.extend(lesson);
        }
    }
    marks
}
