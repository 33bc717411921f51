//! Tests that `gridjudge test` and a client of `POST /{puzzle}/test` get the same report.
//!
//! Both run one shell script as the learner's program. The client sends what it observes, as the
//! client in `docs/sites.md` does.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::server::{Server, string};
use crate::test::run_test;

const BINARY: &str = env!("CARGO_BIN_EXE_gridjudge");
/// A time limit that no run reaches, even on a busy machine.
const TIME_LIMIT: u32 = 60;

/// Runs a script, and describes the run for the server. The script gets gridjudge's path as `$0`.
fn observe(script: &str, input: &str) -> Value {
    let mut child = Command::new("sh")
        .args(["-c", script, BINARY])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let run = child.wait_with_output().unwrap();
    json!({
        "output": String::from_utf8(run.stdout).unwrap(),
        "stderr": String::from_utf8(run.stderr).unwrap(),
        "exit_code": run.status.code(),
    })
}

/// Runs `gridjudge test harmony` on a script, in Korean, and returns what it printed.
fn command_output(script: &str, flags: &[&str]) -> String {
    let output = Command::new(BINARY)
        .args([
            "test",
            "harmony",
            "--lang",
            "ko",
            "--time-limit",
            &TIME_LIMIT.to_string(),
        ])
        .args(flags)
        .args(["--", "sh", "-c", script, BINARY])
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that both ways give one report, and returns it.
fn same_report(script: &str) -> Value {
    let first_request = json!({"time_limit_seconds": TIME_LIMIT});
    let server = Server::start();
    let program = |input: &str| observe(script, input);
    let over_http = run_test(&server, "/harmony/test?lang=ko", first_request, program).report;

    let mut of_command: Value = serde_json::from_str(&command_output(script, &["--json"])).unwrap();
    // Only the command has measured the runs.
    of_command["peak_memory_mib"].take();
    assert!(of_command["slowest_seconds"].take().is_f64());
    assert_eq!(over_http, of_command);
    over_http
}

#[test]
fn a_known_mistake_with_debug_prints_gets_one_report_and_one_text() {
    let script = r#"echo 디버그; "$0" solve harmony --mistake three-pictures"#;
    let report = same_report(script);
    assert_eq!(report["diagnosis"][0]["mistake"], "three-pictures");
    assert_eq!(report["notes"][0]["code"], "debug-output");
    assert!(command_output(script, &[]).contains(string(&report["text"])));
}

#[test]
fn a_crash_is_shrunk_and_explained_in_the_same_way() {
    let script = r#"
        input=$(cat)
        case "$input" in *10*) echo 'ValueError: ten' >&2; exit 3;; esac
        echo "$input" | "$0" solve harmony
    "#;
    let report = same_report(script);
    assert_eq!(report["verdict"], "RTE");
    assert_eq!(report["notes"][0]["detail"], "ValueError: ten");
    assert_eq!(report["conditions"][0]["id"], "highest-number");
}
