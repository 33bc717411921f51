//! Tests that the marks put programs in the right order. Wrong rules stand in for the programs.

use std::sync::LazyLock;

use super::*;
use crate::grid::Grid;
use crate::puzzles::test_support::{score_by, suite_grids};
use crate::puzzles::{PUZZLES, Rulebook};

static CASES: LazyLock<Vec<Vec<PartCases>>> = LazyLock::new(|| {
    PUZZLES
        .iter()
        .map(|puzzle| puzzle.part_cases().unwrap())
        .collect()
});

/// What is needed to mark any program for one puzzle.
struct Marker {
    puzzle: &'static Puzzle,
    cases: &'static [PartCases],
    suite: Vec<Grid>,
}

fn markers() -> impl Iterator<Item = Marker> {
    PUZZLES
        .iter()
        .zip(CASES.iter())
        .map(|(&puzzle, cases)| Marker {
            puzzle,
            cases,
            suite: suite_grids(puzzle, 0, MAX_REPLAYED_CELLS),
        })
}

impl Marker {
    fn results(&self, program: impl Fn(&Grid) -> u64) -> PartResults {
        let inputs = self.cases.iter().flat_map(|cases| &cases.inputs);
        let numbers = Vec::from_iter(inputs.map(|input| Some(program(&input.grid))));
        let on_suite = Vec::from_iter(self.suite.iter().map(|grid| (grid, program(grid))));
        PartResults::of(self.puzzle, self.cases, &numbers, &on_suite).unwrap()
    }

    fn results_of(&self, rules: &dyn Rulebook) -> PartResults {
        self.results(|grid| score_by(rules, grid))
    }

    fn mark(&self, results: &PartResults) -> u8 {
        Weights::new(self.puzzle, &[]).unwrap().mark(results, false)
    }

    /// The most that a program can get if two parts give it nothing.
    fn best_mark_without_two_parts(&self) -> u8 {
        let parts = self.puzzle.parts.len();
        (90 * (parts - 2) / parts) as u8
    }
}

#[test]
fn a_program_that_leaves_a_part_out_gets_nothing_for_it() {
    for marker in markers() {
        for (index, cases) in marker.cases.iter().enumerate() {
            let usual_count = if cases.part.id == "large" { 4 } else { 10 };
            assert_eq!(cases.inputs.len(), usual_count, "{}", cases.part.id);
            for &omission in cases.part.omissions {
                assert_eq!(
                    marker.results_of(omission).parts[index].passed,
                    0,
                    "{}",
                    cases.part.id
                );
            }
        }
    }
}

#[test]
fn one_slip_costs_only_its_own_part_and_is_ahead_of_two_omissions() {
    for marker in markers() {
        for part in marker.puzzle.parts {
            for (number, rules) in marker.puzzle.slips_in(part).into_iter().enumerate() {
                let name = format!("slip {number} of {} in {}", part.id, marker.puzzle.id);
                let results = marker.results_of(rules);
                let mark = marker.mark(&results);
                assert!(
                    (marker.best_mark_without_two_parts() + 1..100).contains(&mark),
                    "{name}: {mark}"
                );
                assert!(
                    results
                        .part_with_slip
                        .is_none_or(|blamed| blamed.id == part.id),
                    "{name}"
                );
                let mut others = results
                    .parts
                    .iter()
                    .filter(|other| ![part.id, "large"].contains(&other.part));
                assert!(others.all(|other| other.passed == other.total), "{name}");
            }
        }
    }
}

/// A program that plays only one round may have no code for falling or turning, so it has no slip.
#[test]
fn every_other_mistake_is_a_slip_in_one_part() {
    for Marker { puzzle, .. } in markers() {
        let slips: usize = puzzle
            .parts
            .iter()
            .map(|part| puzzle.slips_in(part).len())
            .sum();
        let known = puzzle
            .mistakes
            .iter()
            .filter(|mistake| mistake.id != "one-round-only");
        assert_eq!(
            slips,
            known.count() + puzzle.unlisted.len(),
            "{}",
            puzzle.id
        );
    }
}

#[test]
fn a_formula_that_is_on_no_list_is_a_slip_in_scoring() {
    for marker in markers() {
        let Some(terms) = marker.puzzle.parts.iter().find_map(|part| part.point_terms) else {
            continue;
        };
        let odd_weight = |(place, term): (u64, u64)| (place ^ 2 | 1) * term;
        let results = marker.results(|grid| {
            (0..)
                .zip(terms(grid, &Cancel::default()).unwrap())
                .map(odd_weight)
                .sum()
        });
        assert_eq!(results.part_with_slip.unwrap().id, "scoring");
        assert!(marker.mark(&results) > marker.best_mark_without_two_parts());
    }
}

/// This needs answers that are spread widely, so it is asked only of a puzzle that is ready for release.
#[test]
fn a_program_that_prints_one_number_gets_next_to_nothing() {
    for marker in markers().filter(|marker| marker.puzzle.fixture.is_some()) {
        assert_eq!(marker.mark(&marker.results(|_| 0)), 0);
        assert!((1..10).all(|number| marker.mark(&marker.results(|_| number)) <= 6));
    }
}

#[test]
fn only_an_accepted_program_gets_the_full_mark_under_any_weights() {
    for marker in markers() {
        let right = marker.results_of(marker.puzzle.literal);
        for (changes, without_ac) in [
            (vec![], 90),
            (vec![("AC".into(), 0.0)], 99),
            (vec![("ac".into(), 90.0)], 50),
        ] {
            let weights = Weights::new(marker.puzzle, &changes).unwrap();
            assert_eq!(
                (weights.mark(&right, true), weights.mark(&right, false)),
                (100, without_ac)
            );
        }
    }
}
