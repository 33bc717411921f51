//! Measures how long `gridjudge test` takes to tell a learner that her program is wrong, and why.
//!
//! The programs are `tests/programs/shark.py` with one edit each, so `python3` must be installed.
//! For each, the table gives the seconds until the verdict and a failing input are printed, and the
//! seconds until the report is complete. If `GRIDJUDGE_RELEASE` names the binary of a release, that
//! binary tests each program too, just before this build does:
//!
//! ```sh
//! GRIDJUDGE_RELEASE=path/to/gridjudge cargo bench --bench reason
//! ```
//!
//! Set `GRIDJUDGE_BINARY` to measure another binary in place of this build.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const RIGHT_PROGRAM: &str = include_str!("../tests/programs/shark.py");

/// A wrong program, as one replacement in the right one.
struct Fault {
    name: &'static str,
    old: &'static str,
    new: &'static str,
}

const FAULTS: &[Fault] = &[
    Fault {
        name: "A known mistake",
        old: "seen -= rainbows",
        new: "pass",
    },
    Fault {
        name: "Fewer rainbows win a tie",
        old: "len(rainbows), cells))",
        new: "-len(rainbows), cells))",
    },
    Fault {
        name: "Rainbows do not fall",
        old: "if board[row][col] == BLACK:",
        new: "if board[row][col] in (BLACK, RAINBOW):",
    },
    Fault {
        name: "The board is transposed",
        old: "for col in reversed(range(n))]",
        new: "for col in range(n)]",
    },
    Fault {
        name: "The game ends too early",
        old: "if len(cells) > 1:",
        new: "if len(cells) > 2:",
    },
    Fault {
        name: "A crash",
        old: " if groups else []",
        new: "",
    },
    Fault {
        name: "An endless loop at the end",
        old: "    print(score)",
        new: "    while max(map(max, board)) <= RAINBOW: pass\n    print(score)",
    },
    Fault {
        name: "Too slow on 20×20",
        old: "    print(score)",
        new: "    while n == 20: pass\n    print(score)",
    },
];

/// The seconds that one test took.
struct Timing {
    /// Until the report's line with the right answer, which comes after the verdict and the input.
    to_verdict: f64,
    to_end: f64,
}

fn main() {
    // `cargo test --benches` passes no argument, and wants nothing measured.
    if std::env::args().len() == 1 {
        return;
    }
    let built = env!("CARGO_BIN_EXE_gridjudge");
    let binary = std::env::var("GRIDJUDGE_BINARY").unwrap_or(built.into());
    let release = std::env::var("GRIDJUDGE_RELEASE").ok();
    let folder = tempfile::tempdir().unwrap();

    println!("| Program | Verdict | Whole report | The release's whole report | Ratio |");
    println!("|---|---|---|---|---|");
    for Fault { name, old, new } in FAULTS {
        assert!(RIGHT_PROGRAM.contains(old), "{name}");
        std::fs::write(
            folder.path().join("main.py"),
            RIGHT_PROGRAM.replace(old, new),
        )
        .unwrap();
        let of_release = release
            .as_ref()
            .map(|release| time_test(release, folder.path()));
        let Timing { to_verdict, to_end } = time_test(&binary, folder.path());
        let comparison = match of_release {
            Some(release) => format!("{:.1} s | {:.2}", release.to_end, to_end / release.to_end),
            None => " | ".into(),
        };
        println!("| {name} | {to_verdict:.2} s | {to_end:.1} s | {comparison} |");
    }
}

/// Tests `main.py` in a folder, and reads the report as it is printed.
fn time_test(binary: &str, folder: &Path) -> Timing {
    let started = Instant::now();
    let mut test = Command::new(std::path::absolute(binary).unwrap())
        .args(["test", "21609", "main.py", "--lang", "en"])
        .current_dir(folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut to_verdict = None;
    for line in BufReader::new(test.stdout.take().unwrap()).lines() {
        if line.unwrap().starts_with("Expected:") {
            to_verdict.get_or_insert(started.elapsed().as_secs_f64());
        }
    }
    assert_eq!(
        test.wait().unwrap().code(),
        Some(1),
        "the program must fail"
    );
    Timing {
        to_verdict: to_verdict.expect("the report has a counterexample"),
        to_end: started.elapsed().as_secs_f64(),
    }
}
