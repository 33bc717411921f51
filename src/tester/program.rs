//! From a source file or a command line to something that can be run. No shell is involved.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::{Abort, Ending, Runner};
use crate::input::decode;

const COMPILE_LIMIT: Duration = Duration::from_secs(120);

pub struct Program {
    pub path: OsString,
    pub args: Vec<OsString>,
}

impl Program {
    fn new(path: impl Into<OsString>, flags: &[&str]) -> Self {
        Self { path: path.into(), args: flags.iter().map(OsString::from).collect() }
    }

    fn arg(mut self, arg: impl Into<OsString>) -> Self {
        self.args.push(arg.into());
        self
    }

    pub fn from_command(path: &OsString, args: &[OsString], memory_mb: u64) -> Self {
        let is_java = Path::new(path).file_stem().is_some_and(|name| name == "java");
        let program = if is_java { java(path, memory_mb) } else { Self::new(path, &[]) };
        args.iter().fold(program, Self::arg)
    }

    pub(super) fn cannot_start(&self, error: &io::Error) -> Abort {
        let name = self.path.display();
        Abort::Unusable(match error.kind() {
            io::ErrorKind::NotFound => format!("{name} was not found; install it, or check the PATH"),
            _ => format!("cannot start {name}: {error}"),
        })
    }
}

/// Compiles the file if its language needs that.
pub fn command_for_source(source: &Path, runner: &Runner, memory_mb: u64) -> Result<Program, Abort> {
    let code = fs::read(source)
        .map_err(|error| Abort::Unusable(format!("cannot read {}: {error}", source.display())))?;
    // Absolute, so that a name such as -x.c cannot be taken for a flag.
    let absolute = std::path::absolute(source)?;
    let native = |compiler: &str, standard: &str| {
        let binary = runner.scratch().join("program");
        compile(
            Program::new(compiler, &["-O2", "-w", standard, "-DONLINE_JUDGE", "-o"])
                .arg(&binary)
                .arg(&absolute)
                .arg("-lm"),
            source,
            runner,
        )?;
        Ok(Program::new(binary, &[]))
    };
    match source.extension().and_then(|extension| extension.to_str()) {
        Some("py") => {
            let check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
            let python = python(runner)?;
            compile(Program::new(&python, &["-c", check]).arg(&absolute), source, runner)?;
            Ok(Program::new(python, &["-B"]).arg(absolute))
        }
        Some("cpp" | "cc" | "cxx") => native("g++", "-std=gnu++17"),
        Some("c") => native("gcc", "-std=gnu11"),
        Some("java") => compile_java(&decode(&code), source, runner, memory_mb),
        _ => Err(Abort::Unusable(format!(
            "{} is not a .py, .cpp, .c or .java file; to run anything else, put its command after --",
            source.display()
        ))),
    }
}

/// The interpreter behind `python3`. Version managers put a script there that takes longer to
/// start than a small case takes to run.
fn python(runner: &Runner) -> Result<PathBuf, Abort> {
    let run = runner.run(
        &Program::new("python3", &["-c", "import sys; print(sys.executable)"]),
        "",
        COMPILE_LIMIT,
    )?;
    Ok(Some(PathBuf::from(run.stdout.trim()))
        .filter(|path| path.is_file())
        .unwrap_or_else(|| "python3".into()))
}

fn compile(compiler: Program, source: &Path, runner: &Runner) -> Result<(), Abort> {
    let run = runner.run(&compiler, "", COMPILE_LIMIT)?;
    if matches!(run.ending, Ending::Exited(status) if status.success()) {
        return Ok(());
    }
    let messages: Vec<&str> = run.stderr.lines().take(20).collect();
    Err(Abort::Unusable(format!("{} does not compile:\n{}", source.display(), messages.join("\n"))))
}

/// The JVM sizes its main thread's stack itself, whatever the system's limit.
fn java(path: impl Into<OsString>, memory_mb: u64) -> Program {
    Program::new(path, &[&format!("-Xss{memory_mb}m"), "-XX:-UsePerfData"])
}

fn compile_java(code: &str, source: &Path, runner: &Runner, memory_mb: u64) -> Result<Program, Abort> {
    // javac wants the file named after its public class, which a saved solution seldom is.
    let statements = code
        .lines()
        .filter(|line| !line.trim_start().starts_with(['*', '/']))
        .filter_map(|line| line.split("//").next());
    let words = statements.flat_map(|line| line.split(|c: char| !(c.is_alphanumeric() || c == '_')));
    let words: Vec<&str> = words.filter(|word| !matches!(*word, "" | "final")).collect();
    let public_class =
        words.windows(3).find(|words| words[..2] == ["public", "class"]).map_or("Main", |words| words[2]);
    let (copy, classes) =
        (runner.scratch().join(format!("{public_class}.java")), runner.scratch().join("classes"));
    fs::write(&copy, code)?;
    compile(
        Program::new("javac", &["-J-XX:-UsePerfData", "-nowarn", "-encoding", "UTF-8", "-d"])
            .arg(&classes)
            .arg(copy),
        source,
        runner,
    )?;
    let main = main_class(&classes)
        .ok_or_else(|| Abort::Unusable(format!("{} has no class with a main method", source.display())))?;
    Ok(java("java", memory_mb).arg("-XX:+UseSerialGC").arg("-cp").arg(classes).arg(main))
}

/// The full name of a compiled class whose constant pool names `main(String[])`.
fn main_class(package: &Path) -> Option<String> {
    fs::read_dir(package).ok()?.flatten().map(|entry| entry.path()).find_map(|path| {
        let name = path.file_stem()?.to_str()?;
        if path.is_dir() {
            return Some(format!("{name}.{}", main_class(&path)?));
        }
        let class = fs::read(&path).ok()?;
        let names = |constant: &[u8]| memchr::memmem::find(&class, constant).is_some();
        (names(b"\x00\x04main") && names(b"([Ljava/lang/String;)V")).then(|| name.into())
    })
}
