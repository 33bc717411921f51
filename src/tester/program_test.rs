//! Tests one program from start to end.
//!
//! For a source file, that takes four steps:
//!
//! 1. Build a copy of the source, and see whether it reads its input from a file.
//! 2. Drive the engine with it.
//! 3. Look for the line at fault: build C and C++ again with sanitizers, and see whether a failing
//!    program reads its standard input at all.
//! 4. Ask the engine for the report.
//!
//! A command that the user gives after `--` is not built, so it skips what needs a build.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use encoding_rs::Encoding;
use indicatif::ProgressBar;

use super::data_files;
use super::driver::Driver;
use super::languages::{self, Builder};
use super::limits::RunLimits;
use super::program::Program;
use super::sanitizers::SanitizerCheck;
use super::shared_jvm::SharedJvm;
use super::source::SourceFile;
use super::{Abort, Project, Runner};
use crate::i18n::Lang;
use crate::input::Input;
use crate::judge::engine::{
    Engine, Finding, FindingKind, LocalKnowledge, OnlyFault, Report, Reveal, RunnerProfile,
    Runtime, TestSettings, exception_in,
};
use crate::puzzles::Puzzle;
use crate::work::Cancel;

/// The time for each run on the puzzle's example that shows how a program takes its input.
const SMOKE_TEST_TIME: Duration = Duration::from_secs(2);

/// All that is needed to test any number of programs in the same way.
pub struct ProgramTest<'a> {
    pub puzzle: &'static Puzzle,
    pub settings: TestSettings,
    /// The user's own inputs, which run before the suite.
    pub own_cases: &'a [Input],
    /// The file of each of those inputs.
    pub own_case_names: &'a [String],
    /// The encoding of the source files.
    pub encoding: &'static Encoding,
    pub lang: Lang,
    pub runner: &'a Runner,
    pub progress: &'a ProgressBar,
}

/// A function that is given an early report, as soon as the program has failed. That report has a
/// verdict and a failing input, but no explanation yet.
pub type OnFailure<'a> = &'a mut dyn FnMut(&Report);

/// A program whose test is over.
pub struct TestedSource<'a> {
    test: &'a ProgramTest<'a>,
    driver: Driver<'a>,
    engine: Engine,
    local: LocalKnowledge<'a>,
}

impl TestedSource<'_> {
    pub fn report(&self, lang: Lang) -> Result<Report, Abort> {
        Ok(self.engine.report(&self.local, lang, &Cancel::default())?)
    }

    pub fn only_fault(&self) -> Option<OnlyFault> {
        self.engine.only_fault()
    }

    /// Runs the program on more inputs, and says for each whether its last number was the answer.
    pub fn right_answers_on(&self, inputs: &[Input]) -> Result<Vec<bool>, Abort> {
        let settings = TestSettings {
            all: true,
            only_own_cases: true,
            reveal: Reveal::Verdict,
            ..self.test.settings.clone()
        };
        let mut engine = Engine::start(self.test.puzzle, settings, inputs);
        self.driver.run(&mut engine, |_| Ok(()))?;
        Ok(engine.right_answers().collect())
    }
}

