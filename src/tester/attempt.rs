//! Builds a source for its test: as the learner wrote it, or else with help.
//!
//! The first attempt is her unchanged source, and that decides the verdict. Two habits make it fail
//! on every input, and so would hide whether her logic is right: using files such as `input.txt` for
//! input or output, and calling Visual Studio's `scanf_s`. For those a second attempt builds a changed copy. The engine is then
//! given a finding with the first attempt's verdict, and the copy's runs only serve the explanation.

use super::data_files::{self, DataFile, bare_code};
use super::driver::observation;
use super::languages::{Builder, BuiltProgram};
use super::limits::RunLimits;
use super::program::WorkingFolder;
use super::{Abort, ProcessResult, Project, Runner, pattern};
use crate::judge::engine::{Finding, FindingKind, exception_in};
use crate::judge::verdict::last_number;
use crate::puzzles::{ProgramLimits, Puzzle};
use crate::work::Cancel;

/// The functions of Visual Studio that take the same arguments as the standard ones, for numbers.
const VISUAL_STUDIO_CALL: &str = r"\b(scanf|sscanf|printf)_s\b";

/// A program that is ready for its test.
pub struct Attempt<'a> {
    pub builder: Builder<'a>,
    pub built: BuiltProgram,
    /// The text that stood in for the main source.
    code: String,
    /// The files that the source names.
    pub files: Vec<DataFile>,
    /// What has been found out so far, such as the help that the program needs.
    pub findings: Vec<Finding>,
}

/// What all attempts on one program share.
pub struct Attempts<'a> {
    pub puzzle: &'a Puzzle,
    pub project: &'a Project,
    pub runner: &'a Runner,
    pub program_limits: ProgramLimits,
    /// The limits of a run on the puzzle's example.
    pub example_limits: RunLimits,
    /// Whether the build with sanitizers will surely be needed, so that it can be made at once.
    pub needs_sanitizers: bool,
}

impl<'a> Attempts<'a> {
    /// Returns the first attempt, or the second if that explains why the first one fails.
    pub fn prepare(&self) -> Result<Attempt<'a>, Abort> {
        let written = &self.project.main.text;
        let mut attempt = match self.build(written) {
            Err(Abort::DoesNotCompile(errors)) => self
                .without_visual_studio()?
                .ok_or(Abort::DoesNotCompile(errors))?,
            built => built?,
        };
        if let Some(with_files) = self.with_files(&mut attempt)? {
            attempt = with_files;
        }
        // Such a program is tested, but a judge with a newer compiler may refuse it.
        if attempt.built.needs_older_gcc() {
            attempt
                .findings
                .push(Finding::new(FindingKind::NotPortable, None));
        }
        Ok(attempt)
    }

    fn build(&self, code: &str) -> Result<Attempt<'a>, Abort> {
        let builder = Builder::new(self.project, code, self.runner, self.program_limits)?;
        let built = builder.build(self.needs_sanitizers)?;
        Ok(Attempt {
            builder,
            built,
            code: code.into(),
            files: Vec::new(),
            findings: Vec::new(),
        })
    }

    /// Builds a changed copy. If it does not compile, the change was no help.
    fn try_to_build(&self, code: &str) -> Result<Option<Attempt<'a>>, Abort> {
        match self.build(code) {
            Err(Abort::DoesNotCompile(_)) => Ok(None),
            built => built.map(Some),
        }
    }

    fn without_visual_studio(&self) -> Result<Option<Attempt<'a>>, Abort> {
        let source = &self.project.main;
        let call = pattern(VISUAL_STUDIO_CALL);
        let code = bare_code(source.language, &source.text);
        let Some(index) = code.lines().position(|line| call.is_match(line)) else {
            return Ok(None);
        };
        let findings = vec![Finding::new(FindingKind::VisualStudio, Some(index + 1))];
        let attempt = self.try_to_build(&call.replace_all(&source.text, "$1"))?;
        Ok(attempt.map(|attempt| Attempt {
            findings,
            ..attempt
        }))
    }

    /// Makes an attempt whose data files are in the run's folder and hold the input, if the first one
    /// fails on the example for want of them.
    fn with_files(&self, first: &mut Attempt) -> Result<Option<Attempt<'a>>, Abort> {
        let Self {
            puzzle,
            runner,
            example_limits: limits,
            ..
        } = *self;
        let source = &self.project.main;
        let code;
        (code, first.files) = data_files::relocate(source.language, &first.code);
        if first.files.is_empty() {
            return Ok(None);
        }
        let plain = runner.run(&first.built.program, puzzle.example, limits)?;
        let answer = puzzle.score(&puzzle.built_in(puzzle.example).grid, &Cancel::default())?;
        if plain.has_succeeded() && last_number(plain.output()) == Some(&answer.to_string()) {
            return Ok(None);
        }
        let Some(mut second) = self.try_to_build(&code)? else {
            return Ok(None);
        };
        second.built.host = None;
        if let WorkingFolder::Fresh(contents) = &mut second.built.program.folder {
            // Java looks for a resource in the folder of its class's package.
            let package = source.package_path();
            let paths = first
                .files
                .iter()
                .flat_map(|file| [file.name.clone().into(), package.join(&file.name)]);
            contents.input_files.extend(paths);
        }

        let helped = runner.run(&second.built.program, puzzle.example, limits)?;
        if behave_alike(&plain, &helped) {
            return Ok(None);
        }
        let unread =
            runner.run_if_stdin_is_unread(&second.built.program, puzzle.example, limits)?;
        let mut findings = Vec::new();
        for file in &first.files {
            if helped
                .written
                .iter()
                .any(|written| written.name == file.name)
            {
                findings.push(Finding::new(FindingKind::WritesFile, Some(file.line)));
            } else if unread.is_some() {
                findings.push(Finding::new(FindingKind::ReadsFile, Some(file.line)));
            }
        }
        if findings.is_empty() {
            return Ok(None);
        }
        let verdict = Some(observation(&plain).verdict_unless_right());
        second.findings = first.findings.clone();
        second.findings.extend(
            findings
                .into_iter()
                .map(|finding| Finding { verdict, ..finding }),
        );
        second.files = std::mem::take(&mut first.files);
        Ok(Some(second))
    }
}

/// Of standard error only an exception is compared, because the rest may hold a time.
pub fn behave_alike(one: &ProcessResult, other: &ProcessResult) -> bool {
    one.ending == other.ending
        && one.output() == other.output()
        && exception_in(&one.stderr, None) == exception_in(&other.stderr, None)
}
