//! Tests of the `gridjudge` command, as a learner or a teacher uses it.
//!
//! Each test makes a [`Workspace`], runs the real binary in it, and checks the exit code and what
//! was printed. Most of the programs that gridjudge judges here are short shell scripts, so those
//! tests run only on Unix. Before you add a test, see `programs.rs` for how to keep it cheap.
//!
//! ```sh
//! cargo test --test cli              # all of them
//! cargo test --test cli grade::      # one file
//! ```
//!
//! Whole drawings and reports are compared with the files in `snapshots/`. After a deliberate
//! change, rewrite those files with `INSTA_UPDATE=always cargo test --test cli`, and read the diff.
//!
//! The exit code of gridjudge is 0 for success, 1 when the learner's program or log is wrong, and
//! 2 when the command could not do its work.

#[cfg(unix)]
mod class;
mod commands;
mod errors;
#[cfg(unix)]
mod file_names;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod misbehaviour;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
mod programs;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod sources;
#[cfg(unix)]
mod verdicts;
#[cfg(unix)]
mod way_back;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// The path of the `gridjudge` binary that cargo built for these tests.
const BINARY: &str = env!("CARGO_BIN_EXE_gridjudge");

/// An input for 21609 in which one rainbow block belongs to two groups. The right score is 9, and
/// the mistake `rainbow-stays-visited` gives 8.
const SHARED_RAINBOW: &str = "2 2\n1 2\n0 2\n";

/// A learner's folder in which one test runs gridjudge. It starts empty, and is removed when the
/// test ends.
struct Workspace {
    /// The working directory of every command.
    folder: TempDir,
    /// The `TMPDIR` of every command. A command must leave it empty.
    temporary: TempDir,
}

/// The exit code and the printed text of a gridjudge command that has ended.
struct CommandOutput {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Workspace {
    /// Creates an empty workspace.
    fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            temporary: TempDir::new().unwrap(),
        }
    }

    /// Returns the absolute path of the learner's folder.
    fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file in the learner's folder, and creates the folders that `name` mentions.
    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// Writes a shell script that stands in for a tool.
    #[cfg(unix)]
    fn write_script(&self, name: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;

        self.write(name, &format!("#!/bin/sh\n{script}\n"));
        let executable = std::fs::Permissions::from_mode(0o755);
        std::fs::set_permissions(self.path().join(name), executable).unwrap();
    }

    /// Reads a file from the learner's folder.
    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Prepares a gridjudge command without starting it. The command speaks English, and a script
    /// that it runs can call the binary as `$GRIDJUDGE`.
    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        let needs_permission = args.first() == Some(&"grade") && !has_sandbox();
        command
            .args(args)
            .args(needs_permission.then_some("--no-sandbox"))
            .current_dir(self.path())
            .env("TMPDIR", self.temporary.path())
            .env("LC_ALL", "C")
            .env("GRIDJUDGE", BINARY)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Waits for a command to end, and checks that it removed its temporary files.
    fn finish(&self, child: Child) -> CommandOutput {
        let output = child.wait_with_output().unwrap();
        let files_left = self.temporary.path().read_dir().unwrap().count();
        assert_eq!(files_left, 0, "temporary files are left");
        CommandOutput {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs gridjudge with an empty standard input.
    fn run(&self, args: &[&str]) -> CommandOutput {
        self.pipe(args, "")
    }

    /// Runs gridjudge with `input` as its standard input.
    fn pipe(&self, args: &[&str], input: &str) -> CommandOutput {
        let mut child = self.command(args).spawn().unwrap();
        let stdin = child.stdin.as_mut().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        self.finish(child)
    }

    /// Runs gridjudge with one environment variable set to `value`.
    fn run_with_env(&self, args: &[&str], variable: &str, value: &str) -> CommandOutput {
        let child = self.command(args).env(variable, value).spawn().unwrap();
        self.finish(child)
    }

    /// Runs `gridjudge test ARGS` with a shell script as the learner's program.
    #[cfg(unix)]
    fn test(&self, args: &[&str], script: &str) -> CommandOutput {
        self.run(&[&["test"], args, &["--", "sh", "-c", script]].concat())
    }
}

impl CommandOutput {
    /// Parses the standard output of a command that was given `--json`.
    #[track_caller]
    fn json(&self) -> Value {
        let Ok(json) = serde_json::from_str(&self.stdout) else {
            panic!("the output is not JSON\n{}{}", self.stdout, self.stderr);
        };
        json
    }

    /// Returns the note with this code from a JSON report. The test fails if there is none.
    #[cfg(unix)]
    #[track_caller]
    fn note(&self, code: &str) -> Value {
        let report = self.json();
        let notes = report["notes"].as_array().unwrap();
        let Some(note) = notes.iter().find(|note| note["code"] == code) else {
            panic!("no note {code} in {}", self.stdout);
        };
        note.clone()
    }

    /// Checks that the command exited with `code` and printed `text`. For exit code 2 the text
    /// must be on standard error, and for other codes on standard output.
    #[track_caller]
    fn assert_says(&self, code: i32, text: &str) {
        let Self { stdout, stderr, .. } = self;
        assert_eq!(self.code, code, "wrong exit code\n{stdout}{stderr}");
        let printed = if code == 2 { stderr } else { stdout };
        assert!(printed.contains(text), "no {text:?} in\n{stdout}{stderr}");
    }
}

/// Whether the sandbox works on this system. `.ci/run` sets a variable that makes its absence a failure.
fn has_sandbox() -> bool {
    static HAS_SANDBOX: LazyLock<bool> = LazyLock::new(|| {
        let grade = Command::new(BINARY)
            .args(["grade", "harmony", "missing"])
            .output();
        let message = String::from_utf8(grade.unwrap().stderr).unwrap();
        let is_missing = message.contains("--no-sandbox");
        let is_expected = std::env::var_os("GRIDJUDGE_EXPECT_SANDBOX").is_some();
        assert!(!(is_missing && is_expected), "{message}");
        !is_missing
    });
    *HAS_SANDBOX
}

/// Waits for something that another process does, and fails if that takes over a minute.
#[cfg(unix)]
#[track_caller]
fn wait_until(what: &str, has_happened: impl Fn() -> bool) {
    use std::time::{Duration, Instant};

    let deadline = Instant::now() + Duration::from_secs(60);
    while !has_happened() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Splits a command line at its spaces, so that a test can write it as a user would type it.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}
