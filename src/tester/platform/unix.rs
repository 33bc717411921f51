use std::collections::HashSet;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Mutex;

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use tokio::signal::unix::{SignalKind, signal};

use crate::tester::capture::lock;

/// It leads a program's process group, and ends the group when our end of its input closes. That
/// happens however this process dies.
const GUARD: &str = "read _; kill -s KILL 0";

/// Resolves when the terminal closes, or on Ctrl-\.
pub fn hangup() -> io::Result<impl Future<Output = ()>> {
    let (mut hangup, mut quit) = (signal(SignalKind::hangup())?, signal(SignalKind::quit())?);
    Ok(async move {
        tokio::select! {
            _ = hangup.recv() => {}
            _ = quit.recv() => {}
        }
    })
}

/// The number of the signal that ended a process, if one did.
pub fn signal_of(status: ExitStatus) -> Option<u8> {
    status.signal()?.try_into().ok()
}

pub struct Supervisor {
    /// The running programs and their guards, and the children that this process was started with.
    spared: Mutex<HashSet<Pid>>,
}

/// A program and all that it starts. Dropping it ends them.
pub struct ProcessTree<'a> {
    supervisor: &'a Supervisor,
    guard: Child,
    program: Option<Pid>,
}

impl Supervisor {
    /// The programs' stacks grow as far towards `stack_bytes` as the system allows.
    pub fn new(stack_bytes: u64) -> io::Result<Self> {
        let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
        if current.is_some_and(|current| current < stack_bytes) {
            let current = Some(stack_bytes.min(maximum.unwrap_or(u64::MAX)));
            let _ = process::setrlimit(Resource::Stack, Rlimit { current, maximum });
        }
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
    /// Call it only while the program has not been waited for.
    pub fn kill(&mut self) {
        let _ = process::kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        // It may have left the group.
        let _ = self
            .program
            .map(|program| process::kill_process(program, Signal::KILL));
    }
}

impl Drop for ProcessTree<'_> {
    fn drop(&mut self) {
        let (mut spared, group) = (lock(&self.supervisor.spared), Pid::from_child(&self.guard));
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

/// Empty where there is no `/proc`, as on macOS.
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
