//! Two more ways, besides facts, in which a puzzle helps the test engine to explain a failure.
//!
//! A fact describes the inputs on which a program fails. That says little about a program which
//! fails on nearly all of them, or whose loop merely ends at the wrong time. A [`Symptom`] looks at
//! the wrong numbers instead, and a [`SimpleKind`] tries inputs that need only a part of the
//! program. Each puzzle lists its own in its `clues.rs`.

use super::Step;
use super::random::Random;
use crate::error::Result;
use crate::grid::Grid;
use crate::i18n::Text;
use crate::work::Cancel;

/// A way in which a wrong answer can be related to the right game.
pub struct Symptom {
    pub id: &'static str,
    /// Where the learner should look if every wrong answer has the symptom.
    pub steps: &'static [Step],
    /// The symptom in words, which follow "each of its wrong answers is".
    pub what: Text,
    /// Lists the scores that have the symptom, for one grid.
    pub wrong_scores: fn(&Grid, &Cancel) -> Result<Vec<u64>>,
}

/// A kind of input on which most steps of a solution have nothing to do.
pub struct SimpleKind {
    pub id: &'static str,
    /// The steps that such an input needs, and that no simpler kind needs.
    pub steps: &'static [Step],
    /// The kind in words. The English follows "even when", and the Korean comes before "때도".
    pub when: Text,
    /// Draws a small grid of this kind.
    pub draw: fn(&mut Random) -> Grid,
}
