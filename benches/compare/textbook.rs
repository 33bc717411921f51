//! The baseline that gridjudge is compared with: the service that a Rust web developer would write
//! first.
//!
//! It reads the grid into nested vectors with axum's `Json`, and solves it in `spawn_blocking` with
//! a breadth-first search. Two more routes do no work, and so show what HTTP alone costs. See
//! [`floor_call`] and [`ready_bytes_call`].

mod solvers;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path};
use axum::routing::{MethodRouter, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::spawn_blocking;

use crate::support::{self, ANY_PORT, Call, MIB};

/// The longest reply that [`ready_bytes_call`] can ask for.
const MAX_READY_BYTES: usize = 4 * MIB;

/// The body of a request for a score.
#[derive(serde::Deserialize)]
struct Request {
    grid: Vec<Vec<i32>>,
}

/// Returns a call for which this server only reads the body and switches to a blocking thread.
pub fn floor_call(body: &str) -> Call {
    Call::new(support::post("/floor", body), "")
}

/// Returns a call like [`floor_call`], whose reply is `length` spaces from memory.
pub fn ready_bytes_call(body: &str, length: usize) -> Call {
    Call::new(support::post(&format!("/ready/{length}"), body), " ")
}

/// Prints the server's URL, and then serves until the process is killed.
#[tokio::main]
pub async fn serve() {
    let app = Router::new()
        .route("/21609", score_route(solvers::shark_21609))
        .route("/harmony", score_route(solvers::harmony))
        .route("/16932", score_route(solvers::shape_16932))
        .route("/floor", post(floor))
        .route("/ready/{length}", ready_bytes_route())
        .layer(DefaultBodyLimit::disable());
    let listener = TcpListener::bind(ANY_PORT).await.unwrap();
    println!("http://{}", listener.local_addr().unwrap());
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    axum::serve(listener, app).await.unwrap();
}

/// Returns a route that answers with the score from `solve`, in the same JSON as gridjudge.
fn score_route(solve: fn(Vec<i32>, usize) -> usize) -> MethodRouter {
    post(
        async move |Json(Request { grid }): Json<Request>| -> Json<Value> {
            let solving = spawn_blocking(move || solve(grid.concat(), grid[0].len()));
            Json(json!({"score": solving.await.unwrap(), "warnings": []}))
        },
    )
}

/// Answers a [`floor_call`] with the length of its body.
async fn floor(body: Bytes) -> String {
    spawn_blocking(move || body.len().to_string())
        .await
        .unwrap()
}

/// Returns the route that answers a [`ready_bytes_call`].
fn ready_bytes_route() -> MethodRouter {
    let spaces = Bytes::from(vec![b' '; MAX_READY_BYTES]);
    post(async move |Path(length): Path<usize>, _body: Bytes| {
        spawn_blocking(move || spaces.slice(..length))
            .await
            .unwrap()
    })
}
