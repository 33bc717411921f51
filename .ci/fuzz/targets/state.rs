//! Any state, also one with a right checksum, is carried on or refused.
#![no_main]

use gridjudge::internals::{Cancel, Lang, PUZZLES, TestRequest, pack_json, unpack_json};
use serde_json::{Value, json};

fn post(puzzle: usize, request: &Value) -> Option<Value> {
    let (puzzle, body) = (PUZZLES[puzzle], request.to_string());
    let reply = TestRequest::read(body.as_bytes(), puzzle)
        .and_then(|request| request.answer(puzzle, Lang::En, &Cancel::default()));
    reply
        .map(|reply| json!(reply))
        .inspect_err(|error| assert_ne!(error.code.name(), "internal"))
        .ok()
}

/// Random bytes are hardly ever JSON, so they are edits to an honest state that has a few failures.
static HONEST: std::sync::LazyLock<Vec<Value>> = std::sync::LazyLock::new(|| {
    let honest = |puzzle: usize| {
        let first = post(puzzle, &json!({})).unwrap();
        let run = |case: &Value| {
            let grid = PUZZLES[puzzle]
                .built_in(case["input"].as_str().unwrap())
                .grid;
            json!({"id": case["id"], "output": PUZZLES[puzzle].score(&grid, &Cancel::default()).unwrap() & !1})
        };
        let runs: Vec<Value> = first["next"]
            .as_array()
            .unwrap()
            .iter()
            .take(8)
            .map(run)
            .collect();
        let second = post(puzzle, &json!({"state": first["state"], "runs": runs})).unwrap();
        let mut state: Value =
            serde_json::from_slice(&unpack_json(second["state"].as_str().unwrap()).unwrap())
                .unwrap();
        state[2]["queue"].as_array_mut().unwrap().truncate(1);
        state
    };
    (0..PUZZLES.len()).map(honest).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, edits)) = bytes.split_first() else {
        return;
    };
    let puzzle = usize::from(choice) % PUZZLES.len();
    let mut state = HONEST[puzzle].clone();
    // Each line is a path, a byte for each level, then `=` and a new value.
    for edit in edits.split(|&byte| byte == b'\n') {
        let mut parts = edit.splitn(2, |&byte| byte == b'=');
        let mut place = &mut state[2];
        for &step in parts.next().unwrap_or_default() {
            let mut children: Vec<&mut Value> = match place {
                Value::Array(items) => items.iter_mut().collect(),
                Value::Object(fields) => fields.values_mut().collect(),
                _ => return,
            };
            let Some(index) = usize::from(step).checked_rem(children.len()) else {
                return;
            };
            place = children.swap_remove(index);
        }
        let Some(Ok(value)) = parts.next().map(serde_json::from_slice) else {
            return;
        };
        *place = value;
    }
    let runs = if choice & 64 == 0 {
        json!([])
    } else {
        json!([{"id": "8", "output": 1}])
    };
    let state = pack_json(state.to_string().as_bytes()).unwrap();
    if let Some(reply) = post(
        puzzle,
        &json!({"state": state, "runs": runs, "finish": choice >= 128}),
    ) {
        assert_eq!(reply["report"].is_null(), reply["next"] != json!([]));
    }
});
