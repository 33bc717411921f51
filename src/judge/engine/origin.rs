//! Where an input of a test comes from.
//!
//! A *seeded* input is a case of the suite or a random case. Its [`Origin`] and the test's seed are
//! enough to make it again, so the state need not carry its text, and a report can give the
//! `gridjudge generate` command for it.

use serde::{Deserialize, Serialize};

use crate::grid::Size;
use crate::input::Input;
use crate::puzzles::random::{MAX_SEED, Random};
use crate::puzzles::{Pattern, Puzzle};

/// Most random cases have no longer side than this, so that a failure is easy to read.
const USUAL_MAX_SIDE: usize = 9;
/// The share of random cases, in percent, that keep to [`USUAL_MAX_SIDE`].
const USUAL_PERCENT: usize = 75;
/// No random case has a longer side than this.
const MAX_SIDE: usize = 40;
/// The share of drawn grids, in percent, that is set aside for the plain pattern `random`.
const PLAIN_PATTERN_PERCENT: usize = 40;

/// Where an input comes from. The first three are *cases*, and the others are derived from a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// The client's own case with this index.
    Own(u16),
    /// The suite's case with this index.
    Suite(u16),
    /// The random case with this number.
    Random(u16),
    /// The counterexample once more, to see whether the program's output varies.
    Repeat,
    /// A simpler version of the counterexample.
    Shrunk,
    /// An input of the puzzle's simple kind with this index.
    Simple(u8),
    /// An input that is like the failures, but lacks the fact with this index, if there is one.
    Probe(Option<u8>),
}

/// How a seeded input is known outside a test.
pub struct Recipe {
    /// The id of the case or of its pattern.
    pub name: &'static str,
    /// The flags with which `gridjudge generate` makes it again.
    pub flags: String,
}

/// What one random case is drawn from.
struct RandomCase {
    pattern: &'static Pattern,
    seed: u64,
    size: Size,
}

impl Origin {
    /// Whether the input counts among the cases that a program passed.
    pub fn is_case(self) -> bool {
        matches!(self, Self::Own(_)) || self.is_seeded()
    }

    pub fn is_seeded(self) -> bool {
        matches!(self, Self::Suite(_) | Self::Random(_))
    }

    /// Makes the input again, if it is seeded.
    pub fn rebuild(self, puzzle: &Puzzle, seed: u64) -> Option<Input> {
        match self {
            Self::Suite(index) => Some(puzzle.build(puzzle.suite().get(usize::from(index))?, seed)),
            Self::Random(number) => {
                let case = RandomCase::new(puzzle, seed, number);
                Some(puzzle.generate(case.pattern, case.seed, case.size))
            }
            _ => None,
        }
    }

    /// Says how a user can make the input again, if it is seeded.
    pub fn recipe(self, puzzle: &'static Puzzle, seed: u64) -> Option<Recipe> {
        match self {
            Self::Suite(index) => {
                let name = &puzzle.suite().get(usize::from(index))?.id;
                let flags = format!("--case {name} --seed {seed}");
                Some(Recipe { name, flags })
            }
            Self::Random(number) => {
                let RandomCase {
                    pattern,
                    seed,
                    size,
                } = RandomCase::new(puzzle, seed, number);
                let Size { rows, cols } = size;
                let name = pattern.id;
                let flags = format!("--pattern {name} --seed {seed} --rows {rows} --cols {cols}");
                Some(Recipe { name, flags })
            }
            _ => None,
        }
    }
}

impl RandomCase {
    fn new(puzzle: &Puzzle, test_seed: u64, number: u16) -> Self {
        let mut random = Random::new(test_seed, &format!("test-{number}"));
        let pattern = any_pattern(puzzle, &mut random);
        let max_side = if random.chance(USUAL_PERCENT) {
            USUAL_MAX_SIDE
        } else {
            MAX_SIDE
        };
        Self {
            pattern,
            seed: (test_seed + u64::from(number)) & MAX_SEED,
            size: any_size(puzzle, max_side, &mut random),
        }
    }
}

/// Picks one of the puzzle's patterns, and the plain one more often than the others.
pub fn any_pattern(puzzle: &Puzzle, random: &mut Random) -> &'static Pattern {
    if random.chance(PLAIN_PATTERN_PERCENT) {
        &puzzle.patterns[0]
    } else {
        random.pick(puzzle.patterns)
    }
}

/// Picks a size within the contest limits that has no longer side than `max_side`.
pub fn any_size(puzzle: &Puzzle, max_side: usize, random: &mut Random) -> Size {
    let format = &puzzle.format;
    let shortest = *format.contest.side.start();
    let longest = max_side.clamp(shortest, *format.contest.side.end());
    let step = format.side_step();
    let mut any_side = || shortest + step * random.below((longest - shortest) / step + 1);
    let rows = any_side();
    let cols = if format.is_square() { rows } else { any_side() };
    Size::new(rows, cols)
}
