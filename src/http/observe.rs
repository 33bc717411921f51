//! What every request gets: an id, its error in its language, one log line, and its place in the metrics.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;

use super::{Shared, parameters, problem};
use crate::error::Code;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The status that nginx made customary for a client that left before its answer.
const CLIENT_LEFT: u16 = 499;

pub async fn observe(State(service): State<Shared>, request: Request, next: Next) -> Response {
    let id = service.request_ids.for_request(request.headers());
    let route = request.extensions().get::<MatchedPath>().cloned();
    // The path is logged without its query, which may hold a private seed.
    let span = tracing::info_span!("request", id = id.to_str().ok(), method = %request.method(), path = request.uri().path());
    let mut record = Record {
        service: &service,
        route,
        span: span.clone(),
        started: Instant::now(),
        status: CLIENT_LEFT,
        code: None,
    };

    let lang = parameters::language(request.uri(), request.headers());
    let mut response = next.run(request).instrument(span).await;
    (record.status, record.code) = (
        response.status().as_u16(),
        problem::word(&mut response, lang),
    );
    response.headers_mut().insert(REQUEST_ID, id);
    response.headers_mut().insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// Reports when dropped, so that a request whose client disconnects is reported too.
struct Record<'a> {
    service: &'a Shared,
    route: Option<MatchedPath>,
    span: tracing::Span,
    started: Instant,
    status: u16,
    code: Option<Code>,
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let elapsed = self.started.elapsed();
        // Only the code is logged, as an error's detail may quote the body.
        let code = self.code.map(Code::name);
        let route = self.route.as_ref().map_or("unmatched", MatchedPath::as_str);
        self.service
            .metrics
            .record_request(route, self.status, code.as_deref(), elapsed);
        self.span.in_scope(|| {
            tracing::info!(
                status = self.status,
                code,
                ms = elapsed.as_micros() as f64 / 1000.0
            )
        });
    }
}

pub struct RequestIds {
    process: u64,
    count: AtomicU64,
}

impl RequestIds {
    pub fn new() -> Self {
        Self {
            process: RandomState::new().hash_one(std::process::id()),
            count: AtomicU64::new(0),
        }
    }

    /// A proxy's id is kept, if it is short and harmless in a log.
    fn for_request(&self, headers: &HeaderMap) -> HeaderValue {
        let harmless = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        let sent = headers
            .get(REQUEST_ID)
            .filter(|id| (1..=64).contains(&id.len()) && id.as_bytes().iter().all(harmless));
        sent.cloned().unwrap_or_else(|| {
            let id = format!(
                "{:016x}-{:x}",
                self.process,
                self.count.fetch_add(1, Ordering::Relaxed)
            );
            HeaderValue::try_from(id).expect("hex digits are a valid header")
        })
    }
}
