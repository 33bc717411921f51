//! Reports the one round of 16932 in each form that a [`Rulebook`] offers.
//!
//! [`Rules::play`] finds the best flip. This module turns the result into JSON for a trace, into a
//! scene for the terminal, or into a table of labels for `diff`.

use serde::Serialize;
use utoipa::ToSchema;

use super::rules::{PlayedRound, Rules, Shape};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::i18n::{Lang, Text};
use crate::json::Rendered;
use crate::puzzles::boards::Board;
use crate::puzzles::{Panel, Rulebook, Scene, Tracer};
use crate::work::Cancel;

/// The most cells that a grid may have for a trace to show its labels and sizes.
pub const MAX_LABELS: usize = 1_000_000;

/// The only round of 16932.
#[derive(Serialize, ToSchema)]
pub struct ShapeRound<'a> {
    /// The cell to change, as `[row, col]`. Of several best cells, it is the first in row-major
    /// order. It is null for a grid of ones.
    #[schema(required, value_type = Option<[u16; 2]>)]
    flip: Option<Pos>,
    /// The shapes beside that cell, sorted by id.
    joins: &'a [Shape],
    /// The id of each cell's shape, or 0 for a cell in no shape. It is null for a grid of more than
    /// 1,000,000 cells.
    #[schema(required, value_type = Option<Vec<Vec<u32>>>)]
    labels: Option<Rendered>,
    /// `sizes[id - 1]` is the size of the shape with that id. It is null for a grid of more than
    /// 1,000,000 cells.
    #[schema(required)]
    sizes: Option<&'a [u32]>,
}

impl Rulebook for Rules {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        Ok(self.play(grid, cancel)?.score)
    }

    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()> {
        let round = self.play(grid, cancel)?;
        // There is no later round, so it makes no difference whether the tracer asks to stop.
        let _ = tracer.round(round.score, || describe(&round));
        Ok(())
    }

    fn scenes(
        &self,
        grid: &Grid,
        lang: Lang,
        cancel: &Cancel,
        show: &mut dyn FnMut(Scene),
    ) -> Result<()> {
        let round = self.play(grid, cancel)?;
        show(scene(self, grid, &round, lang));
        Ok(())
    }

    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Board)) -> Result<()> {
        show(Board::Labels(self.shapes(grid, cancel)?.labels));
        Ok(())
    }
}

/// The round as a trace shows it.
fn describe(round: &PlayedRound) -> ShapeRound<'_> {
    let shapes = &round.shapes;
    let has_labels = shapes.labels.cells().len() <= MAX_LABELS;
    ShapeRound {
        flip: round.flip,
        joins: &round.joins,
        labels: has_labels.then(|| Rendered::labels(&shapes.labels)),
        sizes: has_labels.then_some(&shapes.sizes[..]),
    }
}

/// The round for the terminal: the grid and its shapes, with the flipped cell highlighted.
fn scene(rules: &Rules, grid: &Grid, round: &PlayedRound, lang: Lang) -> Scene {
    let labels = round
        .shapes
        .labels
        .map(|label| (label != 0).then_some(label as i32));
    let flipped = round.flip.as_slice();
    Scene {
        points: round.score,
        panels: vec![
            Panel::of_board(GRID_TITLE.get(lang), grid).marking(flipped),
            Panel::new(LABELS_TITLE.get(lang), labels).marking(flipped),
        ],
        notes: vec![flip_note(rules, round, lang)],
    }
}

/// The title of the panel that shows the input.
const GRID_TITLE: Text = Text("grid", "격자");
/// The title of the panel that shows each cell's shape id.
const LABELS_TITLE: Text = Text("shapes", "모양 번호");

/// A sentence that adds up the score, such as `Changing [0, 1] makes 1 + 5 (shape 1) = 6.`
fn flip_note(rules: &Rules, round: &PlayedRound, lang: Lang) -> String {
    let Some(flip) = round.flip else {
        return lang
            .pick("No cell is changed.", "아무 칸도 바꾸지 않습니다.")
            .into();
    };
    let shape = lang.pick("shape", "모양");
    let mut terms = vec![rules.flip_size.to_string()];
    for Shape { id, size } in &round.joins {
        terms.push(format!("{size} ({shape} {id})"));
    }
    let sum = format!("{} = {}", terms.join(" + "), round.score);
    lang.pick(
        format!("Changing {flip} makes {sum}."),
        format!("{flip} 칸을 바꾸면 {sum}입니다."),
    )
}
