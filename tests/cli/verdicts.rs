//! Tests of the verdict and the report that `gridjudge test` gives for right and wrong programs.
//!
//! `gridjudge solve` often plays the learner's program. By itself it is right, and with
//! `--mistake` it makes one known mistake. A shell script around a right program adds any other
//! fault that a test needs.

use std::io::{BufRead, BufReader};

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::programs::{RIGHT_C, RIGHT_HARMONY_C, build_right, with_pause};
use crate::{BINARY, CommandOutput, Workspace, words};

/// Returns a script that runs the shell command `failure` if its input matches the shell pattern
/// `pattern`. On any other input the script runs the command `right`.
fn script_that_fails_on(pattern: &str, failure: &str, right: &str) -> String {
    format!(
        r#"
        input=$(cat)
        case "$input" in {pattern}) {failure};; esac
        echo "$input" | {right}
        "#
    )
}

/// Returns the ids of a puzzle's known mistakes. The command lists them when it is asked for a
/// mistake that does not exist.
fn known_mistakes(puzzle: &str) -> Vec<String> {
    let refusal = Workspace::new().run(&["solve", puzzle, "--mistake", "?"]);
    let Some((_, list)) = refusal.stderr.split_once("choose from") else {
        return Vec::new();
    };
    list.split(',').map(|id| id.trim().to_owned()).collect()
}

/// Returns the arguments that test a program which makes one known mistake.
fn args_to_test_mistake<'a>(puzzle: &'a str, mistake: &'a str, flags: &[&'a str]) -> Vec<&'a str> {
    let program = [BINARY, "solve", puzzle, "--mistake", mistake];
    [&["test", puzzle], flags, &["--"], &program].concat()
}

/// Checks that a program with a known mistake gets WA, that the diagnosis names the mistake and at
/// most one other, and that the counterexample is small and true.
fn assert_caught_named_and_shrunk(puzzle: &str, mistake: &str) {
    const MAX_INPUT_LINES: usize = 8;
    let workspace = Workspace::new();
    let output = workspace.run(&args_to_test_mistake(puzzle, mistake, &["--json"]));
    let report = output.json();
    assert_eq!(output.code, 1, "{mistake}");
    assert_eq!(report["verdict"], "WA", "{mistake}");

    let diagnosis = report["diagnosis"].as_array().unwrap();
    let is_named = diagnosis.iter().any(|found| found["mistake"] == mistake);
    assert!(is_named, "{mistake}: {diagnosis:?}");
    assert!(diagnosis.len() <= 2, "{mistake}: {diagnosis:?}");

    let counterexample = &report["counterexample"];
    let input = counterexample["input"].as_str().unwrap();
    assert!(
        input.lines().count() <= MAX_INPUT_LINES,
        "{mistake}: {input}"
    );
    // With --strict, an input outside the contest limits would be refused.
    let rerun = workspace.pipe(&["solve", puzzle, "--strict", "--mistake", mistake], input);
    assert_eq!(rerun.stdout, counterexample["output"], "{mistake}");
}

/// Returns what the program printed on the counterexample of a JSON report.
fn counterexample_output(output: &CommandOutput) -> String {
    let report = output.json();
    report["counterexample"]["output"].as_str().unwrap().into()
}

#[test]
fn a_right_program_passes() {
    let output = Workspace::new().run(&["test", "16932", "--json", "--", BINARY, "solve", "16932"]);
    assert_eq!(output.code, 0);
    let report = output.json();
    assert_eq!(report["verdict"], "AC");
    assert_eq!(report["counterexample"], Value::Null);
    assert_eq!(report["passed"], report["total"]);
}

#[test]
fn each_known_mistake_is_caught_named_and_shrunk() {
    let mut tried = 0;
    for puzzle in gridjudge::Puzzle::all() {
        for mistake in known_mistakes(puzzle.id()) {
            assert_caught_named_and_shrunk(puzzle.id(), &mistake);
            tried += 1;
        }
    }
    assert!(tried >= 30, "only {tried} mistakes were listed");
}

#[test]
fn the_report_fits_one_screen_in_the_locale_s_language() {
    const SCREEN_LINES: usize = 24;
    let args = args_to_test_mistake("21609", "rainbow-stays-visited", &[]);
    let output = Workspace::new().run_with_env(&args, "LC_ALL", "ko_KR.UTF-8");
    assert_eq!(output.code, 1);

    let report = output.stdout;
    assert_snapshot!("report_in_korean", report);
    assert!(report.lines().count() <= SCREEN_LINES);
    assert!(!report.contains('\x1b'), "a pipe must get no colours");
    // A case's id, such as least-singles-score, could be mistaken for a diagnosis.
    assert!(!report.contains("least-"));
}

#[test]
fn debug_prints_before_the_right_answer_are_pointed_out() {
    let workspace = Workspace::new();
    build_right(&workspace, &with_pause(RIGHT_HARMONY_C));
    let output = workspace.test(&["harmony"], "echo debug; exec ./right");
    output.assert_says(1, "The last number is right");
}

