//! Tests of `POST /{puzzle}/judge`, which compares a program's outputs with the right scores and
//! names the known mistakes that explain the wrong ones.

use serde_json::{Value, json};

use crate::server::{Server, assert_refused_at, string};

/// The most cases that one request may have.
const MAX_CASES: usize = 1000;

#[test]
fn a_batch_gets_verdicts_and_the_mistake_behind_them() {
    let cases = json!([
        {"case": "all-black", "output": "0\r\n"},
        {"input": "2 2\n1 2\n0 2\n", "output": "8"},
        {"grid": [[1, 1], [2, 2]], "output": 8},
    ]);
    let request = json!({"seed": 0, "cases": cases});
    let mut reply = Server::start().post_json("/21609/judge?lang=ko", request);

    // The two texts are checked only for a key word, and the rest of the reply exactly.
    let diagnosis = reply["diagnosis"][0].as_object_mut().unwrap();
    assert!(string(&diagnosis.remove("title").unwrap()).contains("무지개"));
    assert!(string(&diagnosis.remove("hint").unwrap()).contains("그룹"));
    let expected = json!({
        "verdict": "WA",
        "passed": 2,
        "total": 3,
        "results": [
            {"verdict": "AC", "expected": 0},
            {"verdict": "WA", "expected": 9, "reason": "wrong-number"},
            {"verdict": "AC", "expected": 8},
        ],
        "diagnosis": [{
            "mistake": "rainbow-stays-visited",
            "evidence": 1,
            "counterexample": {"input": "2 2\n1 2\n0 2\n", "expected": 9, "output": 8},
        }],
    });
    assert_eq!(reply, expected);
}

#[test]
fn output_is_compared_as_text() {
    let server = Server::start();
    // The grid's score is 3. A right output has no reason.
    let reason_for = |output: Value| {
        let request = json!({"grid": [[1, 0], [0, 1]], "output": output});
        let reply = server.post_json("/16932/judge", request);
        assert_eq!(reply["diagnosis"], json!([]), "{output}");
        reply["results"][0]["reason"].clone()
    };

    assert_eq!(reason_for(json!(" 3 \n\n")), Value::Null);
    assert_eq!(reason_for(json!(3.0)), Value::Null);
    assert_eq!(reason_for(json!("03")), "wrong-number");
    assert_eq!(reason_for(json!(-3)), "wrong-number");
    assert_eq!(reason_for(json!("\n")), "empty");
    assert_eq!(reason_for(json!("debug\n3")), "extra-output");
    assert_eq!(reason_for(json!("3.0")), "not-a-number");
}

#[test]
fn an_invalid_case_is_refused_and_pointed_at() {
    let server = Server::start();
    let assert_refused = |body: Value, code, pointer| {
        assert_refused_at(&server, "/21609/judge", &body.to_string(), code, pointer);
    };
    let good = json!({"case": "all-black", "output": 0});

    let unknown_id = json!({"cases": [good, {"case": "none", "output": 0}]});
    assert_refused(unknown_id, "unknown-case", "/cases/1/case");

    let short_row = json!({"cases": [good, {"grid": [[1, 1], [1]], "output": 0}]});
    assert_refused(short_row, "row-length", "/cases/1/grid/1");

    let no_output = json!({"cases": [{"case": "all-black"}]});
    assert_refused(no_output, "missing-field", "/cases/0");

    let no_input = json!({"cases": [{"output": 0}]});
    assert_refused(no_input, "missing-field", "/cases/0");

    let array_as_output = json!({"cases": [{"case": "all-black", "output": []}]});
    assert_refused(array_as_output, "invalid-field", "/cases/0/output");

    let no_cases = json!({"cases": []});
    assert_refused(no_cases, "invalid-field", "/cases");

    let too_many_cases = json!({"cases": vec![&good; MAX_CASES + 1]});
    assert_refused(too_many_cases, "invalid-field", "/cases/1000");

    let batch_and_single = json!({"cases": [good], "output": 0});
    assert_refused(batch_and_single, "conflicting-fields", "/output");

    let seed_too_large = json!({"cases": [good], "seed": 1_u64 << 53});
    assert_refused(seed_too_large, "invalid-field", "/seed");
}

#[test]
fn a_full_batch_may_name_the_largest_case_every_time() {
    let largest = json!({"case": "single-zero-1000x1000", "output": 1_000_000});
    let request = json!({"cases": vec![largest; MAX_CASES]});
    let reply = Server::start().post_json("/16932/judge", request);
    assert_eq!(reply["passed"], MAX_CASES);
}

#[test]
fn a_number_in_the_wrong_spelling_gets_a_warning_that_says_so() {
    let server = Server::start();
    for output in ["03", "+3", "3.0\n"] {
        let request = json!({"grid": [[1, 0], [0, 1]], "output": output});
        let reply = server.post_json("/16932/judge", request);
        assert_eq!(reply["verdict"], "WA");
        assert_eq!(reply["results"][0]["warnings"][0]["code"], "number-format");
    }
}

#[test]
fn a_null_output_is_an_empty_one() {
    let request = json!({"cases": [{"case": "all-black", "output": null}]});
    let reply = Server::start().post_json("/21609/judge", request);
    assert_eq!(reply["verdict"], "WA");
    assert_eq!(reply["results"][0]["reason"], "empty");
}

#[test]
fn a_grid_outside_the_contest_limits_is_treated_as_the_solve_route_treats_it() {
    let server = Server::start();
    let solved = server.post_json("/16932", json!({"grid": [[1]]}));
    let judged = server.post_json("/16932/judge", json!({"grid": [[1]], "output": 1}));
    assert_eq!(judged["verdict"], "AC");
    assert_eq!(judged["results"][0]["warnings"], solved["warnings"]);
    assert_eq!(solved["warnings"][0]["code"], "outside-contest-limits");

    let strict = json!({"strict": true, "cases": [{"grid": [[1]], "output": 1}]}).to_string();
    let code = "outside-contest-limits";
    assert_refused_at(&server, "/16932/judge", &strict, code, "/cases/0");
}
