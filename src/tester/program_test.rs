//! Tests one program from start to end.
//!
//! For a source, that takes four steps:
//!
//! 1. Build it, in `attempt`.
//! 2. Drive the engine with it.
//! 3. Look for the line at fault: run C and C++ with sanitizers, and see whether a failing program
//!    reads its standard input at all.
//! 4. Ask the engine for the report.
//!
//! A command that the user gives after `--` is not built, so it skips what needs a build.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;

use super::attempt::{Attempt, Attempts, behave_alike};
use super::driver::Driver;
use super::limits::RunLimits;
use super::program::Program;
use super::sanitizers::SanitizerCheck;
use super::source::SourceFile;
use super::{Abort, Language, Project, Runner, languages, machine};
use crate::i18n::{Lang, message};
use crate::input::Input;
use crate::judge::engine::{
    Engine, Finding, FindingKind, LocalKnowledge, Report, Reveal, RunnerProfile, Runtime,
    TestSettings, exception_in, program_limits,
};
use crate::puzzles::{PartCases, Puzzle};
use crate::work::Cancel;

/// The time for each run on the puzzle's example that shows how a program takes its input.
const EXAMPLE_TIME: Duration = Duration::from_secs(2);
/// Outside Linux, Node.js has a smaller stack than on a judge. It surely holds this many calls.
const SAFE_NODE_DEPTH: usize = 5000;

/// All that is needed to test any number of programs in the same way.
pub struct ProgramTest<'a> {
    pub puzzle: &'static Puzzle,
    pub settings: TestSettings,
    /// The user's own inputs, which run before the suite.
    pub own_cases: &'a [Input],
    /// The file of each of those inputs.
    pub own_case_names: &'a [String],
    /// Whether to go on looking for a fault in a program that has passed every case, with extra
    /// random cases and with the sanitizers.
    pub is_thorough: bool,
    pub lang: Lang,
    pub runner: &'a Runner,
    pub progress: &'a ProgressBar,
}

/// A function that is given an early report: when the program has passed all but the extra cases, and
/// when it has failed. The second has a verdict and a failing input, but no explanation yet.
pub type OnNews<'a> = &'a mut dyn FnMut(&Report);

/// A program whose test is over.
pub struct TestedSource<'a> {
    test: &'a ProgramTest<'a>,
    /// It is `None` if the source does not compile.
    attempt: Option<Attempt<'a>>,
    settings: TestSettings,
    pub engine: Engine,
    local: LocalKnowledge<'a>,
}

impl TestedSource<'_> {
    pub fn report(&self, lang: Lang) -> Result<Report, Abort> {
        Ok(self.engine.report(&self.local, lang, &Cancel::default())?)
    }

    /// Runs the program on the cases of each part in turn, and gives the last number that it printed for each.
    /// It fails if the machine could not run one of them, since that must not cost a mark.
    pub fn numbers_on(&self, all_cases: &[PartCases]) -> Result<Vec<Option<u64>>, Abort> {
        let mut engine = self.engine.for_parts(all_cases);
        if let Some(attempt) = &self.attempt {
            self.test
                .driver_of(attempt, &self.settings)
                .run(&mut engine, |_| Ok(()))?;
        }
        if engine.has_skipped_a_run() {
            return Err(Abort::Unusable(message!(
                "This machine lacked the time, the memory or the disk space for some cases. Grade this program again.",
                "이 컴퓨터의 속도, 메모리 또는 디스크 공간이 부족해 일부 케이스를 실행하지 못했습니다. 이 프로그램을 다시 채점하세요."
            )));
        }
        Ok(engine.numbers_on_own_cases())
    }
}

impl<'a> ProgramTest<'a> {
    /// Builds a program from its sources, and tests it.
    pub fn of_source(
        &'a self,
        project: &'a Project,
        on_news: OnNews,
    ) -> Result<TestedSource<'a>, Abort> {
        let mut settings = self.settings_for(Some(project.main.language));
        self.progress
            .set_message(self.lang.pick("building", "빌드 중"));
        let attempts = Attempts {
            puzzle: self.puzzle,
            project,
            runner: self.runner,
            program_limits: program_limits(self.puzzle, &settings),
            example_limits: self.example_limits(&settings),
            needs_sanitizers: self.is_thorough,
        };
        let mut local = self.local_knowledge(Some(&project.main));
        let attempt = match attempts.prepare() {
            Err(Abort::DoesNotCompile(errors)) => {
                let mut engine = Engine::start(self.puzzle, settings.clone(), self.own_cases);
                engine.reject(errors.get(self.lang).into());
                return Ok(TestedSource {
                    test: self,
                    attempt: None,
                    settings,
                    engine,
                    local,
                });
            }
            attempt => attempt?,
        };

        let built = &attempt.built;
        settings.runner.file = Some(built.file.clone());
        settings.runner.runtime = runtime_of(&built.program);
        let has_shortcut = settings.runner.has_shortcut.unwrap_or(true) && built.host.is_some();
        settings.runner.has_shortcut = Some(has_shortcut);
        let mut engine = Engine::start(self.puzzle, settings.clone(), self.own_cases);
        attempt
            .findings
            .iter()
            .for_each(|finding| engine.add_finding(finding));
        let report = self.drive(&mut engine, &self.driver_of(&attempt, &settings), on_news)?;

