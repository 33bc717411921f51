//! Tests of what the command says when it cannot do its work.
//!
//! A wrong argument, an unreadable file or an invalid input must give exit code 2 and a message
//! that names the cause, in the user's language. The tests look only for the words that name the
//! cause, so that the rest of a message is free to change.

use crate::{SHARED_RAINBOW, Workspace, words};

/// An input that promises four cells and has three, all on one line.
const SHORT_LINE: &str = "2 2 1 1 1";

#[test]
fn bad_usage_or_input_exits_with_2_and_says_why() {
    let workspace = Workspace::new();
    workspace.write("short.txt", "2 2\n1 1\n1\n");
    let assert_refused = |line, cause| workspace.run(&words(line)).assert_says(2, cause);

    assert_refused("solve 1000", "possible values: 21609");
    assert_refused("solve 21609 none.txt", "cannot read none.txt");
    assert_refused(
        "solve 21609 short.txt",
        "line 3: row 2 has 1 number; expected 2",
    );
    assert_refused(
        "solve harmony --mistake no-flip",
        "choose from square-centre-lost",
    );
    assert_refused("generate harmony --rows 4", "odd");
    assert_refused("test 21609 short.txt", "put its command after --");
    assert_refused("test 21609 none.py", "cannot read none.py");
    assert_refused("test 21609 -- ./none", "./none was not found");
}

#[test]
fn errors_are_in_korean_by_the_flag_or_by_the_locale() {
    let workspace = Workspace::new();
    workspace.write("short.txt", SHORT_LINE);
    let assert_refused = |line: &str, cause: &str| {
        let by_flag = workspace.run(&words(&format!("{line} --lang ko")));
        by_flag.assert_says(2, cause);
        let by_locale = workspace.run_with_env(&words(line), "LC_ALL", "ko_KR.UTF-8");
        by_locale.assert_says(2, cause);
    };

    let ids = Vec::from_iter(gridjudge::Puzzle::all().map(|puzzle| puzzle.id()));
    assert_refused("solve 1000", &format!("{} 중 하나", ids.join(", ")));
    assert_refused(
        "solve 21609 none.txt",
        "none.txt 파일을 읽을 수 없습니다: 그런 파일",
    );
    assert_refused("solve 21609 short.txt", "1번째 줄: 2×2 격자여야");
    assert_refused("diff 21609 short.txt", "필요한 인자가 빠졌습니다");
    assert_refused("generate harmony --rows 4", "홀수");
    assert_refused("test 21609 short.txt", "-- 뒤에");
    assert_refused("test 21609 --time-limit x a.py", "쓸 수 없는 값");
}

#[test]
fn warnings_are_in_korean_by_the_flag() {
    let workspace = Workspace::new();
    workspace.write("titled.txt", &format!("sample\n{SHARED_RAINBOW}"));
    let output = workspace.run(&words("solve 21609 titled.txt --lang=ko"));
    assert!(output.stderr.contains("경고: 격자가 아닌 줄 1개"));
}

/// For such an input the server suggests that curl has removed the line breaks. That advice makes
/// no sense for a file.
#[test]
fn an_error_in_a_file_gives_no_advice_on_curl() {
    let workspace = Workspace::new();
    workspace.write("short.txt", SHORT_LINE);
    let output = workspace.run(&words("solve 21609 short.txt"));
    assert!(!output.stderr.contains("curl"));
}

#[test]
fn a_missing_compiler_is_a_plain_message() {
    let workspace = Workspace::new();
    workspace.write("main.cpp", "int main() {}");
    let no_compilers = workspace.path().to_str().unwrap();
    let output = workspace.run_with_env(&words("test 21609 main.cpp"), "PATH", no_compilers);
    output.assert_says(2, "g++ was not found");
}
