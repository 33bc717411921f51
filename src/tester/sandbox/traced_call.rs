//! Says what the tracer does when a program makes one of the policy's traced calls.
//!
//! The thread is stopped just before the call runs. Each decision rests on the call's registers,
//! which no other thread can change meanwhile.

use nix::libc::{self, c_int, c_long, user_regs_struct};
use nix::sys::ptrace::{self, AddressType};
use nix::unistd::{Pid, getpgid};

use super::filter::Call;
use super::tally::Tally;
use crate::judge::engine::Refusal;

/// No process has this id, and no kind of socket has this number.
const INVALID_ARGUMENT: u64 = c_int::MAX as u64;

pub fn handle(thread: Pid, tally: &mut Tally) -> nix::Result<()> {
    let (call, arguments) = call_in(&ptrace::getregs(thread)?);
    let first = arguments[0] as c_int;
    match call {
        libc::SYS_socket => {
            if !is_made_by_runtime(thread, first) {
                tally.note(Refusal::Network);
            }
            return refuse(thread);
        }
        libc::SYS_kill | libc::SYS_tkill | libc::SYS_tgkill => {
            return check_target(thread, first, tally);
        }
        libc::SYS_mmap => tally.add_shared_memory(arguments[1]),
        libc::SYS_openat => redirect_shared_file(thread, arguments[1]),
        libc::SYS_linkat => {
            redirect_shared_file(thread, arguments[1]);
            redirect_shared_file(thread, arguments[3]);
        }
        libc::SYS_unlinkat => {
            redirect_shared_file(thread, arguments[1]);
            tally.add_folder_change();
        }
        #[cfg(target_arch = "x86_64")]
        libc::SYS_open => redirect_shared_file(thread, arguments[0]),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_link => {
            redirect_shared_file(thread, arguments[0]);
            redirect_shared_file(thread, arguments[1]);
        }
        #[cfg(target_arch = "x86_64")]
        libc::SYS_unlink => {
            redirect_shared_file(thread, arguments[0]);
            tally.add_folder_change();
        }
        // The other traced calls make or remove a folder, or rename something.
        _ => tally.add_folder_change(),
    }
    Ok(())
}

/// Whether a socket may be none of the learner's doing. The C library tries a local one whenever it
/// looks up a user, and a JVM tries the others to see whether there is a network.
fn is_made_by_runtime(thread: Pid, family: c_int) -> bool {
    let executable = std::fs::read_link(format!("/proc/{thread}/exe"));
    family == libc::AF_UNIX || executable.is_ok_and(|path| path.ends_with("java"))
}

/// Refuses a signal unless it goes to the run's own group, or to a process in that group.
fn check_target(thread: Pid, target: c_int, tally: &mut Tally) -> nix::Result<()> {
    let own_group = getpgid(Some(thread))?;
    let group_of_target = match target {
        0 => Ok(own_group),
        1.. => getpgid(Some(Pid::from_raw(target))),
        // -1 means every process. No run leads the group 1, so that is refused too.
        _ => Ok(Pid::from_raw(target.wrapping_neg())),
    };
    if group_of_target == Ok(own_group) {
        return Ok(());
    }
    // A signal to a process that is gone is no attempt on another one.
    if group_of_target.is_ok() {
        tally.note(Refusal::Signal);
    }
    refuse(thread)
}

/// Turns the path of a file in `/dev/shm` into one in the program's current folder.
///
/// The C library keeps semaphores there, and Python's `multiprocessing` needs them. But all programs
/// share that folder, so none may have it. This is only a convenience: Landlock checks the new path.
fn redirect_shared_file(thread: Pid, address: u64) {
    const MAX_PATH_WORDS: u64 = 16;
    /// The tracer writes eight bytes at a time. These take the place of `/dev/shm`.
    const CURRENT_FOLDER: [u8; 8] = *b"./././/.";

    let word_at = |index| ptrace::read(thread, address.wrapping_add(8 * index) as AddressType).ok();
    let bytes = (0..MAX_PATH_WORDS)
        .map_while(word_at)
        .flat_map(c_long::to_ne_bytes);
    let path = Vec::from_iter(bytes.take_while(|&byte| byte != 0));
    if path
        .strip_prefix(b"/dev/shm/")
        .is_some_and(|name| !name.contains(&b'/'))
    {
        let _ = ptrace::write(
            thread,
            address as AddressType,
            c_long::from_ne_bytes(CURRENT_FOLDER),
        );
    }
}

/// Makes a call fail, by giving it a first argument that the kernel rejects.
fn refuse(thread: Pid) -> nix::Result<()> {
    let mut registers = ptrace::getregs(thread)?;
    #[cfg(target_arch = "x86_64")]
    let first_argument = &mut registers.rdi;
    #[cfg(target_arch = "aarch64")]
    let first_argument = &mut registers.regs[0];
    *first_argument = INVALID_ARGUMENT;
    ptrace::setregs(thread, registers)
}

/// The call that a stopped thread is about to make, and its first four arguments.
#[cfg(target_arch = "x86_64")]
fn call_in(registers: &user_regs_struct) -> (Call, [u64; 4]) {
    let arguments = [registers.rdi, registers.rsi, registers.rdx, registers.r10];
    (registers.orig_rax as Call, arguments)
}

/// The call that a stopped thread is about to make, and its first four arguments.
#[cfg(target_arch = "aarch64")]
fn call_in(registers: &user_regs_struct) -> (Call, [u64; 4]) {
    let [first, second, third, fourth, ..] = registers.regs;
    // The kernel reads only the lower half of the register that holds the call's number.
    (
        Call::from(registers.regs[8] as c_int),
        [first, second, third, fourth],
    )
}
