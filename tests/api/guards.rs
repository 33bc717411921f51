//! Limits, set so small that a client which does nothing trips them. Those that need a stuck or
//! panicking solver are tested beside the server's code.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use reqwest::Method;
use reqwest::blocking::Body;

use crate::server::{Server, checkerboard, eventually, ok, post_head, problem, rest_of};

const UPLOADS: &str = r#"bytes_in_use{pool="uploads"}"#;
const LARGE: &str = r#"bytes_in_use{pool="large"}"#;
/// Room for one body of the largest size, and little more.
const ONE_UPLOAD: [(&str, &str); 2] = [("MAX_BODY", "1MiB"), ("MEMORY_BUDGET", "3MiB")];

/// Declares a body of 1 MiB, sends enough to be given memory for it, and falls silent.
fn stalled_upload(server: &Server) -> TcpStream {
    let stream = server.raw(post_head("/16932", 1 << 20) + &" ".repeat(100_000));
    eventually("the upload holds memory", || server.metric(UPLOADS) > 0.0);
    stream
}

/// Asks for about 16 MiB, more than sockets buffer, and reads only the status.
fn unread_response(server: &Server) -> TcpStream {
    let mut stream = server.raw("GET /16932/generate?rows=3000 HTTP/1.1\r\nhost: test\r\n\r\n");
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
    stream
}

#[test]
fn a_body_over_the_limit_is_413_whether_declared_or_chunked() {
    let server = Server::with(&ONE_UPLOAD);
    let declared = problem(
        server.post("/16932", vec![b' '; (1 << 20) + 1]),
        413,
        "body-too-large",
    );
    assert!(
        declared["detail"]
            .as_str()
            .unwrap()
            .contains("1048576 bytes (1 MiB)")
    );
    let chunks = format!("10000\r\n{}\r\n", " ".repeat(0x10000)).repeat(48);
    let chunked = server.raw(format!(
        "POST /16932 HTTP/1.1\r\nhost: test\r\ntransfer-encoding: chunked\r\n\r\n{chunks}"
    ));
    assert!(rest_of(chunked).starts_with("HTTP/1.1 413"));
    assert!(rest_of(server.raw(post_head("/16932", 1 << 40))).starts_with("HTTP/1.1 413"));
    assert_eq!(
        ok(server.post(
            "/16932",
            Body::new(std::io::Cursor::new(checkerboard(500, 500).to_string()))
        ))["score"],
        5
    );
}

#[test]
fn a_client_that_uploads_everything_first_still_reads_its_refusal() {
    let server = Server::with(&ONE_UPLOAD);
    let stream = server.raw(post_head("/16932", 30 << 20) + &" ".repeat(30 << 20));
    assert!(rest_of(stream).contains("body-too-large"));
}

#[test]
fn slow_headers_close_the_connection() {
    let server = Server::with(&[("HEADER_TIMEOUT", "0.05")]);
    assert_eq!(rest_of(server.raw("GET /healthz HTTP/1.1\r\nhost:")), "");
    assert_eq!(rest_of(server.raw("")), "");
}

