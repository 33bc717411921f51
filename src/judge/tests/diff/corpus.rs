//! Measures `diff` on a corpus of generated logs, right and wrong.
//!
//! A seed chooses each log's input, from 2×2 up, and the way in which it is printed. Right logs are
//! also cut off at any byte, at either end. This command prints the figures of `docs/evidence.md` for
//! any seed. With `SHOW=3` it also prints the three shortest logs that count against each figure.
//!
//! ```sh
//! SEED=7 cargo test diff::corpus -- --nocapture
//! ```

use super::printer::Printer;
use super::{boards, place, place_of, try_diff};
use crate::grid::Size;
use crate::input::Input;
use crate::judge::diff::Diff;
use crate::puzzles::random::Random;
use crate::puzzles::test_support::{puzzles_with_boards, score_by};
use crate::puzzles::{Puzzle, Rulebook};

/// The number of right logs for each puzzle, and the number of tries at a wrong one.
const LOGS: usize = 2500;
const MAX_SIDE: usize = 8;
/// The largest side of an input that counts as small, like those that shrinking hands a learner.
const MAX_SMALL_SIDE: usize = 5;

/// How many logs of some kind `diff` handled badly.
#[derive(Default)]
struct Figure {
    logs: usize,
    /// A description of each log that was handled badly.
    bad: Vec<String>,
}

#[derive(Default)]
struct Figures {
    /// Of the right logs, those in which a board is called wrong or a mistake is named.
    accused: Figure,
    /// Of the logs that hold a whole board, those that are refused.
    refused: Figure,
    /// Of the wrong logs on small inputs that print every board, those that pass without a word.
    called_right: Figure,
    /// Of the wrong logs that show their fault, those that are not placed at its round and phase.
    misplaced: Figure,
    /// Of the logs of known mistakes, those for which only other mistakes are named.
    misnamed: Figure,
}

impl Figure {
    fn count(&mut self, is_bad: bool, describe: impl FnOnce() -> String) {
        self.logs += 1;
        if is_bad {
            self.bad.push(describe());
        }
    }

    fn percent(&self) -> f64 {
        100.0 * self.bad.len() as f64 / self.logs as f64
    }

    fn print(&mut self, name: &str) {
        println!(
            "{name}: {} of {} ({:.1}%)",
            self.bad.len(),
            self.logs,
            self.percent()
        );
        self.bad.sort_by_key(String::len);
        for log in self.bad.iter().take(number_in_env("SHOW") as usize) {
            println!("-----\n{log}");
        }
    }
}

fn number_in_env(name: &str) -> u64 {
    std::env::var(name).map_or(0, |value| value.parse().unwrap())
}

fn any_input(puzzle: &Puzzle, random: &mut Random) -> Input {
    let shortest = 2.max(*puzzle.format.contest.side.start());
    let sides = Vec::from_iter((shortest..=MAX_SIDE).step_by(puzzle.format.side_step()));
    let rows = *random.pick(&sides);
    let cols = if puzzle.format.is_square() {
        rows
    } else {
        *random.pick(&sides)
    };
    let pattern = if random.chance(60) {
        &puzzle.patterns[0]
    } else {
        random.pick(puzzle.patterns)
    };
    puzzle.generate(pattern, random.below(1 << 30) as u64, Size::new(rows, cols))
}

/// Says what `diff` made of a log, for a person who tunes the prices.
fn describe(
    truth: &str,
    printer: &Printer,
    input: &Input,
    log: &str,
    diff: Option<&Diff>,
) -> String {
    let found = diff.map(|diff| {
        let phases = diff
            .first_difference
            .as_ref()
            .map(|found| &found.possible_phases);
        let named = Vec::from_iter(diff.diagnosis.iter().map(|found| found.mistake));
        let warnings = Vec::from_iter(diff.warnings.iter().map(|warning| warning.code));
        format!("{:?} {phases:?} {named:?} {warnings:?}", place(diff))
    });
    let style = printer.style_name();
    format!(
        "{truth}, {style}: {found:?}\n{printer:?}\n{:?}\n{log:?}",
        input.to_text()
    )
}

