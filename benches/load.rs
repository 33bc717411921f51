//! Load on servers that it starts on loopback: `fairness`, `overload`, `class`, `soak` or `rolling`.
//! Each ends by itself, and fails if an answer is wrong.

mod support;

use std::sync::Arc;
use std::time::{Duration, Instant};

use support::{Call, Client, Server, get, ms, percentile, post};
use tokio::task::JoinSet;
use tokio::time::sleep;

const ANY_PORT: &str = "127.0.0.1:0";

#[tokio::main]
async fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("fairness") => fairness().await,
        Some("overload") => overload().await,
        Some("class") => class().await,
        Some("soak") => soak().await,
        #[cfg(unix)]
        Some("rolling") => rolling().await,
        _ => println!("usage: cargo bench --bench load -- fairness|overload|class|soak|rolling"),
    }
}

#[derive(Default)]
struct Tally {
    right: Vec<Duration>,
    busy: usize,
    failed: usize,
}

/// What a number of clients do: they send the calls in turn, until time or the count runs out.
struct Plan {
    clients: usize,
    calls: Vec<Call>,
    time: Duration,
    each: usize,
    pause: Duration,
}

impl Plan {
    fn new(clients: usize, calls: Vec<Call>, seconds: u64) -> Self {
        Self {
            clients,
            calls,
            time: Duration::from_secs(seconds),
            each: usize::MAX,
            pause: Duration::ZERO,
        }
    }

    async fn run(self, address: &str) -> Tally {
        let (plan, started, mut clients) = (Arc::new(self), Instant::now(), JoinSet::new());
        for first in 0..plan.clients {
            let (plan, mut client) = (plan.clone(), Client::new(address));
            clients.spawn(async move {
                let mut tally = Tally::default();
                for call in plan
                    .calls
                    .iter()
                    .cycle()
                    .skip(first)
                    .take(plan.each)
                    .take_while(|_| started.elapsed() < plan.time)
                {
                    match client.send(&call.request).await {
                        Ok(reply) if reply.body.starts_with(call.answer.as_bytes()) => {
                            tally.right.push(reply.elapsed)
                        }
                        Ok(reply) if reply.status == 503 => tally.busy += 1,
                        _ => tally.failed += 1,
                    }
                    if !plan.pause.is_zero() {
                        sleep(plan.pause).await;
                    }
                }
                tally
            });
        }
        Tally::sum(clients.join_all().await)
    }
}

impl Tally {
    fn sum(tallies: Vec<Self>) -> Self {
        tallies.into_iter().fold(Self::default(), |sum, one| Self {
            right: [sum.right, one.right].concat(),
            busy: sum.busy + one.busy,
            failed: sum.failed + one.failed,
        })
    }

    fn report(self, name: &str) {
        let (right, busy, failed) = (self.right.len(), self.busy, self.failed);
        assert!(right > 0, "{name}: nothing was served");
        println!(
            "{name}: {right} right, {busy} refused with 503, {failed} failed; median {:.1} ms, 95% within {:.1} ms",
            ms(percentile(self.right.clone(), 50)),
            ms(percentile(self.right, 95))
        );
        assert_eq!(failed, 0);
    }
}

async fn solving(server: &Server, puzzle: &str, query: &str, side: usize) -> Call {
    let sample = server.generate(puzzle, "random", 1, (side, side)).await;
    sample.call(&format!("/{puzzle}{query}"), &sample.json(","))
}

fn health() -> Call {
    Call {
        request: get("/healthz"),
        answer: r#"{"status":"ok""#.into(),
    }
}

/// One client that asks twenty times a second.
async fn probe(server: &Server, call: Call, seconds: u64) -> Tally {
    Plan {
        pause: Duration::from_millis(50),
        ..Plan::new(1, vec![call], seconds)
    }
    .run(&server.address)
    .await
}

