//! Seeded inputs: patterns at any size, and the cases of a suite.
//!
//! A pattern or a case id gives the same bytes for a size and a seed in every release. To change
//! one, add another under a new name.

use super::Puzzle;
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Text;
use crate::input::Input;
use crate::puzzles::random::Random;
use crate::work::Cost;

/// Draws a grid of the given rows and columns.
pub type Draw = fn(&mut Random, usize, usize) -> Grid;

pub struct Pattern {
    pub id: &'static str,
    pub about: Text,
    pub(super) draw: Draw,
}

pub struct Case {
    pub id: String,
    pub about: Text,
    pub rows: usize,
    pub cols: usize,
    source: CaseSource,
}

enum CaseSource {
    Fixed(Input),
    Drawn(Box<dyn Fn(&mut Random) -> Grid + Send + Sync>),
}

impl Case {
    pub(super) fn drawn(
        id: impl Into<String>,
        about: Text,
        Size { rows, cols }: Size,
        draw: impl Fn(&mut Random, usize, usize) -> Grid + Send + Sync + 'static,
    ) -> Self {
        Self {
            id: id.into(),
            about,
            rows,
            cols,
            source: CaseSource::Drawn(Box::new(move |random| draw(random, rows, cols))),
        }
    }

    /// A pattern at one size, named after both.
    pub(super) fn of_pattern(pattern: &Pattern, Size { rows, cols }: Size) -> Self {
        Self::drawn(
            format!("{}-{rows}x{cols}", pattern.id),
            pattern.about,
            Size::new(rows, cols),
            pattern.draw,
        )
    }

    /// The first draw that `wanted` accepts, so that the case has its property for every seed.
    /// Listing a suite runs the search, so about one draw in a few hundred must pass.
    pub(super) fn searched(
        id: impl Into<String>,
        about: Text,
        size: Size,
        draw: Draw,
        wanted: impl Fn(&Grid) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::drawn(id, about, size, move |random, rows, cols| {
            loop {
                let grid = draw(random, rows, cols);
                if wanted(&grid) {
                    return grid;
                }
            }
        })
    }

    pub(super) fn with_about(self, about: Text) -> Self {
        Self { about, ..self }
    }

    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }

    pub fn cells(&self) -> usize {
        self.rows * self.cols
    }
}

impl Puzzle {
    /// The side that `generate` uses when it is given none.
    pub const DEFAULT_SIDE: usize = 9;

    pub fn pattern(&self, id: &str) -> Option<&'static Pattern> {
        self.patterns.iter().find(|pattern| pattern.id == id)
    }

    pub fn pattern_ids(&self) -> Vec<&'static str> {
        self.patterns.iter().map(|pattern| pattern.id).collect()
    }

    /// The size to generate: one side stands for both.
    pub fn size(&self, rows: Option<usize>, cols: Option<usize>) -> Result<Size> {
        let rows_or_default = rows.or(cols).unwrap_or(Self::DEFAULT_SIDE);
        let size = Size::new(rows_or_default, cols.unwrap_or(rows_or_default));
        self.format.check_size(size.rows, size.cols)?;
        Ok(size)
    }

    /// Draws a pattern at a size that [`Self::size`] has passed.
    pub fn generate(&self, pattern: &Pattern, seed: u64, Size { rows, cols }: Size) -> Input {
        self.make_input((pattern.draw)(
            &mut Random::new(seed, pattern.id),
            rows,
            cols,
        ))
    }

    /// A suite of the mistakes' counterexamples and the given cases, which may be in any order.
    pub(super) fn suite_with(&self, own: Vec<Case>) -> Vec<Case> {
        let about = Text(
            "The smallest known input that exposes a common mistake.",
            "흔한 실수를 드러내는, 알려진 가장 작은 입력입니다.",
        );
        let mut cases = Vec::new();
        for (index, mistake) in self.mistakes.iter().enumerate() {
            if self.mistakes[..index]
                .iter()
                .all(|earlier| earlier.counterexample != mistake.counterexample)
            {
                let input = self.built_in(mistake.counterexample);
                let (id, rows, cols) = (
                    format!("least-{}", mistake.id),
                    input.grid.rows(),
                    input.grid.cols(),
                );
                cases.push(Case {
                    id,
                    about,
                    rows,
                    cols,
                    source: CaseSource::Fixed(input),
                });
            }
        }
        cases.extend(own);
        cases.sort_by_key(Case::cells);
        cases
    }

    pub fn case(&self, id: &str) -> Option<&Case> {
        self.suite.iter().find(|case| case.id == id)
    }

    /// Of drawing and solving a grid of this size, for a pattern or a case.
    pub fn drawing_cost(&self, size: Size) -> Cost {
        // A small case may be searched for among hundreds of draws.
        const SEARCH: usize = 500_000;
        let cells = size.cells();
        Cost::new(cells, 0) + Cost::new(3 * cells, SEARCH + 10 * cells).then(self.costs(size).fast)
    }

    pub fn build(&self, case: &Case, seed: u64) -> Input {
        match &case.source {
            CaseSource::Fixed(input) => input.clone(),
            CaseSource::Drawn(draw) => self.make_input(draw(&mut Random::new(seed, &case.id))),
        }
    }

    /// Changes the last cell of a one-valued grid where the contest rules such grids out.
    fn make_input(&self, mut grid: Grid) -> Input {
        let (first, limits) = (grid.cells()[0], &self.format.contest);
        if limits.mixed && grid.cells().iter().all(|&cell| cell == first) {
            let last = (grid.rows() - 1, grid.cols() - 1);
            grid[last] = limits.values.start() + limits.values.end() - first;
        }
        self.format.input(grid)
    }
}
