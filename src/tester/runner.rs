//! Runs one process to its end, whatever the process does.
//!
//! [`Runner::run`] starts the process, and then looks at it every 50 ms. It stops a process that
//! goes over its limits, and in any case ends everything that the process has started. Compilers
//! are run in the same way as learners' programs.

use std::io::{self, Read, Seek, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wait4::{ResUse, Wait4};

use super::Abort;
use super::capture::{Capture, MAX_OUTPUT};
use super::folder::{RunFolder, WrittenFile};
use super::limits::{RunLimits, Watchdog};
use super::platform::{self, Supervisor};
use super::program::{Program, WorkingFolder};
use super::usage::{Monitor, TICK, Usage};
use crate::process::signals::stop_requested;
use crate::work::Cancel;

/// Runs programs from any number of threads. Dropping it removes their temporary files.
pub struct Runner {
    supervisor: Supervisor,
    monitor: Monitor,
    /// Whether the user has asked gridjudge to stop, as with Ctrl-C.
    is_interrupted: Arc<AtomicBool>,
    scratch: TempDir,
}

/// What a process did.
pub struct ProcessResult {
    pub ending: ProcessEnding,
    pub stdout: String,
    /// The start and the end of standard error.
    pub stderr: String,
    /// The files that it wrote, if it ran in a fresh folder.
    pub written: Vec<WrittenFile>,
    /// Its CPU time, and the most memory that it held.
    pub usage: Usage,
    pub wall: Duration,
}

/// Whether a process exited by itself, or else why it was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessEnding {
    Exited(ExitStatus),
    TimedOut,
    /// It neither worked nor exited.
    Stalled,
    OutOfMemory,
    PrintedTooMuch,
}

impl ProcessResult {
    pub fn has_exited(&self) -> bool {
        matches!(self.ending, ProcessEnding::Exited(_))
    }

    pub fn has_succeeded(&self) -> bool {
        matches!(self.ending, ProcessEnding::Exited(status) if status.success())
    }

    /// The text that holds the program's answer. That is what it printed, or if it printed nothing,
    /// the shortest file that it wrote.
    pub fn output(&self) -> &str {
        let is_blank = |text: &str| text.trim().is_empty();
        if !is_blank(&self.stdout) {
            return &self.stdout;
        }
        let files = self.written.iter().map(|file| file.text.as_str());
        let shortest = files
            .filter(|text| !is_blank(text))
            .min_by_key(|text| text.len());
        shortest.unwrap_or(&self.stdout)
    }
}

impl Runner {
    /// Makes a runner whose programs may have a stack of `stack_bytes`.
    pub fn new(stack_bytes: u64) -> io::Result<Self> {
        Ok(Self {
            is_interrupted: watch_for_interruption()?,
            supervisor: Supervisor::new(stack_bytes)?,
            monitor: Monitor::default(),
            scratch: TempDir::with_prefix("gridjudge-")?,
        })
    }

    /// The folder for temporary files.
    pub(super) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Runs a program with `input` as its standard input.
    pub(super) fn run(
        &self,
        program: &Program,
        input: &str,
        limits: RunLimits,
    ) -> Result<ProcessResult, Abort> {
        self.run_until(&Cancel::default(), program, input, limits)
    }

    /// Like [`Self::run`], but gives up with [`Abort::Interrupted`] when `cancel` is set.
    pub(super) fn run_until(
        &self,
        cancel: &Cancel,
        program: &Program,
        input: &str,
        limits: RunLimits,
    ) -> Result<ProcessResult, Abort> {
        // The input is a file, as on a contest's judge, so the program may read it in any way.
        let mut stdin = tempfile::tempfile_in(self.scratch())?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        self.supervise(program, input, stdin.into(), limits, cancel)
    }

    /// Runs a program, and returns the result only if it exits without reading a byte of its
    /// standard input. The input must be small enough to fit in a pipe.
    pub(super) fn run_if_stdin_is_unread(
        &self,
        program: &Program,
        input: &str,
        limits: RunLimits,
    ) -> Result<Option<ProcessResult>, Abort> {
        let (mut reader, mut writer) = io::pipe()?;
        writer.write_all(input.as_bytes())?;
        drop(writer);
        let stdin = reader.try_clone()?.into();
        let run = self.supervise(program, input, stdin, limits, &Cancel::default())?;
        let is_unread = reader.read_to_end(&mut Vec::new())? == input.len();
        Ok((is_unread && run.has_exited()).then_some(run))
    }

