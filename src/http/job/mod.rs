//! Running a request's work on a blocking thread. Every API handler goes through here.
//!
//! A handler takes a [`Job`] as its last extractor, and passes a closure to
//! [`Job::spawn_blocking`]. The closure parses the body and returns a [`Plan`]: the work to do,
//! and what that work will cost. The two are separate because the cost is known only after
//! parsing. A short body can ask for a long trace.
//!
//! ```text
//! wait for room to parse ─► parse ─► is there room to work? ─ yes ─► work, on the same thread
//!                                              │ no
//!                                              └─► free the thread ─► wait ─► work
//! ```
//!
//! There is *room* when enough memory and a solver slot are free. A [`Claim`] is an amount of those,
//! and the job's [`Lease`] is the claim that it holds now. The header of `admission` lists what the
//! lease holds at each step.
//!
//! A bare `tokio::task::spawn_blocking` would queue without bound, and would keep working after a
//! timeout or a disconnect. Here `admission` bounds the queue, and a [`Cancel`] flag stops work
//! whose answer nobody waits for.

mod memory_audit;
mod parameters;
mod reply;
mod upload;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{FromRef, FromRequest, Request};
use axum::response::Response;

pub use self::parameters::{LANG, Parameters, bad_parameter};
pub use self::reply::Reply;
use super::admission::{Claim, Lease, Resource};
use super::{AppState, accept};
use crate::error::{Code, Error, Result};
use crate::i18n::{Lang, message};
use crate::input::ParseMemory;
use crate::work::{Cancel, Cost};

/// Roughly how long parsing takes for each byte of a body.
const PARSE_NANOS_PER_BYTE: usize = 2;

/// A request whose body has arrived. As an axum extractor, it reads that body within the limits.
pub struct Job {
    pub app: Arc<AppState>,
    /// The language of the text in the answer.
    pub lang: Lang,
    pub parameters: Parameters,
    accepts_gzip: bool,
    body: Vec<u8>,
    /// The memory and the slot that this request holds. They are freed when it is dropped.
    lease: Lease,
}

/// Work that has not started, and the most that it will cost.
pub struct Plan {
    /// This leaves out the memory of the parsed request, which the job adds by itself.
    cost: Cost,
    work: Work,
}

type Work = Box<dyn FnOnce(&Cancel) -> Result<Reply> + Send>;
/// A handler's closure, which parses the body and plans the work.
type Planner = Box<dyn FnOnce(&[u8]) -> Result<Plan> + Send>;

impl Plan {
    pub fn new(cost: Cost, work: impl FnOnce(&Cancel) -> Result<Reply> + Send + 'static) -> Self {
        Self {
            cost,
            work: Box::new(work),
        }
    }
}

/// A job whose body is parsed, with all that it needs to finish.
struct PlannedJob {
    plan: Plan,
    /// What the lease must hold before the work may start.
    claim: Claim,
    lease: Lease,
    accepts_gzip: bool,
    cancel: Cancel,
}

/// How far a job got on its first blocking thread.
enum FirstAttempt {
    Finished(Response),
    /// There was no room for the work, so the job gave up its thread and must wait.
    MustWait(PlannedJob),
}

impl Job {
    /// Calls `planner` with the body, and then runs the work that it returns. Both run once, on a
    /// blocking thread, when the server has room for them.
    pub async fn spawn_blocking(
        self,
        planner: impl FnOnce(&[u8]) -> Result<Plan> + Send + 'static,
    ) -> Result<Response> {
        // Boxing lets all handlers share one compiled copy of the code below.
        self.run(Box::new(planner)).await
    }

