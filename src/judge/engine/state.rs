//! A test's state on its way through a client: JSON, gzipped, in base64.
//!
//! gzip's checksum finds damage. A client can still forge a state, which can only give that client a
//! wrong report: every count, index and input in it is checked before it is used.

use std::io::Read;

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use super::run::{JudgedRun, NUMBER_KEPT, OUTPUT_KEPT};
use super::task::QueuedInput;
use super::{Engine, MAX_CELLS, MAX_OWN_CASES, Origin, RANDOM_CASES, TestState};
use crate::error::{Code, Error, Result};
use crate::grid::Size;
use crate::i18n::message;
use crate::input::{Input, text};
use crate::judge::diagnosis::MAX_REPLAYED_CELLS;
use crate::puzzles::Puzzle;
use crate::puzzles::random::MAX_SEED;
use crate::work::MIB;

/// The version of the state's layout. Raise it whenever the same state would be continued
/// differently. A test fails if it is not raised when it should be.
pub(super) const FORMAT: u32 = 2;
const MAX_JSON: usize = 8 * MIB;
/// More than the stages can plan between them.
const MAX_TASKS: u16 = 1100;
/// More than any stage has.
const MAX_BATCHES: u8 = 32;

/// A state that is not yet unpacked.
pub struct PackedState {
    gzip: Vec<u8>,
    /// The length that the gzip trailer gives, to which unpacking is held.
    pub json_length: usize,
}

impl PackedState {
    pub fn read(text: &str) -> Result<Self> {
        let gzip = BASE64.decode(text).map_err(|_| damaged())?;
        let json_length = gzip
            .last_chunk()
            .map(|&trailer| u32::from_le_bytes(trailer) as usize);
        Ok(Self {
            json_length: json_length
                .filter(|&length| length <= MAX_JSON)
                .ok_or_else(damaged)?,
            gzip,
        })
    }

    fn json(&self) -> Result<Vec<u8>> {
        let mut json = Vec::with_capacity(self.json_length + 1);
        let length = GzDecoder::new(&self.gzip[..])
            .take(self.json_length as u64 + 1)
            .read_to_end(&mut json);
        if length.is_ok_and(|length| length == self.json_length) {
            Ok(json)
        } else {
            Err(damaged())
        }
    }
}

impl Engine {
    pub fn pack(&self) -> Result<String> {
        pack_json(
            &serde_json::to_vec(&(FORMAT, self.puzzle.id, &self.state)).map_err(Error::internal)?,
        )
    }

    pub fn unpack(puzzle: &'static Puzzle, packed: &PackedState) -> Result<Self> {
        let json = packed.json()?;
        let (format, id, state): (u32, &str, TestState) =
            serde_json::from_slice(&json).map_err(|_| damaged())?;
        let engine = Self {
            puzzle,
            random_cases: RANDOM_CASES,
            state,
        };
        if (format, id) == (FORMAT, puzzle.id) && engine.is_coherent()? {
            Ok(engine)
        } else {
            Err(damaged())
        }
    }

    fn is_coherent(&self) -> Result<bool> {
        let TestState {
            seed,
            own_cases,
            batches,
            issued,
            queue,
            runs,
            counterexample,
            ..
        } = &self.state;
        let (puzzle, traits) = (
            self.puzzle,
            self.facts()?.len() + self.puzzle.mistakes.len(),
        );
        let fits = |Size { rows, cols }: Size| {
            puzzle.format.check_size(Size { rows, cols }).is_ok() && rows * cols <= MAX_CELLS
        };
        let holds = |text: &String, size: Size| {
            fits(size)
                && read_input(puzzle, text)
                    .is_ok_and(|input| input.grid.size() == size && input.to_text() == *text)
        };
        let is_task = |task: &QueuedInput| match (&task.text, task.origin) {
            (Some(text), _) => holds(text, task.size),
            (None, Origin::Suite(index)) => puzzle
                .suite
                .get(usize::from(index))
                .is_some_and(|case| case.size() == task.size),
            (None, _) => false,
        };
        let is_run = |run: &JudgedRun| {
            let is_replayed = run.within_contest
                && run.size.rows.max(run.size.cols) <= *puzzle.format.contest.side.end();
            fits(run.size)
                && run.traits.len() == if run.within_contest { traits } else { 0 }
                && run
                    .printed
                    .as_ref()
                    .is_none_or(|number| number.len() <= NUMBER_KEPT)
                && run.text.as_ref().is_none_or(|text| {
                    is_replayed && run.cells() <= MAX_REPLAYED_CELLS && holds(text, run.size)
                })
        };
        Ok(*seed <= MAX_SEED
            && usize::from(*own_cases) <= MAX_OWN_CASES
            && *batches <= MAX_BATCHES
            && *issued <= MAX_TASKS
            && queue.len() + runs.len() <= usize::from(*issued)
            && queue.iter().all(is_task)
            && runs.iter().all(is_run)
            && counterexample.as_ref().is_none_or(|shown| {
                holds(&shown.text, shown.size) && shown.output.chars().count() <= OUTPUT_KEPT
            }))
    }
}

pub fn pack_json(json: &[u8]) -> Result<String> {
    let mut gzip = Vec::new();
    GzEncoder::new(json, Compression::new(2))
        .read_to_end(&mut gzip)
        .map_err(Error::internal)?;
    Ok(BASE64.encode(gzip))
}

#[cfg(feature = "internals")]
pub fn unpack_json(state: &str) -> Result<Vec<u8>> {
    PackedState::read(state)?.json()
}

pub fn read_input(puzzle: &Puzzle, text: &str) -> Result<Input> {
    text::read(text, &puzzle.format)
        .map(|(input, _)| input)
        .map_err(|_| damaged())
}

pub fn damaged() -> Error {
    let detail = message!(
        "the state is damaged, or is from another puzzle or release; send it back as it came, or start again",
        "state가 손상되었거나 다른 문제 또는 버전의 것입니다. 받은 그대로 보내거나 처음부터 다시 시작하세요"
    );
    Error::new(Code::BadState, detail).at("/state")
}
