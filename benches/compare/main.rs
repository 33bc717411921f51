//! Measures how fast gridjudge answers over HTTP, and prints the tables of `docs/performance.md`.
//!
//! The baseline is a plain axum and serde service with a breadth-first search, in `textbook.rs`.
//! Both servers run on loopback, and every answer is checked. Times differ from one machine to the
//! next, so the ratios within one run are what counts.
//!
//! ```sh
//! cargo bench --bench compare               # every section, in about two minutes
//! cargo bench --bench compare -- latency    # one section
//! ```
//!
//! | Section | Measures |
//! |---|---|
//! | `latency` | The time of one large request for 16932 |
//! | `throughput` | Requests a second for 21609 and harmony |
//! | `release` | Requests a second against a released build, if `GRIDJUDGE_RELEASE` names one |
//! | `wide` | The time of every route and command against that build |
//! | `growth` | How time and memory grow with the grid |
//!
//! Set `GRIDJUDGE_BINARY` to measure another binary in place of this build.

mod growth;
mod latency;
mod measure;
mod release;
#[path = "../support/mod.rs"]
mod support;
mod textbook;
mod throughput;
mod wide;

use std::process::Command;

use support::{ANY_PORT, Server};

/// The argument that `cargo bench` adds. It comes first when the user names no section.
const ALL_SECTIONS: &str = "--bench";
/// The argument with which this program starts itself again, to act as the textbook server.
const SERVE_TEXTBOOK: &str = "textbook";

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some(SERVE_TEXTBOOK) => textbook::serve(),
        Some(section) => run(section),
        // `cargo test --benches` passes no argument, and wants nothing measured.
        None => {}
    }
}

/// Starts the servers, and runs the chosen section or all of them.
#[tokio::main(flavor = "current_thread")]
async fn run(chosen: &str) {
    let gridjudge = Server::gridjudge(ANY_PORT);
    let this_program = std::env::current_exe().unwrap();
    let textbook = Server::start(Command::new(this_program).arg(SERVE_TEXTBOOK));

    let is_chosen = |section: &str| chosen == ALL_SECTIONS || chosen == section;
    if is_chosen("latency") {
        latency::run(&gridjudge, &textbook).await;
    }
    if is_chosen("throughput") {
        throughput::run(&gridjudge, &textbook).await;
    }
    if let Ok(binary) = std::env::var("GRIDJUDGE_RELEASE") {
        let release = Server::from_binary(&binary, ANY_PORT);
        if is_chosen("release") {
            release::run(&gridjudge, &release, &textbook).await;
        }
        if is_chosen("wide") {
            wide::run(&gridjudge, &release, &binary).await;
        }
    }
    if is_chosen("growth") {
        growth::run(&gridjudge).await;
    }
}
