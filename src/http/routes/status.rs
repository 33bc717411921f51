//! `GET /healthz` and `GET /metrics`, which an operator's tools call.
//!
//! These handlers take no `Job`, so they need no solver slot and answer under any load.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::HEALTH_PATH;
use crate::http::openapi::Operation;
use crate::http::{AppState, metrics};
use crate::json::to_json;

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
    version: &'static str,
}

const HEALTHY: Health = Health {
    status: "ok",
    version: env!("CARGO_PKG_VERSION"),
};

pub async fn health() -> impl IntoResponse {
    let headers = [(header::CONTENT_TYPE, "application/json")];
    (headers, to_json(&HEALTHY))
}

pub async fn metrics(State(app): State<Arc<AppState>>) -> impl IntoResponse {
    let headers = [(header::CONTENT_TYPE, metrics::CONTENT_TYPE)];
    (headers, app.metrics.render(&app))
}

/// The health check's entry in the OpenAPI document.
pub fn health_operation() -> Operation {
    Operation::of_service(HEALTH_PATH, "health")
        .summary("Check that the server is up")
        .description("This route needs no token.")
        .public()
        .returns("The status and the version.", &HEALTHY)
}

/// The metrics' entry in the OpenAPI document.
pub fn metrics_operation() -> Operation {
    let content = json!({metrics::CONTENT_TYPE: {"schema": {"type": "string"}}});
    Operation::of_service("/metrics", "metrics")
        .summary("Read the Prometheus metrics")
        .description("The metrics describe this replica alone.")
        .returns_content("The metrics, in the OpenMetrics text format.", content)
}
