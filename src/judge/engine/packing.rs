//! Writes a test's state out for a client to carry, and checks it when it comes back.
//!
//! The packed form is the JSON array `[FORMAT, puzzle, state]`, gzipped, in base64. gzip's checksum
//! finds damage. A client can still forge a state, but that can only give the same client a wrong
//! report: every count, index and input is checked here before the engine uses it.

use std::io::Read;

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use super::counterexample::Counterexample;
use super::observation::{DETAIL_KEPT, Finding, OUTPUT_KEPT, STDERR_KEPT};
use super::run::{JudgedRun, NUMBER_KEPT};
use super::state::QueuedInput;
use super::state::{TestState, bad_state, read_input};
use super::{Engine, MAX_CELLS, MAX_OWN_CASES, Origin};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::judge::diagnosis::MAX_REPLAYED_CELLS;
use crate::puzzles::Puzzle;
use crate::puzzles::random::MAX_SEED;
use crate::work::MIB;

/// The version of the state's layout. Raise it whenever the same state would be continued
/// differently. A test fails if it is not raised when it should be.
pub const FORMAT: u32 = 5;
/// The most bytes that a state may have as JSON.
const MAX_JSON_BYTES: usize = 8 * MIB;
/// A quick level of gzip, which makes a state nearly as small as the slow ones do.
const COMPRESSION: Compression = Compression::new(2);
/// No test over HTTP has more inputs than this, even if it starts again without its shortcut.
const MAX_INPUTS: u16 = 2200;
/// No test over HTTP keeps more runs and waiting inputs than this.
const MAX_KEPT_INPUTS: usize = 1100;
/// No stage of a test over HTTP has more batches than this.
const MAX_BATCHES: u8 = 32;
/// No test keeps more findings than this.
const MAX_KEPT_FINDINGS: usize = 32;

/// A state that has come back, and is not yet unpacked.
pub struct PackedState {
    gzip: Vec<u8>,
    /// The length of the JSON, as gzip's last four bytes give it. Unpacking never goes past it.
    pub json_bytes: usize,
}

impl PackedState {
    pub fn read(text: &str) -> Result<Self> {
        let gzip = BASE64.decode(text).map_err(|_| bad_state())?;
        let trailer = gzip.last_chunk().ok_or_else(bad_state)?;
        let json_bytes = u32::from_le_bytes(*trailer) as usize;
        if json_bytes > MAX_JSON_BYTES {
            return Err(bad_state());
        }
        Ok(Self { gzip, json_bytes })
    }

    /// Continues the test that this state was packed from.
    pub fn unpack(&self, puzzle: &'static Puzzle) -> Result<Engine> {
        let json = self.json()?;
        let (format, puzzle_id, state): (u32, &str, TestState) =
            serde_json::from_slice(&json).map_err(|_| bad_state())?;
        let check = StateCheck {
            puzzle,
            fact_count: puzzle.fact_list().len(),
        };
        if format != FORMAT || puzzle_id != puzzle.id || !check.accepts(&state) {
            return Err(bad_state());
        }
        Ok(Engine { puzzle, state })
    }

    fn json(&self) -> Result<Vec<u8>> {
        // One byte more than the stated length is enough to see that the length is false.
        let limit = self.json_bytes + 1;
        let mut json = Vec::with_capacity(limit);
        let mut decoder = GzDecoder::new(&self.gzip[..]).take(limit as u64);
        match decoder.read_to_end(&mut json) {
            Ok(length) if length == self.json_bytes => Ok(json),
            _ => Err(bad_state()),
        }
    }
}

pub fn pack(engine: &Engine) -> Result<String> {
    let json = serde_json::to_vec(&(FORMAT, engine.puzzle.id, &engine.state));
    pack_json(&json.map_err(Error::internal)?)
}

/// Packs any JSON as a state, so that tests and the fuzzer can forge one.
pub fn pack_json(json: &[u8]) -> Result<String> {
    let mut gzip = Vec::new();
    let mut encoder = GzEncoder::new(json, COMPRESSION);
    encoder.read_to_end(&mut gzip).map_err(Error::internal)?;
    Ok(BASE64.encode(gzip))
}

/// Returns the JSON inside a state, for the fuzzer to edit.
#[cfg(feature = "internals")]
pub fn unpack_json(state: &str) -> Result<Vec<u8>> {
    PackedState::read(state)?.json()
}

