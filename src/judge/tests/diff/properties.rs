//! Tests of `diff` on thousands of generated logs.
//!
//! A seed chooses each log's input, its print style, the extra grids in it and where it is cut off.
//! A log of right boards must never be called wrong, and a log of an unlisted mistake must usually
//! be placed at its true round and phase. `docs/evidence.md` quotes the counts that these print.

use super::{PrintStyle, STYLES, boards, place_of, try_diff};
use crate::grid::Grid;
use crate::input::Input;
use crate::puzzles::random::Random;
use crate::puzzles::test_support::{Unlisted, score_by};
use crate::puzzles::{PUZZLES, Puzzle, Rulebook};

const LOGS: usize = 2500;

/// How one program prints.
#[derive(Debug)]
struct Printer {
    style: usize,
    /// One bit each.
    phases: usize,
    input: bool,
    round_start: bool,
    visited: bool,
    sizes: bool,
    halfway: bool,
    twice: bool,
    /// Added to the answer, as by a mistake in scoring.
    bonus: u64,
}

impl Printer {
    fn any(puzzle: &Puzzle, random: &mut Random) -> Self {
        let all = (1 << puzzle.boards.phases.len()) - 1;
        Self {
            style: random.below(STYLES.len()),
            phases: if random.chance(40) {
                all
            } else {
                random.between(1, all)
            },
            input: random.chance(40),
            round_start: random.chance(20),
            visited: random.chance(25),
            sizes: random.chance(15),
            halfway: random.chance(20),
            twice: random.chance(10),
            bonus: 0,
        }
    }

    fn log(&self, puzzle: &Puzzle, rules: &dyn Rulebook, input: &Input) -> String {
        let (style, phases): (PrintStyle, _) = (STYLES[self.style].1, puzzle.boards.phases);
        let mut before = input.grid.map(i32::from);
        let mut grids: Vec<Grid<i32>> = self.input.then(|| before.clone()).into_iter().collect();
        for (index, board) in boards(rules, input).into_iter().enumerate() {
            let (phase, starts_round) = (&phases[index % phases.len()], index % phases.len() == 0);
            grids.extend((starts_round && self.round_start).then(|| before.clone()));
            grids.extend(
                (starts_round && self.visited)
                    .then(|| before.map(|cell| i32::from(cell > 0 && cell % 2 == 1))),
            );
            let is_printed = self.phases >> (index % phases.len()) & 1 == 1;
            grids.extend(
                halfway(phase.name, &before, &board).filter(|_| self.halfway && is_printed),
            );
            grids.extend(std::iter::repeat_n(
                board.clone(),
                usize::from(is_printed) << usize::from(self.twice),
            ));
            if !phase.is_labelling {
                before = board;
            } else if self.sizes {
                grids.push(board.map(|label| {
                    board
                        .cells()
                        .iter()
                        .filter(|&&other| other == label && label > 0)
                        .count() as i32
                }));
            }
        }
        format!(
            "{}{}\n",
            grids.iter().map(style).collect::<String>(),
            score_by(rules, &input.grid) + self.bonus
        )
    }
}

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

fn any_input(puzzle: &Puzzle, random: &mut Random) -> Input {
    let (step, least) = (
        puzzle.format.side_step(),
        (*puzzle.format.contest.side.start()).max(3),
    );
    let mut side = || least + step * random.below(6 / step);
    let rows = side();
    let size = crate::grid::Size::new(
        rows,
        if puzzle.format.is_square() {
            rows
        } else {
            side()
        },
    );
    let pattern = if random.chance(60) {
        &puzzle.patterns[0]
    } else {
        random.pick(puzzle.patterns)
    };
    puzzle.generate(pattern, random.below(1 << 30) as u64, size)
}