fn measure_right_log(puzzle: &'static Puzzle, random: &mut Random, figures: &mut Figures) {
    let input = any_input(puzzle, random);
    let printer = Printer::any(puzzle, random);
    let printed = printer.print(puzzle, puzzle.literal, &input);
    // Some programs have right boards, and go wrong only in the scoring.
    let answer = score_by(puzzle.literal, &input.grid) + if random.chance(30) { 20 } else { 0 };
    let whole = format!("{}{answer}\n", printed.text);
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
    let log = String::from_utf8_lossy(&whole.as_bytes()[start..end]);

    let diff = try_diff(puzzle, &input, log.to_string(), None).ok();
    let describe = || describe(puzzle.id, &printer, &input, &log, diff.as_ref());
    if printed
        .boards
        .iter()
        .any(|board| start <= board.start && board.end <= end)
    {
        figures.refused.count(diff.is_none(), describe);
    }
    let is_accused = diff.as_ref().is_some_and(|diff| {
        // It is true of a log that is cut between two boards that it stops there.
        let difference = diff.first_difference.as_ref();
        let is_blamed =
            difference.is_some_and(|found| found.actual.is_some() || end == whole.len());
        is_blamed || !diff.diagnosis.is_empty()
    });
    figures.accused.count(is_accused, describe);
}

fn measure_wrong_log(puzzle: &'static Puzzle, random: &mut Random, figures: &mut Figures) {
    let input = any_input(puzzle, random);
    let printer = Printer::any(puzzle, random);
    let is_known = random.chance(50);
    let (name, rules): (&str, &dyn Rulebook) = if is_known {
        let mistake = random.pick(puzzle.mistakes);
        (mistake.id, mistake.rules)
    } else {
        let unlisted = random.pick(puzzle.unlisted);
        (unlisted.name, unlisted.rules)
    };
    let right = boards(puzzle.literal, &input);
    let wrong = boards(rules, &input);
    let answer = score_by(rules, &input.grid);
    let has_wrong_answer = answer != score_by(puzzle.literal, &input.grid);
    let printed = printer.print(puzzle, rules, &input);
    if (right == wrong && !has_wrong_answer) || printed.boards.is_empty() {
        return;
    }

    let log = format!("{}{answer}\n", printed.text);
    let diff = try_diff(puzzle, &input, log.clone(), None).ok();
    let differs = |index: &usize| right.get(*index) != wrong.get(*index);
    let first_wrong = (0..right.len()).find(differs);
    let truth = format!(
        "{name} at {:?}",
        first_wrong.map(|index| place_of(puzzle, index))
    );
    let describe = || describe(&truth, &printer, &input, &log, diff.as_ref());
    figures.refused.count(diff.is_none(), describe);

    let phases = puzzle.boards.phases.len();
    let is_small = input.grid.rows().max(input.grid.cols()) <= MAX_SMALL_SIDE;
    if is_small && (0..phases).all(|phase| printer.prints_phase(phase)) {
        let passes = |diff: &Diff| diff.first_difference.is_none() && diff.warnings.is_empty();
        figures
            .called_right
            .count(diff.as_ref().is_some_and(passes), describe);
    }
    if is_known {
        let named = diff.as_ref().map_or(&[][..], |diff| &diff.diagnosis);
        let is_misnamed = !named.is_empty() && named.iter().all(|found| found.mistake != name);
        figures.misnamed.count(is_misnamed, describe);
    }

    // A fault can be placed only if the log shows it within its round. And a learner asks for that
    // only about an input on which her answer is wrong.
    let Some(first) = first_wrong else { return };
    let mut rest_of_round = (first..(first / phases + 1) * phases).filter(differs);
    if rest_of_round.any(|index| printer.prints_phase(index % phases))
        && has_wrong_answer
        && !wrong.is_empty()
    {
        let (round, phase) = place_of(puzzle, first);
        let difference = diff
            .as_ref()
            .and_then(|diff| diff.first_difference.as_ref());
        let is_placed = difference
            .is_some_and(|found| found.round == round && found.possible_phases.contains(&phase));
        figures.misplaced.count(!is_placed, describe);
    }
}

#[test]
fn right_logs_are_not_accused_and_wrong_ones_are_placed() {
    let mut figures = Figures::default();
    for puzzle in puzzles_with_boards() {
        let mut random = Random::new(number_in_env("SEED"), puzzle.id);
        for _ in 0..LOGS {
            measure_right_log(puzzle, &mut random, &mut figures);
            measure_wrong_log(puzzle, &mut random, &mut figures);
        }
    }
    figures.accused.print("Right logs accused");
    figures.refused.print("Logs with a whole board refused");
    figures.called_right.print("Wrong logs called right");
    figures
        .misplaced
        .print("Wrong logs not placed at the true round and phase");
    figures
        .misnamed
        .print("Logs with only a false mistake named");

    assert!(figures.accused.bad.is_empty() && figures.misnamed.bad.is_empty());
    assert!(figures.refused.bad.len() <= 1);
    assert!(figures.called_right.percent() < 5.0 && figures.misplaced.percent() < 5.0);
}
