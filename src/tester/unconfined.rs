//! Starts programs with the user's own rights, where there is no sandbox or she wants none.
//!
//! A program may start other processes, so a measurement adds up its whole process tree. That takes
//! a list of all the machine's processes, which is slow to make, so all runs share one list.

use std::io;
use std::process::Command;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::{ResUse, Wait4};

use super::lock;
use super::platform::{self, ProcessTree, Supervisor};
use super::process::{Exit, Launch, Process, Starter, Usage};

/// The list of processes is made again when it is older than this.
const MAX_LIST_AGE: Duration = Duration::from_millis(25);

pub struct Unconfined {
    supervisor: Supervisor,
    list: Mutex<ProcessList>,
}

struct UnconfinedProcess<'a> {
    id: u32,
    tree: ProcessTree<'a>,
    list: &'a Mutex<ProcessList>,
    exit: mpsc::Receiver<io::Result<ResUse>>,
}

#[derive(Default)]
struct ProcessList {
    system: System,
    refreshed_at: Option<Instant>,
}

impl Unconfined {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            supervisor: Supervisor::new()?,
            list: Mutex::default(),
        })
    }
}

impl Starter for Unconfined {
    fn start(&self, launch: Launch) -> io::Result<Box<dyn Process + '_>> {
        platform::allow_stack(launch.stack_bytes);
        let mut command = Command::new(&launch.program.path);
        command.args(&launch.program.args);
        launch.apply_to(&mut command)?;
        let (mut child, tree) = self.supervisor.spawn(&mut command)?;
        let id = child.id();
        let (exit_sender, exit) = mpsc::channel();
        std::thread::Builder::new().spawn(move || exit_sender.send(child.wait4()))?;
        let list = &self.list;
        Ok(Box::new(UnconfinedProcess {
            id,
            tree,
            list,
            exit,
        }))
    }
}

impl Process for UnconfinedProcess<'_> {
    fn wait(&mut self, timeout: Duration) -> Option<io::Result<Exit>> {
        let exit = self.exit.recv_timeout(timeout).ok()?;
        Some(exit.map(|ResUse { status, rusage }| {
            let is_its_own = rusage.maxrss > platform::inherited_peak_memory();
            Exit {
                status: Some(status),
                cpu: rusage.utime + rusage.stime,
                peak_memory: if is_its_own { rusage.maxrss } else { 0 },
                refusal: None,
            }
        }))
    }

    fn usage(&self) -> Usage {
        let mut list = lock(self.list);
        list.refresh_if_stale();
        let mut usage = Usage::default();
        for process in list.tree_of(Pid::from_u32(self.id)) {
            usage.cpu += Duration::from_millis(process.accumulated_cpu_time());
            usage.cpu += platform::cpu_of_ended_children(process.pid().as_u32());
            usage.memory += process.memory();
        }
        usage
    }

    fn kill(&mut self) {
        self.tree.kill();
    }
}

impl ProcessList {
    fn refresh_if_stale(&mut self) {
        if self
            .refreshed_at
            .is_some_and(|time| time.elapsed() <= MAX_LIST_AGE)
        {
            return;
        }
        let wanted = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_cpu()
            .with_memory();
        let removes_dead_processes = true;
        self.system.refresh_processes_specifics(
            ProcessesToUpdate::All,
            removes_dead_processes,
            wanted,
        );
        self.refreshed_at = Some(Instant::now());
    }

    /// A process and all its descendants.
    fn tree_of(&self, root: Pid) -> Vec<&sysinfo::Process> {
        let mut tree = Vec::from_iter(self.system.process(root));
        let mut next = 0;
        while let Some(&parent) = tree.get(next) {
            // Windows gives out the id of a dead parent again, while its children still name it.
            // Such a child is older than the process that now has the id.
            let is_child = |process: &&sysinfo::Process| {
                process.parent() == Some(parent.pid())
                    && process.start_time() >= parent.start_time()
                    && process.pid() != root
            };
            tree.extend(self.system.processes().values().filter(is_child));
            next += 1;
        }
        tree
    }
}
