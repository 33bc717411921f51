//! Reads the report of a C or C++ program that was built with the compiler's sanitizers.
//!
//! The sanitizers stop a program at its first bad access, and name the line. `gridjudge test` makes
//! such a second build, and hands what it printed to [`SanitizerFault::read`]:
//!
//! ```text
//! main.cpp:15:9: runtime error: index 100 out of bounds for type 'int [100]'
//! ```
//!
//! That becomes the note "line 15: index 100, but the array has 100 elements".

use super::crash::{exception_in, innermost_line, pattern};
use super::note_wording::{ABORTED, BAD_ACCESS, DIVISION_BY_ZERO, MISSING_RETURN, STACK_OVERFLOW};
use crate::grid::Size;
use crate::i18n::{Lang, Message, Text};

/// The first line of any report.
const REPORT_START: &str = r"(?m)^.*(runtime error: |Sanitizer|Assertion |terminat\w+ )";

/// A fault that the sanitizers found in the learner's source.
pub struct SanitizerFault {
    pub(super) what: Message,
    pub(super) line: usize,
    /// The size of the input, if that is not the counterexample.
    pub other_input: Option<Size>,
}

impl SanitizerFault {
    /// Reads a run's standard error. A fault counts only if it names a line of `file`.
    ///
    /// The sanitizers make stack frames larger, and so can cause a crash of their own. A crash with
    /// no clearer cause counts only if the plain build has crashed on the same input.
    pub fn read(stderr: &str, file: &str, plain_build_crashed: bool) -> Option<Self> {
        let report = &stderr[pattern(REPORT_START).find(stderr)?.start()..];
        let what = match known_meaning(report) {
            Some(what) => what,
            None if plain_build_crashed => cause_of_crash(report),
            None => return None,
        };
        Some(Self {
            what,
            line: reported_line(report, file).or_else(|| innermost_line(report, Some(file)))?,
            other_input: None,
        })
    }
}

fn known_meaning(report: &str) -> Option<Message> {
    MEANINGS.iter().find_map(|(words, meaning)| {
        let groups = pattern(words).captures(report)?;
        let filled_in = |lang| {
            let mut text = String::new();
            groups.expand(meaning.get(lang), &mut text);
            text
        };
        Some(Message::new(filled_in(Lang::En), filled_in(Lang::Ko)))
    })
}

fn cause_of_crash(report: &str) -> Message {
    if let Some(exception) = exception_in(report, None).and_then(|exception| exception.detail) {
        Message::verbatim(exception)
    } else if report.contains("stack-overflow") {
        STACK_OVERFLOW.into()
    } else if report.contains("SEGV") {
        BAD_ACCESS.into()
    } else {
        ABORTED.into()
    }
}

/// The line that the sanitizer for undefined behaviour puts before its message.
fn reported_line(report: &str, file: &str) -> Option<usize> {
    let file = regex_lite::escape(file);
    let place = pattern(&format!(r"(?m)^{file}:(\d+):\d+: runtime error"));
    place.captures(report)?[1].parse().ok()
}

/// A pattern for each report of GCC and Clang, with its meaning. `${1}` and `${2}` are the pattern's groups.
const MEANINGS: &[(&str, Text)] = &[
    (
        r"runtime error: index (-?\d+) out of bounds for type '[^'\[]*\[(\d+)\]",
        Text(
            "index ${1}, but the array has ${2} elements",
            "인덱스가 ${1}인데, 배열의 크기는 ${2}입니다",
        ),
    ),
    (
        r"runtime error: signed integer overflow: (.*) cannot be represented in type '(.*?)'",
        Text(
            "${1} does not fit in the type ${2}",
            "${1}의 값이 ${2} 자료형의 범위를 넘습니다",
        ),
    ),
    (
        r"runtime error: execution reached the end of a value-returning",
        MISSING_RETURN,
    ),
    (r"runtime error: division by zero", DIVISION_BY_ZERO),
    (
        r"Assertion '.*(?:< this->size\(\)|< _Nm).*' failed",
        Text(
            "an index is outside the container",
            "인덱스가 컨테이너의 범위를 벗어납니다",
        ),
    ),
    (
        r"Assertion '!(?:this->)?empty\(\)' failed",
        Text(
            "it takes an element from an empty container",
            "비어 있는 컨테이너에서 원소를 꺼냅니다",
        ),
    ),
    (
        r"of global variable '(\w+)'",
        Text(
            "it reads or writes outside an array, next to ${1}",
            "${1} 바로 옆, 배열의 범위 밖을 읽거나 씁니다",
        ),
    ),
    (
        r"Sanitizer: [\w-]*(?:buffer|container)-(?:over|under)flow|runtime error: .*insufficient space",
        Text(
            "it reads or writes outside an array",
            "배열의 범위 밖을 읽거나 씁니다",
        ),
    ),
    (
        r"Sanitizer: \w+-use-after-",
        Text(
            "it uses memory that is already freed or out of scope",
            "이미 해제되었거나 수명이 끝난 메모리를 사용합니다",
        ),
    ),
    (
        r"runtime error: (.*)",
        Text(
            "undefined behaviour: ${1}",
            "정의되지 않은 동작입니다: ${1}",
        ),
    ),
];
