//! Runs one process to its end, whatever the process does.
//!
//! [`Runner::run`] starts the process, and then looks at it every 50 ms. It stops a process that
//! goes over its limits, and in any case ends everything that the process has started. Compilers
//! are run in the same way as learners' programs.

use std::io::{self, PipeReader, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::capture::{Capture, MAX_OUTPUT};
use super::folder::{RunFolder, WrittenFile};
use super::limits::{RunLimits, Watchdog};
use super::process::{Launch, Starter};
use super::program::{Program, WorkingFolder};
use super::sandbox::Sandbox;
use super::unconfined::Unconfined;
use super::{Abort, machine, platform};
use crate::i18n::Message;
use crate::judge::engine::Refusal;
use crate::work::Cancel;

/// How often a run is looked at. Most runs are over before the first look.
const TICK: Duration = Duration::from_millis(50);
const SIGKILL: u8 = 9;

/// Where programs run: in the sandbox, or with the user's own rights.
#[derive(Clone)]
pub struct Confinement {
    starter: Arc<dyn Starter>,
    is_sandbox: bool,
    /// How many runners use it now.
    runners: Arc<AtomicUsize>,
}

/// Runs programs from any number of threads. Dropping it removes their temporary files.
pub struct Runner {
    confinement: Confinement,
    /// Once this is set, every run ends with [`Abort::Interrupted`].
    interruption: Cancel,
    scratch: TempDir,
    earlier_out_of_memory_kills: Option<u64>,
}

/// What a process did.
pub struct ProcessResult {
    pub ending: ProcessEnding,
    pub stdout: String,
    /// The start and the end of standard error.
    pub stderr: String,
    /// The files that it wrote, if it ran in a fresh folder.
    pub written: Vec<WrittenFile>,
    pub cpu: Duration,
    pub wall: Duration,
    /// The most bytes that it held, or 0 if that is not known.
    pub peak_memory: u64,
    /// What the sandbox refused to it, if that is known.
    pub refusal: Option<Refusal>,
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
    /// The kernel killed it because the machine had run out of memory.
    KilledByMachine,
}

impl ProcessResult {
    pub fn has_exited(&self) -> bool {
        matches!(self.ending, ProcessEnding::Exited(_))
    }

    pub fn has_succeeded(&self) -> bool {
        matches!(self.ending, ProcessEnding::Exited(status) if status.success())
    }

    /// The file that probably holds the answer, if the program printed nothing. It is the shortest
    /// one that it wrote.
    pub fn file_with_answer(&self) -> Option<&WrittenFile> {
        let is_blank = |text: &str| text.trim().is_empty();
        let files = self.written.iter().filter(|file| !is_blank(&file.text));
        files
            .min_by_key(|file| file.text.len())
            .filter(|_| is_blank(&self.stdout))
    }

    /// The text that holds the program's answer, wherever it has put that.
    pub fn output(&self) -> &str {
        self.file_with_answer()
            .map_or(&self.stdout, |file| &file.text)
    }
}

impl Confinement {
    /// Programs run with the user's own rights.
    pub fn none() -> io::Result<Self> {
        Ok(Self {
            starter: Arc::new(Unconfined::new()?),
            is_sandbox: false,
            runners: Arc::default(),
        })
    }

    /// Programs run in the sandbox, and cannot read the `private` paths even if those lie in a
    /// toolchain. This tries the sandbox out, and the error says why it does not work here.
    pub fn sandbox(private: &[PathBuf]) -> Result<Self, Message> {
        const TRIES_TO_GET_OUT: &str = r#"(: < "$0") || kill -0 $PPID || echo refused"#;

        let confinement = Self {
            starter: Arc::new(Sandbox::new(private).map_err(Message::verbatim)?),
            is_sandbox: true,
            runners: Arc::default(),
        };
        let runner = Runner::new(confinement.clone(), Cancel::default())?;
        let outside = runner.scratch().join("outside");
        std::fs::write(&outside, "")?;
        let shell = Program::new("/bin/sh")
            .args(["-c", TRIES_TO_GET_OUT])
            .args([outside]);
        let shell = shell.in_folder(WorkingFolder::Fresh(Default::default()));
        match runner.run(&shell, "", RunLimits::OF_TOOL) {
            Ok(run) if run.stdout == "refused\n" => Ok(confinement),
            Err(Abort::Unusable(why)) => Err(why),
            _ => Err(Message::verbatim("it does not refuse what it must")),
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.confinement.runners.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Runner {
    pub fn new(confinement: Confinement, interruption: Cancel) -> io::Result<Self> {
        // With a link in the path, a program would name its files in another way than we do.
        let temporary = std::env::temp_dir();
        let temporary = if cfg!(unix) {
            temporary.canonicalize()?
        } else {
            temporary
        };
        let scratch = TempDir::with_prefix_in("gridjudge-", temporary)?;
        confinement.runners.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            confinement,
            interruption,
            scratch,
            earlier_out_of_memory_kills: machine::out_of_memory_kills(),
        })
    }

    /// How many runs may go on at once now. The runners of one confinement share the cores evenly.
    pub(super) fn cores(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        (*CORES / self.confinement.runners.load(Ordering::Relaxed)).max(1)
    }

    /// Fails once the runs are interrupted, so that other long work can stop too.
    pub fn check_interruption(&self) -> Result<(), Abort> {
        self.interruption.check().map_err(|_| Abort::Interrupted)
    }

    pub(super) fn is_sandboxed(&self) -> bool {
        self.confinement.is_sandbox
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
        self.supervise(program, input, None, limits, cancel)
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
        let stdin = Some(reader.try_clone()?);
        let run = self.supervise(program, input, stdin, limits, &Cancel::default())?;
        let is_unread = reader.read_to_end(&mut Vec::new())? == input.len();
        Ok((is_unread && run.has_exited()).then_some(run))
    }

    /// Starts a program, and watches it until it has exited or has been stopped.
    fn supervise(
        &self,
        program: &Program,
        input: &str,
        stdin: Option<PipeReader>,
        limits: RunLimits,
        cancel: &Cancel,
    ) -> Result<ProcessResult, Abort> {
        let is_interrupted = || self.interruption.check().and(cancel.check()).is_err();
        let starter = &self.confinement.starter;
        let folder = RunFolder::new(self.scratch(), &program.folder, input)?;
        let (stdout, stdout_writer) = io::pipe()?;
        let (stderr, stderr_writer) = io::pipe()?;
        let stdout = Capture::output(stdout);
        let stderr = Capture::errors(stderr);

        let started = Instant::now();
        let launch = Launch {
            program,
            folder: &folder,
            stdin,
            stdout: stdout_writer,
            stderr: stderr_writer,
            stack_bytes: limits.stack,
            max_file_bytes: limits.max_file(),
        };
        let mut process = starter
            .start(launch)
            .map_err(|error| program.cannot_start(&error))?;
        let mut watchdog = Watchdog::new(limits, started);
        let mut stopped_for = None;
        let mut has_filled_disk = false;
        let exit = loop {
            if let Some(exit) = process.wait(TICK) {
                break exit?;
            }
            let usage = process.usage();
            let disk_left = limits.max_disk.checked_sub(usage.removed_file_bytes);
            has_filled_disk |= disk_left.is_none_or(|bytes| folder.holds_more_than(bytes));
            stopped_for = stopped_for
                .or((stdout.length() > MAX_OUTPUT).then_some(ProcessEnding::PrintedTooMuch))
                .or(watchdog.check(usage, stdout.length() > 0));
            if stopped_for.is_some() || has_filled_disk || is_interrupted() {
                process.kill();
            }
        };
        let wall = started.elapsed();
        drop(process);
        if is_interrupted() {
            return Err(Abort::Interrupted);
        }

        let stdout = stdout.finish();
        // A program that prints quickly can be done, or dead of the closed pipe, before the first look.
        if stdout.len() > MAX_OUTPUT {
            stopped_for = Some(ProcessEnding::PrintedTooMuch);
        }
        let own_folder = format!("{}{MAIN_SEPARATOR}", folder.current().display());
        let stderr = stderr.finish().replace(&own_folder, "");
        let Some(status) = exit.status else {
            return Err(program
                .cannot_start(&io::Error::other(stderr.trim()))
                .into());
        };
        let was_killed_by_another = platform::signal_of(status) == Some(SIGKILL)
            && exit.refusal.is_none()
            && !has_filled_disk;
        if was_killed_by_another
            && machine::out_of_memory_kills() != self.earlier_out_of_memory_kills
        {
            stopped_for = stopped_for.or(Some(ProcessEnding::KilledByMachine));
        }
        Ok(ProcessResult {
            ending: stopped_for.unwrap_or(ProcessEnding::Exited(status)),
            refusal: has_filled_disk
                .then_some(Refusal::Disk)
                .or(exit.refusal)
                .or_else(|| starter.refusal_in(&stderr)),
            stdout,
            stderr,
            written: folder.written(),
            cpu: exit.cpu,
            wall,
            peak_memory: watchdog.peak_memory().max(exit.peak_memory),
        })
    }
}
