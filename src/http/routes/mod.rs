//! The router, which lists every route and its handler.
//!
//! The three puzzles have the same routes, so [`puzzle_routes`] is built once for each puzzle, with
//! that puzzle as its state. Each handler's file also has the route's entry in the OpenAPI
//! document, and [`operations`] collects those. A new route goes into both lists.

mod cases;
mod catalog;
mod diff;
#[cfg(test)]
mod estimates;
mod export;
mod generate;
mod java;
mod judge;
mod pages;
mod solve;
mod status;
mod submit;
mod test;

use std::sync::Arc;

use axum::Router;
use axum::extract::FromRef;
use axum::http::Uri;
use axum::routing::{get, post};

use super::AppState;
use super::openapi::{self, Operation};
use crate::error::{Code, Error, Result};
use crate::i18n::message;
use crate::judge::diff::check_that_it_has_boards;
use crate::puzzles::{PUZZLES, Puzzle};

pub const HEALTH_PATH: &str = "/healthz";

/// Builds the router of the whole service, without its middleware.
pub fn router(app: &Arc<AppState>) -> Router {
    let mut router = Router::new()
        .route("/puzzles", get(catalog::list))
        .route(HEALTH_PATH, get(status::health))
        .route("/metrics", get(status::metrics))
        .with_state(app.clone());
    for &puzzle in PUZZLES {
        router = router.merge(puzzle_routes(puzzle, app.clone()));
    }

    let specification = openapi::document(operations().expect("the built-in examples are valid"));
    router
        .merge(pages::router(specification, app.config.runtimes.as_ref()))
        .fallback(no_such_route)
        .method_not_allowed_fallback(no_such_method)
}

/// The routes of one puzzle: those at and below `/21609`, `/harmony` or `/16932`.
fn puzzle_routes(puzzle: &'static Puzzle, app: Arc<AppState>) -> Router {
    // For example, the first route is `POST /21609`.
    let root = format!("/{}", puzzle.id);
    Router::new()
        .route(&root, post(solve::solve).get(catalog::describe))
        .route(&format!("{root}/judge"), post(judge::judge))
        .route(&format!("{root}/submit"), post(submit::submit))
        .route(&format!("{root}/test"), post(test::test))
        .route(&format!("{root}/diff"), post(diff::diff))
        .route(&format!("{root}/cases"), get(cases::list))
        .route(&format!("{root}/cases/{{id}}"), get(cases::get_case))
        .route(&format!("{root}/cases/{{id}}/input"), get(cases::get_input))
        .route(&format!("{root}/generate"), get(generate::generate))
        .route(&format!("{root}/export"), get(export::export))
        .route(&format!("{root}{}", java::PATH), get(java::driver))
        .with_state(PuzzleState { puzzle, app })
}

/// The OpenAPI entries of the routes. Their examples are worked out by the real code, so this fails
/// only if an example's request is invalid.
pub fn operations() -> Result<Vec<Operation>> {
    let mut operations = Vec::new();
    for &puzzle in PUZZLES {
        operations.extend([
            solve::operation(puzzle)?,
            catalog::describe_operation(puzzle)?,
            judge::operation(puzzle)?,
            submit::operation(puzzle),
            test::operation(puzzle)?,
            cases::list_operation(puzzle)?,
            cases::get_case_operation(puzzle)?,
            cases::get_input_operation(puzzle),
            generate::operation(puzzle)?,
            export::operation(puzzle),
            java::operation(puzzle),
        ]);
        if check_that_it_has_boards(puzzle).is_ok() {
            operations.push(diff::operation(puzzle)?);
        }
    }
    operations.extend([
        catalog::list_operation(),
        status::health_operation(),
        status::metrics_operation(),
    ]);
    Ok(operations)
}

/// Whether a path is served without the token.
pub fn is_public(path: &str) -> bool {
    let is_java_driver = path.ends_with(java::PATH) && path.matches('/').count() == 2;
    path == HEALTH_PATH || is_java_driver || pages::is_page(path)
}

/// The state of one puzzle's routes. A handler gets the puzzle from it with `State`, and its `Job`
/// gets the rest.
#[derive(Clone)]
struct PuzzleState {
    puzzle: &'static Puzzle,
    app: Arc<AppState>,
}

impl FromRef<PuzzleState> for &'static Puzzle {
    fn from_ref(state: &PuzzleState) -> Self {
        state.puzzle
    }
}

impl FromRef<PuzzleState> for Arc<AppState> {
    fn from_ref(state: &PuzzleState) -> Self {
        state.app.clone()
    }
}

async fn no_such_route(uri: Uri) -> Error {
    if uri.path().ends_with('/') {
        let detail = message!(
            "no route ends with a slash, so remove it",
            "슬래시로 끝나는 경로는 없습니다. 끝의 슬래시를 지우세요"
        );
        return Error::new(Code::NotFound, detail);
    }
    let detail = message!(
        "there is no such route; GET /puzzles lists the puzzles, and /docs describes the API",
        "없는 경로입니다. 문제 목록은 GET /puzzles, API 문서는 /docs에 있습니다"
    );
    Error::new(Code::NotFound, detail)
}

async fn no_such_method() -> Error {
    let detail = message!(
        "this route does not take that method; see the Allow header",
        "이 경로에서는 쓸 수 없는 메서드입니다. Allow 헤더를 확인하세요"
    );
    Error::new(Code::MethodNotAllowed, detail)
}
