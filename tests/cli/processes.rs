//! Tests that `gridjudge test` leaves no process running.
//!
//! Each script starts processes that would sleep for ten minutes, and adds their ids to a file
//! named `pids`. After gridjudge has ended, the test checks that those processes have ended too.

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::programs::{RIGHT_HARMONY_C, build_right, with_pause};
use crate::{Workspace, wait_until};

/// Returns whether a process has ended.
///
/// A zombie counts as ended. It stays listed until the init process collects it, and in a
/// container that may never happen.
fn has_ended(pid: i32) -> bool {
    let exists = test_kill_process(Pid::from_raw(pid).unwrap()).is_ok();
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"));
    let is_zombie = stat.is_ok_and(|stat| stat.contains(") Z "));
    !exists || is_zombie
}

/// Checks that the file `pids` lists at least one process, and that all of them end soon.
#[track_caller]
fn assert_listed_processes_end(workspace: &Workspace) {
    let listed = workspace.read("pids");
    assert!(!listed.is_empty());
    for pid in listed.lines() {
        wait_until(&format!("process {pid} has ended"), || {
            has_ended(pid.parse().unwrap())
        });
    }
}

#[test]
fn a_forked_child_neither_delays_the_verdict_nor_survives() {
    let workspace = Workspace::new();
    build_right(&workspace, &with_pause(RIGHT_HARMONY_C));
    let script = "sleep 600 & echo $! >> pids; exec ./right";
    workspace.test(&["harmony"], script).assert_says(0, "AC");
    assert_listed_processes_end(&workspace);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_its_process_group_does_not_survive() {
    let workspace = Workspace::new();
    // The script waits for the file `ready`, so that it ends only after the child has left.
    let script = "
        setsid sh -c 'echo $$ >> pids; : > ready$0; exec sleep 600' $$ &
        until [ -e ready$$ ]; do :; done
    ";
    workspace.test(&["harmony"], script).assert_says(1, "WA");
    assert_listed_processes_end(&workspace);
}

#[test]
fn nothing_outlives_gridjudge_however_it_is_ended() {
    const INTERRUPTED: i32 = 130;
    let script = r#"
        : > "$TMPDIR/litter"
        sleep 600 &
        echo $! >> pids
        echo $$ >> pids
        : > started
        wait
    "#;
    let args = [
        "test",
        "16932",
        "--time-limit",
        "600",
        "--",
        "sh",
        "-c",
        script,
    ];

    for signal in [
        Signal::INT,
        Signal::TERM,
        Signal::HUP,
        Signal::QUIT,
        Signal::KILL,
    ] {
        let workspace = Workspace::new();
        let mut gridjudge = workspace.command(&args).spawn().unwrap();
        wait_until("the program has started", || {
            workspace.path().join("started").exists()
        });
        kill_process(Pid::from_child(&gridjudge), signal).unwrap();
        if signal == Signal::KILL {
            // After SIGKILL, gridjudge can neither remove its files nor choose an exit code.
            gridjudge.wait().unwrap();
        } else {
            assert_eq!(workspace.finish(gridjudge).code, INTERRUPTED);
        }
        assert_listed_processes_end(&workspace);
    }
}
