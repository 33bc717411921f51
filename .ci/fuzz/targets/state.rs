//! Fuzzes the state that a client of `POST /{puzzle}/test` sends back to the server.
//!
//! A client can forge a state with a right checksum. The server must either refuse such a state or
//! continue the test from it. It must never panic or give an internal error.
//!
//! Random bytes are almost never a valid state, so the fuzzer's bytes describe edits to a real one.
//! The first byte chooses the puzzle and the rest of the request. Each line after it is one edit,
//! as [`apply_edit`] describes.
//!
//! ```sh
//! cargo fuzz run --fuzz-dir .ci/fuzz --sanitizer none state -- -dict=.ci/fuzz/tokens.dict
//! ```
#![no_main]

use std::sync::LazyLock;

use gridjudge::internals::{Cancel, Lang, PUZZLES, Puzzle, TestRequest, pack_json, unpack_json};
use serde_json::{Value, json};

/// An unpacked state is the array `[format, puzzle, progress]`. Only the progress is edited.
const PROGRESS: usize = 2;
/// The number of runs in a real state. Ids count from 0, so this is also the id of the next input.
const RUNS_SO_FAR: usize = 8;
/// If this bit of the first byte is set, the request reports a run of the next input.
const SENDS_RUN: u8 = 1 << 6;
/// If this bit of the first byte is set, the request asks to finish the test.
const FINISHES: u8 = 1 << 7;

/// One real state for each puzzle, in the order of `PUZZLES`.
static REAL_STATES: LazyLock<Vec<Value>> =
    LazyLock::new(|| PUZZLES.iter().map(|puzzle| real_state(puzzle)).collect());

/// Answers a request as `POST /{puzzle}/test` does. Returns `None` if the request is refused.
fn post(puzzle: &'static Puzzle, request: &Value) -> Option<Value> {
    let body = request.to_string();
    let result = TestRequest::read(body.as_bytes(), puzzle)
        .and_then(|request| request.answer(puzzle, Lang::En, &Cancel::default()));
    match result {
        Ok(reply) => Some(json!(reply)),
        Err(error) => {
            assert_ne!(error.code.name(), "internal");
            None
        }
    }
}

/// Returns the unpacked state of a test that has had a few runs. The program rounds each score
/// down to an even number, so some of the runs have failed.
fn real_state(puzzle: &'static Puzzle) -> Value {
    let first = post(puzzle, &json!({})).unwrap();
    let mut runs = Vec::new();
    for offer in first["next"].as_array().unwrap().iter().take(RUNS_SO_FAR) {
        let input = puzzle.built_in(offer["input"].as_str().unwrap());
        let score = puzzle.score(&input.grid, &Cancel::default()).unwrap();
        runs.push(json!({"id": offer["id"], "output": score - score % 2}));
    }
    let second = post(puzzle, &json!({"state": first["state"], "runs": runs})).unwrap();

    let unpacked = unpack_json(second["state"].as_str().unwrap()).unwrap();
    let mut state: Value = serde_json::from_slice(&unpacked).unwrap();
    // With only one input left in the queue, one more run takes the test to its next stage.
    state[PROGRESS]["queue"].as_array_mut().unwrap().truncate(1);
    state
}

/// Replaces one value inside `root`. Returns `None` if the edit is not valid.
///
/// An edit is `PATH=JSON`. Each byte of the path goes one level down, to the child whose position
/// is that byte modulo the number of children.
fn apply_edit(root: &mut Value, edit: &[u8]) -> Option<()> {
    let mut parts = edit.splitn(2, |&byte| byte == b'=');
    let path = parts.next()?;
    let new_value = serde_json::from_slice(parts.next()?).ok()?;

    let mut place = root;
    for &step in path {
        let mut children: Vec<&mut Value> = match place {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => return None,
        };
        let index = usize::from(step).checked_rem(children.len())?;
        place = children.swap_remove(index);
    }
    *place = new_value;
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, edits)) = bytes.split_first() else {
        return;
    };
    let puzzle_index = usize::from(choice) % PUZZLES.len();
    let mut state = REAL_STATES[puzzle_index].clone();
    for edit in edits.split(|&byte| byte == b'\n') {
        if apply_edit(&mut state[PROGRESS], edit).is_none() {
            return;
        }
    }

    let mut runs = Vec::new();
    if choice & SENDS_RUN != 0 {
        runs.push(json!({"id": RUNS_SO_FAR.to_string(), "output": 1}));
    }
    let request = json!({
        "state": pack_json(state.to_string().as_bytes()).unwrap(),
        "runs": runs,
        "finish": choice & FINISHES != 0,
    });
    if let Some(reply) = post(PUZZLES[puzzle_index], &request) {
        // A reply has either a report or more inputs to run, and never both.
        let has_report = !reply["report"].is_null();
        let has_inputs = reply["next"] != json!([]);
        assert_ne!(has_report, has_inputs);
    }
});
