//! The cause of a crash and the learner's own line, from what a runtime prints as it dies.

use super::source::{SourceFile, note_at};
use super::{ProcessEnding, ProcessResult, pattern, platform};
use crate::i18n::{Lang, Text};
use crate::judge::engine::Note;

/// `IndexError: …`, `Exception in thread "main" java.lang.…`, or what libstdc++ and libc++ say.
const CAUSE: &str = r#"(?m)^(?:Exception in thread ".*?" |Caused by: |Uncaught )?((?:[\w$]+\.)*(?:\w*(?:Error|Exception)|StopIteration)\b(?: \[\w+\])?(?::.*|\r?$))|(?:after throwing an instance of|uncaught exception of type) (.*(?:\n  what.*)?)"#;
const PYTHON_FRAME: &str = r#"File "(.*)", line (\d+)"#;
const FRAME: &str = r"(?m)^\s+(?:at|#\d+) (.*\.\w+):(\d+)";
/// What marks a frame as the runtime's, when the name of the learner's file is not known. Java 8
/// names no module in a frame, so its packages are listed too.
const LIBRARY: &str = r"(?i)java\.base/|^(?:java|javax|jdk|sun|kotlin)\.|node:|[/\\]lib[/\\]|^<";
const MAX_CAUSE: usize = 500;

/// What the system says of a native program's death.
#[derive(Clone, Copy)]
pub enum CrashKind {
    BadAccess,
    DivisionByZero,
    StackOverflow,
}

impl CrashKind {
    pub fn text(self) -> Text {
        match self {
            Self::BadAccess => Text(
                "it used memory that is not its own: an index far out of range, or a recursion without end",
                "자기 것이 아닌 메모리에 접근했습니다. 범위를 크게 벗어난 인덱스나 끝나지 않는 재귀 때문입니다",
            ),
            Self::DivisionByZero => Text("a division by zero", "0으로 나누었습니다"),
            Self::StackOverflow => Text(
                "the stack overflowed: the recursion is too deep, or a local array too large",
                "스택이 넘쳤습니다. 재귀가 너무 깊거나 지역 배열이 너무 큽니다",
            ),
        }
    }
}

/// `file` is the name under which the source was built.
pub fn note(
    run: &ProcessResult,
    file: Option<&str>,
    source: Option<&SourceFile>,
    lang: Lang,
) -> Option<Note> {
    let ProcessEnding::Exited(status) = run.ending else {
        return None;
    };
    let (cause, line) = match cause(&run.stderr) {
        Some((cause, at)) => (
            cause,
            python_line(&run.stderr[..at], file).or(line(&run.stderr[at..], file)),
        ),
        None => (platform::fault(status)?.text().get(lang).into(), None),
    };
    // An exception on another thread leaves the status at 0, and so does one that the program
    // catches and prints.
    (!status.success() || run.stdout.trim().is_empty())
        .then(|| note_at("crash", &cause, line, source, lang))
}

/// The last one, and where it stands.
pub fn cause(stderr: &str) -> Option<(String, usize)> {
    let found = pattern(CAUSE).captures_iter(stderr).last()?;
    let cause = found.get(1).or(found.get(2))?;
    let words: Vec<&str> = cause.as_str().split_whitespace().collect();
    Some((format!("{:.MAX_CAUSE$}", words.join(" ")), cause.start()))
}

/// Python lists the innermost call last, above the cause.
fn python_line(trace: &str, file: Option<&str>) -> Option<usize> {
    own_lines(PYTHON_FRAME, trace, file).pop()
}

/// The others list it first, below the cause.
pub fn line(trace: &str, file: Option<&str>) -> Option<usize> {
    own_lines(FRAME, trace, file).first().copied()
}

fn own_lines(frame: &str, trace: &str, file: Option<&str>) -> Vec<usize> {
    let library = pattern(LIBRARY);
    let is_own = |place: &str| match file {
        Some(file) => place
            .strip_suffix(file)
            .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric)),
        None => !library.is_match(place),
    };
    let frames = pattern(frame);
    frames
        .captures_iter(trace)
        .filter(|frame| is_own(&frame[1]))
        .filter_map(|frame| frame[2].parse().ok())
        .collect()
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
            let (cause, at) = cause(stderr).unwrap();
            for file in [Some(file), None] {
                let line = python_line(&stderr[..at], file).or(line(&stderr[at..], file));
                assert_eq!((cause.as_str(), line), (expected, Some(4)), "{file:?}");
            }
        }
        assert_eq!(cause("Errors so far: 3\nException count 2"), None);
    }
}
