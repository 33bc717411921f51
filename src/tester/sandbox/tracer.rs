//! Follows every process and thread of one run with `ptrace`, until all of them have ended.
//!
//! The tracer does what Landlock and seccomp cannot do without privileges. It counts processes and
//! threads, even root's. It looks at the few calls that depend on more than their arguments. And if
//! gridjudge dies, the kernel ends all that it traces. A program is stopped for the tracer only at
//! those points, so it otherwise runs at full speed.
//!
//! All of a run is in one process group, because the policy allows no call that leaves it.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Mutex;

use nix::libc::{self, c_int};
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use rustix::io::Errno;
use rustix::process::{WaitOptions, WaitStatus, waitpgid};

use super::tally::Tally;
use super::traced_call;
use crate::judge::engine::Refusal;
use crate::tester::lock;

const OPTIONS: Options = Options::PTRACE_O_EXITKILL
    .union(Options::PTRACE_O_TRACESECCOMP)
    .union(Options::PTRACE_O_TRACECLONE)
    .union(Options::PTRACE_O_TRACEFORK)
    .union(Options::PTRACE_O_TRACEVFORK)
    .union(Options::PTRACE_O_TRACEEXEC)
    .union(Options::PTRACE_O_TRACEEXIT);

/// Traces the launcher with this id, which must be a child of the calling thread and lead its own
/// group. It returns the program's status, or `None` if the launcher never became the program.
pub fn trace(leader: Pid, tally: &Mutex<Tally>) -> io::Result<Option<ExitStatus>> {
    let group = rustix::process::Pid::from_raw(leader.as_raw()).ok_or(Errno::SRCH)?;
    let mut has_started = false;
    let mut status_of_leader = None;
    loop {
        // `nix` has a function for this too, but that fails on a real-time signal.
        let (thread, status) = match waitpgid(group, WaitOptions::empty()) {
            Ok(Some((thread, status))) => (Pid::from_raw(thread.as_raw_pid()), status),
            Ok(None) | Err(Errno::INTR) => continue,
            Err(Errno::CHILD) => return Ok(status_of_leader.filter(|_| has_started)),
            Err(error) => return Err(error.into()),
        };
        let mut tally = lock(tally);
        if !status.stopped() {
            tally.remove_thread(thread);
            if thread == leader {
                status_of_leader = Some(ExitStatus::from_raw(status.as_raw()));
                tally.is_over = true;
                let _ = killpg(leader, Signal::SIGKILL);
            }
            continue;
        }

        tally.add_thread(thread);
        let mut signal = 0;
        if has_started {
            signal = on_stop(thread, status, &mut tally);
        } else {
            // The first stop comes when the launcher has become the program.
            has_started = true;
            ptrace::setoptions(thread, OPTIONS).unwrap_or_else(|_| tally.is_over = true);
        }
        if tally.is_over {
            let _ = killpg(leader, Signal::SIGKILL);
        }
        resume(thread, signal);
    }
}

/// Deals with a thread that has stopped. It returns the signal that the thread is to get, or 0.
fn on_stop(thread: Pid, status: WaitStatus, tally: &mut Tally) -> c_int {
    let event = status.as_raw() >> 16;
    match (event, status.stopping_signal()) {
        (libc::PTRACE_EVENT_SECCOMP, _) => match traced_call::handle(thread, tally) {
            // The thread has been killed meanwhile, so its call will not run.
            Ok(()) | Err(nix::Error::ESRCH) => {}
            Err(_) => tally.stop_for(Refusal::SystemCall),
        },
        (libc::PTRACE_EVENT_CLONE | libc::PTRACE_EVENT_FORK | libc::PTRACE_EVENT_VFORK, _) => {
            if let Ok(new_thread) = ptrace::getevent(thread) {
                tally.add_thread(Pid::from_raw(new_thread as libc::pid_t));
            }
        }
        (libc::PTRACE_EVENT_EXIT, _) => tally.measure_before_exit(thread),
        // Each new thread starts with this signal, which is only meant for the tracer. One that
        // the program sends is dropped too.
        (0, Some(libc::SIGSTOP)) => {}
        (0, Some(libc::SIGXFSZ)) => tally.stop_for(Refusal::Disk),
        (0, Some(signal)) => return signal,
        _ => {}
    }
    0
}

/// Lets a stopped thread go on. `nix` has a function for this, but that cannot pass on a real-time
/// signal, with which the C library cancels a thread. A failure means that the thread is dead.
#[expect(unsafe_code, reason = "no crate has a safe form of this call")]
fn resume(thread: Pid, signal: c_int) {
    // SAFETY: `PTRACE_CONT` takes only numbers, and reads or writes no memory of this process.
    unsafe { libc::ptrace(libc::PTRACE_CONT, thread.as_raw(), 0_usize, signal as usize) };
}
