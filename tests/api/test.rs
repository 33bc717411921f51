//! Tests of `POST /{puzzle}/test`, with which a client tests a program that it runs itself.
//!
//! Each reply offers some inputs and a state. The client runs the program on the inputs, and posts
//! the results together with the state, until a reply has a report. Here the program is a Rust
//! closure, and [`run_test`] is the client.

use serde_json::{Value, json};

use crate::server::{MIB, Server, array, assert_refused_at, header, puzzles, string};

/// Every reply that offers inputs must be smaller than this.
const MAX_REPLY_BYTES: usize = 8 * MIB;
/// A whole test must take fewer batches of inputs than this.
const MAX_BATCHES: usize = 40;

/// The result of a whole test of one program.
pub struct FinishedTest {
    pub report: Value,
    /// The stages that the test went through, in order and each once.
    stages: Vec<String>,
}

/// Tests a program from start to end, with the loop that `docs/sites.md` describes. `program`
/// takes an input, and returns the JSON of its run, such as `{"output": 3}`.
pub fn run_test(
    server: &Server,
    path: &str,
    first_request: Value,
    program: impl Fn(&str) -> Value,
) -> FinishedTest {
    run_test_across(&[server], path, first_request, program)
}

/// Like [`run_test`], but sends each request to the next of several servers.
fn run_test_across(
    servers: &[&Server],
    path: &str,
    first_request: Value,
    program: impl Fn(&str) -> Value,
) -> FinishedTest {
    let mut servers = servers.iter().cycle();
    let mut reply = servers.next().unwrap().post_json(path, first_request);
    let mut stages = Vec::new();
    while reply["report"].is_null() {
        assert!(reply.to_string().len() < MAX_REPLY_BYTES);
        stages.push(string(&reply["stage"]).to_owned());
        assert!(stages.len() < MAX_BATCHES);

        let mut runs = Vec::new();
        for offer in array(&reply["next"]) {
            let mut run = program(string(&offer["input"]));
            run["id"] = offer["id"].clone();
            runs.push(run);
        }
        let server = servers.next().unwrap();
        reply = server.post_json(path, json!({"state": reply["state"], "runs": runs}));
    }
    assert_eq!(reply["stage"], "done");
    assert_eq!(reply["next"], json!([]));

    stages.dedup();
    FinishedTest {
        report: reply["report"].take(),
        stages,
    }
}

/// Returns the right score of an input.
fn solve(puzzle: &str, input: &str) -> u64 {
    let puzzle = gridjudge::Puzzle::find(puzzle).unwrap();
    puzzle.solve(input).unwrap()
}

/// Acts as a program for 16932 that crashes when the grid has more rows than columns.
fn crashes_when_tall(input: &str) -> Value {
    let mut numbers = input.split_whitespace();
    let rows: usize = numbers.next().unwrap().parse().unwrap();
    let cols: usize = numbers.next().unwrap().parse().unwrap();
    if rows > cols {
        json!({"verdict": "RTE"})
    } else {
        json!({"output": solve("16932", input)})
    }
}

#[test]
fn a_right_program_passes_the_suite_and_random_cases() {
    let server = Server::start();
    for puzzle in puzzles() {
        let path = format!("/{puzzle}/test");
        let right = |input: &str| json!({"output": format!("{}\r\n", solve(puzzle, input))});
        let FinishedTest { report, stages } = run_test(&server, &path, json!({"all": true}), right);
        assert_eq!(stages, ["suite", "random"]);
        assert_eq!(report["verdict"], "AC");
        assert_eq!(report["conditions"], json!([]));
        assert!(report["suite_passed"].is_u64());
        assert_eq!(report["suite_passed"], report["suite_total"]);
    }
}

#[test]
fn a_wrong_program_gets_the_same_korean_report_from_any_replica() {
    let replicas = [&Server::start(), &Server::start()];
    let test_across = |servers| {
        let path = "/16932/test?lang=ko";
        run_test_across(servers, path, json!({"seed": 7}), crashes_when_tall)
    };
    let FinishedTest { report, stages } = test_across(&replicas);
    assert_eq!(report, test_across(&replicas[..1]).report);

    assert_eq!(stages, ["suite", "shrink", "probe"]);
    assert_eq!(report["verdict"], "RTE");
    assert!(string(&report["counterexample"]["input"]).starts_with("3 2\n"));
    let condition = &report["conditions"][0];
    assert_eq!(condition["steps"], json!(["capacity"]));
    // In English: "only when N is greater than M".
    assert!(string(&condition["text"]).starts_with("N이 M보다 클 때만"));
}

