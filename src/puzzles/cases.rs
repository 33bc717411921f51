//! Seeded inputs: patterns, which draw a grid of any size, and the cases of a suite.
//!
//! Each puzzle lists its own in `patterns.rs` and `suite.rs`. The routes and the commands get
//! inputs from [`Puzzle::generate`] and [`Puzzle::build`].
//!
//! A pattern or a case gives the same bytes for a size and a seed in every release, which each
//! puzzle's `pins.txt` checks. To change one, add another under a new id.

use std::collections::HashSet;

use super::Puzzle;
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Text;
use crate::input::Input;
use crate::puzzles::random::Random;
use crate::work::Cost;

/// A function that draws a grid with the given number of rows and columns.
pub type Draw = fn(random: &mut Random, rows: usize, cols: usize) -> Grid;

/// A way to draw a grid of any size from a seed.
pub struct Pattern {
    pub id: &'static str,
    /// Says what the pattern's grids look like.
    pub about: Text,
    pub(super) draw: Draw,
}

/// One test input of a suite. It holds the way to make its grid, and [`Puzzle::build`] makes it.
pub struct Case {
    pub id: String,
    pub about: Text,
    pub rows: usize,
    pub cols: usize,
    source: CaseSource,
}

/// Where the input of a case comes from.
enum CaseSource {
    /// The input is the same for every seed.
    Fixed(Input),
    /// The function draws the grid from the seed's random numbers.
    Drawn(Box<dyn Fn(&mut Random) -> Grid + Send + Sync>),
}

impl Case {
    /// A case whose grid `draw` makes from the seed.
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

    /// A pattern at one size, with an id such as `random-9x9`.
    pub(super) fn of_pattern(pattern: &Pattern, size: Size) -> Self {
        let id = format!("{}-{}x{}", pattern.id, size.rows, size.cols);
        Self::drawn(id, pattern.about, size, pattern.draw)
    }

    /// A case that is the same input for every seed.
    fn fixed(id: String, about: Text, input: Input) -> Self {
        let Size { rows, cols } = input.grid.size();
        Self {
            id,
            about,
            rows,
            cols,
            source: CaseSource::Fixed(input),
        }
    }

    /// A case that draws grids until `wanted` accepts one, so that it has its property for every
    /// seed. Listing a suite runs the search, so about one draw in a few hundred must pass.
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

    /// The same case with another description.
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
    /// The side of a generated grid when the caller gives no size.
    pub const DEFAULT_SIDE: usize = 9;

    pub fn pattern(&self, id: &str) -> Option<&'static Pattern> {
        self.patterns.iter().find(|pattern| pattern.id == id)
    }

    pub fn pattern_ids(&self) -> Vec<&'static str> {
        self.patterns.iter().map(|pattern| pattern.id).collect()
    }

    /// The size to generate for the sides that a caller gave. If only one side is given, the grid
    /// is square. A size outside the service limits is an error.
    pub fn size(&self, rows: Option<usize>, cols: Option<usize>) -> Result<Size> {
        let rows = rows.or(cols).unwrap_or(Self::DEFAULT_SIDE);
        let size = Size::new(rows, cols.unwrap_or(rows));
        self.format.check_size(size)?;
        Ok(size)
    }

    /// Draws a pattern at a size that [`Self::size`] has accepted.
    pub fn generate(&self, pattern: &Pattern, seed: u64, Size { rows, cols }: Size) -> Input {
        let mut random = Random::new(seed, pattern.id);
        self.draw_valid(|| (pattern.draw)(&mut random, rows, cols))
    }

    /// The test cases, smallest first. No grid is drawn until [`Self::build`] is called.
    pub fn suite(&self) -> &[Case] {
        self.suite.get_or_init(|| self.list_suite())
    }

    /// Lists the counterexamples of the known mistakes and the puzzle's own cases. Cases of equal size
    /// keep their order.
    fn list_suite(&self) -> Vec<Case> {
        let mut cases = Vec::new();
        // Some mistakes share a counterexample, and the suite needs it only once.
        let mut seen = HashSet::new();
        for mistake in self.mistakes {
            if seen.insert(mistake.counterexample) {
                let id = format!("least-{}", mistake.id);
                let input = self.built_in(mistake.counterexample);
                cases.push(Case::fixed(id, ABOUT_COUNTEREXAMPLE, input));
            }
        }
        cases.extend((self.list_cases)(self));
        cases.sort_by_key(Case::cells);
        cases
    }

    pub fn case(&self, id: &str) -> Option<&Case> {
        self.suite().iter().find(|case| case.id == id)
    }

    /// The cost of drawing a grid of this size, for a pattern or a case, and then solving it.
    pub fn drawing_cost(&self, size: Size) -> Cost {
        /// The time to search for a small case, which can take hundreds of draws.
        const SEARCH_NANOS: usize = 500_000;
        /// The room for the temporary grids from which a pattern makes its result.
        const SCRATCH_BYTES_PER_CELL: usize = 3;
        /// The time to choose the value of one cell.
        const NANOS_PER_CELL: usize = 10;

        let cells = size.cells();
        let finished_grid = Cost::new(cells, 0);
        let drawing = Cost::new(
            SCRATCH_BYTES_PER_CELL * cells,
            SEARCH_NANOS + NANOS_PER_CELL * cells,
        );
        finished_grid + drawing.then(self.costs(size).fast)
    }

    /// Makes the input of a case for a seed.
    pub fn build(&self, case: &Case, seed: u64) -> Input {
        match &case.source {
            CaseSource::Fixed(input) => input.clone(),
            CaseSource::Drawn(draw) => {
                let mut random = Random::new(seed, &case.id);
                self.draw_valid(|| draw(&mut random))
            }
        }
    }

    /// Draws until the puzzle's own rule holds. At a size where it hardly ever does, the result breaks
    /// the rule, and solving it then fails.
    fn draw_valid(&self, mut draw: impl FnMut() -> Grid) -> Input {
        const MAX_DRAWS: usize = 1000;
        let mut input = self.make_input(draw());
        for _ in 1..MAX_DRAWS {
            if self.format.check_rule(&input.grid).is_ok() {
                break;
            }
            input = self.make_input(draw());
        }
        input
    }

    /// Makes an input of a drawn grid. Where the contest rules out grids with only one value, the
    /// last cell of such a grid gets the other value.
    fn make_input(&self, mut grid: Grid) -> Input {
        let limits = &self.format.contest;
        let first = grid.cells()[0];
        if limits.mixed && grid.cells().iter().all(|&cell| cell == first) {
            let other_value = limits.values.start() + limits.values.end() - first;
            let last_cell = (grid.rows() - 1, grid.cols() - 1);
            grid[last_cell] = other_value;
        }
        self.format.input(grid)
    }
}

/// The description of each case that is the counterexample of a known mistake.
const ABOUT_COUNTEREXAMPLE: Text = Text(
    "The smallest known input that exposes a common mistake.",
    "흔한 실수를 드러내는, 알려진 가장 작은 입력입니다.",
);
