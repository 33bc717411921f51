//! The one place where work goes to a blocking thread.
//!
//! What a request costs is known only once it is parsed: a short body can ask for a long trace. So
//! a handler first makes a [`Plan`], which states the cost of work that has not started. If that is
//! free, the same thread goes straight on. If not, the plan waits without a thread.

use std::time::Instant;

use axum::response::Response;

use super::Shared;
use super::admission::{Claim, Lease, Resource};
use super::reply::Reply;
use crate::error::{Code, Error, Result};
use crate::i18n::{Lang, message};
use crate::input::ParseMemory;
use crate::work::{Cancel, Cost};

/// A request whose body has arrived.
pub struct Job {
    pub service: Shared,
    pub lang: Lang,
    pub accepts_gzip: bool,
    pub body: Vec<u8>,
    pub lease: Lease,
}

type Work = Box<dyn FnOnce(&Cancel) -> Result<Reply> + Send>;

pub struct Plan {
    /// Besides the parsed request, which `work` holds.
    cost: Cost,
    work: Work,
}

impl Plan {
    pub fn new(cost: Cost, work: impl FnOnce(&Cancel) -> Result<Reply> + Send + 'static) -> Self {
        #[cfg(test)]
        let work = move |cancel: &Cancel| super::tests::within(cost.memory, || work(cancel));
        Self {
            cost,
            work: Box::new(work),
        }
    }
}

enum Planned {
    Done(Response),
    Waiting(Plan, Claim, Lease),
}

impl Job {
    /// Runs `plan` on the body, and then the work that it returns, each once and on a blocking thread.
    pub async fn spawn_blocking(
        self,
        plan: impl FnOnce(&[u8]) -> Result<Plan> + Send + 'static,
    ) -> Result<Response> {
        let Self {
            service,
            accepts_gzip,
            body,
            mut lease,
            ..
        } = self;
        let cancel = Cancel::default();
        // A deadline or a disconnect drops this future, and the guard then stops the solver.
        let _stop_solver = cancel.on_drop();
        let finish = move |plan: Plan, lease: Lease| {
            (plan.work)(&cancel)?.send(accepts_gzip, lease, &cancel)
        };

        let (admission, patience, arrived) = (
            service.admission.clone(),
            service.config.queue_timeout,
            Instant::now(),
        );
        let reading = ParseMemory::of(&body);
        let parsing = Cost::new(reading.peak, 2 * body.len());
        let upload = lease.held().of(Resource::UploadBytes);
        lease
            .hold(admission.claim(upload, parsing)?, parsing.nanos, patience)
            .await?;
        let patience = patience.saturating_sub(arrived.elapsed());

        let finish_now = finish.clone();
        let planned = on_a_thread(&service, move || {
            #[cfg(test)]
            let plan = |body| super::tests::reads_within(&reading, || plan(body));
            let plan = plan(&body)?;
            drop(body);
            let claim = admission.claim(0, plan.cost + Cost::new(reading.kept, 0))?;
            if lease.try_hold(claim) {
                return finish_now(plan, lease).map(Planned::Done);
            }
            lease.try_hold(lease.held().keeping(reading.kept - upload));
            Ok(Planned::Waiting(plan, claim, lease))
        });
        match planned.await? {
            Planned::Done(response) => Ok(response),
            Planned::Waiting(plan, claim, mut lease) => {
                lease.hold(claim, plan.cost.nanos, patience).await?;
                on_a_thread(&service, move || finish(plan, lease)).await
            }
        }
    }
}

/// The closure owns its lease, so a slot is free when the thread is, not when the client leaves.
async fn on_a_thread<T: Send + 'static>(
    service: &Shared,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (span, limit) = (tracing::Span::current(), service.config.work_timeout);
    let mut out_of_time = service.out_of_time.subscribe();
    tokio::select! {
        biased;
        finished = tokio::task::spawn_blocking(move || span.in_scope(work)) => {
            finished.map_err(|_| Error::internal("a panic"))?
        }
        () = tokio::time::sleep(limit) => {
            let seconds = limit.as_secs_f64();
            Err(Error::new(Code::Deadline, message!("the work took more than {seconds} s; try again, or send less at once", "처리 시간이 {seconds}초를 넘었습니다. 다시 시도하거나 조금씩 나누어 보내세요")))
        }
        _ = out_of_time.wait_for(|&over| over) => Err(Error::new(Code::ShuttingDown, message!("the server is shutting down; try again", "서버가 종료 중입니다. 다시 시도하세요"))),
    }
}
