//! Drawing the rounds of a game, one below the other.
//!
//! The command prints each round as soon as it is drawn. The server has to hold its whole answer in
//! memory, so it takes one page of rounds at a time, as it does for a trace in JSON.

use std::ops::ControlFlow;

use super::Layout;
use super::panels::{TOO_LARGE, is_drawable, max_panel_bytes, side_by_side};
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::i18n::Lang;
use crate::puzzles::{Puzzle, Rulebook, Scene};
use crate::work::{Cancel, Cost, KIB, MIB};

/// A page ends after the round that takes it past this length.
const PAGE_BYTES: usize = 16 * MIB;
/// An upper bound on the heading and the sentences of one round.
const MAX_WORDS_BYTES: usize = 4 * KIB;
/// Roughly how long it takes to draw one byte.
const NANOS_PER_BYTE: usize = 10;

/// A game to draw, and how to draw it.
pub struct TraceDrawing<'a> {
    pub rules: &'a dyn Rulebook,
    pub grid: &'a Grid,
    /// Earlier rounds are played, but not drawn.
    pub first_round: u64,
    pub lang: Lang,
    pub layout: Layout,
}

impl TraceDrawing<'_> {
    /// Calls `show` with the text of each round, until the game ends or `show` says to stop. If
    /// rounds were left out for that reason, this returns the number of the first of them.
    pub fn draw_rounds(
        &self,
        cancel: &Cancel,
        mut show: impl FnMut(String) -> ControlFlow<()>,
    ) -> Result<Option<u64>> {
        if !is_drawable(self.grid.size()) {
            let _ = show(format!("{}\n", TOO_LARGE.get(self.lang)));
            return Ok(None);
        }
        let mut round = 0;
        let mut score = 0;
        let mut has_stopped = false;
        let mut next_round = None;
        let mut on_scene = |scene: Scene| {
            round += 1;
            score += scene.points;
            if has_stopped {
                next_round.get_or_insert(round);
            } else if round >= self.first_round {
                has_stopped = show(self.draw_round(round, score, &scene)).is_break();
            }
        };
        self.rules
            .scenes(self.grid, self.lang, cancel, &mut on_scene)?;
        Ok(next_round)
    }

    /// Appends one page of rounds to `text`. If more rounds follow, the page ends with a line that
    /// says how to get them.
    pub fn draw_page(&self, text: &mut String, cancel: &Cancel) -> Result<()> {
        let start = text.len();
        let next_round = self.draw_rounds(cancel, |round| {
            *text += &round;
            if text.len() - start > PAGE_BYTES {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        if let Some(next) = next_round {
            *text += &self.lang.pick(
                format!("(More rounds follow. Ask again with from_round={next}.)\n\n"),
                format!("(라운드가 더 있습니다. from_round={next} 값을 넣어 다시 요청하세요.)\n\n"),
            );
        }
        Ok(())
    }

    /// An upper bound on the length of a page for a grid of this size.
    pub fn max_page_bytes(puzzle: &Puzzle, size: Size) -> usize {
        let round_bytes = max_round_bytes(puzzle, size);
        let whole_game = puzzle.costs(size).max_rounds * round_bytes;
        whole_game.min(PAGE_BYTES + round_bytes) + MAX_WORDS_BYTES
    }

    /// The cost of [`Self::draw_page`], without the memory of the page itself.
    pub fn page_cost(puzzle: &Puzzle, size: Size) -> Cost {
        /// A round exists as panels' lines, as joined lines, and with its heading. Each of those
        /// buffers may have doubled past its length.
        const COPIES_OF_A_ROUND: usize = 6;
        if !is_drawable(size) {
            return Cost::default();
        }
        let scene = max_panels(puzzle) * size.cells() * size_of::<Option<i32>>();
        let text = COPIES_OF_A_ROUND * max_round_bytes(puzzle, size);
        let nanos = NANOS_PER_BYTE * Self::max_page_bytes(puzzle, size);
        puzzle.costs(size).literal + Cost::new(scene + text, nanos)
    }

    fn draw_round(&self, round: u64, score: u64, scene: &Scene) -> String {
        let points = scene.points;
        let heading = self.lang.pick(
            format!("Round {round}: +{points}, score {score}"),
            format!("{round}라운드: +{points}, 누적 {score}점"),
        );
        let mut text = format!("{}\n", self.layout.style().bold().apply_to(heading));
        text += &side_by_side(&scene.panels, self.lang, self.layout);
        for note in &scene.notes {
            text += note;
            text.push('\n');
        }
        text.push('\n');
        text
    }
}

/// A scene shows at most the board before its round, and the board of each phase.
fn max_panels(puzzle: &Puzzle) -> usize {
    1 + puzzle.boards.phases.len()
}

fn max_round_bytes(puzzle: &Puzzle, size: Size) -> usize {
    max_panels(puzzle) * max_panel_bytes(size) + MAX_WORDS_BYTES
}
