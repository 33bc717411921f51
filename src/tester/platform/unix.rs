//! Starts programs on Unix, so that neither they nor their descendants outlive the test.
//!
//! Each program runs in a process group of its own, which one signal ends. Two things can defeat
//! that, and each has its remedy:
//!
//! - gridjudge itself may be killed. So the group is led by a *guard*, a small shell that ends the
//!   group when gridjudge is gone.
//! - A descendant may leave the group. On Linux such a *stray* becomes gridjudge's own child when
//!   its parent dies, and is found and ended after the run.

use std::collections::HashSet;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use crate::tester::lock;
use crate::work::KIB;

/// The guard's script. It waits for its input to close, which happens however gridjudge dies, and
/// then ends its own process group.
const GUARD: &str = "read _; kill -s KILL 0";

/// The number of the signal that ended a process, if one did.
pub fn signal_of(status: ExitStatus) -> Option<u8> {
    status.signal()?.try_into().ok()
}

/// Lets the stacks of the programs that start from now on grow to `bytes`, or as near to that as the
/// system allows.
pub fn allow_stack(bytes: u64) {
    let Rlimit { maximum, .. } = process::getrlimit(Resource::Stack);
    let current = Some(bytes.min(maximum.unwrap_or(u64::MAX)));
    let _ = process::setrlimit(Resource::Stack, Rlimit { current, maximum });
}

/// Linux starts a child's peak memory at its parent's peak. So a child's figure says nothing unless
/// it is above this number of bytes.
pub fn inherited_peak_memory() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next());
    peak.and_then(|kib| kib.parse().ok()).unwrap_or(0) * KIB as u64
}

/// The CPU time of the children that a process has waited for. Only Linux tells that.
pub fn cpu_of_ended_children(process_id: u32) -> Duration {
    const TICK: Duration = Duration::from_millis(10);

    let stat = std::fs::read(format!("/proc/{process_id}/stat")).unwrap_or_default();
    let stat = String::from_utf8_lossy(&stat);
    // `cutime` and `cstime` are the 14th and 15th fields after the name, which is in brackets.
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let times = after_name.split_whitespace().skip(13).take(2);
    TICK * times.filter_map(|ticks| ticks.parse::<u32>().ok()).sum()
}

/// Starts programs, and remembers which of gridjudge's children are not strays.
pub struct Supervisor {
    /// The processes and groups that must not be taken for strays: the running programs and their
    /// guards, gridjudge's own group, and any children that gridjudge was started with.
    spared: Mutex<HashSet<Pid>>,
}

/// A program and all that it starts. Dropping it ends them.
pub struct ProcessTree<'a> {
    supervisor: &'a Supervisor,
    guard: Child,
    program: Option<Pid>,
}

impl Supervisor {
    /// Also makes sure that a program's crash writes no core file.
    pub fn new() -> io::Result<Self> {
        let _ = process::setrlimit(
            Resource::Core,
            Rlimit {
                current: Some(0),
                maximum: Some(0),
            },
        );
        // On Linux a descendant that leaves its group then still ends up as our child.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Ok(Self {
            spared: Mutex::new(children().chain([process::getpgrp()]).collect()),
        })
    }

    /// Starts a guard, and then the command in the guard's process group.
    pub fn spawn(&self, command: &mut Command) -> io::Result<(Child, ProcessTree<'_>)> {
        let mut spared = lock(&self.spared);
        let guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let child = command.process_group(guard.id() as i32).spawn();
        let program = child.as_ref().ok().map(Pid::from_child);
        spared.extend(program.into_iter().chain([Pid::from_child(&guard)]));
        drop(spared);
        let process_tree = ProcessTree {
            supervisor: self,
            guard,
            program,
        };
        Ok((child?, process_tree))
    }
}

impl ProcessTree<'_> {
    /// Ends the program now. Call this only before the program has been waited for, because its id
    /// may then be another process's.
    pub fn kill(&mut self) {
        let _ = process::kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        // The program itself may have left the group.
        let _ = self
            .program
            .map(|program| process::kill_process(program, Signal::KILL));
    }
}

impl Drop for ProcessTree<'_> {
    fn drop(&mut self) {
        let mut spared = lock(&self.supervisor.spared);
        let group = Pid::from_child(&self.guard);
        let _ = process::kill_process_group(group, Signal::KILL);
        let _ = self.guard.wait();
        spared.retain(|&id| id != group && Some(id) != self.program);
        let is_stray = |&child: &Pid| {
            !spared.contains(&child)
                && !process::getpgid(Some(child)).is_ok_and(|group| spared.contains(&group))
        };
        // Each stray that dies hands its own children to us. A stray that we may not signal stays.
        while let Some(stray) = children()
            .filter(is_stray)
            .find(|&stray| process::kill_process(stray, Signal::KILL).is_ok())
        {
            let _ = process::waitpid(Some(stray), WaitOptions::empty());
        }
    }
}

/// Lists gridjudge's child processes. The list is empty where there is no `/proc`, as on macOS.
fn children() -> impl Iterator<Item = Pid> {
    let threads = std::fs::read_dir("/proc/self/task")
        .into_iter()
        .flatten()
        .flatten();
    let lists =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
    lists.flat_map(|list| {
        list.split_whitespace()
            .filter_map(|id| Pid::from_raw(id.parse().ok()?))
            .collect::<Vec<_>>()
    })
}
