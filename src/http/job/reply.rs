//! A finished answer, and how it becomes an HTTP response.
//!
//! A handler's work returns a [`Reply`]. Still on the blocking thread, the job compresses it and ties
//! the request's lease to its bytes. So a response counts against the memory budget until the
//! client has read it.

use axum::body::{Body, Bytes};
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;
use flate2::Compression;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::http::admission::Lease;
use crate::http::gzip;
use crate::json::to_json;
use crate::work::{Cancel, KIB};

const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";
const ZIP: &str = "application/zip";
/// A shorter body is sent as it is, because compressing it would save next to nothing.
const MIN_COMPRESSED_BYTES: usize = 16 * KIB;

/// The body and the headers of a successful answer.
pub struct Reply {
    body: Vec<u8>,
    content_type: &'static str,
    extra_headers: Vec<(HeaderName, HeaderValue)>,
}

impl Reply {
    pub fn json(value: &impl Serialize) -> Self {
        Self::new(JSON, to_json(value))
    }

    pub fn text(text: String) -> Self {
        Self::new(TEXT, text.into_bytes())
    }

    /// Lets a client keep the reply for good. Without `public`, a shared cache does not keep the
    /// reply to a request that has a token (RFC 9111, section 3.5).
    pub fn immutable(mut self) -> Self {
        let for_a_year = HeaderValue::from_static("max-age=31536000, immutable");
        self.extra_headers.push((header::CACHE_CONTROL, for_a_year));
        self
    }

    /// A zip archive that a browser saves under `file_name`.
    pub fn zip(file_name: &str, archive: Vec<u8>) -> Result<Self> {
        let disposition = format!("attachment; filename=\"{file_name}\"");
        let disposition = HeaderValue::try_from(disposition).map_err(Error::internal)?;
        Ok(Self {
            extra_headers: vec![(header::CONTENT_DISPOSITION, disposition)],
            ..Self::new(ZIP, archive)
        })
    }

    fn new(content_type: &'static str, body: Vec<u8>) -> Self {
        Self {
            body,
            content_type,
            extra_headers: Vec::new(),
        }
    }

    /// Builds the response, and frees all of the lease but the memory of the body.
    pub(super) fn into_response(
        mut self,
        accepts_gzip: bool,
        mut lease: Lease,
        cancel: &Cancel,
    ) -> Result<Response> {
        if accepts_gzip && self.content_type != ZIP && self.body.len() >= MIN_COMPRESSED_BYTES {
            self.body = gzip::compress(&self.body, Compression::fast(), cancel)?;
            let coding = HeaderValue::from_static("gzip");
            self.extra_headers.push((header::CONTENT_ENCODING, coding));
        }
        self.body.shrink_to_fit();
        lease.shrink_to_memory(self.body.len());
        let body = LeasedBytes {
            bytes: self.body,
            _lease: lease,
        };

        let mut response = Response::new(Body::from(Bytes::from_owner(body)));
        let headers = response.headers_mut();
        let content_type = HeaderValue::from_static(self.content_type);
        let varies_with = HeaderValue::from_static("accept-encoding, accept-language");
        headers.insert(header::CONTENT_TYPE, content_type);
        headers.insert(header::VARY, varies_with);
        headers.extend(self.extra_headers);
        Ok(response)
    }
}

/// A response body that keeps its lease. hyper drops both when the last byte is sent.
struct LeasedBytes {
    bytes: Vec<u8>,
    _lease: Lease,
}

impl AsRef<[u8]> for LeasedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