impl ProgramTest<'_> {
    /// Builds a source file, tests the program, and reports on it.
    pub fn of_source(&self, path: &Path, on_failure: OnFailure) -> Result<Report, Abort> {
        let project = Project::around(SourceFile::read(path, self.encoding)?, |_| true);
        self.with_tested_source(&project, on_failure, |tested| tested.report(self.lang))
    }

    /// Builds a source file and tests the program, and calls `then` while the program still exists.
    pub fn with_tested_source<T>(
        &self,
        project: &Project,
        on_failure: OnFailure,
        then: impl FnOnce(&TestedSource) -> Result<T, Abort>,
    ) -> Result<T, Abort> {
        let source = &project.main;
        self.progress
            .set_message(self.lang.pick("building", "빌드 중"));
        let (code, files) = data_files::relocate(source);
        let builder = Builder::new(project, code, self.runner, self.puzzle)?;
        let mut built = builder.build()?;
        let example = self.puzzle.example;
        let limits = self.smoke_test_limits();
        let file_reader =
            data_files::detect_reading(&built.program, &files, example, self.runner, limits)?;

        let mut engine = self.start_engine(&built.program, Some(built.file.clone()));
        let reads_files = file_reader.is_some();
        if let Some(reader) = file_reader {
            built.program = reader.program;
            reader
                .reads
                .iter()
                .for_each(|read| engine.add_finding(read));
        }
        // Such a program is tested, but a judge with a newer compiler may refuse it.
        if built.needs_older_gcc() {
            engine.add_finding(&Finding::new(FindingKind::NotPortable, None));
        }
        // Only a JVM of its own shows which files a run has used.
        let host = built.jvm_host.clone().filter(|_| files.is_empty());
        let shared_jvm = host.map(SharedJvm::new);
        let driver = Driver {
            files: &files,
            shared_jvm: shared_jvm.as_ref(),
            ..self.driver(&built.program)
        };
        let report = self.drive(&mut engine, &driver, on_failure)?;

        let mut local = self.local_knowledge(Some(source));
        self.progress
            .set_message(self.lang.pick("checking array bounds", "배열 범위 검사 중"));
        if let Some(program) = &builder.build_sanitized(&built)? {
            let check = SanitizerCheck {
                puzzle: self.puzzle,
                program,
                file: &built.file,
                runner: self.runner,
            };
            local.sanitizer_fault = check.first_fault(&report, self.settings.seed)?;
        }
        if !reads_files && local.sanitizer_fault.is_none() {
            self.check_that_stdin_is_read(&mut engine, &built.program, &report)?;
        }
        then(&TestedSource {
            test: self,
            driver,
            engine,
            local,
        })
    }

    /// Tests the program that a command runs.
    pub fn of_command(&self, words: &[OsString], on_failure: OnFailure) -> Result<Report, Abort> {
        let program = languages::command(words, self.puzzle.memory_limit_mb);
        // An interpreter is given its source by name, and a report can then quote that source.
        let mut paths = words.iter().map(Path::new);
        let source = paths.find_map(|path| SourceFile::read_if_known(path, self.encoding));

        let mut engine = self.start_engine(&program, source.as_ref().map(SourceFile::name));
        let report = self.drive(&mut engine, &self.driver(&program), on_failure)?;
        self.check_that_stdin_is_read(&mut engine, &program, &report)?;
        self.report(&engine, &self.local_knowledge(source.as_ref()))
    }

    /// `file` is the name by which a stack trace knows the program's source.
    fn start_engine(&self, program: &Program, file: Option<String>) -> Engine {
        let name = Path::new(&program.path).file_stem().unwrap_or_default();
        let is_cpython = name.to_string_lossy().starts_with("python") || name == "py";
        let settings = TestSettings {
            runner: RunnerProfile {
                runtime: is_cpython.then_some(Runtime::Cpython),
                file,
                ..RunnerProfile::default()
            },
            ..self.settings.clone()
        };
        Engine::start(self.puzzle, settings, self.own_cases)
    }

    fn driver<'a>(&'a self, program: &'a Program) -> Driver<'a> {
        Driver {
            puzzle: self.puzzle,
            program,
            files: &[],
            shared_jvm: None,
            runner: self.runner,
            lang: self.lang,
            progress: self.progress,
        }
    }

    /// Runs the engine's whole test, and returns its report without any local knowledge.
    fn drive(
        &self,
        engine: &mut Engine,
        driver: &Driver,
        on_failure: OnFailure,
    ) -> Result<Report, Abort> {
        let nothing = LocalKnowledge::default();
        driver.run(engine, |engine| {
            on_failure(&self.report(engine, &nothing)?);
            Ok(())
        })?;
        self.report(engine, &nothing)
    }

    /// Tells the engine if a program that failed never reads its standard input.
    fn check_that_stdin_is_read(
        &self,
        engine: &mut Engine,
        program: &Program,
        report: &Report,
    ) -> Result<(), Abort> {
        let counterexample = report.counterexample.as_ref();
        if counterexample.is_none_or(|counterexample| counterexample.was_stopped) {
            return Ok(());
        }
        let limits = self.smoke_test_limits();
        let example = self.puzzle.example;
        let Some(run) = self
            .runner
            .run_if_stdin_is_unread(program, example, limits)?
        else {
            return Ok(());
        };
        // A program that crashes for a reason of its own may just not have got as far as reading. So
        // a crash counts only if it is about a missing file, as Python, Java and Node.js word that.
        let exception = exception_in(&run.stderr, None).and_then(|exception| exception.detail);
        if exception.is_none_or(|cause| cause.contains("File") || cause.contains("ENOENT")) {
            engine.add_finding(&Finding::new(FindingKind::IgnoresStdin, None));
        }
        Ok(())
    }

    fn local_knowledge<'a>(&'a self, source: Option<&'a SourceFile>) -> LocalKnowledge<'a> {
        LocalKnowledge {
            source: source.map(|source| source.text.as_str()),
            own_case_names: self.own_case_names,
            sanitizer_fault: None,
        }
    }

    fn report(&self, engine: &Engine, local: &LocalKnowledge) -> Result<Report, Abort> {
        Ok(engine.report(local, self.lang, &Cancel::default())?)
    }

    fn smoke_test_limits(&self) -> RunLimits {
        let chosen = self
            .settings
            .time_limit_seconds
            .map(Duration::from_secs_f64);
        let time = chosen.map_or(SMOKE_TEST_TIME, |chosen| chosen.min(SMOKE_TEST_TIME));
        RunLimits::of_puzzle(self.puzzle, time)
    }
}
