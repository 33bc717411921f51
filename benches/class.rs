//! Times `gridjudge grade` on a class of Java programs for 21609, half of them wrong.
//!
//! ```sh
//! cargo bench --bench class           # 30 students
//! cargo bench --bench class -- 300
//! ```
//!
//! If `GRIDJUDGE_RELEASE` names another binary, that one grades the same class, and the benchmark
//! prints the ratio of the times and checks that the verdicts are the same.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const RIGHT: &str = include_str!("../tests/programs/Shark.java");
/// Each is a part of the right program, and what a wrong one has in its place.
const FAULTS: [[&str; 2]; 5] = [
    ["rank >= bestRank", "rank > bestRank"],
    ["= board[cell[0]][cell[1]] > 0", "= true"],
    ["cells.size() + rainbows", "cells.size() - rainbows"],
    ["board[at % n][n - 1 - at / n]", "board[at % n][at / n]"],
    ["block == -1", "block == -1 || block == 0"],
];

/// Grades a folder, and returns the seconds that it took and each row's verdict and count.
fn grade(binary: &Path, class: &Path) -> (f64, Vec<String>) {
    let started = Instant::now();
    let mut command = Command::new(binary);
    command
        .args(["grade", "21609", "--json"])
        .arg(class)
        .stderr(Stdio::null());
    let rows: Vec<Value> = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let marks = rows
        .iter()
        .map(|row| format!("{} {}", row["verdict"], row["suite_passed"]));
    (started.elapsed().as_secs_f64(), marks.collect())
}

fn main() {
    let students = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(30);
    let class = tempfile::tempdir().unwrap();
    for number in 0..students {
        let [right, wrong] = FAULTS[number / 2 % FAULTS.len()];
        let code = if number % 2 == 0 {
            RIGHT.into()
        } else {
            RIGHT.replace(right, wrong)
        };
        let folder = class.path().join(format!("{number:03}"));
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("Shark.java"), code).unwrap();
    }

    let binary =
        std::env::var("GRIDJUDGE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_gridjudge").into());
    let (seconds, marks) = grade(Path::new(&binary), class.path());
    println!("{students} students: {seconds:.0} s");
    if let Some(release) = std::env::var_os("GRIDJUDGE_RELEASE") {
        let (release_seconds, release_marks) = grade(Path::new(&release), class.path());
        println!(
            "the release: {release_seconds:.0} s, ratio {:.2}",
            seconds / release_seconds
        );
        assert_eq!(marks, release_marks);
    }
}
