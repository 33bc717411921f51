//! Measures how long a program's verdict takes, beside DMOJ's judge and beside a release.
//!
//! ```sh
//! cargo bench --bench programs -- submit                              # with `dmoj-cli` on the PATH
//! GRIDJUDGE_RELEASE=path/to/gridjudge cargo bench --bench programs -- test
//! ```
//!
//! `submit` times `POST /{puzzle}/submit`, and gives DMOJ the same cases. `test` times `gridjudge test`.
//! Each time is the median of a few. Set `GRIDJUDGE_BINARY` to measure another binary than this build.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use support::{Server, binary, percentile, post};

const TIMES: usize = 3;

/// A right program in `tests/programs`, with its language here and on DMOJ.
struct Program {
    puzzle: &'static str,
    file: &'static str,
    language: &'static str,
    on_dmoj: Option<&'static str>,
}

const fn program(
    puzzle: &'static str,
    file: &'static str,
    language: &'static str,
    on_dmoj: Option<&'static str>,
) -> Program {
    Program {
        puzzle,
        file,
        language,
        on_dmoj,
    }
}

const PROGRAMS: [Program; 5] = [
    program("21609", "shark.cpp", "cpp", Some("CPP17")),
    program("21609", "shark.py", "python", Some("PY3")),
    program("21609", "Shark.java", "java", None),
    program("16932", "union_find.c", "c", None),
    program("16932", "shapes.py", "python", None),
];

impl Program {
    fn path(&self) -> String {
        format!(
            "{}/tests/programs/{}",
            env!("CARGO_MANIFEST_DIR"),
            self.file
        )
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("submit") => time_submissions().await,
        Some("test") => time_tests(),
        _ => println!("usage: cargo bench --bench programs -- submit|test"),
    }
}

async fn time_submissions() {
    let server = Server::running_programs();
    let folder = tempfile::tempdir().unwrap();
    write_problem_for_dmoj(&server, folder.path()).await;
    let dmoj_start = time_dmoj(folder.path(), &["list-problems"]);

    println!("| Program | /submit | DMOJ, without its start | DMOJ ÷ /submit |\n|---|---|---|---|");
    for program in &PROGRAMS {
        let source = fs::read_to_string(program.path()).unwrap();
        let path = format!("/{}/submit?language={}", program.puzzle, program.language);
        let ours = time_submission(&server, &path, &source, "AC").await;
        let dmoj = program
            .on_dmoj
            .zip(dmoj_start)
            .and_then(|(language, start)| {
                let arguments = [
                    "submit",
                    "-tl",
                    "5",
                    "-ml",
                    "1048576",
                    "cases",
                    language,
                    &program.path(),
                ];
                Some(time_dmoj(folder.path(), &arguments)? - start)
            });
        let comparison = dmoj.map_or(" | ".into(), |dmoj| {
            format!("{dmoj:.2} s | {:.1}", dmoj / ours)
        });
        println!(
            "| {}, {} | {ours:.2} s | {comparison} |",
            program.puzzle, program.file
        );
    }

    let right = fs::read_to_string(PROGRAMS[0].path()).unwrap();
    let wrong = right.replace("seen[r][c] = board[r][c] > 0;", ";");
    let seconds = time_submission(
        &server,
        "/21609/submit?language=cpp&reveal=verdict",
        &wrong,
        "WA",
    )
    .await;
    let compile = ["-std=gnu++17", "-O2", &PROGRAMS[0].path(), "-o", "program"];
    let (compilation, _) =
        time(Command::new("g++").args(compile).current_dir(folder.path())).unwrap();
    println!(
        "\nA wrong C++ program with `reveal=verdict`: {seconds:.2} s. g++ alone: {compilation:.2} s."
    );
}

async fn time_submission(server: &Server, path: &str, source: &str, verdict: &str) -> f64 {
    let mut times = Vec::new();
    for _ in 0..TIMES {
        let reply = server.send(&post(path, source)).await;
        assert_eq!(reply.json()["verdict"], verdict);
        times.push(reply.elapsed);
    }
    percentile(times, 50).as_secs_f64()
}

