//! Tests of the routes that hand out inputs: `GET /{puzzle}/cases` for the suite, and
//! `GET /{puzzle}/generate` for one input from a pattern.

use serde_json::json;

use crate::server::{Server, array, assert_every_mistake_is_caught, problem, puzzles, string};

#[test]
fn the_answers_of_a_private_suite_pass_the_judge() {
    const SEED: u64 = 77;
    let server = Server::start();
    for puzzle in puzzles() {
        let suite = server.get_json(&format!("/{puzzle}/cases?seed={SEED}"));
        let listed_cases = array(&suite["cases"]);
        assert_every_mistake_is_caught(&server, puzzle, listed_cases);

        let mut answers = Vec::new();
        for listed in listed_cases {
            let id = string(&listed["id"]);
            let case = server.get_json(&format!("/{puzzle}/cases/{id}?seed={SEED}"));
            let request = json!({"input": case["input"], "strict": true});
            let solved = server.post_json(&format!("/{puzzle}"), request);
            assert_eq!(solved["score"], case["expected"], "{id}");
            answers.push(json!({"case": case["id"], "output": case["expected"]}));
        }

        let judge = |seed: u64| {
            let request = json!({"seed": seed, "cases": answers});
            server.post_json(&format!("/{puzzle}/judge"), request)
        };
        assert_eq!(judge(SEED)["verdict"], "AC");
        assert_eq!(judge(SEED + 1)["verdict"], "WA");
    }
}

#[test]
fn generate_follows_the_pattern_size_and_seed() {
    let server = Server::start();
    assert_eq!(
        server.get_json("/16932/generate?pattern=snake&seed=1&rows=1&cols=3"),
        json!({"input": "1 3\n1 1 0\n", "expected": 3})
    );
    assert_ne!(
        server.get_json("/harmony/generate?seed=1"),
        server.get_json("/harmony/generate?seed=2")
    );
}

#[test]
fn generate_refuses_a_bad_pattern_seed_or_size() {
    let server = Server::start();
    let assert_refused = |path, status, code| problem(server.get(path), status, code);

    assert_refused("/harmony/generate?pattern=none", 400, "bad-query");
    // This seed is 2^53. JavaScript cannot tell it from the next integer.
    assert_refused("/harmony/generate?seed=9007199254740992", 400, "bad-query");
    assert_refused("/harmony/generate?rows=4", 422, "bad-size");
    assert_refused("/21609/generate?rows=3&cols=4", 422, "bad-size");
    assert_refused(
        "/16932/generate?rows=10000&cols=10000",
        422,
        "outside-service-limits",
    );
}
