//! The fast path accepts only what serde_json and the careful reader do, with the same grid.
#![no_main]

use gridjudge::internals::{PUZZLES, SolveRequest};

libfuzzer_sys::fuzz_target!(|body: &str| {
    for puzzle in PUZZLES {
        let careful = SolveRequest::read_json_carefully(body, &puzzle.format);
        if let Some(fast) = SolveRequest::read_json_fast(body, &puzzle.format) {
            serde_json::from_str::<serde_json::Value>(body).unwrap();
            assert_eq!(Ok(fast), careful);
        }
    }
});
