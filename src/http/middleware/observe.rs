//! The outermost middleware, which every request and every response passes.
//!
//! On the way in, it gives the request an id and works out its language. On the way out, it writes
//! an error's body in that language, logs one line, and updates the metrics.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;

use crate::error::Code;
use crate::http::job::LANG;
use crate::http::{AppState, accept, problem};
use crate::i18n::Lang;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The longest request id that is taken over from a proxy.
const MAX_REQUEST_ID_BYTES: usize = 64;
/// The status that is logged when the client left before its answer. nginx made it customary.
const CLIENT_LEFT: u16 = 499;

pub async fn observe(
    State(app): State<Arc<AppState>>,
    mut request: Request,
    next: Next,
) -> Response {
    let id = app.request_ids.for_request(request.headers());
    let lang = language_of(&request);
    request.extensions_mut().insert(lang);

    let span = tracing::info_span!(
        "request",
        id = id.to_str().ok(),
        method = %request.method(),
        // The query is left out, because it may hold a private seed.
        path = request.uri().path(),
    );
    let mut log_entry = LogEntry {
        app: &app,
        route: request.extensions().get::<MatchedPath>().cloned(),
        span: span.clone(),
        started: Instant::now(),
        status: CLIENT_LEFT,
        error_code: None,
    };

    let mut response = next.run(request).instrument(span).await;

    log_entry.status = response.status().as_u16();
    log_entry.error_code = problem::write_body(&mut response, lang);
    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// The language that `?lang=` names, or else the one that `Accept-Language` prefers, or else English.
fn language_of(request: &Request) -> Lang {
    let query = request.uri().query().unwrap_or_default();
    let from_query = form_urlencoded::parse(query.as_bytes())
        .find(|(name, _)| name == LANG)
        .and_then(|(_, tag)| Lang::from_tag(&tag));
    from_query
        .or_else(|| accept::preferred_language(request.headers()))
        .unwrap_or_default()
}

/// What is logged and counted about one request. That happens when the entry is dropped, so it also
/// happens when the client disconnects and the request's future is dropped.
struct LogEntry<'a> {
    app: &'a AppState,
    route: Option<MatchedPath>,
    span: tracing::Span,
    started: Instant,
    status: u16,
    /// Only the code of an error is logged, because its detail may quote the body.
    error_code: Option<Code>,
}

impl Drop for LogEntry<'_> {
    fn drop(&mut self) {
        let elapsed = self.started.elapsed();
        let code = self.error_code.map(Code::name);
        let route = self.route.as_ref().map_or("unmatched", MatchedPath::as_str);
        self.app
            .metrics
            .record_request(route, self.status, code.as_deref(), elapsed);
        let ms = elapsed.as_micros() as f64 / 1000.0;
        self.span
            .in_scope(|| tracing::info!(status = self.status, code, ms));
    }
}

/// Makes request ids: a random number for this process, and then a count of its requests.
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

    /// The id that a proxy sent, if it is safe to log, and otherwise a new one.
    fn for_request(&self, headers: &HeaderMap) -> HeaderValue {
        if let Some(sent) = headers.get(REQUEST_ID)
            && is_safe_to_log(sent.as_bytes())
        {
            return sent.clone();
        }
        let count = self.count.fetch_add(1, Ordering::Relaxed);
        let id = format!("{:016x}-{count:x}", self.process);
        HeaderValue::try_from(id).expect("hex digits are a valid header")
    }
}

fn is_safe_to_log(id: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    (1..=MAX_REQUEST_ID_BYTES).contains(&id.len()) && id.iter().all(is_plain)
}
