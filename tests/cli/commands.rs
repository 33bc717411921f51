use serde_json::{Value, json};

use crate::Desk;

const SHARED_RAINBOW: &str = "2 2\n1 2\n0 2\n";

#[test]
fn solve_prints_the_score_alone() {
    let desk = Desk::new();
    desk.write("input.txt", &format!("sample 1\n{SHARED_RAINBOW}"));
    let from_file = desk.run(&["solve", "21609", "input.txt"]);
    assert_eq!((from_file.code, from_file.stdout.as_str()), (0, "9\n"));
    assert!(from_file.stderr.contains("skipped 1 line"));
    assert_eq!(
        desk.pipe(
            &["solve", "21609", "--mistake", "rainbow-stays-visited"],
            SHARED_RAINBOW
        )
        .stdout,
        "8\n"
    );
}

#[test]
fn solve_draws_the_rounds_or_gives_the_api_s_trace() {
    let desk = Desk::new();
    let drawn = desk.pipe(&["solve", "21609", "--trace"], SHARED_RAINBOW);
    drawn.says(0, " 1 [2]");
    drawn.says(0, "It wins on size.");
    desk.pipe(
        &["solve", "16932", "--trace", "--lang", "ko"],
        "[[1,0],[0,1]]",
    )
    .says(0, "[0, 1] 칸을 바꾸면 1 + 1 (모양 1) + 1 (모양 2) = 3");

    desk.pipe(
        &[
            "solve",
            "21609",
            "--trace",
            "--mistake",
            "no-rainbow-tiebreak",
        ],
        "3 2\n0 -1 -1\n2 -1 2\n0 1 1\n",
    )
    .says(0, "the rainbows do not count");

    let exchange: Value = serde_json::from_str(include_str!("../data/harmony.json")).unwrap();
    let grid = exchange["request"]["grid"].to_string();
    desk.pipe(&["solve", "harmony", "--trace"], &grid)
        .says(0, "Groups 1, 2: (1 + 11) × 1 × 2 × 2 = 48");
    assert_eq!(
        desk.pipe(&["solve", "harmony", "--trace", "--json"], &grid)
            .json(),
        exchange["response"]
    );
}

#[test]
fn diff_exits_with_1_for_a_difference() {
    let desk = Desk::new();
    desk.write("input.txt", SHARED_RAINBOW);
    desk.pipe(&["diff", "21609", "input.txt", "-"], "1 9\n9 9\n")
        .says(0, "Every board is right.");
    desk.pipe(&["diff", "21609", "input.txt", "-"], "9 2\n9 2\n")
        .says(1, "First difference: round 1");
    assert_eq!(
        desk.pipe(
            &[
                "diff",
                "21609",
                "input.txt",
                "-",
                "--json",
                "--phases",
                "rotated"
            ],
            "1 9\n9 9\n"
        )
        .json()["phases"],
        json!(["rotated"])
    );
}

#[test]
fn generate_and_export_write_their_files() {
    let desk = Desk::new();
    desk.run(&[
        "generate",
        "16932",
        "--pattern",
        "snake",
        "--rows",
        "1",
        "--cols",
        "3",
    ])
    .says(0, "1 3\n1 1 0\n");
    desk.run(&[
        "export",
        "harmony",
        "--format",
        "oj",
        "--output",
        "suite.zip",
    ])
    .says(0, "");
    assert!(
        std::fs::read(desk.path().join("suite.zip"))
            .unwrap()
            .starts_with(b"PK")
    );
}

#[test]
fn bad_usage_or_input_exits_with_2_and_says_why() {
    let desk = Desk::new();
    desk.write("short.txt", "2 2\n1 1\n1\n");
    let cases: [(&[&str], &str); 8] = [
        (&["solve", "1000"], "possible values: 21609"),
        (&["solve", "21609", "none.txt"], "cannot read none.txt"),
        (
            &["solve", "21609", "short.txt"],
            "line 3: row 2 has 1 number; expected 2",
        ),
        (
            &["solve", "harmony", "--mistake", "no-flip"],
            "choose from square-centre-lost",
        ),
        (&["generate", "harmony", "--rows", "4"], "odd"),
        (&["test", "21609", "short.txt"], "put its command after --"),
        (&["test", "21609", "none.py"], "cannot read none.py"),
        (&["test", "21609", "--", "./none"], "./none was not found"),
    ];
    for (args, cause) in cases {
        desk.run(args).says(2, cause);
    }
}

#[test]
fn errors_and_warnings_follow_the_flag_or_the_locale_and_give_no_advice_on_curl() {
    let desk = Desk::new();
    desk.write("short.txt", "2 2 1 1 1");
    desk.write("titled.txt", &format!("sample\n{SHARED_RAINBOW}"));
    let cases: [(&[&str], &str); 7] = [
        (&["solve", "1000"], "21609, harmony, 16932 중 하나"),
        (
            &["solve", "21609", "none.txt"],
            "none.txt 파일을 읽을 수 없습니다: 그런 파일",
        ),
        (&["solve", "21609", "short.txt"], "1번째 줄: 2×2 격자여야"),
        (&["diff", "21609", "short.txt"], "필요한 인자가 빠졌습니다"),
        (&["generate", "harmony", "--rows", "4"], "홀수"),
        (&["test", "21609", "short.txt"], "-- 뒤에"),
        (
            &["test", "21609", "--time-limit", "x", "a.py"],
            "쓸 수 없는 값",
        ),
    ];
    for (args, cause) in cases {
        desk.run(&[args, &["--lang", "ko"]].concat()).says(2, cause);
        desk.finish(
            desk.command(args)
                .env("LC_ALL", "ko_KR.UTF-8")
                .spawn()
                .unwrap(),
        )
        .says(2, cause);
    }
    assert!(
        desk.run(&["solve", "21609", "titled.txt", "--lang=ko"])
            .stderr
            .contains("경고: 격자가 아닌 줄 1개")
    );
    assert!(
        !desk
            .run(&["solve", "21609", "short.txt"])
            .stderr
            .contains("curl")
    );
}

#[test]
fn a_missing_compiler_is_a_plain_message() {
    let desk = Desk::new();
    desk.write("main.cpp", "int main() {}");
    let child = desk
        .command(&["test", "21609", "main.cpp"])
        .env("PATH", desk.path())
        .spawn()
        .unwrap();
    desk.finish(child).says(2, "g++ was not found");
}
