//! The line at which a C or C++ program goes out of bounds, by the compiler's own checks.

use std::time::{Duration, Instant};

use super::crash::{self, CrashKind};
use super::limits::RunLimits;
use super::program::Program;
use super::source::{SourceFile, note_at};
use super::{Abort, ProcessResult, Runner, pattern};
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::diagnosis::MAX_SMALL_CASE_CELLS;
use crate::judge::engine::{Note, ReportedCounterexample};
use crate::puzzles::{Puzzle, Step};
use crate::work::Cancel;

/// No further input is started after this long.
const TIME: Duration = Duration::from_secs(8);

pub struct SanitizerCheck<'a> {
    /// Built with the sanitizers.
    pub program: &'a Program,
    /// The name under which the source was built.
    pub file: &'a str,
    pub source: &'a SourceFile,
    pub runner: &'a Runner,
    pub limits: RunLimits,
    pub lang: Lang,
}

impl SanitizerCheck<'_> {
    /// The first fault: on the failing input, or else on the suite.
    pub fn run(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        failure: Option<(&ReportedCounterexample, &ProcessResult)>,
    ) -> Result<Option<Note>, Abort> {
        // The checks take memory and time of their own.
        let limits = RunLimits {
            memory: self.limits.runaway() / 2,
            ..self.limits
        };
        if let Some((failure, plain)) = failure {
            let limits = if plain.has_exited() {
                limits
            } else {
                limits.at_most(TIME / 4)
            };
            let run = self.runner.run(self.program, &failure.input, limits)?;
            if let Some((what, line)) = self.read(&run.stderr, !plain.has_succeeded()) {
                return Ok(Some(self.note(&what, line)));
            }
        }
        let (cases, deadline) = (telling_cases(puzzle, seed)?, Instant::now() + TIME);
        let runs = Runner::run_many(
            &cases,
            |(_, input)| {
                self.runner
                    .run(self.program, input, limits.at_most(TIME / 2))
            },
            |run| {
                !run.has_exited()
                    || Instant::now() > deadline
                    || self.read(&run.stderr, false).is_some()
            },
        )?;
        Ok(cases
            .iter()
            .zip(runs)
            .find_map(|((Size { rows, cols }, _), run)| {
                let (what, line) = self.read(&run.stderr, false)?;
                let place = self.lang.pick(
                    format!("on a {rows}×{cols} input"),
                    format!("{rows}×{cols} 입력에서"),
                );
                Some(self.note(&format!("{what} ({place})"), line))
            }))
    }

    fn note(&self, what: &str, line: usize) -> Note {
        note_at("bad-access", what, Some(line), Some(self.source), self.lang)
    }

    fn read(&self, stderr: &str, has_crashed: bool) -> Option<(String, usize)> {
        read(stderr, self.file, has_crashed, self.lang)
    }
}

/// The small cases, after those that go furthest in each count for which a program may keep a table.
fn telling_cases(puzzle: &Puzzle, seed: u64) -> Result<Vec<(Size, String)>, Abort> {
    let (mut cases, mut large) = (Vec::new(), Vec::new());
    for case in puzzle.suite.iter() {
        let input = puzzle.build(case, seed);
        if case.cells() <= MAX_SMALL_CASE_CELLS {
            cases.push((case.size(), input.to_text()));
        } else {
            let facts = puzzle.facts(&input.grid, &Cancel::default())?;
            let counts = facts
                .iter()
                .filter(|fact| fact.steps.contains(&Step::Capacity) && fact.min_threshold > 1);
            large.push((counts.map(|fact| fact.value).collect::<Vec<u32>>(), input));
        }
    }
    let count_of_counts = large.first().map_or(0, |(counts, _)| counts.len());
    let fullest = |count: usize| (0..large.len()).max_by_key(|&case| large[case].0[count]);
    let mut chosen: Vec<usize> = (0..count_of_counts).filter_map(fullest).collect();
    chosen.sort_unstable();
    chosen.dedup();
    cases.extend(
        chosen
            .into_iter()
            .map(|case| (large[case].1.grid.size(), large[case].1.to_text())),
    );
    Ok(cases)
}

/// What each report of GCC's and Clang's means. `$1` and so on are the pattern's groups.
const MEANINGS: &[(&str, Text)] = &[
    (
        r"runtime error: index (-?\d+) out of bounds for type '[^'\[]*\[(\d+)\]",
        Text(
            "index $1, but the array has $2 elements",
            "인덱스가 $1인데, 배열의 크기는 $2입니다",
        ),
    ),
    (
        r"runtime error: signed integer overflow: (.*) cannot be represented in type '(.*?)'",
        Text(
            "$1 does not fit in the type $2",
            "$1의 값이 $2 자료형의 범위를 넘습니다",
        ),
    ),
    (
        r"runtime error: execution reached the end of a value-returning",
        Text(
            "this function ends without returning a value, after which an optimised build can do anything; make it void",
            "이 함수가 값을 반환하지 않고 끝납니다. 최적화해서 빌드하면 어떤 동작을 할지 알 수 없으니 void로 바꾸세요",
        ),
    ),
    (
        r"runtime error: division by zero",
        Text("a division by zero", "0으로 나누었습니다"),
    ),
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
            "it reads or writes outside an array, next to $1",
            "$1 바로 옆, 배열의 범위 밖을 읽거나 씁니다",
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
        Text("undefined behaviour: $1", "정의되지 않은 동작입니다: $1"),
    ),
];

/// A fault counts only if the report names a line of the learner's source. The sanitizers make
/// frames larger, so an overflow of the stack counts only if the plain build crashed too.
fn read(stderr: &str, file: &str, has_crashed: bool, lang: Lang) -> Option<(String, usize)> {
    let report = &stderr[pattern(r"(?m)^.*(runtime error: |Sanitizer|Assertion |terminat\w+ )")
        .find(stderr)?
        .start()..];
    let meaning = MEANINGS.iter().find_map(|(words, meaning)| {
        let mut what = String::new();
        let template = pattern(r"\$(\d)")
            .replace_all(meaning.get(lang), "$${$1}")
            .into_owned();
        pattern(words)
            .captures(report)?
            .expand(&template, &mut what);
        Some(what)
    });
    let what = match (meaning, crash::cause(report)) {
        (Some(what), _) => what,
        (None, _) if !has_crashed => return None,
        (None, Some((cause, _))) => cause,
        (None, None) if report.contains("stack-overflow") => {
            CrashKind::StackOverflow.text().get(lang).into()
        }
        (None, None) if report.contains("SEGV") => CrashKind::BadAccess.text().get(lang).into(),
        (None, None) => lang
            .pick("it aborts here", "여기서 실행이 중단됩니다")
            .into(),
    };
    let own = pattern(&format!(
        r"(?m)^{}:(\d+):\d+: runtime error",
        regex_lite::escape(file)
    ));
    let line = own.captures(report).and_then(|found| found[1].parse().ok());
    Some((what, line.or(crash::line(report, Some(file)))?))
}
