//! Counts and measures what all the processes of one run use together.
//!
//! The tracer tells the [`Tally`] of each thread that starts or ends, and the runner asks it for the
//! run's usage. So a process counts even if it is short-lived, or has lost its parent.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use nix::time::clock_getcpuclockid;
use nix::unistd::{Pid, getpgid};

use super::policy::{MAX_FOLDER_CHANGES, MAX_PROCESSES, MAX_THREADS};
use crate::judge::engine::Refusal;
use crate::tester::process::Usage;
use crate::work::KIB;

#[derive(Default)]
pub struct Tally {
    /// Whether the program has exited or has gone past a bound, so that all of the run must end.
    pub is_over: bool,
    /// The bound that the run went past, or else the first thing that was refused to it.
    pub refusal: Option<Refusal>,
    /// The most bytes that any one process held, from those that have ended.
    pub peak_memory: u64,
    /// The process of each living thread.
    threads: HashMap<Pid, Pid>,
    /// The CPU time of each process, when it was last measured.
    processes: HashMap<Pid, Duration>,
    /// The CPU time of the processes that have been taken out of `processes`.
    cpu_of_forgotten: Duration,
    folder_changes: usize,
    /// The bytes of all the shared memory that was ever mapped. The kernel keeps such memory like a
    /// file, where it need not count as any process's.
    shared_memory: u64,
}

impl Tally {
    pub fn note(&mut self, refusal: Refusal) {
        self.refusal.get_or_insert(refusal);
    }

    pub fn stop_for(&mut self, refusal: Refusal) {
        if !self.is_over {
            self.is_over = true;
            self.refusal = Some(refusal);
        }
    }

    /// Counts a thread, unless it is known already. The first thread of a process stands for that too.
    pub fn add_thread(&mut self, thread: Pid) {
        if self.threads.contains_key(&thread) {
            return;
        }
        let Some(process) = ProcFile::read(thread, "status").number("Tgid") else {
            return;
        };
        let process = Pid::from_raw(process as i32);
        self.threads.insert(thread, process);
        self.processes.entry(process).or_default();
        if self.processes.len() > MAX_PROCESSES {
            self.forget_ended_processes();
        }
        if self.processes.len() > MAX_PROCESSES || self.threads.len() > MAX_THREADS {
            self.stop_for(Refusal::Processes);
        }
    }

    pub fn remove_thread(&mut self, thread: Pid) {
        self.threads.remove(&thread);
    }

    pub fn add_folder_change(&mut self) {
        self.folder_changes += 1;
        if self.folder_changes > MAX_FOLDER_CHANGES {
            self.stop_for(Refusal::Disk);
        }
    }

    pub fn add_shared_memory(&mut self, bytes: u64) {
        self.shared_memory = self.shared_memory.saturating_add(bytes);
    }

    /// Takes the last measurements of a thread that is about to end.
    pub fn measure_before_exit(&mut self, thread: Pid) {
        let Some(&process) = self.threads.get(&thread) else {
            return;
        };
        self.measure_cpu(process);
        if thread == process {
            let peak = ProcFile::read(thread, "status").bytes("VmHWM");
            self.peak_memory = self.peak_memory.max(peak);
        }
    }

    /// The CPU time of the whole run, as far as it has been measured.
    pub fn cpu(&self) -> Duration {
        self.cpu_of_forgotten + self.processes.values().sum::<Duration>()
    }

    /// Measures what the run uses now.
    pub fn usage(&mut self) -> Usage {
        // Any living thread can speak for its process, but the first one may have ended.
        let mut living = HashMap::new();
        for (&thread, &process) in &self.threads {
            if !living.contains_key(&process) && ProcFile::read(thread, "status").bytes("VmRSS") > 0
            {
                living.insert(process, thread);
            }
        }
        let mut memory = self.shared_memory;
        let mut removed_files = HashSet::new();
        for (&process, &thread) in &living {
            self.measure_cpu(process);
            memory = memory.saturating_add(memory_of(thread, living.len() > 1));
            removed_files.extend(open_but_removed_files(thread));
        }
        Usage {
            cpu: self.cpu(),
            memory,
            removed_file_bytes: removed_files.iter().map(|(_inode, bytes)| bytes).sum(),
        }
    }

    fn measure_cpu(&mut self, process: Pid) {
        if let Ok(time) = clock_getcpuclockid(process).and_then(|clock| clock.now()) {
            self.processes.insert(process, time.into());
        }
    }

    /// A process that has ended keeps its id until its parent has waited for it, and counts so long.
    fn forget_ended_processes(&mut self) {
        let ended = self
            .processes
            .extract_if(|&process, _| getpgid(Some(process)).is_err());
        self.cpu_of_forgotten += ended.map(|(_, cpu)| cpu).sum::<Duration>();
    }
}

/// The bytes that a thread's process holds, apart from shared memory, which the tally counts itself.
///
/// After a `fork`, processes have most of their pages in common. The kernel can divide those among
/// them, but that takes longer, so it is asked only if need be.
fn memory_of(thread: Pid, may_share_pages: bool) -> u64 {
    let status = ProcFile::read(thread, "status");
    let share = may_share_pages.then(|| {
        let divided = ProcFile::read(thread, "smaps_rollup");
        divided.bytes("Pss_Anon") + divided.bytes("Pss_File")
    });
    let resident = share
        .filter(|&bytes| bytes > 0)
        .unwrap_or(status.bytes("RssAnon") + status.bytes("RssFile"));
    let page_tables = status.bytes("VmPTE");
    resident + page_tables + status.bytes("VmSwap")
}

/// The inode and the size of each file that a thread has open, and that no folder has any more.
fn open_but_removed_files(thread: Pid) -> impl Iterator<Item = (u64, u64)> {
    let open_files = fs::read_dir(format!("/proc/{thread}/fd"))
        .into_iter()
        .flatten();
    open_files
        .filter_map(|link| fs::metadata(link.ok()?.path()).ok())
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| (file.ino(), file.len()))
}

/// A file of `/proc` with lines such as `VmRSS:  1024 kB`. It is empty if the thread is gone.
struct ProcFile(String);

impl ProcFile {
    /// A program chooses its own name, which stands in such a file and need not be UTF-8.
    fn read(thread: Pid, name: &str) -> Self {
        let bytes = fs::read(format!("/proc/{thread}/{name}")).unwrap_or_default();
        Self(String::from_utf8_lossy(&bytes).into())
    }

    fn number(&self, field: &str) -> Option<u64> {
        let mut lines = self.0.lines();
        let value = lines.find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
        value.split_whitespace().next()?.parse().ok()
    }

    fn bytes(&self, field: &str) -> u64 {
        self.number(field).unwrap_or(0) * KIB as u64
    }
}
