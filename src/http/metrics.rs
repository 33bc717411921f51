//! Prometheus metrics. Every label comes from a fixed set, never from the request's text.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use super::admission::{Admission, Resource};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labels<const COUNT: usize> = [(&'static str, String); COUNT];

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels<2>, Counter>,
    latency: Family<Labels<2>, Histogram>,
    refusals: Family<Labels<1>, Counter>,
    verdicts: Family<Labels<2>, Counter>,
    pub connections: Gauge,
    /// In use, and the limit.
    slots: [Family<Labels<1>, Gauge>; 2],
    bytes: [Family<Labels<1>, Gauge>; 2],
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("gridjudge");
        let latency: Family<_, _> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.0001, 3.0, 12)));
        Self {
            requests: add(
                &mut registry,
                "requests",
                "Requests, by route and status",
                Family::default(),
            ),
            latency: add(
                &mut registry,
                "request_duration_seconds",
                "Time from a request's headers to its response's",
                latency,
            ),
            refusals: add(
                &mut registry,
                "refusals",
                "Errors, by code",
                Family::default(),
            ),
            verdicts: add(
                &mut registry,
                "verdicts",
                "Judged cases, by puzzle and verdict",
                Family::default(),
            ),
            connections: add(
                &mut registry,
                "connections",
                "Open connections",
                Gauge::default(),
            ),
            slots: [
                add(
                    &mut registry,
                    "slots_in_use",
                    "Busy solver slots, by lane",
                    Family::default(),
                ),
                add(
                    &mut registry,
                    "slots_limit",
                    "Solver slots, by lane",
                    Family::default(),
                ),
            ],
            bytes: [
                add(
                    &mut registry,
                    "bytes_in_use",
                    "Reserved memory, by pool",
                    Family::default(),
                ),
                add(
                    &mut registry,
                    "bytes_limit",
                    "The memory budget, by pool",
                    Family::default(),
                ),
            ],
            registry,
        }
    }

    pub fn record_request(&self, route: &str, status: u16, code: Option<&str>, elapsed: Duration) {
        let labels = [("route", route.into()), ("status", status.to_string())];
        self.requests.get_or_create(&labels).inc();
        self.latency
            .get_or_create(&labels)
            .observe(elapsed.as_secs_f64());
        if let Some(code) = code {
            self.refusals.get_or_create(&[("code", code.into())]).inc();
        }
    }

    pub fn record_verdicts(&self, puzzle: &str, passed: usize, failed: usize) {
        for (verdict, cases) in [("AC", passed), ("WA", failed)] {
            self.verdicts
                .get_or_create(&[("puzzle", puzzle.into()), ("verdict", verdict.into())])
                .inc_by(cases as u64);
        }
    }

    pub fn render(&self, admission: &Admission) -> String {
        let resources = [
            (&self.slots, "lane", "small", Resource::SmallSlots),
            (&self.slots, "lane", "medium", Resource::MediumSlots),
            (&self.slots, "lane", "large", Resource::LargeSlots),
            (&self.bytes, "pool", "uploads", Resource::UploadBytes),
            (&self.bytes, "pool", "small", Resource::SmallBytes),
            (&self.bytes, "pool", "large", Resource::LargeBytes),
        ];
        let used = admission.in_use();
        for ([in_use, limit], label, name, resource) in resources {
            in_use
                .get_or_create(&[(label, name.into())])
                .set(used.of(resource) as i64);
            limit
                .get_or_create(&[(label, name.into())])
                .set(admission.limits.of(resource) as i64);
        }
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a String accepts every write");
        text
    }
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}