#[test]
fn no_right_log_is_accused_however_it_is_printed_or_cut() {
    let mut accused = Vec::new();
    for puzzle in PUZZLES {
        let mut random = Random::new(0, puzzle.id);
        for _ in 0..LOGS {
            let (input, printer) = (
                any_input(puzzle, &mut random),
                Printer::any(puzzle, &mut random),
            );
            let printer = Printer {
                bonus: if random.chance(30) { 20 } else { 0 },
                ..printer
            };
            let whole: Vec<char> = printer
                .log(puzzle, puzzle.literal, &input)
                .chars()
                .collect();
            let start = if random.chance(25) {
                random.below(whole.len())
            } else {
                0
            };
            let end = if random.chance(50) {
                random.between(start, whole.len())
            } else {
                whole.len()
            };
            let log: String = whole[start..end].iter().collect();
            let Ok(diff) = try_diff(puzzle, &input, log.clone(), None) else {
                continue;
            };
            // Of a log that is cut between boards, it is true that it stops there.
            let only_stops = end < whole.len()
                && diff
                    .first_difference
                    .as_ref()
                    .is_some_and(|found| found.actual.is_none());
            if (diff.first_difference.is_some() && !only_stops) || !diff.diagnosis.is_empty() {
                accused.push(format!(
                    "{} {printer:?} {:?} {:?}\n{}\n{log}",
                    puzzle.id,
                    super::place(&diff),
                    diff.diagnosis.first().map(|found| found.mistake),
                    input.to_text()
                ));
            }
        }
    }
    accused.sort_by_key(String::len);
    assert!(
        accused.is_empty(),
        "{} logs, such as\n{}",
        accused.len(),
        accused[..accused.len().min(3)].join("\n=====\n")
    );
}

#[test]
fn a_wrong_log_gets_its_round_and_at_most_two_phases() {
    for puzzle in PUZZLES
        .iter()
        .filter(|puzzle| !puzzle.fixture().unlisted.is_empty())
    {
        let (mut random, per_round) = (Random::new(0, puzzle.id), puzzle.boards.phases.len());
        let (mut logs, mut rounds, mut full_logs, mut narrowed, mut missed) =
            (0, 0, 0, 0, Vec::new());
        for _ in 0..LOGS {
            let (input, printer) = (
                any_input(puzzle, &mut random),
                Printer::any(puzzle, &mut random),
            );
            let &Unlisted { name, rules, .. } = random.pick(puzzle.fixture().unlisted);
            let (right, wrong) = (boards(puzzle.literal, &input), boards(rules, &input));
            let differs = |&index: &usize| right.get(index) != wrong.get(index);
            let Some(first) = (0..right.len()).find(differs) else {
                continue;
            };
            // The log must show the fault within its round, and a learner sends it for a wrong answer.
            let mut rest_of_round = (first..(first / per_round + 1) * per_round).filter(differs);
            if !rest_of_round.any(|index| printer.phases >> (index % per_round) & 1 == 1)
                || wrong.is_empty()
                || score_by(rules, &input.grid) == score_by(puzzle.literal, &input.grid)
            {
                continue;
            }
            let log = printer.log(puzzle, rules, &input);
            let found = try_diff(puzzle, &input, log.clone(), None)
                .ok()
                .and_then(|diff| diff.first_difference);
            let (round, phase) = place_of(puzzle, first);
            let is_placed = found.as_ref().is_some_and(|found| {
                found.round == round && found.possible_phases.contains(&phase)
            });
            let is_full = printer.phases.count_ones() as usize == per_round;
            (logs, rounds) = (logs + 1, rounds + usize::from(is_placed));
            full_logs += usize::from(is_full);
            narrowed += usize::from(
                is_full
                    && is_placed
                    && found
                        .as_ref()
                        .is_some_and(|found| found.possible_phases.len() <= 2),
            );
            if !is_placed {
                missed.push(format!(
                    "{name} {printer:?} {round} {phase} {:?}\n{}\n{log}",
                    found.map(|found| (found.round, found.possible_phases, found.actual.is_some())),
                    input.to_text()
                ));
            }
        }
        println!(
            "{}: the round and phase in {rounds} of {logs}; with every board, two phases at most in {narrowed} of {full_logs}",
            puzzle.id
        );
        assert!(
            logs >= 100 && 100 * rounds >= 95 * logs && 100 * narrowed >= 95 * full_logs,
            "{}",
            missed[0]
        );
    }
}
