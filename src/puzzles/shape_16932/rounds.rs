//! The one round of 16932 as the API and the terminal show it.

use serde::Serialize;
use utoipa::ToSchema;

use super::rules::{PlayedRound, Rules, Shape};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::i18n::Lang;
use crate::json::Rendered;
use crate::puzzles::boards::Board;
use crate::puzzles::{Panel, Rulebook, Scene, Tracer};
use crate::work::Cancel;

/// The most cells whose labels a trace shows.
pub const MAX_LABELS: usize = 1_000_000;

#[derive(Serialize, ToSchema)]
pub struct ShapeRound<'a> {
    /// `[row, col]` of the first best cell in row-major order; null for a grid of ones.
    #[schema(required, value_type = Option<[u16; 2]>)]
    flip: Option<Pos>,
    /// The shapes beside that cell, sorted by id.
    joins: &'a [Shape],
    /// Each cell's shape id, or 0. Null above 1,000,000 cells.
    #[schema(required, value_type = Option<Vec<Vec<u32>>>)]
    labels: Option<Rendered>,
    /// `sizes[id - 1]` is that shape's size. Null above 1,000,000 cells.
    #[schema(required)]
    sizes: Option<&'a [u32]>,
}

impl Rulebook for Rules {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        Ok(self.play(grid, cancel)?.score)
    }

    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()> {
        let PlayedRound {
            shapes,
            flip,
            joins,
            score,
        } = self.play(grid, cancel)?;
        let shown = (grid.cells().len() <= MAX_LABELS).then_some(&shapes);
        let _last = tracer.round(score, || ShapeRound {
            flip,
            joins: &joins,
            labels: shown.map(|shapes| Rendered::labels(&shapes.labels)),
            sizes: shown.map(|shapes| &shapes.sizes[..]),
        });
        Ok(())
    }

    fn scenes(
        &self,
        grid: &Grid,
        lang: Lang,
        cancel: &Cancel,
        show: &mut dyn FnMut(Scene),
    ) -> Result<()> {
        let PlayedRound {
            shapes,
            flip,
            joins,
            score,
        } = self.play(grid, cancel)?;
        let note = match flip {
            Some(flip) => {
                let term = |shape: &Shape| {
                    format!(
                        " + {} ({} {})",
                        shape.size,
                        lang.pick("shape", "모양"),
                        shape.id
                    )
                };
                let sum = format!(
                    "{}{} = {score}",
                    self.flip_size,
                    joins.iter().map(term).collect::<String>()
                );
                lang.pick(
                    format!("Changing {flip} makes {sum}."),
                    format!("{flip} 칸을 바꾸면 {sum}입니다."),
                )
            }
            None => lang
                .pick("No cell is changed.", "아무 칸도 바꾸지 않습니다.")
                .into(),
        };
        let labels = shapes
            .labels
            .map(|label| (label != 0).then_some(label as i32));
        let panels = [
            Panel::of_board(lang.pick("grid", "격자"), grid),
            Panel::new(lang.pick("shapes", "모양 번호"), labels),
        ];
        show(Scene {
            points: score,
            panels: panels.map(|panel| panel.marking(flip.as_slice())).into(),
            notes: vec![note],
        });
        Ok(())
    }

    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Board)) -> Result<()> {
        show(Board::Labels(self.shapes(grid, cancel)?.labels));
        Ok(())
    }
}
