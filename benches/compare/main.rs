//! gridjudge against a textbook service and OpenCV, as ratios from one run over loopback.

mod release;
#[path = "../support/mod.rs"]
mod support;
mod textbook;

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use support::{Call, Client, Sample, Server, ms, percentile, post};

const PATTERNS: [&str; 9] = [
    "noise-10",
    "random",
    "noise-59",
    "noise-70",
    "noise-90",
    "checkerboard",
    "snake",
    "blocks",
    "stripes",
];
const ANY_PORT: &str = "127.0.0.1:0";

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("textbook") => textbook::serve(),
        // `cargo test --benches` passes no argument, and wants nothing measured.
        None => {}
        Some(only) => compare(only),
    }
}

#[tokio::main(flavor = "current_thread")]
async fn compare(only: &str) {
    let ours = Server::gridjudge(ANY_PORT);
    let textbook = Server::start(Command::new(std::env::current_exe().unwrap()).arg("textbook"));
    let wanted = |section: &str| only == "--bench" || only == section;
    if wanted("latency") {
        latency(&ours, &textbook).await;
    }
    if wanted("throughput") {
        throughput(&ours, &textbook).await;
    }
    if let (true, Ok(binary)) = (wanted("release"), std::env::var("GRIDJUDGE_RELEASE")) {
        release::compare(&ours, &Server::build_at(&binary, ANY_PORT), &textbook).await;
    }
    if wanted("growth") {
        growth(&ours).await;
    }
}

fn floor(body: &str) -> Call {
    Call {
        request: post("/floor", body),
        answer: String::new(),
    }
}

async fn checked(client: &mut Client, call: &Call) -> Duration {
    let reply = client.send(&call.request).await.unwrap();
    assert!(
        reply.status == 200 && reply.body.starts_with(call.answer.as_bytes()),
        "expected {}",
        call.answer
    );
    reply.elapsed
}

/// The median milliseconds of one request at a time.
async fn median(server: &Server, calls: &[Call]) -> f64 {
    let (mut client, mut times) = (Client::new(&server.address), Vec::new());
    for call in calls.iter().cycle().take(calls.len().max(41)) {
        times.push(checked(&mut client, call).await);
    }
    ms(percentile(times, 50))
}

