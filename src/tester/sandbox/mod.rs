//! The sandbox, in which programs and compilers run on Linux.
//!
//! It needs no root, no namespace, no cgroup and no set-up. One run looks like this:
//!
//! ```text
//! gridjudge ── starts ──► launcher: restricts itself ── exec ──► the program
//!     └─────── traces, counts and ends ────────────────────────► and all that it starts
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `policy` | Lists what a program may do. **A review starts here.** |
//! | `launcher`, `filter` | Put the policy in force, with Landlock and seccomp. |
//! | `tracer`, `traced_call` | Follow the program with `ptrace`. |
//! | `tally` | Adds up what its processes use. |

mod filter;
mod launcher;
mod policy;
mod tally;
mod traced_call;
mod tracer;

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{env, fs, io};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use self::launcher::Launcher;
pub use self::launcher::launch_if_asked;
use self::tally::Tally;
use super::lock;
use super::process::{Exit, Launch, Process, Starter, Usage};
use crate::judge::engine::Refusal;

/// What a runtime prints when a call has failed for one of the sandbox's reasons. It shows
/// the refusals that the tracer does not see, or cannot be sure of.
const ERROR_TEXTS: [(&str, Refusal); 5] = [
    ("permission denied", Refusal::File),
    ("accessdeniedexception", Refusal::File),
    ("java.net.socketexception", Refusal::Network),
    ("too many open files", Refusal::OpenFiles),
    ("function not implemented", Refusal::SystemCall),
];

/// Starts programs in the sandbox.
pub struct Sandbox {
    /// The paths that are left out of any folder that a program may read. A path inside one of them
    /// can still be granted by itself, such as a toolchain in the home folder.
    private: Vec<PathBuf>,
    /// The policy's readable paths, without the private ones.
    system: Vec<PathBuf>,
}

/// A run in the sandbox.
struct TracedProcess {
    group: Pid,
    tally: Arc<Mutex<Tally>>,
    /// Gets the tracer's result, when the last process of the run has ended.
    status: mpsc::Receiver<io::Result<Option<ExitStatus>>>,
}

impl Sandbox {
    /// Makes a sandbox that also keeps programs from the `private` paths, such as a class's folder.
    /// Only a run shows whether it works on this system.
    pub fn new(private: &[PathBuf]) -> io::Result<Self> {
        // A process that loses its parent then becomes ours, so that none is left as a zombie.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;

        // gridjudge's binary prints the answers.
        let binaries = which::which_all("gridjudge").into_iter().flatten();
        let ours = [env::current_exe()?, env::temp_dir()];
        let private = binaries
            .chain(ours)
            .chain(env::home_dir())
            .chain(private.to_vec());
        let private = Vec::from_iter(private.filter_map(|path| path.canonicalize().ok()));
        let system = public_parts(policy::READABLE, &private);
        Ok(Self { private, system })
    }

    fn command(&self, launch: Launch) -> io::Result<Command> {
        let program = launch.program;
        let launcher = Launcher {
            parent: std::process::id(),
            stack_bytes: launch.stack_bytes,
            max_file_bytes: launch.max_file_bytes,
            read: [
                self.system.clone(),
                public_parts(&program.readable, &self.private),
            ]
            .concat(),
            write: launch.folder.writable(),
            command: [&program.path]
                .into_iter()
                .chain(&program.args)
                .cloned()
                .collect(),
        };
        let mut command = launcher.to_command();
        command.process_group(0).env_clear();
        let of_toolchain = program.readable.iter().filter(|path| path.ends_with("bin"));
        let folders = of_toolchain
            .cloned()
            .chain(["/usr/bin".into(), "/bin".into()]);
        command.env("PATH", env::join_paths(folders).map_err(io::Error::other)?);
        command.env("LANG", "C.UTF-8");
        command.env("HOME", launch.folder.temporary());
        // The check for leaks traces the program, which has a tracer already.
        command.env("ASAN_OPTIONS", "detect_leaks=0");
        launch.apply_to(&mut command)?;
        Ok(command)
    }
}

/// The real paths of all that lies below `paths` and is not private. Landlock can only allow, so a
/// folder that holds something private is replaced by its other entries.
fn public_parts(paths: &[impl AsRef<Path>], private: &[PathBuf]) -> Vec<PathBuf> {
    let mut waiting = Vec::from_iter(paths.iter().filter_map(|path| fs::canonicalize(path).ok()));
    waiting.sort();
    waiting.dedup();
    let mut public = Vec::new();
    while let Some(path) = waiting.pop() {
        if !private.iter().any(|private| private.starts_with(&path)) {
            public.push(path);
        } else if !private.contains(&path) {
            // A link needs no rule, because Landlock checks its target.
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            waiting.extend(
                entries
                    .map(|entry| entry.path())
                    .filter(|path| !path.is_symlink()),
            );
        }
    }
    public
}

impl Starter for Sandbox {
    fn start(&self, launch: Launch) -> io::Result<Box<dyn Process + '_>> {
        let mut command = self.command(launch)?;
        let tally = Arc::new(Mutex::new(Tally::default()));
        let tracer_s_tally = Arc::clone(&tally);
        let (group_sender, group) = mpsc::channel();
        let (status_sender, status) = mpsc::channel();
        // Only the thread that has started a process can trace it.
        std::thread::Builder::new().spawn(move || {
            let leader = command
                .spawn()
                .map(|child| Pid::from_raw(child.id() as i32));
            drop(command);
            let to_trace = leader.as_ref().ok().copied();
            let _ = group_sender.send(leader);
            if let Some(leader) = to_trace {
                let _ = status_sender.send(tracer::trace(leader, &tracer_s_tally));
            }
        })?;
        let group = group.recv().map_err(io::Error::other)??;
        Ok(Box::new(TracedProcess {
            group,
            tally,
            status,
        }))
    }

    fn refusal_in(&self, stderr: &str) -> Option<Refusal> {
        let stderr = stderr.to_lowercase();
        let found = ERROR_TEXTS.iter().find(|(text, _)| stderr.contains(text));
        found.map(|&(_, refusal)| refusal)
    }
}

impl Process for TracedProcess {
    fn wait(&mut self, timeout: Duration) -> Option<io::Result<Exit>> {
        let status = match self.status.recv_timeout(timeout) {
            Err(mpsc::RecvTimeoutError::Timeout) => return None,
            received => received.map_err(io::Error::other).flatten(),
        };
        let tally = lock(&self.tally);
        Some(status.map(|status| Exit {
            status,
            cpu: tally.cpu(),
            peak_memory: tally.peak_memory,
            refusal: tally.refusal,
        }))
    }

    fn usage(&self) -> Usage {
        lock(&self.tally).usage()
    }

    fn kill(&mut self) {
        // Once a run is over the tracer ends it, and its id may soon be another group's.
        let mut tally = lock(&self.tally);
        if !std::mem::replace(&mut tally.is_over, true) {
            let _ = killpg(self.group, Signal::SIGKILL);
        }
    }
}
