//! `/healthz` and `/metrics`. They need no solver slot, so they answer under any load.

use axum::extract::State;
use axum::http::{Method, header};
use axum::routing::get;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{HEALTH, Route};
use crate::http::spec::Operation;
use crate::http::{Shared, metrics};

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
    version: &'static str,
}

const HEALTHY: Health = Health {
    status: "ok",
    version: env!("CARGO_PKG_VERSION"),
};

pub(super) fn health() -> Route {
    let operation = Operation::new(
        "service",
        "health",
        "Check that the server is up",
        "It needs no token.",
    )
    .returns("Status and version.", &HEALTHY);
    let serve = get(async || {
        (
            [(header::CONTENT_TYPE, "application/json")],
            json!(HEALTHY).to_string(),
        )
    });
    Route {
        method: Method::GET,
        path: HEALTH.into(),
        operation,
        serve,
    }
}

pub(super) fn metrics() -> Route {
    let operation = Operation::new(
        "service",
        "metrics",
        "Read the Prometheus metrics",
        "They describe this replica alone.",
    )
    .returns_content(
        "The metrics, in the OpenMetrics text format.",
        metrics::CONTENT_TYPE,
        json!({"schema": {"type": "string"}}),
    );
    let serve = get(async |State(service): State<Shared>| {
        (
            [(header::CONTENT_TYPE, metrics::CONTENT_TYPE)],
            service.metrics.render(&service.admission),
        )
    });
    Route {
        method: Method::GET,
        path: "/metrics".into(),
        operation,
        serve,
    }
}
