//! The words of a report's notes, in English and Korean. The module `notes` decides which appear.

use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::engine::Refusal;
use crate::judge::engine::run::Failure;

// The line at fault.

pub const BAD_ACCESS: Text = Text(
    "it used memory that is not its own: an index far out of range, or a recursion without end",
    "자기 것이 아닌 메모리에 접근했습니다. 범위를 크게 벗어난 인덱스나 끝나지 않는 재귀 때문입니다",
);
const BAD_ELEMENT: Text = Text(
    "it uses an element that does not exist: an index is out of range, or a container is empty",
    "없는 원소를 사용합니다. 인덱스가 범위를 벗어났거나 컨테이너가 비어 있습니다",
);
pub const NULL_POINTER: Text = Text("it uses a null pointer", "널 포인터를 사용합니다");
pub const DIVISION_BY_ZERO: Text = Text("a division by zero", "0으로 나누었습니다");
pub const STACK_OVERFLOW: Text = Text(
    "the stack overflowed: the recursion is too deep, or a local array too large",
    "스택이 넘쳤습니다. 재귀가 너무 깊거나 지역 배열이 너무 큽니다",
);
pub const ABORTED: Text = Text(
    "it aborted: look for a function that returns no value, a failed assert, or an .at() out of range",
    "실행이 중단되었습니다. 값을 반환하지 않는 함수, 실패한 assert, 범위를 벗어난 .at()이 없는지 살펴보세요",
);

pub const MISSING_RETURN: Text = Text(
    "this function ends without returning a value, after which an optimised build can do anything; make it void",
    "이 함수가 값을 반환하지 않고 끝납니다. 최적화해서 빌드하면 어떤 동작을 할지 알 수 없으니 void로 바꾸세요",
);
pub const BAD_EXIT_CODE: Text = Text(
    "Its answer is right, but a judge takes any exit code but 0 for a crash. main must return 0: in C, \
     write `int main` and not `void main`.",
    "답은 맞지만, 채점기는 0이 아닌 종료 코드를 런타임 에러로 봅니다. main은 0을 반환해야 합니다. C에서는 \
     `void main` 대신 `int main`을 쓰세요.",
);
pub const VISUAL_STUDIO: Text = Text(
    "Only Visual Studio has scanf_s and printf_s, so a judge cannot compile this. Write scanf and \
     printf. For Visual Studio to accept those, make `#define _CRT_SECURE_NO_WARNINGS` the first line.",
    "scanf_s와 printf_s는 Visual Studio에만 있어서 채점기에서는 컴파일되지 않습니다. scanf와 printf를 \
     쓰세요. Visual Studio에서는 첫 줄에 `#define _CRT_SECURE_NO_WARNINGS`를 넣으면 됩니다.",
);

pub fn at_line(number: usize, what: &str, lang: Lang) -> String {
    lang.pick(
        format!("line {number}: {what}"),
        format!("{number}번째 줄: {what}"),
    )
}

pub fn bad_index(index: Option<&str>, lang: Lang) -> String {
    let Some(index) = index else {
        return BAD_ELEMENT.get(lang).into();
    };
    lang.pick(
        format!("the index {index} is outside its array"),
        format!("배열의 범위를 벗어난 인덱스입니다: {index}"),
    )
}

/// Adds the size of the input to a fault that was seen on another input than the counterexample.
pub fn on_input(what: &str, other_input: Option<Size>, lang: Lang) -> String {
    let Some(Size { rows, cols }) = other_input else {
        return what.into();
    };
    lang.pick(
        format!("{what} (on a {rows}×{cols} input)"),
        format!("{what} ({rows}×{cols} 입력에서)"),
    )
}

// Files.

