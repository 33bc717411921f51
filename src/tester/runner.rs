//! One run of a program, whatever it does.

use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio::process::Command;
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::capture::{MOST_OUTPUT, keep_ends, overflows};
use super::platform::{self, Supervisor};
use super::{Abort, Program};
use crate::signals::stop_requested;

/// Runs programs from any number of threads. Dropping it removes their temporary files.
pub struct Runner {
    runtime: Runtime,
    supervisor: Supervisor,
    interrupted: watch::Receiver<bool>,
    scratch: TempDir,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    /// Only its first and last parts.
    pub stderr: String,
    pub elapsed: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    PrintedTooMuch,
}

impl Runner {
    pub fn new(stack_bytes: u64) -> io::Result<Self> {
        platform::set_limits(stack_bytes);
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let (interrupt, interrupted) = watch::channel(false);
        let (stop, hangup) =
            runtime.block_on(async { io::Result::Ok((stop_requested()?, platform::hangup()?)) })?;
        runtime.spawn(async move {
            tokio::select! {
                () = stop => {}
                () = hangup => {}
            }
            interrupt.send_replace(true);
        });
        Ok(Self {
            runtime,
            supervisor: Supervisor::new(),
            interrupted,
            scratch: TempDir::with_prefix("gridjudge-")?,
        })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn run(&self, program: &Program, input: &str, limit: Duration) -> Result<Run, Abort> {
        // A file, as on a contest's judge: the program may read it in any way, or not at all.
        let mut stdin = tempfile::tempfile_in(self.scratch())?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&program.path);
        command
            .args(&program.args)
            .env("TMPDIR", self.scratch())
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        self.runtime.block_on(self.supervise(command, program, limit))
    }

    async fn supervise(
        &self,
        mut command: Command,
        program: &Program,
        limit: Duration,
    ) -> Result<Run, Abort> {
        let started = Instant::now();
        let mut child = self.supervisor.spawn(&mut command).map_err(|error| program.cannot_start(&error))?;
        let (Some(id), Some(mut stdout), Some(mut stderr)) =
            (child.id(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("a child that was just started has an id and both pipes");
        };
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let mut interrupted = self.interrupted.clone();

        let read_errors = async {
            keep_ends(&mut stderr, &mut errors).await;
            std::future::pending().await
        };
        let ending = tokio::select! {
            biased;
            _ = interrupted.wait_for(|&interrupted| interrupted) => Err(Abort::Interrupted),
            status = child.wait() => status.map(Ending::Exited).map_err(Abort::from),
            () = sleep(limit) => Ok(Ending::TimedOut),
            true = overflows(&mut stdout, &mut output) => Ok(Ending::PrintedTooMuch),
            never = read_errors => never,
        };
        let elapsed = started.elapsed();
        let _ = child.kill().await;
        self.supervisor.clean_up(id);

        // The pipes close with their last writer, unless one got away.
        let rest =
            async { tokio::join!(overflows(&mut stdout, &mut output), keep_ends(&mut stderr, &mut errors)) };
        let _ = timeout(Duration::from_millis(500), rest).await;
        let ending =
            if output.len() > MOST_OUTPUT { ending.and(Ok(Ending::PrintedTooMuch)) } else { ending }?;
        let [stdout, stderr] = [output, errors].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Run { ending, stdout, stderr, elapsed })
    }
}
