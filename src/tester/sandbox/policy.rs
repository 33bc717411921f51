//! All that a program in the sandbox may do. Whatever is not listed here is refused.
//!
//! Landlock enforces the paths, seccomp enforces the system calls, and the tracer enforces the
//! bounds. The bounds on CPU time, memory and disk differ from run to run, and are in `RunLimits`.
//!
//! Only the first version of Landlock is used, on every kernel, so that the sandbox is the same
//! everywhere. That version does not cover sockets, signals, truncation, or a file's mode, owner and
//! times. The lists of calls cover those.

use nix::libc::*;

use super::filter::{Call, Check, calls};

// Files. A run may also read its toolchain and what was built for it, and may write in its own
// folder. It can never read gridjudge's binary, even if that lies below one of these paths.

/// The system's programs, libraries and headers, and the settings that the runtimes start from.
pub const READABLE: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/include",
    "/usr/local/lib",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];
/// What a program may read about itself. The sanitizers need these.
pub const READABLE_OF_ITSELF: &[&str] = &[
    "/proc/self/cmdline",
    "/proc/self/environ",
    "/proc/self/maps",
    "/proc/self/stat",
    "/proc/self/statm",
    "/proc/self/status",
];
pub const WRITABLE: &[&str] = &["/dev/null"];

// Bounds, for all the processes of a run together. A run that goes past one is stopped. The bounds
// on time, memory and disk hold without a sandbox too, so they are in `tester/limits.rs`.

/// This includes the processes that have ended, until their parents have waited for them.
pub const MAX_PROCESSES: usize = 64;
pub const MAX_THREADS: usize = 256;
/// The most times that a run may make a folder, or remove or rename anything. A removed file can
/// still take disk space that is hard to see, so their number is bounded.
pub const MAX_FOLDER_CHANGES: usize = 128;
/// This bound is for each process, and the call that would go past it fails.
pub const MAX_OPEN_FILES: u64 = 256;

// System calls. Any other call fails with `ENOSYS`, which makes a library try an older way.

/// The calls that are allowed with any arguments. Each acts only on the program itself, or on a
/// path that Landlock checks, or reads only a file's metadata, or is also in [`TRACED`].
#[rustfmt::skip]
pub const ALLOWED: &[Call] = calls![
    // Open files
    SYS_read SYS_readv SYS_pread64 SYS_preadv SYS_write SYS_writev SYS_pwrite64 SYS_pwritev
    SYS_lseek SYS_ftruncate SYS_fsync SYS_fdatasync SYS_getdents64 SYS_fstat SYS_fstatfs
    SYS_close SYS_close_range SYS_dup SYS_dup3 SYS_pipe2
    // Paths
    SYS_newfstatat SYS_statx SYS_statfs SYS_faccessat SYS_faccessat2 SYS_readlinkat
    SYS_getcwd SYS_chdir SYS_fchdir SYS_linkat SYS_unlinkat SYS_renameat SYS_renameat2
    // Memory
    SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_mincore SYS_msync
    SYS_membarrier
    // Processes and threads
    SYS_execve SYS_exit SYS_exit_group SYS_wait4 SYS_waitid SYS_futex SYS_set_robust_list
    SYS_set_tid_address SYS_rseq SYS_sched_yield SYS_sched_getaffinity SYS_getcpu
    // Signals. The tracer checks who gets them.
    SYS_kill SYS_tkill SYS_tgkill SYS_rt_sigaction SYS_rt_sigprocmask SYS_rt_sigreturn
    SYS_rt_sigpending SYS_rt_sigsuspend SYS_rt_sigtimedwait SYS_sigaltstack SYS_restart_syscall
    // Time, and waiting
    SYS_clock_gettime SYS_clock_getres SYS_gettimeofday SYS_times SYS_nanosleep SYS_clock_nanosleep
    SYS_getitimer SYS_setitimer SYS_ppoll SYS_pselect6 SYS_eventfd2
    SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait
    // Both ends of a socket pair. The tracer refuses `socket` itself, and notes that.
    SYS_socket SYS_sendto SYS_recvfrom SYS_shutdown SYS_getsockname SYS_getsockopt
    // Facts about the program and the machine
    SYS_getpid SYS_getppid SYS_gettid SYS_getuid SYS_geteuid SYS_getgid SYS_getegid SYS_getgroups
    SYS_getrusage SYS_uname SYS_sysinfo SYS_getrandom;
    // The older forms of the calls above, which only x86-64 has
    SYS_arch_prctl SYS_access SYS_stat SYS_lstat SYS_readlink SYS_getdents SYS_dup2 SYS_pipe
    SYS_link SYS_unlink SYS_rmdir SYS_rename SYS_fork SYS_vfork SYS_getpgrp
    SYS_getrlimit SYS_setrlimit SYS_time SYS_alarm SYS_pause SYS_poll SYS_select SYS_epoll_wait
];

