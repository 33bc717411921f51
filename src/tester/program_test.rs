//! The whole test of one program.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;

use super::data_files::{self, FileUse};
use super::driver::{Driver, RunStatistics};
use super::languages::{self, Builder};
use super::limits::RunLimits;
use super::program::Program;
use super::sanitizers::SanitizerCheck;
use super::source::SourceFile;
use super::{Abort, ProcessResult, Runner, crash, resource_notes};
use crate::i18n::{Lang, Text};
use crate::input::Input;
use crate::judge::engine::{Engine, Note, Origin, Report};
use crate::judge::verdict::Verdict;
use crate::puzzles::Puzzle;

/// For the runs of the example that show how a program takes its input.
const SMOKE_TEST_TIME: Duration = Duration::from_secs(2);
const NOT_PORTABLE: Text = Text(
    "Your compiler accepts this program only with extra flags, so a judge may refuse it. Look for \
     a missing #include, such as <cstring> for memset, or a value in braces that needs a cast.",
    "이 프로그램은 옵션을 더해야만 컴파일되므로 채점기에서는 컴파일 오류가 날 수 있습니다. memset에 \
     필요한 <cstring>처럼 빠진 #include나, 형 변환 없이 중괄호에 넣은 값이 없는지 살펴보세요.",
);
const NEVER_READS: Text = Text(
    "It never read its standard input, which is where a judge puts the input. Look for a line that opens a file such as input.txt, or an input that is written into the code.",
    "표준 입력을 한 번도 읽지 않았습니다. 채점기는 입력을 표준 입력으로 줍니다. input.txt 같은 파일을 여는 줄이나 코드에 직접 적은 입력이 없는지 살펴보세요.",
);

pub struct ProgramTest<'a> {
    pub puzzle: &'static Puzzle,
    pub seed: u64,
    /// The user's inputs, and their files' names.
    pub own: (&'a [Input], &'a [String]),
    /// Whether the whole suite runs, whatever fails.
    pub all: bool,
    pub time_limit: Duration,
    pub lang: Lang,
    pub runner: &'a Runner,
    pub progress: &'a ProgressBar,
}

pub struct TestResult {
    pub report: Report,
    /// The run of the counterexample.
    pub counterexample_run: Option<ProcessResult>,
    /// The most CPU time of a run that exited.
    pub slowest: Option<Duration>,
}

