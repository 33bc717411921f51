//! The layers that every request passes on its way to a handler.
//!
//! From the outside in, they are:
//!
//! 1. [`observe`] gives the request an id and a language, and logs and counts it.
//! 2. tower-http's CORS layer answers preflights, if origins are configured.
//! 3. [`access`] refuses a request without the token, or on a connection over the cap.
//! 4. tower-http's panic layer turns a panic in a handler into a 500.
//!
//! So a preflight needs no token, and every error has the CORS headers and a request id.

mod access;
mod observe;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use tower_http::catch_panic::CatchPanicLayer;

pub use self::access::OverConnectionCap;
pub use self::observe::RequestIds;
use super::AppState;
use crate::error::Error;

/// Wraps the routes in the middleware. A layer that is added later is further out.
pub fn wrap(routes: Router, app: &Arc<AppState>) -> Router {
    let on_panic = |_| Error::internal("a panic").into_response();
    let mut router = routes
        .layer(CatchPanicLayer::custom(on_panic))
        .layer(from_fn_with_state(app.clone(), access::check));
    if let Some(cors) = access::cors(&app.config) {
        router = router.layer(cors);
    }
    router.layer(from_fn_with_state(app.clone(), observe::observe))
}
