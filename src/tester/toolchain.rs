//! Finds the compilers and interpreters of this machine, and the folders that each of them needs.
//!
//! Environment variables such as `CXX` and `PYTHON` choose other tools, as they do for `make`. What
//! is on the `PATH` may be only a version manager's script, so an interpreter is asked where it
//! really is. That happens outside the sandbox, once, and involves no learner's code.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs, io};

use serde::Serialize;
use utoipa::ToSchema;

use super::program::Program;
use crate::i18n::{Message, message};
use crate::puzzles::Language;

/// A tool, or else why it cannot be used.
pub type Tool = Result<Program, Message>;

pub static C_COMPILER: LazyLock<Tool> =
    LazyLock::new(|| native_compiler("CC", &["gcc", "clang", "cc"]));
pub static CPP_COMPILER: LazyLock<Tool> =
    LazyLock::new(|| native_compiler("CXX", &["g++", "clang++", "c++"]));
pub static PYTHON: LazyLock<Tool> = LazyLock::new(python);
pub static NODE: LazyLock<Tool> = LazyLock::new(node);
pub static JAVA: LazyLock<Tool> = LazyLock::new(|| jdk_tool("java"));
pub static JAVAC: LazyLock<Tool> = LazyLock::new(|| jdk_tool("javac"));
pub static KOTLINC: LazyLock<Tool> = LazyLock::new(kotlinc);

/// What a tool in `PREFIX/bin` may read of `PREFIX`. It does not get all of that, because a prefix
/// such as `~/.local` holds private files too.
const PARTS_OF_A_PREFIX: [&str; 10] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "release",
    "build.txt",
    "pyvenv.cfg",
];

/// A language that this machine can run.
#[derive(Clone, Serialize, ToSchema)]
pub struct InstalledLanguage {
    pub language: Language,
    /// The first line that its compiler or interpreter prints about itself.
    pub version: String,
}

pub fn installed_languages() -> Vec<InstalledLanguage> {
    let installed = |language| {
        let (tool, flag) = match language {
            Language::C => (&C_COMPILER, "--version"),
            Language::Cpp => (&CPP_COMPILER, "--version"),
            Language::Java => (&JAVAC, "-version"),
            Language::Kotlin => (&KOTLINC, "-version"),
            Language::Python => (&PYTHON, "--version"),
            Language::JavaScript => (&NODE, "--version"),
        };
        let (stdout, stderr) = ask(tool.as_ref().ok()?, &[flag]);
        let version = stdout.lines().chain(stderr.lines()).next()?.into();
        Some(InstalledLanguage { language, version })
    };
    Language::ALL.into_iter().filter_map(installed).collect()
}

/// Splits an environment variable such as `CXX` or `CXXFLAGS` into words, as a shell would. A value
/// that is the path of a file stays one word, even with spaces in it.
pub fn words(variable: &str) -> Result<Vec<String>, Message> {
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
        message!(
            "{variable} has a quote that is not closed",
            "{variable}에 닫히지 않은 따옴표가 있습니다"
        )
    })
}

/// The paths that a compiler's flags name, as in `-I/opt/include`.
pub fn paths_in(flags: &[String]) -> impl Iterator<Item = PathBuf> {
    flags.iter().filter_map(|flag| {
        let (before, _) = flag.split_once('/')?;
        let is_absolute = ["", "-I", "-L", "-B"].contains(&before) || before.ends_with(['=', ',']);
        is_absolute.then(|| flag[before.len()..].into())
    })
}

fn native_compiler(variable: &str, usual: &[&str]) -> Tool {
    let mut compiler = candidates(variable, usual)?.remove(0);
    for variable in [
        "CPATH",
        "C_INCLUDE_PATH",
        "CPLUS_INCLUDE_PATH",
        "LIBRARY_PATH",
    ] {
        compiler = with_search_path(compiler, variable);
    }
    // In `CC="ccache gcc"`, the second word is a tool too.
    let other_tools = compiler
        .args
        .iter()
        .filter_map(|word| which::which(word).ok());
    let their_folders = Vec::from_iter(other_tools.flat_map(|tool| folders_of(&tool)));
    Ok(compiler.reading(their_folders))
}