impl ProgramTest<'_> {
    pub fn of_source(&self, path: &Path) -> Result<TestResult, Abort> {
        let (source, lang) = (SourceFile::read(path)?, self.lang);
        self.progress.set_message(lang.pick("building", "빌드 중"));
        let (code, files) = data_files::relocate(&source);
        let builder = Builder::new(&source, code, self.runner, self.puzzle)?;
        let mut built = builder.build()?;
        let smoke_test_limits = self.limits().at_most(SMOKE_TEST_TIME);
        let fed = data_files::feed(
            &built.program,
            &files,
            self.puzzle.example,
            self.runner,
            smoke_test_limits,
        )?;
        let reads = fed.is_some();
        built.program = fed.unwrap_or(built.program);

        let (mut report, statistics) = self.try_program(&built.program)?;
        let is_otherwise_right = report.verdict == Verdict::Ac;
        let mut notes = FileUse {
            files: &files,
            reads,
            written: &statistics.written,
            is_otherwise_right,
        }
        .notes(&source, lang);
        if is_otherwise_right && !notes.is_empty() {
            report.verdict = Verdict::Wa;
        }
        if built.needs_older_gcc() {
            let note = Note::new("not-portable", NOT_PORTABLE.get(lang));
            report.notes.push(note);
        }

        self.progress
            .set_message(lang.pick("checking array bounds", "배열 범위 검사 중"));
        let mut fault = None;
        if let Some(program) = &builder.build_sanitized(&built)? {
            let (file, runner, limits) = (&built.file, self.runner, self.limits());
            let failure = report
                .counterexample
                .as_ref()
                .zip(statistics.counterexample_run.as_ref());
            fault = SanitizerCheck {
                program,
                file,
                source: &source,
                runner,
                limits,
                lang,
            }
            .run(self.puzzle, self.seed, failure)?;
        }
        let crash = || {
            crash::note(
                statistics.counterexample_run.as_ref()?,
                Some(&built.file),
                Some(&source),
                lang,
            )
        };
        if !reads && fault.is_none() {
            notes.extend(self.never_reads(&built.program, &statistics)?);
        }
        notes.splice(..0, fault.or_else(crash));
        Ok(test_result(report, notes, statistics))
    }

    pub fn of_command(&self, words: &[OsString]) -> Result<TestResult, Abort> {
        let program = languages::command(words, self.puzzle.memory_limit_mb);
        let (report, statistics) = self.try_program(&program)?;
        // An interpreter is given the source by name.
        let source = words
            .iter()
            .find_map(|word| SourceFile::read_if_known(Path::new(word)));
        let file = source.as_ref().map(SourceFile::name);
        let crash = statistics
            .counterexample_run
            .as_ref()
            .and_then(|run| crash::note(run, file.as_deref(), source.as_ref(), self.lang));
        let notes = crash
            .into_iter()
            .chain(self.never_reads(&program, &statistics)?)
            .collect();
        Ok(test_result(report, notes, statistics))
    }

    fn limits(&self) -> RunLimits {
        RunLimits {
            cpu: self.time_limit,
            memory: self.puzzle.memory_limit_mb << 20,
        }
    }

    fn try_program(&self, program: &Program) -> Result<(Report, RunStatistics), Abort> {
        let Self {
            puzzle,
            runner,
            lang,
            progress,
            own: (inputs, names),
            ..
        } = *self;
        let driver = Driver {
            is_marking: self.all,
            program,
            runner,
            limits: self.limits(),
            lang,
            progress,
        };
        let (mut report, statistics) =
            driver.run(Engine::start(puzzle, self.seed, inputs, self.all))?;
        let name = Path::new(&program.path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        resource_notes::add(
            &mut report.notes,
            &statistics,
            puzzle,
            name.starts_with("python") || name == "py",
            lang,
        );
        if let Some(Origin::Own(index)) = report
            .counterexample
            .as_ref()
            .map(|failure| failure.found_on)
        {
            let name = &names[usize::from(index)];
            let detail = lang.pick(
                format!("It fails on {name}."),
                format!("{name}에서 실패합니다."),
            );
            report.notes.push(Note::new("own-case", detail));
        }
        Ok((report, statistics))
    }

    fn never_reads(
        &self,
        program: &Program,
        statistics: &RunStatistics,
    ) -> Result<Option<Note>, Abort> {
        if !statistics
            .counterexample_run
            .as_ref()
            .is_some_and(ProcessResult::has_exited)
        {
            return Ok(None);
        }
        let run = self.runner.run_if_stdin_is_unread(
            program,
            self.puzzle.example,
            self.limits().at_most(SMOKE_TEST_TIME),
        )?;
        // A program that crashes for a reason of its own may just not have got that far.
        let crash = run.as_ref().and_then(|run| crash::cause(&run.stderr));
        let is_about_input =
            crash.is_none_or(|(cause, _)| cause.contains("File") || cause.contains("ENOENT"));
        Ok(run
            .filter(|_| is_about_input)
            .map(|_| Note::new("reads-file", NEVER_READS.get(self.lang))))
    }
}

/// These notes go first, as they point into the program.
fn test_result(mut report: Report, notes: Vec<Note>, statistics: RunStatistics) -> TestResult {
    report.notes.splice(..0, notes);
    TestResult {
        report,
        counterexample_run: statistics.counterexample_run,
        slowest: statistics.slowest.map(|(cpu, _)| cpu),
    }
}
