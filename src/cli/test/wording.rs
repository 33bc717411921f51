//! The words of the report that `gridjudge test` prints, in English and Korean.
//!
//! They are in about the order in which a report shows them. The `report` and `saved_input` modules
//! decide which of them appear. The notes, hints and conditions are worded where they are found: in
//! the engine, the tester and the puzzles.

use std::time::Duration;

use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::engine::Report;
use crate::judge::verdict::Verdict;

// The first line.

pub fn passed_all(suite: usize, others: usize, lang: Lang) -> String {
    lang.pick(
        format!("Passed all {suite} suite cases and {others} others."),
        format!("테스트 세트 {suite}개와 그 밖의 케이스 {others}개를 모두 통과했습니다."),
    )
}

pub const RIGHT_BUT_NOT_ACCEPTED: Text = Text(
    "Its answers are right, but a judge would not accept it as it is.",
    "답은 모두 맞지만, 이대로 제출하면 채점기가 받아 주지 않습니다.",
);

/// Says how the program failed, on an input of what size, and how far it got. It leaves out the id
/// of the case, because an id such as `least-black-falls` would read as a diagnosis.
pub fn failed(report: &Report, size: Size, time_limit: Duration, lang: Lang) -> String {
    let how = kind_of_failure(report.verdict, time_limit, lang);
    let Size { rows, cols } = size;
    let Report { passed, total, .. } = report;
    lang.pick(
        format!("{how} ({rows}×{cols}), after passing {passed} of {total} cases"),
        format!("{how} ({rows}×{cols}). 그 전까지 케이스 {total}개 중 {passed}개를 통과했습니다"),
    )
}

fn kind_of_failure(verdict: Verdict, time_limit: Duration, lang: Lang) -> String {
    let seconds = time_limit.as_secs_f64();
    match verdict {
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

pub fn input_saved(file_name: &str, lang: Lang) -> String {
    lang.pick(
        format!("The input is saved in {file_name}."),
        format!("입력을 {file_name}에 저장했습니다."),
    )
}

pub const INPUT_NOT_SAVED: Text = Text(
    "The input could not be saved here.",
    "입력을 여기에 저장하지 못했습니다.",
);

pub fn original_saved(file_name: &str, lang: Lang) -> String {
    lang.pick(
        format!("The case that it was shrunk from is saved in {file_name}."),
        format!("줄이기 전의 입력은 {file_name}에 저장했습니다."),
    )
}

pub const REBUILD_COMMAND: Text = Text(
    "This command prints the case again:",
    "이 케이스를 다시 만드는 명령:",
);

// What the program did.

pub const EXPECTED: Text = Text("Expected:", "정답:");
/// The spaces line the output up with the number after [`EXPECTED`].
pub const OUTPUT: Text = Text("Output:  ", "출력:");
pub const NO_OUTPUT: Text = Text("(nothing)", "(없음)");
pub const LAST_NUMBER: Text = Text("Its last number:", "마지막 수:");
pub const EXIT_STATUS: Text = Text("It ended with", "종료 상태:");

// Advice on the output.

pub const PRINTED_TOO_MUCH: Text = Text(
    "It printed over 1 MiB and was stopped. Look for a print inside an endless loop.",
    "1 MiB 넘게 출력해 중단했습니다. 무한 루프 안에 출력문이 없는지 살펴보세요.",
);
pub const USE_STANDARD_OUTPUT: Text = Text(
    "The answer must be printed to standard output.",
    "답은 표준 출력으로 내보내야 합니다.",
);
pub const PRINT_ONE_INTEGER: Text = Text(
    "The output must be one integer and nothing else.",
    "출력은 정수 하나뿐이어야 합니다.",
);

// The headings of the findings.

pub const IN_YOUR_PROGRAM: Text = Text("In your program:", "코드에서:");
pub const WHAT_FAILURES_SHARE: Text = Text("What the failures share:", "실패한 입력의 공통점:");
pub const NOTES: Text = Text("Notes:", "참고:");

// The commands to try next.

pub const NEXT: Text = Text("Next:", "다음 단계:");
pub const NEXT_AFTER_SAVING: Text = Text(
    "Next, with the input saved as input.txt:",
    "입력을 input.txt로 저장한 뒤:",
);
pub const PURPOSE_OF_TRACE: Text = Text("the right rounds", "올바른 진행 과정");
pub const PURPOSE_OF_DIFF: Text = Text(
    "the first wrong board that you print",
    "내가 출력한 격자 중 처음 틀린 것",
);