pub const READS_FILE: Text = Text(
    "It reads a file that a judge does not have. Remove that, and read standard input.",
    "채점기에는 없는 파일을 읽습니다. 이 부분을 지우고 표준 입력에서 읽으세요.",
);
pub const WRITES_FILE: Text = Text(
    "It writes a file, which a judge does not read and may forbid. Remove that, and print the \
     answer to standard output.",
    "파일에 쓰고 있습니다. 채점기는 파일을 읽지 않으며 쓰기를 막기도 합니다. 이 부분을 지우고 \
     답은 표준 출력으로 내보내세요.",
);
pub const IGNORES_STDIN: Text = Text(
    "It never read its standard input, which is where a judge puts the input. Look for a line that \
     opens a file such as input.txt, or an input that is written into the code.",
    "표준 입력을 한 번도 읽지 않았습니다. 채점기는 입력을 표준 입력으로 줍니다. input.txt 같은 \
     파일을 여는 줄이나 코드에 직접 적은 입력이 없는지 살펴보세요.",
);

pub fn file_use(what: Text, is_otherwise_right: bool, lang: Lang) -> String {
    let rest = if is_otherwise_right {
        Text(
            "Its answers are otherwise right.",
            "그 점만 빼면 답은 모두 맞습니다.",
        )
    } else {
        Text(
            "It was tested as if that were allowed.",
            "여기서는 파일을 쓸 수 있다고 보고 채점했습니다.",
        )
    };
    format!("{} {}", what.get(lang), rest.get(lang))
}

// The output.

pub fn debug_output(is_ever_wrong: bool, lang: Lang) -> String {
    let found = if is_ever_wrong {
        Text(
            "The debug prints are not the cause: the last number was taken for the answer, and that \
             number is wrong. But a judge wants one integer and nothing else.",
            "디버그 출력 때문에 틀린 것은 아닙니다. 마지막 수를 답으로 보고 채점했고, 그 수가 틀렸습니다. \
             다만 채점기에는 정수 하나만 출력해야 합니다.",
        )
    } else {
        Text(
            "The last number is right every time, but the output must be that integer and nothing else.",
            "마지막 수는 매번 맞지만, 출력은 그 정수 하나뿐이어야 합니다.",
        )
    };
    let advice = Text(
        "Remove the debug prints before you submit, or send them to stderr.",
        "제출하기 전에 디버그 출력을 지우거나 stderr로 보내세요.",
    );
    format!("{} {}", found.get(lang), advice.get(lang))
}

pub const NO_ANSWER: Text = Text(
    "It prints no answer: its output ends with a row of numbers, such as a board's. Print the answer \
     at the end, and nothing else.",
    "답을 출력하지 않습니다. 출력이 격자의 한 행 같은 수의 나열로 끝납니다. 마지막에 답만 출력하세요.",
);
pub const BIG_INT: Text = Text(
    "console.log prints a BigInt with an n after it, as in 216n. Print String(answer).",
    "console.log는 BigInt를 216n처럼 뒤에 n을 붙여 출력합니다. String(answer)를 출력하세요.",
);
pub const FLOODED: Text = Text(
    "It printed over 1 MiB and was stopped. Look for a print inside an endless loop.",
    "1 MiB 넘게 출력해 중단했습니다. 무한 루프 안에 출력문이 없는지 살펴보세요.",
);
pub const VARIES: Text = Text(
    "It does not always do the same on the same input. Look for a variable or an array that is \
     never set, an index out of range, or reliance on the order of a set.",
    "같은 입력에서도 실행할 때마다 결과가 다릅니다. 초기화하지 않은 변수나 배열, 범위를 벗어난 \
     인덱스, 집합의 순서에 기대는 부분이 없는지 살펴보세요.",
);

// Time and memory.

pub fn all_answers_right(count: usize, lang: Lang) -> String {
    lang.pick(
        format!("Every answer that it gave was right, on {count} inputs."),
        format!("답을 낸 입력 {count}개에서는 모두 맞았습니다."),
    )
}

