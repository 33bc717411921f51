//! Lays out the result of `gridjudge test` for a person, on about one screen.
//!
//! The report of a failure has these parts, and leaves out any that would be empty:
//!
//! 1. The verdict, and how many cases passed before the failure.
//! 2. The counterexample, its right answer, and what the program printed.
//! 3. How the program ended, or advice on the form of its output.
//! 4. The notes that point into the program, such as the line of a crash.
//! 5. The known mistakes that fit. If there is none, what the failures have in common.
//! 6. The other notes.
//! 7. The commands to try next.
//!
//! Everything that comes from the program goes through [`printable`], so that it cannot control the
//! terminal.

use std::process::ExitStatus;
use std::time::Duration;

use console::{StyledObject, style, truncate_str};

use super::{saved_input, wording};
use crate::cli::draw::{self, printable, wrapped};
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::engine::{Note, Report, ReportedCounterexample};
use crate::judge::verdict::{Reason, Verdict, last_number};
use crate::puzzles::Puzzle;
use crate::tester::{ProcessEnding, ProcessResult, ProgramTest, TestResult};

/// The largest counterexample that is printed. A larger one is saved to a file.
const MAX_PRINTED_SIZE: Size = Size::new(12, 30);
/// The most lines that are shown from the end of the program's output.
const MAX_OUTPUT_LINES: usize = 3;
/// The most lines that are shown from the end of the program's standard error.
const MAX_STDERR_LINES: usize = 6;
/// The most terminal columns that one of those lines may fill.
const MAX_LINE_WIDTH: usize = 90;
/// The most characters that are shown of the last number in the output.
const MAX_NUMBER_LENGTH: usize = 24;

/// Writes the report of one test. Each method returns whole lines, or an empty string.
pub struct ReportPrinter<'a> {
    report: &'a Report,
    /// The program's run on the counterexample, if there is one.
    failed_run: Option<&'a ProcessResult>,
    puzzle: &'static Puzzle,
    seed: u64,
    time_limit: Duration,
    lang: Lang,
}

impl<'a> ReportPrinter<'a> {
    pub fn new(test: &ProgramTest, result: &'a TestResult) -> Self {
        Self {
            report: &result.report,
            failed_run: result.counterexample_run.as_ref(),
            puzzle: test.puzzle,
            seed: test.seed,
            time_limit: test.time_limit,
            lang: test.lang,
        }
    }

    /// Returns the whole report. If the counterexample is large, this also saves it to a file.
    pub fn render_and_save_input(&self) -> String {
        match (&self.report.counterexample, self.failed_run) {
            (Some(counterexample), Some(run)) => self.failure(counterexample, run),
            _ => self.without_counterexample(),
        }
    }

    /// The report when every answer was right. The verdict can still be `WA`, for example if the
    /// program reads its input from a file.
    fn without_counterexample(&self) -> String {
        let headline = if self.report.verdict == Verdict::Ac {
            let suite = self.puzzle.suite.len();
            let summary = wording::passed_all(suite, self.report.total - suite, self.lang);
            headline(Verdict::Ac, &summary)
        } else {
            headline(Verdict::Wa, wording::RIGHT_BUT_NOT_ACCEPTED.get(self.lang))
        };
        headline + &self.program_notes() + &self.other_notes()
    }

    fn failure(&self, counterexample: &ReportedCounterexample, run: &ProcessResult) -> String {
        let summary = wording::failed(self.report, counterexample.size, self.time_limit, self.lang);
        let mut text = headline(self.report.verdict, &summary);

        let mut input_file = None;
        if is_small_enough_to_print(counterexample.size) {
            text += &self.section(wording::INPUT, &counterexample.input);
            text.push('\n');
        } else {
            let saved = saved_input::save(counterexample, self.puzzle, self.seed, self.lang);
            text += &saved.explanation;
            input_file = saved.file_name;
        }

        text += &self.labelled(wording::EXPECTED, &counterexample.expected.to_string());
        text += &self.output(run);
        text += &self.last_number(&counterexample.output);
        text += &match run.ending {
            ProcessEnding::Exited(status) if !status.success() => self.bad_exit(status, run),
            _ => self.advice_on_output(run),
        };
        text += &self.program_notes();
        text += &self.likely_cause();
        text += &self.other_notes();
        text + &self.next_steps(input_file.as_deref())
    }

    /// Shows the end of what the program printed.
    fn output(&self, run: &ProcessResult) -> String {
        match last_lines(run.output(), MAX_OUTPUT_LINES).as_slice() {
            [] => self.labelled(wording::OUTPUT, wording::NO_OUTPUT.get(self.lang)),
            [line] => self.labelled(wording::OUTPUT, line),
            lines => self.section(wording::OUTPUT, &indented(lines)),
        }
    }

    /// Shows which number was taken for the answer, if the program printed more than one thing.
    fn last_number(&self, output: &str) -> String {
        match last_number(output) {
            Some(number) if self.report.reason == Some(Reason::ExtraOutput) => {
                let shortened = format!("{number:.MAX_NUMBER_LENGTH$}");
                self.labelled(wording::LAST_NUMBER, &shortened)
            }
            _ => String::new(),
        }
    }

