//! The `release` section: the requests that this build serves in a second, against a released one.
//!
//! `GRIDJUDGE_RELEASE` names the binary of any release:
//!
//! ```sh
//! GRIDJUDGE_RELEASE=path/to/gridjudge cargo bench --bench compare -- release
//! ```
//!
//! Both builds get the same requests. The table also shows the rate of *ready bytes*: a server that
//! does no work, and sends a reply of the same length from memory.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use crate::measure::{
    CONNECTIONS, print_row, print_table_head, random_samples, requests_per_second,
};
use crate::support::{Call, Sample, Server, Size, post};
use crate::textbook::ready_bytes_call;

/// The servers take this many turns each, so that a slow spell of the machine affects all of them.
const TURNS: usize = 5;
const TURN_DURATION: Duration = Duration::from_secs(1);

/// What a request asks the server to do with its grid.
#[derive(Clone, Copy)]
enum Operation {
    Score,
    Trace,
    /// Judge a wrong answer, which makes the server look for a mistake that explains it.
    Judge,
    /// Compare a log that goes wrong halfway through the game.
    Diff,
}

/// One row of the table: a kind of request, and the grids that it is sent with.
struct Workload {
    operation: Operation,
    puzzle: &'static str,
    side: usize,
    /// The number of different random grids.
    grids: usize,
}

const WORKLOADS: [Workload; 9] = [
    Workload {
        operation: Operation::Trace,
        puzzle: "21609",
        side: 20,
        grids: 200,
    },
    Workload {
        operation: Operation::Trace,
        puzzle: "harmony",
        side: 29,
        grids: 200,
    },
    Workload {
        operation: Operation::Judge,
        puzzle: "21609",
        side: 20,
        grids: 200,
    },
    Workload {
        operation: Operation::Judge,
        puzzle: "21609",
        side: 3,
        grids: 200,
    },
    Workload {
        operation: Operation::Diff,
        puzzle: "21609",
        side: 20,
        grids: 20,
    },
    Workload {
        operation: Operation::Score,
        puzzle: "21609",
        side: 20,
        grids: 200,
    },
    Workload {
        operation: Operation::Score,
        puzzle: "harmony",
        side: 29,
        grids: 200,
    },
    Workload {
        operation: Operation::Score,
        puzzle: "16932",
        side: 20,
        grids: 200,
    },
    Workload {
        operation: Operation::Score,
        puzzle: "16932",
        side: 1000,
        grids: 2,
    },
];

/// Measures every workload, and prints the table.
pub async fn run(this_build: &Server, release: &Server, textbook: &Server) {
    println!(
        "\nRequests a second against the release, {CONNECTIONS} connections, random grids, \
         median of {TURNS} turns\n"
    );
    print_table_head(&[
        "Request",
        "Release",
        "This build",
        "Ready bytes",
        "This ÷ release",
        "This ÷ ready",
    ]);
    for workload in WORKLOADS {
        let size = Size::square(workload.side);
        let mut calls = Vec::new();
        let mut ready_calls = Vec::new();
        for sample in random_samples(this_build, workload.puzzle, size, workload.grids).await {
            let call = workload.call(this_build, &sample).await;
            let reply = this_build.send(&call.request).await.body;
            let released_reply = release.send(&call.request).await.body;
            assert_same_answer(workload.operation, &reply, &released_reply);
            calls.push(call);
            ready_calls.push(ready_bytes_call(&sample.json(), reply.len()));
        }
        let calls: Arc<[Call]> = calls.into();
        let ready_calls: Arc<[Call]> = ready_calls.into();

        let mut release_rates = Vec::new();
        let mut this_rates = Vec::new();
        let mut ready_rates = Vec::new();
        for _ in 0..TURNS {
            release_rates.push(requests_per_second(release, &calls, TURN_DURATION).await);
            this_rates.push(requests_per_second(this_build, &calls, TURN_DURATION).await);
            ready_rates.push(requests_per_second(textbook, &ready_calls, TURN_DURATION).await);
        }

        let release_rate = median(release_rates);
        let this_rate = median(this_rates);
        let ready_rate = median(ready_rates);
        print_row(&[
            format!("`{}`, {size}", workload.path()),
            format!("{release_rate:.0}"),
            format!("{this_rate:.0}"),
            format!("{ready_rate:.0}"),
            format!("{:.2}×", this_rate / release_rate),
            format!("{:.2}", this_rate / ready_rate),
        ]);
    }
}

fn median(mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

impl Workload {
    /// Returns the path that the requests are posted to.
    fn path(&self) -> String {
        let puzzle = self.puzzle;
        match self.operation {
            Operation::Score => format!("/{puzzle}"),
            Operation::Trace => format!("/{puzzle}?trace"),
            Operation::Judge => format!("/{puzzle}/judge"),
            Operation::Diff => format!("/{puzzle}/diff"),
        }
    }

    /// Returns the call for one grid. `server` supplies the boards for a log.
    async fn call(&self, server: &Server, sample: &Sample) -> Call {
        let path = self.path();
        match self.operation {
            Operation::Score | Operation::Trace => sample.call(&path, &sample.json()),
            Operation::Judge => {
                let wrong_score = sample.score + 5;
                let body = json!({"input": sample.text, "output": wrong_score});
                Call::new(post(&path, &body.to_string()), r#"{"verdict":"WA""#)
            }
            Operation::Diff => {
                let body = json!({"input": sample.text, "log": wrong_log(server, sample).await});
                Call::new(post(&path, &body.to_string()), r#"{"boards_read":"#)
            }
        }
    }
}

/// Checks that the two builds give the same answer to a request, so that they do the same work.
fn assert_same_answer(operation: Operation, reply: &[u8], released_reply: &[u8]) {
    match operation {
        Operation::Score | Operation::Trace => {
            assert!(reply == released_reply, "the builds give different bytes");
        }
        Operation::Judge => assert_eq!(without_wording(reply), without_wording(released_reply)),
        // The fields of a diff differ between releases. The call checks how each reply begins.
        Operation::Diff => {}
    }
}

/// Parses the reply of `/judge`, and leaves out the texts that any release may word differently.
fn without_wording(reply: &[u8]) -> Value {
    let mut judgement: Value = serde_json::from_slice(reply).unwrap();
    for mistake in judgement["diagnosis"].as_array_mut().unwrap() {
        mistake["title"] = Value::Null;
        mistake["hint"] = Value::Null;
    }
    judgement
}

/// Returns a debug log with every board of a game of 21609. In the second half of the game the
/// boards are upside down, so they are wrong.
async fn wrong_log(server: &Server, sample: &Sample) -> String {
    const EMPTY_CELL: &str = "-2";
    let reply = server
        .send(&post("/21609?trace", &sample.text))
        .await
        .json();
    let rounds = reply["trace"]["rounds"].as_array().unwrap();
    let mut log = String::new();
    for (index, round) in rounds.iter().enumerate() {
        let is_in_second_half = 2 * index >= rounds.len();
        for board in round["boards"].as_object().unwrap().values() {
            let rows = board.as_array().unwrap();
            let mut lines: Vec<String> = rows.iter().map(Value::to_string).collect();
            if is_in_second_half {
                lines.reverse();
            }
            log += &lines.join("\n").replace("null", EMPTY_CELL);
            log += "\n\n";
        }
    }
    log
}
