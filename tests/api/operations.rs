use std::io::Read;

use reqwest::Method;
use serde_json::{Value, json};

use crate::server::{Server, checkerboard, command};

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
    let lines = [server.log_line(), server.log_line()];
    assert!(
        !lines[0].contains("s3cret") && !lines[0].contains("private"),
        "{}",
        lines[0]
    );
    let [first, second] = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
    assert_eq!(
        first["span"]["id"],
        response.headers()["x-request-id"].to_str().unwrap()
    );
    assert_eq!(
        (&first["status"], &first["code"], &second["span"]["path"]),
        (&json!(422), &json!("not-an-integer"), &json!("/healthz"))
    );
}

#[test]
fn only_a_harmless_request_id_is_kept() {
    let server = Server::start();
    let echoed = |id: &str| {
        server
            .request(Method::GET, "/healthz")
            .header("x-request-id", id)
            .send()
            .unwrap()
            .headers()["x-request-id"]
            == id
    };
    assert!(echoed("proxy-42") && !echoed("a\" status=200") && !echoed(&"a".repeat(65)));
}

#[test]
fn metrics_count_by_route_pattern() {
    let server = Server::start();
    server.get("/21609/cases/all-black");
    server.get("/21609/cases/all-rainbow");
    server.get("/made-up");
    server.post_json("/21609/judge", json!({"case": "all-black", "output": 1}));
    assert_eq!(
        server.metric(r#"requests_total{route="/21609/cases/{id}",status="200"}"#),
        2.0
    );
    assert_eq!(
        server.metric(r#"request_duration_seconds_count{route="unmatched",status="404"}"#),
        1.0
    );
    assert_eq!(
        server.metric(r#"verdicts_total{puzzle="21609",verdict="WA"}"#),
        1.0
    );
}

#[test]
fn large_responses_are_compressed_on_request() {
    let server = Server::start();
    let ask = |side, encoding| {
        server
            .request(Method::POST, "/16932?trace=true")
            .header("accept-encoding", encoding)
            .json(&checkerboard(side, side))
            .send()
            .unwrap()
    };
    let (compressed, mut unpacked) = (ask(200, "br, gzip"), String::new());
    assert_eq!(compressed.headers()["content-encoding"], "gzip");
    flate2::read::GzDecoder::new(compressed)
        .read_to_string(&mut unpacked)
        .unwrap();
    assert_eq!(unpacked, ask(200, "gzip;q=0").text().unwrap());
    assert!(!ask(2, "gzip").headers().contains_key("content-encoding"));
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_what_is_in_flight_and_exits_with_0() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::Write;

    use crate::server::{eventually, post_head, rest_of};

    let mut server = Server::start();
    let _idle = server.raw("");
    let mut upload =
        server.raw(post_head("/16932", 13).replace("host:", "expect: 100-continue\r\nhost:"));
    upload
        .read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()])
        .unwrap();
    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    eventually("it stops accepting", || {
        std::net::TcpStream::connect(&server.address).is_err()
    });
    upload.write_all(b"[[1,0],[0,1]]").unwrap();
    assert!(rest_of(upload).ends_with(r#"{"score":3,"warnings":[]}"#));
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[cfg(unix)]
#[test]
fn sigterm_ends_a_server_whose_log_nobody_reads() {
    use rustix::process::{Pid, Signal, kill_process};

    let mut server = Server::start();
    // Each line holds the path, so these fill the pipe many times over.
    for _ in 0..100 {
        server.get(&format!("/{}", "x".repeat(10_000)));
    }
    kill_process(Pid::from_child(&server.process), Signal::TERM).unwrap();
    crate::server::eventually("it exits", || server.process.try_wait().unwrap().is_some());
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[test]
fn a_bad_setting_or_a_taken_port_is_one_line() {
    let taken = Server::start();
    let settings = [
        (
            "GRIDJUDGE_LISTEN",
            taken.address.as_str(),
            "cannot listen on",
        ),
        ("GRIDJUDGE_LISTEN", "127.0.0.1:99999", "GRIDJUDGE_LISTEN"),
        ("PORT", "eighty", "PORT"),
        ("GRIDJUDGE_SLOTS", "0", "GRIDJUDGE_SLOTS"),
        ("GRIDJUDGE_MAX_BODY", "lots", "GRIDJUDGE_MAX_BODY"),
        ("GRIDJUDGE_MEMORY_BUDGET", "1MiB", "three times"),
        (
            "GRIDJUDGE_CORS_ORIGINS",
            "practice.example",
            "not an origin",
        ),
        ("GRIDJUDGE_LOG_FORMAT", "xml", "text or json"),
        ("GRIDJUDGE_TOKEN", "", "GRIDJUDGE_TOKEN"),
    ];
    for (name, value, cause) in settings {
        let output = command().env(name, value).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(2), 1),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_health_command_follows_port() {
    let server = Server::start();
    assert_eq!(
        server.get_json("/healthz"),
        json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")})
    );
    let health = |port: &str| {
        command()
            .arg("health")
            .env("GRIDJUDGE_LISTEN", "0.0.0.0")
            .env("PORT", port)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(health(server.address.rsplit(':').next().unwrap()), Some(0));
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    assert_eq!(
        health(&silent.local_addr().unwrap().port().to_string()),
        Some(1)
    );
}
