//! The pictures of harmony as the API and the terminal show them.

use std::ops::ControlFlow;

use serde::Serialize;
use utoipa::ToSchema;

use super::rules::{Group, Pair, PlayedRound, Rules};
use crate::error::Result;
use crate::grid::Grid;
use crate::i18n::Lang;
use crate::json::Rendered;
use crate::puzzles::boards::Board;
use crate::puzzles::{Panel, Rulebook, Scene, Tracer};
use crate::work::Cancel;

const PAIRS_TOLD: usize = 20;

#[derive(Serialize, ToSchema)]
pub struct HarmonyRound {
    #[schema(value_type = Vec<Vec<i8>>)]
    picture: Rendered,
    /// Each cell's group id.
    #[schema(value_type = Vec<Vec<u32>>)]
    labels: Rendered,
    /// Ids count from 1, in row-major order of each group's first cell.
    #[schema(value_type = Vec<Group>)]
    groups: Rendered,
    /// The groups that touch, sorted by `a` and then `b`, with a < b.
    #[schema(value_type = Vec<Pair>)]
    pairs: Rendered,
}

impl Rulebook for Rules {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        let mut score = 0;
        self.play(grid, cancel, |round| {
            score += round.points();
            ControlFlow::Continue(())
        })?;
        Ok(score)
    }

    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()> {
        self.play(grid, cancel, |round| {
            tracer.round(round.points(), || describe(&round))
        })
    }

    fn scenes(
        &self,
        grid: &Grid,
        lang: Lang,
        cancel: &Cancel,
        show: &mut dyn FnMut(Scene),
    ) -> Result<()> {
        self.play(grid, cancel, |round| {
            show(scene(&round, lang));
            ControlFlow::Continue(())
        })
    }

    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Board)) -> Result<()> {
        self.play(grid, cancel, |round| {
            show(Board::Cells(round.picture));
            show(Board::Labels(round.labels));
            ControlFlow::Continue(())
        })
    }
}

fn describe(round: &PlayedRound) -> HarmonyRound {
    let groups = round
        .groups
        .iter()
        .map(|&Group { id, value, size }| [id, value, size].map(u64::from));
    let pairs = round.pairs.iter().map(
        |&Pair {
             a,
             b,
             sides,
             points,
         }| [a.into(), b.into(), sides, points],
    );
    HarmonyRound {
        picture: Rendered::board(&round.picture),
        labels: Rendered::labels(&round.labels),
        groups: Rendered::records(["id", "value", "size"], groups),
        pairs: Rendered::records(["a", "b", "sides", "points"], pairs),
    }
}

fn scene(round: &PlayedRound, lang: Lang) -> Scene {
    let formula = |&Pair {
                       a,
                       b,
                       sides,
                       points,
                   }: &Pair| {
        let [first, second] = [a, b].map(|id| round.groups[id as usize - 1]);
        let groups = lang.pick("Groups", "그룹");
        format!(
            "{groups} {a}, {b}: ({} + {}) × {} × {} × {sides} = {points}",
            first.size, second.size, first.value, second.value
        )
    };
    let mut notes: Vec<String> = round.pairs.iter().take(PAIRS_TOLD).map(formula).collect();
    if let more @ 1.. = round.pairs.len().saturating_sub(PAIRS_TOLD) {
        notes.push(lang.pick(
            format!("…and {more} more; --json lists every pair."),
            format!("…외 {more}쌍. 전부 보려면 --json을 쓰세요."),
        ));
    }
    let labels = round.labels.map(|label| Some(label as i32));
    let panels = vec![
        Panel::of_board(lang.pick("picture", "그림"), &round.picture),
        Panel::new(lang.pick("groups", "그룹 번호"), labels),
    ];
    Scene {
        points: round.points(),
        panels,
        notes,
    }
}
