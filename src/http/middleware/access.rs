//! Deciding who may call the server.
//!
//! [`check`] refuses a request that lacks the bearer token, or that came on a connection over the
//! cap. [`cors`] lists the origins from which a browser may call. Both are layers of the router.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::observe::REQUEST_ID;
use crate::error::{Code, Error, Result};
use crate::http::routes::{HEALTH_PATH, is_public};
use crate::http::{AppState, Config};
use crate::i18n::message;

/// How long a browser may remember the answer to a preflight.
const PREFLIGHT_MAX_AGE: Duration = Duration::from_secs(3600);

/// A request extension that the server sets when the connection is over `--max-connections`.
#[derive(Clone, Copy)]
pub struct OverConnectionCap;

/// Passes a request on, or refuses it with a 503 or a 401. A health check is never refused.
pub async fn check(
    State(app): State<Arc<AppState>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let path = request.uri().path();
    if request.extensions().get::<OverConnectionCap>().is_some() && path != HEALTH_PATH {
        return Err(too_many_connections());
    }
    if let Some(token) = &app.config.token
        && !is_public(path)
        && !has_bearer_token(request.headers(), token)
    {
        return Err(missing_token());
    }
    Ok(next.run(request).await)
}

/// Whether the `Authorization` header holds this token. The comparison takes constant time, so that
/// its duration does not tell how much of a guess was right.
fn has_bearer_token(headers: &HeaderMap, token: &str) -> bool {
    let credentials = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.split_once(' '));
    let Some((scheme, sent)) = credentials else {
        return false;
    };
    scheme.eq_ignore_ascii_case("bearer") && sent.trim().as_bytes().ct_eq(token.as_bytes()).into()
}

/// The CORS layer for `--cors-origins`, or none if no origin is listed.
pub fn cors(config: &Config) -> Option<CorsLayer> {
    let origins = match &config.cors_origins.0[..] {
        [] => return None,
        origins if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        origins => AllowOrigin::list(origins.to_vec()),
    };
    let layer = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([
            header::AUTHORIZATION,
            header::CONTENT_TYPE,
            header::ACCEPT_LANGUAGE,
            REQUEST_ID,
        ])
        .expose_headers([REQUEST_ID, header::RETRY_AFTER, header::CONTENT_DISPOSITION])
        .max_age(PREFLIGHT_MAX_AGE);
    Some(layer)
}

fn too_many_connections() -> Error {
    let detail = message!(
        "the server has too many connections; try again shortly",
        "서버에 연결이 너무 많습니다. 잠시 뒤에 다시 시도하세요"
    );
    Error::new(Code::Busy, detail)
}

fn missing_token() -> Error {
    let detail = message!(
        "this server needs a token; send it as Authorization: Bearer TOKEN",
        "이 서버는 토큰이 필요합니다. Authorization: Bearer TOKEN 헤더로 보내세요"
    );
    Error::new(Code::Unauthorized, detail)
}
