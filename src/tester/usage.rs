//! Measures the CPU time and the memory of programs that are still running.
//!
//! A program may start other processes, so a measurement adds up its whole process tree. That takes
//! a list of all the machine's processes, which is slow to make, so all runs share one [`Monitor`].

use std::sync::Mutex;
use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::lock;

/// How often a run is looked at. Most runs are over before the first look.
pub const TICK: Duration = Duration::from_millis(50);

/// What a process and its descendants use.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// The bytes that are resident in memory.
    pub memory: u64,
}

/// The result of one look at a running program.
pub struct Reading {
    pub usage: Usage,
    /// The bytes that the whole machine has left.
    pub free_memory: u64,
}

/// Looks at running programs, from any thread.
#[derive(Default)]
pub struct Monitor(Mutex<ProcessList>);

#[derive(Default)]
struct ProcessList {
    system: System,
    refreshed_at: Option<Instant>,
}

impl Monitor {
    pub fn look_at(&self, process_id: u32) -> Reading {
        let mut list = lock(&self.0);
        list.refresh_if_stale();
        let mut usage = Usage::default();
        for process in list.tree_of(Pid::from_u32(process_id)) {
            usage.cpu += Duration::from_millis(process.accumulated_cpu_time());
            usage.memory += process.memory();
        }
        let free_memory = list.system.available_memory();
        Reading { usage, free_memory }
    }
}

impl ProcessList {
    fn refresh_if_stale(&mut self) {
        if self
            .refreshed_at
            .is_some_and(|time| time.elapsed() <= TICK / 2)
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
        self.system
            .refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        self.refreshed_at = Some(Instant::now());
    }

    /// A process and all its descendants.
    fn tree_of(&self, root: Pid) -> Vec<&Process> {
        let mut tree = Vec::from_iter(self.system.process(root));
        let mut next = 0;
        while let Some(&parent) = tree.get(next) {
            // Windows gives out the id of a dead parent again, while its children still name it.
            // Such a child is older than the process that now has the id.
            let is_child = |process: &&Process| {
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