#[test]
fn own_cases_come_first_and_unanswered_ones_are_offered_again() {
    let server = Server::start();
    let post = |request| server.post_json("/21609/test", request);

    let first = post(json!({"cases": [{"input": "2 5\n1 1\n2 2"}, {"grid": [[1]]}]}));
    assert_eq!(
        first["next"][0],
        json!({"id": "0", "input": "2 5\n1 1\n2 2\n", "time_limit_seconds": 5.0, "stop_after_seconds": 5.5})
    );

    let second = post(json!({"state": first["state"], "runs": [{"id": "0", "output": null}]}));
    assert_eq!(second["next"][0], first["next"][1]);

    let last = post(json!({"state": second["state"], "finish": true}));
    let report = &last["report"];
    assert_eq!(report["verdict"], "WA");
    assert_eq!(report["reason"], "empty");
    assert_eq!(
        report["counterexample"],
        json!({"input": "2 5\n1 1\n2 2\n", "expected": 8, "output": ""})
    );
}

#[test]
fn a_bad_request_is_a_422_that_points_at_its_fault() {
    const MAX_OWN_CASES: usize = 100;
    let server = Server::start();
    let assert_refused = |body: Value, code, pointer| {
        assert_refused_at(&server, "/harmony/test", &body.to_string(), code, pointer);
    };
    let state = server.post_json("/harmony/test", json!({}))["state"].take();
    let state_of_21609 = server.post_json("/21609/test", json!({}))["state"].take();

    let damaged_state = json!({"state": "H4sI"});
    assert_refused(damaged_state, "bad-state", "/state");

    let other_puzzle = json!({"state": state_of_21609});
    assert_refused(other_puzzle, "bad-state", "/state");

    let runs_without_state = json!({"runs": []});
    assert_refused(runs_without_state, "missing-field", "");

    let seed_after_the_start = json!({"state": state, "seed": 1});
    assert_refused(seed_after_the_start, "conflicting-fields", "/seed");

    let never_offered = json!({"state": state, "runs": [{"id": "900", "output": 1}]});
    assert_refused(never_offered, "unknown-case", "/runs/0/id");

    let run = json!({"id": "0", "output": 1});
    let same_run_twice = json!({"state": state, "runs": [run, run]});
    assert_refused(same_run_twice, "unknown-case", "/runs/1/id");

    let client_decides_wa = json!({"state": state, "runs": [{"id": "0", "verdict": "WA"}]});
    assert_refused(client_decides_wa, "invalid-field", "/runs/0/verdict");

    let not_square = json!({"cases": [{"grid": [[1, 1]]}]});
    assert_refused(not_square, "bad-size", "/cases/0/grid");

    let too_many_cases = json!({"cases": vec![json!({"grid": [[1]]}); MAX_OWN_CASES + 1]});
    assert_refused(too_many_cases, "invalid-field", "/cases/100");
}

/// Acts as a program for 21609 that is wrong only when the score is 4.
fn prints_half_of_four(input: &str) -> Value {
    match solve("21609", input) {
        4 => json!({"output": 2}),
        score => json!({"output": score}),
    }
}

#[test]
fn every_reply_has_the_verdict_so_far() {
    let server = Server::start();
    let post = |request| server.post_json("/21609/test", request);
    let first = post(json!({}));
    assert_eq!(first.get("verdict"), Some(&Value::Null));

    let right = solve("21609", string(&first["next"][0]["input"]));
    let second = post(json!({"state": first["state"], "runs": [{"id": "0", "output": right}]}));
    assert_eq!(second["verdict"], Value::Null);

    let third = post(json!({"state": second["state"], "runs": [{"id": "1", "verdict": "RTE"}]}));
    assert_eq!(third["verdict"], "RTE");
    assert_eq!(third["report"], Value::Null);
}

#[test]
fn reveal_limits_the_report_and_the_runs() {
    let server = Server::start();
    let test = |reveal: &str| {
        let first_request = json!({"reveal": reveal});
        run_test(&server, "/21609/test", first_request, prints_half_of_four)
    };
    assert!(test("all").report["case"].is_string());

    let input = test("input");
    assert_eq!(input.stages, ["suite", "shrink"]);
    assert_eq!(input.report["counterexample"]["expected"], 4);

    let verdict = test("verdict");
    assert_eq!(verdict.stages, ["suite"]);
    assert_eq!(verdict.report["counterexample"], Value::Null);

    for report in [input.report, verdict.report] {
        assert_eq!(report["verdict"], "WA");
        assert_eq!(report["case"], Value::Null);
        assert_eq!(report["diagnosis"], json!([]));
        assert_eq!(report["conditions"], json!([]));
    }
}