    /// Starts a program, and watches it until it has exited or has been stopped.
    fn supervise(
        &self,
        program: &Program,
        input: &str,
        stdin: Stdio,
        limits: RunLimits,
        cancel: &Cancel,
    ) -> Result<ProcessResult, Abort> {
        let is_interrupted =
            || self.is_interrupted.load(Ordering::Relaxed) || cancel.check().is_err();
        let (mut command, folder) = self.prepare(program, input)?;
        let (stdout, stdout_writer) = io::pipe()?;
        let (stderr, stderr_writer) = io::pipe()?;
        command
            .stdin(stdin)
            .stdout(stdout_writer)
            .stderr(stderr_writer);

        let started = Instant::now();
        let spawned = self.supervisor.spawn(&mut command);
        let (mut child, mut process_tree) =
            spawned.map_err(|error| program.cannot_start(&error))?;
        // The command holds the pipes' writing ends, which would keep them from ever closing.
        drop(command);
        let stdout = Capture::output(stdout);
        let stderr = Capture::errors(stderr);
        let process_id = child.id();
        let (exit_sender, exit) = mpsc::channel();
        std::thread::spawn(move || exit_sender.send(child.wait4()));

        let mut watchdog = Watchdog::new(limits, started);
        let mut stopped_for = None;
        let ResUse { status, rusage } = loop {
            if let Ok(result) = exit.recv_timeout(TICK) {
                break result?;
            }
            let over_limit = watchdog.check(self.monitor.look_at(process_id), stdout.length() > 0);
            let is_flooded =
                stdout.length() > MAX_OUTPUT || folder.as_ref().is_some_and(RunFolder::is_flooded);
            stopped_for = stopped_for
                .or(is_flooded.then_some(ProcessEnding::PrintedTooMuch))
                .or(over_limit);
            if stopped_for.is_some() || is_interrupted() {
                process_tree.kill();
            }
        };
        let wall = started.elapsed();
        drop(process_tree);
        if is_interrupted() {
            return Err(Abort::Interrupted);
        }

        let stdout = stdout.finish();
        // A program that prints quickly can be done, or dead of the closed pipe, before the first look.
        if stdout.len() > MAX_OUTPUT {
            stopped_for = Some(ProcessEnding::PrintedTooMuch);
        }
        let mut stderr = stderr.finish();
        if let Some(folder) = &folder {
            stderr = stderr.replace(&format!("{}{MAIN_SEPARATOR}", folder.path().display()), "");
        }
        Ok(ProcessResult {
            ending: stopped_for.unwrap_or(ProcessEnding::Exited(status)),
            stdout,
            stderr,
            written: folder.map(|folder| folder.written()).unwrap_or_default(),
            usage: Usage {
                cpu: rusage.utime + rusage.stime,
                memory: watchdog.peak_memory().max(rusage.maxrss),
            },
            wall,
        })
    }

    /// Makes the command for one run, and the fresh folder that it runs in if it needs one.
    fn prepare<'a>(
        &self,
        program: &'a Program,
        input: &'a str,
    ) -> io::Result<(Command, Option<RunFolder<'a>>)> {
        let mut command = Command::new(&program.path);
        command.args(&program.args);
        command.envs(program.env.iter().cloned());
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.scratch())));
        let mut fresh_folder = None;
        match &program.folder {
            WorkingFolder::Current => {}
            WorkingFolder::In(path) => {
                command.current_dir(path);
            }
            WorkingFolder::Fresh(contents) => {
                let folder = RunFolder::new(self.scratch(), contents, input)?;
                command.current_dir(folder.path());
                fresh_folder = Some(folder);
            }
        }
        Ok((command, fresh_folder))
    }
}

/// Returns a flag that is set when the user asks gridjudge to stop, or closes its terminal. From
/// now on those signals do not end gridjudge at once, so that it can first clean up.
fn watch_for_interruption() -> io::Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let stop = runtime.block_on(async { stop_requested() })?;
    let hangup = runtime.block_on(async { platform::hangup() })?;

    let flag = Arc::new(AtomicBool::new(false));
    let shared_flag = Arc::clone(&flag);
    std::thread::spawn(move || {
        runtime.block_on(async {
            tokio::select! {
                () = stop => {}
                () = hangup => {}
            }
        });
        shared_flag.store(true, Ordering::Relaxed);
    });
    Ok(flag)
}
