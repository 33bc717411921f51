use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::server::{Server, problem, puzzles};

#[test]
fn the_answers_of_a_private_suite_pass_the_judge() {
    let server = Server::start();
    for puzzle in puzzles() {
        let suite = server.get_json(&format!("/{puzzle}/cases?seed=77"));
        let answer = |case: &Value| {
            let case = server.get_json(&format!("/{puzzle}/cases/{}?seed=77", case["id"].as_str().unwrap()));
            let solved =
                server.post_json(&format!("/{puzzle}"), json!({"input": case["input"], "strict": true}));
            assert_eq!(solved["score"], case["expected"]);
            json!({"case": case["id"], "output": case["expected"]})
        };
        let cases: Vec<Value> = suite["cases"].as_array().unwrap().iter().map(answer).collect();
        assert_eq!(
            server.post_json(&format!("/{puzzle}/judge"), json!({"seed": 77, "cases": cases}))["verdict"],
            "AC"
        );
        assert_eq!(
            server.post_json(&format!("/{puzzle}/judge"), json!({"seed": 78, "cases": cases}))["verdict"],
            "WA"
        );

        let caught: Vec<&Value> = suite["cases"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|case| case["catches"].as_array().unwrap())
            .collect();
        assert!(
            server.get_json(&format!("/{puzzle}"))["mistakes"]
                .as_array()
                .unwrap()
                .iter()
                .all(|mistake| caught.contains(&&mistake["id"]))
        );
    }
}

#[test]
fn generate_follows_the_pattern_size_and_seed() {
    let server = Server::start();
    assert_eq!(
        server.get_json("/16932/generate?pattern=snake&seed=1&rows=1&cols=3"),
        json!({"input": "1 3\n1 1 0\n", "expected": 3})
    );
    assert_ne!(server.get_json("/harmony/generate?seed=1"), server.get_json("/harmony/generate?seed=2"));
    problem(server.get("/harmony/generate?pattern=none"), 400, "bad-query");
    problem(server.get("/harmony/generate?seed=9007199254740992"), 400, "bad-query");
    problem(server.get("/harmony/generate?rows=4"), 422, "bad-size");
    problem(server.get("/21609/generate?rows=3&cols=4"), 422, "bad-size");
    problem(server.get("/16932/generate?rows=10000&cols=10000"), 422, "outside-service-limits");
}

#[test]
fn exports_have_each_judge_s_layout_and_fixed_bytes() {
    let server = Server::start();
    let layouts = [
        ("flat", vec!["1.out", "1.in", "10.in", "init.yml", "config.yaml"]),
        ("oj", vec!["test/001-least-singles-score.out", "test/001-least-singles-score.in"]),
        (
            "kattis",
            vec![
                "gridjudge21609/data/secret/01.ans",
                "gridjudge21609/problem.yaml",
                "gridjudge21609/input_validators/validate.cpp",
            ],
        ),
    ];
    for (format, files) in layouts {
        let [bytes, again] =
            [(); 2].map(|()| server.get(&format!("/21609/export?format={format}&seed=5")).bytes().unwrap());
        assert_eq!(bytes, again);
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        assert!(files.iter().all(|name| archive.by_name(name).is_ok()), "{format}");
        let mut first_answer = String::new();
        archive.by_name(files[0]).unwrap().read_to_string(&mut first_answer).unwrap();
        assert_eq!(first_answer, "0\n");
    }
    problem(server.get("/21609/export?format=tar"), 400, "bad-query");
}
