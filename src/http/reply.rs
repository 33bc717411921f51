//! A finished answer, and its way into a response.

use std::io::Write;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::admission::Lease;
use crate::error::{Error, Result};
use crate::json::to_json;
use crate::work::Cancel;

const JSON: &str = "application/json";
const WORTH_COMPRESSING: usize = 16 << 10;

pub struct Reply {
    pub body: Vec<u8>,
    pub content_type: &'static str,
    pub headers: Vec<(HeaderName, HeaderValue)>,
}

impl Reply {
    pub fn json(value: &impl Serialize) -> Self {
        Self {
            body: to_json(value),
            content_type: JSON,
            headers: Vec::new(),
        }
    }

    /// Called on the solver's thread, as tower-http would compress on the async ones. The body keeps
    /// its share of the budget until the client has read it.
    pub fn send(
        mut self,
        accepts_gzip: bool,
        mut lease: Lease,
        cancel: &Cancel,
    ) -> Result<Response> {
        if accepts_gzip && self.content_type == JSON && self.body.len() >= WORTH_COMPRESSING {
            self.body = gzip(&self.body, Compression::fast(), cancel)?;
            self.headers
                .push((header::CONTENT_ENCODING, HeaderValue::from_static("gzip")));
        }
        self.body.shrink_to_fit();
        lease.try_hold(lease.held().keeping(self.body.len()));
        let mut response = Response::new(Body::from(Bytes::from_owner(Metered {
            bytes: self.body,
            _lease: lease,
        })));
        let headers = response.headers_mut();
        headers.insert(
            header::CONTENT_TYPE,
            HeaderValue::from_static(self.content_type),
        );
        headers.insert(
            header::VARY,
            HeaderValue::from_static("accept-encoding, accept-language"),
        );
        headers.extend(self.headers);
        Ok(response)
    }
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    let codings = headers
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default();
    crate::i18n::weighted(codings).any(|(coding, _)| coding.eq_ignore_ascii_case("gzip"))
}

pub fn gzip(text: &[u8], level: Compression, cancel: &Cancel) -> Result<Vec<u8>> {
    // Room enough never to grow, which would hold two buffers at once.
    let mut encoder = GzEncoder::new(Vec::with_capacity(text.len()), level);
    for piece in text.chunks(1 << 20) {
        cancel.check()?;
        encoder.write_all(piece).map_err(Error::internal)?;
    }
    encoder.finish().map_err(Error::internal)
}

struct Metered {
    bytes: Vec<u8>,
    _lease: Lease,
}

impl AsRef<[u8]> for Metered {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
