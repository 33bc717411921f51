//! Tests of the limits that protect the server from large, slow or idle clients.
//!
//! Each test sets one limit so low that a simple client reaches it, and often watches `/metrics`
//! to see the server's memory. The limits that need a stuck or panicking solver are tested in
//! `src/http/tests`.

use std::io::{Cursor, Read, Write};
use std::net::{Shutdown, TcpStream};

use flate2::Compression;
use flate2::write::GzEncoder;
use reqwest::Method;
use reqwest::blocking::Body;

use crate::server::{
    CHECKERBOARD_SCORE, MIB, Server, checkerboard, eventually, ok, post_head, problem, rest_of,
    string,
};

/// The metric for the memory that request bodies hold while they arrive.
const UPLOAD_BYTES: &str = r#"bytes_in_use{pool="uploads"}"#;
/// The metric for the memory that large requests and their replies hold.
const LARGE_BYTES: &str = r#"bytes_in_use{pool="large"}"#;
/// Settings that leave room for one body of the largest size, and little more.
const ONE_UPLOAD: [(&str, &str); 2] = [("MAX_BODY", "1MiB"), ("MEMORY_BUDGET", "3MiB")];
/// A timeout, in seconds, that does not expire during a test.
const NEVER: &str = "600";
/// A path whose reply is about 17 MiB, which is more than the sockets can buffer.
const HUGE_REPLY: &str = "/16932/generate?rows=3000";

/// Reads the start of a reply from a socket, and checks its status.
#[track_caller]
fn assert_status(stream: &mut TcpStream, status: u16) {
    let expected = format!("HTTP/1.1 {status}");
    let mut start = vec![0; expected.len()];
    stream.read_exact(&mut start).unwrap();
    assert_eq!(String::from_utf8_lossy(&start), expected);
}

/// Starts to upload 1 MiB, sends enough to be given memory for all of it, and then sends no more.
fn stalled_upload(server: &Server) -> TcpStream {
    let stream = server.raw(post_head("/16932", MIB) + &" ".repeat(100_000));
    eventually("the upload holds memory", || {
        server.metric(UPLOAD_BYTES) > 0.0
    });
    stream
}

/// Asks for [`HUGE_REPLY`] and reads only its status, so that the server has to keep the rest.
fn unread_response(server: &Server) -> TcpStream {
    let mut stream = server.raw(format!("GET {HUGE_REPLY} HTTP/1.1\r\nhost: test\r\n\r\n"));
    assert_status(&mut stream, 200);
    stream
}

#[test]
fn a_body_over_the_limit_is_413_whether_declared_or_chunked() {
    let server = Server::with(&ONE_UPLOAD);

    let one_byte_over = server.post("/16932", vec![b' '; MIB + 1]);
    let refusal = problem(one_byte_over, 413, "body-too-large");
    assert!(string(&refusal["detail"]).contains("1048576 bytes (1 MiB)"));

    let declared_only = server.raw(post_head("/16932", 1 << 40));
    assert!(rest_of(declared_only).starts_with("HTTP/1.1 413"));

    const CHUNK_BYTES: usize = 64 * 1024;
    let head = "POST /16932 HTTP/1.1\r\nhost: test\r\ntransfer-encoding: chunked\r\n\r\n";
    let chunk = format!("{CHUNK_BYTES:x}\r\n{}\r\n", " ".repeat(CHUNK_BYTES));
    let chunked = server.raw(head.to_owned() + &chunk.repeat(3 * MIB / CHUNK_BYTES));
    assert!(rest_of(chunked).starts_with("HTTP/1.1 413"));

    // A body that comes from a reader is sent in chunks. This one is within the limit.
    let small_chunked = Body::new(Cursor::new(checkerboard(500, 500).to_string()));
    let solved = ok(server.post("/16932", small_chunked));
    assert_eq!(solved["score"], CHECKERBOARD_SCORE);
}

#[test]
fn a_client_that_uploads_everything_first_still_reads_its_refusal() {
    let server = Server::with(&ONE_UPLOAD);
    let length = 30 * MIB;
    let stream = server.raw(post_head("/16932", length) + &" ".repeat(length));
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
    let mut stream = server.raw(post_head("/16932", MIB));
    let refusals = r#"refusals_total{code="body-too-slow"}"#;
    eventually("the upload is refused", || {
        let is_closed = stream.write_all(b" ").is_err();
        is_closed || server.try_metric(refusals).is_some()
    });
    assert_status(&mut stream, 408);
}

#[test]
fn idle_uploads_hold_no_memory() {
    let server = Server::with(&ONE_UPLOAD);
    let barely_started = post_head("/16932", MIB) + "[[";
    let _idle: Vec<_> = (0..20).map(|_| server.raw(&barely_started)).collect();
    let solved = server.post_json("/16932", checkerboard(500, 500));
    assert_eq!(solved["score"], CHECKERBOARD_SCORE);
    assert_eq!(server.metric(UPLOAD_BYTES), 0.0);
}

#[test]
fn a_stalled_upload_gives_way_to_one_that_is_waiting() {
    let server = Server::with(&ONE_UPLOAD);
    let stalled = stalled_upload(&server);
    let grid = checkerboard(500, 500).to_string();
    eventually("the waiting upload is served", || {
        server.post("/16932", grid.clone()).status() == 200
    });
    assert!(rest_of(stalled).starts_with("HTTP/1.1 503"));
}

