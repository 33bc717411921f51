//! The words that `gridjudge test` adds to the engine's report, in English and Korean.

use crate::i18n::{Lang, Text};

pub const NO_SANDBOX: Text = Text(
    "this system has no sandbox, so the program runs with your own rights",
    "이 시스템에는 샌드박스가 없어 프로그램을 사용자의 권한으로 실행합니다",
);
pub const BETTER_FAILURE: Text = Text(
    "Further runs found a simpler or more serious failure:",
    "더 실행해 보니 더 간단하거나 더 중요한 실패가 있습니다:",
);

pub fn passed_so_far(cases: usize, lang: Lang) -> String {
    lang.pick(
        format!("Passed all {cases} cases. Looking for rarer faults for a few seconds…"),
        format!("케이스 {cases}개를 모두 통과했습니다. 드문 오류가 없는지 몇 초 더 찾아봅니다…"),
    )
}

pub const MORE_TIME: Text = Text(
    "--time-limit SECONDS gives it more time. For Python, PYTHON=pypy3 runs it with PyPy.",
    "--time-limit 옵션으로 제한 시간을 늘릴 수 있습니다. Python은 환경 변수 PYTHON을 pypy3로 정하면 PyPy로 실행합니다.",
);

// A counterexample that is too large to print.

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