/// On Windows, a candidate may be a stub that only opens the store, so each is tried in turn.
fn python() -> Tool {
    const ASK: &str = "import site, sys; \
        print(sys.executable, site.getuserbase(), *filter(None, sys.path), sep='\\n')";
    let usual = if cfg!(windows) {
        ["python", "py", "python3"]
    } else {
        ["python3", "python", "pypy3"]
    };
    for candidate in candidates("PYTHON", &usual)? {
        let candidate = candidate
            .env("PYTHONUTF8", "1")
            .env("PYTHONIOENCODING", "utf-8");
        let (answer, _) = ask(&candidate, &["-c", ASK]);
        let lines = Vec::from_iter(answer.lines());
        if let [executable, user_base, module_folders @ ..] = &lines[..]
            && Path::new(executable).is_file()
        {
            // A virtual environment's interpreter is a link, which finds this file beside itself.
            let settings = Path::new(executable).with_file_name("../pyvenv.cfg");
            let python = Program {
                env: candidate.env,
                ..tool_at(executable.into())
            };
            let python = python
                .env("PYTHONUSERBASE", user_base)
                .env("PYTHON_COLORS", "0");
            let python = python.reading(module_folders).reading([settings]);
            return Ok(with_search_path(
                python.reading(settings_in_etc("python")),
                "PYTHONPATH",
            ));
        }
    }
    Err(message!(
        "Python 3 was not found; install it, or set PYTHON to its path",
        "Python 3을 찾지 못했습니다. 설치하거나 PYTHON 환경 변수에 경로를 지정하세요"
    ))
}

fn node() -> Tool {
    let mut node = candidates("NODE", &["node", "nodejs"])?.remove(0);
    let executable = PathBuf::from(ask(&node, &["-p", "process.execPath"]).0.trim());
    if executable.is_file() {
        node = tool_at(executable).args(node.args);
    }
    Ok(with_search_path(node, "NODE_PATH"))
}

/// Finds `java` or `javac`: in `JAVA_HOME` if that is a JDK, or else in the JDK of the `javac` on the `PATH`, or else
/// on the `PATH`. So both come from one JDK, even if the `PATH` has an older `java` first.
fn jdk_tool(name: &str) -> Tool {
    static HOME_OF_JAVAC: LazyLock<Option<PathBuf>> = LazyLock::new(home_of_javac);

    let in_home = |home: &Path| find(home.join("bin").join(name)).ok();
    let is_jdk = |home: &OsString| find(Path::new(home).join("bin").join("javac")).is_ok();
    let chosen = env::var_os("JAVA_HOME").filter(|home| !home.is_empty() && is_jdk(home));
    let tool = chosen.and_then(|home| in_home(home.as_ref()));
    let tool = tool.or_else(|| in_home(HOME_OF_JAVAC.as_ref()?));
    let tool = tool
        .map_or_else(|| find(name), Ok)?
        .reading(settings_in_etc("java"));
    // A class may have a Korean name, and Java spells files' names by the locale.
    Ok(if cfg!(target_os = "linux") {
        tool.env("LC_ALL", "C.UTF-8")
    } else {
        tool
    })
}

/// The JDK that the `javac` on the `PATH` belongs to. That is often a link into the JDK.
fn home_of_javac() -> Option<PathBuf> {
    let javac = find("javac").ok()?;
    let home = real_path(javac.path.as_ref())
        .parent()?
        .parent()?
        .to_owned();
    if home.join("release").is_file() {
        return Some(home);
    }
    let (_, settings) = ask(&javac, &["-J-XshowSettings:properties", "-version"]);
    let mut lines = settings.lines();
    let told = lines.find_map(|line| line.trim().strip_prefix("java.home = "));
    // Java 8 names a folder inside its JDK.
    Some(told.map_or(home, |told| told.trim_end_matches("jre").into()))
}

