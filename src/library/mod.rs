//! The crate's public interface, for Rust programs that use gridjudge without its server.
//!
//! Every public item keeps working in later releases. So each type here is a thin wrapper around
//! the crate's own type of the same name, which stays free to change. `lib.rs` exports them.

#[cfg(feature = "internals")]
pub mod internals;

use std::fmt;
use std::ops::ControlFlow;

use crate::i18n::Lang;
use crate::input::SolveRequest;
use crate::json::{Rendered, to_json};
use crate::judge::outputs::{InputSource, JudgeRequest, SubmittedOutput};
use crate::judge::verdict::Verdict;
use crate::puzzles::{self, PUZZLES, RoundTotals, Tracer};
use crate::work::Cancel;

/// One of the puzzles: `21609`, `harmony` or `16932`.
///
/// Every method that takes an input reads it as `POST /{puzzle}` does: the contest's text form or
/// JSON, as people save them. All of them block while they work, which for the largest inputs can
/// be a second or more, so call them off an async runtime's own threads.
#[derive(Clone, Copy)]
pub struct Puzzle(&'static puzzles::Puzzle);

impl Puzzle {
    /// The puzzle with this id.
    pub fn find(id: &str) -> Option<Self> {
        puzzles::find(id).map(Self)
    }

    /// Every puzzle. Later releases may add more.
    pub fn all() -> impl Iterator<Item = Self> {
        PUZZLES.iter().copied().map(Self)
    }

    /// The id that [`Self::find`] takes.
    pub fn id(self) -> &'static str {
        self.0.id
    }

    /// The score of an input within the service limits.
    ///
    /// ```
    /// let puzzle = gridjudge::Puzzle::find("16932").unwrap();
    /// assert_eq!(puzzle.solve("2 2\n1 0\n0 1\n")?, 3);
    /// assert_eq!(puzzle.solve("[[1,0],[0,1]]")?, 3);
    /// assert_eq!(puzzle.solve("[[1,0],[0]]").unwrap_err().code(), "row-length");
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn solve(self, input: impl AsRef<[u8]>) -> Result<u64, Error> {
        self.0
            .score(&self.read(input.as_ref())?.input.grid, &Cancel::default())
            .map_err(Error)
    }

    /// Plays an input, and shows each round to `sink` until the game ends or the sink says stop.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let puzzle = gridjudge::Puzzle::find("21609").unwrap();
    /// let mut shown = Vec::new();
    /// puzzle.trace("2 2\n1 1\n2 2\n", |round| {
    ///     shown.push((round.number(), round.points(), round.to_json()));
    ///     ControlFlow::Break(())
    /// })?;
    /// assert!(matches!(&shown[..], [(1, 4, json)] if json.contains(r#""decided_by":"anchor_row""#)));
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn trace(
        self,
        input: impl AsRef<[u8]>,
        mut sink: impl FnMut(&Round) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let grid = self.read(input.as_ref())?.input.grid;
        let mut show = |totals, render: &dyn Fn() -> Rendered| sink(&Round { totals, render });
        Tracer::play(self.0.literal, &grid, &Cancel::default(), &mut show).map_err(Error)?;
        Ok(())
    }

    /// The inputs of the test suite for a seed, smallest first, in the text form.
    pub fn suite(self, seed: u64) -> impl Iterator<Item = String> {
        self.0
            .suite()
            .iter()
            .map(move |case| self.0.build(case, seed).to_text())
    }

    /// Judges what a program printed for each of some inputs. The right outputs matter too: they
    /// rule mistakes out.
    ///
    /// ```
    /// use gridjudge::{Lang, Puzzle};
    ///
    /// let puzzle = Puzzle::find("21609").unwrap();
    /// let judgement = puzzle.judge([("2 2\n1 2\n0 2\n", "8\n"), ("2 2\n1 1\n2 2\n", "8\n")], Lang::En)?;
    /// assert_eq!(judgement.passed().collect::<Vec<_>>(), [false, true]);
    /// assert_eq!(judgement.mistakes().collect::<Vec<_>>(), ["rainbow-stays-visited"]);
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn judge(
        self,
        inputs_and_outputs: impl IntoIterator<Item = (impl AsRef<[u8]>, impl Into<String>)>,
        lang: Lang,
    ) -> Result<Judgement, Error> {
        let mut outputs = Vec::new();
        for (index, (input, output)) in inputs_and_outputs.into_iter().enumerate() {
            let request = self
                .read(input.as_ref())
                .map_err(|Error(error)| Error(error.inside(index)))?;
            let source = InputSource::Own(request.input, request.warnings);
            outputs.push(SubmittedOutput {
                source,
                output: output.into(),
            });
        }
        JudgeRequest { seed: 0, outputs }
            .judge(self.0, lang, &Cancel::default())
            .map(Judgement)
            .map_err(Error)
    }

    /// Parses an input. If it is outside the contest limits, that adds a warning, or with `strict` is
    /// an error.
    fn read(self, input: &[u8]) -> Result<SolveRequest, Error> {
        let mut request = SolveRequest::read(input, &self.0.format).map_err(Error)?;
        request.warnings = self.0.warnings(&request).map_err(Error)?;
        Ok(request)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.id()).finish()
    }
}

/// One round of a game, as [`Puzzle::trace`] shows it.
pub struct Round<'a> {
    totals: RoundTotals,
    render: &'a dyn Fn() -> Rendered,
}

impl Round<'_> {
    /// The round's number, counted from 1.
    pub fn number(&self) -> u64 {
        self.totals.round
    }

    /// What this round scores.
    pub fn points(&self) -> u64 {
        self.totals.points
    }

    /// The round as an element of the HTTP API's `trace.rounds`.
    pub fn to_json(&self) -> String {
        String::from_utf8_lossy((self.render)().as_bytes()).into_owned()
    }
}

/// What [`Puzzle::judge`] finds.
#[derive(Debug)]
pub struct Judgement(crate::judge::outputs::Judgement);

impl Judgement {
    /// For each output, in order, whether it is right.
    pub fn passed(&self) -> impl Iterator<Item = bool> {
        self.0
            .results
            .iter()
            .map(|result| result.verdict == Verdict::Ac)
    }

    /// The ids of the known mistakes that would have printed the same numbers. A few outputs can
    /// fit a mistake by chance, so word this as "consistent with".
    pub fn mistakes(&self) -> impl Iterator<Item = &str> {
        self.0.diagnosis.iter().map(|found| found.mistake)
    }

    /// The answer of `POST /{puzzle}/judge`, which has the right scores and each mistake's hint too.
    pub fn to_json(&self) -> String {
        String::from_utf8_lossy(&to_json(&self.0)).into_owned()
    }
}

/// Why an input was refused. It displays as a sentence that says where to look.
#[derive(Debug)]
pub struct Error(crate::error::Error);

impl Error {
    /// The HTTP API's code for the error, such as `row-length`.
    pub fn code(&self) -> String {
        self.0.code.name()
    }

    /// The sentence that the error displays as, in the given language.
    pub fn message(&self, lang: Lang) -> String {
        self.0.message().get(lang).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
