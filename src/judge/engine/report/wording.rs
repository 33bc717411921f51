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
        total,
        extra_passed: extra,
        ..
    } = report;
    if *extra > 0 {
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

pub fn not_fully_tested(Report { passed, total, .. }: &Report, lang: Lang) -> String {
    lang.pick(
        format!(
            "Not fully tested: it passed {passed} of {total} cases, and the others did not run. To \
             test them, run `gridjudge test` on the source, on a machine that is not busy."
        ),
        format!(
            "끝까지 채점하지 못했습니다. 케이스 {total}개 중 {passed}개를 통과했고, 나머지는 실행하지 \
             못했습니다. 나머지도 채점하려면 한가한 컴퓨터에서 `gridjudge test`로 소스를 채점하세요."
        ),
    )
}

pub const RIGHT_BUT_NOT_ACCEPTED: Text = Text(
    "Its answers are right, but a judge would not accept it as it is.",
    "답은 모두 맞지만, 이대로 제출하면 채점기가 받아 주지 않습니다.",
);
pub const FAILS_EVEN_WITH_HELP: Text = Text(
    "A judge would not accept it as it is. With that put right, it still fails:",
    "이대로 제출하면 채점기가 받아 주지 않습니다. 그 점을 고쳐도 실패합니다:",
);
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
    if report.has_note("debug-output") || report.has_note("no-answer") {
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
    let mib = report.memory_limit_mib;
    match report.failure {
        Some(Verdict::Tle) => lang.pick(
            format!("Not finished within {seconds} s"),
            format!("{seconds}초 안에 끝나지 않았습니다"),
        ),
        Some(Verdict::Mle) => lang.pick(
            format!("Needs more than {mib} MB"),
            format!("메모리가 {mib} MB보다 많이 필요합니다"),
        ),
        Some(Verdict::Rte) => lang.pick("Crashed", "실행 중 오류가 났습니다").into(),
        _ => lang.pick("Wrong answer", "틀렸습니다").into(),
    }
}

/// Gives the longest time and the most memory of any run beside their limits, as far as they are known.
pub fn usage(report: &Report, lang: Lang) -> Vec<String> {
    let time = report.slowest_on_a_judge.map(|used| {
        let limit = report.time_limit_seconds;
        lang.pick(
            format!("Time: {used:.2} s of {limit} s."),
            format!("시간: {used:.2}초 (제한 {limit}초)."),
        )
    });
    let memory = report.peak_memory_mib.map(f64::ceil).map(|used| {
        let limit = report.memory_limit_mib;
        lang.pick(
            format!("Memory: {used} MB of {limit} MB."),
            format!("메모리: {used} MB (제한 {limit} MB)."),
        )
    });
    time.into_iter().chain(memory).collect()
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