/// Kotlin's compiler is a script that starts a JVM.
fn kotlinc() -> Tool {
    let kotlinc = find("kotlinc")?;
    let java = JAVA.clone()?;
    Ok(kotlinc.env("JAVACMD", java.path).reading(java.readable))
}

/// The command in the variable, or else those of the usual ones that are installed.
fn candidates(variable: &str, usual: &[&str]) -> Result<Vec<Program>, Message> {
    if let Some((name, flags)) = words(variable)?.split_first() {
        return Ok(vec![find(name)?.args(flags)]);
    }
    let installed = Vec::from_iter(usual.iter().filter_map(|name| find(name).ok()));
    if installed.is_empty() {
        find(usual[0])?;
    }
    Ok(installed)
}

/// Looks a program up on the `PATH`.
fn find(name: impl AsRef<OsStr>) -> Tool {
    let found = which::which(&name)
        .ok()
        .and_then(|path| std::path::absolute(path).ok());
    let not_found = || Program::new(&name).cannot_start(&io::ErrorKind::NotFound.into());
    found.map(tool_at).ok_or_else(not_found)
}

fn tool_at(path: PathBuf) -> Program {
    with_search_path(
        Program::new(&path).reading(folders_of(&path)),
        "LD_LIBRARY_PATH",
    )
}

/// A tool's own file, and the folders of the installation that it belongs to.
fn folders_of(tool: &Path) -> Vec<PathBuf> {
    let tool = real_path(tool);
    // A JDK in `PREFIX/lib/jvm` uses the libraries in `PREFIX/lib`.
    let above = tool.ancestors().filter(|folder| folder.ends_with("lib"));
    let mut folders = Vec::from_iter(above.map(PathBuf::from));
    let bin = tool.parent().filter(|folder| folder.ends_with("bin"));
    // GCC keeps a part of itself in a folder such as `x86_64-linux-gnu`.
    let is_part = |name: &str| PARTS_OF_A_PREFIX.contains(&name) || name.contains("-linux-");
    folders.extend(
        bin.and_then(Path::parent)
            .into_iter()
            .flat_map(|prefix| entries_of(prefix, is_part)),
    );
    folders.push(tool);
    folders
}

/// Linux distributions move a toolchain's settings to a folder such as `/etc/java-17-openjdk`.
fn settings_in_etc(toolchain: &str) -> Vec<PathBuf> {
    entries_of(Path::new("/etc"), |name| name.starts_with(toolchain))
}

fn entries_of(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    wanted.map(|entry| entry.path()).collect()
}

/// Follows links. On Windows that gives a path that starts with `\\?\`, which some tools do not expect.
fn real_path(path: &Path) -> PathBuf {
    let real = path.canonicalize().ok().filter(|_| cfg!(unix));
    real.unwrap_or(path.into())
}

/// Passes on a variable that lists folders, such as `NODE_PATH`, and lets the tool read those.
fn with_search_path(tool: Program, variable: &'static str) -> Program {
    let Some(value) = env::var_os(variable) else {
        return tool;
    };
    let folders = env::split_paths(&value).filter(|folder| folder.is_absolute());
    tool.reading(folders).env(variable, &value)
}

/// Runs a tool with our own rights, and returns its standard output and standard error,
/// which are empty if it fails. Python imports from its current folder, so the tool starts in its own, where no learner's files lie.
fn ask(tool: &Program, question: &[&str]) -> (String, String) {
    let mut command = Command::new(&tool.path);
    command
        .args(&tool.args)
        .args(question)
        .envs(tool.env.iter().cloned());
    command
        .current_dir(Path::new(&tool.path).with_file_name(""))
        .stdin(Stdio::null());
    let output = command.output().ok();
    let Some(output) = output.filter(|output| output.status.success()) else {
        return Default::default();
    };
    [output.stdout, output.stderr]
        .map(|bytes| String::from_utf8_lossy(&bytes).into())
        .into()
}
