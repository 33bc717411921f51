use serde_json::{Value, json};

use crate::{BINARY, Desk};

#[test]
fn a_right_program_passes() {
    let report = Desk::new().run(&["test", "16932", "--json", "--", BINARY, "solve", "16932"]);
    let json = report.json();
    assert_eq!(
        (
            report.code,
            &json["verdict"],
            &json["counterexample"],
            &json["passed"]
        ),
        (0, &json!("AC"), &Value::Null, &json["total"])
    );
}

#[test]
fn each_known_mistake_is_caught_named_and_shrunk() {
    let desk = Desk::new();
    let mut tried = 0;
    for puzzle in gridjudge::Puzzle::all().map(gridjudge::Puzzle::id) {
        let listing = desk.run(&["solve", puzzle, "--mistake", "?"]).stderr;
        for mistake in listing
            .split_once("choose from")
            .unwrap()
            .1
            .split([',', ' ', '\n'])
            .filter(|id| !id.is_empty())
        {
            let report = desk.run(&[
                "test",
                puzzle,
                "--json",
                "--",
                BINARY,
                "solve",
                puzzle,
                "--mistake",
                mistake,
            ]);
            let json = report.json();
            let named: Vec<&Value> = json["diagnosis"]
                .as_array()
                .unwrap()
                .iter()
                .map(|found| &found["mistake"])
                .collect();
            assert_eq!(
                (report.code, &json["verdict"]),
                (1, &json!("WA")),
                "{mistake}"
            );
            assert!(
                named.contains(&&json!(mistake)) && named.len() <= 2,
                "{mistake}: {named:?}"
            );

            let input = json["counterexample"]["input"].as_str().unwrap();
            assert!(input.lines().count() <= 8, "{mistake}: {input}");
            assert_eq!(
                desk.pipe(&["solve", puzzle, "--strict", "--mistake", mistake], input)
                    .stdout,
                json["counterexample"]["output"]
            );
            tried += 1;
        }
    }
    assert!(tried >= 30);
}

#[test]
fn the_report_fits_one_screen_in_the_locale_s_language() {
    let desk = Desk::new();
    let args = [
        "test",
        "21609",
        "--",
        BINARY,
        "solve",
        "21609",
        "--mistake",
        "rainbow-stays-visited",
    ];
    let report = desk.finish(
        desk.command(&args)
            .env("LC_ALL", "ko_KR.UTF-8")
            .spawn()
            .unwrap(),
    );
    report.says(1, "무지개 블록을 한 그룹에서만 사용함");
    assert!(
        !report.stdout.contains("least-"),
        "a case id reads as a diagnosis"
    );
    assert!(report.stdout.lines().count() <= 24 && !report.stdout.contains('\x1b'));
}

#[test]
fn debug_prints_before_the_right_answer_are_pointed_out() {
    Desk::new()
        .test(&["harmony"], r#"echo debug; "$GRIDJUDGE" solve harmony"#)
        .says(1, "The last number is right");
}

#[test]
fn a_crash_is_shrunk_and_shows_the_end_of_stderr() {
    let script = r#"input=$(cat); case "$input" in *"1 1 1 1"*) echo "index out of range" >&2; exit 3;; esac; echo "$input" | "$GRIDJUDGE" solve 16932"#;
    let report = Desk::new().test(&["16932"], script);
    report.says(1, "index out of range");
    report.says(1, "\n2 4\n");
}

#[test]
fn a_large_input_is_saved_beside_older_files_and_can_be_rebuilt() {
    let desk = Desk::new();
    desk.write("21609-one-normal-block.txt", "mine");
    let script = r#"input=$(cat); case "$input" in "20 "*) exit 1;; esac; echo "$input" | "$GRIDJUDGE" solve 21609"#;
    let report = desk.test(&["21609", "--seed", "7"], script);
    report.says(1, "saved in 21609-one-normal-block-2.txt");
    let rebuild: Vec<&str> = report
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("  gridjudge generate"))
        .unwrap()
        .split_whitespace()
        .collect();
    assert_eq!(
        desk.run(&[&["generate"], &rebuild[..]].concat()).stdout,
        desk.read("21609-one-normal-block-2.txt")
    );
    assert_eq!(desk.read("21609-one-normal-block.txt"), "mine");
}

#[test]
fn a_pass_that_is_slower_than_the_contest_allows_is_mentioned() {
    let script = r#"mkdir spun 2>/dev/null && (ulimit -t 2; while :; do :; done); "$GRIDJUDGE" solve harmony"#;
    Desk::new()
        .test(&["harmony", "--time-limit", "60"], script)
        .says(0, "limit of 1 s");
}

#[test]
fn own_cases_run_first_and_a_bad_one_is_named() {
    let desk = Desk::new();
    desk.write("mine/1.in", "\u{feff}3 2\r\n1 1\r\n0 1\r\n1 0\r\n");
    desk.write("mine/1.out", "5");
    let script = r#"input=$(cat); case "$input" in "3 2"*"0 1"?"1 0") exit 1;; esac; echo "$input" | "$GRIDJUDGE" solve 16932"#;
    let report = desk.test(&["16932", "--json", "--cases", "mine"], script);
    assert_eq!(
        (&report.json()["passed"], &report.note("own-case")["detail"]),
        (&json!(0), &json!("It fails on mine/1.in."))
    );

    desk.write("mine/2.in", "2 2\n1 0\n");
    desk.test(&["16932", "--cases", "mine"], script)
        .says(2, "mine/2.in: ");
    desk.test(&["16932", "--cases", "missing"], script)
        .says(2, "cannot read missing");
}

#[test]
fn the_program_gets_the_problem_s_memory_limit_as_its_stack() {
    let json = Desk::new()
        .test(&["harmony", "--json"], "ulimit -s; ulimit -H -s")
        .json();
    let limits: Vec<u64> = json["counterexample"]["output"]
        .as_str()
        .unwrap()
        .lines()
        .map(|kib| kib.parse().unwrap_or(u64::MAX))
        .collect();
    assert!(limits[0] >= limits[1].min(80 * 1024), "{limits:?}");
}

#[test]
fn no_shell_sees_the_arguments() {
    let json = Desk::new()
        .run(&["test", "harmony", "--json", "--", "echo", "$(exit 1); *"])
        .json();
    assert_eq!(json["counterexample"]["output"], "$(exit 1); *\n");
}
