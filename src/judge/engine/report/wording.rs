//! The words of a report's text, in English and Korean.
//!
//! They are in about the order in which the module `text` shows them. The notes, hints and
//! conditions are worded where they are found.

use super::Report;
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::verdict::Verdict;

// The first line.

pub fn passed(report: &Report, lang: Lang) -> String {
    let Report {
        passed,
        total,
        extra_passed: extra,
        ..
    } = report;
    if passed < total {
        lang.pick(
            format!("Passed {passed} of {total} cases. The others were not tested."),
            format!("케이스 {total}개 중 {passed}개를 통과했습니다. 나머지는 채점하지 않았습니다."),
        )
    } else if *extra > 0 {
        lang.pick(
            format!("Passed all {total} cases, and {extra} extra random ones."),
            format!("케이스 {total}개와 추가 무작위 케이스 {extra}개를 모두 통과했습니다."),
        )
    } else {
        lang.pick(
            format!("Passed all {total} cases."),
            format!("케이스 {total}개를 모두 통과했습니다."),
        )
    }
}

pub const RIGHT_BUT_NOT_ACCEPTED: Text = Text(
    "Its answers are right, but a judge would not accept it as it is.",
    "답은 모두 맞지만, 이대로 제출하면 채점기가 받아 주지 않습니다.",
);
pub const NOTHING_RAN: Text = Text("No input could be run.", "실행한 입력이 없습니다.");
pub const DOES_NOT_COMPILE: Text = Text("It does not compile.", "컴파일에 실패했습니다.");

/// Says how the program failed, on an input of what size, and how far it got. It leaves out the id
/// of the case, because an id such as `least-black-falls` would read as a diagnosis.
pub fn failed(report: &Report, lang: Lang) -> String {
    let mut how = kind_of_failure(report, lang);
    if let Some(counterexample) = &report.counterexample {
        let Size { rows, cols } = counterexample.size;
        how += &format!(" ({rows}×{cols})");
    }
    // A judge refuses every case of a program with debug prints, so the count would only mislead.
    if report.notes.iter().any(|note| note.code == "debug-output") {
        return how;
    }
    let Report { passed, total, .. } = report;
    lang.pick(
        format!("{how}, after passing {passed} of {total} cases"),
        format!("{how}. 그 전까지 케이스 {total}개 중 {passed}개를 통과했습니다"),
    )
}

fn kind_of_failure(report: &Report, lang: Lang) -> String {
    let seconds = report.time_limit_seconds;
    match report.verdict {
        Verdict::Tle => lang.pick(
            format!("Not finished within {seconds} s"),
            format!("{seconds}초 안에 끝나지 않았습니다"),
        ),
        Verdict::Mle => lang.pick("Out of memory", "메모리가 부족합니다").into(),
        Verdict::Rte => lang.pick("Crashed", "실행 중 오류가 났습니다").into(),
        _ => lang.pick("Wrong answer", "틀렸습니다").into(),
    }
}

// The counterexample.

pub const INPUT: Text = Text("Input:", "입력:");
pub const INPUT_TOO_LARGE: Text = Text(
    "The input is too large to show here.",
    "입력이 너무 커서 여기에 보여 주지 않습니다.",
);
pub const EXPECTED: Text = Text("Expected:", "정답:");
/// The spaces line the output up with the number after [`EXPECTED`].
pub const OUTPUT: Text = Text("Output:  ", "출력:");
pub const NO_OUTPUT: Text = Text("(nothing)", "(없음)");
pub const LAST_NUMBER: Text = Text("Its last number:", "마지막 수:");
pub const EXIT_CODE: Text = Text("Exit code:", "종료 코드:");
pub const SIGNAL: Text = Text("Ended by signal:", "종료 시그널:");

// Advice on the output.

pub const USE_STANDARD_OUTPUT: Text = Text(
    "The answer must be printed to standard output.",
    "답은 표준 출력으로 내보내야 합니다.",
);
pub const PRINT_ONE_INTEGER: Text = Text(
    "The output must be one integer and nothing else.",
    "출력은 정수 하나뿐이어야 합니다.",
);

// The headings of the explanation.

pub const IN_YOUR_PROGRAM: Text = Text("In your program:", "코드에서:");
pub const WHAT_FAILURES_SHARE: Text = Text("What the failures share:", "실패한 입력의 공통점:");
pub const NOTES: Text = Text("Notes:", "참고:");
