//! Every route, each beside its entry in the OpenAPI document.

mod cases;
mod catalog;
mod diff;
mod judge;
mod pages;
mod solve;
mod status;
mod test;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::Method;
use axum::response::Response;
use axum::routing::{MethodFilter, MethodRouter, on};
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::job::Job;
use super::runtimes::Runtimes;
use super::spec::Operation;
use super::{Shared, parameters, reply, upload};
use crate::error::Result;
use crate::json::schema::Fields;
use crate::puzzles::{PUZZLES, Puzzle};

pub const HEALTH: &str = "/healthz";

/// The routes below `/21609`, `/harmony` or `/16932`. Each `…_doc` works out its example with the
/// real code, and so fails only if that example is wrong.
fn routes_of(puzzle: &'static Puzzle) -> Result<Vec<Route>> {
    let below = Below(puzzle);
    Ok(vec![
        // POST /21609
        below.post("", solve::solve, solve::solve_doc(puzzle)?),
        below.get("", catalog::describe, catalog::describe_doc(puzzle)?),
        below.post("/judge", judge::judge, judge::judge_doc(puzzle)?),
        below.post("/test", test::test, test::test_doc(puzzle)?),
        below.post("/diff", diff::diff, diff::diff_doc(puzzle)?),
        below.get("/cases", cases::list, cases::list_doc(puzzle)?),
        below.get("/cases/{id}", cases::one, cases::one_doc(puzzle)?),
        below.get("/generate", cases::generate, cases::generate_doc(puzzle)?),
        below.get("/export", cases::export, cases::export_doc(puzzle)),
    ])
}

pub fn router(runtimes: &Runtimes) -> Router<Shared> {
    let of_puzzles = PUZZLES
        .iter()
        .flat_map(|puzzle| routes_of(puzzle).expect("the built-in examples are valid"));
    let list = Route::new(
        Method::GET,
        "/puzzles".into(),
        catalog::list,
        catalog::list_doc(),
    );
    let api: Vec<Route> = of_puzzles
        .chain([list, status::health(), status::metrics()])
        .collect();
    let router = api.iter().fold(Router::new(), |router, route| {
        router.route(&route.path, route.serve.clone())
    });
    router.merge(pages::router(super::spec::yaml(api), runtimes))
}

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

/// What a handler returns.
pub trait Responding: Future<Output = Result<Response>> + Send + 'static {}

impl<F: Future<Output = Result<Response>> + Send + 'static> Responding for F {}

/// A handler's path and query parameters. The struct is both their parser and their documentation.
pub trait Parameters: DeserializeOwned + ToSchema + Send + 'static {}

impl<T: DeserializeOwned + ToSchema + Send + 'static> Parameters for T {}

impl Route {
    pub fn new<P: Parameters, R: Responding>(
        method: Method,
        path: String,
        handler: impl Fn(P, Job) -> R + Clone + Send + Sync + 'static,
        operation: Operation,
    ) -> Self {
        let fields = Arc::new(Fields::<P>::derive());
        let filter = MethodFilter::try_from(method.clone()).expect("routes use standard methods");
        let serve = on(
            filter,
            async move |State(service): State<Shared>, request: Request| {
                let ((mut head, body), mut lease) =
                    (request.into_parts(), service.admission.lease());
                let body = match head.method.is_safe() {
                    true => Vec::new(),
                    false => upload::read(&service, &head.headers, body, &mut lease).await?,
                };
                let (parameters, lang) = parameters::read(&mut head, &fields).await?;
                let accepts_gzip = reply::accepts_gzip(&head.headers);
                handler(
                    parameters,
                    Job {
                        service,
                        lang,
                        accepts_gzip,
                        body,
                        lease,
                    },
                )
                .await
            },
        );
        Self {
            method,
            operation: operation.parameters::<P>(&path),
            path,
            serve,
        }
    }
}

/// Makes routes below a puzzle's id.
#[derive(Clone, Copy)]
struct Below(&'static Puzzle);

type Handler<P, R> = fn(&'static Puzzle, P, Job) -> R;

impl Below {
    fn get<P: Parameters, R: Responding>(
        self,
        path: &str,
        handler: Handler<P, R>,
        doc: Operation,
    ) -> Route {
        self.route(Method::GET, path, handler, doc)
    }

    fn post<P: Parameters, R: Responding>(
        self,
        path: &str,
        handler: Handler<P, R>,
        doc: Operation,
    ) -> Route {
        self.route(Method::POST, path, handler, doc)
    }

    fn route<P: Parameters, R: Responding>(
        self,
        method: Method,
        path: &str,
        handler: Handler<P, R>,
        doc: Operation,
    ) -> Route {
        let Self(puzzle) = self;
        Route::new(
            method,
            format!("/{}{path}", puzzle.id),
            move |parameters, job| handler(puzzle, parameters, job),
            doc,
        )
    }
}
