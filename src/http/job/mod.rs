//! The three steps of a request's work. Every API handler takes a [`Job`], and calls them in order:
//!
//! 1. [`Job::parse`] turns the body into a request.
//! 2. [`Job::wait_for_room`] is told what the work will cost. That is known only after parsing,
//!    because a short body can ask for a long trace.
//! 3. [`Job::run_in_spawn_blocking`] does the work on one of tokio's blocking threads.
//!
//! A submission takes far longer, so it calls [`Job::become_submission`] in place of the second step,
//! and waits in a queue of its own.
//!
//! There is *room* when enough memory and a solver slot are free. A `Claim` is an amount of those,
//! and the job's [`Lease`] is the claim that it holds now. The header of `admission` lists what the
//! lease holds at each step.
//!
//! A bare `tokio::task::spawn_blocking` would queue without bound, and would keep working after a
//! timeout or a disconnect. Here `admission` bounds the queue, and a [`Cancel`] flag stops work
//! whose answer nobody waits for.

mod parameters;
mod reply;
mod upload;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{FromRef, FromRequest, Request};
use axum::response::Response;

pub use self::parameters::{LANG, Parameters, bad_parameter};
pub use self::reply::Reply;
use super::admission::{Lease, Resource};
use super::{AppState, accept};
use crate::error::{Code, Error, Result};
use crate::i18n::{Lang, message};
use crate::input::ParseMemory;
use crate::work::{Cancel, Cost, KIB};

/// Roughly how long parsing takes for each byte of a body.
const PARSE_NANOS_PER_BYTE: usize = 2;
/// A body of up to this size is parsed in less time than it takes to wake a thread.
const MAX_BYTES_PARSED_IN_PLACE: usize = 8 * KIB;

/// A request whose body has arrived. As an axum extractor, it reads that body within the limits.
pub struct Job {
    pub app: Arc<AppState>,
    /// The language of the text in the answer.
    pub lang: Lang,
    pub parameters: Parameters,
    accepts_gzip: bool,
    body: Vec<u8>,
    /// The most bytes that the parsed request holds.
    request_bytes: usize,
    /// How much longer the job may wait for room, in all its steps together.
    patience: Duration,
    /// How long one piece of work on a blocking thread may take.
    time_limit: Duration,
    /// The memory and the slot that this request holds. They are freed when it is dropped.
    lease: Lease,
}

impl Job {
    /// Calls `parse` with the body. For a large body, that happens on a blocking thread, when there
    /// is room for it.
    pub async fn parse<T: Send + 'static>(
        &mut self,
        parse: impl FnOnce(&[u8]) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let body = std::mem::take(&mut self.body);
        let memory = ParseMemory::of(&body);
        self.request_bytes = memory.kept;
        if body.len() <= MAX_BYTES_PARSED_IN_PLACE {
            return parse(&body);
        }

        let cost = Cost::new(memory.peak, PARSE_NANOS_PER_BYTE * body.len());
        let claim = self
            .app
            .admission
            .claim_for(cost, self.counted_body_bytes())?;
        let queued_at = Instant::now();
        self.lease.hold(claim, cost.nanos, self.patience).await?;
        self.patience = self.patience.saturating_sub(queued_at.elapsed());

        let lease = std::mem::replace(&mut self.lease, Lease::new(&self.app.admission));
        let parse = move |_: &Cancel| Ok((parse(&body)?, lease));
        let (request, lease) = spawn_blocking(&self.app, self.time_limit, parse).await?;
        self.lease = lease;
        Ok(request)
    }

    /// Waits until the server has room for work of this cost, which leaves out the parsed request.
    pub async fn wait_for_room(&mut self, cost: Cost) -> Result<()> {
        let cost = cost + Cost::memory(self.request_bytes);
        let body_bytes = 0;
        let claim = self.app.admission.claim_for(cost, body_bytes)?;
        if self.lease.try_hold(claim) {
            return Ok(());
        }
        // While it waits, the job needs only the memory of the parsed request. The bytes that were
        // reserved for the body cover a part of that, and the lease keeps the rest.
        let remaining_bytes = self.request_bytes.saturating_sub(self.counted_body_bytes());
        self.lease.shrink_to_memory(remaining_bytes);
        self.lease.hold(claim, cost.nanos, self.patience).await
    }

    /// Does the work, and makes the response of its reply.
    pub async fn run_in_spawn_blocking(
        self,
        work: impl FnOnce(&Cancel) -> Result<Reply> + Send + 'static,
    ) -> Result<Response> {
        let respond = move |cancel: &Cancel| {
            let reply = work(cancel)?;
            reply.into_response(self.accepts_gzip, self.lease, cancel)
        };
        spawn_blocking(&self.app, self.time_limit, respond).await
    }

    /// Makes this the job of a submission, which waits in a queue of its own and may take longer.
    pub fn become_submission(&mut self) {
        self.lease = Lease::new(&self.app.admission);
        self.time_limit = self.app.config.submission_timeout;
    }

    /// The bytes that the lease holds for the body. For a small body that is none.
    fn counted_body_bytes(&self) -> usize {
        self.lease.held().of(Resource::UploadBytes)
    }
}

/// Runs `work` in tokio's `spawn_blocking`. It cancels the work at the time limit, when the client
/// leaves, or when a shutdown can wait no longer.
///
/// `work` should own the job's lease. A slot then becomes free when its thread really is free, and not
/// already when the client leaves.
async fn spawn_blocking<T: Send + 'static>(
    app: &AppState,
    time_limit: Duration,
    work: impl FnOnce(&Cancel) -> Result<T> + Send + 'static,
) -> Result<T> {
    let cancel = Cancel::default();
    // A disconnect drops this future, and with it this guard.
    let _guard = cancel.on_drop();
    let span = tracing::Span::current();
    let task = tokio::task::spawn_blocking(move || span.in_scope(|| work(&cancel)));
    tokio::select! {
        biased;
        finished = task => finished.map_err(|_| Error::internal("a panic"))?,
        () = tokio::time::sleep(time_limit) => Err(past_deadline(time_limit)),
        error = app.end_of_shutdown() => Err(error),
    }
}

impl<S: Send + Sync> FromRequest<S> for Job
where
    Arc<AppState>: FromRef<S>,
{
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let app = Arc::<AppState>::from_ref(state);
        let (mut head, body) = request.into_parts();
        let mut lease = Lease::new(&app.admission);
        let body = if head.method.is_safe() {
            Vec::new()
        } else {
            upload::read(&app, &head.headers, body, &mut lease).await?
        };
        Ok(Self {
            // The `observe` middleware has put the language there.
            lang: head.extensions.get().copied().unwrap_or_default(),
            accepts_gzip: accept::allows_gzip(&head.headers),
            parameters: Parameters::of(&mut head).await?,
            body,
            request_bytes: 0,
            patience: app.config.queue_timeout,
            time_limit: app.config.work_timeout,
            lease,
            app,
        })
    }
}

fn past_deadline(time_limit: Duration) -> Error {
    let seconds = time_limit.as_secs_f64();
    let detail = message!(
        "the work took more than {seconds} s; try again, or send less at once",
        "처리 시간이 {seconds}초를 넘었습니다. 다시 시도하거나 조금씩 나누어 보내세요"
    );
    Error::new(Code::Deadline, detail)
}
