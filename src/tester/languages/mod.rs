//! Builds a source file into a program that can be run.
//!
//! The [`Builder`] never touches the learner's files. It works on copies in a temporary folder,
//! where the main source has a plain name such as `main.py`. Each language's module adds one method
//! to the builder.

mod javascript;
mod jvm;
mod native;
mod python;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use tempfile::TempDir;

use super::data_files::bare_code;
use super::folder::write_file;
use super::limits::RunLimits;
use super::program::{FolderContents, Program, SourceCopy, WorkingFolder};
use super::project::Project;
use super::source::SourceFile;
use super::{Abort, ProcessResult, Runner};
use crate::i18n::{Message, message, printable_path};
use crate::judge::engine::Refusal;
use crate::puzzles::Puzzle;

/// The usual extensions of the languages, for messages.
pub const EXTENSIONS: &str = ".py, .cpp, .c, .java, .kt or .js";
/// The most lines that are shown of a compiler's messages.
const MAX_MESSAGE_LINES: usize = 20;

/// A language that gridjudge can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    C,
    Cpp,
    Java,
    Kotlin,
    JavaScript,
}

impl Language {
    /// The language that a file's extension stands for, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "py" => Some(Self::Python),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "kt" => Some(Self::Kotlin),
            "js" | "cjs" | "mjs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    /// A program that does nothing. A compiler that refuses it is at fault itself.
    fn empty_program(self) -> &'static str {
        match self {
            Self::C | Self::Cpp => "#include <stdio.h>\nint main() {}",
            Self::Java => "class Main { public static void main(String[] args) {} }",
            Self::Kotlin => "fun main() {}",
            Self::Python | Self::JavaScript => "",
        }
    }
}

/// Builds one program. Dropping it removes what it has built.
pub struct Builder<'a> {
    project: &'a Project,
    /// The code to build, which is the main source's text with its data files relocated.
    code: String,
    runner: &'a Runner,
    puzzle: &'a Puzzle,
    folder: TempDir,
}

/// A program that is ready to run, each time in a fresh folder.
pub struct BuiltProgram {
    pub program: Program,
    /// The name of the source's copy, which is the name in its stack traces.
    pub file: String,
    /// For Java, the command that runs it on many inputs in one JVM.
    pub jvm_host: Option<Program>,
    /// For C and C++, the flags that it compiles under.
    native_flags: Option<native::NativeFlags>,
}

impl<'a> Builder<'a> {
    pub fn new(
        project: &'a Project,
        code: String,
        runner: &'a Runner,
        puzzle: &'a Puzzle,
    ) -> Result<Self, Abort> {
        Ok(Self {
            project,
            code: without_undecoded_text(&project.main, code)?,
            runner,
            puzzle,
            folder: TempDir::with_prefix_in("build-", runner.scratch())?,
        })
    }

    pub fn build(&self) -> Result<BuiltProgram, Abort> {
        let built = self.build_for_language();
        let Err(Abort::DoesNotCompile(errors)) = built else {
            return built;
        };
        self.check_that_compiler_works()?;
        // Korean names in UTF-8 can decode as other signs of CP949, which no compiler accepts.
        let source = &self.project.main;
        if source.encoding != UTF_8 && !bare_code(source).is_ascii() {
            return Err(Abort::DoesNotCompile(message!(
                "{errors}\nIf the file is in UTF-8, leave out --encoding.",
                "{errors}\nUTF-8 파일이면 --encoding 옵션을 빼세요.",
                errors = errors
            )));
        }
        Err(Abort::DoesNotCompile(errors))
    }

    fn build_for_language(&self) -> Result<BuiltProgram, Abort> {
        match self.project.main.language {
            Language::Python => self.python(),
            Language::C | Language::Cpp => self.native(),
            Language::Java => self.java(),
            Language::Kotlin => self.kotlin(),
            Language::JavaScript => self.javascript(),
        }
    }

    /// Builds an empty program, so that a broken compiler is not blamed on the learner.
    fn check_that_compiler_works(&self) -> Result<(), Abort> {
        let language = self.project.main.language;
        let code = language.empty_program();
        let main = SourceFile {
            path: "main".into(),
            language,
            text: code.into(),
            encoding: UTF_8,
        };
        let project = Project {
            main,
            helpers: Vec::new(),
        };
        match Builder::new(&project, code.into(), self.runner, self.puzzle)?.build_for_language() {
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

    /// The copies of all the sources, in the folders that the learner has them in. The main one gets the
    /// name `file` and the text `code`.
    fn copies(&self, file: &str, code: &str) -> Result<Vec<SourceCopy>, Abort> {
        let mut copies = Vec::new();
        for helper in &self.project.helpers {
            let path = self.project.relative_path(helper).into();
            let code = without_undecoded_text(helper, helper.text.clone())?;
            copies.push(SourceCopy { path, code });
        }
        let path = self.main_subfolder().join(file);
        copies.push(SourceCopy {
            path,
            code: code.into(),
        });
        Ok(copies)
    }

    /// Writes a file in the builder's folder.
    fn write(&self, path: impl AsRef<Path>, text: &str) -> Result<(), Abort> {
        Ok(write_file(&self.folder.path().join(path), text)?)
    }

    /// Runs a compiler in the builder's folder.
    fn run_tool(&self, tool: Program) -> Result<ProcessResult, Abort> {
        let tool = tool.in_folder(WorkingFolder::In(self.folder.path().into()));
        self.runner.run(&tool, "", RunLimits::OF_TOOL)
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
        let contents = FolderContents {
            scripts,
            current: self.main_subfolder(),
            input_files: Vec::new(),
        };
        BuiltProgram {
            program: program
                .reading([self.folder.path()])
                .in_folder(WorkingFolder::Fresh(contents)),
            file: file.into(),
            jvm_host: None,
            native_flags: None,
        }
    }

    /// Makes an error of a compiler's messages, with the learner's name for `file` in them.
    fn compile_error(&self, compiler: &ProcessResult, file: &str) -> Abort {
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

/// Deals with the bytes of a source that its encoding does not have. They are nearly always Korean
/// comments and debug prints in CP949, where any text will do. In a name they would change the program.
fn without_undecoded_text(source: &SourceFile, code: String) -> Result<String, Abort> {
    if !code.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(code);
    }
    if !bare_code(source).contains(char::REPLACEMENT_CHARACTER) {
        return Ok(code.replace(|c: char| !c.is_ascii(), "_"));
    }
    let name = printable_path(Path::new(&source.name()));
    let encoding = source.encoding.name();
    let other = if source.encoding == UTF_8 {
        "cp949"
    } else {
        "utf-8"
    };
    Err(Abort::Unusable(message!(
        "{name} has names that are not in {encoding}; name its encoding, as with --encoding {other}",
        "{name} 파일에 {encoding} 인코딩이 아닌 이름이 있습니다. --encoding {other}처럼 인코딩을 지정하세요"
    )))
}

/// Makes a program of the command that the user gave after `--`. Java and Node.js ignore the
/// system's limit on the stack, so they get a flag for it.
pub fn command(words: &[OsString], stack_mb: u64) -> Program {
    let program = match Path::new(&words[0])
        .file_stem()
        .and_then(|name| name.to_str())
    {
        Some("java") => jvm::java(Program::new(&words[0]), stack_mb),
        Some("node" | "nodejs") => javascript::node(Program::new(&words[0]), stack_mb),
        _ => Program::new(&words[0]),
    };
    program.args(&words[1..])
}
