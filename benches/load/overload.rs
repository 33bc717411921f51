//! The `overload` scenario: clients send far more large requests than fit in the memory budget.
//!
//! The server may refuse them with 503. The scenario prints the server's peak memory, and how small
//! requests and health checks fared at the same time.

use std::time::Duration;

use serde_json::json;
use tokio::task::JoinSet;

use crate::calls::{self, DIFF_REPLY, UNPROCESSABLE_REPLY};
use crate::support::{ANY_PORT, Call, MIB, Memory, Server, post};
use crate::traffic::{Tally, Traffic};

const DURATION: Duration = Duration::from_secs(20);

/// Runs the scenario twice: with the largest requests, and with very many clients.
pub async fn run() {
    // A server of its own generates the inputs, so that they do not count in the peak memory.
    let generator = Server::gridjudge(ANY_PORT);

    let largest = vec![
        calls::score(&generator, "16932", 3200).await,
        calls::trace(&generator, "16932", 1000).await,
    ];
    let floods = vec![Traffic::flood(64, largest, DURATION)];
    overload("3200×3200 scores and 1000×1000 traces", floods, &generator).await;

    let scores = vec![calls::score(&generator, "16932", 1000).await];
    // Decoding can triple a log's size, so the longer log can never fit and must be refused.
    let logs = vec![
        Call::new(diff_with_cp949_log(32 * MIB), UNPROCESSABLE_REPLY),
        Call::new(diff_with_cp949_log(4 * MIB), DIFF_REPLY),
    ];
    let floods = vec![
        Traffic::flood(400, scores, DURATION),
        Traffic::flood(2, logs, DURATION),
    ];
    overload("1000×1000 scores and CP949 logs", floods, &generator).await;
}

/// Sends all the floods at once to a new server, and prints the results under `name`.
async fn overload(name: &str, floods: Vec<Traffic>, generator: &Server) {
    let server = Server::gridjudge(ANY_PORT);
    let small_score = calls::score(generator, "21609", 20).await;

    let mut running_floods = JoinSet::new();
    for flood in floods {
        let address = server.address.clone();
        running_floods.spawn(async move { flood.send_to(&address).await });
    }
    let (large, small, health) = tokio::join!(
        running_floods.join_all(),
        Traffic::one_user(small_score, DURATION).send_to(&server.address),
        Traffic::one_user(calls::health(), DURATION).send_to(&server.address),
    );

    println!("peak memory: {:.0} MiB", server.memory_mib(Memory::Peak));
    Tally::sum(large).report(name);
    small.report("  small requests");
    health.report("  /healthz");
}

/// Builds a request for a diff whose body is a little shorter than `max_bytes`, and whose log is
/// in the Korean encoding CP949.
fn diff_with_cp949_log(max_bytes: usize) -> Vec<u8> {
    const SIDE: usize = 20;
    const ROOM_FOR_THE_JSON: usize = 2000;
    /// Two of these bytes are a Korean syllable in CP949, and they are not valid UTF-8.
    const CP949_BYTE: u8 = 0xb0;

    // A Rust string must be UTF-8, so the body is built with `~` in place of that byte.
    let board = ("1 ".repeat(SIDE) + "\n").repeat(SIDE);
    let log = board + &"~".repeat(max_bytes - ROOM_FOR_THE_JSON);
    let body = json!({"grid": vec![[1; SIDE]; SIDE], "log": log});
    let mut request = post("/21609/diff", &body.to_string());
    for byte in &mut request {
        if *byte == b'~' {
            *byte = CP949_BYTE;
        }
    }
    request
}
