//! Builds a source file into a program that can be run.
//!
//! The [`Builder`] never touches the learner's file. It works on a copy, which has a plain name such
//! as `main.py` and a temporary folder of its own. Each language's module adds one method to the
//! builder. Environment variables such as `CXX` and `PYTHON` choose other tools, as they do for
//! `make`.

mod javascript;
mod jvm;
mod native;
mod python;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use encoding_rs::UTF_8;
use tempfile::TempDir;

use super::data_files::bare_code;
use super::limits::RunLimits;
use super::program::{FolderContents, Program, Script, WorkingFolder};
use super::source::SourceFile;
use super::{Abort, ProcessResult, Runner};
use crate::i18n::{Message, message, printable_path};
use crate::puzzles::Puzzle;

/// The usual extensions of the languages, for messages.
pub const EXTENSIONS: &str = ".py, .cpp, .c, .java, .kt or .js";
/// The limits of a compiler, which only one that has gone wrong will reach.
const TOOL_LIMITS: RunLimits = RunLimits {
    cpu: Duration::from_secs(120),
    max_memory: 3 << 30,
    tight_memory: 1 << 30,
};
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
}

/// Builds one source. Dropping it removes what it has built.
pub struct Builder<'a> {
    source: &'a SourceFile,
    /// The code to build, which is the source's text with its data files relocated.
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
        source: &'a SourceFile,
        code: String,
        runner: &'a Runner,
        puzzle: &'a Puzzle,
    ) -> Result<Self, Abort> {
        Ok(Self {
            source,
            code: without_undecoded_text(source, code)?,
            runner,
            puzzle,
            folder: TempDir::with_prefix_in("build-", runner.scratch())?,
        })
    }

    pub fn build(&self) -> Result<BuiltProgram, Abort> {
        let built = match self.source.language {
            Language::Python => self.python(),
            Language::C | Language::Cpp => self.native(),
            Language::Java => self.java(),
            Language::Kotlin => self.kotlin(),
            Language::JavaScript => self.javascript(),
        };
        // Korean names in UTF-8 can decode as other signs of CP949, which no compiler accepts.
        let is_suspect = self.source.encoding != UTF_8 && !bare_code(self.source).is_ascii();
        match built {
            Err(Abort::DoesNotCompile(errors)) if is_suspect => {
                Err(Abort::DoesNotCompile(message!(
                    "{errors}\nIf the file is in UTF-8, leave out --encoding.",
                    "{errors}\nUTF-8 파일이면 --encoding 옵션을 빼세요.",
                    errors = errors
                )))
            }
            _ => built,
        }
    }

    /// Writes a file in the builder's folder.
    fn write(&self, name: &str, text: &str) -> Result<(), Abort> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, text)?)
    }

    /// Runs a compiler in the builder's folder.
    fn run_tool(&self, tool: Program) -> Result<ProcessResult, Abort> {
        self.runner.run(
            &tool.in_folder(WorkingFolder::In(self.folder.path().into())),
            "",
            TOOL_LIMITS,
        )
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

    /// Makes an error of a compiler's messages, with the learner's name for `file` in them.
    fn compile_error(&self, compiler: &ProcessResult, file: &str) -> Abort {
        let folder = format!(
            "{}{}",
            self.folder.path().display(),
            std::path::MAIN_SEPARATOR
        );
        let messages: Vec<&str> = compiler.stderr.lines().take(MAX_MESSAGE_LINES).collect();
        Abort::DoesNotCompile(Message::verbatim(
            messages
                .join("\n")
                .replace(&folder, "")
                .replace(file, &printable_path(Path::new(&self.source.name()))),
        ))
    }
}

impl BuiltProgram {
    /// Whether this is C++ that compiled only with flags which imitate an older GCC.
    pub fn needs_older_gcc(&self) -> bool {
        self.native_flags.is_some_and(|flags| flags.needs_older_gcc)
    }

    /// `script` is the code to put in each run's folder, for a language that is interpreted.
    fn new(program: Program, file: &str, script: Option<&str>) -> Self {
        let script = script.map(|code| Script {
            name: file.into(),
            code: code.into(),
        });
        let program = program.in_folder(WorkingFolder::Fresh(FolderContents {
            script,
            input_files: Vec::new(),
        }));
        Self {
            program,
            file: file.into(),
            jvm_host: None,
            native_flags: None,
        }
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

/// Splits an environment variable such as `CXX` or `CXXFLAGS` into words, as a shell would. A value
/// that is the path of a file stays one word, even with spaces in it.
fn words(variable: &str) -> Result<Vec<String>, Abort> {
    let value = env::var(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return Ok(vec![value]);
    }
    let escaped = if cfg!(windows) {
        value.replace('\\', "/")
    } else {
        value
    };
    shlex::split(&escaped).ok_or_else(|| {
        Abort::Unusable(message!(
            "{variable} has a quote that is not closed",
            "{variable}에 닫히지 않은 따옴표가 있습니다"
        ))
    })
}

/// The command in the variable, or else the first of the usual ones that is installed.
fn tool(variable: &str, usual: &[&str]) -> Result<Program, Abort> {
    match words(variable)?.split_first() {
        Some((name, flags)) => Ok(find(&[name])?.args(flags)),
        None => find(usual),
    }
}

/// The first of these programs that is on the `PATH`.
fn find(names: &[&str]) -> Result<Program, Abort> {
    let found = names
        .iter()
        .find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
    found
        .map(Program::new)
        .ok_or_else(|| Program::new(names[0]).cannot_start(&std::io::ErrorKind::NotFound.into()))
}
