use serde_json::{Value, json};

use crate::server::{Server, problem};

#[test]
fn a_batch_gets_verdicts_and_the_mistake_behind_them() {
    let cases = json!([
        {"case": "all-black", "output": "0\r\n"},
        {"input": "2 2\n1 2\n0 2\n", "output": "8"},
        {"grid": [[1, 1], [2, 2]], "output": 8},
    ]);
    let mut answer =
        Server::start().post_json("/21609/judge?lang=ko", json!({"seed": 0, "cases": cases}));
    let [title, hint] = ["title", "hint"].map(|field| {
        answer["diagnosis"][0]
            .as_object_mut()
            .unwrap()
            .remove(field)
            .unwrap()
    });
    assert!(title.as_str().unwrap().contains("무지개") && hint.as_str().unwrap().contains("그룹"));
    let expected = json!({
        "verdict": "WA", "passed": 2, "total": 3,
        "results": [{"verdict": "AC", "expected": 0}, {"verdict": "WA", "expected": 9, "reason": "wrong-number"}, {"verdict": "AC", "expected": 8}],
        "diagnosis": [{"mistake": "rainbow-stays-visited", "evidence": 1, "counterexample": {"input": "2 2\n1 2\n0 2\n", "expected": 9, "output": 8}}],
    });
    assert_eq!(answer, expected);
}

#[test]
fn output_is_compared_as_text() {
    let server = Server::start();
    let outputs = [
        (json!(" 3 \n\n"), Value::Null),
        (json!(3.0), Value::Null),
        (json!("03"), json!("wrong-number")),
        (json!(-3), json!("wrong-number")),
        (json!("\n"), json!("empty")),
        (json!("debug\n3"), json!("extra-output")),
        (json!("3.0"), json!("not-a-number")),
    ];
    for (output, reason) in outputs {
        let answer = server.post_json(
            "/16932/judge",
            json!({"grid": [[1, 0], [0, 1]], "output": output}),
        );
        assert_eq!(
            (&answer["results"][0]["reason"], &answer["diagnosis"]),
            (&reason, &json!([])),
            "{output}"
        );
    }
}

#[test]
fn an_invalid_case_is_refused_and_pointed_at() {
    let server = Server::start();
    let good = json!({"case": "all-black", "output": 0});
    let cases = [
        (
            json!({"cases": [good, {"case": "none", "output": 0}]}),
            "unknown-case",
            "/cases/1/case",
        ),
        (
            json!({"cases": [good, {"grid": [[1, 1], [1]], "output": 0}]}),
            "row-length",
            "/cases/1/grid/1",
        ),
        (
            json!({"cases": [{"case": "all-black"}]}),
            "missing-field",
            "/cases/0",
        ),
        (
            json!({"cases": [{"output": 0}]}),
            "missing-field",
            "/cases/0",
        ),
        (
            json!({"cases": [{"case": "all-black", "output": []}]}),
            "invalid-field",
            "/cases/0/output",
        ),
        (json!({"cases": []}), "invalid-field", "/cases"),
        (
            json!({"cases": vec![&good; 1001]}),
            "invalid-field",
            "/cases/1000",
        ),
        (
            json!({"cases": [good], "output": 0}),
            "conflicting-fields",
            "/output",
        ),
        (
            json!({"cases": [good], "seed": 1_u64 << 53}),
            "invalid-field",
            "/seed",
        ),
    ];
    for (body, code, pointer) in cases {
        assert_eq!(
            problem(server.post("/21609/judge", body.to_string()), 422, code)["pointer"],
            pointer
        );
    }
}

#[test]
fn a_full_batch_may_name_the_largest_case_every_time() {
    let cases = vec![json!({"case": "single-zero-1000x1000", "output": 1_000_000}); 1000];
    assert_eq!(
        Server::start().post_json("/16932/judge", json!({"cases": cases}))["passed"],
        1000
    );
}

#[test]
fn diff_reports_the_first_wrong_board() {
    let server = Server::start();
    let log = "removed\n1 1 2\n. . .\n3 -1 4\nfallen\n1 1 2\n. . .\n3 -1 4\n";
    let answer = server.post_json(
        "/21609/diff",
        json!({"grid": [[1, 1, 2], [5, 5, 5], [3, -1, 4]], "log": log}),
    );
    assert_eq!(answer["boards_read"], 2);
    let expected = json!({
        "round": 1, "phase": "fallen", "possible_phases": ["fallen"],
        "cells": [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]],
        "expected": [[null, null, null], [1, 1, 2], [3, -1, 4]], "actual": [[1, 1, 2], [null, null, null], [3, -1, 4]],
    });
    assert_eq!(answer["first_difference"], expected);
    assert_eq!(
        answer["last_right"],
        json!({"round": 1, "phase": "removed"})
    );
    assert_eq!(
        answer["guide"]["text"],
        "Reread how blocks fall after the removal."
    );
}

#[test]
fn diff_refuses_what_it_cannot_compare() {
    let server = Server::start();
    let refused = |body: Value, code| {
        problem(server.post("/21609/diff", body.to_string()), 422, code)["pointer"].take()
    };
    assert_eq!(
        refused(json!({"grid": [[1, 1], [2, 2]], "log": "8\n"}), "no-boards"),
        "/log"
    );
    assert_eq!(
        refused(
            json!({"grid": [[1]], "log": "1", "phases": ["turned"]}),
            "invalid-field"
        ),
        "/phases/0"
    );
    assert_eq!(refused(json!({"grid": [[1]]}), "missing-field"), "");
}
