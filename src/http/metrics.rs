//! The Prometheus metrics that `GET /metrics` serves.
//!
//! The middleware and the handlers record events as they happen. The gauges of memory and slots are
//! read from `admission` at each scrape. Every label's value comes from a fixed set and never from
//! a request's text, so a client cannot make the number of series grow.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::AppState;
use super::admission::Resource;
use crate::judge::outputs::Judgement;
use crate::judge::verdict::Verdict;

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The name and the value of each label of one series.
type LabelSet<const COUNT: usize> = [(&'static str, String); COUNT];

/// Handles to the server's metrics, and the registry that writes them out.
pub struct Metrics {
    registry: Registry,
    requests: Family<LabelSet<2>, Counter>,
    durations: Family<LabelSet<2>, Histogram>,
    refusals: Family<LabelSet<1>, Counter>,
    verdicts: Family<LabelSet<2>, Counter>,
    submissions: Family<LabelSet<2>, Counter>,
    submissions_waiting: Gauge,
    pub connections: Gauge,
    slots: ResourceGauges,
    bytes: ResourceGauges,
}

/// How much of each lane or pool is in use, and its limit.
#[derive(Default)]
struct ResourceGauges {
    in_use: Family<LabelSet<1>, Gauge>,
    limit: Family<LabelSet<1>, Gauge>,
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("gridjudge"),
            requests: Family::default(),
            durations: Family::new_with_constructor(duration_histogram),
            refusals: Family::default(),
            verdicts: Family::default(),
            submissions: Family::default(),
            submissions_waiting: Gauge::default(),
            connections: Gauge::default(),
            slots: ResourceGauges::default(),
            bytes: ResourceGauges::default(),
        };
        metrics.register_all();
        metrics
    }

    fn register_all(&mut self) {
        let registry = &mut self.registry;
        let help = "Requests, by route and status";
        registry.register("requests", help, self.requests.clone());
        let help = "Time from a request's headers to its response's";
        registry.register("request_duration_seconds", help, self.durations.clone());
        let help = "Errors, by code";
        registry.register("refusals", help, self.refusals.clone());
        let help = "Judged cases, by puzzle and verdict";
        registry.register("verdicts", help, self.verdicts.clone());
        let help = "Tested submissions, by puzzle and verdict";
        registry.register("submissions", help, self.submissions.clone());
        let help = "Submissions that wait for a slot";
        registry.register(
            "submissions_waiting",
            help,
            self.submissions_waiting.clone(),
        );
        let help = "Open connections";
        registry.register("connections", help, self.connections.clone());
        let help = "Busy solver slots, by lane";
        registry.register("slots_in_use", help, self.slots.in_use.clone());
        let help = "Solver slots, by lane";
        registry.register("slots_limit", help, self.slots.limit.clone());
        let help = "Reserved memory, by pool";
        registry.register("bytes_in_use", help, self.bytes.in_use.clone());
        let help = "The memory budget, by pool";
        registry.register("bytes_limit", help, self.bytes.limit.clone());
    }

    /// Counts one request. `route` is its pattern, such as `/21609/cases/{id}`.
    pub fn record_request(
        &self,
        route: &str,
        status: u16,
        error_code: Option<&str>,
        elapsed: Duration,
    ) {
        let labels = [("route", route.into()), ("status", status.to_string())];
        self.requests.get_or_create(&labels).inc();
        self.durations
            .get_or_create(&labels)
            .observe(elapsed.as_secs_f64());
        if let Some(code) = error_code {
            self.refusals.get_or_create(&[("code", code.into())]).inc();
        }
    }

    /// Counts the right and the wrong outputs of one request to `/judge`.
    pub fn record_verdicts(&self, puzzle: &str, judgement: &Judgement) {
        let failed = judgement.total - judgement.passed;
        for (verdict, cases) in [("AC", judgement.passed), ("WA", failed)] {
            let labels = [("puzzle", puzzle.into()), ("verdict", verdict.into())];
            self.verdicts.get_or_create(&labels).inc_by(cases as u64);
        }
    }

    pub fn record_submission(&self, puzzle: &str, verdict: Verdict) {
        let labels = [
            ("puzzle", puzzle.into()),
            ("verdict", verdict.name().into()),
        ];
        self.submissions.get_or_create(&labels).inc();
    }

    /// Writes all the metrics in the OpenMetrics text format.
    pub fn render(&self, app: &AppState) -> String {
        let admission = &app.admission;
        let used = admission.in_use();
        let update = |gauges: &ResourceGauges, label, value: &str, resource| {
            let labels = [(label, value.into())];
            let in_use = used.of(resource) as i64;
            let limit = admission.limits.of(resource) as i64;
            gauges.in_use.get_or_create(&labels).set(in_use);
            gauges.limit.get_or_create(&labels).set(limit);
        };
        update(&self.slots, "lane", "small", Resource::SmallSlots);
        update(&self.slots, "lane", "medium", Resource::MediumSlots);
        update(&self.slots, "lane", "large", Resource::LargeSlots);
        update(&self.bytes, "pool", "uploads", Resource::UploadBytes);
        update(&self.bytes, "pool", "small", Resource::SmallBytes);
        update(&self.bytes, "pool", "large", Resource::LargeBytes);
        if let Some(submissions) = &app.submissions {
            let labels = [("lane", "submissions".into())];
            self.slots
                .in_use
                .get_or_create(&labels)
                .set(submissions.running() as i64);
            self.slots
                .limit
                .get_or_create(&labels)
                .set(app.config.submission_slots() as i64);
            self.submissions_waiting.set(submissions.waiting() as i64);
        }

        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a String accepts every write");
        text
    }
}

/// A histogram whose buckets run from 0.1 ms to about 18 s, just under the default work timeout.
fn duration_histogram() -> Histogram {
    const FIRST_BUCKET_SECONDS: f64 = 0.0001;
    const GROWTH: f64 = 3.0;
    const BUCKETS: u16 = 12;
    Histogram::new(exponential_buckets(FIRST_BUCKET_SECONDS, GROWTH, BUCKETS))
}
