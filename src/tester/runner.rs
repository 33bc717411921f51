//! One run of a program, whatever it does.

use std::io::{self, Read, Seek, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wait4::{ResUse, Wait4};

use super::Abort;
use super::capture::{Capture, MAX_OUTPUT};
use super::folder::{Folder, WrittenFile};
use super::limits::{RunLimits, RunProgress};
use super::platform::{self, Supervisor};
use super::program::{Program, WorkingFolder};
use super::usage::{Monitor, TICK, Usage};
use crate::process::signals::stop_requested;
use crate::work::Cancel;

/// Runs programs from any number of threads. Dropping it removes their temporary files.
pub struct Runner {
    supervisor: Supervisor,
    monitor: Monitor,
    interrupted: Arc<AtomicBool>,
    scratch: TempDir,
}

pub struct ProcessResult {
    pub ending: ProcessEnding,
    pub stdout: String,
    /// Only its first and last parts.
    pub stderr: String,
    /// In a fresh folder.
    pub(super) written: Vec<WrittenFile>,
    /// With the most memory that it held.
    pub(super) usage: Usage,
    pub(super) wall: Duration,
}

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

    /// What it printed, or else the shortest thing that it wrote to a file.
    pub fn output(&self) -> &str {
        let is_blank = |text: &str| text.trim().is_empty();
        let files = self
            .written
            .iter()
            .map(|file| file.text.as_str())
            .filter(|text| !is_blank(text));
        files
            .min_by_key(|text| text.len())
            .filter(|_| is_blank(&self.stdout))
            .unwrap_or(&self.stdout)
    }
}

impl Runner {
    pub fn new(stack_bytes: u64) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (stop, hangup) =
            runtime.block_on(async { io::Result::Ok((stop_requested()?, platform::hangup()?)) })?;
        let interrupted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&interrupted);
        std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    () = stop => {}
                    () = hangup => {}
                }
            });
            flag.store(true, Relaxed);
        });
        Ok(Self {
            supervisor: Supervisor::new(stack_bytes)?,
            monitor: Monitor::default(),
            interrupted,
            scratch: TempDir::with_prefix("gridjudge-")?,
        })
    }

    pub(super) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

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
        // A file, as on a contest's judge: the program may read it in any way, or not at all.
        let mut stdin = tempfile::tempfile_in(self.scratch())?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        self.supervise(program, input, stdin.into(), limits, cancel)
    }

    /// The run, if it ends without reading a byte of an input that is small enough for a pipe.
    pub(super) fn run_if_stdin_is_unread(
        &self,
        program: &Program,
        input: &str,
        limits: RunLimits,
    ) -> Result<Option<ProcessResult>, Abort> {
        let (mut reader, mut writer) = io::pipe()?;
        writer.write_all(input.as_bytes())?;
        drop(writer);
        let run = self.supervise(
            program,
            input,
            reader.try_clone()?.into(),
            limits,
            &Cancel::default(),
        )?;
        let is_unread = reader.read_to_end(&mut Vec::new())? == input.len();
        Ok((is_unread && run.has_exited()).then_some(run))
    }

    fn supervise(
        &self,
        program: &Program,
        input: &str,
        stdin: Stdio,
        limits: RunLimits,
        cancel: &Cancel,
    ) -> Result<ProcessResult, Abort> {
        let is_interrupted = || self.interrupted.load(Relaxed) || cancel.check().is_err();
        let (mut command, mut folder) = (Command::new(&program.path), None);
        command
            .args(&program.args)
            .envs(program.env.iter().cloned());
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.scratch())));
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        command.stdin(stdin).stdout(stdout_end).stderr(stderr_end);
        match &program.place {
            WorkingFolder::Current => &mut command,
            WorkingFolder::In(path) => command.current_dir(path),
            WorkingFolder::Fresh(contents) => command.current_dir(
                folder
                    .insert(Folder::new(self.scratch(), contents, input)?)
                    .path(),
            ),
        };

        let started = Instant::now();
        let (mut child, mut process_tree) = self
            .supervisor
            .spawn(&mut command)
            .map_err(|error| program.cannot_start(&error))?;
        // It holds the pipes open.
        drop(command);
        let (stdout, stderr) = (Capture::output(stdout), Capture::errors(stderr));
        let (id, (exit, exited)) = (child.id(), mpsc::channel());
        std::thread::spawn(move || exit.send(child.wait4()));

        let (mut stopped, mut peak, mut last_worked) = (None, Usage::default(), started);
        let ResUse { status, rusage } = loop {
            if let Ok(result) = exited.recv_timeout(TICK) {
                break result?;
            }
            let (usage, free_memory) = self.monitor.look_at(id);
            if usage.cpu > peak.cpu {
                last_worked = Instant::now();
            }
            peak = Usage {
                cpu: peak.cpu.max(usage.cpu),
                memory: peak.memory.max(usage.memory),
            };
            let (wall, still_for, has_printed) = (
                started.elapsed(),
                last_worked.elapsed(),
                stdout.length() > 0,
            );
            let is_flooded =
                stdout.length() > MAX_OUTPUT || folder.as_ref().is_some_and(Folder::is_flooded);
            stopped = stopped
                .or(is_flooded.then_some(ProcessEnding::PrintedTooMuch))
                .or(limits.stop(&RunProgress {
                    usage,
                    wall,
                    still_for,
                    has_printed,
                    free_memory,
                }));
            if stopped.is_some() || is_interrupted() {
                process_tree.kill();
            }
        };
        let wall = started.elapsed();
        drop(process_tree);
        if is_interrupted() {
            return Err(Abort::Interrupted);
        }

        let usage = Usage {
            cpu: rusage.utime + rusage.stime,
            memory: peak.memory.max(rusage.maxrss),
        };
        let [stdout, mut stderr] =
            [stdout, stderr].map(|stream| String::from_utf8_lossy(&stream.finish()).into_owned());
        let ending = match stopped {
            _ if stdout.len() > MAX_OUTPUT => ProcessEnding::PrintedTooMuch,
            Some(ending) => ending,
            None => ProcessEnding::Exited(status),
        };
        if let Some(folder) = &folder {
            stderr = stderr.replace(&format!("{}{MAIN_SEPARATOR}", folder.path().display()), "");
        }
        let written = folder.map(|folder| folder.written()).unwrap_or_default();
        Ok(ProcessResult {
            ending,
            stdout,
            stderr,
            written,
            usage,
            wall,
        })
    }
}
