//! Tests of `POST /{puzzle}/submit`. The programs are in C, which every machine that can build
//! gridjudge has.
//!
//! On a system with no sandbox these tests return early, unless `GRIDJUDGE_EXPECT_SANDBOX` is set.

use std::net::TcpStream;
use std::process::Command;

use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::operations::send_sigterm;
use crate::server::{
    Server, array, assert_refused_at, command, eventually, ok, post_head, problem, rest_of, string,
};

const RIGHT: &str = include_str!("../programs/harmony.c");
const PRINTS_0: &str = "#include <stdio.h>\nint main(void) { puts(\"0\"); }";
const SLEEPS: &str = "#include <unistd.h>\nint main(void) { sleep(600); }";
const RUNNING: &str = r#"slots_in_use{lane="submissions"}"#;

/// A server that runs programs, and the folder of its temporary files.
struct Judge {
    server: Server,
    temporary: TempDir,
}

fn command_with_compilers() -> Command {
    let mut command = command();
    command.env("PATH", std::env::var_os("PATH").unwrap());
    command
}

fn has_sandbox() -> bool {
    let grade = command().args(["grade", "harmony", "missing"]).output();
    let message = String::from_utf8(grade.unwrap().stderr).unwrap();
    let is_missing = message.contains("--no-sandbox");
    let is_expected = std::env::var_os("GRIDJUDGE_EXPECT_SANDBOX").is_some();
    assert!(!(is_missing && is_expected), "{message}");
    !is_missing
}

impl Judge {
    fn with(settings: &[(&str, &str)]) -> Option<Self> {
        let temporary = TempDir::new().unwrap();
        let mut command = command_with_compilers();
        command.env("TMPDIR", temporary.path());
        let settings = [settings, &[("RUN_PROGRAMS", "true")]].concat();
        let server = has_sandbox().then(|| Server::from_command(command, &settings))?;
        Some(Self { server, temporary })
    }

    #[track_caller]
    fn submit(&self, source: &str, mut options: Value) -> Value {
        options["language"] = json!("c");
        options["source"] = json!(source);
        self.server.post_json("/harmony/submit", options)
    }

    /// Submits a program that takes minutes, and does not wait for the reply.
    fn submit_a_sleeper(&self) -> TcpStream {
        let path = "/harmony/submit?language=c&time_limit_seconds=60";
        self.server.raw(post_head(path, SLEEPS.len()) + SLEEPS)
    }

    fn wait_for(&self, metric: &str, value: f64) {
        eventually(metric, || self.server.metric(metric) == value);
    }

    fn has_files(&self) -> bool {
        self.temporary.path().read_dir().unwrap().next().is_some()
    }
}

#[test]
fn it_is_off_by_default_and_says_how_to_switch_it_on() {
    let server = Server::start();
    let refusal = server.post("/harmony/submit?language=c", PRINTS_0);
    let refusal = problem(refusal, 404, "not-found");
    assert!(string(&refusal["detail"]).contains("--run-programs"));
    assert_eq!(server.get_json("/puzzles")["languages"], json!([]));
}

#[test]
fn beyond_loopback_it_needs_a_token() {
    let arguments = ["serve", "--run-programs", "--listen", "0.0.0.0:0"];
    let output = command().args(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("GRIDJUDGE_TOKEN"));
}

#[test]
fn a_right_program_gets_ac_with_every_case_listed() {
    let Some(judge) = Judge::with(&[]) else {
        return;
    };
    let languages = &judge.server.get_json("/puzzles")["languages"];
    assert_eq!(languages[0]["language"], "c");
    assert!(string(&languages[0]["version"]).contains(|c: char| c.is_ascii_digit()));

    let report = judge.submit(RIGHT, json!({"all": true}));
    assert_eq!(report["verdict"], "AC");
    assert_eq!(report["suite_total"], array(&report["cases"]).len());
    for case in array(&report["cases"]) {
        assert_eq!(case["verdict"], "AC");
        assert!(case["seconds"].is_number() && case["memory_mib"].is_number());
    }
    assert!(!judge.has_files());
}

#[test]
fn a_wrong_program_gets_its_reason_in_either_form_and_language() {
    let Some(judge) = Judge::with(&[]) else {
        return;
    };
    let three_pictures = RIGHT.replace("PICTURES = 4", "PICTURES = 3");
    let report = judge.submit(&three_pictures, json!({}));
    assert_eq!(report["verdict"], "WA");
    assert!(report["counterexample"]["input"].is_string());
    assert_eq!(report["diagnosis"][0]["mistake"], "three-pictures");

    let text_with = |query: &str| {
        let path = format!("/harmony/submit?language=c&format=text{query}");
        let response = judge.server.post(&path, three_pictures.clone());
        response.text().unwrap()
    };
    assert!(text_with("").starts_with("WA"));
    assert!(text_with("&lang=ko").contains("입력"));

    let report = judge.submit("int main( {", json!({}));
    assert_eq!(report["verdict"], "CE");
    assert!(string(&report["text"]).contains("main.c:1"), "{report}");
}

