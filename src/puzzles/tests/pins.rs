//! Checks that every pattern and case still gives the same bytes.
//!
//! An id and a seed must give the same input in every release. Each puzzle's `pins.txt` has one
//! line for each pattern and case, with a hash of its inputs. A line may be added, but no line may
//! ever change.

use sha2::{Digest, Sha256};

use crate::grid::Size;
use crate::input::Input;
use crate::puzzles::Puzzle;
use crate::puzzles::random::MAX_SEED;
use crate::puzzles::test_support::{SEEDS, fixtures};

/// The number of hexadecimal digits of a hash that a line keeps.
const HASH_DIGITS: usize = 16;
/// The sizes at which each pattern is hashed, as `[rows, cols]`, if the puzzle allows them.
const PATTERN_SIZES: [[usize; 2]; 6] = [[1, 1], [3, 3], [9, 9], [63, 63], [6, 11], [70, 5]];

#[test]
fn cases_and_patterns_keep_their_bytes() {
    for (puzzle, fixture) in fixtures() {
        let pinned = fixture.pins;
        let current = current_pins(puzzle);
        let changed = lines_missing_from(&current, pinned);
        assert!(
            changed.is_empty(),
            "these have changed or are gone:\n{changed}"
        );
        let new = lines_missing_from(pinned, &current);
        assert!(new.is_empty(), "add these to the puzzle's pins.txt:\n{new}");
    }
}

/// The text that the puzzle's `pins.txt` would have if it were written now.
fn current_pins(puzzle: &Puzzle) -> String {
    let mut lines = Vec::new();
    for pattern in puzzle.patterns {
        let mut inputs = Vec::new();
        for size in PATTERN_SIZES.map(Size::from) {
            if puzzle.format.check_size(size).is_ok() {
                inputs.extend(SEEDS.map(|seed| puzzle.generate(pattern, seed, size)));
            }
        }
        lines.push(format!(
            "{} {} pattern {}",
            hash(&inputs),
            puzzle.id,
            pattern.id
        ));
    }
    for case in puzzle.suite().iter() {
        let inputs = [0, MAX_SEED].map(|seed| puzzle.build(case, seed));
        lines.push(format!("{} {} case {}", hash(&inputs), puzzle.id, case.id));
    }
    lines.join("\n")
}

/// The start of the SHA-256 hash of the inputs' text forms, one after the other.
fn hash(inputs: &[Input]) -> String {
    let mut hasher = Sha256::new();
    for input in inputs {
        hasher.update(input.to_text());
    }
    format!("{:x}", hasher.finalize())[..HASH_DIGITS].to_owned()
}

/// Those of `lines` that `text` does not have.
fn lines_missing_from(text: &str, lines: &str) -> String {
    let is_missing = |line: &&str| !text.lines().any(|other| other == *line);
    let missing: Vec<&str> = lines.lines().filter(is_missing).collect();
    missing.join("\n")
}