#[test]
fn with_only_the_verdict_a_failure_ends_the_test_unless_the_suite_is_marked() {
    let server = Server::start();
    for (all, is_done) in [(false, true), (true, false)] {
        let first = server.post_json("/21609/test", json!({"reveal": "verdict", "all": all}));
        let runs = json!([{"id": "0", "output": "wrong"}]);
        let second = server.post_json(
            "/21609/test",
            json!({"state": first["state"], "runs": runs}),
        );
        assert_eq!(second["verdict"], "WA");
        assert_eq!(second["stage"] == "done", is_done);
    }
}

#[test]
fn a_compile_error_ends_the_test_and_shows_the_compiler_s_messages() {
    let server = Server::start();
    let does_not_compile = |_: &str| json!({"verdict": "CE", "stderr": "main.c:3: error\u{1b}[2J"});
    let FinishedTest { report, stages } =
        run_test(&server, "/21609/test", json!({}), does_not_compile);
    assert_eq!(stages, ["suite"]);
    assert_eq!(report["verdict"], "CE");
    assert_eq!(report["counterexample"], Value::Null);
    assert_eq!(
        report["text"],
        "CE  It does not compile.\n  main.c:3: error\\u{1b}[2J\n"
    );
}

#[test]
fn time_memory_and_findings_reach_the_report() {
    let server = Server::start();
    let program = |input: &str| {
        json!({
            "output": solve("harmony", input),
            "seconds": if input.starts_with("29\n") { 1.2345678901234567 } else { 0.01 },
            "memory_mib": 100,
            "findings": [{"kind": "reads-file", "line": 2}],
        })
    };
    let report = run_test(&server, "/harmony/test", json!({}), program).report;
    assert_eq!(report["verdict"], "WA");
    assert_eq!(report["slowest_seconds"], 1.2345678901234567);
    insta::assert_snapshot!("report_text", string(&report["text"]));
}

#[test]
fn only_the_verdict_is_revealed_even_if_the_program_prints_its_input() {
    let server = Server::start();
    let echoes = |input: &str| json!({"output": input, "stderr": input, "exit_code": 1});
    let report = run_test(&server, "/21609/test", json!({"reveal": "verdict"}), echoes).report;
    assert_eq!(report["stderr"], Value::Null);
    assert_eq!(
        report["text"],
        "RTE  Crashed, after passing 0 of 294 cases\n"
    );
}

#[test]
fn large_inputs_can_be_fetched_by_a_url_and_cached() {
    let server = Server::start();
    let mut reply = server.post_json("/16932/test", json!({"seed": 5, "input_urls": true}));
    let mut fetched = 0;
    while reply["report"].is_null() {
        assert!(reply.to_string().len() < MIB);
        let mut runs = Vec::new();
        for offer in array(&reply["next"]) {
            let mut input = string(&offer["input"]).to_owned();
            if let Some(url) = offer["url"].as_str() {
                let response = server.get(&format!("/16932/{url}"));
                assert_eq!(
                    header(&response, "cache-control"),
                    "max-age=31536000, immutable"
                );
                input = response.text().unwrap();
                fetched += 1;
            }
            runs.push(json!({"id": offer["id"], "output": solve("16932", &input)}));
        }
        reply = server.post_json(
            "/16932/test",
            json!({"state": reply["state"], "runs": runs}),
        );
    }
    assert_eq!(reply["report"]["verdict"], "AC");
    assert!(fetched >= 10, "{fetched}");
}

#[test]
fn a_bad_observation_is_a_422_that_points_at_it() {
    let server = Server::start();
    let state = server.post_json("/harmony/test", json!({}))["state"].take();
    for (mut run, code, pointer) in [
        (json!({"seconds": -1}), "invalid-field", "/runs/0/seconds"),
        (
            json!({"memory_mib": "12"}),
            "invalid-field",
            "/runs/0/memory_mib",
        ),
        (
            json!({"verdict": "TLE", "ending": "stalled"}),
            "conflicting-fields",
            "/runs/0/ending",
        ),
        (
            json!({"findings": [{"line": 1}]}),
            "missing-field",
            "/runs/0/findings/0",
        ),
        (
            json!({"findings": [{"kind": "bug"}]}),
            "invalid-field",
            "/runs/0/findings/0/kind",
        ),
    ] {
        run["id"] = "0".into();
        let body = json!({"state": state, "runs": [run]}).to_string();
        assert_refused_at(&server, "/harmony/test", &body, code, pointer);
    }
    let too_quick = r#"{"runner": {"slowness": 0}}"#;
    assert_refused_at(
        &server,
        "/harmony/test",
        too_quick,
        "invalid-field",
        "/runner/slowness",
    );
}
