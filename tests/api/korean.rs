use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::server::{Server, ok, post_head, rest_of};

fn is_korean(detail: &Value) -> bool {
    detail
        .as_str()
        .unwrap()
        .contains(|letter| ('가'..='힣').contains(&letter))
}

#[test]
fn every_error_that_a_request_can_cause_is_in_either_language_with_the_same_code_and_place() {
    let server = Server::with(&[
        ("MAX_BODY", "1MiB"),
        ("MEMORY_BUDGET", "3MiB"),
        ("BODY_TIMEOUT", "0.5"),
    ]);
    let requests: [(Method, &str, Vec<u8>); 22] = [
        (Method::POST, "/16932", b"".into()),
        (Method::POST, "/16932", b"[[1".into()),
        (Method::GET, "/puzzles?seed=1", b"".into()),
        (Method::GET, "/none", b"".into()),
        (Method::DELETE, "/16932", b"".into()),
        (Method::POST, "/16932", vec![b'1'; 2 << 20]),
        (Method::POST, "/16932", b"\x1f\x8b".into()),
        (Method::POST, "/16932", br#"{"grd": 1}"#.into()),
        (Method::POST, "/16932", b"{}".into()),
        (Method::POST, "/16932", br#"{"grid": 1}"#.into()),
        (Method::POST, "/16932", br#"{"grid": [[1]], "n": 2}"#.into()),
        (Method::POST, "/16932", b"1\n1\n".into()),
        (Method::POST, "/harmony", b"2\n1 1\n1 1\n".into()),
        (Method::POST, "/16932", b"[[1,0],[1]]".into()),
        (Method::POST, "/16932", b"2 2\n1 0\n".into()),
        (Method::POST, "/16932", b"1 2\n1 x\n".into()),
        (Method::POST, "/16932", b"[[2]]".into()),
        (Method::POST, "/21609", b"65 1\n".into()),
        (Method::POST, "/16932?strict", b"[[1]]".into()),
        (Method::GET, "/16932/generate?rows=3000", b"".into()),
        (
            Method::POST,
            "/16932/judge",
            br#"{"case": "x", "output": 1}"#.into(),
        ),
        (
            Method::POST,
            "/16932/diff",
            br#"{"grid": [[1,0]], "log": "x"}"#.into(),
        ),
    ];
    let mut problems = Vec::new();
    let state = (Method::POST, "/16932/test", br#"{"state": "x"}"#.to_vec());
    for (method, path, body) in requests.into_iter().chain([state]) {
        let [mut english, mut korean] = ["en", "ko"].map(|lang| {
            let request = server
                .request(method.clone(), path)
                .header("accept-language", lang);
            request
                .body(body.clone())
                .send()
                .unwrap()
                .json::<Value>()
                .unwrap()
        });
        problems.push(korean.clone());
        assert!(
            !is_korean(&english["detail"].take()) && is_korean(&korean["detail"].take()),
            "{path}"
        );
        assert_eq!(english, korean);
    }
    let chunked = "POST /16932?lang=ko HTTP/1.1\r\nhost: test\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\nx\r\n";
    for request in [&post_head("/16932?lang=ko", 9), chunked] {
        problems.push(
            serde_json::from_str(rest_of(server.raw(request)).rsplit("\r\n").next().unwrap())
                .unwrap(),
        );
    }
    problems.push(
        Server::with(&[("TOKEN", "t")])
            .get("/puzzles?lang=ko")
            .json()
            .unwrap(),
    );
    problems.push(
        Server::with(&[("WORK_TIMEOUT", "0.001")])
            .get("/16932/export?lang=ko")
            .json()
            .unwrap(),
    );
    assert!(
        problems.iter().all(|problem| is_korean(&problem["detail"])),
        "{problems:?}"
    );

    let specification: Value = yaml_serde::from_str(include_str!("../../openapi.yaml")).unwrap();
    let codes = specification["components"]["schemas"]["ErrorCode"]["enum"]
        .as_array()
        .unwrap();
    let unseen: BTreeSet<&str> = (codes
        .iter()
        .filter(|&code| problems.iter().all(|problem| problem["code"] != *code)))
    .filter_map(Value::as_str)
    .collect();
    // These depend on the server's condition, and their own tests ask in Korean.
    assert_eq!(unseen, ["busy", "internal", "shutting-down"].into());
}

#[test]
fn warnings_follow_the_language_on_every_route() {
    let (server, input) = (Server::start(), "title\n1 2\n1 1\n");
    let solved = ok(server.post("/16932?lang=ko", input));
    let judged = server.post_json("/16932/judge?lang=ko", json!({"input": input, "output": 2}));
    let compared = server.post_json(
        "/16932/diff?lang=ko",
        json!({"input": input, "log": "5 5\n"}),
    );
    assert_eq!(solved["warnings"][1]["code"], "outside-contest-limits");
    for warning in [
        &solved["warnings"][1],
        &judged["results"][0]["warnings"][0],
        &compared["warnings"][0],
    ] {
        assert!(is_korean(&warning["detail"]), "{warning}");
    }
}