/// Plain scores, while 30 clients send diffs that are short and slow.
async fn fairness() {
    let server = Server::gridjudge(ANY_PORT);
    for side in [64, 20] {
        let input = server
            .generate("21609", "long-game", 0, (side, side))
            .await
            .text;
        let body = serde_json::json!({"input": input, "log": input}).to_string();
        let diff = Call {
            request: post("/21609/diff", &body),
            answer: r#"{"boards_read""#.into(),
        };
        let (small, large) = (
            solving(&server, "21609", "", 2).await,
            solving(&server, "16932", "", 1000).await,
        );
        let (diffs, small, large) = tokio::join!(
            Plan::new(30, vec![diff], 10).run(&server.address),
            probe(&server, small, 10),
            probe(&server, large, 10)
        );
        diffs.report(&format!("{side}×{side} diffs"));
        assert_eq!(small.busy + large.busy, 0);
        small.report("  2×2 scores");
        large.report("  1000×1000 scores");
    }
}

async fn overload() {
    let generator = Server::gridjudge(ANY_PORT);
    let huge = vec![
        solving(&generator, "16932", "", 3200).await,
        solving(&generator, "16932", "?trace", 1000).await,
    ];
    // Decoding triples a log in a legacy encoding. The longest is refused, and the other is not.
    let legacy_log = |mib: usize, answer: &str| {
        let body = serde_json::json!({"grid": [[1]], "log": format!("1\n{}", "~".repeat((mib << 20) - 100))});
        let request = post("/21609/diff", &body.to_string())
            .into_iter()
            .map(|byte| if byte == b'~' { 0xb0 } else { byte });
        Call {
            request: request.collect(),
            answer: answer.into(),
        }
    };
    let logs = vec![
        legacy_log(32, r#"{"title":"Unprocessable"#),
        legacy_log(8, r#"{"boards_read""#),
    ];
    let many = vec![solving(&generator, "16932", "", 1000).await];

    for (name, plans) in [
        (
            "3200×3200 scores and 1000×1000 traces",
            vec![Plan::new(64, huge, 20)],
        ),
        (
            "1000×1000 scores and CP949 logs",
            vec![Plan::new(400, many, 20), Plan::new(2, logs, 20)],
        ),
    ] {
        let server = Server::gridjudge(ANY_PORT);
        let run = |plan: Plan| {
            let address = server.address.clone();
            async move { plan.run(&address).await }
        };
        let (large, small, health) = tokio::join!(
            plans
                .into_iter()
                .map(run)
                .collect::<JoinSet<_>>()
                .join_all(),
            probe(&server, solving(&generator, "21609", "", 20).await, 20),
            probe(&server, health(), 20)
        );
        println!("peak memory: {:.0} MiB", server.memory_mib("VmHWM"));
        Tally::sum(large).report(name);
        small.report("  small requests");
        health.report("  /healthz");
    }
}

/// 200 browsers download both runtimes at once, from a server that has just started and then again.
async fn class() {
    use tokio::io::{AsyncWriteExt, copy, sink};

    assert!(
        std::env::var_os("GRIDJUDGE_RUNTIMES").is_some(),
        "set GRIDJUDGE_RUNTIMES"
    );
    let server = Server::gridjudge(ANY_PORT);
    let index = Client::new(&server.address)
        .send(&get("/runtimes/index.json"))
        .await
        .unwrap()
        .body;
    let files: Arc<[serde_json::Value]> = serde_json::from_slice::<Vec<_>>(&index).unwrap().into();
    let download = |address: String, files: Arc<[serde_json::Value]>| async move {
        let mut bytes = 0;
        for file in files.iter() {
            let url = file["url"].as_str().unwrap();
            let request = format!(
                "GET /{url} HTTP/1.1\r\nhost: localhost\r\naccept-encoding: gzip\r\nconnection: close\r\n\r\n"
            );
            let mut stream = tokio::net::TcpStream::connect(&address).await.unwrap();
            stream.write_all(request.as_bytes()).await.unwrap();
            let got = copy(&mut stream, &mut sink()).await.unwrap();
            assert!(
                got > file["bytes"].as_u64().unwrap() / 10,
                "{url} was cut short"
            );
            bytes += got;
        }
        bytes
    };
    for when in ["at the start", "later"] {
        let (small, large) = (
            solving(&server, "21609", "", 20).await,
            solving(&server, "16932", "", 1000).await,
        );
        let (started, class) = (
            Instant::now(),
            (0..200).map(|_| download(server.address.clone(), files.clone())),
        );
        let downloads = async {
            (
                class.collect::<JoinSet<_>>().join_all().await,
                started.elapsed(),
            )
        };
        let ((bytes, time), small, large) = tokio::join!(
            downloads,
            probe(&server, small, 5),
            probe(&server, large, 5)
        );
        let (each, peak) = (
            bytes.iter().sum::<u64>() / 200_000_000,
            server.memory_mib("VmHWM"),
        );
        println!(
            "{when}: {each} MB each in {:.0} s; peak memory {peak:.0} MiB",
            time.as_secs_f64()
        );
        assert_eq!(small.busy + large.busy, 0);
        small.report("  20×20 scores");
        large.report("  1000×1000 scores");
        sleep(Duration::from_secs(10)).await;
    }
}

async fn mixed(server: &Server) -> Vec<Call> {
    let other = |request: Vec<u8>, answer: &str| Call {
        request,
        answer: answer.into(),
    };
    vec![
        solving(server, "21609", "", 20).await,
        solving(server, "21609", "?trace", 6).await,
        solving(server, "harmony", "", 29).await,
        solving(server, "harmony", "?trace", 7).await,
        solving(server, "16932", "", 200).await,
        other(
            post("/21609/judge", r#"{"input": "2 2 1 2 0 2", "output": 8}"#),
            r#"{"verdict":"WA""#,
        ),
        other(
            post(
                "/16932/diff",
                r#"{"input": "2 2 1 0 0 1", "log": "1 0\n0 2"}"#,
            ),
            r#"{"boards_read":1"#,
        ),
        other(post("/harmony", "3\n1 2"), r#"{"title":"Unprocessable"#),
        other(get("/no-such-route"), r#"{"title":"Not Found""#),
        health(),
    ]
}

async fn soak() {
    let server = Server::gridjudge(ANY_PORT);
    for tenth in 1..=10 {
        let tally = Plan {
            each: 100_000 / 32,
            ..Plan::new(32, mixed(&server).await, 120)
        }
        .run(&server.address)
        .await;
        tally.report(&format!(
            "{:.1} MiB after {} requests",
            server.memory_mib("VmRSS"),
            tenth * 100_000
        ));
    }
}

/// Two replicas behind nginx, on the ports that deploy/nginx.conf names.
#[cfg(unix)]
async fn rolling() {
    use rustix::process::{Pid, Signal, kill_process};

    /// nginx leaves its workers behind if it is killed outright.
    struct Nginx(std::process::Child);

    impl Drop for Nginx {
        fn drop(&mut self) {
            let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
            let _ = self.0.wait();
        }
    }

    const FRONT: &str = "127.0.0.1:8000";
    let mut replicas = ["127.0.0.1:8081", "127.0.0.1:8082"].map(Server::gridjudge);
    let folder = tempfile::tempdir().unwrap();
    let site = concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/nginx.conf");
    let paths: String = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|name| format!("{name}_temp_path {name};"))
        .concat();
    let config = folder.path().join("nginx.conf");
    std::fs::write(
        &config,
        format!("daemon off; pid nginx.pid; events {{}} http {{ access_log off; {paths} include {site}; }}"),
    )
    .unwrap();
    let _nginx = Nginx(
        std::process::Command::new("nginx")
            .args(["-e", "error.log", "-p"])
            .arg(folder.path())
            .arg("-c")
            .arg(config)
            .spawn()
            .expect("nginx is installed"),
    );
    for _ in 0..100 {
        if Client::new(FRONT).send(&health().request).await.is_err() {
            sleep(Duration::from_millis(50)).await;
        }
    }

    let mut calls = mixed(&replicas[0]).await;
    calls.push(solving(&replicas[0], "16932", "", 1000).await);
    let load = tokio::spawn(Plan::new(16, calls, 14).run(FRONT));
    for turn in 0..6 {
        sleep(Duration::from_secs(2)).await;
        let replica = &mut replicas[turn % 2];
        kill_process(Pid::from_child(&replica.process), Signal::TERM).unwrap();
        assert!(replica.process.wait().unwrap().success());
        *replica = Server::gridjudge(&replica.address);
    }
    let tally = load.await.unwrap();
    assert_eq!(tally.busy, 0);
    tally.report("through 6 restarts");
}