#[test]
fn a_disconnect_frees_an_upload_s_memory() {
    let server = Server::with(&ONE_UPLOAD);
    drop(stalled_upload(&server));
    eventually("the memory is free", || server.metric(UPLOAD_BYTES) == 0.0);
}

#[test]
fn an_unread_response_holds_its_memory_but_small_requests_go_on() {
    // The budget has room for only one huge reply.
    let server = Server::with(&[
        ("MAX_BODY", "1MiB"),
        ("MEMORY_BUDGET", "96MiB"),
        ("QUEUE_TIMEOUT", "0.05"),
        ("SEND_TIMEOUT", NEVER),
    ]);
    let reader = unread_response(&server);
    problem(server.get(HUGE_REPLY), 503, "busy");
    assert_eq!(server.get("/16932/generate?rows=1000").status(), 200);
    let traced = server.post_json("/16932?trace=true", checkerboard(100, 100));
    assert_eq!(traced["score"], CHECKERBOARD_SCORE);

    drop(reader);
    eventually("the memory is free", || server.metric(LARGE_BYTES) == 0.0);
    assert_eq!(server.get(HUGE_REPLY).status(), 200);
}

#[test]
fn a_reader_that_stalls_is_cut_off() {
    let server = Server::with(&[("SEND_TIMEOUT", "0.1")]);
    let _reader = unread_response(&server);
    eventually("the memory is free", || server.metric(LARGE_BYTES) == 0.0);
}

#[test]
fn connections_past_the_cap_get_503_but_health_checks_pass() {
    let server = Server::with(&[("MAX_CONNECTIONS", "1"), ("HEADER_TIMEOUT", NEVER)]);
    let only_connection = server.raw("");
    let refusal = problem(server.post("/21609?lang=ko", "[[1]]"), 503, "busy");
    assert!(string(&refusal["detail"]).contains("연결"));
    assert_eq!(server.get("/healthz").status(), 200);

    drop(only_connection);
    eventually("a new connection is served", || {
        server.post("/21609", "[[1]]").status() == 200
    });
}

#[test]
fn a_request_that_can_never_fit_the_budget_is_refused_with_the_limit() {
    let server = Server::with(&[
        ("MAX_BODY", "4MiB"),
        ("MEMORY_BUDGET", "32MiB"),
        ("QUEUE_TIMEOUT", NEVER),
    ]);
    // This body is within MAX_BODY, but it is in the Korean encoding CP949 and grows when decoded.
    let mut cp949_log = br#"{"grid": [[1]], "log": ""#.to_vec();
    cp949_log.extend(b"\xc1\xdf\xb7\xc2".repeat(1_000_000));
    cp949_log.extend(br#""}"#);

    for response in [
        server.post("/21609/diff", cp949_log),
        server.get(HUGE_REPLY),
    ] {
        let refusal = problem(response, 422, "over-memory-budget");
        assert!(string(&refusal["detail"]).contains("28.0 MiB"));
    }
    eventually("the memory is free", || {
        server.metric(UPLOAD_BYTES) + server.metric(LARGE_BYTES) == 0.0
    });
}

#[test]
fn a_client_that_closes_its_sending_side_is_answered() {
    let server = Server::with(&[("HEADER_TIMEOUT", NEVER)]);
    let request = "POST /16932 HTTP/1.1\r\nhost: test\r\ncontent-length: 13\r\n\r\n[[1,0],[0,1]]";
    // The server may see the close before or after it has replied, so one try is not enough.
    for _ in 0..10 {
        let stream = server.raw(request);
        stream.shutdown(Shutdown::Write).unwrap();
        assert!(rest_of(stream).ends_with(r#"{"score":3,"warnings":[]}"#));
    }
}

#[test]
fn a_compressed_body_is_415() {
    let server = Server::start();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(b"[[1]]").unwrap();
    let gzipped = encoder.finish().unwrap();
    let post_as = |encoding: &str, body: &[u8]| {
        server
            .request(Method::POST, "/21609")
            .header("content-encoding", encoding)
            .body(body.to_vec())
            .send()
            .unwrap()
    };

    problem(post_as("br", b"not JSON"), 415, "compressed-body");
    problem(post_as("gzip", &gzipped), 415, "compressed-body");
    problem(server.post("/21609", gzipped), 415, "compressed-body");
    // Some clients put a character set in this header by mistake.
    assert_eq!(post_as("UTF-8", b"[[1]]").status(), 200);
}

/// Starts a server from a shell that first runs `ulimit` with these arguments.
#[cfg(unix)]
fn server_under_ulimit(arguments: &str) -> Server {
    let script = format!(r#"ulimit {arguments} && exec "$0" "$@""#);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridjudge")]);
    Server::from_command(shell, &[("HEADER_TIMEOUT", NEVER)])
}

#[cfg(unix)]
#[test]
fn a_low_soft_limit_on_open_files_is_raised() {
    let server = server_under_ulimit("-Sn 128");
    let _idle: Vec<_> = (0..150).map(|_| server.raw("")).collect();
    assert_eq!(server.get("/healthz").status(), 200);
    assert_eq!(server.get("/puzzles").status(), 200);
}

#[cfg(unix)]
#[test]
fn a_low_hard_limit_on_open_files_leaves_room_for_health_checks() {
    let server = server_under_ulimit("-n 128");
    let _idle: Vec<_> = (0..80).map(|_| server.raw("")).collect();
    assert_eq!(server.get("/healthz").status(), 200);
    assert_eq!(server.get("/puzzles").status(), 503);
}
