//! The result of `gridjudge test` on one screen.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use console::{style, truncate_str};

use crate::cli::draw::{self, printable, wrapped};
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::engine::{Note, ReportedCounterexample};
use crate::judge::verdict::{Reason, Verdict, last_number};
use crate::puzzles::Puzzle;
use crate::tester::{ProcessEnding, ProcessResult, ProgramTest, TestResult};

/// The largest input that is printed and not saved.
const SHOWN_ROWS: usize = 12;
const SHOWN_COLS: usize = 30;
const LINE_WIDTH: usize = 90;

pub struct ReportPrinter<'a> {
    puzzle: &'static Puzzle,
    result: &'a TestResult,
    seed: u64,
    time_limit: Duration,
    lang: Lang,
}

impl<'a> ReportPrinter<'a> {
    pub fn new(
        &ProgramTest {
            puzzle,
            seed,
            time_limit,
            lang,
            ..
        }: &ProgramTest,
        result: &'a TestResult,
    ) -> Self {
        Self {
            puzzle,
            result,
            seed,
            time_limit,
            lang,
        }
    }

    pub fn write(&self) -> String {
        match (&self.result.report.counterexample, &self.result.shown) {
            (Some(failure), Some(run)) => self.failure(failure, run),
            _ => self.success(),
        }
    }

    /// Every answer was right.
    fn success(&self) -> String {
        let (lang, report, suite) = (self.lang, &self.result.report, self.puzzle.suite.len());
        let others = report.total - suite;
        let headline = if report.verdict == Verdict::Ac {
            let summary = lang.pick(
                format!("Passed all {suite} suite cases and {others} others."),
                format!("테스트 세트 {suite}개와 그 밖의 케이스 {others}개를 모두 통과했습니다."),
            );
            format!("{}  {summary}\n", style("AC").green().bold())
        } else {
            let summary = lang.pick(
                "Its answers are right, but a judge would not accept it as it is.",
                "답은 모두 맞지만, 이대로 제출하면 채점기가 받아 주지 않습니다.",
            );
            format!("{}  {summary}\n", style("WA").red().bold())
        };
        headline + &self.notes(true) + &self.notes(false)
    }

    fn failure(&self, failure: &ReportedCounterexample, run: &ProcessResult) -> String {
        let (lang, report) = (self.lang, &self.result.report);
        let mut text = self.headline(failure.size);
        let mut file = None;
        if fits(failure.size) {
            text += &format!(
                "{}\n{}\n",
                style(lang.pick("Input:", "입력:")).bold(),
                failure.input
            );
        } else {
            text += &self.large_input(failure, &mut file);
        }
        text += &format!(
            "{} {}\n",
            style(lang.pick("Expected:", "정답:")).bold(),
            failure.expected
        );
        text += &self.output(run);
        if let (Some(Reason::ExtraOutput), Some(number)) =
            (report.reason, last_number(&failure.output))
        {
            text += &format!(
                "{} {number:.24}\n",
                style(lang.pick("Its last number:", "마지막 수:")).bold()
            );
        }
        text += &self.explanation(run);
        text += &self.notes(true);
        text += &draw::diagnosis(&report.diagnosis, lang);
        if let Some(condition) = report
            .conditions
            .first()
            .filter(|_| report.diagnosis.is_empty())
        {
            text += &format!(
                "{}\n{}",
                style(lang.pick("What the failures share:", "실패한 입력의 공통점:")).bold(),
                wrapped(&condition.text)
            );
        }
        text + &self.notes(false) + &self.next_steps(file.as_deref())
    }

    /// It leaves out the case's id, which would read as a diagnosis.
    fn headline(&self, Size { rows, cols }: Size) -> String {
        let (lang, report, limit) = (
            self.lang,
            &self.result.report,
            self.time_limit.as_secs_f64(),
        );
        let what = match report.verdict {
            Verdict::Tle => lang.pick(
                format!("Not finished within {limit} s"),
                format!("{limit}초 안에 끝나지 않았습니다"),
            ),
            Verdict::Mle => lang.pick("Out of memory", "메모리가 부족합니다").into(),
            Verdict::Rte => lang.pick("Crashed", "실행 중 오류가 났습니다").into(),
            _ => lang.pick("Wrong answer", "틀렸습니다").into(),
        };
        let (passed, total) = (report.passed, report.total);
        let place = lang.pick(
            format!(" ({rows}×{cols}), after passing {passed} of {total} cases"),
            format!(" ({rows}×{cols}). 그 전까지 케이스 {total}개 중 {passed}개를 통과했습니다"),
        );
        format!(
            "{}  {what}{place}\n",
            style(report.verdict.name()).red().bold()
        )
    }

    /// Saves the counterexample in `file`, and beside it the case that it was shrunk from.
    fn large_input(&self, failure: &ReportedCounterexample, file: &mut Option<String>) -> String {
        let (lang, id, origin) = (self.lang, self.puzzle.id, failure.found_on);
        let recipe = origin.recipe(self.puzzle, self.seed);
        let found = origin
            .rebuild(self.puzzle, self.seed)
            .map(|input| input.to_text());
        let is_shrunk = found.as_ref() != Some(&failure.input);
        let name = recipe
            .as_ref()
            .filter(|_| !is_shrunk)
            .map_or("shrunk", |recipe| recipe.name);
        *file = save(self.puzzle, name, &failure.input).ok();
        let mut text = match file {
            Some(file) => lang.pick(
                format!("The input is saved in {file}."),
                format!("입력을 {file}에 저장했습니다."),
            ),
            None => lang
                .pick(
                    "The input could not be saved here.",
                    "입력을 여기에 저장하지 못했습니다.",
                )
                .into(),
        };
        let (Some(recipe), Some(found)) = (recipe, found) else {
            return text + "\n";
        };
        if let Some(Ok(file)) = is_shrunk.then(|| save(self.puzzle, recipe.name, &found)) {
            text += &lang.pick(
                format!("\nThe case that it was shrunk from is saved in {file}."),
                format!("\n줄이기 전의 입력은 {file}에 저장했습니다."),
            );
        }
        format!(
            "{text} {}\n  gridjudge generate {id} {}\n",
            lang.pick("This rebuilds it:", "다시 만드는 명령:"),
            recipe.flags
        )
    }

