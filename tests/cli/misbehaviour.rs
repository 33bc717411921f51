//! Tests of `gridjudge test` on programs that hang, crash, print too much or ignore their input.
//!
//! Each program is a line of shell. Whatever it does, gridjudge must end with the right verdict
//! and a report that is safe to show.

use serde_json::json;

use crate::Workspace;

/// A time limit, in seconds, that no program reaches even on a busy machine.
const LONG_LIMIT: &str = "60";
/// A time limit, in seconds, for a program that never ends.
const SHORT_LIMIT: &str = "0.1";
/// A report must stay below this size, however much the program printed.
const MAX_REPORT_BYTES: usize = 100_000;

/// Tests a script on 16932, and checks that it fails with `verdict` and gets a short report.
#[track_caller]
fn assert_verdict(script: &str, time_limit: &str, verdict: &str) {
    let output = Workspace::new().test(&["16932", "--json", "--time-limit", time_limit], script);
    assert_eq!(output.code, 1);
    assert_eq!(output.json()["verdict"], verdict);
    assert!(output.stdout.len() < MAX_REPORT_BYTES);
}

#[test]
fn exiting_at_once_is_wa() {
    assert_verdict("exit 0", LONG_LIMIT, "WA");
}

#[test]
fn closing_the_standard_streams_is_wa() {
    assert_verdict("exec <&- >&- 2>&-; exit 0", LONG_LIMIT, "WA");
}

#[test]
fn printing_without_end_is_wa() {
    assert_verdict("yes", LONG_LIMIT, "WA");
}

#[test]
fn printing_invalid_utf8_is_wa() {
    assert_verdict(r"printf '\377\376'", LONG_LIMIT, "WA");
}

#[test]
fn flooding_stderr_is_tle() {
    assert_verdict("yes >&2", SHORT_LIMIT, "TLE");
}

#[test]
fn sleeping_is_tle() {
    assert_verdict("sleep 600", SHORT_LIMIT, "TLE");
}

#[test]
fn looping_and_ignoring_signals_is_tle() {
    assert_verdict("trap '' TERM INT; while :; do :; done", SHORT_LIMIT, "TLE");
}

#[test]
fn stopping_itself_is_tle() {
    assert_verdict("kill -STOP $$", SHORT_LIMIT, "TLE");
}

#[test]
fn dying_on_a_signal_is_rte() {
    assert_verdict("kill -SEGV $$", LONG_LIMIT, "RTE");
}

#[test]
fn failing_after_the_right_answer_is_rte() {
    assert_verdict(r#""$GRIDJUDGE" solve 16932; exit 1"#, LONG_LIMIT, "RTE");
}

#[test]
fn terminal_escapes_are_shown_as_text() {
    // The first escape would clear the screen, and the second would set the window's title.
    let script = r"printf '\033[2J\r'; printf '\033]0;title\007' >&2; exit 1";
    let output = Workspace::new().test(&["16932"], script);
    output.assert_says(1, r"\u{1b}]0;title\u{7}");
    assert!(!output.stdout.contains(['\x1b', '\r', '\x07']));
}

#[test]
fn a_timeout_names_the_case_and_its_usual_cause() {
    let script = "while :; do :; done";
    let output = Workspace::new().test(&["21609", "--time-limit", SHORT_LIMIT], script);
    output.assert_says(1, "(1×1)");
    output.assert_says(1, "an endless loop");
}

#[test]
fn a_program_that_prints_and_then_hangs_is_told_so() {
    let output = Workspace::new().test(&["harmony", "--time-limit", "0.2"], "echo 0; sleep 600");
    output.assert_says(1, "but did not exit");
}

#[test]
fn a_program_that_never_reads_its_input_is_told_so() {
    let workspace = Workspace::new();
    workspace.write("input.txt", "2 2 1 0 0 1");
    let script = r#""$GRIDJUDGE" solve 16932 input.txt"#;
    workspace
        .test(&["16932", "--json"], script)
        .note("reads-file");
}

#[test]
fn opening_dev_stdin_counts_as_reading_the_input() {
    let output = Workspace::new().test(&["16932", "--json"], "cat /dev/stdin | wc -c");
    assert_eq!(output.json()["notes"], json!([]));
}
