//! Whatever is read as a grid reads back from its clean text, and both solvers agree on it.
#![no_main]

use gridjudge::internals::{Cancel, PUZZLES, SolveRequest};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    for puzzle in PUZZLES {
        if let Ok(SolveRequest { input, .. }) = SolveRequest::read(body, &puzzle.format) {
            assert_eq!(
                SolveRequest::read(input.to_text().as_bytes(), &puzzle.format)
                    .unwrap()
                    .input,
                input
            );
            let cancel = Cancel::default();
            assert_eq!(
                puzzle.score(&input.grid, &cancel),
                puzzle.literal.score(&input.grid, &cancel)
            );
        }
    }
});