pub fn timed_out(Size { rows, cols }: Size, advice: &str, lang: Lang) -> String {
    lang.pick(
        format!("The smallest input on which it ran out of time is {rows}×{cols}. {advice}"),
        format!("시간 초과가 난 가장 작은 입력은 {rows}×{cols}입니다. {advice}"),
    )
}

pub const ENDLESS_LOOP: Text = Text(
    "On an input this small, a timeout usually means an endless loop: check when the loop should \
     stop, and that visited cells are marked.",
    "이렇게 작은 입력에서의 시간 초과는 대개 무한 루프입니다. 종료 조건과 방문 표시를 확인하세요.",
);
pub const TOO_SLOW: Text = Text(
    "Look for repeated work: a search or a fresh array for \
     every cell, or work for every pair of groups.",
    "같은 작업을 반복하지 않는지 살펴보세요. 칸마다 탐색하거나 배열을 새로 \
     만들지 않는지, 모든 그룹 쌍을 따로 처리하지 않는지 확인하세요.",
);
pub const PRINTS_BUT_DOES_NOT_EXIT: Text = Text(
    "It printed an answer but did not exit. Look for a sleep, a pause or a loop after the last print.",
    "답을 출력했지만 종료하지 않았습니다. 마지막 출력 뒤에 sleep이나 pause, 반복문이 없는지 살펴보세요.",
);
pub const WAITS: Text = Text(
    "It did no work and did not exit, so it is waiting for something: look for a sleep or a pause.",
    "아무 일도 하지 않으면서 종료하지도 않았습니다. sleep이나 pause처럼 기다리는 부분이 없는지 살펴보세요.",
);

/// Adds advice to use PyPy to a note on a slow program, if CPython runs it.
pub fn with_pypy(detail: &str, is_cpython: bool, lang: Lang) -> String {
    if !is_cpython {
        return detail.into();
    }
    lang.pick(
        format!("{detail} Many judges offer PyPy, which is several times as fast."),
        format!("{detail} 많은 채점기가 몇 배 빠른 PyPy를 지원합니다."),
    )
}

pub fn out_of_memory(Size { rows, cols }: Size, lang: Lang) -> String {
    lang.pick(
        format!(
            "The smallest input on which it ran out of memory is {rows}×{cols}. Look for a queue \
             that takes the same cell again and again, or a table for every pair of groups."
        ),
        format!(
            "메모리 초과가 난 가장 작은 입력은 {rows}×{cols}입니다. 같은 칸이 큐에 거듭 들어가지 \
             않는지, 모든 그룹 쌍의 표를 만들지 않는지 살펴보세요."
        ),
    )
}

// Other inputs.

pub fn other_fault(failure: Failure, Size { rows, cols }: Size, lang: Lang) -> String {
    let fails = match failure {
        Failure::Crashed => Text("crashes", "실행 중 오류가 납니다"),
        Failure::NoNumber => Text("prints no answer", "답을 출력하지 않습니다"),
        _ => Text("gives a wrong answer", "답이 틀립니다"),
    };
    let fails = fails.get(lang);
    lang.pick(
        format!("It also {fails} on other inputs, the smallest of them {rows}×{cols}."),
        format!("다른 입력에서는 {fails}. 그중 가장 작은 것은 {rows}×{cols}입니다."),
    )
}

pub const OUTSIDE_CONTEST: Text = Text(
    "This input is outside the contest limits, so a program that is right for the contest may fail on it.",
    "이 입력은 대회의 제한을 벗어나므로, 대회에서는 맞는 프로그램도 실패할 수 있습니다.",
);

pub fn fails_on_file(name: &str, lang: Lang) -> String {
    lang.pick(
        format!("It fails on {name}."),
        format!("{name}에서 실패합니다."),
    )
}

// The runner.

