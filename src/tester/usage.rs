//! The CPU time and memory of programs that are still running.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use sysinfo::{MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::capture::lock;

/// How often a run is looked at. Most are over sooner.
pub const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// One list of the machine's processes, which all runs share.
#[derive(Default)]
pub struct Monitor(Mutex<(System, Option<Instant>)>);

impl Monitor {
    /// What a process and its descendants use, and the memory that the machine has left.
    pub fn look_at(&self, id: u32) -> (Usage, u64) {
        let (system, refreshed) = &mut *lock(&self.0);
        if refreshed.is_none_or(|refreshed| refreshed.elapsed() > TICK / 2) {
            let wanted = ProcessRefreshKind::nothing()
                .without_tasks()
                .with_cpu()
                .with_memory();
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
            system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
            *refreshed = Some(Instant::now());
        }
        let mut process_tree: Vec<&Process> =
            system.process(Pid::from_u32(id)).into_iter().collect();
        let mut usage = Usage::default();
        for index in 0.. {
            let Some(&member) = process_tree.get(index) else {
                break;
            };
            usage.cpu += Duration::from_millis(member.accumulated_cpu_time());
            usage.memory += member.memory();
            // Windows gives out the id of a dead parent again, while its children still name it.
            let is_child = |other: &&Process| {
                other.parent() == Some(member.pid())
                    && other.start_time() >= member.start_time()
                    && other.pid().as_u32() != id
            };
            process_tree.extend(system.processes().values().filter(is_child));
        }
        (usage, system.available_memory())
    }
}
