//! All that differs between systems: resource limits, and ending a program's descendants.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::collections::HashSet;
    use std::io;
    use std::sync::{Mutex, PoisonError};

    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
    use tokio::process::{Child, Command};
    use tokio::signal::unix::{SignalKind, signal};

    /// Children inherit these. The stack grows as far towards `stack_bytes` as the system allows.
    pub fn set_limits(stack_bytes: u64) {
        let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
        if current.is_some_and(|current| current < stack_bytes) {
            let _ = process::setrlimit(
                Resource::Stack,
                Rlimit { current: Some(stack_bytes.min(maximum.unwrap_or(u64::MAX))), maximum },
            );
        }
        let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    }

    /// Resolves when the terminal closes.
    pub fn hangup() -> io::Result<impl Future<Output = ()>> {
        let mut hangup = signal(SignalKind::hangup())?;
        Ok(async move { hangup.recv().await.unwrap_or_default() })
    }

    /// Starts each program in a process group of its own, and later ends all that it started.
    pub struct Supervisor {
        /// The groups of running programs, and the children that this process was started with.
        spared: Mutex<HashSet<Pid>>,
    }

    impl Supervisor {
        pub fn new() -> Self {
            // On Linux a descendant that leaves its group then still ends up as our child.
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { spared: Mutex::new(children().chain([process::getpgrp()]).collect()) }
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            let mut spared = self.spared.lock().unwrap_or_else(PoisonError::into_inner);
            let child = command.process_group(0).spawn()?;
            spared.extend(child.id().and_then(|id| Pid::from_raw(id as i32)));
            Ok(child)
        }

        /// Ends what is left of the program `id`, once it has itself been waited for.
        pub fn clean_up(&self, id: u32) {
            let mut spared = self.spared.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(group) = Pid::from_raw(id as i32) {
                let _ = process::kill_process_group(group, Signal::KILL);
                spared.remove(&group);
            }
            let is_stray = |&child: &Pid| {
                !spared.contains(&child)
                    && !process::getpgid(Some(child)).is_ok_and(|group| spared.contains(&group))
            };
            // Each stray that dies hands its own children to us. A stray that we may not signal stays.
            while let Some(stray) =
                children().filter(is_stray).find(|&stray| process::kill_process(stray, Signal::KILL).is_ok())
            {
                let _ = process::waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }

    /// Empty where there is no `/proc`, as on macOS.
    fn children() -> impl Iterator<Item = Pid> {
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let lists = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
        lists.flat_map(|list| {
            list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect::<Vec<_>>()
        })
    }
}

/// Elsewhere the program itself is stopped, but nothing that it started.
#[cfg(not(unix))]
mod imp {
    use tokio::process::{Child, Command};

    pub fn set_limits(_stack_bytes: u64) {}

    pub fn hangup() -> std::io::Result<impl Future<Output = ()>> {
        Ok(std::future::pending())
    }

    pub struct Supervisor;

    impl Supervisor {
        pub fn new() -> Self {
            Self
        }

        pub fn spawn(&self, command: &mut Command) -> std::io::Result<Child> {
            command.spawn()
        }

        pub fn clean_up(&self, _id: u32) {}
    }
}