/// None unless `python3`, or `$PYTHON`, has OpenCV.
fn opencv(sample: &Sample) -> Option<f64> {
    let mut python = Command::new(std::env::var("PYTHON").unwrap_or("python3".into()));
    let mut child = python
        .args(["-c", include_str!("opencv.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let _ = child.stdin.take()?.write_all(sample.text.as_bytes());
    String::from_utf8(child.wait_with_output().ok()?.stdout)
        .ok()?
        .trim()
        .parse()
        .ok()
}

async fn latency(ours: &Server, textbook: &Server) {
    println!(
        "\n16932, 1000×1000, median ms for one request; JSON is compact / with Python's spacing\n"
    );
    println!(
        "| Pattern | Textbook | gridjudge | As text | Floor | OpenCV | Textbook ÷ gridjudge | OpenCV ÷ slowest form |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut log_sum = 0.0;
    for pattern in PATTERNS {
        let sample = ours.generate("16932", pattern, 1, (1000, 1000)).await;
        let [mut theirs, mut mine, mut least] = [[0.0; 2]; 3];
        for (form, body) in [",", ", "]
            .map(|separator| sample.json(separator))
            .iter()
            .enumerate()
        {
            let call = [sample.call("/16932", body)];
            (theirs[form], mine[form], least[form]) = (
                median(textbook, &call).await,
                median(ours, &call).await,
                median(textbook, &[floor(body)]).await,
            );
        }
        let as_text = median(ours, &[sample.call("/16932", &sample.text)]).await;
        let ratios = [0, 1].map(|form| theirs[form] / mine[form]);
        log_sum += ratios[0].ln() + ratios[1].ln();
        let [theirs, shown, least] =
            [theirs, mine, least].map(|[compact, spaced]| format!("{compact:.2} / {spaced:.2}"));
        let slowest = mine[0].max(mine[1]).max(as_text);
        let (opencv, lead) = opencv(&sample).map_or(("–".into(), "–".into()), |time| {
            (format!("{time:.2}"), format!("{:.1}×", time / slowest))
        });
        println!(
            "| {pattern} | {theirs} | {shown} | {as_text:.2} | {least} | {opencv} | {:.1}× / {:.1}× | {lead} |",
            ratios[0], ratios[1]
        );
    }
    println!(
        "\nGeometric mean of textbook ÷ gridjudge: {:.1}×",
        (log_sum / (2 * PATTERNS.len()) as f64).exp()
    );
}

async fn random_grids(
    ours: &Server,
    puzzle: &str,
    size: (usize, usize),
    count: usize,
) -> Vec<Sample> {
    let mut samples = Vec::new();
    for seed in 0..count {
        samples.push(ours.generate(puzzle, "random", seed, size).await);
    }
    samples
}

fn calls(puzzle: &str, samples: &[Sample]) -> Vec<Call> {
    samples
        .iter()
        .map(|sample| sample.call(&format!("/{puzzle}"), &sample.json(",")))
        .collect()
}

/// Requests a second over 32 connections.
async fn rate(server: &Server, calls: impl Into<Arc<[Call]>>, seconds: u64) -> f64 {
    let (calls, started, mut clients) = (calls.into(), Instant::now(), tokio::task::JoinSet::new());
    for first in 0..32 {
        let (calls, mut client) = (calls.clone(), Client::new(&server.address));
        clients.spawn(async move {
            let mut sent = 0;
            while started.elapsed().as_secs() < seconds {
                checked(&mut client, &calls[(first * 17 + sent) % calls.len()]).await;
                sent += 1;
            }
            sent
        });
    }
    clients.join_all().await.iter().sum::<usize>() as f64 / started.elapsed().as_secs_f64()
}

async fn throughput(ours: &Server, textbook: &Server) {
    println!("\nRequests a second, 32 connections, 500 different random grids\n");
    println!(
        "| Puzzle | Textbook | gridjudge | Floor | gridjudge ÷ textbook | gridjudge ÷ floor |\n|---|---|---|---|---|---|"
    );
    for (puzzle, side) in [("21609", 20), ("harmony", 29)] {
        let samples = random_grids(ours, puzzle, (side, side), 500).await;
        let (theirs, mine) = (
            rate(textbook, calls(puzzle, &samples), 4).await,
            rate(ours, calls(puzzle, &samples), 4).await,
        );
        let most = rate(textbook, vec![floor(&samples[0].json(","))], 4).await;
        println!(
            "| {puzzle}, {side}×{side} | {theirs:.0} | {mine:.0} | {most:.0} | {:.1}× | {:.2} |",
            mine / theirs,
            mine / most
        );
    }
}

async fn growth(ours: &Server) {
    println!("\nGrowth on random grids; work is cells, and for 21609 rounds × cells\n");
    println!("| Puzzle | From | To | Work | Time |\n|---|---|---|---|---|");
    let steps = [
        ("16932", (320, 320), (1024, 1000), 8),
        ("16932", (1000, 1000), (3200, 3125), 2),
        ("harmony", (79, 79), (249, 249), 100),
        ("21609", (20, 20), (64, 64), 100),
    ];
    for (puzzle, from, to, count) in steps {
        let [mut work, mut time] = [[0.0; 2]; 2];
        for (index, size) in [from, to].into_iter().enumerate() {
            let samples = random_grids(ours, puzzle, size, count).await;
            let trace = Client::new(&ours.address)
                .send(&post(
                    &format!("/{puzzle}?trace&from_round=9999"),
                    &samples[0].text,
                ))
                .await
                .unwrap();
            let rounds = serde_json::from_slice::<serde_json::Value>(&trace.body).unwrap()["trace"]
                ["total_rounds"]
                .as_f64()
                .unwrap();
            (work[index], time[index]) = (
                rounds * (size.0 * size.1) as f64,
                median(ours, &calls(puzzle, &samples)).await,
            );
        }
        println!(
            "| {puzzle} | {}×{} | {}×{} | {:.1}× | {:.1}× |",
            from.0,
            from.1,
            to.0,
            to.1,
            work[1] / work[0],
            time[1] / time[0]
        );
    }

    let mut worst: f64 = 0.0;
    for pattern in PATTERNS.into_iter().chain(["cups"]) {
        let sample = ours.generate("16932", pattern, 1, (3200, 3200)).await;
        let (fresh, body) = (Server::gridjudge(ANY_PORT), sample.json(","));
        let before = fresh.memory_mib("VmRSS");
        checked(
            &mut Client::new(&fresh.address),
            &sample.call("/16932", &body),
        )
        .await;
        worst = worst.max(
            ((fresh.memory_mib("VmHWM") - before) * 1_048_576.0 - body.len() as f64)
                / (3200.0 * 3200.0),
        );
    }
    println!(
        "\nPeak memory for a 3200×3200 score, worst pattern: the body plus {worst:.1} bytes a cell"
    );
}
