//! Tests of what an operator relies on: the log, request ids, metrics, compression, settings,
//! health checks and a clean shutdown.

use std::net::TcpListener;

use reqwest::Method;
use serde_json::{Value, json};

use crate::server::{Server, checkerboard, command, gunzip, header};

#[test]
fn each_request_is_one_log_line_without_its_body_or_the_token() {
    let mut server = Server::with(&[("LOG_FORMAT", "json"), ("TOKEN", "s3cret")]);
    let response = server
        .request(Method::POST, "/21609?trace=true")
        .bearer_auth("s3cret")
        .body("1 1\nprivate")
        .send()
        .unwrap();
    server.get("/healthz");

    let line = server.log_line();
    assert!(!line.contains("s3cret"), "{line}");
    assert!(!line.contains("private"), "{line}");
    let entry: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(entry["span"]["id"], header(&response, "x-request-id"));
    assert_eq!(entry["status"], 422);
    assert_eq!(entry["code"], "not-an-integer");

    let next_entry: Value = serde_json::from_str(&server.log_line()).unwrap();
    assert_eq!(next_entry["span"]["path"], "/healthz");
}

#[test]
fn a_path_cannot_drive_the_terminal_through_the_log() {
    // These start an escape sequence, and reverse the direction of the text.
    const CONTROLS: [char; 2] = ['\u{9b}', '\u{202e}'];
    let path = format!("/a{}b", String::from_iter(CONTROLS));
    for format in ["text", "json"] {
        let mut server = Server::with(&[("LOG_FORMAT", format)]);
        let _stream = server.raw(format!("GET {path} HTTP/1.1\r\nhost: test\r\n\r\n"));
        let line = server.log_line();
        assert!(line.contains("/a\\u"), "{line:?}");
        assert!(!line.contains(CONTROLS), "{line:?}");
        if format == "json" {
            let entry: Value = serde_json::from_str(&line).unwrap();
            assert_eq!(entry["span"]["path"], path);
        }
    }
}

#[test]
fn only_a_harmless_request_id_is_kept() {
    const MAX_ID_LENGTH: usize = 64;
    let server = Server::start();
    let is_kept = |id: &str| {
        let response = server.get_with_header("/healthz", "x-request-id", id);
        header(&response, "x-request-id") == id
    };
    assert!(is_kept("proxy-42"));
    // This id would add a false field to the log.
    assert!(!is_kept("a\" status=200"));
    assert!(!is_kept(&"a".repeat(MAX_ID_LENGTH + 1)));
}

#[test]
fn metrics_count_by_route_pattern() {
    let server = Server::start();
    server.get("/21609/cases/all-black");
    server.get("/21609/cases/all-rainbow");
    server.get("/made-up");
    server.post_json("/21609/judge", json!({"case": "all-black", "output": 1}));

    let case_requests = r#"requests_total{route="/21609/cases/{id}",status="200"}"#;
    assert_eq!(server.metric(case_requests), 2.0);
    let unmatched = r#"request_duration_seconds_count{route="unmatched",status="404"}"#;
    assert_eq!(server.metric(unmatched), 1.0);
    let wrong_answers = r#"verdicts_total{puzzle="21609",verdict="WA"}"#;
    assert_eq!(server.metric(wrong_answers), 1.0);
}

#[test]
fn large_responses_are_compressed_on_request() {
    let server = Server::start();
    let trace = |side, accept_encoding| {
        server
            .request(Method::POST, "/16932?trace=true")
            .header("accept-encoding", accept_encoding)
            .json(&checkerboard(side, side))
            .send()
            .unwrap()
    };

    let compressed = trace(200, "br, gzip");
    assert_eq!(header(&compressed, "content-encoding"), "gzip");
    let gzip_declined = trace(200, "gzip;q=0");
    assert_eq!(gunzip(compressed), gzip_declined.text().unwrap());

    let small = trace(2, "gzip");
    assert!(!small.headers().contains_key("content-encoding"));
}

/// Asks the server to shut down, as Docker or Kubernetes would.
#[cfg(unix)]
pub fn send_sigterm(server: &Server) {
    use rustix::process::{Pid, Signal, kill_process};

    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_what_is_in_flight_and_exits_with_0() {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use crate::server::{eventually, post_head, rest_of};

    let mut server = Server::start();
    let _idle = server.raw("");

    // When the server answers "100 Continue", we know that it has begun to serve the request.
    let body = b"[[1,0],[0,1]]";
    let head = post_head("/16932", body.len()).replace("host:", "expect: 100-continue\r\nhost:");
    let mut upload = server.raw(head);
    let mut interim_reply = [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()];
    upload.read_exact(&mut interim_reply).unwrap();

    send_sigterm(&server);
    eventually("the server stops accepting", || {
        TcpStream::connect(&server.address).is_err()
    });
    upload.write_all(body).unwrap();
    assert!(rest_of(upload).ends_with(r#"{"score":3,"warnings":[]}"#));
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[cfg(unix)]
#[test]
fn sigterm_ends_a_server_whose_log_nobody_reads() {
    use crate::server::eventually;

    let mut server = Server::start();
    // Each log line holds the request's path, so these lines fill the pipe many times over.
    for _ in 0..100 {
        server.get(&format!("/{}", "x".repeat(10_000)));
    }
    send_sigterm(&server);
    eventually("the server exits", || {
        server.process.try_wait().unwrap().is_some()
    });
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

/// Checks that the server refuses to start when `variable` has this value, and that its message is
/// one line that contains `cause`.
#[track_caller]
fn assert_does_not_start(variable: &str, value: &str, cause: &str) {
    let output = command().env(variable, value).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert_eq!(message.lines().count(), 1, "{message}");
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_bad_setting_or_a_taken_port_is_one_line() {
    let other_server = Server::start();
    assert_does_not_start(
        "GRIDJUDGE_LISTEN",
        &other_server.address,
        "cannot listen on",
    );
    assert_does_not_start("GRIDJUDGE_LISTEN", "127.0.0.1:99999", "GRIDJUDGE_LISTEN");
    assert_does_not_start("PORT", "eighty", "PORT");
    assert_does_not_start("GRIDJUDGE_SLOTS", "0", "GRIDJUDGE_SLOTS");
    assert_does_not_start("GRIDJUDGE_MAX_BODY", "lots", "GRIDJUDGE_MAX_BODY");
    assert_does_not_start("GRIDJUDGE_MEMORY_BUDGET", "1MiB", "three times");
    assert_does_not_start(
        "GRIDJUDGE_CORS_ORIGINS",
        "practice.example",
        "not an origin",
    );
    assert_does_not_start("GRIDJUDGE_LOG_FORMAT", "xml", "text or json");
    assert_does_not_start("GRIDJUDGE_TOKEN", "", "GRIDJUDGE_TOKEN");
}

#[test]
fn healthz_gives_the_version() {
    assert_eq!(
        Server::start().get_json("/healthz"),
        json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")})
    );
}

#[test]
fn the_health_command_follows_port() {
    let exit_code_of_health = |port: &str| {
        let mut health = command();
        health.arg("health");
        health.env("GRIDJUDGE_LISTEN", "0.0.0.0").env("PORT", port);
        health.output().unwrap().status.code()
    };

    let server = Server::start();
    let (_, server_port) = server.address.rsplit_once(':').unwrap();
    assert_eq!(exit_code_of_health(server_port), Some(0));

    let never_answers = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent_port = never_answers.local_addr().unwrap().port().to_string();
    assert_eq!(exit_code_of_health(&silent_port), Some(1));
}
