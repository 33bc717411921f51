//! The requests that several scenarios send. Where a function takes a server, that server only
//! generates the input.

use crate::support::{Call, Sample, Server, Size, get, post};

/// The beginning of the reply to a diff.
pub const DIFF_REPLY: &str = r#"{"boards_read""#;
/// The beginning of an error with status 422.
pub const UNPROCESSABLE_REPLY: &str = r#"{"title":"Unprocessable"#;

async fn random_square(server: &Server, puzzle: &str, side: usize) -> Sample {
    let size = Size::square(side);
    server.generate(puzzle, "random", 1, size).await
}

/// Returns a call for the score of a random square grid.
pub async fn score(server: &Server, puzzle: &str, side: usize) -> Call {
    let sample = random_square(server, puzzle, side).await;
    sample.call(&format!("/{puzzle}"), &sample.json())
}

/// Returns a call for the trace of a random square grid.
pub async fn trace(server: &Server, puzzle: &str, side: usize) -> Call {
    let sample = random_square(server, puzzle, side).await;
    sample.call(&format!("/{puzzle}?trace"), &sample.json())
}

/// Returns a health check.
pub fn health() -> Call {
    Call::new(get("/healthz"), r#"{"status":"ok""#)
}

/// Returns small calls of many kinds, two of which must get an error.
pub async fn mixed(server: &Server) -> Vec<Call> {
    let wrong_answer = r#"{"input": "2 2 1 2 0 2", "output": 8}"#;
    let log = r#"{"input": "2 2 1 0 0 1", "log": "1 0\n0 2"}"#;
    vec![
        score(server, "21609", 20).await,
        trace(server, "21609", 6).await,
        score(server, "harmony", 29).await,
        trace(server, "harmony", 7).await,
        score(server, "16932", 200).await,
        Call::new(post("/21609/judge", wrong_answer), r#"{"verdict":"WA""#),
        Call::new(post("/16932/diff", log), r#"{"boards_read":1"#),
        Call::new(post("/harmony", "3\n1 2"), UNPROCESSABLE_REPLY),
        Call::new(get("/no-such-route"), r#"{"title":"Not Found""#),
        health(),
    ]
}
