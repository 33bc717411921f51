//! The *parts* of a solution, such as falling or turning, and the cases that test one part each.
//!
//! A suite's case uses nearly all of a program, so one small mistake fails half of the suite. A part's
//! cases are chosen to depend on that part, and as little as possible on the others. Each part lists some
//! *faults*, which here means wrong rules. A fault *shows* on a grid if it changes the answer. Out of many
//! small grids, a part takes those on which its own faults show, and the fewest faults of other parts do.
//!
//! Every puzzle also gets the part "large inputs", after its own. No case has the answer 0, so a program
//! that does nothing passes none.

use super::{Puzzle, Rulebook};
use crate::error::Result;
use crate::grid::Size;
use crate::i18n::Text;
use crate::input::Input;
use crate::work::Cancel;

const CASES_PER_PART: usize = 10;
const LARGE_CASES: usize = 4;
/// The cases are chosen from this many grids of each pattern at each size up to [`MAX_SIDE`].
const GRIDS_PER_PATTERN: u64 = 60;
const MAX_SIDE: usize = 7;
/// Playing every fault on a larger grid than this would take seconds. Such grids are taken in the
/// order of their patterns.
const MAX_PLAYED_CELLS: usize = 900;

static LARGE_INPUTS: Part = Part {
    id: "large",
    title: Text("large inputs", "큰 입력"),
    mistakes: &[],
    more_faults: &[],
};

/// One part of a solution.
pub struct Part {
    /// The name of the part's column.
    pub id: &'static str,
    pub title: Text,
    /// The ids of the known mistakes that lie in this part.
    pub(super) mistakes: &'static [&'static str],
    /// Further ways to get the part wrong, such as leaving it out.
    pub(super) more_faults: &'static [&'static dyn Rulebook],
}

/// A part, and the inputs that test it.
pub struct PartCases {
    pub part: &'static Part,
    pub inputs: Vec<Input>,
}

/// A grid that may become a case.
struct Candidate {
    input: Input,
    /// For each part, and each of its faults, whether that fault changes the answer.
    shown_faults: Vec<Vec<bool>>,
}

impl Candidate {
    /// The number of faults that show, in all parts but the one with the index `except`.
    fn other_faults(&self, except: Option<usize>) -> usize {
        let parts = self.shown_faults.iter().enumerate();
        let others = parts.filter(|&(index, _)| Some(index) != except);
        others
            .flat_map(|(_, faults)| faults)
            .filter(|&&shows| shows)
            .count()
    }
}

impl Puzzle {
    /// Chooses the cases of each part. They are the same in every run, whatever the seed.
    pub fn part_cases(&'static self) -> Result<Vec<PartCases>> {
        let sides = &self.format.contest.side;
        let small_sides = (*sides.start()..=MAX_SIDE).step_by(self.format.side_step());
        let mut small = Vec::new();
        for side in small_sides {
            small.extend(self.candidates(side, GRIDS_PER_PATTERN)?);
        }
        let mut all = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let inputs = choose_for_part(&small, index);
            all.push(PartCases { part, inputs });
        }

        let mut large = self.candidates(*sides.end(), 1)?;
        large.sort_by_key(|candidate| candidate.other_faults(None));
        let inputs = large.into_iter().map(|candidate| candidate.input);
        all.push(PartCases {
            part: &LARGE_INPUTS,
            inputs: inputs.take(LARGE_CASES).collect(),
        });
        Ok(all)
    }

    /// Draws `count` square grids of each pattern, and sees which faults show on each.
    fn candidates(&self, side: usize, count: u64) -> Result<Vec<Candidate>> {
        let cancel = Cancel::default();
        let size = Size::square(side);
        let played_parts = if size.cells() <= MAX_PLAYED_CELLS {
            self.parts
        } else {
            &[]
        };
        let mut candidates = Vec::new();
        for pattern in self.patterns {
            for seed in 0..count {
                let input = self.generate(pattern, seed, size);
                let answer = self.score(&input.grid, &cancel)?;
                if answer == 0 || self.format.contest_breach(&input).is_some() {
                    continue;
                }
                let mut shown_faults = Vec::new();
                for part in played_parts {
                    let known = part.mistakes.iter().filter_map(|id| self.mistake(id));
                    let faults = known
                        .map(|mistake| mistake.rules)
                        .chain(part.more_faults.iter().copied());
                    let shows =
                        faults.map(|rules| Ok(rules.score(&input.grid, &cancel)? != answer));
                    shown_faults.push(shows.collect::<Result<_>>()?);
                }
                candidates.push(Candidate {
                    input,
                    shown_faults,
                });
            }
        }
        Ok(candidates)
    }
}

