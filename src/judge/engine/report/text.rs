//! Lays a report out for a person, on about one screen.
//!
//! The text has two halves. `gridjudge test` prints the first as soon as the program has failed.
//!
//! ```text
//! WA  Wrong answer (2×2), after passing 3 of 294 cases     ┐
//! Input:                                                   │
//! …                                                        │ the summary
//! Expected: 9                                              │
//! Output:   8                                              ┘
//! In your program:                 the line at fault       ┐
//! Consistent with: …               or else a condition     │ the explanation
//! Notes:                                                   ┘
//! ```
//!
//! Everything that comes from the program goes through [`printable`], so that it cannot control a
//! terminal.

use console::truncate_str;

use super::{Note, Report, ReportedCounterexample, wording};
use crate::drawing::{Layout, indented};
use crate::grid::Size;
use crate::i18n::{Lang, Text, printable};
use crate::judge::diagnosis::Diagnosis;
use crate::judge::verdict::{Reason, Verdict, last_number};

/// The largest input that is printed.
const MAX_PRINTED_SIZE: Size = Size::new(12, 30);
/// The most lines that are shown from the end of the program's output.
const MAX_OUTPUT_LINES: usize = 3;
/// The most lines that are shown from the end of the program's standard error.
const MAX_STDERR_LINES: usize = 6;
/// The most lines that are shown from the start of a compiler's messages.
const MAX_COMPILER_LINES: usize = 20;
/// The most terminal columns that one of those lines may fill.
const MAX_LINE_WIDTH: usize = 90;
/// The most characters that are shown of the last number in the output.
const MAX_NUMBER_LENGTH: usize = 24;

/// Writes the text of one report. Each method returns whole lines, or an empty string.
pub struct ReportText<'a> {
    report: &'a Report,
    lang: Lang,
    layout: Layout,
}

impl<'a> ReportText<'a> {
    pub fn new(report: &'a Report, lang: Lang, layout: Layout) -> Self {
        Self {
            report,
            lang,
            layout,
        }
    }

    pub fn whole(&self) -> String {
        self.summary() + &self.explanation()
    }

    /// The verdict, the failing input, its answer, and what the program did.
    pub fn summary(&self) -> String {
        let Some(counterexample) = &self.report.counterexample else {
            return self.headline();
        };
        let input = if counterexample.is_printed() {
            self.section(wording::INPUT, &format!("{}\n", counterexample.input))
        } else {
            format!("{}\n", wording::INPUT_TOO_LARGE.get(self.lang))
        };
        [
            self.headline(),
            input,
            self.labelled(wording::EXPECTED, &counterexample.expected.to_string()),
            self.output(&counterexample.output),
            self.last_number(&counterexample.output),
            self.bad_exit(counterexample),
        ]
        .concat()
    }

    /// All that is known of the cause, the most specific first.
    pub fn explanation(&self) -> String {
        [
            self.usage(),
            self.stderr(),
            self.advice_on_output(),
            self.notes(wording::IN_YOUR_PROGRAM, Note::points_into_program),
            self.likely_cause(),
            self.notes(wording::NOTES, |note| !note.points_into_program()),
        ]
        .concat()
    }

    /// The first line, which starts with the verdict in colour.
    fn headline(&self) -> String {
        let Self { report, lang, .. } = *self;
        let summary = match report.verdict {
            _ if report.had_help && report.failure.is_some() => {
                format!(
                    "{} {}",
                    wording::FAILS_EVEN_WITH_HELP.get(lang),
                    wording::failed(report, lang)
                )
            }
            _ if report.had_help => wording::RIGHT_BUT_NOT_ACCEPTED.get(lang).into(),
            Verdict::Ac => wording::passed(report, lang),
            Verdict::Skip => wording::not_fully_tested(report, lang),
            Verdict::Ce => wording::DOES_NOT_COMPILE.get(lang).into(),
            _ => wording::failed(report, lang),
        };
        let style = match report.verdict {
            Verdict::Ac => self.layout.style().bold().green(),
            Verdict::Skip => self.layout.style().bold().yellow(),
            _ => self.layout.style().bold().red(),
        };
        format!("{}  {summary}\n", style.apply_to(report.verdict.name()))
    }

    /// Shows the time and the memory, unless the program has something more serious to mend.
    fn usage(&self) -> String {
        let sentences = wording::usage(self.report, self.lang);
        if sentences.is_empty()
            || matches!(
                self.report.verdict,
                Verdict::Wa | Verdict::Rte | Verdict::Ce
            )
        {
            return String::new();
        }
        format!("{}\n", sentences.join(" "))
    }

    /// Shows the end of what the program printed.
    fn output(&self, output: &str) -> String {
        match last_lines(output, MAX_OUTPUT_LINES).as_slice() {
            [] => self.labelled(wording::OUTPUT, wording::NO_OUTPUT.get(self.lang)),
            [line] => self.labelled(wording::OUTPUT, line),
            lines => self.section(wording::OUTPUT, &indented(lines)),
        }
    }