#[test]
fn a_crash_is_shrunk_and_shows_the_end_of_stderr() {
    let workspace = Workspace::new();
    build_right(&workspace, RIGHT_C);
    let crash = "echo 'index out of range' >&2; exit 3";
    let script = script_that_fails_on("*'1 1 1 1'*", crash, "./right");
    let output = workspace.test(&["16932"], &script);
    output.assert_says(1, "index out of range");
    // The smallest grid within the contest limits that has four 1s in a row is 2×4.
    output.assert_says(1, "\n2 4\n");
}

#[test]
fn a_large_input_is_saved_beside_older_files_and_can_be_rebuilt() {
    let older_file = "21609-one-normal-block.txt";
    let saved_file = "21609-one-normal-block-2.txt";
    let workspace = Workspace::new();
    workspace.write(older_file, "mine");

    // The program crashes on every 20×20 grid, so its counterexample is too large to print.
    let script = script_that_fails_on("'20 '*", "exit 1", r#""$GRIDJUDGE" solve 21609"#);
    let output = workspace.test(&["21609", "--seed", "7"], &script);
    output.assert_says(1, &format!("saved in {saved_file}"));
    assert_eq!(workspace.read(older_file), "mine");

    let mut lines = output.stdout.lines();
    let suggestion = lines.find(|line| line.starts_with("  gridjudge generate"));
    let rebuilt = workspace.run(&words(suggestion.unwrap())[1..]);
    assert_eq!(rebuilt.stdout, workspace.read(saved_file));
}

#[test]
fn the_time_of_children_that_have_ended_counts() {
    let script = "while :; do (i=0; while [ $i -lt 2000 ]; do i=$((i + 1)); done); done";
    let output = Workspace::new().test(&["harmony", "--time-limit", "0.2", "--json"], script);
    assert_eq!(output.json()["verdict"], "TLE");
    output.note("slow");
}

#[test]
fn a_right_program_hears_early_that_it_has_passed_and_then_gets_its_time_beside_the_limit() {
    let workspace = Workspace::new();
    build_right(&workspace, &with_pause(RIGHT_HARMONY_C));
    let output = workspace.test(&["harmony", "--time-limit", "60"], "exec ./right");
    output.assert_says(0, " s of 60 s.");
    let has_extra_cases = output.stdout.contains("extra random");
    assert_eq!(
        output.stderr.starts_with("Passed all 276 cases"),
        has_extra_cases
    );
}

#[test]
fn own_cases_run_first_and_the_failing_one_is_named() {
    let workspace = Workspace::new();
    workspace.write("mine/1.in", "\u{feff}3 2\r\n1 1\r\n0 1\r\n1 0\r\n");
    workspace.write("mine/1.out", "5");
    build_right(&workspace, RIGHT_C);
    let own_case = "'3 2'*'0 1'?'1 0'";
    let script = script_that_fails_on(own_case, "exit 1", "./right");
    let output = workspace.test(&words("16932 --json --cases mine"), &script);
    assert_eq!(output.json()["passed"], json!(0));
    assert_eq!(output.note("own-case")["detail"], "It fails on mine/1.in.");
}

#[test]
fn own_cases_that_cannot_be_read_are_named() {
    let workspace = Workspace::new();
    workspace.write("mine/1.in", "2 2\n1 0\n0 1\n");
    workspace.write("mine/2.in", "2 2\n1 0\n");
    let test = |folder| workspace.test(&["16932", "--cases", folder], "exit 0");
    test("mine").assert_says(2, "mine/2.in: ");
    test("missing").assert_says(2, "cannot read missing");
}

#[test]
fn the_program_gets_the_problem_s_memory_limit_as_its_stack() {
    const HARMONY_MEMORY_KIB: u64 = 80 * 1024;
    let output = Workspace::new().test(&["harmony", "--json"], "ulimit -s; ulimit -H -s");
    let printed = counterexample_output(&output);
    // The shell prints either a number of KiB or the word "unlimited".
    let mut limits = printed.lines().map(|kib| kib.parse().unwrap_or(u64::MAX));
    let stack = limits.next().unwrap();
    let system_maximum = limits.next().unwrap();
    assert!(stack >= HARMONY_MEMORY_KIB.min(system_maximum), "{printed}");
}

#[test]
fn no_shell_sees_the_arguments() {
    let output = Workspace::new().run(&["test", "harmony", "--json", "--", "echo", "$(exit 1); *"]);
    assert_eq!(counterexample_output(&output), "$(exit 1); *\n");
}

#[test]
fn the_verdict_and_the_input_are_printed_before_the_test_is_over() {
    // The first case fails at once. The runs on all larger cases wait for a file that is only
    // created after the summary has been read.
    let script = r#"
        read -r side colours
        [ "$side" = 1 ] || until [ -e go-on ]; do sleep 0.05; done
        echo 1
    "#;
    let workspace = Workspace::new();
    let args = [
        "test",
        "21609",
        "--time-limit",
        "60",
        "--",
        "sh",
        "-c",
        script,
    ];
    let mut child = workspace.command(&args).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    let summary = lines.by_ref().take(4).map(Result::unwrap);
    let headline = "WA  Wrong answer (1×1), after passing 0 of 294 cases";
    assert_eq!(Vec::from_iter(summary), [headline, "Input:", "1 1", "1"]);

    workspace.write("go-on", "");
    assert_eq!(workspace.finish(child).code, 1);
}