#[test]
fn a_trickling_body_is_408_however_steady() {
    let server = Server::with(&[("BODY_TIMEOUT", "0.2")]);
    let mut stream = server.raw(post_head("/16932", 1 << 20));
    eventually("the upload is refused", || {
        stream.write_all(b" ").is_err()
            || server
                .counted(r#"refusals_total{code="body-too-slow"}"#)
                .is_some()
    });
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 408");
}

#[test]
fn idle_uploads_hold_no_memory() {
    let server = Server::with(&ONE_UPLOAD);
    let _idle: Vec<_> = (0..20)
        .map(|_| server.raw(post_head("/16932", 1 << 20) + "[["))
        .collect();
    assert_eq!(
        server.post_json("/16932", checkerboard(500, 500))["score"],
        5
    );
    assert_eq!(server.metric(UPLOADS), 0.0);
}

#[test]
fn a_stalled_upload_gives_way_to_one_that_is_waiting() {
    let server = Server::with(&ONE_UPLOAD);
    let stalled = stalled_upload(&server);
    eventually("the waiting upload is served", || {
        server
            .post("/16932", checkerboard(500, 500).to_string())
            .status()
            == 200
    });
    assert!(rest_of(stalled).starts_with("HTTP/1.1 503"));
}

#[test]
fn a_disconnect_frees_an_upload_s_memory() {
    let server = Server::with(&ONE_UPLOAD);
    drop(stalled_upload(&server));
    eventually("the memory is free", || server.metric(UPLOADS) == 0.0);
}

#[test]
fn an_unread_response_holds_its_memory_but_small_requests_go_on() {
    let server = Server::with(&[
        ("MAX_BODY", "1MiB"),
        ("MEMORY_BUDGET", "96MiB"),
        ("QUEUE_TIMEOUT", "0.05"),
        ("SEND_TIMEOUT", "600"),
    ]);
    let reader = unread_response(&server);
    problem(server.get("/16932/generate?rows=3000"), 503, "busy");
    assert_eq!(server.get("/16932/generate?rows=1000").status(), 200);
    assert_eq!(
        server.post_json("/16932?trace=true", checkerboard(100, 100))["score"],
        5
    );
    drop(reader);
    eventually("the memory is free", || server.metric(LARGE) == 0.0);
    assert_eq!(server.get("/16932/generate?rows=3000").status(), 200);
}

#[test]
fn a_reader_that_stalls_is_cut_off() {
    let server = Server::with(&[("SEND_TIMEOUT", "0.1")]);
    let _reader = unread_response(&server);
    eventually("the memory is free", || server.metric(LARGE) == 0.0);
}

#[test]
fn connections_past_the_cap_get_503_but_health_checks_pass() {
    let server = Server::with(&[("MAX_CONNECTIONS", "1"), ("HEADER_TIMEOUT", "600")]);
    let holder = server.raw("");
    assert!(
        problem(server.post("/21609?lang=ko", "[[1]]"), 503, "busy")["detail"]
            .to_string()
            .contains("연결")
    );
    assert_eq!(server.get("/healthz").status(), 200);
    drop(holder);
    eventually("the seat is free", || {
        server.post("/21609", "[[1]]").status() == 200
    });
}

#[test]
fn a_request_that_can_never_fit_the_budget_is_refused_with_the_limit() {
    let server = Server::with(&[
        ("MAX_BODY", "4MiB"),
        ("MEMORY_BUDGET", "32MiB"),
        ("QUEUE_TIMEOUT", "600"),
    ]);
    let cp949_log = [
        &br#"{"grid": [[1]], "log": ""#[..],
        &b"\xc1\xdf\xb7\xc2".repeat(1_000_000),
        br#""}"#,
    ]
    .concat();
    for response in [
        server.post("/21609/diff", cp949_log),
        server.get("/16932/generate?rows=3000"),
    ] {
        assert!(
            problem(response, 422, "over-memory-budget")["detail"]
                .as_str()
                .unwrap()
                .contains("28.0 MiB")
        );
    }
    eventually("the memory is free", || {
        server.metric(UPLOADS) + server.metric(LARGE) == 0.0
    });
}

#[test]
fn a_client_that_closes_its_sending_side_is_answered() {
    let server = Server::with(&[("HEADER_TIMEOUT", "600")]);
    for _ in 0..10 {
        let stream = server
            .raw("POST /16932 HTTP/1.1\r\nhost: test\r\ncontent-length: 13\r\n\r\n[[1,0],[0,1]]");
        stream.shutdown(Shutdown::Write).unwrap();
        assert!(rest_of(stream).ends_with(r#"{"score":3,"warnings":[]}"#));
    }
}

#[test]
fn a_compressed_body_is_415() {
    let server = Server::start();
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(b"[[1]]").unwrap();
    let gzipped = encoder.finish().unwrap();
    let coded = |coding: &str, body: Vec<u8>| {
        server
            .request(Method::POST, "/21609")
            .header("content-encoding", coding)
            .body(body)
            .send()
            .unwrap()
    };
    problem(coded("br", b"not JSON".into()), 415, "compressed-body");
    problem(coded("gzip", gzipped.clone()), 415, "compressed-body");
    problem(server.post("/21609", gzipped), 415, "compressed-body");
    assert_eq!(coded("UTF-8", b"[[1]]".into()).status(), 200);
}

#[cfg(unix)]
#[test]
fn a_low_limit_on_open_files_is_raised_or_else_leaves_room_for_health_checks() {
    for (limit, idle, status) in [("-Sn 128", 150, 200), ("-n 128", 80, 503)] {
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!(r#"ulimit {limit} && exec "$0" "$@""#),
            env!("CARGO_BIN_EXE_gridjudge"),
        ]);
        let server = Server::from(shell, &[("HEADER_TIMEOUT", "600")]);
        let _idle: Vec<_> = (0..idle).map(|_| server.raw("")).collect();
        assert_eq!(server.get("/healthz").status(), 200);
        assert_eq!(server.get("/puzzles").status(), status, "ulimit {limit}");
    }
}