    async fn run(mut self, planner: Planner) -> Result<Response> {
        let app = self.app.clone();
        let cancel = Cancel::default();
        // A deadline or a disconnect drops this future, and the guard then stops the solver.
        let _guard = cancel.on_drop();

        let queued_at = Instant::now();
        let parse_memory = ParseMemory::of(&self.body);
        self.wait_for_room_to_parse(&parse_memory).await?;
        let wait_left = app.config.queue_timeout.saturating_sub(queued_at.elapsed());

        let first_attempt = move || self.plan_and_try_to_work(planner, &parse_memory, cancel);
        match on_blocking_thread(&app, first_attempt).await? {
            FirstAttempt::Finished(response) => Ok(response),
            FirstAttempt::MustWait(mut job) => {
                let nanos = job.plan.cost.nanos;
                job.lease.hold(job.claim, nanos, wait_left).await?;
                on_blocking_thread(&app, move || job.work()).await
            }
        }
    }

    async fn wait_for_room_to_parse(&mut self, parse_memory: &ParseMemory) -> Result<()> {
        let cost = Cost::new(parse_memory.peak, PARSE_NANOS_PER_BYTE * self.body.len());
        let claim = self
            .app
            .admission
            .claim_for(cost, self.counted_body_bytes())?;
        let max_wait = self.app.config.queue_timeout;
        self.lease.hold(claim, cost.nanos, max_wait).await
    }

    /// Parses the body, and goes straight on to the work if the server has room for it.
    fn plan_and_try_to_work(
        self,
        planner: Planner,
        parse_memory: &ParseMemory,
        cancel: Cancel,
    ) -> Result<FirstAttempt> {
        let counted_body_bytes = self.counted_body_bytes();
        let plan = memory_audit::check_parsing_in_tests(parse_memory, || planner(&self.body))?;
        drop(self.body);

        let cost = plan.cost + Cost::memory(parse_memory.kept);
        let body_bytes = 0;
        let mut job = PlannedJob {
            claim: self.app.admission.claim_for(cost, body_bytes)?,
            plan,
            lease: self.lease,
            accepts_gzip: self.accepts_gzip,
            cancel,
        };
        if job.lease.try_hold(job.claim) {
            return job.work().map(FirstAttempt::Finished);
        }
        // While it waits, the job needs only the memory of the parsed request. The bytes that were
        // reserved for the body cover a part of that, and the lease keeps the rest.
        let remaining_bytes = parse_memory.kept.saturating_sub(counted_body_bytes);
        job.lease.shrink_to_memory(remaining_bytes);
        Ok(FirstAttempt::MustWait(job))
    }

    /// The bytes that the lease holds for the body. For a small body that is none.
    fn counted_body_bytes(&self) -> usize {
        self.lease.held().of(Resource::UploadBytes)
    }
}

impl PlannedJob {
    fn work(self) -> Result<Response> {
        let Plan { cost, work } = self.plan;
        let reply = memory_audit::check_work_in_tests(cost, || work(&self.cancel))?;
        reply.into_response(self.accepts_gzip, self.lease, &self.cancel)
    }
}

/// Runs `work` in tokio's `spawn_blocking`, and stops waiting for it at the work timeout or when a
/// shutdown can wait no longer.
///
/// The closure owns the job's lease. So a slot becomes free when its thread really is free, and not
/// already when the client leaves.
async fn on_blocking_thread<T: Send + 'static>(
    app: &AppState,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let span = tracing::Span::current();
    let task = tokio::task::spawn_blocking(move || span.in_scope(work));
    let time_limit = app.config.work_timeout;
    let mut drain_expired = app.drain_expired.subscribe();
    tokio::select! {
        biased;
        finished = task => finished.map_err(|_| Error::internal("a panic"))?,
        () = tokio::time::sleep(time_limit) => Err(past_deadline(time_limit)),
        _ = drain_expired.wait_for(|&expired| expired) => Err(shutting_down()),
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
            app,
            // The `observe` middleware has put the language there.
            lang: head.extensions.get().copied().unwrap_or_default(),
            accepts_gzip: accept::allows_gzip(&head.headers),
            parameters: Parameters::of(&mut head).await?,
            body,
            lease,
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

fn shutting_down() -> Error {
    let detail = message!(
        "the server is shutting down; try again",
        "서버가 종료 중입니다. 다시 시도하세요"
    );
    Error::new(Code::ShuttingDown, detail)
}
