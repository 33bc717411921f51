//! Runs a list of jobs on several cores, and hands their results over in the list's order.
//!
//! The order keeps a report from depending on which core was quicker. The caller gets each result
//! as soon as those before it are in, and can stop the rest at any point.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::{Abort, Runner};
use crate::work::Cancel;

/// Calls `run` for each job on some thread, and `take` with each job's index and result on this one.
/// When `take` breaks or fails, no more jobs start, and the [`Cancel`] of the running ones is set.
pub fn run_in_order<Job: Sync, Output: Send>(
    jobs: &[Job],
    runner: &Runner,
    run: impl Fn(&Job, &Cancel) -> Result<Output, Abort> + Sync,
    mut take: impl FnMut(usize, Output) -> Result<ControlFlow<()>, Abort>,
) -> Result<(), Abort> {
    let cancel = Cancel::default();
    let next_job = AtomicUsize::new(0);
    let work = |worker: usize, results: mpsc::Sender<_>| {
        // The runner's share of the cores shrinks when another submission starts.
        while cancel.check().is_ok() && worker < runner.cores() {
            let index = next_job.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { return };
            // Sending fails only when the caller has stopped, and wants no more results.
            let _ = results.send((index, run(job, &cancel)));
        }
    };

    std::thread::scope(|scope| {
        let _stops_the_workers = cancel.on_drop();
        let (sender, results) = mpsc::channel();
        for (worker, sender) in
            std::iter::repeat_n(sender, runner.cores().min(jobs.len())).enumerate()
        {
            scope.spawn(move || work(worker, sender));
        }

        let mut waiting = HashMap::new();
        let mut next_to_take = 0;
        for (index, result) in results {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&next_to_take) {
                if take(next_to_take, result?)?.is_break() {
                    return Ok(());
                }
                next_to_take += 1;
            }
        }
        Ok(())
    })
}