#[test]
fn a_bad_submission_is_refused_with_its_cause() {
    let Some(Judge { server, .. }) = &Judge::with(&[]) else {
        return;
    };
    let path = "/harmony/submit";
    let cobol = r#"{"language": "cobol", "source": ""}"#;
    assert_refused_at(server, path, cobol, "invalid-field", "/language");
    let in_the_query = server.post("/harmony/submit?language=cobol", "");
    problem(in_the_query, 422, "invalid-field");

    let no_language = problem(server.post(path, PRINTS_0), 400, "malformed-json");
    assert!(string(&no_language["detail"]).contains("?language="));
    let too_long = server.post("/harmony/submit?language=c", " ".repeat(257 * 1024));
    problem(too_long, 413, "body-too-large");
}

#[test]
fn with_only_the_verdict_revealed_nothing_that_a_run_made_comes_back() {
    let Some(judge) = Judge::with(&[]) else {
        return;
    };
    // The word is put together at run time, so that a quote of the source does not have it.
    for statement in [
        "puts(word);",
        "fputs(word, stderr); return 1;",
        "fprintf(stderr, \"Traceback (most recent call last):\\nValueError: %s\\n\", word); return 1;",
        "fputs(word, fopen(\"out.txt\", \"w\"));",
    ] {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{
                char word[20]; scanf(\"%*d\"); sprintf(word, \"leak%d\", 42); {statement}
            }}"
        );
        let is_shown_with = |options| {
            judge
                .submit(&source, options)
                .to_string()
                .contains("leak42")
        };
        assert!(is_shown_with(json!({})), "{statement}");
        assert!(!is_shown_with(json!({"reveal": "verdict"})), "{statement}");
    }
}

#[test]
fn a_program_gets_neither_the_token_nor_the_server() {
    let Some(Judge { server, .. }) = &Judge::with(&[("TOKEN", "s3cret")]) else {
        return;
    };
    let source = format!(
        r#"#include <signal.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <sys/socket.h>
        int main(void) {{
            if (getenv("GRIDJUDGE_TOKEN") || fopen("/proc/{pid}/environ", "r") ||
                kill({pid}, 0) == 0 || socket(AF_INET, SOCK_STREAM, 0) >= 0) return 1;
            puts("-7");
        }}"#,
        pid = server.process.id()
    );
    let request = server.request(Method::POST, "/harmony/submit?language=c");
    let report = ok(request.bearer_auth("s3cret").body(source).send().unwrap());
    assert_eq!(report["verdict"], "WA", "{report}");
}

#[test]
fn a_full_queue_refuses_and_a_disconnect_ends_the_runs() {
    let Some(judge) = Judge::with(&[("SUBMISSION_SLOTS", "1"), ("SUBMISSION_QUEUE", "1")]) else {
        return;
    };
    let running = judge.submit_a_sleeper();
    judge.wait_for(RUNNING, 1.0);
    let waiting = judge.submit_a_sleeper();
    judge.wait_for("submissions_waiting", 1.0);

    let one_more = judge.server.post("/harmony/submit?language=c", PRINTS_0);
    problem(one_more, 503, "busy");
    assert_eq!(ok(judge.server.post("/16932", "[[1, 0]]"))["score"], 2);

    drop((running, waiting));
    judge.wait_for("submissions_waiting", 0.0);
    judge.wait_for(RUNNING, 0.0);
    assert!(!judge.has_files());
}

#[test]
fn the_deadline_ends_the_runs() {
    let Some(judge) = Judge::with(&[("SUBMISSION_TIMEOUT", "0.5")]) else {
        return;
    };
    let reply = rest_of(judge.submit_a_sleeper());
    assert!(reply.contains("\"deadline\""), "{reply}");
    judge.wait_for(RUNNING, 0.0);
    assert!(!judge.has_files());
}

#[test]
fn sigterm_ends_the_runs_and_removes_their_files() {
    let Some(mut judge) = Judge::with(&[]) else {
        return;
    };
    let running = judge.submit_a_sleeper();
    eventually("the submission has files", || judge.has_files());
    send_sigterm(&judge.server);
    assert!(rest_of(running).starts_with("HTTP/1.1 503"));
    assert!(judge.server.process.wait().unwrap().success());
    assert!(!judge.has_files());
}
