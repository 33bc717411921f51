//! Any debug log gets an answer that makes sense, or a refusal.
#![no_main]

use gridjudge::internals::{Cancel, DiffRequest, Lang, PUZZLES};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, log)) = bytes.split_first() else {
        return;
    };
    let puzzle = PUZZLES[usize::from(choice) % PUZZLES.len()];
    let mistake = puzzle
        .mistakes
        .get(usize::from(choice) / PUZZLES.len() % 16);
    let input = puzzle.built_in(mistake.map_or(puzzle.example, |mistake| mistake.counterexample));
    let request = DiffRequest {
        input,
        warnings: Vec::new(),
        log: String::from_utf8_lossy(log).into(),
        phases: None,
    };
    if let Ok(diff) = request.compare(puzzle, Lang::En, &Cancel::default()) {
        assert!(diff.boards_read + diff.boards_ignored > 0);
        assert_eq!(diff.guide.is_some(), diff.first_difference.is_some());
        if let Some(found) = diff.first_difference {
            assert!(found.possible_phases.contains(&found.phase));
            assert_eq!(
                found.cells.is_empty(),
                found.expected.is_none() || found.actual.is_none()
            );
        }
    }
});
