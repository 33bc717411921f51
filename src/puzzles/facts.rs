//! What can be said of an input, for reports such as "it is wrong only when a tie reaches the
//! anchor".
//!
//! A fact follows from the rules and is measured on the right game. It knows no wrong program.
//! One that nearly every input has, such as "there are two groups", is left out: a fault in any
//! step can need it, so it would point at one by guesswork.

use serde::Serialize;
use utoipa::ToSchema;

use crate::grid::{Grid, Regions};
use crate::i18n::Text;
use crate::puzzles::random::Random;

/// A part of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Grouping,
    Ranking,
    Falling,
    Turning,
    Scoring,
    Joining,
    Capacity,
}

impl Step {
    /// As it follows the word "reread".
    pub fn name(self) -> Text {
        match self {
            Self::Grouping => Text("how you find connected cells", "이어진 칸을 찾는 부분"),
            Self::Ranking => Text("how you rank groups", "그룹의 우선순위를 정하는 부분"),
            Self::Falling => Text("how blocks fall", "중력을 적용하는 부분"),
            Self::Turning => Text("how you rotate", "회전하는 부분"),
            Self::Scoring => Text("how you add up the score", "점수를 계산하는 부분"),
            Self::Joining => Text("how you try each 0", "0을 하나씩 바꿔 보는 부분"),
            Self::Capacity => Text(
                "your array sizes, loop bounds and integer types",
                "배열 크기와 반복 범위, 정수 자료형",
            ),
        }
    }
}

/// A fact, and how far one input has it.
pub struct Fact {
    pub id: &'static str,
    /// Where to look, if a program is wrong only on inputs that have the fact.
    pub steps: &'static [Step],
    /// It follows "only when", and in Korean comes before "때만". A count has `{}` for its threshold.
    pub when: Text,
    /// The lowest threshold that says something about those steps.
    pub telling_from: u32,
    pub value: u32,
}

impl Fact {
    /// A fact that an input either has or does not have.
    pub(super) fn flag(id: &'static str, steps: &'static [Step], holds: bool, when: Text) -> Self {
        Self::count(id, steps, holds.into(), when)
    }

    /// A fact that is a number. The engine finds the threshold that goes into the `{}` of `when`.
    pub(super) fn count(
        id: &'static str,
        steps: &'static [Step],
        value: usize,
        when: Text,
    ) -> Self {
        Self {
            id,
            steps,
            when,
            telling_from: 1,
            value: value as u32,
        }
    }

    /// Keeps reports from naming this count with a threshold below the given one.
    pub(super) fn with_min_threshold(self, threshold: u32) -> Self {
        Self {
            telling_from: threshold,
            ..self
        }
    }
}

/// Changes a grid so that it loses a fact which noise nearly always has.
pub type GridEdit = fn(&mut Random, &Grid) -> Grid;

/// What a flood fill can stumble on in the regions of a grid.
#[derive(Default)]
pub(super) struct RegionFacts {
    pub count: usize,
    pub largest: usize,
    /// A region has two ways from one cell to another.
    pub ring: bool,
    /// A cell cannot be reached from its region's first by going down and right.
    pub late_merge: bool,
    /// Two regions of one value meet at a corner.
    pub diagonal: bool,
}

impl RegionFacts {
    pub fn of(grid: &Grid, Regions { labels, sizes }: &Regions) -> Self {
        let (mut inner_sides, mut tips, mut diagonal) = (0, 0, false);
        for pos in grid.positions().filter(|&pos| labels[pos] != 0) {
            let earlier = grid.neighbours(pos, &[(-1, 0), (0, -1)]);
            let linked = earlier
                .filter(|&other| labels[other] == labels[pos])
                .count();
            inner_sides += linked;
            tips += usize::from(linked == 0);
            diagonal |= (grid.neighbours(pos, &[(-1, -1), (-1, 1)]))
                .any(|other| grid[other] == grid[pos] && labels[other] != labels[pos]);
        }
        Self {
            count: sizes.len(),
            largest: sizes.iter().max().map_or(0, |&size| size as usize),
            // A tree has one side fewer than it has cells.
            ring: inner_sides + sizes.len() > sizes.iter().sum::<u32>() as usize,
            late_merge: tips > sizes.len(),
            diagonal,
        }
    }
}
