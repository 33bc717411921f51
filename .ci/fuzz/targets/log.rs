//! Fuzzes `diff`, which looks for boards in a program's debug log.
//!
//! The first byte chooses a puzzle and one of its small inputs, and the other bytes are the log.
//! `diff` may refuse any log. If it gives a report, the report's fields must agree with each other.
//!
//! ```sh
//! cargo fuzz run --fuzz-dir .ci/fuzz --sanitizer none log -- -dict=.ci/fuzz/tokens.dict
//! ```
#![no_main]

use gridjudge::internals::{Cancel, DiffRequest, Input, Lang, PUZZLES, Puzzle};

/// The number of inputs that the first byte can choose from. No puzzle has so many known mistakes.
const INPUT_CHOICES: usize = 16;

/// Returns the counterexample of the known mistake at `index`, or the puzzle's example if there is
/// no such mistake.
fn small_input(puzzle: &Puzzle, index: usize) -> Input {
    match puzzle.mistakes.get(index) {
        Some(mistake) => puzzle.built_in(mistake.counterexample),
        None => puzzle.built_in(puzzle.example),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, log)) = bytes.split_first() else {
        return;
    };
    let choice = usize::from(choice);
    let puzzle = PUZZLES[choice % PUZZLES.len()];
    let request = DiffRequest {
        input: small_input(puzzle, choice / PUZZLES.len() % INPUT_CHOICES),
        warnings: Vec::new(),
        log: String::from_utf8_lossy(log).into(),
        phases: None,
    };
    let Ok(diff) = request.compare(puzzle, Lang::En, &Cancel::default()) else {
        return;
    };

    assert!(diff.boards_read + diff.boards_ignored > 0);
    assert_eq!(diff.guide.is_some(), diff.first_difference.is_some());
    if let Some(difference) = diff.first_difference {
        assert!(difference.possible_phases.contains(&difference.phase));
        // Cells can differ only if there are two boards to compare.
        let has_both_boards = difference.expected.is_some() && difference.actual.is_some();
        assert_eq!(!difference.cells.is_empty(), has_both_boards);
    }
});
