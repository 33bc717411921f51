//! The HTTP service. Only this module knows axum.
//!
//! Start at `routes`, which lists what is served. A request passes `connection`, `observe` and
//! `access`, and has its body read by `upload`. Its handler then plans and works on a blocking thread
//! through `job`, within what `admission` allows.

mod access;
mod admission;
mod config;
mod connection;
mod job;
mod metrics;
mod observe;
mod parameters;
mod problem;
mod reply;
mod routes;
mod runtimes;
mod server;
mod socket;
mod spec;
#[cfg(test)]
mod tests;
mod upload;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use tokio::sync::watch;
use tower_http::catch_panic::CatchPanicLayer;

pub use config::{Config, Listen};
pub use server::{LIFECYCLE, Server};

use crate::error::{Code, Error};
use crate::i18n::message;

/// What requests share. None of it affects an answer.
struct Service {
    config: Config,
    admission: Arc<admission::Admission>,
    metrics: metrics::Metrics,
    request_ids: observe::RequestIds,
    /// Turns true when a shutdown can wait no longer for work in flight.
    out_of_time: watch::Sender<bool>,
}

type Shared = Arc<Service>;

impl Service {
    fn new(config: Config) -> Shared {
        Arc::new(Self {
            admission: admission::Admission::new(&config),
            metrics: metrics::Metrics::new(),
            request_ids: observe::RequestIds::new(),
            out_of_time: watch::Sender::new(false),
            config,
        })
    }
}

/// Wraps routes in the middleware, innermost first.
fn app(routes: Router<Shared>, service: &Shared) -> Router {
    let mut app = routes
        .fallback(async || {
            Error::new(
                Code::NotFound,
                message!(
                    "there is no such route; GET /puzzles lists the puzzles, and /docs the API",
                    "없는 경로입니다. 문제 목록은 GET /puzzles, API 문서는 /docs에 있습니다"
                ),
            )
        })
        .method_not_allowed_fallback(async || {
            Error::new(
                Code::MethodNotAllowed,
                message!(
                    "this route does not take that method; see the Allow header",
                    "이 경로에서는 쓸 수 없는 메서드입니다. Allow 헤더를 확인하세요"
                ),
            )
        })
        .layer(CatchPanicLayer::custom(|_| {
            Error::internal("a panic").into_response()
        }))
        .layer(from_fn_with_state(service.clone(), access::admit));
    if let Some(cors) = access::cors(&service.config) {
        app = app.layer(cors);
    }
    app.layer(from_fn_with_state(service.clone(), observe::observe))
        .with_state(service.clone())
}
