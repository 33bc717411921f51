//! An input that waits to be run, and where it comes from.

use serde::{Deserialize, Serialize};

use crate::grid::Size;
use crate::input::Input;
use crate::puzzles::random::{MAX_SEED, Random};
use crate::puzzles::{Pattern, Puzzle};

#[derive(Serialize, Deserialize)]
pub struct QueuedInput {
    pub id: u16,
    pub origin: Origin,
    pub size: Size,
    /// None for a suite case, which is built when it is needed.
    pub text: Option<String>,
}

impl QueuedInput {
    pub fn cells(&self) -> usize {
        self.size.cells()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Own(u16),
    Suite(u16),
    Random(u16),
    /// A failing input once more.
    Repeat,
    Shrunk,
    /// Built to fail, though it lacks the fact with this index.
    Probe(Option<u8>),
}

/// How a seeded case is known outside a test.
pub struct Recipe {
    /// The id of the case or of its pattern.
    pub name: &'static str,
    /// The flags with which `gridjudge generate` rebuilds it.
    pub flags: String,
}

impl Origin {
    /// Whether it counts among the cases passed. The others are derived from a failure.
    pub fn is_case(self) -> bool {
        matches!(self, Self::Own(_) | Self::Suite(_) | Self::Random(_))
    }

    pub fn rebuild(self, puzzle: &Puzzle, seed: u64) -> Option<Input> {
        match self {
            Self::Suite(index) => Some(puzzle.build(puzzle.suite.get(usize::from(index))?, seed)),
            Self::Random(number) => {
                let (pattern, seed, size) = random_case(puzzle, seed, number);
                Some(puzzle.generate(pattern, seed, size))
            }
            _ => None,
        }
    }

    pub fn recipe(self, puzzle: &'static Puzzle, seed: u64) -> Option<Recipe> {
        match self {
            Self::Suite(index) => {
                let case = puzzle.suite.get(usize::from(index))?;
                Some(Recipe {
                    name: &case.id,
                    flags: format!("--case {} --seed {seed}", case.id),
                })
            }
            Self::Random(number) => {
                let (&Pattern { id, .. }, seed, Size { rows, cols }) =
                    random_case(puzzle, seed, number);
                Some(Recipe {
                    name: id,
                    flags: format!("--pattern {id} --seed {seed} --rows {rows} --cols {cols}"),
                })
            }
            _ => None,
        }
    }
}

fn random_case(puzzle: &Puzzle, seed: u64, number: u16) -> (&'static Pattern, u64, Size) {
    let mut random = Random::new(seed, &format!("test-{number}"));
    let pattern = any_pattern(puzzle, &mut random);
    // Mostly small, where a failure is easy to read.
    let max_side = if random.chance(75) { 9 } else { 40 };
    (
        pattern,
        (seed + u64::from(number)) & MAX_SEED,
        any_size(puzzle, max_side, &mut random),
    )
}

pub fn any_pattern(puzzle: &Puzzle, random: &mut Random) -> &'static Pattern {
    &puzzle.patterns[if random.chance(40) {
        0
    } else {
        random.below(puzzle.patterns.len())
    }]
}

/// Within the contest limits.
pub fn any_size(puzzle: &Puzzle, max_side: usize, random: &mut Random) -> Size {
    let (sides, step) = (&puzzle.format.contest.side, puzzle.format.side_step());
    let (least, most) = (*sides.start(), max_side.clamp(*sides.start(), *sides.end()));
    let mut side = || least + step * random.below((most - least) / step + 1);
    let rows = side();
    Size::new(
        rows,
        if puzzle.format.is_square() {
            rows
        } else {
            side()
        },
    )
}