    /// Shows the status of a program that crashed. It adds the end of standard error, unless a note
    /// already names the line of the crash.
    fn bad_exit(&self, status: ExitStatus, run: &ProcessResult) -> String {
        let mut text = self.labelled(wording::EXIT_STATUS, &status.to_string());
        let locates_crash = |note: &Note| note.code == "crash" && note.line.is_some();
        if !self.report.notes.iter().any(locates_crash) {
            text += &indented(&last_lines(&run.stderr, MAX_STDERR_LINES));
        }
        text
    }

    /// Says what is wrong with an output that is not a single integer.
    fn advice_on_output(&self, run: &ProcessResult) -> String {
        // These two notes say the same as `PRINT_ONE_INTEGER`, so that is shown only without them.
        let notes = &self.report.notes;
        let is_about_format = |note: &Note| matches!(note.code, "debug-output" | "number-format");
        let has_format_note = notes.iter().any(is_about_format);
        let advice = match (run.ending, self.report.reason) {
            (ProcessEnding::PrintedTooMuch, _) => wording::PRINTED_TOO_MUCH,
            (_, Some(Reason::Empty)) => wording::USE_STANDARD_OUTPUT,
            (_, Some(Reason::ExtraOutput | Reason::NotANumber)) if !has_format_note => {
                wording::PRINT_ONE_INTEGER
            }
            _ => return String::new(),
        };
        wrapped(advice.get(self.lang))
    }

    /// Shows the known mistakes that fit the outputs, or else what all the failures share.
    fn likely_cause(&self) -> String {
        if !self.report.diagnosis.is_empty() {
            draw::diagnosis(&self.report.diagnosis, self.lang)
        } else if let Some(condition) = self.report.conditions.first() {
            self.section(wording::WHAT_FAILURES_SHARE, &wrapped(&condition.text))
        } else {
            String::new()
        }
    }

    fn program_notes(&self) -> String {
        self.notes(wording::IN_YOUR_PROGRAM, points_into_program)
    }

    fn other_notes(&self) -> String {
        self.notes(wording::NOTES, |note| !points_into_program(note))
    }

    /// Shows the notes that `is_wanted` accepts under a heading, if there are any.
    fn notes(&self, heading: Text, is_wanted: fn(&Note) -> bool) -> String {
        let notes = self.report.notes.iter().filter(|note| is_wanted(note));
        let body: String = notes.map(render_note).collect();
        if body.is_empty() {
            return String::new();
        }
        self.section(heading, &body)
    }

    /// Suggests two commands. `input_file` is the file that the counterexample was saved in.
    fn next_steps(&self, input_file: Option<&str>) -> String {
        let heading = match input_file {
            Some(_) => wording::NEXT,
            None => wording::NEXT_AFTER_SAVING,
        };
        let id = self.puzzle.id;
        let file = input_file.unwrap_or("input.txt");
        let trace_purpose = wording::PURPOSE_OF_TRACE.get(self.lang);
        let diff_purpose = wording::PURPOSE_OF_DIFF.get(self.lang);
        let commands = [
            format!("gridjudge solve {id} {file} --trace   # {trace_purpose}"),
            format!("gridjudge diff {id} {file} log.txt    # {diff_purpose}"),
        ];
        self.section(heading, &indented(&commands))
    }

    /// One line that has a bold label and then a value.
    fn labelled(&self, label: Text, value: &str) -> String {
        format!("{} {value}\n", self.bold(label))
    }

    /// A bold heading on a line of its own, and then the lines of `body`.
    fn section(&self, heading: Text, body: &str) -> String {
        format!("{}\n{body}", self.bold(heading))
    }

    fn bold(&self, text: Text) -> StyledObject<&'static str> {
        style(text.get(self.lang)).bold()
    }
}

/// Whether a note is about a fault in the program's code: it names a line, or it explains a crash.
pub fn points_into_program(note: &Note) -> bool {
    note.line.is_some() || note.code == "crash"
}

/// The first line of a report, which starts with the verdict in green or red.
fn headline(verdict: Verdict, summary: &str) -> String {
    let name = style(verdict.name()).bold();
    let name = match verdict {
        Verdict::Ac => name.green(),
        _ => name.red(),
    };
    format!("{name}  {summary}\n")
}

/// Wraps a note's sentence. A second line in the note is a quotation from the source, and is shown
/// in colour and without wrapping.
fn render_note(note: &Note) -> String {
    let detail = printable(&note.detail);
    match detail.split_once('\n') {
        Some((sentence, code)) => format!("{}    {}\n", wrapped(sentence), style(code).yellow()),
        None => wrapped(&detail),
    }
}

fn is_small_enough_to_print(size: Size) -> bool {
    size.rows <= MAX_PRINTED_SIZE.rows && size.cols <= MAX_PRINTED_SIZE.cols
}

/// Returns the last `count` lines of a program's output, safe to print. If there are more lines, it
/// puts a line with `…` first.
fn last_lines(output: &str, count: usize) -> Vec<String> {
    let lines: Vec<&str> = output.trim().lines().collect();
    let omitted = lines.len().saturating_sub(count);
    let mut shown = Vec::new();
    if omitted > 0 {
        shown.push("…".into());
    }
    shown.extend(lines[omitted..].iter().map(|line| printable_line(line)));
    shown
}

/// Escapes a line's control characters, and cuts the line to [`MAX_LINE_WIDTH`].
fn printable_line(line: &str) -> String {
    // A line can be a megabyte long, so only a generous start of it is escaped and measured.
    let start: String = line.chars().take(2 * MAX_LINE_WIDTH).collect();
    truncate_str(&printable(&start), MAX_LINE_WIDTH, "…").into_owned()
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}