/// The calls that are allowed only if one argument passes one of the checks.
pub const ALLOWED_IF: &[(Call, usize, &[Check])] = &[
    (SYS_openat, 2, OPEN_FLAGS),
    (SYS_mkdirat, 2, OWNER_HAS_ACCESS),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1, OPEN_FLAGS),
    #[cfg(target_arch = "x86_64")]
    (SYS_mkdir, 1, OWNER_HAS_ACCESS),
    (SYS_umask, 0, &[Check::lacks(0o700)]),
    (SYS_clone, 0, &[Check::lacks(ESCAPING_CLONE_FLAGS)]),
    // The limits of the program itself, whose id may be given as 0.
    (SYS_prlimit64, 0, &[Check::is(0)]),
    // A pair of datagram sockets could send to any other socket.
    (SYS_socketpair, 1, &[Check::masked(0xf, SOCK_STREAM)]),
    (
        SYS_prctl,
        0,
        &[Check::is(PR_SET_NAME), Check::is(PR_GET_NAME)],
    ),
    // Other commands lock files, or have the kernel signal another process.
    (SYS_fcntl, 1, FCNTL_COMMANDS),
    (SYS_ioctl, 1, IOCTL_COMMANDS),
];

/// The calls at which the tracer stops a program. `traced_call` says what it does then.
#[rustfmt::skip]
pub const TRACED: &[Call] = calls![
    SYS_socket SYS_kill SYS_tkill SYS_tgkill SYS_linkat SYS_unlinkat SYS_mkdirat
    SYS_renameat SYS_renameat2;
    SYS_link SYS_unlink SYS_mkdir SYS_rmdir SYS_rename
];
/// The calls at which it does so only if one argument passes one of the checks.
pub const TRACED_IF: &[(Call, usize, &[Check])] = &[
    (SYS_mmap, 3, &[Check::has(MAP_SHARED | MAP_ANONYMOUS)]),
    (SYS_openat, 2, &[Check::has(O_RDWR)]),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1, &[Check::has(O_RDWR)]),
];

/// Landlock takes `O_RDONLY | O_TRUNC` for reading, although it empties the file. A file that is
/// made with `O_TMPFILE` has no name, so it would not be seen in the run's folder.
const OPEN_FLAGS: &[Check] = &[
    Check::masked(O_ACCMODE | O_TRUNC, O_RDONLY),
    Check::masked(O_ACCMODE | O_DIRECTORY, O_WRONLY),
    Check::masked(O_ACCMODE | O_DIRECTORY, O_RDWR),
];
/// gridjudge must be able to measure and remove every folder that a program makes.
const OWNER_HAS_ACCESS: &[Check] = &[Check::has(0o700)];
/// With these, a new process would leave the tracer, gridjudge's children or the namespaces.
const ESCAPING_CLONE_FLAGS: c_int = CLONE_UNTRACED
    | CLONE_PARENT
    | CLONE_NEWUSER
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWNET
    | CLONE_NEWIPC
    | CLONE_NEWUTS
    | CLONE_NEWCGROUP;
const FCNTL_COMMANDS: &[Check] = &[
    Check::is(F_GETFD),
    Check::is(F_SETFD),
    Check::is(F_GETFL),
    Check::is(F_SETFL),
    Check::is(F_DUPFD),
    Check::is(F_DUPFD_CLOEXEC),
];
const IOCTL_COMMANDS: &[Check] = &[
    Check::is(TCGETS as c_int),
    Check::is(TIOCGWINSZ as c_int),
    Check::is(FIONREAD as c_int),
    Check::is(FIONBIO as c_int),
    Check::is(FIOCLEX as c_int),
    Check::is(FIONCLEX as c_int),
];
