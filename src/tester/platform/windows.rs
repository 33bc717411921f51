//! Starts programs on Windows, so that neither they nor their descendants outlive the test.
//!
//! Each program is put in a *job object*, which its descendants inherit. Windows ends all the
//! processes of a job when the job's last handle is closed.

use std::io;
use std::marker::PhantomData;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

/// This does nothing, because Windows fixes the size of a stack when a program is linked.
pub fn allow_stack(_bytes: u64) {}

/// A child's peak memory is always its own here.
pub fn inherited_peak_memory() -> u64 {
    0
}

/// Windows does not add a child's time to its parent's.
pub fn cpu_of_ended_children(_process_id: u32) -> Duration {
    Duration::ZERO
}

/// Windows has no signals. It ends a program that crashes with an exit code.
pub fn signal_of(_status: ExitStatus) -> Option<u8> {
    None
}

/// Starts programs, each in a job of its own.
pub struct Supervisor;

/// A program and all that it starts. Dropping it ends them.
pub struct ProcessTree<'a>(Option<Job>, PhantomData<&'a Supervisor>);

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        // A program can start another before it has been put in its own job. So gridjudge puts
        // itself in an outer job, which holds them all and closes when gridjudge dies.
        let everything = job()?;
        everything.assign_current_process()?;
        everything.into_handle();
        Ok(Self)
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<(Child, ProcessTree<'_>)> {
        let job = job()?;
        let mut child = command.spawn()?;
        // A program that has already exited cannot be put in a job.
        if job.assign_process(child.as_raw_handle() as isize).is_err() {
            child.kill()?;
        }
        Ok((child, ProcessTree(Some(job), PhantomData)))
    }
}

impl ProcessTree<'_> {
    /// Ends the program now, by closing its job.
    pub fn kill(&mut self) {
        self.0.take();
    }
}

/// Makes a job whose processes end when it is closed.
fn job() -> io::Result<Job> {
    Ok(Job::create_with_limit_info(
        ExtendedLimitInfo::new().limit_kill_on_job_close(),
    )?)
}
