//! Tests of the HTTP API, from the outside.
//!
//! Each test starts the real binary as a server on a free loopback port, sends it requests, and
//! checks the replies. `server.rs` has the helpers for that, and each other file covers one topic.
//!
//! ```sh
//! cargo test --test api              # all of them
//! cargo test --test api solve::      # one file
//! ```

mod access;
mod cases;
mod catalog;
mod diff;
mod errors;
mod export;
mod guards;
mod input_forms;
mod judge;
mod korean;
mod manual;
mod operations;
mod pages;
mod runtimes;
#[cfg(unix)]
mod same_report;
mod server;
mod solve;
#[cfg(target_os = "linux")]
mod submit;
mod test;
mod text_trace;
