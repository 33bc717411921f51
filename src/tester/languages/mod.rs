//! From a source file to a program. What is built is a copy, under a plain name in a folder of its own.

mod javascript;
mod jvm;
mod native;
mod python;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use super::limits::RunLimits;
use super::program::{FolderContents, Program, WorkingFolder};
use super::source::SourceFile;
use super::{Abort, ProcessResult, Runner};
use crate::i18n::{Message, message, printable_path};
use crate::puzzles::Puzzle;

pub const EXTENSIONS: &str = ".py, .cpp, .c, .java, .kt or .js";
const TOOL_LIMITS: RunLimits = RunLimits {
    cpu: Duration::from_secs(120),
    max_memory: 3 << 30,
    tight_memory: 1 << 30,
};
const MESSAGES_SHOWN: usize = 20;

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

pub struct Builder<'a> {
    source: &'a SourceFile,
    code: String,
    runner: &'a Runner,
    puzzle: &'a Puzzle,
    folder: TempDir,
}

pub struct BuiltProgram {
    pub program: Program,
    /// The copy's name, by which traces know it.
    pub file: String,
    /// For C and C++, the flags that it compiles under.
    native_flags: Option<native::NativeFlags>,
}

impl<'a> Builder<'a> {
    pub fn new(
        source: &'a SourceFile,
        mut code: String,
        runner: &'a Runner,
        puzzle: &'a Puzzle,
    ) -> Result<Self, Abort> {
        // Korean that was saved as CP949 stands in comments and debug prints, and need only compile.
        if code.contains(char::REPLACEMENT_CHARACTER) {
            code = code.replace(|c: char| !c.is_ascii(), "_");
        }
        Ok(Self {
            source,
            code,
            runner,
            puzzle,
            folder: TempDir::with_prefix_in("build-", runner.scratch())?,
        })
    }

    pub fn build(&self) -> Result<BuiltProgram, Abort> {
        match self.source.language {
            Language::Python => self.python(),
            Language::C | Language::Cpp => self.native(),
            Language::Java => self.java(),
            Language::Kotlin => self.kotlin(),
            Language::JavaScript => self.javascript(),
        }
    }

    /// For a runtime that takes seconds to report the overflow of a large stack: 1 KiB for each cell.
    fn stack_mb(&self) -> u64 {
        (self.puzzle.format.contest.max_cells as u64 / 1024)
            .max(16)
            .min(self.puzzle.memory_limit_mb)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Abort> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, text)?)
    }

    fn run_tool(&self, tool: Program) -> Result<ProcessResult, Abort> {
        self.runner.run(
            &tool.at(WorkingFolder::In(self.folder.path().into())),
            "",
            TOOL_LIMITS,
        )
    }

    fn compile(&self, compiler: Program, file: &str) -> Result<(), Abort> {
        let run = self.run_tool(compiler)?;
        if run.has_succeeded() {
            Ok(())
        } else {
            Err(self.refusal(&run, file))
        }
    }

    fn refusal(&self, compiler: &ProcessResult, file: &str) -> Abort {
        let folder = format!(
            "{}{}",
            self.folder.path().display(),
            std::path::MAIN_SEPARATOR
        );
        let messages: Vec<&str> = compiler.stderr.lines().take(MESSAGES_SHOWN).collect();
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

    fn new(program: Program, file: &str, script: Option<&str>) -> Self {
        let script = script.map(|code| (file.into(), code.into()));
        let program = program.at(WorkingFolder::Fresh(FolderContents {
            script,
            input_files: Vec::new(),
        }));
        Self {
            program,
            file: file.into(),
            native_flags: None,
        }
    }
}

/// The command after `--`. Java and Node.js size their stacks themselves, whatever the system's limit.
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

/// The words of a variable such as `CXX` or `CXXFLAGS`.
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

fn find(names: &[&str]) -> Result<Program, Abort> {
    let found = names
        .iter()
        .find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
    found
        .map(Program::new)
        .ok_or_else(|| Program::new(names[0]).cannot_start(&std::io::ErrorKind::NotFound.into()))
}