/// Checks that a state cannot make the engine panic, or take more time or memory than a real one.
struct StateCheck {
    puzzle: &'static Puzzle,
    fact_count: usize,
}

impl StateCheck {
    fn accepts(&self, state: &TestState) -> bool {
        let mut counterexamples = state.counterexample.iter().chain(&state.other_fault);
        state.settings.seed <= MAX_SEED
            && usize::from(state.own_cases) <= MAX_OWN_CASES
            && state.batches <= MAX_BATCHES
            && state.next_id <= MAX_INPUTS
            && state.queue.len() + state.runs.len() <= MAX_KEPT_INPUTS.min(state.next_id.into())
            && state.queue.iter().all(|queued| self.accepts_queued(queued))
            && state.runs.iter().all(|run| self.accepts_run(run))
            && self.has_each_suite_case_once(state)
            && counterexamples.all(|shown| self.accepts_counterexample(shown))
            && is_short_stderr(&state.compiler_output)
            && state.findings.len() <= MAX_KEPT_FINDINGS
            && state.findings.iter().all(is_short_finding)
    }

    fn accepts_queued(&self, queued: &QueuedInput) -> bool {
        match &queued.text {
            Some(text) => self.is_input_of_size(text, queued.size),
            None => self.is_suite_case_of_size(queued.origin, queued.size),
        }
    }

    fn accepts_run(&self, run: &JudgedRun) -> bool {
        let longest_side = run.size.rows.max(run.size.cols);
        let may_have_text = self.is_valid_size(run.size)
            && run.is_within_contest
            && longest_side <= *self.puzzle.format.contest.side.end()
            && run.size.cells() <= MAX_REPLAYED_CELLS;
        let is_valid_text = |text: &String| may_have_text && self.is_input_of_size(text, run.size);
        self.is_valid_size(run.size)
            && run.text.as_ref().is_none_or(is_valid_text)
            && run
                .printed
                .as_ref()
                .is_none_or(|number| number.len() <= NUMBER_KEPT)
            && run.features.as_ref().is_none_or(|features| {
                features.facts.len() == self.fact_count
                    && features.catches.len() == self.puzzle.mistakes.len()
            })
    }

    /// A case of the suite is built and measured from its index alone. So a state that listed the
    /// largest case a thousand times would be short, and would still take minutes.
    fn has_each_suite_case_once(&self, state: &TestState) -> bool {
        let mut is_seen = vec![false; self.puzzle.suite().len()];
        let queued = state.queue.iter().map(|queued| queued.origin);
        let mut origins = queued.chain(state.runs.iter().map(|run| run.origin));
        origins.all(|origin| match origin {
            Origin::Suite(index) => is_seen
                .get_mut(usize::from(index))
                .is_some_and(|is_seen| !std::mem::replace(is_seen, true)),
            _ => true,
        })
    }

    fn accepts_counterexample(&self, shown: &Counterexample) -> bool {
        self.is_input_of_size(&shown.text, shown.size)
            && shown.output.chars().count() <= OUTPUT_KEPT
            && is_short_stderr(&shown.stderr)
            && shown.exception.as_ref().is_none_or(is_short_finding)
    }

    fn is_valid_size(&self, size: Size) -> bool {
        self.puzzle.format.check_size(size).is_ok() && size.cells() <= MAX_CELLS
    }

    /// Whether a text is an input of this size, exactly as the engine would have written it.
    fn is_input_of_size(&self, text: &str, size: Size) -> bool {
        self.is_valid_size(size)
            && read_input(self.puzzle, text)
                .is_ok_and(|input| input.grid.size() == size && input.to_text() == text)
    }

    fn is_suite_case_of_size(&self, origin: Origin, size: Size) -> bool {
        let Origin::Suite(index) = origin else {
            return false;
        };
        let case = self.puzzle.suite().get(usize::from(index));
        case.is_some_and(|case| case.size() == size)
    }
}

fn is_short_stderr(stderr: &Option<String>) -> bool {
    stderr.as_ref().is_none_or(|text| text.len() <= STDERR_KEPT)
}

fn is_short_finding(finding: &Finding) -> bool {
    let detail = finding.detail.as_ref();
    detail.is_none_or(|detail| detail.chars().count() <= DETAIL_KEPT)
}
