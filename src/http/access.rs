//! Who may call: the bearer token, the origins, and the cap on connections.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::connection::OverTheCap;
use super::observe::REQUEST_ID;
use super::routes::{HEALTH, is_public};
use super::{Config, Shared};
use crate::error::{Code, Error, Result};
use crate::i18n::message;

pub async fn admit(
    State(service): State<Shared>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let path = request.uri().path();
    if request.extensions().get::<OverTheCap>().is_some() && path != HEALTH {
        return Err(Error::new(
            Code::Busy,
            message!(
                "the server has too many connections; try again shortly",
                "서버에 연결이 너무 많습니다. 잠시 뒤에 다시 시도하세요"
            ),
        ));
    }
    if service
        .config
        .token
        .as_ref()
        .is_some_and(|token| !is_public(path) && !bears(request.headers(), token))
    {
        return Err(Error::new(
            Code::Unauthorized,
            message!(
                "this server needs a token; send it as Authorization: Bearer TOKEN",
                "이 서버는 토큰이 필요합니다. Authorization: Bearer TOKEN 헤더로 보내세요"
            ),
        ));
    }
    Ok(next.run(request).await)
}

fn bears(headers: &HeaderMap, token: &str) -> bool {
    let credentials = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.split_once(' '));
    credentials.is_some_and(|(scheme, sent)| {
        scheme.eq_ignore_ascii_case("bearer")
            && sent.trim().as_bytes().ct_eq(token.as_bytes()).into()
    })
}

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
        .max_age(Duration::from_secs(3600));
    Some(layer)
}