    /// Shows which number was taken for the answer, if the program printed more than one thing.
    fn last_number(&self, output: &str) -> String {
        match last_number(output) {
            Some(number)
                if self.report.reason == Some(Reason::ExtraOutput)
                    && !self.report.has_note("no-answer") =>
            {
                self.labelled(
                    wording::LAST_NUMBER,
                    &format!("{number:.MAX_NUMBER_LENGTH$}"),
                )
            }
            _ => String::new(),
        }
    }

    /// Shows the signal or the exit code of a program that crashed.
    fn bad_exit(&self, counterexample: &ReportedCounterexample) -> String {
        match (counterexample.signal, counterexample.exit_code) {
            _ if self.report.failure != Some(Verdict::Rte) => String::new(),
            (Some(signal @ 1..), _) => self.labelled(wording::SIGNAL, &signal.to_string()),
            (_, Some(code @ 1..=255)) => self.labelled(wording::EXIT_CODE, &code.to_string()),
            // Windows has larger codes, which its documentation lists in hexadecimal.
            (_, Some(code @ 256..)) => self.labelled(wording::EXIT_CODE, &format!("{code:#X}")),
            _ => String::new(),
        }
    }

    /// Shows a compiler's first messages, or the last words of a crash whose line is not known.
    fn stderr(&self) -> String {
        let stderr = self.report.stderr.as_deref().unwrap_or_default();
        let locates_crash = |note: &Note| note.code == "crash" && note.line.is_some();
        match self.report.failure.unwrap_or(self.report.verdict) {
            Verdict::Ce => {
                let first_lines = stderr.lines().take(MAX_COMPILER_LINES);
                indented(&Vec::from_iter(first_lines.map(printable)))
            }
            Verdict::Rte if !self.report.notes.iter().any(locates_crash) => {
                indented(&last_lines(stderr, MAX_STDERR_LINES))
            }
            _ => String::new(),
        }
    }

    /// Says what is wrong with an output that is not a single integer, unless a note says it.
    fn advice_on_output(&self) -> String {
        let is_about_output = |note: &Note| {
            matches!(
                note.code,
                "debug-output" | "no-answer" | "number-format" | "flooded"
            )
        };
        let is_noted = self.report.notes.iter().any(is_about_output);
        let advice = match self.report.reason {
            Some(Reason::Empty) => wording::USE_STANDARD_OUTPUT,
            Some(Reason::ExtraOutput | Reason::NotANumber) if !is_noted => {
                wording::PRINT_ONE_INTEGER
            }
            _ => return String::new(),
        };
        self.layout.paragraph(advice.get(self.lang))
    }

    /// Shows the known mistakes that fit the outputs, or else the best condition.
    fn likely_cause(&self) -> String {
        match self.report.conditions.first() {
            Some(condition) => self.section(
                wording::WHAT_FAILURES_SHARE,
                &self.layout.paragraph(&condition.text),
            ),
            None => {
                let mistakes = self.report.diagnosis.iter();
                mistakes
                    .map(|found| found.to_text(self.lang, self.layout))
                    .collect()
            }
        }
    }

    /// Shows the notes that `is_wanted` accepts under a heading, if there are any.
    fn notes(&self, heading: Text, is_wanted: fn(&Note) -> bool) -> String {
        let notes = self.report.notes.iter().filter(|note| is_wanted(note));
        let body: String = notes.map(|note| self.note(note)).collect();
        if body.is_empty() {
            return String::new();
        }
        self.section(heading, &body)
    }

    /// Wraps a note's sentence. The lines after it are a quotation, and are shown as they are.
    fn note(&self, note: &Note) -> String {
        let detail = printable(&note.detail);
        let mut lines = detail.lines();
        let mut text = self.layout.paragraph(lines.next().unwrap_or_default());
        for quoted in lines {
            text += &format!("    {}\n", self.layout.style().yellow().apply_to(quoted));
        }
        text
    }

    /// One line that has a bold label and then a value.
    fn labelled(&self, label: Text, value: &str) -> String {
        format!("{} {value}\n", self.layout.bold(label.get(self.lang)))
    }

    /// A bold heading on a line of its own, and then the lines of `body`.
    fn section(&self, heading: Text, body: &str) -> String {
        format!("{}\n{body}", self.layout.bold(heading.get(self.lang)))
    }
}

impl ReportedCounterexample {
    /// Whether the report's text holds the input.
    pub fn is_printed(&self) -> bool {
        is_printable(self.size)
    }
}

/// Whether an input of this size is small enough to print in a report.
pub fn is_printable(size: Size) -> bool {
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
    for line in &lines[omitted..] {
        shown.push(truncate_str(&printable(line), MAX_LINE_WIDTH, "…").into_owned());
    }
    shown
}

impl Diagnosis {
    /// Names the mistake for a person, with its hint below it.
    pub fn to_text(&self, lang: Lang, layout: Layout) -> String {
        let lead = layout.bold(lang.pick("Consistent with:", "일치하는 실수:"));
        let hint = layout.paragraph(self.hint);
        format!("{lead} {} ({})\n{hint}", self.title, self.mistake)
    }
}
