//! Finds the one slip that explains the numbers that a program has printed for small grids.
//!
//! A wrong formula for the points fails the cases of every part. But if one slip gives each number that
//! the program printed, the rest of the program must be right. The cases of the other parts then count
//! wherever it printed what the slip gives.

use crate::error::Result;
use crate::grid::Grid;
use crate::puzzles::{Part, PointTerms, Puzzle, Rulebook};
use crate::work::Cancel;

/// With fewer numbers than this, a slip could fit by chance.
const MIN_NUMBERS: usize = 30;
/// A formula is taken from some numbers, and must then foretell this many wrong ones.
const MIN_FORETOLD: usize = 10;
/// The equations of a formula are solved modulo this prime, so that they need no fractions.
const PRIME: u128 = (1 << 61) - 1;

/// The number that a program printed for a grid.
pub type Printed<'a> = (&'a Grid, u64);

/// A slip that fits a program, and the part that it lies in.
pub struct Slip {
    pub part: &'static Part,
    kind: SlipKind,
}

enum SlipKind {
    Rules(&'static dyn Rulebook),
    Formula(Formula),
}

impl Slip {
    /// Returns a slip that gives all these numbers. There is none if the numbers are too few or all
    /// right, or if slips of several parts fit.
    pub fn find(puzzle: &Puzzle, numbers: &[Printed]) -> Result<Option<Self>> {
        if numbers.len() < MIN_NUMBERS || all_come_from(puzzle.literal, numbers)? {
            return Ok(None);
        }
        let mut fitting = Vec::new();
        for part in puzzle.parts {
            fitting
                .extend(SlipKind::find_in(puzzle, part, numbers)?.map(|kind| Self { part, kind }));
        }
        Ok(fitting.pop().filter(|_| fitting.is_empty()))
    }

    pub fn gives(&self, printed: Printed) -> Result<bool> {
        match &self.kind {
            SlipKind::Rules(rules) => all_come_from(*rules, &[printed]),
            SlipKind::Formula(formula) => Ok(first_place(&formula.reduce(printed)?).is_none()),
        }
    }
}

impl SlipKind {
    fn find_in(puzzle: &Puzzle, part: &Part, numbers: &[Printed]) -> Result<Option<Self>> {
        for rules in puzzle
            .slips_in(part)
            .into_iter()
            .chain(part.omissions.iter().copied())
        {
            if all_come_from(rules, numbers)? {
                return Ok(Some(Self::Rules(rules)));
            }
        }
        let Some(terms) = part.point_terms else {
            return Ok(None);
        };
        Ok(Formula::find(puzzle, terms, numbers)?.map(Self::Formula))
    }
}

fn all_come_from(rules: &dyn Rulebook, numbers: &[Printed]) -> Result<bool> {
    for &(grid, number) in numbers {
        if rules.score(grid, &Cancel::default())? != number {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What is known of a program's formula for the points. Each printed number gives an equation for the
/// weights of the terms, and Gaussian elimination shows whether some weights satisfy them all.
struct Formula {
    terms: PointTerms,
    /// Each has a 0 in the places of the earlier ones' first terms.
    equations: Vec<Equation>,
}

/// The terms of a grid, and last the number that was printed for it.
type Equation = Vec<u128>;

impl Formula {
    fn find(puzzle: &Puzzle, terms: PointTerms, numbers: &[Printed]) -> Result<Option<Self>> {
        let mut formula = Self {
            terms,
            equations: Vec::new(),
        };
        let mut foretold = 0;
        for &(grid, number) in numbers {
            let is_wrong = number != puzzle.score(grid, &Cancel::default())?;
            let equation = formula.reduce((grid, number))?;
            // A wrong 0 rules a formula out, or weights of 0 would fit a program that does nothing.
            if is_contradiction(&equation) || (is_wrong && number == 0) {
                return Ok(None);
            } else if first_place(&equation).is_some() {
                formula.equations.push(equation);
            } else if is_wrong {
                foretold += 1;
            }
        }
        Ok((foretold >= MIN_FORETOLD).then_some(formula))
    }

    /// The equation for a printed number, less all that follows from the earlier ones.
    fn reduce(&self, (grid, number): Printed) -> Result<Equation> {
        let values = (self.terms)(grid, &Cancel::default())?
            .into_iter()
            .chain([number]);
        let mut equation = Equation::from_iter(values.map(|value| u128::from(value) % PRIME));
        for earlier in &self.equations {
            let place = first_place(earlier).expect("no empty equation is kept");
            let (own_factor, earlier_factor) = (earlier[place], PRIME - equation[place]);
            for (value, earlier_value) in equation.iter_mut().zip(earlier) {
                *value = (*value * own_factor + earlier_value * earlier_factor) % PRIME;
            }
        }
        Ok(equation)
    }
}

fn first_place(equation: &Equation) -> Option<usize> {
    equation.iter().position(|&value| value != 0)
}

/// Whether an equation says that 0 is some other number.
fn is_contradiction(equation: &Equation) -> bool {
    first_place(equation) == Some(equation.len() - 1)
}
