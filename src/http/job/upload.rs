//! Reading a request's body within the size limit, the deadline and the memory budget.
//!
//! The first 64 KiB are read freely, so a client has to send something before it holds any of the
//! budget. Then the request reserves memory for its whole body at once. If it reserved piece by
//! piece, many half-finished uploads could fill the pool and block each other. An upload that then
//! trickles loses its memory when another request needs it.
//!
//! The [`Job`](super::Job) extractor calls [`read`]. The body's `Content-Type` is ignored, so that
//! a plain `curl -d` works.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderMap, header};
use http_body_util::BodyExt;
use tokio::time::{Instant, sleep, timeout};

use crate::error::{Code, Error, Result};
use crate::http::AppState;
use crate::http::admission::{Claim, Lease, UNCOUNTED_BYTES, server_busy};
use crate::i18n::message;
use crate::work::MIB;

/// While other requests wait for memory, an upload must be this fast to keep its own.
const MIN_BYTES_PER_SECOND: f64 = MIB as f64;
/// How often an upload's speed is checked in one queue timeout. With several checks, a waiting
/// request gets the memory of a slow upload before its own time runs out.
const SPEED_CHECKS_PER_QUEUE_TIMEOUT: u32 = 4;
/// The values of `Content-Encoding` that are refused. Others pass, because some clients put a
/// character set there.
const COMPRESSIONS: [&str; 5] = ["gzip", "deflate", "br", "zstd", "compress"];
/// The first two bytes of every gzip file.
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// Reads the whole body. Afterwards `lease` holds its length, unless it is too small to count.
pub async fn read(
    app: &AppState,
    headers: &HeaderMap,
    body: Body,
    lease: &mut Lease,
) -> Result<Vec<u8>> {
    if declares_compression(headers) {
        return Err(compressed_body());
    }
    let time_limit = app.config.body_timeout;
    let Ok(received) = timeout(time_limit, receive(app, body, lease)).await else {
        return Err(body_too_slow(time_limit));
    };
    let bytes = received?;
    if bytes.starts_with(GZIP_MAGIC) {
        return Err(compressed_body());
    }
    Ok(bytes)
}

fn declares_compression(headers: &HeaderMap) -> bool {
    let coding = headers
        .get(header::CONTENT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default()
        .to_ascii_lowercase();
    COMPRESSIONS.iter().any(|name| coding.contains(name))
}

async fn receive(app: &AppState, body: Body, lease: &mut Lease) -> Result<Vec<u8>> {
    let max_bytes = app.config.max_body;
    // A chunked body does not declare its length, so it is taken to be as long as the limit.
    let expected_bytes = match body.size_hint().exact() {
        Some(declared) if declared > max_bytes as u64 => return Err(body_too_large(max_bytes)),
        Some(declared) => declared as usize,
        None => max_bytes,
    };
    let mut upload = Upload {
        body,
        bytes: Vec::new(),
        max_bytes,
    };

    while upload.bytes.len() <= UNCOUNTED_BYTES {
        if !upload.read_chunk().await? {
            return Ok(upload.bytes);
        }
    }

    // In the queue, a byte of body counts as a nanosecond of work, so shorter bodies go first.
    let nanos = expected_bytes as u64;
    let max_wait = app.config.queue_timeout;
    lease
        .hold(Claim::upload(expected_bytes), nanos, max_wait)
        .await?;
    upload
        .bytes
        .reserve_exact(expected_bytes - upload.bytes.len());
    upload.read_rest(app).await?;

    upload.bytes.shrink_to_fit();
    lease.try_hold(Claim::upload(upload.bytes.len()));
    Ok(upload.bytes)
}

/// A body that is being received.
struct Upload {
    body: Body,
    /// What has arrived so far.
    bytes: Vec<u8>,
    max_bytes: usize,
}

impl Upload {
    /// Appends the next chunk to `bytes`. Returns false at the end of the body.
    async fn read_chunk(&mut self) -> Result<bool> {
        let Some(frame) = self.body.frame().await else {
            return Ok(false);
        };
        let frame = frame.map_err(|_| broken_body())?;
        let chunk = frame.into_data().unwrap_or_default();
        if self.bytes.len() + chunk.len() > self.max_bytes {
            return Err(body_too_large(self.max_bytes));
        }
        self.bytes.extend_from_slice(&chunk);
        Ok(true)
    }

    /// Reads to the end of the body, unless it comes too slowly while others wait for its memory.
    async fn read_rest(&mut self, app: &AppState) -> Result<()> {
        let period = app.config.queue_timeout / SPEED_CHECKS_PER_QUEUE_TIMEOUT;
        let mut next_check = std::pin::pin!(sleep(period));
        let mut bytes_at_last_check = self.bytes.len();
        loop {
            tokio::select! {
                biased;
                has_more = self.read_chunk() => {
                    if !has_more? {
                        return Ok(());
                    }
                }
                () = &mut next_check => {
                    let new_bytes = self.bytes.len() - bytes_at_last_check;
                    let is_slow = (new_bytes as f64) < MIN_BYTES_PER_SECOND * period.as_secs_f64();
                    if is_slow && app.admission.is_short_of_shared_memory() {
                        return Err(server_busy());
                    }
                    bytes_at_last_check = self.bytes.len();
                    next_check.as_mut().reset(Instant::now() + period);
                }
            }
        }
    }
}

fn compressed_body() -> Error {
    let detail = message!(
        "the body is compressed; send it uncompressed",
        "본문이 압축되어 있습니다. 압축하지 말고 보내세요"
    );
    Error::new(Code::CompressedBody, detail)
}

fn body_too_slow(time_limit: Duration) -> Error {
    let seconds = time_limit.as_secs_f64();
    let detail = message!(
        "the body did not arrive within {seconds} s",
        "본문이 {seconds}초 안에 도착하지 않았습니다"
    );
    Error::new(Code::BodyTooSlow, detail)
}

fn broken_body() -> Error {
    let detail = message!(
        "the body broke off, or its chunks are malformed",
        "본문이 중간에 끊겼거나 청크 형식이 잘못되었습니다"
    );
    Error::new(Code::BrokenBody, detail)
}

fn body_too_large(max_bytes: usize) -> Error {
    let in_mib = if max_bytes.is_multiple_of(MIB) {
        format!(" ({} MiB)", max_bytes / MIB)
    } else {
        String::new()
    };
    let detail = message!(
        "the body is over the limit of {max_bytes} bytes{in_mib}",
        "본문이 한도인 {max_bytes}바이트{in_mib}를 넘습니다"
    );
    Error::new(Code::BodyTooLarge, detail)
}