        let has_failure_to_explain =
            report.counterexample.is_some() && settings.reveal == Reveal::All;
        if (self.is_thorough || has_failure_to_explain)
            && let Some(program) = &attempt.builder.sanitized(built)?
        {
            self.progress
                .set_message(self.lang.pick("checking array bounds", "배열 범위 검사 중"));
            let check = SanitizerCheck {
                puzzle: self.puzzle,
                program,
                file: &built.file,
                limits: self.example_limits(&settings),
                runner: self.runner,
            };
            local.sanitizer_fault = check.first_fault(&report, settings.seed)?;
        }
        if !report.has_note("reads-file") && local.sanitizer_fault.is_none() {
            self.check_that_stdin_is_read(&mut engine, &built.program, &report, &settings)?;
        }
        Ok(TestedSource {
            test: self,
            attempt: Some(attempt),
            settings,
            engine,
            local,
        })
    }

    /// Tests the program that a command runs.
    pub fn of_command(&self, words: &[OsString], on_news: OnNews) -> Result<Report, Abort> {
        // An interpreter is given its source by name, and a report can then quote that source.
        let mut paths = words.iter().map(Path::new);
        let source = paths.find_map(|path| SourceFile::read_if_known(path, None));
        let mut settings = self.settings_for(languages::run_by(&words[0]));
        let limits = program_limits(self.puzzle, &settings);
        let program = languages::command(words, limits.stack_mib);
        settings.runner.file = source.as_ref().map(SourceFile::name);
        settings.runner.runtime = runtime_of(&program);

        let mut engine = Engine::start(self.puzzle, settings.clone(), self.own_cases);
        let report = self.drive(&mut engine, &self.driver(&program, &settings), on_news)?;
        self.check_that_stdin_is_read(&mut engine, &program, &report, &settings)?;
        Ok(engine.report(
            &self.local_knowledge(source.as_ref()),
            self.lang,
            &Cancel::default(),
        )?)
    }

    fn settings_for(&self, language: Option<Language>) -> TestSettings {
        let has_small_stack = language == Some(Language::JavaScript) && !cfg!(target_os = "linux");
        // A JVM starts so slowly that the regular cases have taken the time of the extra ones.
        let is_on_jvm = matches!(language, Some(Language::Java | Language::Kotlin));
        TestSettings {
            language,
            extra_random_cases: self.is_thorough && !is_on_jvm,
            runner: RunnerProfile {
                slowness: Some(machine::slowness()),
                max_depth: has_small_stack.then_some(SAFE_NODE_DEPTH),
                ..self.settings.runner.clone()
            },
            ..self.settings.clone()
        }
    }

    fn driver<'b>(&'b self, program: &'b Program, settings: &TestSettings) -> Driver<'b> {
        Driver {
            program,
            host: None,
            files: &[],
            limits: RunLimits::of_program(self.puzzle, program_limits(self.puzzle, settings)),
            runner: self.runner,
            lang: self.lang,
            progress: self.progress,
        }
    }

    fn driver_of<'b>(&'b self, attempt: &'b Attempt, settings: &TestSettings) -> Driver<'b> {
        Driver {
            host: attempt.built.host.as_ref(),
            files: &attempt.files,
            ..self.driver(&attempt.built.program, settings)
        }
    }

    /// Runs the engine's whole test, and returns its report without any local knowledge.
    fn drive(
        &self,
        engine: &mut Engine,
        driver: &Driver,
        on_news: OnNews,
    ) -> Result<Report, Abort> {
        let report = |engine: &Engine| {
            engine.report(&LocalKnowledge::default(), self.lang, &Cancel::default())
        };
        driver.run(engine, |engine| {
            on_news(&report(engine)?);
            Ok(())
        })?;
        Ok(report(engine)?)
    }

    /// Tells the engine if a program that failed never reads its standard input.
    fn check_that_stdin_is_read(
        &self,
        engine: &mut Engine,
        program: &Program,
        report: &Report,
        settings: &TestSettings,
    ) -> Result<(), Abort> {
        let counterexample = report.counterexample.as_ref();
        if counterexample.is_none_or(|counterexample| counterexample.was_stopped) {
            return Ok(());
        }
        let limits = self.example_limits(settings);
        let example = self.puzzle.example;
        let Some(run) = self
            .runner
            .run_if_stdin_is_unread(program, example, limits)?
        else {
            return Ok(());
        };
        // That run's input was a pipe. A program that maps a file into memory cannot read a pipe.
        if !behave_alike(&run, &self.runner.run(program, example, limits)?) {
            return Ok(());
        }
        // A program that crashes for a reason of its own may just not have got as far as reading. So
        // a crash counts only if it is about a missing file, as Python, Java and Node.js word that.
        let exception = exception_in(&run.stderr, None).and_then(|exception| exception.detail);
        let lacks_a_file =
            exception.is_some_and(|cause| cause.contains("File") || cause.contains("ENOENT"));
        if run.refusal.is_none() && (run.has_succeeded() || lacks_a_file) {
            engine.add_finding(&Finding::new(FindingKind::IgnoresStdin, None));
        }
        Ok(())
    }

    fn local_knowledge<'b>(&'b self, source: Option<&'b SourceFile>) -> LocalKnowledge<'b> {
        LocalKnowledge {
            source: source.map(|source| source.text.as_str()),
            own_case_names: self.own_case_names,
            sanitizer_fault: None,
        }
    }

    fn example_limits(&self, settings: &TestSettings) -> RunLimits {
        let limits = RunLimits::of_program(self.puzzle, program_limits(self.puzzle, settings));
        let cpu = limits
            .cpu
            .min(EXAMPLE_TIME)
            .mul_f64(settings.runner.slowness.unwrap_or(1.0));
        RunLimits { cpu, ..limits }
    }
}

fn runtime_of(program: &Program) -> Option<Runtime> {
    let name = Path::new(&program.path).file_stem().unwrap_or_default();
    let is_cpython = name.to_string_lossy().starts_with("python") || name == "py";
    is_cpython.then_some(Runtime::Cpython)
}
