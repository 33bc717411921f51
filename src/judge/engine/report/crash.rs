//! Finds the cause of a crash, and the learner's own line, in what a runtime prints as it dies.
//!
//! ```text
//! Traceback (most recent call last):                 Exception in thread "main" java.lang.…
//!   File "main.py", line 4, in go       ◄─ line          at java.base/java.util.Scanner.next(…)
//! IndexError: list index out of range   ◄─ cause         at Main.read(Main.java:4)    ◄─ line
//! ```
//!
//! A native program prints nothing, but its signal or its exit code names the cause. A runner that
//! catches the exception itself, as the page does, sends it as a finding.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::note_wording::{
    ABORTED, BAD_ACCESS, DIVISION_BY_ZERO, MISSING_RETURN, NULL_POINTER, STACK_OVERFLOW,
};
use crate::i18n::{Lang, Text};
use crate::judge::engine::counterexample::Counterexample;
use crate::judge::engine::observation::DETAIL_KEPT;
use crate::judge::engine::run::Failure;
use crate::judge::engine::{Engine, Finding, FindingKind, RunEnding};

/// The line that names an exception. Exactly one of its two groups holds the cause.
static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| {
    let lead = r#"(?:Exception in thread ".*?" |Caused by: |Uncaught )?"#;
    let name = r"(?:[\w$]+\.)*(?:\w*(?:Error|Exception)|StopIteration)\b(?: \[\w+\])?";
    let of_cpp =
        r"(?:after throwing an instance of|uncaught exception of type) (.*(?:\n  what.*)?)";
    pattern(&format!(r"(?m)^{lead}({name}(?::.*|\r?$))|{of_cpp}"))
});
/// A frame of Python's stack trace, with its file and its line.
static PYTHON_FRAME: LazyLock<Regex> = LazyLock::new(|| pattern(r#"File "(.*)", line (\d+)"#));
/// A frame of Java, Node.js or a sanitizer, with its file and its line.
static OTHER_FRAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\s+(?:at|#\d+) (.*\.\w+):(\d+)"));
/// What marks a frame as the runtime's, when the name of the learner's file is not known. Java 8
/// names no module in a frame, so its packages are listed too.
static LIBRARY_FRAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)java\.base/|^(?:java|javax|jdk|sun|kotlin)\.|node:|[/\\]lib[/\\]|^<")
});

/// The messages of JavaScript engines that a learner would not understand, with what they mean. A
/// `RuntimeError` is how C and C++ crash in WebAssembly.
static OBSCURE_MESSAGES: LazyLock<[(Regex, Text); 6]> = LazyLock::new(|| {
    [
        (
            pattern("(?i)call stack size|too much recursion|stack overflow"),
            STACK_OVERFLOW,
        ),
        (pattern("(?i)^RuntimeError.*out of bounds"), BAD_ACCESS),
        (pattern("^RuntimeError: null pointer"), NULL_POINTER),
        (pattern("^RuntimeError: missing return"), MISSING_RETURN),
        (pattern("(?i)^RuntimeError.*by zero"), DIVISION_BY_ZERO),
        (pattern("(?i)^RuntimeError.*unreachable"), ABORTED),
    ]
});

const SIGFPE: u8 = 8;
const SIGSEGV: u8 = 11;
/// SIGBUS has these numbers on Linux and on macOS.
const SIGBUS: [u8; 2] = [7, 10];
// Windows ends a program that crashes with one of these exit codes.
const STATUS_ACCESS_VIOLATION: u32 = 0xC000_0005;
const STATUS_INTEGER_DIVIDE_BY_ZERO: u32 = 0xC000_0094;
const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;

/// Why a program crashed, in words for the learner.
pub struct Crash {
    pub cause: String,
    pub line: Option<usize>,
}

impl Crash {
    /// Describes the crash of a failed run, if anything is known of it.
    pub fn of(engine: &Engine, failed: &Counterexample, lang: Lang) -> Option<Self> {
        // An exception on another thread leaves the exit code at 0, and so does one that the
        // program catches and prints. Such a run has no output.
        let is_silent = failed.failure == Failure::NoNumber && failed.output.trim().is_empty();
        if failed.failure != Failure::Crashed && !is_silent {
            return None;
        }
        let file = engine.state.settings.runner.file.as_deref();
        let printed = || exception_in(failed.stderr.as_ref()?, file);
        let exception = failed.exception.clone().or_else(printed);
        let line = exception.as_ref().and_then(|exception| exception.line);
        let cause = match exception.and_then(|exception| exception.detail) {
            Some(message) => in_plain_words(message, lang),
            None => cause_by_ending(failed)?.get(lang).into(),
        };
        Some(Self { cause, line })
    }
}

/// The line at which a failed run crashed, if it is known.
pub fn crash_line(engine: &Engine, failed: &Counterexample) -> Option<usize> {
    Crash::of(engine, failed, Lang::default())?.line
}

