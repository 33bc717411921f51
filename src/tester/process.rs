//! What the runner needs from a way of starting programs. There are two: `sandbox` and `unconfined`.

use std::fs::File;
use std::io::{self, PipeWriter};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::folder::RunFolder;
use super::program::Program;
use crate::judge::engine::Refusal;

/// A way of starting programs.
pub trait Starter: Send + Sync {
    fn start(&self, launch: Launch) -> io::Result<Box<dyn Process + '_>>;

    /// What was refused to a program, if its standard error shows that.
    fn refusal_in(&self, _stderr: &str) -> Option<Refusal> {
        None
    }
}

/// A running program, with all that it has started. None of that outlives this value.
pub trait Process {
    /// Waits for the program to end, and returns `None` if it still runs after the timeout.
    fn wait(&mut self, timeout: Duration) -> Option<io::Result<Exit>>;

    fn usage(&self) -> Usage;

    fn kill(&mut self);
}

/// One run that is about to start.
pub struct Launch<'a> {
    pub program: &'a Program,
    pub folder: &'a RunFolder<'a>,
    pub stdin: Option<io::PipeReader>,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
    pub stack_bytes: u64,
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only the sandbox bounds a single file")
    )]
    pub max_file_bytes: u64,
}

/// What all the processes of a run use at one moment.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// The CPU time since the run started.
    pub cpu: Duration,
    /// The bytes that they hold in memory.
    pub memory: u64,
    /// The bytes of the files that they have removed, but still have open.
    pub removed_file_bytes: u64,
}

/// How a run ended.
pub struct Exit {
    /// It is `None` if the program could not be started. Standard error then says why.
    pub status: Option<ExitStatus>,
    pub cpu: Duration,
    /// The most bytes that one of its processes held, or 0 if the system does not say.
    pub peak_memory: u64,
    pub refusal: Option<Refusal>,
}

impl Launch<'_> {
    /// Gives a command the run's variables, folder and streams.
    pub fn apply_to(self, command: &mut Command) -> io::Result<()> {
        command.envs(self.program.env.iter().cloned());
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder.temporary())));
        command.current_dir(self.folder.current());
        command.stdout(self.stdout).stderr(self.stderr);
        match self.stdin {
            Some(pipe) => command.stdin(pipe),
            // The input is a file, as on a contest's judge, so the program may read it in any way.
            None => command.stdin(File::open(self.folder.input_file())?),
        };
        Ok(())
    }
}
