//! Tests of the routes in which the service describes itself: `GET /puzzles`, `GET /{puzzle}` and
//! the OpenAPI specification.
//!
//! Wherever a description has an example, the tests ask the server to solve that example.

use serde_json::json;

use crate::server::{Server, array, ok, puzzles, string};

/// Returns the last run of digits in a text.
fn last_number(text: &str) -> Option<&str> {
    text.rsplit(|letter: char| !letter.is_ascii_digit())
        .find(|digits| !digits.is_empty())
}

#[test]
fn every_listed_puzzle_describes_itself_with_an_example_that_works() {
    let server = Server::start();
    let listing = server.get_json("/puzzles");
    let listed = array(&listing["puzzles"]);
    let ids: Vec<&str> = listed.iter().map(|entry| string(&entry["id"])).collect();
    assert_eq!(ids, puzzles());

    for puzzle in puzzles() {
        let path = format!("/{puzzle}");
        let about = server.get_json(&path);
        assert_eq!(about["patterns"][0]["id"], "random");
        for mistake in array(&about["mistakes"]) {
            let counterexample = &mistake["counterexample"];
            assert_ne!(counterexample["expected"], counterexample["output"]);
        }

        let example = &about["example"];
        let solved = server.post_json(&path, json!({"input": example["input"]}));
        assert_eq!(solved["score"], example["expected"]);
    }
}

#[test]
fn a_statement_is_whole_in_both_languages_and_explains_its_samples() {
    let server = Server::start();
    for puzzle in puzzles() {
        for (lang, word_for_integer) in [("en", "integer"), ("ko", "정수")] {
            let about = server.get_json(&format!("/{puzzle}?lang={lang}"));
            assert!(about["input_format"].to_string().contains(word_for_integer));
            assert!(
                about["output_format"]
                    .to_string()
                    .contains(word_for_integer)
            );

            let samples = array(&about["samples"]);
            assert!(!samples.is_empty());
            for sample in samples {
                let request = json!({"input": sample["input"], "strict": true});
                let solved = server.post_json(&format!("/{puzzle}"), request);
                assert_eq!(solved["score"], sample["expected"]);

                // An explanation must arrive at the score.
                let score = solved["score"].to_string();
                let explanation = string(&sample["explanation"]);
                assert_eq!(
                    last_number(explanation),
                    Some(score.as_str()),
                    "{explanation}"
                );
            }
        }
    }
}

#[test]
fn the_language_follows_the_query_and_then_the_header() {
    const ENGLISH: &str = "Artistry";
    const KOREAN: &str = "예술성";
    let server = Server::start();
    let title = |path, accept_language| {
        let response = server.get_with_header(path, "accept-language", accept_language);
        ok(response)["title"].take()
    };

    assert_eq!(title("/harmony", ""), ENGLISH);
    assert_eq!(title("/harmony", "ko-KR,ko;q=0.9,en;q=0.8"), KOREAN);
    assert_eq!(title("/harmony", "fr, ko;q=0.5, en;q=0.7"), ENGLISH);
    assert_eq!(title("/harmony", "ko;q=0"), ENGLISH);
    assert_eq!(title("/harmony?lang=en", "ko"), ENGLISH);
    assert_eq!(title("/harmony?lang=ko", "en"), KOREAN);
}

/// With the variable `UPDATE_OPENAPI` set, this test rewrites `openapi.yaml`.
#[test]
fn the_committed_specification_is_the_served_one() {
    let served = Server::start().get("/openapi.yaml").text().unwrap();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path, &served).unwrap();
    }
    // The comparison is by lines, because a checkout on Windows may have CRLF line endings.
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(
        committed.lines().eq(served.lines()),
        "openapi.yaml is stale; run UPDATE_OPENAPI=1 cargo test specification"
    );
}
