//! Chooses the notes of a report, which are its remarks besides the verdict and the cause.
//!
//! Each method of [`NoteWriter`] looks at the runs for one thing, and adds a note if it finds it.
//! The words are in `note_wording`.

use serde::Serialize;
use utoipa::ToSchema;

use super::crash::Crash;
use super::text::is_printable;
use super::{LocalKnowledge, note_wording as words};
use crate::error::Result;
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::engine::counterexample::MAX_HANG_CELLS;
use crate::judge::engine::run::{Failure, FormatFlaw, JudgedRun, RunOutcome, SkipReason};
use crate::judge::engine::state::{TestState, read_input};
use crate::judge::engine::{Engine, FindingKind, Origin, Reveal, RunEnding, Runtime};
use crate::judge::verdict::{NUMBER_FORMAT_ADVICE, check, number_in};
use crate::work::Cancel;

/// The most characters that are quoted of a line. Only generated code has longer lines.
const MAX_QUOTED: usize = 1000;

/// One remark in a report.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Note {
    /// Such as `debug-output`, `crash`, `slow` or `untested`. Later releases may add more.
    pub code: &'static str,
    /// The remark in words. Any lines after the first are a quotation, of code or of an input.
    pub detail: String,
    /// The line of the source that the note is about, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub line: Option<usize>,
}

impl Note {
    /// Whether the note is about a fault in the code: it names a line, or explains a crash or a missing answer.
    pub fn points_into_program(&self) -> bool {
        self.line.is_some() || matches!(self.code, "crash" | "exit-code" | "no-answer")
    }
}

/// Lists the notes of a report. `skipped` is the number of inputs that were not tested.
pub fn notes(
    engine: &Engine,
    local: &LocalKnowledge,
    skipped: usize,
    lang: Lang,
    cancel: &Cancel,
) -> Result<Vec<Note>> {
    let state = &engine.state;
    let mut writer = NoteWriter {
        engine,
        state,
        local,
        lang,
        notes: Vec::new(),
    };
    writer.visual_studio();
    if state.compiler_output.is_some() {
        return Ok(writer.notes);
    }
    // These notes say why the program fails, so a site can ask to be without them.
    let gives_hints = state.settings.reveal == Reveal::All || state.counterexample.is_none();
    if gives_hints {
        writer.bad_access_or_crash();
        writer.bad_exit_code(cancel)?;
    }
    writer.refusal();
    writer.file_use();
    writer.output_format();
    if gives_hints {
        writer.varying_output();
        writer.time();
        writer.memory();
        writer.other_fault();
    }
    writer.own_case();
    writer.portability();
    writer.skipped_inputs(skipped);
    Ok(writer.notes)
}

struct NoteWriter<'a> {
    engine: &'a Engine,
    state: &'a TestState,
    local: &'a LocalKnowledge<'a>,
    lang: Lang,
    notes: Vec<Note>,
}

