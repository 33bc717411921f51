use serde_json::{Value, json};

use crate::server::{Server, puzzles};

/// The loop that the manual gives. Returns the report and the stages that it passed.
fn test(
    server: &Server,
    path: &str,
    first: Value,
    program: impl Fn(&str) -> Value,
) -> (Value, Vec<String>) {
    let (mut reply, mut stages) = (server.post_json(path, first), Vec::new());
    while reply["report"].is_null() {
        assert!(reply.to_string().len() < 8 << 20);
        stages.push(reply["stage"].as_str().unwrap().to_owned());
        let run = |case: &Value| {
            let mut run = program(case["input"].as_str().unwrap());
            run["id"] = case["id"].clone();
            run
        };
        let runs: Vec<Value> = reply["next"].as_array().unwrap().iter().map(run).collect();
        reply = server.post_json(path, json!({"state": reply["state"], "runs": runs}));
    }
    assert!(stages.len() < 40);
    assert_eq!(
        (&reply["stage"], &reply["next"]),
        (&json!("done"), &json!([]))
    );
    stages.dedup();
    (reply["report"].take(), stages)
}

fn solve(puzzle: &str, input: &str) -> u64 {
    gridjudge::Puzzle::find(puzzle)
        .unwrap()
        .solve(input)
        .unwrap()
}

#[test]
fn a_right_program_passes_the_suite_and_random_cases() {
    let server = Server::start();
    for puzzle in puzzles() {
        let (report, stages) = test(
            &server,
            &format!("/{puzzle}/test"),
            json!({"all": true}),
            |input| json!({"output": format!("{}\r\n", solve(puzzle, input))}),
        );
        assert_eq!(
            (&report["verdict"], &report["conditions"]),
            (&json!("AC"), &json!([]))
        );
        assert!(report["suite_passed"].is_u64() && report["suite_passed"] == report["suite_total"]);
        assert_eq!(stages, ["suite", "random"]);
    }
}

#[test]
fn a_wrong_program_gets_the_same_korean_report_from_any_replica() {
    let crashes_when_tall = |input: &str| {
        let size: Vec<usize> = input
            .split_whitespace()
            .take(2)
            .map(|side| side.parse().unwrap())
            .collect();
        if size[0] > size[1] {
            json!({"verdict": "RTE"})
        } else {
            json!({"output": solve("16932", input)})
        }
    };
    let [(report, stages), (again, _)] = [(); 2].map(|()| {
        test(
            &Server::start(),
            "/16932/test?lang=ko",
            json!({"seed": 7}),
            crashes_when_tall,
        )
    });
    assert_eq!(report, again);
    assert_eq!(stages, ["suite", "shrink", "probe"]);
    assert_eq!(
        (&report["verdict"], &report["conditions"][0]["steps"]),
        (&json!("RTE"), &json!(["capacity"]))
    );
    assert!(
        report["conditions"][0]["text"]
            .as_str()
            .unwrap()
            .starts_with("N이 M보다 클 때만")
    );
    assert!(
        report["counterexample"]["input"]
            .as_str()
            .unwrap()
            .starts_with("3 2\n")
    );
}

#[test]
fn own_cases_come_first_and_unanswered_ones_are_offered_again() {
    let server = Server::start();
    let cases = json!([{"input": "2 5\n1 1\n2 2"}, {"grid": [[1]]}]);
    let first = server.post_json("/21609/test", json!({"cases": cases}));
    assert_eq!(
        first["next"][0],
        json!({"id": "0", "input": "2 5\n1 1\n2 2\n"})
    );

    let second = server.post_json(
        "/21609/test",
        json!({"state": first["state"], "runs": [{"id": "0", "output": null}]}),
    );
    assert_eq!(second["next"][0], first["next"][1]);

    let report = &server.post_json(
        "/21609/test",
        json!({"state": second["state"], "finish": true}),
    )["report"];
    assert_eq!(
        (&report["verdict"], &report["reason"]),
        (&json!("WA"), &json!("empty"))
    );
    assert_eq!(
        report["counterexample"],
        json!({"input": "2 5\n1 1\n2 2\n", "expected": 8, "output": ""})
    );
}

#[test]
fn a_bad_request_is_a_422_that_points_at_its_fault() {
    let server = Server::start();
    let state = server.post_json("/harmony/test", json!({}))["state"].take();
    let twice = json!([{"id": "0", "output": 1}, {"id": "0", "output": 1}]);
    let requests = [
        (json!({"state": "H4sI"}), "bad-state", "/state"),
        (
            json!({"state": server.post_json("/21609/test", json!({}))["state"]}),
            "bad-state",
            "/state",
        ),
        (json!({"runs": []}), "missing-field", ""),
        (
            json!({"state": state, "seed": 1}),
            "conflicting-fields",
            "/seed",
        ),
        (
            json!({"state": state, "runs": [{"id": "900", "output": 1}]}),
            "unknown-case",
            "/runs/0/id",
        ),
        (
            json!({"state": state, "runs": twice}),
            "unknown-case",
            "/runs/1/id",
        ),
        (
            json!({"state": state, "runs": [{"id": "0", "verdict": "WA"}]}),
            "invalid-field",
            "/runs/0/verdict",
        ),
        (
            json!({"cases": [{"grid": [[1, 1]]}]}),
            "bad-size",
            "/cases/0/grid",
        ),
        (
            json!({"cases": vec![json!({"grid": [[1]]}); 101]}),
            "invalid-field",
            "/cases/100",
        ),
    ];
    for (request, code, pointer) in requests {
        let response = server.post("/harmony/test", request.to_string());
        assert_eq!(response.status(), 422, "{code}");
        let problem: Value = response.json().unwrap();
        assert_eq!(
            (&problem["code"], &problem["pointer"]),
            (&json!(code), &json!(pointer))
        );
    }
}