    fn output(&self, run: &ProcessResult) -> String {
        let label = style(self.lang.pick("Output:  ", "출력:")).bold();
        match last_lines(run.output(), 3).as_slice() {
            [] => format!("{label} {}\n", self.lang.pick("(nothing)", "(없음)")),
            [line] => format!("{label} {line}\n"),
            lines => format!("{label}\n{}", indented(lines)),
        }
    }

    fn explanation(&self, run: &ProcessResult) -> String {
        let (lang, report) = (self.lang, &self.result.report);
        let advice = match (run.ending, report.reason) {
            (ProcessEnding::Exited(status), _) if !status.success() => {
                let lead = style(lang.pick("It ended with", "종료 상태:")).bold();
                let is_explained = report
                    .notes
                    .iter()
                    .any(|note| note.code == "crash" && note.line.is_some());
                let end = last_lines(if is_explained { "" } else { &run.stderr }, 6);
                return format!("{lead} {status}\n{}", indented(&end));
            }
            (ProcessEnding::PrintedTooMuch, _) => Text(
                "It printed over 1 MiB and was stopped. Look for a print inside an endless loop.",
                "1 MiB 넘게 출력해 중단했습니다. 무한 루프 안에 출력문이 없는지 살펴보세요.",
            ),
            (_, Some(Reason::Empty)) => Text(
                "The answer must be printed to standard output.",
                "답은 표준 출력으로 내보내야 합니다.",
            ),
            (_, Some(Reason::ExtraOutput | Reason::NotANumber))
                if report.notes.iter().all(|note| note.code != "debug-output") =>
            {
                Text(
                    "The output must be one integer and nothing else.",
                    "출력은 정수 하나뿐이어야 합니다.",
                )
            }
            _ => return String::new(),
        };
        wrapped(advice.get(lang))
    }

    /// Those that point into the program, or the others.
    fn notes(&self, pointing: bool) -> String {
        let notes = self
            .result
            .report
            .notes
            .iter()
            .filter(|note| points(note) == pointing);
        let details: String = notes
            .map(|note| match printable(&note.detail).split_once('\n') {
                Some((sentence, code)) => {
                    format!("{}    {}\n", wrapped(sentence), style(code).yellow())
                }
                None => wrapped(&printable(&note.detail)),
            })
            .collect();
        let heading = if pointing {
            Text("In your program:", "코드에서:")
        } else {
            Text("Notes:", "참고:")
        };
        if details.is_empty() {
            details
        } else {
            format!("{}\n{details}", style(heading.get(self.lang)).bold())
        }
    }

    fn next_steps(&self, file: Option<&str>) -> String {
        let (lang, id) = (self.lang, self.puzzle.id);
        let lead = if file.is_some() {
            lang.pick("Next:", "다음 단계:")
        } else {
            lang.pick(
                "Next, with the input saved as input.txt:",
                "입력을 input.txt로 저장한 뒤:",
            )
        };
        let file = file.unwrap_or("input.txt");
        let [trace, diff] = lang.pick(
            ["the right rounds", "the first wrong board that you print"],
            ["올바른 진행 과정", "내가 출력한 격자 중 처음 틀린 것"],
        );
        format!(
            "{}\n  gridjudge solve {id} {file} --trace   # {trace}\n  gridjudge diff {id} {file} log.txt    # {diff}\n",
            style(lead).bold()
        )
    }
}

pub fn points(note: &Note) -> bool {
    note.line.is_some() || note.code == "crash"
}

fn fits(Size { rows, cols }: Size) -> bool {
    rows <= SHOWN_ROWS && cols <= SHOWN_COLS
}

/// The end of a program's output, made safe to print.
fn last_lines(text: &str, count: usize) -> Vec<String> {
    let lines: Vec<&str> = text.trim().lines().collect();
    let skipped = lines.len().saturating_sub(count);
    let safe = |line: &&str| {
        truncate_str(
            &printable(&line.chars().take(2 * LINE_WIDTH).collect::<String>()),
            LINE_WIDTH,
            "…",
        )
        .into_owned()
    };
    (skipped > 0)
        .then(|| "…".into())
        .into_iter()
        .chain(lines[skipped..].iter().map(safe))
        .collect()
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// Writes the input into the current directory, under a name that is not yet taken.
fn save(puzzle: &Puzzle, name: &str, input: &str) -> io::Result<String> {
    let mut file_name = format!("{}-{name}.txt", puzzle.id);
    for copy in 2.. {
        match File::create_new(&file_name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                file_name = format!("{}-{name}-{copy}.txt", puzzle.id)
            }
            file => {
                file?.write_all(input.as_bytes())?;
                break;
            }
        }
    }
    Ok(file_name)
}
