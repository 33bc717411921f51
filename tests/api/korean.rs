//! Tests that errors and warnings come in Korean when the client asks for it.
//!
//! The main test causes each error code that `openapi.yaml` lists. If you add a code, add a request
//! that causes it to [`errors_from_bad_requests`].

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::server::{MIB, Server, array, ok, post_head, rest_of, string};

/// Returns whether a JSON string contains a Korean syllable.
fn is_korean(text: &Value) -> bool {
    string(text).contains(|letter| ('가'..='힣').contains(&letter))
}

/// Sends a bad request once in each language, and checks that the two errors differ only in the
/// language of their `detail`. Returns the Korean error.
fn korean_error(server: &Server, method: Method, path: &str, body: &[u8]) -> Value {
    let error_in = |lang| -> Value {
        let request = server.request(method.clone(), path).body(body.to_vec());
        let response = request.header("accept-language", lang).send().unwrap();
        response.json().unwrap()
    };
    let mut english = error_in("en");
    let korean = error_in("ko");
    assert!(!is_korean(&english["detail"]), "{english}");
    english["detail"] = korean["detail"].clone();
    assert_eq!(english, korean);
    korean
}

/// Returns the Korean errors that a complete but invalid request can cause.
fn errors_from_bad_requests() -> Vec<Value> {
    let server = Server::with(&[("MAX_BODY", "1MiB"), ("MEMORY_BUDGET", "3MiB")]);
    let get = |path| korean_error(&server, Method::GET, path, b"");
    let post = |path, body: &[u8]| korean_error(&server, Method::POST, path, body);
    let gzip_signature = b"\x1f\x8b";
    vec![
        get("/puzzles?seed=1"),
        get("/none"),
        get("/16932/generate?rows=3000"),
        korean_error(&server, Method::DELETE, "/16932", b""),
        post("/16932", b""),
        post("/16932", b"[[1"),
        post("/16932", &vec![b'1'; 2 * MIB]),
        post("/16932", gzip_signature),
        post("/16932", br#"{"grd": 1}"#),
        post("/16932", b"{}"),
        post("/16932", br#"{"grid": 1}"#),
        post("/16932", br#"{"grid": [[1]], "n": 2}"#),
        post("/16932", b"1\n1\n"),
        post("/harmony", b"2\n1 1\n1 1\n"),
        post("/16932", b"[[1,0],[1]]"),
        post("/16932", b"2 2\n1 0\n"),
        post("/16932", b"1 2\n1 x\n"),
        post("/16932", b"[[2]]"),
        post("/21609", b"65 1\n"),
        post("/16932?strict", b"[[1]]"),
        post("/16932/judge", br#"{"case": "x", "output": 1}"#),
        post("/16932/diff", br#"{"grid": [[1,0]], "log": "x"}"#),
        post("/16932/test", br#"{"state": "x"}"#),
    ]
}

/// Returns the Korean errors for a body that never arrives, and for a body with a broken chunk.
fn errors_from_broken_uploads() -> Vec<Value> {
    let server = Server::with(&[("BODY_TIMEOUT", "0.5")]);
    let error_for = |request: &str| -> Value {
        let reply = rest_of(server.raw(request));
        let (_, body) = reply.rsplit_once("\r\n").unwrap();
        serde_json::from_str(body).unwrap()
    };
    let missing_body = post_head("/16932?lang=ko", 9);
    let broken_chunk = "POST /16932?lang=ko HTTP/1.1\r\n\
                        host: test\r\n\
                        connection: close\r\n\
                        transfer-encoding: chunked\r\n\r\n\
                        x\r\n";
    vec![error_for(&missing_body), error_for(broken_chunk)]
}

/// Returns the Korean errors that a valid request gets from a server with strict settings.
fn errors_from_settings() -> Vec<Value> {
    let with_token = Server::with(&[("TOKEN", "t")]);
    let without_time = Server::with(&[("WORK_TIMEOUT", "0.001")]);
    vec![
        with_token.get("/puzzles?lang=ko").json().unwrap(),
        without_time.get("/16932/export?lang=ko").json().unwrap(),
    ]
}

#[test]
fn every_error_that_a_request_can_cause_is_in_either_language_with_the_same_code_and_place() {
    let mut errors = errors_from_bad_requests();
    errors.extend(errors_from_broken_uploads());
    errors.extend(errors_from_settings());

    let specification: Value = yaml_serde::from_str(include_str!("../../openapi.yaml")).unwrap();
    let all_codes = array(&specification["components"]["schemas"]["ErrorCode"]["enum"]);
    let mut unseen_codes: BTreeSet<&str> = all_codes.iter().map(string).collect();
    for error in &errors {
        assert!(is_korean(&error["detail"]), "{error}");
        unseen_codes.remove(string(&error["code"]));
    }
    // No request alone can cause these three. Their own tests ask for Korean.
    assert_eq!(unseen_codes, ["busy", "internal", "shutting-down"].into());
}

#[test]
fn warnings_follow_the_language_on_every_route() {
    let server = Server::start();
    // This input has a line to skip, and a grid that is outside the contest limits.
    let input = "title\n1 2\n1 1\n";

    let solved = ok(server.post("/16932?lang=ko", input));
    assert_eq!(solved["warnings"][1]["code"], "outside-contest-limits");
    assert!(is_korean(&solved["warnings"][1]["detail"]), "{solved}");

    let judged = server.post_json("/16932/judge?lang=ko", json!({"input": input, "output": 2}));
    let warning = &judged["results"][0]["warnings"][0];
    assert!(is_korean(&warning["detail"]), "{judged}");

    let request = json!({"input": input, "log": "5 5\n"});
    let compared = server.post_json("/16932/diff?lang=ko", request);
    assert!(is_korean(&compared["warnings"][0]["detail"]), "{compared}");
}
