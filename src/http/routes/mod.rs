//! Every route, each declared together with its entry in the OpenAPI document.

mod cases;
mod catalog;
mod diff;
mod judge;
mod pages;
mod solve;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::routing::{MethodFilter, MethodRouter, on};
use serde_json::json;

use super::Shared;
use super::call::Call;
use super::spec::Operation;
use super::work::{self, Handler, Job, Reply};
use crate::error::Result;
use crate::puzzles::{PUZZLES, Puzzle};

pub const HEALTH: &str = "/healthz";

/// Whether a path is served without the token.
pub fn is_public(path: &str) -> bool {
    path == HEALTH || pages::is_page(path)
}

pub struct Route {
    pub method: Method,
    pub path: String,
    pub operation: Operation,
    pub serve: MethodRouter<Shared>,
}

impl Route {
    /// A route whose handler runs on a blocking thread.
    pub fn blocking(
        method: Method,
        path: String,
        operation: Operation,
        handler: impl Fn(&Call, &mut Job) -> Result<Reply> + Send + Sync + 'static,
    ) -> Self {
        let language =
            "The language of titles, rules and hints; by default from `Accept-Language`, or else English.";
        let operation =
            operation.query("lang", language, json!({"type": "string", "enum": ["en", "ko"]})).errors(&[400]);
        let (handler, parameters): (Arc<Handler>, Arc<[&str]>) =
            (Arc::new(handler), operation.query.as_slice().into());
        let filter = MethodFilter::try_from(method.clone()).expect("routes use standard methods");
        let serve = on(filter, async move |State(service): State<Shared>, request: Request| {
            let call = Call::read(&service, request, &parameters).await?;
            work::run(&service, call, handler).await
        });
        Self { method, path, operation, serve }
    }

    /// A blocking route below `/{puzzle}`.
    fn of_puzzle(
        puzzle: &'static Puzzle,
        method: Method,
        suffix: &str,
        operation: Operation,
        handler: fn(&Puzzle, &Call, &mut Job) -> Result<Reply>,
    ) -> Self {
        Self::blocking(method, format!("/{}{suffix}", puzzle.id), operation, move |call, job| {
            handler(puzzle, call, job)
        })
    }
}

fn operation(puzzle: &Puzzle, verb: &str, summary: &str, description: &str) -> Operation {
    Operation::new(puzzle.id, &format!("{verb}_{}", puzzle.id), summary, description)
}

/// Fails only if an example, which the real handlers work out, is wrong.
fn api() -> Result<Vec<Route>> {
    let per_puzzle = [
        solve::route,
        catalog::describe,
        judge::route,
        diff::route,
        cases::list,
        cases::one,
        cases::generate,
        cases::export,
    ];
    let mut routes = Vec::new();
    for puzzle in PUZZLES {
        for route in per_puzzle {
            routes.push(route(puzzle)?);
        }
    }
    routes.extend([catalog::list(), status::health(), status::metrics()]);
    Ok(routes)
}

pub fn router() -> Router<Shared> {
    let api = api().expect("the built-in examples are valid");
    let router =
        api.iter().fold(Router::new(), |router, route| router.route(&route.path, route.serve.clone()));
    router.merge(pages::router(super::spec::yaml(api)))
}
