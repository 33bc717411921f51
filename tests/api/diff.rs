//! Tests of `POST /{puzzle}/diff`, which finds the first wrong board in a program's debug log.
//!
//! These tests cover the request and the reply. The many forms that a log can have are tested in
//! `src/judge`.

use serde_json::{Value, json};

use crate::server::{Server, assert_refused_at};

#[test]
fn diff_reports_the_first_wrong_board() {
    // The program removes the middle row, and then its top row does not fall.
    let log = "removed\n1 1 2\n. . .\n3 -1 4\nfallen\n1 1 2\n. . .\n3 -1 4\n";
    let request = json!({"grid": [[1, 1, 2], [5, 5, 5], [3, -1, 4]], "log": log});
    let reply = Server::start().post_json("/21609/diff", request);

    let first_difference = json!({
        "round": 1,
        "phase": "fallen",
        "possible_phases": ["fallen"],
        "cells": [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]],
        "expected": [[null, null, null], [1, 1, 2], [3, -1, 4]],
        "actual": [[1, 1, 2], [null, null, null], [3, -1, 4]],
    });
    assert_eq!(reply["boards_read"], 2);
    assert_eq!(reply["first_difference"], first_difference);
    assert_eq!(reply["last_right"], json!({"round": 1, "phase": "removed"}));
    assert_eq!(
        reply["guide"]["text"],
        "It is what comes out if nothing falls there. Reread how blocks fall after the removal."
    );
}

#[test]
fn diff_refuses_what_it_cannot_compare() {
    let server = Server::start();
    let assert_refused = |body: Value, code, pointer| {
        assert_refused_at(&server, "/21609/diff", &body.to_string(), code, pointer);
    };

    let only_a_score = json!({"grid": [[1, 1], [2, 2]], "log": "8\n"});
    assert_refused(only_a_score, "no-boards", "/log");

    let unknown_phase = json!({"grid": [[1]], "log": "1", "phases": ["turned"]});
    assert_refused(unknown_phase, "invalid-field", "/phases/0");

    let no_log = json!({"grid": [[1]]});
    assert_refused(no_log, "missing-field", "");
}
