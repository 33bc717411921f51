//! Ends the report of `gridjudge test` with what to do next.
//!
//! The engine's text can be shown anywhere, so it names no file and no command. This module adds
//! those: where a large failing input was saved, and the commands that look at it more closely.

use super::{saved_input, wording};
use crate::drawing::{Layout, indented};
use crate::judge::diff::check_that_it_has_boards;
use crate::judge::engine::Report;
use crate::judge::verdict::Verdict;
use crate::tester::ProgramTest;

/// Returns the last lines of a report. If the counterexample was too large to print, this also
/// saves it to a file.
pub fn suggest_and_save_input(report: &Report, test: &ProgramTest) -> String {
    let Some(counterexample) = &report.counterexample else {
        return String::new();
    };
    let ProgramTest { puzzle, lang, .. } = *test;
    let layout = Layout::of_stdout();
    let mut text = String::new();
    let mut input_file = None;
    if !counterexample.is_printed() {
        if report.verdict == Verdict::Tle {
            text += &layout.paragraph(wording::MORE_TIME.get(lang));
        }
        let saved = saved_input::save(counterexample, puzzle, test.settings.seed, lang);
        text += &saved.explanation;
        input_file = saved.file_name;
    }

    // Comparing the rounds helps only if the logic is at fault.
    if report.has_note("exit-code") || report.has_note("no-answer") {
        return text;
    }
    let heading = match input_file {
        Some(_) => wording::NEXT,
        None => wording::NEXT_AFTER_SAVING,
    };
    let id = puzzle.id;
    let file = input_file.as_deref().unwrap_or("input.txt");
    let trace_purpose = wording::PURPOSE_OF_TRACE.get(lang);
    let diff_purpose = wording::PURPOSE_OF_DIFF.get(lang);
    let mut commands = vec![format!(
        "gridjudge solve {id} {file} --trace   # {trace_purpose}"
    )];
    if check_that_it_has_boards(puzzle).is_ok() {
        commands.push(format!(
            "gridjudge diff {id} {file} log.txt    # {diff_purpose}"
        ));
    }
    let commands = indented(&commands);
    format!("{text}{}\n{commands}", layout.bold(heading.get(lang)))
}