/// Finds the last exception in a program's standard error. `file` is the name of its source.
pub fn exception_in(stderr: &str, file: Option<&str>) -> Option<Finding> {
    let found = EXCEPTION.captures_iter(stderr).last()?;
    let cause = found.get(1).or(found.get(2))?;
    let words: Vec<&str> = cause.as_str().split_whitespace().collect();

    // Python lists the innermost call last, above the cause. The others list it first, below it.
    let (above, below) = stderr.split_at(cause.start());
    let python_line = own_lines(&PYTHON_FRAME, above, file).last();
    Some(Finding {
        kind: FindingKind::Exception,
        line: python_line.or_else(|| innermost_line(below, file)),
        detail: Some(format!("{:.DETAIL_KEPT$}", words.join(" "))),
        verdict: None,
    })
}

/// The learner's innermost line in a stack trace that lists the innermost call first.
pub fn innermost_line(trace: &str, file: Option<&str>) -> Option<usize> {
    own_lines(&OTHER_FRAME, trace, file).next()
}

/// The lines of those frames of a stack trace that are in the learner's own source.
fn own_lines(frame: &Regex, trace: &str, file: Option<&str>) -> impl Iterator<Item = usize> {
    let is_own = move |place: &str| match file {
        Some(file) => place
            .strip_suffix(file)
            .is_some_and(|before| !before.ends_with(char::is_alphanumeric)),
        None => !LIBRARY_FRAME.is_match(place),
    };
    let frames = frame.captures_iter(trace);
    frames
        .filter(move |frame| is_own(&frame[1]))
        .filter_map(|frame| frame[2].parse().ok())
}

fn in_plain_words(message: String, lang: Lang) -> String {
    let mut obscure = OBSCURE_MESSAGES.iter();
    match obscure.find(|(pattern, _)| pattern.is_match(&message)) {
        Some((_, meaning)) => meaning.get(lang).into(),
        None => message,
    }
}

/// What the system says of the death of a program that printed no exception.
fn cause_by_ending(failed: &Counterexample) -> Option<Text> {
    match (failed.signal, failed.exit_code) {
        _ if failed.ending == RunEnding::StackOverflow => Some(STACK_OVERFLOW),
        (_, Some(STATUS_STACK_OVERFLOW)) => Some(STACK_OVERFLOW),
        (Some(SIGFPE), _) | (_, Some(STATUS_INTEGER_DIVIDE_BY_ZERO)) => Some(DIVISION_BY_ZERO),
        (Some(SIGSEGV), _) | (_, Some(STATUS_ACCESS_VIOLATION)) => Some(BAD_ACCESS),
        (Some(signal), _) if SIGBUS.contains(&signal) => Some(BAD_ACCESS),
        _ => None,
    }
}

/// Compiles a pattern that is written in this crate's source.
pub fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_runtime_s_trace_gives_the_cause_and_the_innermost_line() {
        let traces = [
            (
                "main.py",
                "debug\nTraceback (most recent call last):\n  File \"main.py\", line 9, in <module>\n    go()\n  File \"main.py\", line 4, in go\n    choice([])\n  File \"/usr/lib/python3/random.py\", line 370, in choice\nIndexError: empty sequence\r\n",
                "IndexError: empty sequence",
            ),
            (
                "Main.java",
                "Exception in thread \"main\" java.util.NoSuchElementException\r\n\tat java.base/java.util.Scanner.next(Scanner.java:1594)\r\n\tat Main.read(Main.java:4)\r\n\tat Main.main(Main.java:9)",
                "java.util.NoSuchElementException",
            ),
            (
                "Main.java",
                "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.util.Scanner.next(Scanner.java:1485)\n\tat Main.main(Main.java:4)",
                "java.util.NoSuchElementException",
            ),
            (
                "Main.kt",
                "Exception in thread \"main\" java.lang.ExceptionInInitializerError\nCaused by: java.lang.ArithmeticException: / by zero\n\tat kotlin.Sums.div(Sums.kt:30)\n\tat MainKt.<clinit>(Main.kt:4)",
                "java.lang.ArithmeticException: / by zero",
            ),
            (
                "main.js",
                "main.js:4\n a[0][0];\n ^\n\nTypeError [Error]: not an object\n    at Array.map (<anonymous>)\n    at fill (main.js:4:7)\n    at load (node:internal/loader:9:1)\n\nNode.js v20",
                "TypeError [Error]: not an object",
            ),
        ];
        for (file, stderr, expected) in traces {
            for file in [Some(file), None] {
                let exception = exception_in(stderr, file).unwrap();
                assert_eq!(exception.detail.as_deref(), Some(expected));
                assert_eq!(exception.line, Some(4), "{file:?}");
            }
        }
        let no_exception = "Errors so far: 3\nException count 2";
        assert_eq!(exception_in(no_exception, None), None);
    }
}
