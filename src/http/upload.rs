//! Reading a request's body within its size limit, its deadline and the memory budget.

use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderMap, header};
use http_body_util::BodyExt;
use tokio::time::{Instant, sleep, timeout};

use super::Service;
use super::admission::{Claim, Lease, UNMETERED, busy};
use crate::error::{Code, Error, Result};
use crate::i18n::message;
use crate::work::MIB;

/// While others wait for memory, an upload keeps its share only at this many bytes a second.
const FAIR_RATE: f64 = MIB as f64;
/// Some clients put a character set in `Content-Encoding`, which does no harm.
const COMPRESSIONS: [&str; 5] = ["gzip", "deflate", "br", "zstd", "compress"];
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

pub async fn read(
    service: &Service,
    headers: &HeaderMap,
    body: Body,
    lease: &mut Lease,
) -> Result<Vec<u8>> {
    let compressed = || {
        Error::new(
            Code::CompressedBody,
            message!(
                "the body is compressed; send it as it is",
                "본문이 압축되어 있습니다. 압축하지 말고 보내세요"
            ),
        )
    };
    let coding = headers
        .get(header::CONTENT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default();
    if COMPRESSIONS
        .iter()
        .any(|name| coding.to_ascii_lowercase().contains(name))
    {
        return Err(compressed());
    }
    let limit = service.config.body_timeout;
    let too_slow = |_| {
        let seconds = limit.as_secs_f64();
        Error::new(
            Code::BodyTooSlow,
            message!(
                "the body did not arrive within {seconds} s",
                "본문이 {seconds}초 안에 도착하지 않았습니다"
            ),
        )
    };
    let bytes = timeout(limit, receive(service, body, lease))
        .await
        .map_err(too_slow)??;
    if bytes.starts_with(GZIP_MAGIC) {
        Err(compressed())
    } else {
        Ok(bytes)
    }
}

async fn receive(service: &Service, body: Body, lease: &mut Lease) -> Result<Vec<u8>> {
    let config = &service.config;
    let declared = body
        .size_hint()
        .exact()
        .map(|length| usize::try_from(length).unwrap_or(usize::MAX));
    let mut upload = Upload {
        body,
        bytes: Vec::new(),
        limit: config.max_body,
    };
    upload.check_length(declared.unwrap_or(0))?;

    // A client has to send something before it holds any of the budget.
    while upload.bytes.len() <= UNMETERED {
        if !upload.take_chunk().await? {
            return Ok(upload.bytes);
        }
    }

    // All at once, so that half-finished uploads cannot fill the pool and block each other.
    let most = declared.unwrap_or(config.max_body);
    lease
        .hold(Claim::upload(most), most as u64, config.queue_timeout)
        .await?;
    upload.bytes.reserve_exact(most - upload.bytes.len());

    let period = config.queue_timeout / 4;
    let mut checkpoint = std::pin::pin!(sleep(period));
    let mut at_checkpoint = upload.bytes.len();
    loop {
        tokio::select! {
            biased;
            more = upload.take_chunk() => if !more? { break },
            () = &mut checkpoint => {
                let rate = (upload.bytes.len() - at_checkpoint) as f64 / period.as_secs_f64();
                if rate < FAIR_RATE && service.admission.is_short_of_memory() {
                    return Err(busy());
                }
                at_checkpoint = upload.bytes.len();
                checkpoint.as_mut().reset(Instant::now() + period);
            }
        }
    }
    upload.bytes.shrink_to_fit();
    lease.try_hold(Claim::upload(upload.bytes.len()));
    Ok(upload.bytes)
}

struct Upload {
    body: Body,
    bytes: Vec<u8>,
    limit: usize,
}

impl Upload {
    /// Returns false at the end of the body.
    async fn take_chunk(&mut self) -> Result<bool> {
        let Some(frame) = self.body.frame().await else {
            return Ok(false);
        };
        let frame = frame.map_err(|_| {
            Error::new(
                Code::BrokenBody,
                message!(
                    "the body broke off, or its chunks are malformed",
                    "본문이 중간에 끊겼거나 청크 형식이 잘못되었습니다"
                ),
            )
        })?;
        let chunk: Bytes = frame.into_data().unwrap_or_default();
        self.check_length(self.bytes.len() + chunk.len())?;
        self.bytes.extend_from_slice(&chunk);
        Ok(true)
    }

    fn check_length(&self, length: usize) -> Result<()> {
        if length <= self.limit {
            return Ok(());
        }
        let limit = self.limit;
        let in_mib = if limit.is_multiple_of(MIB) {
            format!(" ({} MiB)", limit / MIB)
        } else {
            String::new()
        };
        let detail = message!(
            "the body is over the limit of {limit} bytes{in_mib}",
            "본문이 한도인 {limit}바이트{in_mib}를 넘습니다"
        );
        Err(Error::new(Code::BodyTooLarge, detail))
    }
}
