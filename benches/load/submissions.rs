//! The `submissions` scenario: what it costs the server to test a class's right programs for 16932.
//!
//! That is the costliest test, because the suite has ten inputs of a million cells. The scenario
//! runs 200 such tests at one seed through a client that caches those inputs by their URLs. For
//! comparison it runs a few more with no cache, and with the inputs inside the replies. If
//! `GRIDJUDGE_RELEASE` names the binary of a release, it does the last of those on that binary too.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::{ANY_PORT, Client, Server, get, post};

const TESTS: u32 = 200;
/// The number of tests in each of the costlier comparisons.
const COMPARISON_TESTS: u32 = 20;

/// How a client gets the suite's large inputs.
#[derive(Clone, Copy, PartialEq)]
enum LargeInputs {
    /// They are in the replies.
    Inline,
    /// The client fetches each by its URL, for every test.
    Fetched,
    /// The client fetches each by its URL, once for all tests.
    Cached,
}

/// A practice site whose learners all submit right programs.
struct Site {
    client: Client,
    large_inputs: LargeInputs,
    /// The answer for the input at each URL. It stands for a cache of the inputs themselves.
    answers: HashMap<String, u64>,
    received_bytes: usize,
}

pub async fn run() {
    println!("| Large inputs | Tests | CPU seconds a test | MB a test |");
    println!("|---|---|---|---|");
    let this_build = || Server::gridjudge(ANY_PORT);
    measure("By URL, cached", this_build(), LargeInputs::Cached, TESTS).await;
    measure(
        "By URL, not cached",
        this_build(),
        LargeInputs::Fetched,
        COMPARISON_TESTS,
    )
    .await;
    measure(
        "In the replies",
        this_build(),
        LargeInputs::Inline,
        COMPARISON_TESTS,
    )
    .await;
    if let Ok(binary) = std::env::var("GRIDJUDGE_RELEASE") {
        let release = Server::from_binary(&binary, ANY_PORT);
        measure(
            "In the release's replies",
            release,
            LargeInputs::Inline,
            COMPARISON_TESTS,
        )
        .await;
    }
}

/// Runs some tests one after another, and prints a row of the table.
async fn measure(name: &str, server: Server, large_inputs: LargeInputs, tests: u32) {
    let mut site = Site {
        client: Client::new(&server.address),
        large_inputs,
        answers: HashMap::new(),
        received_bytes: 0,
    };
    for _ in 0..tests {
        site.test_a_right_program().await;
    }
    let cpu_seconds = cpu_seconds(&server) / f64::from(tests);
    let megabytes = site.received_bytes as f64 / 1e6 / f64::from(tests);
    println!("| {name} | {tests} | {cpu_seconds:.3} | {megabytes:.1} |");
}

impl Site {
    async fn test_a_right_program(&mut self) {
        let mut request = match self.large_inputs {
            LargeInputs::Inline => json!({}),
            LargeInputs::Fetched | LargeInputs::Cached => json!({"input_urls": true}),
        };
        loop {
            let reply = self.send(&post("/16932/test", &request.to_string())).await;
            let reply: Value = serde_json::from_str(&reply).unwrap();
            if !reply["report"].is_null() {
                assert_eq!(reply["report"]["verdict"], "AC");
                return;
            }
            let mut runs = Vec::new();
            for offer in reply["next"].as_array().unwrap() {
                runs.push(json!({"id": offer["id"], "output": self.answer(offer).await}));
            }
            request = json!({"state": reply["state"], "runs": runs});
        }
    }

    async fn answer(&mut self, offer: &Value) -> u64 {
        let solve = |input: &str| {
            gridjudge::Puzzle::find("16932")
                .unwrap()
                .solve(input)
                .unwrap()
        };
        let Some(url) = offer["url"].as_str() else {
            return solve(offer["input"].as_str().unwrap());
        };
        if self.large_inputs != LargeInputs::Cached || !self.answers.contains_key(url) {
            let input = self.send(&get(&format!("/16932/{url}"))).await;
            self.answers.insert(url.into(), solve(&input));
        }
        self.answers[url]
    }

    async fn send(&mut self, request: &[u8]) -> String {
        let reply = self.client.send(request).await.unwrap();
        assert_eq!(reply.status, 200);
        self.received_bytes += reply.body.len();
        String::from_utf8(reply.body).unwrap()
    }
}

/// The CPU time that a server has used since it started. This works only on Linux.
fn cpu_seconds(server: &Server) -> f64 {
    /// proc(5) counts these times in ticks of a hundredth of a second.
    const TICKS_PER_SECOND: f64 = 100.0;
    /// The user time and the system time come after this many fields that follow the command's name.
    const FIELDS_BEFORE_TIMES: usize = 11;

    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
    let (_, after_name) = stat.rsplit_once(')').unwrap();
    let times = after_name
        .split_whitespace()
        .skip(FIELDS_BEFORE_TIMES)
        .take(2);
    times
        .map(|ticks| ticks.parse::<f64>().unwrap())
        .sum::<f64>()
        / TICKS_PER_SECOND
}
