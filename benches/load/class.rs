//! The `class` scenario: 200 browsers download the page's Python and C runtimes at once.
//! Meanwhile two users ask for scores, and must never be refused.
//!
//! The server needs the real runtimes:
//!
//! ```sh
//! npm ci --prefix deploy/runtimes
//! GRIDJUDGE_RUNTIMES=deploy/runtimes cargo bench --bench load -- class
//! ```

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::calls;
use crate::support::{ANY_PORT, Memory, Server, get};
use crate::traffic::Traffic;

const BROWSERS: u64 = 200;
/// How long the two users keep asking for scores.
const SCORES_DURATION: Duration = Duration::from_secs(5);
/// The time after each download, in which the server can finish compressing its files.
const REST: Duration = Duration::from_secs(10);
/// gzip makes no runtime file this many times smaller, so a shorter reply was cut off.
const MAX_COMPRESSION_RATIO: u64 = 10;

/// One entry of `/runtimes/index.json`.
#[derive(Deserialize)]
struct RuntimeFile {
    url: String,
    /// The file's size before compression.
    bytes: u64,
}

/// What the downloads of the whole class came to.
struct Downloads {
    total_bytes: u64,
    elapsed: Duration,
}

/// Runs the scenario on a server that has just started, and then again on the same server.
pub async fn run() {
    let has_runtimes = std::env::var_os("GRIDJUDGE_RUNTIMES").is_some();
    assert!(has_runtimes, "set GRIDJUDGE_RUNTIMES");
    let server = Server::gridjudge(ANY_PORT);
    let index = server.send(&get("/runtimes/index.json")).await;
    let files: Vec<RuntimeFile> = serde_json::from_slice(&index.body).unwrap();
    let files: Arc<[RuntimeFile]> = files.into();

    for when in ["at the start", "later"] {
        let small_score = calls::score(&server, "21609", 20).await;
        let large_score = calls::score(&server, "16932", 1000).await;
        let (downloads, small, large) = tokio::join!(
            download_in_every_browser(&server, &files),
            Traffic::one_user(small_score, SCORES_DURATION).send_to(&server.address),
            Traffic::one_user(large_score, SCORES_DURATION).send_to(&server.address),
        );

        let mb_each = downloads.total_bytes / BROWSERS / 1_000_000;
        let seconds = downloads.elapsed.as_secs_f64();
        let peak = server.memory_mib(Memory::Peak);
        println!("{when}: {mb_each} MB each in {seconds:.0} s; peak memory {peak:.0} MiB");
        assert_eq!(small.busy + large.busy, 0, "a score was refused");
        small.report("  20×20 scores");
        large.report("  1000×1000 scores");
        tokio::time::sleep(REST).await;
    }
}

/// Starts all browsers at once. Each one downloads every file, one after another.
async fn download_in_every_browser(server: &Server, files: &Arc<[RuntimeFile]>) -> Downloads {
    let started = Instant::now();
    let mut browsers = JoinSet::new();
    for _ in 0..BROWSERS {
        let address = server.address.clone();
        let files = Arc::clone(files);
        browsers.spawn(async move {
            let mut bytes = 0;
            for file in files.iter() {
                bytes += download(&address, file).await;
            }
            bytes
        });
    }
    let total_bytes = browsers.join_all().await.iter().sum();
    Downloads {
        total_bytes,
        elapsed: started.elapsed(),
    }
}

/// Downloads one file without keeping it, and returns the number of bytes received.
async fn download(address: &str, file: &RuntimeFile) -> u64 {
    let url = &file.url;
    let request = format!(
        "GET /{url} HTTP/1.1\r\n\
         host: localhost\r\n\
         accept-encoding: gzip\r\n\
         connection: close\r\n\r\n"
    );
    let mut stream = TcpStream::connect(address).await.unwrap();
    stream.write_all(request.as_bytes()).await.unwrap();
    let received = copy(&mut stream, &mut sink()).await.unwrap();
    assert!(
        received > file.bytes / MAX_COMPRESSION_RATIO,
        "{url} was cut short"
    );
    received
}
