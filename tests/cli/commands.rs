//! Tests of the commands that run no learner's program: `solve`, `diff`, `generate` and `export`.
//!
//! Each test gives a command a small valid input and checks what it prints or writes. The tests
//! for invalid input are in `errors.rs`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{SHARED_RAINBOW, Workspace, words};

/// Returns a grid for harmony, and the reply that the server gives to a request for its trace.
fn recorded_harmony_trace() -> (String, Value) {
    let exchange: Value = serde_json::from_str(include_str!("../data/harmony.json")).unwrap();
    let grid = exchange["request"]["grid"].to_string();
    (grid, exchange["response"].clone())
}

#[test]
fn solve_prints_the_score_alone() {
    let workspace = Workspace::new();
    workspace.write("input.txt", &format!("sample 1\n{SHARED_RAINBOW}"));
    let output = workspace.run(&words("solve 21609 input.txt"));
    assert_eq!(output.code, 0);
    assert_eq!(output.stdout, "9\n");
    assert!(output.stderr.contains("skipped 1 line"));
}

#[test]
fn solve_can_make_a_known_mistake() {
    let args = words("solve 21609 --mistake rainbow-stays-visited");
    assert_eq!(Workspace::new().pipe(&args, SHARED_RAINBOW).stdout, "8\n");
}

#[test]
fn solve_draws_the_rounds_of_21609() {
    let output = Workspace::new().pipe(&words("solve 21609 --trace"), SHARED_RAINBOW);
    assert_eq!(output.code, 0);
    assert_snapshot!("trace_21609", output.stdout);
}

#[test]
fn solve_draws_the_rounds_of_harmony() {
    let (grid, _) = recorded_harmony_trace();
    let output = Workspace::new().pipe(&words("solve harmony --trace"), &grid);
    assert_eq!(output.code, 0);
    assert_snapshot!("trace_harmony", output.stdout);
}

#[test]
fn solve_draws_the_round_of_16932_in_korean() {
    let output = Workspace::new().pipe(&words("solve 16932 --trace --lang ko"), "[[1,0],[0,1]]");
    assert_eq!(output.code, 0);
    assert_snapshot!("trace_16932_korean", output.stdout);
}

#[test]
fn solve_draws_the_rounds_as_a_mistake_plays_them() {
    let args = words("solve 21609 --trace --mistake no-rainbow-tiebreak");
    let output = Workspace::new().pipe(&args, "3 2\n0 -1 -1\n2 -1 2\n0 1 1\n");
    assert_eq!(output.code, 0);
    assert_snapshot!("trace_with_a_mistake", output.stdout);
}

#[test]
fn solve_gives_the_same_json_trace_as_the_api() {
    let (grid, reply) = recorded_harmony_trace();
    let output = Workspace::new().pipe(&words("solve harmony --trace --json"), &grid);
    assert_eq!(output.json(), reply);
}

#[test]
fn diff_exits_with_1_for_a_difference() {
    let workspace = Workspace::new();
    workspace.write("input.txt", SHARED_RAINBOW);
    let args = words("diff 21609 input.txt -");

    // These logs print 9 for an empty cell.
    let right = workspace.pipe(&args, "1 9\n9 9\n");
    assert_eq!(right.code, 0);
    assert_snapshot!("diff_of_a_right_log", right.stdout);

    let wrong = workspace.pipe(&args, "9 2\n9 2\n");
    assert_eq!(wrong.code, 1);
    assert_snapshot!("diff_of_a_wrong_log", wrong.stdout);
}

#[test]
fn diff_can_be_told_which_phases_the_log_has() {
    let workspace = Workspace::new();
    workspace.write("input.txt", SHARED_RAINBOW);
    let args = words("diff 21609 input.txt - --json --phases rotated");
    let report = workspace.pipe(&args, "1 9\n9 9\n").json();
    assert_eq!(report["phases"], json!(["rotated"]));
}

#[test]
fn generate_prints_an_input() {
    let output = Workspace::new().run(&words("generate 16932 --pattern snake --rows 1 --cols 3"));
    output.assert_says(0, "1 3\n1 1 0\n");
}

#[test]
fn export_writes_a_zip_file() {
    const ZIP_SIGNATURE: &[u8] = b"PK";
    let workspace = Workspace::new();
    let output = workspace.run(&words("export harmony --format oj --output suite.zip"));
    assert_eq!(output.code, 0, "{}", output.stderr);
    let archive = std::fs::read(workspace.path().join("suite.zip")).unwrap();
    assert!(archive.starts_with(ZIP_SIGNATURE));
}
