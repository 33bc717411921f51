//! Builds a source file into a program that can be run.
//!
//! The [`Builder`] never touches the learner's files. It works on copies in a temporary folder,
//! where the main source has a plain name such as `main.py`. Each language's module adds one method
//! to the builder.

mod javascript;
mod jvm;
mod native;
mod python;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::data_files::keep_from_own_files;
use super::driver::observation;
use super::folder::write_file;
use super::limits::RunLimits;
use super::program::{FolderContents, Program, SourceCopy, WorkingFolder};
use super::project::Project;
use super::source::SourceFile;
use super::{Abort, ProcessResult, Runner, pattern};
use crate::i18n::{Message, message, printable_path};
use crate::judge::engine::{Refusal, RunEnding};
use crate::puzzles::{Language, ProgramLimits};

/// The usual extensions of the languages, for messages.
pub const EXTENSIONS: &str = ".py, .cpp, .c, .java, .kt or .js";
/// Kotlin's compiler gets this many times the time of the others.
const KOTLIN_SLOWNESS: u32 = 4;
/// The most lines that are shown of a compiler's messages.
const MAX_MESSAGE_LINES: usize = 20;

/// The language that a file's extension stands for, in any letter case.
pub fn language_of(path: &Path) -> Option<Language> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "py" => Some(Language::Python),
        "c" => Some(Language::C),
        "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
        "java" => Some(Language::Java),
        "kt" => Some(Language::Kotlin),
        "js" | "cjs" | "mjs" => Some(Language::JavaScript),
        _ => None,
    }
}

/// A program that does nothing. A compiler that refuses it is at fault itself.
fn empty_program(language: Language) -> &'static str {
    match language {
        Language::C | Language::Cpp => "#include <stdio.h>\nint main() {}",
        Language::Java => "class Main { public static void main(String[] args) {} }",
        Language::Kotlin => "fun main() {}",
        Language::Python | Language::JavaScript => "",
    }
}

/// Builds one program. Dropping it removes what it has built.
pub struct Builder<'a> {
    project: &'a Project,
    /// The text to build in place of the main source's.
    code: String,
    runner: &'a Runner,
    limits: ProgramLimits,
    folder: TempDir,
}

/// A program that is ready to run, each time in a fresh folder.
pub struct BuiltProgram {
    pub program: Program,
    /// The name of the source's copy, which is the name in its stack traces.
    pub file: String,
    /// The command that runs it on many inputs in one process, if its language has one.
    pub host: Option<Program>,
    /// For C and C++, the flags that it compiles under.
    native_flags: Option<native::NativeFlags>,
}

impl<'a> Builder<'a> {
    pub fn new(
        project: &'a Project,
        code: &str,
        runner: &'a Runner,
        limits: ProgramLimits,
    ) -> Result<Self, Abort> {
        Ok(Self {
            project,
            code: made_safe(runner, project.main.language, code),
            runner,
            limits,
            folder: TempDir::with_prefix_in("build-", runner.scratch())?,
        })
    }

    /// If the build with sanitizers is sure to be needed, it is made beside the plain one.
    pub fn build(&self, needs_sanitizers: bool) -> Result<BuiltProgram, Abort> {
        let built = self.build_for_language(needs_sanitizers);
        if matches!(built, Err(Abort::DoesNotCompile(_))) {
            self.check_that_compiler_works()?;
        }
        built
    }

    fn build_for_language(&self, needs_sanitizers: bool) -> Result<BuiltProgram, Abort> {
        match self.project.main.language {
            Language::Python => self.python(),
            Language::C | Language::Cpp => self.native(needs_sanitizers),
            Language::Java => self.java(),
            Language::Kotlin => self.kotlin(),
            Language::JavaScript => self.javascript(),
        }
    }

    /// Builds an empty program, so that a broken compiler is not blamed on the learner.
    fn check_that_compiler_works(&self) -> Result<(), Abort> {
        let language = self.project.main.language;
        let code = empty_program(language);
        let main = SourceFile::decode("main".into(), language, code.as_bytes(), None);
        let project = Project {
            main,
            helpers: Vec::new(),
        };
        match Builder::new(&project, code, self.runner, self.limits)?.build_for_language(false) {
            Err(Abort::DoesNotCompile(errors)) => Err(Abort::Unusable(message!(
                "the compiler or JDK on this machine does not work, even for an empty program:\n{errors}",
                "이 컴퓨터의 컴파일러나 JDK가 빈 프로그램에서도 동작하지 않습니다:\n{errors}",
                errors = errors
            ))),
            built => built.map(drop),
        }
    }

    /// The folder of the main source's copy, as a path inside the folder of all the copies.
    fn main_subfolder(&self) -> PathBuf {
        self.project
            .relative_path(&self.project.main)
            .with_file_name("")
    }

