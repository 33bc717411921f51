//! Prints the debug log that a learner's program might print.
//!
//! A [`Printer`] is one way to print: a style, the phases that are printed, and the other grids that
//! come with them. The corpus draws one at random for each log.

use std::ops::Range;

use super::{STYLES, boards};
use crate::grid::Grid;
use crate::input::Input;
use crate::puzzles::random::Random;
use crate::puzzles::{Puzzle, Rulebook};

/// How one program prints.
#[derive(Debug)]
pub struct Printer {
    /// The index of its style.
    style: usize,
    /// The phases that it prints, with one bit for each.
    phases: usize,
    prints_input: bool,
    prints_at_round_start: bool,
    prints_visited_marks: bool,
    prints_sizes: bool,
    prints_halfway: bool,
    prints_twice: bool,
}

/// A log without its last line, which is the answer.
#[derive(Default)]
pub struct PrintedLog {
    pub text: String,
    /// The bytes of each print of one of the game's boards.
    pub boards: Vec<Range<usize>>,
}

impl Printer {
    pub fn any(puzzle: &Puzzle, random: &mut Random) -> Self {
        let all_phases = (1 << puzzle.boards.phases.len()) - 1;
        Self {
            style: random.below(STYLES.len()),
            phases: if random.chance(40) {
                all_phases
            } else {
                random.between(1, all_phases)
            },
            prints_input: random.chance(40),
            prints_at_round_start: random.chance(20),
            prints_visited_marks: random.chance(25),
            prints_sizes: random.chance(15),
            prints_halfway: random.chance(20),
            prints_twice: random.chance(10),
        }
    }

    pub fn prints_phase(&self, phase: usize) -> bool {
        (self.phases >> phase) & 1 == 1
    }

    pub fn style_name(&self) -> &'static str {
        let (name, _) = STYLES[self.style];
        name
    }

    /// Prints the game that these rules play.
    pub fn print(&self, puzzle: &Puzzle, rules: &dyn Rulebook, input: &Input) -> PrintedLog {
        let phases = puzzle.boards.phases;
        let mut log = PrintedLog::default();
        let mut cells = input.grid.map(i32::from);
        if self.prints_input {
            self.add_board(&mut log, &cells);
        }
        for (index, board) in boards(rules, input).into_iter().enumerate() {
            let phase = index % phases.len();
            if phase == 0 && self.prints_at_round_start {
                self.add_board(&mut log, &cells);
            }
            if phase == 0 && self.prints_visited_marks {
                self.add_table(
                    &mut log,
                    &cells.map(|cell| i32::from(cell > 0 && cell % 2 == 1)),
                );
            }
            if self.prints_phase(phase) {
                if let Some(grid) =
                    halfway(phases[phase].name, &cells, &board).filter(|_| self.prints_halfway)
                {
                    self.add_table(&mut log, &grid);
                }
                for _ in 0..if self.prints_twice { 2 } else { 1 } {
                    self.add_board(&mut log, &board);
                }
            }
            if !phases[phase].is_labelling {
                cells = board;
            } else if self.prints_sizes {
                self.add_table(&mut log, &sizes(&board));
            }
        }
        log
    }

    fn add_board(&self, log: &mut PrintedLog, board: &Grid<i32>) {
        let start = log.text.len();
        self.add_table(log, board);
        log.boards.push(start..log.text.len());
    }

    fn add_table(&self, log: &mut PrintedLog, table: &Grid<i32>) {
        let (_, print) = STYLES[self.style];
        log.text += &print(table);
    }
}

/// Gives each labelled cell the size of its region.
fn sizes(labels: &Grid<i32>) -> Grid<i32> {
    let size_of = |label: i32| {
        labels
            .cells()
            .iter()
            .filter(|&&other| other == label)
            .count()
    };
    labels.map(|label| if label > 0 { size_of(label) as i32 } else { 0 })
}

/// A grid that a right program holds half way through a phase.
fn halfway(phase: &str, before: &Grid<i32>, after: &Grid<i32>) -> Option<Grid<i32>> {
    let half = before.cols() / 2;
    let mixed = |is_done: &dyn Fn(usize, usize) -> bool| {
        Grid::from_fn(
            before.rows(),
            before.cols(),
            |row, col| if is_done(row, col) { after } else { before }[(row, col)],
        )
    };
    match phase {
        "removed" | "fallen" | "settled" => Some(mixed(&|_, col| col < half)),
        "picture" => Some(mixed(&|row, col| row == half || col == half)),
        "labels" => Some(after.map(|label| if label > 2 { 0 } else { label })),
        _ => None,
    }
}
