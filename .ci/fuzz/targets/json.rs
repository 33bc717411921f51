//! Fuzzes the fast JSON reader against the careful one.
//!
//! The fast reader may decline any body, and then the careful reader takes over. But a body that
//! the fast reader accepts must be valid JSON, and the careful reader must read the same request.
//!
//! ```sh
//! cargo fuzz run --fuzz-dir .ci/fuzz --sanitizer none json -- -dict=.ci/fuzz/tokens.dict
//! ```
#![no_main]

use gridjudge::internals::{PUZZLES, SolveRequest};

libfuzzer_sys::fuzz_target!(|body: &str| {
    for puzzle in PUZZLES {
        // This comes first so that the careful reader, which must not panic, sees every body.
        let careful = SolveRequest::read_json_carefully(body, &puzzle.format);
        if let Some(fast) = SolveRequest::read_json_fast(body, &puzzle.format) {
            serde_json::from_str::<serde_json::Value>(body).expect("the body is valid JSON");
            assert_eq!(Ok(fast), careful);
        }
    }
});
