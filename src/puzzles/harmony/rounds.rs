//! Reports a game of harmony in each form that a [`Rulebook`] offers.
//!
//! [`Rules::play`] plays the game. This module turns each of its pictures into JSON for a trace,
//! into a scene for the terminal, or into boards for `diff`.

use std::ops::ControlFlow;

use serde::Serialize;
use utoipa::ToSchema;

use super::rules::{Group, Pair, PlayedRound, Rules};
use crate::error::Result;
use crate::grid::Grid;
use crate::i18n::{Lang, Text};
use crate::json::Rendered;
use crate::puzzles::boards::Board;
use crate::puzzles::{Panel, Rulebook, Scene, Tracer};
use crate::work::Cancel;

/// The most pairs that a scene lists. A large picture has thousands.
const MAX_SCENE_PAIRS: usize = 20;

/// One of the four pictures of harmony, with its groups and their points.
#[derive(Serialize, ToSchema)]
pub struct HarmonyRound {
    /// The number in each cell.
    #[schema(value_type = Vec<Vec<i8>>)]
    picture: Rendered,
    /// The id of each cell's group.
    #[schema(value_type = Vec<Vec<u32>>)]
    labels: Rendered,
    /// The groups. Their ids count from 1, in row-major order of each group's first cell.
    #[schema(value_type = Vec<Group>)]
    groups: Rendered,
    /// The pairs of groups that touch, sorted by `a` and then by `b`. In each pair, a < b.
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

/// A round as a trace shows it.
fn describe(round: &PlayedRound) -> HarmonyRound {
    let group_fields = |group: &Group| [group.id, group.value, group.size].map(u64::from);
    let pair_fields = |pair: &Pair| [pair.a.into(), pair.b.into(), pair.sides, pair.points];
    let groups = round.groups.iter().map(group_fields);
    let pairs = round.pairs.iter().map(pair_fields);
    HarmonyRound {
        picture: Rendered::board(&round.picture),
        labels: Rendered::labels(&round.labels),
        groups: Rendered::records(["id", "value", "size"], groups),
        pairs: Rendered::records(["a", "b", "sides", "points"], pairs),
    }
}

/// A round for the terminal: the picture, its groups, and how the first pairs score.
fn scene(round: &PlayedRound, lang: Lang) -> Scene {
    let labels = round.labels.map(|label| Some(label as i32));
    let panels = vec![
        Panel::of_board(PICTURE_TITLE.get(lang), &round.picture),
        Panel::new(LABELS_TITLE.get(lang), labels),
    ];

    let listed = round.pairs.iter().take(MAX_SCENE_PAIRS);
    let mut notes: Vec<String> = listed
        .map(|pair| pair_note(pair, &round.groups, lang))
        .collect();
    if round.pairs.len() > MAX_SCENE_PAIRS {
        notes.push(more_pairs_note(round.pairs.len() - MAX_SCENE_PAIRS, lang));
    }

    Scene {
        points: round.points(),
        panels,
        notes,
    }
}

/// The title of the panel that shows the numbers of the picture.
const PICTURE_TITLE: Text = Text("picture", "그림");
/// The title of the panel that shows each cell's group id.
const LABELS_TITLE: Text = Text("groups", "그룹 번호");

/// A line that shows how one pair scores, such as `Groups 1, 2: (8 + 1) × 1 × 2 × 4 = 72`.
fn pair_note(pair: &Pair, groups: &[Group], lang: Lang) -> String {
    let Pair {
        a,
        b,
        sides,
        points,
    } = *pair;
    let [first, second] = [a, b].map(|id| groups[id as usize - 1]);
    let label = lang.pick("Groups", "그룹");
    format!(
        "{label} {a}, {b}: ({} + {}) × {} × {} × {sides} = {points}",
        first.size, second.size, first.value, second.value
    )
}

/// A line that says how many pairs the scene leaves out.
fn more_pairs_note(more: usize, lang: Lang) -> String {
    lang.pick(
        format!("…and {more} more; the trace in JSON lists every pair."),
        format!("…외 {more}쌍. JSON 형식의 답에는 전부 있습니다."),
    )
}
