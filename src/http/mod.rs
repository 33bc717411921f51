//! The HTTP service, which is the only part of the crate that knows axum.
//!
//! Start reading at [`routes`], which lists what is served. A request takes this way:
//!
//! ```text
//! server       accepts the connection, and gives it deadlines
//! middleware   gives the request an id, checks its token, and logs it
//! routes       picks the handler
//! job          reads the body, and runs the handler's work on a blocking thread
//! admission    holds that work back until there is memory and a solver slot for it
//! ```
//!
//! The other modules serve all of these: [`config`] has the settings, [`problem`] turns errors
//! into responses, [`metrics`] counts, and [`openapi`] writes the API's specification.
//! [`submissions`] has the queue of the one route that runs programs.
//! `gridjudge serve` starts the service through [`Server`].

mod accept;
mod admission;
mod config;
mod gzip;
mod job;
mod metrics;
mod middleware;
mod openapi;
mod problem;
mod routes;
mod runtimes;
mod server;
mod static_file;
mod submissions;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use tokio::sync::watch;

use self::admission::Admission;
pub use self::config::{Config, Listen};
use self::metrics::Metrics;
use self::middleware::RequestIds;
pub use self::server::{LIFECYCLE, Server};
pub use self::submissions::Submissions;
use crate::error::{Code, Error};
use crate::i18n::message;

/// What all requests share. None of it affects an answer, so any replica can serve any request.
struct AppState {
    config: Config,
    admission: Arc<Admission>,
    metrics: Metrics,
    request_ids: RequestIds,
    /// It is `None` unless the server runs programs.
    submissions: Option<Submissions>,
    /// Becomes true when a shutdown can wait no longer for the requests that are in flight.
    drain_expired: watch::Sender<bool>,
}

impl AppState {
    fn new(config: Config, submissions: Option<Submissions>) -> Arc<Self> {
        Arc::new(Self {
            admission: Arc::new(Admission::new(&config)),
            metrics: Metrics::new(),
            request_ids: RequestIds::new(),
            drain_expired: watch::Sender::new(false),
            submissions,
            config,
        })
    }

    /// Resolves when a shutdown can wait no longer, with the error for a request that is not done.
    async fn end_of_shutdown(&self) -> Error {
        let _ = self
            .drain_expired
            .subscribe()
            .wait_for(|&expired| expired)
            .await;
        let detail = message!(
            "the server is shutting down; try again",
            "서버가 종료 중입니다. 다시 시도하세요"
        );
        Error::new(Code::ShuttingDown, detail)
    }
}
