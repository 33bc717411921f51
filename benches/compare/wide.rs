//! The `wide` section: one request to every route and one call of every command, against a release.
//!
//! Each gets a small input and a large one, drawn from a seed that nothing was tuned on. The routes and
//! commands that run programs are in the benchmarks `programs`, `reason` and `class`.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::measure::{print_row, print_table_head};
use crate::support::{Client, Server, Size, binary, get, ms, percentile, post};

const SEED: usize = 31_415;
/// Each row takes turns between the two builds for this long, and at least three times.
const TIME_PER_ROW: Duration = Duration::from_millis(400);
const INPUTS: [(&str, usize); 6] = [
    ("21609", 5),
    ("21609", 20),
    ("harmony", 5),
    ("harmony", 29),
    ("16932", 5),
    ("16932", 1000),
];

pub async fn run(this_build: &Server, release: &Server, release_binary: &str) {
    println!("\nMedian milliseconds\n");
    print_table_head(&["Request or command", "Release", "This build", "Ratio"]);
    let mut clients = [release, this_build].map(|server| Client::new(&server.address));
    for (name, request) in requests(this_build).await {
        let send = async |build: usize| {
            assert_eq!(
                clients[build].send(&request).await.unwrap().status,
                200,
                "{name}"
            )
        };
        compare(&name, send).await;
    }

    let folder = tempfile::tempdir().unwrap();
    let binaries = [release_binary.into(), binary()];
    for (puzzle, side) in INPUTS {
        let input = this_build
            .generate(puzzle, "random", SEED, Size::square(side))
            .await;
        std::fs::write(folder.path().join("input"), input.text).unwrap();
        let mut lines = vec![
            format!("solve {puzzle} input"),
            format!("solve {puzzle} input --trace"),
            format!("diff {puzzle} input input"),
            format!("generate {puzzle} --rows {side}"),
        ];
        lines.extend((side > 5).then(|| format!("export {puzzle} --format flat --output -")));
        for line in lines {
            let run = async |build: usize| {
                let mut command = Command::new(&binaries[build]);
                command
                    .args(line.split(' '))
                    .current_dir(&folder)
                    .output()
                    .unwrap();
            };
            compare(&format!("{line}, {side}×{side}"), run).await;
        }
    }
}

async fn requests(server: &Server) -> Vec<(String, Vec<u8>)> {
    let plain = |path: String| (format!("GET {path}"), get(&path));
    let mut requests =
        Vec::from(["/puzzles", "/healthz", "/metrics", "/"].map(|path| plain(path.into())));
    for (puzzle, side) in INPUTS {
        let sample = server
            .generate(puzzle, "random", SEED, Size::square(side))
            .await;
        let input = &sample.text;
        for (route, body) in [
            ("", sample.json()),
            ("?trace", sample.json()),
            ("?trace&format=text", sample.json()),
            (
                "/judge",
                json!({"input": input, "output": sample.score + 5}).to_string(),
            ),
            ("/diff", json!({"input": input, "log": input}).to_string()),
            ("/test", json!({"cases": [{"input": input}]}).to_string()),
        ] {
            let path = format!("/{puzzle}{route}");
            requests.push((format!("POST {path}, {side}×{side}"), post(&path, &body)));
        }
        requests.push(plain(format!("/{puzzle}/generate?seed={SEED}&rows={side}")));
        if side > 5 {
            let routes = ["", "/cases", "/export", "/GridJudge.java"];
            requests.extend(routes.map(|route| plain(format!("/{puzzle}{route}"))));
        }
    }
    requests
}

/// Prints one row. `work` is told which build to use: 0 for the release, and 1 for this one.
async fn compare(name: &str, mut work: impl AsyncFnMut(usize)) {
    let mut times = [Vec::new(), Vec::new()];
    let row_started = Instant::now();
    while times[0].len() < 3 || row_started.elapsed() < TIME_PER_ROW {
        for (build, times) in times.iter_mut().enumerate() {
            let started = Instant::now();
            work(build).await;
            times.push(started.elapsed());
        }
    }
    let [released, ours] = times.map(|times| ms(percentile(times, 50)));
    print_row(&[
        name.into(),
        format!("{released:.2}"),
        format!("{ours:.2}"),
        format!("{:.2}", ours / released),
    ]);
}