/// Takes a grid for each of a part's faults in turn, until the part has its cases. Each is the *purest*
/// new grid on which that fault shows: the one on which the fewest faults of other parts do.
fn choose_for_part(candidates: &[Candidate], part: usize) -> Vec<Input> {
    let mut purest_first = Vec::from_iter(candidates);
    purest_first.sort_by_key(|candidate| candidate.other_faults(Some(part)));
    let fault_count = candidates[0].shown_faults[part].len();
    let mut chosen: Vec<Input> = Vec::new();
    for fault in (0..fault_count).cycle().take(CASES_PER_PART) {
        let is_new = |input: &Input| chosen.iter().all(|other| other.grid != input.grid);
        let mut showing = purest_first
            .iter()
            .filter(|candidate| candidate.shown_faults[part][fault]);
        let found = showing.find(|candidate| is_new(&candidate.input));
        chosen.extend(found.map(|candidate| candidate.input.clone()));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::test_support::{puzzle, score_by};
    use crate::puzzles::{PUZZLES, Step};

    fn passed(puzzle: &Puzzle, rules: &dyn Rulebook, cases: &PartCases) -> usize {
        let is_right =
            |input: &&Input| score_by(rules, &input.grid) == score_by(puzzle.literal, &input.grid);
        cases.inputs.iter().filter(is_right).count()
    }

    #[test]
    fn each_part_has_its_cases_and_they_catch_its_known_mistakes() {
        for puzzle in PUZZLES {
            for cases in &puzzle.part_cases().unwrap()[..puzzle.parts.len()] {
                assert_eq!(cases.inputs.len(), CASES_PER_PART, "{}", cases.part.id);
                for id in cases.part.mistakes {
                    let rules = puzzle.mistake(id).unwrap().rules;
                    assert!(passed(puzzle, rules, cases) < CASES_PER_PART, "{id}");
                }
            }
        }
    }

    /// The unlisted mistakes play no role in choosing the cases. `--nocapture` shows the figures.
    #[test]
    fn an_unlisted_mistake_of_21609_costs_marks_mostly_in_its_own_part() {
        let puzzle = puzzle("21609");
        let all_cases = puzzle.part_cases().unwrap();
        let steps = [Step::Grouping, Step::Ranking, Step::Falling, Step::Turning];
        let mut lost_in_own_part = Vec::new();
        let mut lost_in_others = Vec::new();
        let mistakes = puzzle.fixture().unlisted.iter();
        for unlisted in mistakes.filter(|unlisted| steps.contains(&unlisted.steps[0])) {
            for (step, cases) in std::iter::zip(steps, &all_cases) {
                let lost = CASES_PER_PART - passed(puzzle, unlisted.rules, cases);
                if unlisted.steps.contains(&step) {
                    lost_in_own_part.push(lost);
                } else {
                    lost_in_others.push(lost);
                }
            }
        }
        let mean = |lost: &[usize]| lost.iter().sum::<usize>() as f64 / lost.len() as f64;
        let own = mean(&lost_in_own_part);
        let others = mean(&lost_in_others);
        println!(
            "of 10 cases, lost in the own part: {own:.1} {lost_in_own_part:?}, in another: {others:.1}"
        );
        assert!(own > 3.0 * others);
    }
}
