//! Fuzzes the reader of request bodies, and the solvers behind it.
//!
//! The reader may refuse any body. If it reads an input, the text form of that input must read back
//! as the same input, and the fast solver and the literal rules must give it the same score.
//!
//! ```sh
//! cargo fuzz run --fuzz-dir .ci/fuzz --sanitizer none text -- -dict=.ci/fuzz/tokens.dict
//! ```
#![no_main]

use gridjudge::internals::{Cancel, PUZZLES, SolveRequest};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    for puzzle in PUZZLES {
        let Ok(SolveRequest { input, .. }) = SolveRequest::read(body, &puzzle.format) else {
            continue;
        };
        let read_back = SolveRequest::read(input.to_text().as_bytes(), &puzzle.format).unwrap();
        assert_eq!(read_back.input, input);

        let cancel = Cancel::default();
        let fast_score = puzzle.score(&input.grid, &cancel);
        let literal_score = puzzle.literal.score(&input.grid, &cancel);
        assert_eq!(fast_score, literal_score);
    }
});