pub fn refused(refusal: Refusal, lang: Lang) -> String {
    let what = match refusal {
        Refusal::File => Text("a file outside its own folder", "자기 폴더 밖의 파일"),
        Refusal::Network => Text("the network", "네트워크"),
        Refusal::Signal => Text(
            "a signal to another process",
            "다른 프로세스로 보내는 시그널",
        ),
        Refusal::SystemCall => Text("a system call", "허용되지 않는 시스템 호출"),
        Refusal::Processes => Text(
            "so many processes or threads",
            "너무 많은 프로세스나 스레드",
        ),
        Refusal::OpenFiles => Text("so many open files", "너무 많이 연 파일"),
        Refusal::Disk => Text("so many files, or such large ones", "너무 많거나 큰 파일"),
    };
    let what = what.get(lang);
    lang.pick(
        format!(
            "gridjudge refused it {what}. A solution needs only its standard input and output."
        ),
        format!("gridjudge가 막았습니다: {what}. 풀이에는 표준 입력과 표준 출력만 있으면 됩니다."),
    )
}

pub const NOT_PORTABLE: Text = Text(
    "Your compiler accepts this program only with extra flags, so a judge may refuse it. Look for \
     a missing #include, such as <cstring> for memset, or a value in braces that needs a cast.",
    "이 프로그램은 옵션을 더해야만 컴파일되므로 채점기에서는 컴파일 오류가 날 수 있습니다. memset에 \
     필요한 <cstring>처럼 빠진 #include나, 형 변환 없이 중괄호에 넣은 값이 없는지 살펴보세요.",
);
pub const SKIPPED_FOR_STACK: Text = Text(
    "Skipped: on some inputs it recurses deeper than is possible here. A judge allows much more.",
    "건너뜀: 일부 입력에서 재귀가 여기서 가능한 것보다 깊습니다. 채점기는 훨씬 깊은 재귀를 허용합니다.",
);
pub const SKIPPED_FOR_NODE_STACK: Text = Text(
    "Skipped: on some inputs it recurses deeper than is possible here. The default stack of \
     Node.js is about as small, so use a loop.",
    "건너뜀: 일부 입력에서 재귀가 여기서 가능한 것보다 깊습니다. Node.js의 기본 스택도 이만큼 \
     작으니 반복문을 쓰세요.",
);
pub const SKIPPED_FOR_MEMORY: Text = Text(
    "Skipped: on some inputs it needs more memory than there is here.",
    "건너뜀: 일부 입력에서 여기서 쓸 수 있는 것보다 메모리가 많이 필요합니다.",
);
pub const SKIPPED_FOR_TIME: Text = Text(
    "Skipped: it did not finish some inputs, but the machine was too slow or too busy for that to count.",
    "건너뜀: 일부 입력을 끝내지 못했지만, 기기가 너무 느리거나 바빠서 시간 초과로 보지 않았습니다.",
);

pub const SKIPPED_FOR_MEASURE: Text = Text(
    "Skipped: on some inputs it may be over the time or memory limit, which cannot be measured exactly here.",
    "건너뜀: 일부 입력에서 시간이나 메모리 제한을 넘을 수도 있지만, 여기서는 정확히 잴 수 없습니다.",
);
pub const UNMEASURED_MEMORY: Text = Text(
    "Its memory could not be measured here, so that limit was not checked.",
    "여기서는 메모리 사용량을 잴 수 없어 메모리 제한은 확인하지 못했습니다.",
);

pub fn skipped_for_feature(feature: &str, lang: Lang) -> String {
    lang.pick(
        format!("Skipped: on some inputs it needs {feature}, which is not available here."),
        format!("건너뜀: 일부 입력에서 여기서는 쓸 수 없는 기능이 필요합니다: {feature}"),
    )
}

pub fn untested(count: usize, lang: Lang) -> String {
    lang.pick(
        format!("Not every input was run, so a fault may remain. Left out: {count}."),
        format!("입력 {count}개는 실행하지 않았으므로 오류가 남아 있을 수 있습니다."),
    )
}
