use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::Desk;

/// An orphan lingers as a zombie until init collects it, which in a container may be never.
fn assert_all_gone(desk: &Desk) {
    let pids: Vec<i32> = desk
        .read("pids")
        .lines()
        .map(|pid| pid.parse().unwrap())
        .collect();
    assert!(!pids.is_empty());
    let is_dead = |&pid: &i32| {
        test_kill_process(Pid::from_raw(pid).unwrap()).is_err()
            || std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .is_ok_and(|stat| stat.contains(") Z "))
    };
    let gone = |_| {
        pids.iter().all(is_dead) || {
            std::thread::sleep(Duration::from_millis(10));
            false
        }
    };
    assert!((0..1000).any(gone), "a process is left");
}

#[test]
fn each_misbehaviour_gets_its_verdict() {
    let programs = [
        ("never reads its input", "exit 0", "60", "WA"),
        (
            "closes its streams",
            "exec <&- >&- 2>&-; exit 0",
            "60",
            "WA",
        ),
        ("prints without end", "yes", "60", "WA"),
        ("prints invalid UTF-8", r"printf '\377\376'", "60", "WA"),
        ("floods stderr", "yes >&2", "0.3", "TLE"),
        ("hangs", "sleep 600", "0.1", "TLE"),
        (
            "ignores signals",
            "trap '' TERM INT; while :; do :; done",
            "0.1",
            "TLE",
        ),
        ("stops itself", "kill -STOP $$", "0.1", "TLE"),
        ("dies on a signal", "kill -SEGV $$", "60", "RTE"),
        (
            "fails after the right answer",
            r#""$GRIDJUDGE" solve 16932; exit 1"#,
            "60",
            "RTE",
        ),
    ];
    for (name, script, limit, verdict) in programs {
        let report = Desk::new().test(&["16932", "--json", "--time-limit", limit], script);
        assert_eq!(
            (report.code, report.json()["verdict"].as_str()),
            (1, Some(verdict)),
            "{name}"
        );
        assert!(report.stdout.len() < 100_000, "{name}");
    }
}

#[test]
fn terminal_escapes_are_shown_as_text() {
    let report = Desk::new().test(
        &["16932"],
        r"printf '\033[2J\r'; printf '\033]0;title\007' >&2; exit 1",
    );
    report.says(1, r"\u{1b}]0;title\u{7}");
    assert!(!report.stdout.contains(['\x1b', '\r', '\x07']));
}

#[test]
fn a_timeout_names_the_case_and_its_usual_cause() {
    let report = Desk::new().test(&["21609", "--time-limit", "0.1"], "while :; do :; done");
    report.says(1, "(1×1)");
    report.says(1, "never ends");
}

#[test]
fn a_forked_child_neither_delays_the_verdict_nor_survives() {
    let desk = Desk::new();
    desk.test(
        &["harmony"],
        r#"sleep 600 & echo $! >> pids; "$GRIDJUDGE" solve harmony"#,
    )
    .says(0, "AC");
    assert_all_gone(&desk);
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_its_process_group_does_not_survive() {
    let desk = Desk::new();
    let script = "setsid sh -c 'echo $$ >> pids; : > ready$0; exec sleep 600' $$ & until [ -e ready$$ ]; do :; done";
    desk.test(&["harmony"], script).says(1, "WA");
    assert_all_gone(&desk);
}

#[test]
fn nothing_outlives_gridjudge_however_it_is_ended() {
    for signal in [
        Signal::INT,
        Signal::TERM,
        Signal::HUP,
        Signal::QUIT,
        Signal::KILL,
    ] {
        let desk = Desk::new();
        let script = r#": > "$TMPDIR/litter"; sleep 600 & echo $! >> pids; echo $$ >> pids; : > started; wait"#;
        let mut child = desk
            .command(&[
                "test",
                "16932",
                "--time-limit",
                "600",
                "--",
                "sh",
                "-c",
                script,
            ])
            .spawn()
            .unwrap();
        while !desk.path().join("started").exists() {
            std::thread::sleep(Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        if signal == Signal::KILL {
            child.wait().unwrap();
        } else {
            assert_eq!(desk.finish(child).code, 130);
        }
        assert_all_gone(&desk);
    }
}

#[test]
fn one_that_prints_and_then_hangs_is_told_so() {
    Desk::new()
        .test(&["harmony", "--time-limit", "0.2"], "echo 0; sleep 600")
        .says(1, "but did not exit");
}

#[test]
fn one_that_never_reads_its_input_is_told_so() {
    let desk = Desk::new();
    desk.write("input.txt", "2 2 1 0 0 1");
    desk.test(
        &["16932", "--json"],
        r#""$GRIDJUDGE" solve 16932 input.txt"#,
    )
    .note("reads-file");
    assert_eq!(
        desk.test(&["16932", "--json"], "cat /dev/stdin | wc -c")
            .json()["notes"],
        serde_json::json!([])
    );
}
