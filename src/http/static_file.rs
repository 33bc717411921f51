//! Serving one file from memory, with an ETag and gzip.
//!
//! A browser is told to revalidate the file on each use, so it sees a new release at once and gets
//! a 304 otherwise. `routes::pages` makes a [`StaticFile`] of each file of the page.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use tokio::sync::OnceCell;

use super::{accept, gzip};
use crate::error::{Error, Result};
use crate::work::Cancel;

pub struct StaticFile {
    content_type: &'static str,
    /// The file's Content-Security-Policy.
    policy: String,
    /// A weak ETag, because it stands for the plain and the compressed bytes alike.
    etag: String,
    bytes: Bytes,
    /// The gzipped bytes, which are made when they are first asked for.
    compressed: OnceCell<Bytes>,
}

impl StaticFile {
    /// The extension of `name` decides the file's content type.
    pub fn new(name: &str, policy: &str, bytes: Cow<'static, [u8]>) -> Self {
        // A browser keeps the policy with its copy, so a new policy needs a new ETag too.
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        hasher.write(policy.as_bytes());
        Self {
            content_type: content_type(name),
            policy: policy.into(),
            etag: format!("W/\"{:016x}\"", hasher.finish()),
            bytes: Bytes::from_owner(bytes),
            compressed: OnceCell::new(),
        }
    }

    /// Answers a GET request that has these headers.
    pub async fn respond(&self, request: &HeaderMap) -> Result<Response> {
        let headers = [
            (header::CONTENT_TYPE, self.content_type),
            (header::CONTENT_SECURITY_POLICY, &self.policy),
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, &self.etag),
            (header::VARY, "accept-encoding"),
            // In a sandboxed frame, `/embed` has no origin, and can import its modules only with this.
            (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        ];
        if is_not_modified(request, Some(&self.etag)) {
            return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
        }
        if !accept::allows_gzip(request) {
            return Ok((headers, self.bytes.clone()).into_response());
        }
        let compressed = self.compressed.get_or_try_init(|| self.compress()).await?;
        let coding = [(header::CONTENT_ENCODING, "gzip")];
        Ok((headers, coding, compressed.clone()).into_response())
    }

    async fn compress(&self) -> Result<Bytes> {
        let bytes = self.bytes.clone();
        let task = tokio::task::spawn_blocking(move || {
            gzip::compress(&bytes, Compression::default(), &Cancel::default())
        });
        let compressed = task.await.map_err(Error::internal)??;
        Ok(compressed.into())
    }
}

/// Whether the request's `If-None-Match` calls for a 304. As RFC 9110 says in section 13.1.2, `*`
/// matches any file, and it does not matter whether a tag is marked as weak.
pub fn is_not_modified(request: &HeaderMap, etag: Option<&str>) -> bool {
    fn opaque_part(tag: &str) -> &str {
        tag.trim().trim_start_matches("W/")
    }
    request
        .get_all(header::IF_NONE_MATCH)
        .iter()
        .filter_map(|value| value.to_str().ok())
        .flat_map(|list| list.split(','))
        .map(opaque_part)
        .any(|sent| sent == "*" || Some(sent) == etag.map(opaque_part))
}

fn content_type(file_name: &str) -> &'static str {
    match file_name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        Some("yaml") => "application/yaml",
        _ => "application/octet-stream",
    }
}
