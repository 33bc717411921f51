use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::server::{Server, problem, puzzles};

#[test]
fn the_answers_of_a_private_suite_pass_the_judge() {
    let server = Server::start();
    for puzzle in puzzles() {
        let suite = server.get_json(&format!("/{puzzle}/cases?seed=77"));
        let answer = |case: &Value| {
            let case = server.get_json(&format!(
                "/{puzzle}/cases/{}?seed=77",
                case["id"].as_str().unwrap()
            ));
            let solved = server.post_json(
                &format!("/{puzzle}"),
                json!({"input": case["input"], "strict": true}),
            );
            assert_eq!(solved["score"], case["expected"]);
            json!({"case": case["id"], "output": case["expected"]})
        };
        let cases: Vec<Value> = suite["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(answer)
            .collect();
        assert_eq!(
            server.post_json(
                &format!("/{puzzle}/judge"),
                json!({"seed": 77, "cases": cases})
            )["verdict"],
            "AC"
        );
        assert_eq!(
            server.post_json(
                &format!("/{puzzle}/judge"),
                json!({"seed": 78, "cases": cases})
            )["verdict"],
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
    assert_ne!(
        server.get_json("/harmony/generate?seed=1"),
        server.get_json("/harmony/generate?seed=2")
    );
    problem(
        server.get("/harmony/generate?pattern=none"),
        400,
        "bad-query",
    );
    problem(
        server.get("/harmony/generate?seed=9007199254740992"),
        400,
        "bad-query",
    );
    problem(server.get("/harmony/generate?rows=4"), 422, "bad-size");
    problem(server.get("/21609/generate?rows=3&cols=4"), 422, "bad-size");
    problem(
        server.get("/16932/generate?rows=10000&cols=10000"),
        422,
        "outside-service-limits",
    );
}

#[test]
fn exports_have_each_judge_s_layout_and_fixed_bytes() {
    let server = Server::start();
    let layouts = [
        (
            "flat",
            vec!["1.out", "1.in", "10.in", "init.yml", "config.yaml"],
        ),
        (
            "oj",
            vec![
                "test/001-least-singles-score.out",
                "test/001-least-singles-score.in",
            ],
        ),
        (
            "kattis",
            vec![
                "gridjudge21609/data/secret/01.ans",
                "gridjudge21609/problem.yaml",
                "gridjudge21609/input_validators/validate.cpp",
            ],
        ),
        (
            "domjudge",
            vec![
                "data/secret/001-least-singles-score.ans",
                "data/sample/2.in",
                "problem.html",
                "problem.yaml",
            ],
        ),
    ];
    for (format, files) in layouts {
        let [bytes, again] = [(); 2].map(|()| {
            server
                .get(&format!("/21609/export?format={format}&seed=5"))
                .bytes()
                .unwrap()
        });
        assert_eq!(bytes, again);
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        assert!(
            files.iter().all(|name| archive.by_name(name).is_ok()),
            "{format}"
        );
        let mut first_answer = String::new();
        archive
            .by_name(files[0])
            .unwrap()
            .read_to_string(&mut first_answer)
            .unwrap();
        assert_eq!(first_answer, "0\n");
    }
    problem(server.get("/21609/export?format=tar"), 400, "bad-query");
}

fn exported(server: &Server, puzzle: &str, format: &str) -> impl FnMut(&str) -> String + use<> {
    let bytes = server
        .get(&format!("/{puzzle}/export?format={format}&seed=5"))
        .bytes()
        .unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    move |name| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap()
}

#[test]
fn a_domjudge_problem_has_the_statement_and_memory_for_java() {
    let server = Server::start();
    let mut file = exported(&server, "harmony", "domjudge");
    assert!(file("problem.yaml").contains("memory: 256"));
    for lang in ["en", "ko"] {
        let about = server.get_json(&format!("/harmony?lang={lang}"));
        for part in [
            &about["input_format"],
            &about["rules"][0],
            &about["samples"][1]["explanation"],
        ] {
            assert!(
                file("problem.html").contains(part.as_str().unwrap()),
                "{part}"
            );
        }
    }
}

#[test]
fn a_hydro_problem_fits_its_judge_and_still_catches_every_mistake() {
    let server = Server::start();
    for puzzle in puzzles() {
        let mut file = exported(&server, puzzle, "hydro");
        let mut file = |name: &str| file(&format!("gridjudge{puzzle}/{name}"));
        assert!(file("problem_ko.md").contains("```output2"));
        let config: Value = yaml_serde::from_str(&file("testdata/config.yaml")).unwrap();
        let number = |limit: &Value| {
            limit
                .as_str()
                .unwrap()
                .trim_end_matches(['s', 'm'])
                .parse::<u64>()
                .unwrap()
        };
        let cases = config["subtasks"][0]["cases"].as_array().unwrap();
        assert!(
            cases.iter().map(|case| number(&case["time"])).sum::<u64>() <= 30
                && number(&config["memory"]) <= 512
        );

        let inputs: Vec<String> = cases
            .iter()
            .map(|case| file(&format!("testdata/{}", case["input"].as_str().unwrap())))
            .collect();
        let suite = gridjudge::Puzzle::find(puzzle)
            .unwrap()
            .suite(5)
            .collect::<Vec<_>>();
        let listed = server.get_json(&format!("/{puzzle}/cases?seed=5"));
        let kept = suite
            .iter()
            .zip(listed["cases"].as_array().unwrap())
            .filter(|(input, _)| inputs.contains(input));
        let caught: Vec<&Value> = kept
            .flat_map(|(_, case)| case["catches"].as_array().unwrap())
            .collect();
        let about = server.get_json(&format!("/{puzzle}"));
        assert!(
            about["mistakes"]
                .as_array()
                .unwrap()
                .iter()
                .all(|mistake| caught.contains(&&mistake["id"]))
        );
        assert_eq!(inputs.last(), suite.last());
    }
}
