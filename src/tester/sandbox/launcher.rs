//! The process that restricts itself, and then becomes the program.
//!
//! A restriction can only be put on oneself. So gridjudge starts its own binary again with
//! [`FLAG`] as the first argument, and that process runs [`Launcher::run`].

use std::convert::Infallible;
use std::error::Error;
use std::ffi::OsString;
use std::fs;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, make_bitflags, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::{filter, policy};

const FLAG: &str = "--enter-sandbox";

/// What the launcher is told, as its command line.
#[derive(Parser)]
pub struct Launcher {
    /// The id of the gridjudge process that started it.
    #[arg(long)]
    pub parent: u32,
    #[arg(long)]
    pub stack_bytes: u64,
    #[arg(long)]
    pub max_file_bytes: u64,
    #[arg(long)]
    pub read: Vec<PathBuf>,
    #[arg(long)]
    pub write: Vec<PathBuf>,
    /// The program and its arguments.
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

/// Returns at once unless this process is a launcher. A launcher never returns.
pub fn launch_if_asked() {
    let arguments = || std::env::args_os().skip(1);
    if arguments().next().is_some_and(|first| first == FLAG) {
        let Err(error) = Launcher::parse_from(arguments()).run();
        eprintln!("{error}");
        std::process::exit(1);
    }
}

impl Launcher {
    /// The command that starts this launcher. It works even after the binary's file was replaced.
    pub fn to_command(&self) -> Command {
        let mut command = Command::new("/proc/self/exe");
        command.arg(FLAG);
        command.arg(format!("--parent={}", self.parent));
        command.arg(format!("--stack-bytes={}", self.stack_bytes));
        command.arg(format!("--max-file-bytes={}", self.max_file_bytes));
        for (flag, paths) in [("--read", &self.read), ("--write", &self.write)] {
            for path in paths {
                command.arg(flag).arg(path);
            }
        }
        command.arg("--").args(&self.command);
        command
    }

    fn run(self) -> Result<Infallible, Box<dyn Error>> {
        // Until the tracer has taken over, this is what ends the program if gridjudge dies.
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if parent_id() != self.parent {
            return Err("gridjudge has ended".into());
        }
        // If the machine runs out of memory, the kernel then ends a program and not gridjudge.
        let _ = fs::write("/proc/self/oom_score_adj", "1000");
        close_inherited_files()?;
        self.set_limits()?;
        drop_capabilities()?;
        nix::sys::ptrace::traceme().map_err(|error| format!("ptrace: {error}"))?;
        self.restrict_paths()
            .map_err(|error| format!("Landlock: {error}"))?;
        filter::apply().map_err(|error| format!("seccomp: {error}"))?;
        let mut program = Command::new(&self.command[0]);
        Err(program.args(&self.command[1..]).exec().into())
    }

    fn set_limits(&self) -> rustix::io::Result<()> {
        let at_most = |resource, wanted: u64| {
            let maximum = getrlimit(resource).maximum;
            Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)))
        };
        for (resource, bound) in [
            (Resource::Core, 0),
            (Resource::Fsize, self.max_file_bytes),
            (Resource::Nofile, policy::MAX_OPEN_FILES),
        ] {
            let bound = at_most(resource, bound);
            setrlimit(
                resource,
                Rlimit {
                    current: bound,
                    maximum: bound,
                },
            )?;
        }
        // A program may raise this one itself, because its stack counts as memory anyway.
        let stack = Rlimit {
            current: at_most(Resource::Stack, self.stack_bytes),
            ..getrlimit(Resource::Stack)
        };
        setrlimit(Resource::Stack, stack)
    }

    /// A path that does not exist on this system is left out.
    fn restrict_paths(&self) -> Result<(), RulesetError> {
        let read = AccessFs::from_read(ABI::V1);
        // This leaves out links, devices, pipes and sockets.
        let write = read
            | make_bitflags!(AccessFs::{WriteFile | MakeReg | MakeDir | RemoveFile | RemoveDir});
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(ABI::V1))?
            .create()?
            .add_rules(path_beneath_rules(&self.read, read))?
            .add_rules(path_beneath_rules(policy::READABLE_OF_ITSELF, read))?
            .add_rules(path_beneath_rules(&self.write, write))?
            .add_rules(path_beneath_rules(policy::WRITABLE, write))?
            .restrict_self()?;
        Ok(())
    }
}

/// Closes the files that gridjudge was started with, apart from the three standard ones. Landlock
/// does not guard a file that is already open.
fn close_inherited_files() -> std::io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten();
    let numbers = names.filter_map(|name| name.file_name().to_str()?.parse::<i32>().ok());
    for number in Vec::from_iter(numbers.filter(|&number| number > 2)) {
        // One of the numbers was the listing's own, and is closed already.
        let _ = nix::unistd::close(number);
    }
    Ok(())
}

/// Gives up root's powers. Landlock and seccomp both set `no_new_privs`, so `exec` does not bring
/// them back.
fn drop_capabilities() -> rustix::io::Result<()> {
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    rustix::thread::set_capabilities(None, none)
}