/// Writes all the cases that a right program for 21609 is run on, as DMOJ's problem `cases`.
async fn write_problem_for_dmoj(server: &Server, folder: &Path) {
    let puzzle = gridjudge::Puzzle::find("21609").unwrap();
    let problem = folder.join("cases");
    fs::create_dir(&problem).unwrap();
    let mut cases = Vec::new();
    let mut request = json!({});
    loop {
        let reply = server
            .send(&post("/21609/test", &request.to_string()))
            .await
            .json();
        let mut runs = Vec::new();
        for offer in reply["next"].as_array().unwrap() {
            let input = offer["input"].as_str().unwrap();
            let answer = puzzle.solve(input).unwrap();
            let [input_file, answer_file] =
                ["in", "out"].map(|kind| format!("{}.{kind}", cases.len()));
            fs::write(problem.join(&input_file), input).unwrap();
            fs::write(problem.join(&answer_file), format!("{answer}\n")).unwrap();
            cases.push(json!({"in": input_file, "out": answer_file, "points": 1}));
            runs.push(json!({"id": offer["id"], "output": answer}));
        }
        if runs.is_empty() {
            break;
        }
        request = json!({"state": reply["state"], "runs": runs});
    }
    // JSON is YAML too.
    fs::write(
        problem.join("init.yml"),
        json!({"test_cases": cases}).to_string(),
    )
    .unwrap();
    let runtime = json!({"g++17": "/usr/bin/g++", "python3": "/usr/bin/python3"});
    let settings = json!({"problem_storage_globs": [folder.join("*")], "runtime": runtime});
    fs::write(folder.join("dmoj.yml"), settings.to_string()).unwrap();
}

/// Returns `None` if DMOJ is not installed.
fn time_dmoj(folder: &Path, arguments: &[&str]) -> Option<f64> {
    let settings = "--config dmoj.yml --history history --only-executors CPP17,PY3 --no-ansi --";
    let (seconds, output) = time(
        Command::new("dmoj-cli")
            .args(settings.split(' '))
            .args(arguments)
            .current_dir(folder),
    )?;
    let accepted = output
        .lines()
        .filter(|line| line.starts_with("Test case") && line.contains(" AC "));
    assert!(
        arguments[0] != "submit" || accepted.count() == 294,
        "{output}"
    );
    Some(seconds)
}

/// A test goes on with extra random cases for a fixed time, so the table also counts the cases.
fn time_tests() {
    let release = std::env::var("GRIDJUDGE_RELEASE").expect("GRIDJUDGE_RELEASE names a binary");
    println!("| Program | This build | The release | Ratio |\n|---|---|---|---|");
    for program in &PROGRAMS[..3] {
        let [(ours, our_cases), (released, released_cases)] = [&binary(), &release].map(|binary| {
            let arguments = [
                "test",
                program.puzzle,
                &program.path(),
                "--json",
                "--lang",
                "en",
            ];
            let (seconds, output) = time(Command::new(binary).args(arguments)).unwrap();
            let report: Value = serde_json::from_str(&output).unwrap();
            assert_eq!(report["verdict"], "AC");
            (
                seconds,
                report["text"]
                    .as_str()
                    .unwrap()
                    .lines()
                    .next()
                    .unwrap()
                    .to_owned(),
            )
        });
        let ratio = ours / released;
        println!(
            "| {} | {ours:.1} s: {our_cases} | {released:.1} s: {released_cases} | {ratio:.2} |",
            program.file
        );
    }
}

/// The seconds that a command takes, and what it prints. It is `None` if the command cannot start.
fn time(command: &mut Command) -> Option<(f64, String)> {
    let mut times: Vec<Duration> = Vec::new();
    let mut stdout = Vec::new();
    for _ in 0..TIMES {
        let started = Instant::now();
        stdout = command.output().ok()?.stdout;
        times.push(started.elapsed());
    }
    Some((
        percentile(times, 50).as_secs_f64(),
        String::from_utf8_lossy(&stdout).into(),
    ))
}
