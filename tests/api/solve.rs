//! Tests of `POST /{puzzle}`, which returns the score of an input and, on request, its trace.
//!
//! The forms that an input can have are tested in `input_forms.rs`.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::server::{MIB, SAMPLE, Server, checkerboard, ok, problem, string};

#[test]
fn the_readme_call_gives_its_exact_answer() {
    let server = Server::start();
    let body = r#"{"grid":[[2,2,-1,3,1],[3,3,2,0,-1],[0,0,0,1,2],[-1,3,1,3,2],[0,3,2,2,1]]}"#;
    let reply = server.post("/21609", body).text().unwrap();
    assert_eq!(reply, r#"{"score":77,"warnings":[]}"#);
}

/// Each file in `tests/data` holds a request and its reply. The reply is compared as text, so the
/// order of its fields counts too.
#[test]
fn traces_are_whole_and_exact() {
    let server = Server::start();
    let recorded = [
        ("/21609", include_str!("../data/21609.json")),
        ("/harmony", include_str!("../data/harmony.json")),
        ("/16932", include_str!("../data/16932.json")),
    ];
    for (path, file) in recorded {
        let exchange: Value = serde_json::from_str(file).unwrap();
        let response = server.post(path, exchange["request"].to_string());
        assert_eq!(response.text().unwrap(), exchange["response"].to_string());
    }
}

/// Each input here is outside the contest limits, but within the service limits.
#[test]
fn between_the_limits_there_is_a_warning_or_with_strict_a_refusal() {
    const CODE: &str = "outside-contest-limits";
    let server = Server::start();
    let score_with_warning = |path: &str, body: &'static str| {
        problem(server.post(&format!("{path}?strict=true"), body), 422, CODE);
        let reply = ok(server.post(path, body));
        assert_eq!(reply["warnings"][0]["code"], CODE, "{body}");
        reply["score"].clone()
    };

    assert_eq!(score_with_warning("/16932", "[[0,0],[0,0]]"), 1);
    assert_eq!(score_with_warning("/16932", "[[1,1],[1,1]]"), 4);
    assert_eq!(score_with_warning("/16932", "[[1,0,1]]"), 3);
    assert_eq!(score_with_warning("/harmony", "[[7]]"), 0);
    assert_eq!(score_with_warning("/harmony", "3 11 1 1 1 1 1 1 1 1"), 792);
    assert_eq!(score_with_warning("/21609", "1 6\n1"), 0);
}

#[test]
fn the_body_wins_over_the_query() {
    let server = Server::start();
    let round_count = |reply: Value| reply["trace"]["rounds"].as_array().map(Vec::len);

    // The sample has three rounds.
    let from_round_2 = "/21609?trace=true&from_round=2";
    assert_eq!(round_count(ok(server.post(from_round_2, SAMPLE))), Some(2));

    let request = json!({"input": SAMPLE, "from_round": 9});
    assert_eq!(
        round_count(server.post_json(from_round_2, request)),
        Some(0)
    );

    let request = json!({"input": SAMPLE, "trace": false});
    assert_eq!(
        round_count(server.post_json("/21609?trace=true", request)),
        None
    );
}

#[test]
fn a_trace_past_16_mib_comes_in_pages() {
    const PAGE_BYTES: usize = 16 * MIB;

    #[derive(Deserialize)]
    struct Reply {
        trace: Page,
    }

    /// A part of a trace. Its rounds stay unparsed, so that the test can measure their bytes.
    #[derive(Deserialize)]
    struct Page {
        total_rounds: usize,
        next_round: Option<usize>,
        rounds: Vec<Box<RawValue>>,
    }

    let server = Server::start();
    let generated = server.get_json("/21609/generate?rows=64");
    let page_from = |round: usize| {
        let path = format!("/21609?trace=true&from_round={round}");
        let response = server.post(&path, string(&generated["input"]).to_owned());
        response.json::<Reply>().unwrap().trace
    };

    // A page ends with the round that takes it past the limit.
    let first = page_from(1);
    let total_bytes: usize = first.rounds.iter().map(|round| round.get().len()).sum();
    let last_round_bytes = first.rounds.last().unwrap().get().len();
    assert!(total_bytes > PAGE_BYTES);
    assert!(total_bytes - last_round_bytes <= PAGE_BYTES);
    assert_eq!(first.next_round, Some(first.rounds.len() + 1));

    let last = page_from(first.total_rounds);
    assert_eq!(last.rounds.len(), 1);
    assert_eq!(last.next_round, None);
}

#[test]
fn labels_are_left_out_above_a_million_cells() {
    let reply = Server::start().post_json("/16932?trace=true", checkerboard(1001, 1000));
    let round = &reply["trace"]["rounds"][0];
    assert_eq!(round["flip"], json!([1, 1]));
    assert_eq!(round["labels"], Value::Null);
    assert_eq!(round["sizes"], Value::Null);
}