impl NoteWriter<'_> {
    /// Names the line at fault. A bad access is the better answer, because a crash comes later.
    fn bad_access_or_crash(&mut self) {
        let lang = self.lang;
        let crash_of = |failed| Crash::of(self.engine, failed, lang);
        if let Some(fault) = &self.local.sanitizer_fault {
            let what = words::on_input(fault.what.get(lang), fault.other_input, lang);
            self.add_at("bad-access", &what, Some(fault.line));
        } else if let Some(finding) = self.state.findings_of(FindingKind::BadIndex).next() {
            let what = words::bad_index(finding.detail.as_deref(), lang);
            self.add_at("bad-access", &what, finding.line);
        } else if let Some(crash) = self.state.counterexample.as_ref().and_then(crash_of) {
            self.add_at("crash", &crash.cause, crash.line);
        } else if let Some(other) = &self.state.other_fault
            && let Some(crash) = crash_of(other)
        {
            let what = words::on_input(&crash.cause, Some(other.size), lang);
            self.add_at("crash", &what, crash.line);
        }
    }

    /// Says so if the program's only trouble on the counterexample is its exit code.
    fn bad_exit_code(&mut self, cancel: &Cancel) -> Result<()> {
        let Some(shown) = &self.state.counterexample else {
            return Ok(());
        };
        let puzzle = self.engine.puzzle;
        if shown.failure == Failure::Crashed
            && shown.exit_code > Some(0)
            && Crash::of(self.engine, shown, self.lang).is_none()
        {
            let answer = puzzle.score(&read_input(puzzle, &shown.text)?.grid, cancel)?;
            if check(&shown.output, answer).is_ok() {
                self.add_text("exit-code", words::BAD_EXIT_CODE);
            }
        }
        Ok(())
    }

    /// Names the standard functions, if the source has one that only Visual Studio knows.
    fn visual_studio(&mut self) {
        let compiler_output = self.state.compiler_output.as_deref().unwrap_or_default();
        let finding = self.state.findings_of(FindingKind::VisualStudio).next();
        if finding.is_some() || compiler_output.contains("scanf_s") {
            self.add_at(
                "visual-studio",
                words::VISUAL_STUDIO.get(self.lang),
                finding.and_then(|finding| finding.line),
            );
        }
    }

    fn refusal(&mut self) {
        let shown = self.state.counterexample.as_ref();
        if let Some(refusal) = shown.and_then(|shown| shown.refusal) {
            self.add("sandbox", words::refused(refusal, self.lang));
        }
    }

    fn file_use(&mut self) {
        let state = self.state;
        let is_otherwise_right = state.counterexample.is_none();
        for (kind, code, what) in [
            (FindingKind::ReadsFile, "reads-file", words::READS_FILE),
            (FindingKind::WritesFile, "writes-file", words::WRITES_FILE),
        ] {
            for finding in state.findings_of(kind) {
                let detail = words::file_use(what, is_otherwise_right, self.lang);
                self.add_at(code, &detail, finding.line);
            }
        }
        if self.has_finding(FindingKind::IgnoresStdin) {
            self.add_text("reads-file", words::IGNORES_STDIN);
        }
    }

    fn output_format(&mut self) {
        let state = self.state;
        let has = |flaw| state.runs.iter().any(|run| run.format_flaw == Some(flaw));
        if state.prints_no_answer() {
            self.add_text("no-answer", words::NO_ANSWER);
        } else if has(FormatFlaw::ExtraOutput) || has(FormatFlaw::EndsWithRow) {
            let is_ever_wrong = self.smallest_failure(Failure::WrongNumber).is_some();
            self.add(
                "debug-output",
                words::debug_output(is_ever_wrong, self.lang),
            );
        }
        if has(FormatFlaw::MisspeltNumber) {
            self.add_text("number-format", NUMBER_FORMAT_ADVICE);
        }
        if has(FormatFlaw::BigInt) {
            self.add_text("number-format", words::BIG_INT);
        }
        let mut failures = state.counterexample.iter().map(|shown| shown.failure);
        if failures.any(|failure| failure == Failure::Flooded) {
            self.add_text("flooded", words::FLOODED);
        }
    }

    fn varying_output(&mut self) {
        if self.state.variations().next().is_some() {
            self.add_text("varies", words::VARIES);
        }
    }

    /// Says why the program ran out of time.
    fn time(&mut self) {
        let lang = self.lang;
        let is_cpython = self.state.settings.runner.runtime == Some(Runtime::Cpython);
        if let Some(why) = self.why_it_does_not_exit() {
            self.add_text("no-exit", why);
        } else if let Some(size) = self.smallest_failure(Failure::TimedOut) {
            let was_stopped = |run: &JudgedRun| run.size == size && run.outcome.was_stopped();
            let advice =
                if size.cells() <= MAX_HANG_CELLS && self.state.runs.iter().any(was_stopped) {
                    words::ENDLESS_LOOP.get(lang).into()
                } else {
                    words::with_pypy(words::TOO_SLOW.get(lang), is_cpython, lang)
                };
            let detail = words::timed_out(size, &advice, lang);
            self.add("slow", self.after_right_answers(&detail));
        }
    }

    /// What a program was doing when it timed out, if that was not work on the answer.
    fn why_it_does_not_exit(&self) -> Option<Text> {
        let shown = self.state.counterexample.as_ref()?;
        if shown.failure != Failure::TimedOut || shown.ending == RunEnding::Exited {
            None
        } else if number_in(&shown.output).is_ok() {
            Some(words::PRINTS_BUT_DOES_NOT_EXIT)
        } else {
            (shown.ending == RunEnding::Stalled).then_some(words::WAITS)
        }
    }

    fn memory(&mut self) {
        if let Some(size) = self.smallest_failure(Failure::OutOfMemory) {
            let detail = words::out_of_memory(size, self.lang);
            self.add("memory", self.after_right_answers(&detail));
        }
    }

    fn other_fault(&mut self) {
        if let Some(other) = &self.state.other_fault {
            let mut detail = words::other_fault(other.failure, other.size, self.lang);
            if is_printable(other.size) {
                detail = format!("{detail}\n{}", other.text.trim_end());
            }
            self.add("other-failures", detail);
        }
    }

    /// Says which of the client's own cases fails, and whether the contest would allow it.
    fn own_case(&mut self) {
        let Some(shown) = &self.state.counterexample else {
            return;
        };
        let mut runs = self.state.runs.iter();
        if runs.any(|run| run.id == shown.id && !run.is_within_contest) {
            self.add_text("outside-contest-limits", words::OUTSIDE_CONTEST);
        }
        if let Origin::Own(index) = shown.found_on
            && let Some(name) = self.local.own_case_names.get(usize::from(index))
        {
            self.add("own-case", words::fails_on_file(name, self.lang));
        }
    }

    fn portability(&mut self) {
        if self.has_finding(FindingKind::NotPortable) {
            self.add_text("not-portable", words::NOT_PORTABLE);
        }
    }

    /// Says why inputs were skipped, and that a pass is therefore not certain.
    fn skipped_inputs(&mut self, count: usize) {
        let state = self.state;
        let too_deep = match state.settings.runner.runtime {
            Some(Runtime::Node) => words::SKIPPED_FOR_NODE_STACK,
            _ => words::SKIPPED_FOR_STACK,
        };
        for (reason, why) in [
            (SkipReason::SmallStack, too_deep),
            (SkipReason::LittleMemory, words::SKIPPED_FOR_MEMORY),
            (SkipReason::LittleTime, words::SKIPPED_FOR_TIME),
            (SkipReason::RoughMeasure, words::SKIPPED_FOR_MEASURE),
        ] {
            if state
                .runs
                .iter()
                .any(|run| run.outcome == RunOutcome::Skipped(reason))
            {
                self.add_text("skipped", why);
            }
        }
        if let Some(finding) = state.findings_of(FindingKind::MissingFeature).next() {
            let feature = finding.detail.as_deref().unwrap_or_default();
            self.add("skipped", words::skipped_for_feature(feature, self.lang));
        }
        if self.has_finding(FindingKind::UnmeasuredMemory) && state.counterexample.is_none() {
            self.add_text("unmeasured", words::UNMEASURED_MEMORY);
        }
        if count > 0 && state.counterexample.is_none() {
            self.add("untested", words::untested(count, self.lang));
        }
    }

    /// The size of the smallest input on which the program failed in this way. A timeout on a
    /// derived input does not count, because such an input gets little time.
    fn smallest_failure(&self, failure: Failure) -> Option<Size> {
        let state = self.state;
        if let Some(shown) = state
            .counterexample
            .as_ref()
            .filter(|shown| shown.failure == failure)
        {
            return Some(shown.size);
        }
        let counts = |run: &&JudgedRun| {
            (run.failure() == Some(failure) || run.excess == Some(failure))
                && (run.origin.is_case() || failure.is_fault())
        };
        let sizes = state.runs.iter().filter(counts).map(|run| run.size);
        sizes.min_by_key(|size| size.cells())
    }

    /// Starts a note with the good news, if the program's only trouble is time or memory.
    fn after_right_answers(&self, detail: &str) -> String {
        let runs = self.state.first_runs();
        let right = runs.filter(|run| run.outcome == RunOutcome::Right).count();
        if right > 0 && self.engine.fault().is_none() {
            format!("{} {detail}", words::all_answers_right(right, self.lang))
        } else {
            detail.into()
        }
    }

    fn has_finding(&self, kind: FindingKind) -> bool {
        self.state.findings_of(kind).next().is_some()
    }

    fn add(&mut self, code: &'static str, detail: String) {
        let line = None;
        self.notes.push(Note { code, detail, line });
    }

    fn add_text(&mut self, code: &'static str, text: Text) {
        self.add(code, text.get(self.lang).into());
    }

    /// Adds a note that starts with its line's number, and quotes the line if the source is at hand.
    fn add_at(&mut self, code: &'static str, what: &str, line: Option<usize>) {
        let mut detail = String::from(what);
        if let Some(number) = line {
            detail = words::at_line(number, what, self.lang);
            let mut lines = self.local.source.unwrap_or_default().lines();
            if let Some(quoted) = number.checked_sub(1).and_then(|index| lines.nth(index)) {
                detail += &format!("\n{:.MAX_QUOTED$}", quoted.trim());
            }
        }
        self.notes.push(Note { code, detail, line });
    }
}
