//! The one place where work goes to a blocking thread.
//!
//! What a request costs is known only once it is parsed: a short body can ask for a long trace. So
//! a job starts with what its body suggests and calls [`Job::claim`] when it knows better. If that
//! cannot be granted at once, the job gives everything back, waits in the right lane, and reruns.

use std::io::Write;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::admission::{Lane, Lease, Metered, SMALL_JOB, UNMETERED, busy};
use super::call::Call;
use super::{Service, Shared};
use crate::cancel::Cancel;
use crate::error::{Code, Error, Result};

/// Parses, solves and serialises one request. It may be run more than once.
pub type Handler = dyn Fn(&Call, &mut Job) -> Result<Reply> + Send + Sync;

const JSON: &str = "application/json";
const WORTH_COMPRESSING: usize = 16 << 10;

pub struct Job {
    pub service: Shared,
    pub cancel: Cancel,
    large: bool,
    memory: Lease,
    /// The claim that was not granted.
    refused: Option<usize>,
}

impl Job {
    /// Asks to hold this many bytes in all, the response included.
    pub fn claim(&mut self, bytes: usize) -> Result<()> {
        let fits_lane = self.large || bytes <= SMALL_JOB;
        if bytes <= UNMETERED
            || (fits_lane && lane(&self.service, self.large).memory.try_grow(&mut self.memory, bytes))
        {
            return Ok(());
        }
        self.refused = Some(bytes);
        Err(busy())
    }

    fn run(&mut self, call: &Call, handler: &Handler) -> Result<Reply> {
        // Decoding can triple a body that is not ASCII, and each later copy is then as large.
        if !call.body.bytes.is_ascii() {
            self.claim(3 * parsing_memory(call))?;
        }
        let mut reply = handler(call, self)?;
        if call.accepts_gzip && reply.content_type == JSON && reply.body.len() >= WORTH_COMPRESSING {
            reply.compress(&self.cancel)?;
        }
        reply.body.shrink_to_fit();
        Ok(reply)
    }
}

pub struct Reply {
    pub body: Vec<u8>,
    pub content_type: &'static str,
    pub headers: Vec<(HeaderName, HeaderValue)>,
}

impl Reply {
    pub fn json(value: &impl Serialize) -> Result<Self> {
        Ok(Self {
            body: serde_json::to_vec(value).map_err(Error::internal)?,
            content_type: JSON,
            headers: Vec::new(),
        })
    }

    fn compress(&mut self, cancel: &Cancel) -> Result<()> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        for piece in self.body.chunks(1 << 20) {
            cancel.check()?;
            encoder.write_all(piece).map_err(Error::internal)?;
        }
        self.body = encoder.finish().map_err(Error::internal)?;
        self.headers.push((header::CONTENT_ENCODING, HeaderValue::from_static("gzip")));
        Ok(())
    }

    /// The body keeps its share of the budget until the client has read it.
    fn into_response(self, mut memory: Lease) -> Response {
        memory.shrink_to(self.body.len());
        let lease = (self.body.len() > UNMETERED).then_some(memory);
        let mut response =
            Response::new(Body::from(Bytes::from_owner(Metered { bytes: self.body, _lease: lease })));
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(self.content_type));
        headers.insert(header::VARY, HeaderValue::from_static("accept-encoding, accept-language"));
        headers.extend(self.headers);
        response
    }
}

pub async fn run(service: &Shared, call: Call, handler: Arc<Handler>) -> Result<Response> {
    let (config, call) = (&service.config, Arc::new(call));
    let cancel = Cancel::default();
    // A deadline or a disconnect drops this future, and the guard then stops the solver.
    let _stop_solver = cancel.on_drop();
    let mut out_of_time = service.out_of_time.subscribe();

    let mut large = call.body.bytes.len() > UNMETERED;
    let mut need = if large { parsing_memory(&call) } else { 0 };
    loop {
        let asked = std::time::Instant::now();
        let memory = lane(service, large).memory.take(need, config.queue_timeout).await?;
        let slot =
            lane(service, large).slots.take(1, config.queue_timeout.saturating_sub(asked.elapsed())).await?;
        let mut job = Job { service: service.clone(), cancel: cancel.clone(), large, memory, refused: None };
        let (call, handler, span) = (call.clone(), handler.clone(), tracing::Span::current());
        let task = tokio::task::spawn_blocking(move || {
            // The slot is free when the thread is, not when the client stops waiting.
            let _slot = slot;
            let reply = span.in_scope(|| job.run(&call, &*handler));
            (reply, job)
        });

        let finished = tokio::select! {
            biased;
            finished = task => finished.map_err(|_| Error::internal("a panic"))?,
            () = tokio::time::sleep(config.work_timeout) => {
                let seconds = config.work_timeout.as_secs_f64();
                return Err(Error::new(Code::Deadline, format!("the work took more than {seconds} s; try again, or send less at once")));
            }
            _ = out_of_time.wait_for(|&over| over) => return Err(Error::new(Code::ShuttingDown, "the server is shutting down; try again")),
        };
        match finished {
            (_, Job { refused: Some(bytes), .. }) => (need, large) = (bytes, large || bytes > SMALL_JOB),
            (reply, job) => return Ok(reply?.into_response(job.memory)),
        }
    }
}

fn lane(service: &Service, large: bool) -> &Lane {
    if large { &service.admission.large } else { &service.admission.small }
}

/// A JSON string is copied twice as it is unescaped, and then becomes a grid.
fn parsing_memory(call: &Call) -> usize {
    3 * call.body.bytes.len()
}