    /// The copies of all the sources, in the folders that the learner has them in. The main one is the
    /// last, and gets the name `file`.
    fn copies(&self, file: &str) -> Vec<SourceCopy> {
        let helpers = self.project.helpers.iter().map(|helper| SourceCopy {
            path: self.project.relative_path(helper).into(),
            code: made_safe(self.runner, helper.language, &helper.text),
        });
        let main = SourceCopy {
            path: self.main_subfolder().join(file),
            code: self.code.clone(),
        };
        helpers.chain([main]).collect()
    }

    /// Writes a file in the builder's folder.
    fn write(&self, path: impl AsRef<Path>, text: &str) -> Result<(), Abort> {
        Ok(write_file(&self.folder.path().join(path), text)?)
    }

    /// Runs a compiler in the builder's folder.
    fn run_tool(&self, tool: Program) -> Result<ProcessResult, Abort> {
        let tool = tool.in_folder(WorkingFolder::In(self.folder.path().into()));
        let mut limits = RunLimits::OF_TOOL;
        if self.project.main.language == Language::Kotlin {
            limits.cpu *= KOTLIN_SLOWNESS;
        }
        self.runner.run(&tool, "", limits)
    }

    /// Runs a compiler on `file`, and fails with its messages if it does not succeed.
    fn compile(&self, compiler: Program, file: &str) -> Result<(), Abort> {
        let run = self.run_tool(compiler)?;
        if run.has_succeeded() {
            Ok(())
        } else {
            Err(self.compile_error(&run, file))
        }
    }

    /// Finishes a program that can read what was built. `scripts` are the sources to put in each
    /// run's folder, for a language that is interpreted.
    fn built(&self, program: Program, file: &str, scripts: Vec<SourceCopy>) -> BuiltProgram {
        // A judge that starts programs in its root folder takes this path for standard input.
        let opens_relative_stdin = pattern(r#"["'`](\./)?dev/stdin"#).is_match(&self.code);
        let contents = FolderContents {
            scripts,
            current: self.main_subfolder(),
            input_files: Vec::from_iter(opens_relative_stdin.then(|| "dev/stdin".into())),
        };
        BuiltProgram {
            program: program
                .reading([self.folder.path()])
                .in_folder(WorkingFolder::Fresh(contents)),
            file: file.into(),
            host: None,
            native_flags: None,
        }
    }

    /// Makes an error of a compiler's messages, with the learner's name for `file` in them.
    fn compile_error(&self, compiler: &ProcessResult, file: &str) -> Abort {
        if observation(compiler).true_ending() == RunEnding::NotRun {
            return Abort::Unusable(message!(
                "this machine ran out of disk space or memory while compiling",
                "컴파일하는 동안 이 컴퓨터의 디스크 공간이나 메모리가 부족해졌습니다"
            ));
        }
        if !compiler.has_exited() || compiler.refusal == Some(Refusal::Disk) {
            return Abort::DoesNotCompile(message!(
                "the compiler was stopped, because it took too much time, memory or disk",
                "컴파일러가 시간이나 메모리, 디스크를 너무 많이 써서 중단했습니다"
            ));
        }
        let messages: Vec<&str> = compiler.stderr.lines().take(MAX_MESSAGE_LINES).collect();
        let own_name = printable_path(Path::new(&self.project.main.name()));
        Abort::DoesNotCompile(Message::verbatim(
            messages.join("\n").replace(file, &own_name),
        ))
    }
}

impl BuiltProgram {
    /// Whether this is C++ that compiled only with flags which imitate an older GCC.
    pub fn needs_older_gcc(&self) -> bool {
        self.native_flags.is_some_and(|flags| flags.needs_older_gcc)
    }
}

/// The sandbox keeps a program from the learner's own files. Without it, only a change to the code can.
fn made_safe(runner: &Runner, language: Language, code: &str) -> String {
    if runner.is_sandboxed() {
        code.into()
    } else {
        keep_from_own_files(language, code)
    }
}

/// The language of a command's program, if the command is a known interpreter.
pub fn run_by(command: &OsStr) -> Option<Language> {
    match Path::new(command).file_stem()?.to_str()? {
        "java" => Some(Language::Java),
        "node" | "nodejs" => Some(Language::JavaScript),
        "py" | "python" | "python3" | "pypy" | "pypy3" => Some(Language::Python),
        _ => None,
    }
}

/// Makes a program of the command that the user gave after `--`. Java and Node.js ignore the
/// system's limit on the stack, so they get a flag for it.
pub fn command(words: &[OsString], stack_mib: u64) -> Program {
    let program = Program::new(&words[0]);
    let program = match run_by(&words[0]) {
        Some(Language::Java) => jvm::java(program, stack_mib),
        Some(Language::JavaScript) => javascript::node(program, stack_mib),
        _ => program,
    };
    program.args(&words[1..])
}
