//! The `burst` scenario: 60 submissions arrive at once, and some of them hang, flood or hoard.
//!
//! Each must get the verdict that it gets on an idle server, while scores are still served. The
//! scenario prints the peak memory of the server and its programs together. It needs g++ and Python.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::task::JoinSet;

use crate::calls;
use crate::support::{Client, Server, post};
use crate::traffic::Traffic;

const SUBMISSIONS: usize = 60;
const PAUSE: Duration = Duration::from_millis(100);

fn requests() -> Vec<Vec<u8>> {
    let cpp = include_str!("../../tests/programs/shark.cpp");
    let python = include_str!("../../tests/programs/shark.py");
    let in_c = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main() {{ {body} }}"
        )
    };
    let programs = [
        ("cpp", cpp.into()),
        ("cpp", cpp.replace("seen[r][c] = board[r][c] > 0;", ";")),
        ("python", python.into()),
        ("python", python.replace("seen -= rainbows", "pass")),
        ("python", python.replace(" if groups else []", "")),
        ("c", in_c("for (;;);")),
        ("c", in_c("for (;;) puts(\"again\");")),
        (
            "c",
            in_c("for (;;) { char *volatile more = malloc(1 << 20); memset(more, 1, 1 << 20); }"),
        ),
        ("c", in_c("syntax error")),
        ("c", in_c("puts(\"0\");")),
    ];
    let request = |(language, source): (&str, String)| {
        post(
            &format!("/21609/submit?language={language}&reveal=verdict"),
            &source,
        )
    };
    programs.map(request).into()
}

pub async fn run() {
    let server = Server::running_programs();
    let requests = requests();
    let mut idle_verdicts = Vec::new();
    for request in &requests {
        idle_verdicts.push(verdict(server.address.clone(), request.clone()).await);
    }
    println!(
        "verdicts on an idle server: {}",
        Value::from(idle_verdicts.clone())
    );

    let started = Instant::now();
    let mut submissions = JoinSet::new();
    for (request, expected) in requests
        .into_iter()
        .zip(idle_verdicts)
        .cycle()
        .take(SUBMISSIONS)
    {
        let address = server.address.clone();
        submissions.spawn(async move { assert_eq!(verdict(address, request).await, expected) });
    }
    let mut peak_mib = 0;
    let watch_memory = async {
        while !submissions.is_empty() {
            while let Some(submission) = submissions.try_join_next() {
                submission.unwrap();
            }
            peak_mib = peak_mib.max(mib_with_descendants(server.process.id()));
            tokio::time::sleep(PAUSE).await;
        }
        started.elapsed()
    };
    let duration = Duration::from_secs(20);
    let (elapsed, scores, health) = tokio::join!(
        watch_memory,
        Traffic::one_user(calls::score(&server, "21609", 20).await, duration)
            .send_to(&server.address),
        Traffic::one_user(calls::health(), duration).send_to(&server.address),
    );
    println!("{SUBMISSIONS} verdicts in {elapsed:.0?}, with a peak of {peak_mib} MiB");
    assert_eq!(scores.busy + health.busy, 0, "a score was refused");
    scores.report("  scores");
    health.report("  /healthz");
    assert!(
        children(server.process.id()).is_empty(),
        "a process is left"
    );
    assert_eq!(
        server.temporary.path().read_dir().unwrap().count(),
        0,
        "files are left"
    );
}

/// Submits until the server has room.
async fn verdict(address: String, request: Vec<u8>) -> Value {
    loop {
        let reply = Client::new(&address).send(&request).await.unwrap();
        if reply.status != 503 {
            return reply.json()["verdict"].clone();
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let lists = String::from_iter(
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()),
    );
    lists
        .split_whitespace()
        .map(|id| id.parse().unwrap())
        .collect()
}

fn mib_with_descendants(process: u32) -> u64 {
    const PAGES_PER_MIB: u64 = 256;
    let sizes = fs::read_to_string(format!("/proc/{process}/statm")).unwrap_or_default();
    let resident_pages: u64 = sizes
        .split(' ')
        .nth(1)
        .map_or(0, |pages| pages.parse().unwrap());
    resident_pages / PAGES_PER_MIB
        + children(process)
            .into_iter()
            .map(mib_with_descendants)
            .sum::<u64>()
}
