//! Drives the real binary from the command line.

mod commands;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod misbehaviour;
#[cfg(unix)]
mod sources;
#[cfg(unix)]
mod verdicts;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_gridjudge");
/// A right program for 16932. Building gridjudge takes a C compiler, so every machine can run it.
const RIGHT_C: &str = include_str!("../programs/union_find.c");

/// A learner's folder, and beside it the place for temporary files.
struct Desk {
    folder: TempDir,
    temporary: TempDir,
}

struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            temporary: TempDir::new().unwrap(),
        }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Scripts find the binary as `$GRIDJUDGE`.
    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(args)
            .current_dir(self.path())
            .env("TMPDIR", self.temporary.path())
            .env("LC_ALL", "C")
            .env("GRIDJUDGE", BINARY);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn pipe(&self, args: &[&str], stdin: &str) -> Finished {
        let mut child = self.command(args).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(stdin.as_bytes())
            .unwrap();
        self.finish(child)
    }

    fn finish(&self, child: std::process::Child) -> Finished {
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            self.temporary.path().read_dir().unwrap().count(),
            0,
            "temporary files are left"
        );
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Finished {
            code: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }

    fn run(&self, args: &[&str]) -> Finished {
        self.pipe(args, "")
    }

    /// `gridjudge test` on a shell script.
    fn test(&self, args: &[&str], script: &str) -> Finished {
        self.run(&[&["test"], args, &["--", "sh", "-c", script]].concat())
    }
}

impl Finished {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    #[track_caller]
    fn note(&self, code: &str) -> Value {
        let found = self.json()["notes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|note| note["code"] == code)
            .cloned();
        found.unwrap_or_else(|| panic!("no note {code} in {}", self.stdout))
    }

    #[track_caller]
    fn says(&self, code: i32, text: &str) {
        let said = if code == 2 {
            &self.stderr
        } else {
            &self.stdout
        };
        assert!(
            self.code == code && said.contains(text),
            "exit {}\n{}{}",
            self.code,
            self.stdout,
            self.stderr
        );
    }
}
