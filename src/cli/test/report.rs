//! The result of `gridjudge test` on one screen.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use console::{style, truncate_str};

use crate::cli::draw::{self, printable, wrapped};
use crate::input::Input;
use crate::judge::verdict::{Reason, Verdict, check};
use crate::lang::{Lang, Text};
use crate::puzzles::Puzzle;
use crate::tester::{Attempt, Ending, Findings, Origin};

/// The largest input that is printed and not saved.
const SHOWN_ROWS: usize = 12;
const SHOWN_COLS: usize = 30;
const LINE_WIDTH: usize = 90;

pub struct Report<'a> {
    pub puzzle: &'a Puzzle,
    pub findings: &'a Findings,
    pub time_limit: Duration,
    pub lang: Lang,
}

impl Report<'_> {
    pub fn write(&self) -> String {
        match &self.findings.failure {
            None => self.success(),
            Some((failure, origin)) => self.failure(failure, origin),
        }
    }

    fn success(&self) -> String {
        let (suite, random) = (self.findings.suite_cases, self.findings.total - self.findings.suite_cases);
        let summary = self.lang.pick(
            format!("Passed all {suite} suite cases and {random} random ones."),
            format!("테스트 세트 {suite}개와 무작위 케이스 {random}개를 모두 통과했습니다."),
        );
        let mut text = format!("{}  {summary}\n", style("AC").green().bold());
        if let Some((elapsed, origin)) =
            self.findings.slowest.as_ref().filter(|(elapsed, _)| *elapsed > self.puzzle.time_limit)
        {
            let (seconds, limit, name) =
                (elapsed.as_secs_f64(), self.puzzle.time_limit.as_secs(), name(origin));
            text += &wrapped(&self.lang.pick(
                format!("It took {seconds:.1} s on {name}, slower than the contest's own limit of {limit} s. Judges often allow more for Python and Java."),
                format!("{name}에서 {seconds:.1}초가 걸려 대회의 제한인 {limit}초보다 느립니다. Python과 Java에는 시간을 더 주는 채점기가 많습니다."),
            ));
        }
        text
    }

    fn failure(&self, found: &Attempt, origin: &Origin) -> String {
        let lang = self.lang;
        let shrunk = self.findings.shrunk.as_ref();
        let shown = shrunk.filter(|shrunk| fits(&shrunk.input)).unwrap_or(found);
        let mut text = self.headline(found.verdict, origin);

        let mut file = None;
        if fits(&shown.input) {
            text += &format!("{}\n{}\n", style(lang.pick("Input:", "입력:")).bold(), shown.input.to_text());
        } else {
            file = save(self.puzzle, &origin.name, &found.input).ok();
            text += &self.large_input(file.as_deref(), origin, found, shrunk);
        }
        text += &format!("{} {}\n", style(lang.pick("Expected:", "정답:")).bold(), shown.expected);
        text += &self.output(shown);
        text += &self.explanation(shown, origin);
        text += &draw::diagnosis(&self.findings.diagnosis, lang);
        text + &self.next_steps(file.as_deref())
    }

    fn headline(&self, verdict: Verdict, origin: &Origin) -> String {
        let limit = self.time_limit.as_secs_f64();
        let (label, what) = match verdict {
            Verdict::Tle => (
                "TLE",
                self.lang
                    .pick(format!("No answer within {limit} s"), format!("{limit}초 안에 끝나지 않았습니다")),
            ),
            Verdict::Rte => ("RTE", self.lang.pick("Crashed", "실행 중 오류가 났습니다").into()),
            Verdict::Ac | Verdict::Wa => ("WA", self.lang.pick("Wrong answer", "틀렸습니다").into()),
        };
        let (number, total, name) = (self.findings.passed + 1, self.findings.total, name(origin));
        let place = self.lang.pick(
            format!(" on case {number} of {total}, {name}"),
            format!(": {total}개 중 {number}번째 케이스 {name}"),
        );
        format!("{}  {what}{place}\n", style(label).red().bold())
    }

    fn large_input(
        &self,
        file: Option<&str>,
        origin: &Origin,
        found: &Attempt,
        shrunk: Option<&Attempt>,
    ) -> String {
        let lang = self.lang;
        let mut text = match file {
            Some(file) => lang.pick(
                format!("The input is saved in {file}. This rebuilds it:\n"),
                format!("입력을 {file}에 저장했습니다. 다시 만드는 명령:\n"),
            ),
            None => lang
                .pick(
                    "The input could not be saved here. This rebuilds it:\n",
                    "입력을 여기에 저장하지 못했습니다. 다시 만드는 명령:\n",
                )
                .into(),
        };
        text += &format!("  gridjudge generate {} {}\n", self.puzzle.id, origin.flags);
        let smaller =
            shrunk.filter(|shrunk| shrunk.input.grid.cells().len() < found.input.grid.cells().len());
        if let Some((smaller, Ok(file))) =
            smaller.map(|smaller| (smaller, save(self.puzzle, "shrunk", &smaller.input)))
        {
            let (rows, cols, expected) =
                (smaller.input.grid.rows(), smaller.input.grid.cols(), smaller.expected);
            text += &lang.pick(
                format!("It also fails on the {rows}×{cols} input in {file}, whose answer is {expected}.\n"),
                format!("{file}의 {rows}×{cols} 입력(정답 {expected})에서도 실패합니다.\n"),
            );
        }
        text
    }

    fn output(&self, attempt: &Attempt) -> String {
        let label = style(self.lang.pick("Output:  ", "출력:")).bold();
        match last_lines(&attempt.run.stdout, 3).as_slice() {
            [] => format!("{label} {}\n", self.lang.pick("(nothing)", "(없음)")),
            [line] => format!("{label} {line}\n"),
            lines => format!("{label}\n{}", indented(lines)),
        }
    }

    fn explanation(&self, Attempt { expected, run, input, .. }: &Attempt, origin: &Origin) -> String {
        let lang = self.lang;
        let last_token_is_right = run.stdout.split_whitespace().next_back() == Some(&expected.to_string());
        let advice = match (run.ending, check(&run.stdout, *expected)) {
            (Ending::Exited(status), _) if !status.success() => {
                return format!(
                    "{} {status}\n{}",
                    style(lang.pick("It ended with", "종료 상태:")).bold(),
                    indented(&last_lines(&run.stderr, 6))
                );
            }
            (Ending::TimedOut, _) => {
                let meaning = if input.grid.cells().len() <= 100 { ENDLESS_LOOP } else { TOO_SLOW };
                return wrapped(&format!("{} {}", origin.about.get(lang), meaning.get(lang)));
            }
            (Ending::PrintedTooMuch, _) => Text(
                "It printed over 1 MiB and was stopped. Look for a print inside an endless loop.",
                "1 MiB 넘게 출력해 중단했습니다. 무한 루프 안에 출력문이 없는지 살펴보세요.",
            ),
            (_, Err(Reason::ExtraOutput)) if last_token_is_right => Text(
                "The last number is right, but other output comes before it. Remove the debug prints, or send them to stderr.",
                "마지막 수는 맞지만 그 앞에 다른 출력이 있습니다. 디버그 출력을 지우거나 stderr로 보내세요.",
            ),
            (_, Err(Reason::ExtraOutput | Reason::NotANumber)) => {
                Text("The output must be one integer and nothing else.", "출력은 정수 하나뿐이어야 합니다.")
            }
            (_, Err(Reason::Empty)) => {
                Text("The answer must be printed to standard output.", "답은 표준 출력으로 내보내야 합니다.")
            }
            (_, Err(Reason::WrongNumber) | Ok(())) => return String::new(),
        };
        wrapped(advice.get(lang))
    }

    fn next_steps(&self, file: Option<&str>) -> String {
        let (lang, id) = (self.lang, self.puzzle.id);
        let lead = if file.is_some() {
            lang.pick("Next:", "다음 단계:")
        } else {
            lang.pick("Next, with the input saved as input.txt:", "입력을 input.txt로 저장한 뒤:")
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

const ENDLESS_LOOP: Text = Text(
    "On an input this small, a timeout usually means a loop that never ends: check when it should stop, and that visited cells are marked.",
    "이렇게 작은 입력에서의 시간 초과는 대개 무한 루프입니다. 종료 조건과 방문 표시를 확인하세요.",
);
const TOO_SLOW: Text = Text(
    "On an input this large, a timeout usually means repeated work: a search or a fresh array for every cell, or work for every pair of groups.",
    "이렇게 큰 입력에서의 시간 초과는 대개 반복 작업 때문입니다. 칸마다 탐색하거나 배열을 새로 만들지 않는지, 모든 그룹 쌍을 따로 처리하지 않는지 확인하세요.",
);

fn name(Origin { name, size: (rows, cols), .. }: &Origin) -> String {
    format!("{name} ({rows}×{cols})")
}

fn fits(input: &Input) -> bool {
    input.grid.rows() <= SHOWN_ROWS && input.grid.cols() <= SHOWN_COLS
}

/// The end of a program's output, made safe to print.
fn last_lines(text: &str, count: usize) -> Vec<String> {
    let lines: Vec<&str> = text.trim().lines().collect();
    let skipped = lines.len().saturating_sub(count);
    let safe = |line: &&str| {
        truncate_str(&printable(&line.chars().take(2 * LINE_WIDTH).collect::<String>()), LINE_WIDTH, "…")
            .into_owned()
    };
    (skipped > 0).then(|| "…".into()).into_iter().chain(lines[skipped..].iter().map(safe)).collect()
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// Writes the input into the current directory, under a name that is not yet taken.
fn save(puzzle: &Puzzle, name: &str, input: &Input) -> io::Result<String> {
    let mut file_name = format!("{}-{name}.txt", puzzle.id);
    for copy in 2.. {
        match File::create_new(&file_name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                file_name = format!("{}-{name}-{copy}.txt", puzzle.id)
            }
            file => {
                file?.write_all(input.to_text().as_bytes())?;
                break;
            }
        }
    }
    Ok(file_name)
}
