//! The inputs that wait to be run, and which of them a driver is offered.
//!
//! A stage puts a batch of inputs into the queue. [`offers`] hands out the head of the queue, and
//! an input stays there until its run is recorded. An input that is offered again keeps its place.
//! After each run, [`drop_needless_inputs`] removes the inputs that can no longer change the
//! report.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::state::QueuedInput;
use super::{Engine, MAX_SMALL_CASE_CELLS, Origin, Stage, is_small, limits, shortcut, state};
use crate::error::Result;
use crate::input::Input;
use crate::work::Cancel;

/// The most bytes of input in one batch of offers. With the state, a reply then stays under 8 MiB.
pub const MAX_OFFERED_BYTES: usize = 6_400_000;
/// After a fault, the cases with up to this many times its cells still run. The right answers
/// among them show what the fault is not.
const SIMILAR_SIZE_FACTOR: usize = 4;
/// A case with fewer cells is always offered as text, because a request for it would cost more.
const MIN_URL_CELLS: usize = 10_000;

/// An input to run.
#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
pub struct OfferedInput {
    #[serde(serialize_with = "as_string")]
    #[schema(value_type = String)]
    pub id: u16,
    /// The input in clean text: single spaces, LF, and a final newline. It is empty if there is a `url`.
    pub input: String,
    /// Only with `input_urls`: where to get a large input, relative to the URL of this route. The
    /// text there never changes, so you can cache it for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub url: Option<String>,
    /// The time limit of this run.
    pub time_limit_seconds: f64,
    /// If you can, let a run that is over its limit go on until this time, so that its answer is
    /// checked too.
    pub stop_after_seconds: f64,
    /// Only if your runner `has_shortcut`: you may use it for this input.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub shortcut: bool,
}

fn as_string<S: Serializer>(id: &u16, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

impl QueuedInput {
    pub fn input(&self, engine: &Engine) -> Result<Input> {
        let seed = engine.state.settings.seed;
        state::restore_input(engine.puzzle, seed, self.origin, self.text.as_deref())
    }

    fn is_large_suite_case(&self) -> bool {
        matches!(self.origin, Origin::Suite(_)) && !is_small(self.size)
    }

    /// The most bytes that the input takes in JSON, where each line break takes two.
    fn json_bytes(&self) -> usize {
        match &self.text {
            Some(text) => text.len() + self.size.rows,
            None => Input::max_text_bytes(self.size.cells()),
        }
    }

    /// The URL to offer in place of the input's text, if there is one.
    fn url(&self, engine: &Engine) -> Option<String> {
        let settings = &engine.state.settings;
        let Origin::Suite(index) = self.origin else {
            return None;
        };
        let case = &engine.puzzle.suite().get(usize::from(index))?.id;
        let seed = settings.seed;
        (settings.input_urls && self.size.cells() >= MIN_URL_CELLS)
            .then(|| format!("cases/{case}/input?seed={seed}"))
    }
}

/// The inputs at the head of the queue, which are offered together. The suite's small cases are
/// offered without its large ones, because most tests end among them.
pub fn head(engine: &Engine) -> &[QueuedInput] {
    let queue = &engine.state.queue;
    let mut bytes = 0;
    for (place, queued) in queue.iter().enumerate() {
        bytes += queued.json_bytes();
        let is_of_another_kind = queued.is_large_suite_case() != queue[0].is_large_suite_case();
        if place > 0 && (bytes > MAX_OFFERED_BYTES || is_of_another_kind) {
            return &queue[..place];
        }
    }
    queue
}

/// Describes the inputs at the head of the queue for a driver.
pub fn offers(engine: &Engine, cancel: &Cancel) -> Result<Vec<OfferedInput>> {
    let mut offers = Vec::new();
    for queued in head(engine) {
        cancel.check()?;
        let url = queued.url(engine);
        let input = match &queued.text {
            Some(text) => text.clone(),
            None if url.is_some() => String::new(),
            None => queued.input(engine)?.to_text(),
        };
        offers.push(OfferedInput {
            id: queued.id,
            input,
            url,
            time_limit_seconds: limits::offered_seconds(engine, queued),
            stop_after_seconds: limits::stop_after_seconds(engine, queued),
            shortcut: shortcut::is_allowed(engine, queued),
        });
    }
    Ok(offers)
}

/// Removes the inputs whose runs would tell nothing, or would take too long.
pub fn drop_needless_inputs(engine: &mut Engine) {
    if engine.state.is_marking() {
        if limits::gives_up_large_cases(engine) {
            engine.state.queue.retain(|queued| is_small(queued.size));
        }
        return;
    }
    if engine.knows_all_it_may_reveal() || !limits::stage_has_time_left(engine) {
        engine.state.queue.clear();
    }
    let mut max_cells = limits::affordable_cells(engine);
    if let Some(fault) = engine.fault()
        && engine.state.stage == Stage::Suite
    {
        let similar_cells = SIMILAR_SIZE_FACTOR * fault.size.cells();
        max_cells = max_cells.min(similar_cells.max(MAX_SMALL_CASE_CELLS));
    }
    let queue = &mut engine.state.queue;
    queue.retain(|queued| queued.size.cells() <= max_cells);
}
