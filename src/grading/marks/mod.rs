//! Turns what a program printed on the parts' cases into a mark.
//!
//! Each part is worth some points, and gives the share of them that its cases have earned. The verdict
//! `AC` is worth the remaining points. The sum is rounded down.

use serde::Serialize;

use super::slip::{Printed, Slip};
use crate::error::{Result, quote};
use crate::i18n::{Lang, Message, Text, message};
use crate::judge::diagnosis::MAX_REPLAYED_CELLS;
use crate::puzzles::{Part, PartCases, Puzzle};
use crate::work::Cancel;

const FULL_MARK: f64 = 100.0;
/// By default the verdict `AC` is worth this much, and the parts share the rest evenly.
const USUAL_AC_POINTS: f64 = 10.0;
/// The name of the verdict's weight in `--weights`.
const AC: &str = "ac";
/// A sum that should be whole can come out this much lower.
const ROUNDING_ERROR: f64 = 1e-9;

/// The points that each part and the verdict are worth. They add up to 100.
pub struct Weights {
    /// In the order of the puzzle's parts.
    of_parts: Vec<f64>,
    of_ac: f64,
}

/// How many cases of one part count for a program.
#[derive(Serialize)]
pub struct PartResult {
    pub part: &'static str,
    #[serde(skip)]
    pub title: Text,
    pub passed: usize,
    pub total: usize,
}

/// The results of all parts.
pub struct PartResults {
    pub parts: Vec<PartResult>,
    /// The part that holds the program's only slip, if that is known.
    pub part_with_slip: Option<&'static Part>,
}

impl PartResults {
    /// `numbers` has what the program printed for each case of each part in turn, and may end early.
    /// `more_numbers` are from other inputs, and help to tell which slip it has.
    pub fn of(
        puzzle: &Puzzle,
        all_cases: &[PartCases],
        numbers: &[Option<u64>],
        more_numbers: &[Printed],
    ) -> Result<Self> {
        let mut numbers = numbers.iter();
        let printed_in = |cases: &'_ PartCases| {
            let with_numbers = cases.inputs.iter().zip(&mut numbers);
            Vec::from_iter(
                with_numbers.filter_map(|(input, &number)| Some((input.grid.clone(), number?))),
            )
        };
        let printed_by_part = Vec::from_iter(all_cases.iter().map(printed_in));
        let on_parts = printed_by_part
            .iter()
            .flatten()
            .map(|(grid, number)| (grid, *number));
        let replayable = on_parts.filter(|(grid, _)| grid.cells().len() <= MAX_REPLAYED_CELLS);
        let slip = Slip::find(
            puzzle,
            &Vec::from_iter(replayable.chain(more_numbers.iter().copied())),
        )?;

        let mut parts = Vec::new();
        for (PartCases { part, inputs }, printed) in all_cases.iter().zip(&printed_by_part) {
            let slip_elsewhere = slip.as_ref().filter(|slip| slip.part.id != part.id);
            let mut passed = 0;
            for (grid, number) in printed {
                let is_right = *number == puzzle.score(grid, &Cancel::default())?;
                let is_excused =
                    || slip_elsewhere.map_or(Ok(false), |slip| slip.gives((grid, *number)));
                passed += usize::from(is_right || is_excused()?);
            }
            parts.push(PartResult {
                part: part.id,
                title: part.title,
                passed,
                total: inputs.len(),
            });
        }
        let part_with_slip = slip.map(|slip| slip.part);
        Ok(Self {
            parts,
            part_with_slip,
        })
    }
}

impl Weights {
    /// `changes` are those of `--weights`. The weights are then scaled, so that they add up to 100.
    pub fn new(puzzle: &Puzzle, changes: &[(String, f64)]) -> Result<Self, Message> {
        let names = Vec::from_iter(puzzle.parts.iter().map(|part| part.id).chain([AC]));
        let part_count = puzzle.parts.len();
        let mut weights = vec![(FULL_MARK - USUAL_AC_POINTS) / part_count as f64; part_count];
        weights.push(USUAL_AC_POINTS);
        for (name, weight) in changes {
            let place = names
                .iter()
                .position(|known| known.eq_ignore_ascii_case(name));
            weights[place.ok_or_else(|| unknown_weight(name, &names))?] = *weight;
        }
        let sum: f64 = weights.iter().sum();
        if sum == 0.0 {
            return Err(message!(
                "--weights: some weight must be above 0",
                "--weights: 0보다 큰 가중치가 하나는 있어야 합니다"
            ));
        }
        let points = |weight: &f64| FULL_MARK * weight / sum;
        Ok(Self {
            of_parts: weights[..part_count].iter().map(points).collect(),
            of_ac: points(&weights[part_count]),
        })
    }

    /// Only an accepted program gets the full mark, even if the verdict has no weight.
    pub fn mark(&self, results: &PartResults, is_accepted: bool) -> u8 {
        let of_parts: f64 = self.of_parts.iter().zip(&results.parts).map(earned).sum();
        let sum = if is_accepted {
            of_parts + self.of_ac
        } else {
            of_parts.min(FULL_MARK - 1.0)
        };
        (sum + ROUNDING_ERROR) as u8
    }

    /// Shows a student how her mark comes about.
    pub fn explain(&self, results: &PartResults, is_accepted: bool, lang: Lang) -> String {
        let mark = self.mark(results, is_accepted);
        let mut text = lang.pick(
            format!("Mark: {mark} of 100. It is the sum of these lines, rounded down. Only AC can get 100.\n"),
            format!("점수: 100점 중 {mark}점. 아래 항목의 합에서 소수점 아래를 버린 값이며, AC만 100점을 받을 수 있습니다.\n"),
        );
        for (points, part) in self.of_parts.iter().zip(&results.parts) {
            let PartResult {
                title,
                passed,
                total,
                ..
            } = part;
            let earned = earned((points, part));
            text += &format!(
                "  {}: {passed}/{total} × {points:.1} = {earned:.1}\n",
                title.get(lang)
            );
        }
        let (count, points) = (u8::from(is_accepted), self.of_ac);
        text + &format!(
            "  AC: {count}/1 × {points:.1} = {:.1}\n",
            f64::from(count) * points
        )
    }
}

fn earned((points, part): (&f64, &PartResult)) -> f64 {
    points * part.passed as f64 / part.total as f64
}

fn unknown_weight(name: &str, known: &[&str]) -> Message {
    let (name, known) = (quote(name), known.join(", "));
    message!(
        "--weights: there is no {name}; choose from {known}",
        "--weights: 없는 이름입니다: {name}. {known} 중에서 고르세요"
    )
}

#[cfg(test)]
mod tests;
