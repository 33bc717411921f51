//! The *parts* of a solution, such as falling or turning, and the cases that test one part each.
//!
//! A suite's case uses nearly all of a program, so one small mistake fails half of the suite. A part's
//! cases need that part, and depend as little as possible on the others. Some words:
//!
//! - A *slip* is one mistake in an otherwise right program, whether it is a known or an unlisted one.
//! - An *omission* is a program that leaves a part out.
//! - Either of them *shows* on a grid if it changes the answer.
//!
//! Out of many small grids, a part takes those on which all its omissions show, many of its slips do, and
//! few slips of other parts do. No case has the answer 0.

use std::ops::Range;

use super::{Puzzle, Rulebook, Step};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Text;
use crate::input::Input;
use crate::work::Cancel;

const CASES_PER_PART: usize = 10;
/// The part for large inputs has this many cases.
pub const LARGE_CASES_OF_PART: usize = 4;
/// The cases are chosen from this many grids of each pattern at each size up to [`MAX_SIDE`].
const GRIDS_PER_PATTERN: u64 = 60;
const MAX_SIDE: usize = 7;

/// A puzzle that names no parts has this one.
pub(super) const SMALL_INPUTS: Part = Part {
    id: "small",
    title: Text("small inputs", "작은 입력"),
    ..Part::PLAIN
};

/// Every puzzle has this part, whose cases have the largest size.
pub(super) const LARGE_INPUTS: Part = Part {
    id: "large",
    title: Text("large inputs", "큰 입력"),
    step: Step::Capacity,
    ..Part::PLAIN
};

/// Lists some counts about the right game on a grid. Every wrong formula for the points that a learner
/// is likely to write gives a weighted sum of them, with the same weights on every grid.
pub type PointTerms = fn(&Grid, &Cancel) -> Result<Vec<u64>>;

/// One part of a solution.
pub struct Part {
    /// The name of the part's column.
    pub id: &'static str,
    pub title: Text,
    /// The unlisted mistakes of this step lie in the part.
    pub step: Step,
    /// The ids of the known mistakes that lie in it.
    pub(super) mistakes: &'static [&'static str],
    pub omissions: &'static [&'static dyn Rulebook],
    /// Only the part that scores has this.
    pub point_terms: Option<PointTerms>,
}

impl Part {
    /// The values of the fields that a part may leave out.
    pub(super) const PLAIN: Self = Self {
        id: "",
        title: Text("", ""),
        step: Step::Scoring,
        mistakes: &[],
        omissions: &[],
        point_terms: None,
    };
}

/// A part, and the inputs that test it.
pub struct PartCases {
    pub part: &'static Part,
    pub inputs: Vec<Input>,
}

/// A grid that may become a case.
struct Candidate {
    input: Input,
    answer: u64,
    /// For each part, and each of its slips, whether that slip shows.
    shown_slips: Vec<Vec<bool>>,
}

impl Candidate {
    /// The slips that show in the other parts, less those that show in the part with this index.
    fn impurity(&self, index: usize) -> isize {
        let count = |slips: &Vec<bool>| slips.iter().filter(|&&shows| shows).count() as isize;
        self.shown_slips.iter().map(count).sum::<isize>() - 2 * count(&self.shown_slips[index])
    }
}

impl Puzzle {
    /// The rules of each slip that lies in a part.
    pub fn slips_in(&self, part: &Part) -> Vec<&'static dyn Rulebook> {
        let known = part.mistakes.iter().filter_map(|id| self.mistake(id));
        let unlisted = self
            .unlisted
            .iter()
            .filter(|mistake| mistake.steps[0] == part.step);
        let known = known.map(|mistake| mistake.rules);
        known.chain(unlisted.map(|mistake| mistake.rules)).collect()
    }

    /// Chooses the cases of each part. They are the same in every run, whatever the seed.
    pub fn part_cases(&self) -> Result<Vec<PartCases>> {
        let sides = &self.format.contest.side;
        let mut candidates = Vec::new();
        let longest = MAX_SIDE.clamp(*sides.start(), *sides.end());
        for side in (*sides.start()..=longest).step_by(self.format.side_step()) {
            for input in self.drawn_squares(side, 0..GRIDS_PER_PATTERN) {
                candidates.push(self.candidate(input)?);
            }
        }
        let mut all = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let inputs = if part.id == LARGE_INPUTS.id {
                (0..GRIDS_PER_PATTERN)
                    .flat_map(|seed| self.drawn_squares(*sides.end(), seed..seed + 1))
                    .take(LARGE_CASES_OF_PART)
                    .collect()
            } else {
                choose_for_part(&candidates, part, index)?
            };
            all.push(PartCases { part, inputs });
        }
        Ok(all)
    }

    /// Draws a grid of each pattern from each seed, and keeps those that the contest allows and that score.
    fn drawn_squares(&self, side: usize, seeds: Range<u64>) -> impl Iterator<Item = Input> {
        let recipes = self
            .patterns
            .iter()
            .flat_map(move |pattern| seeds.clone().map(move |seed| (pattern, seed)));
        let inputs =
            recipes.map(move |(pattern, seed)| self.generate(pattern, seed, Size::square(side)));
        inputs.filter(|input| {
            let scores = self
                .score(&input.grid, &Cancel::default())
                .is_ok_and(|answer| answer > 0);
            scores && self.format.contest_breach(input).is_none()
        })
    }

    fn candidate(&self, input: Input) -> Result<Candidate> {
        let answer = self.score(&input.grid, &Cancel::default())?;
        let shown_in = |part| shown(&self.slips_in(part), &input.grid, answer);
        Ok(Candidate {
            shown_slips: self.parts.iter().map(shown_in).collect::<Result<_>>()?,
            answer,
            input,
        })
    }
}

/// For each of some wrong rules, whether it shows on a grid.
fn shown(rules: &[&dyn Rulebook], grid: &Grid, answer: u64) -> Result<Vec<bool>> {
    let shows = |rules: &&dyn Rulebook| Ok(rules.score(grid, &Cancel::default())? != answer);
    rules.iter().map(shows).collect()
}

/// Takes a grid for each of a part's slips in turn, until the part has its cases. Each has an answer of its
/// own, so that a program which prints one number passes one case at most. A part with no slips takes
/// grids of every size.
fn choose_for_part(candidates: &[Candidate], part: &Part, index: usize) -> Result<Vec<Input>> {
    let mut suitable = Vec::new();
    for candidate in candidates {
        if !shown(part.omissions, &candidate.input.grid, candidate.answer)?.contains(&false) {
            suitable.push(candidate);
        }
    }
    suitable.sort_by_key(|candidate| candidate.impurity(index));

    let slip_count = candidates[0].shown_slips[index].len();
    let mut inputs = Vec::new();
    for turn in 0..CASES_PER_PART {
        let shows = |candidate: &&Candidate| candidate.shown_slips[index][turn % slip_count];
        let place = match slip_count {
            0 => suitable.len() * turn / CASES_PER_PART,
            _ => suitable.iter().position(shows).unwrap_or(0),
        };
        let Some(&chosen) = suitable.get(place) else {
            break;
        };
        inputs.push(chosen.input.clone());
        suitable.retain(|candidate| candidate.answer != chosen.answer);
    }
    Ok(inputs)
}
