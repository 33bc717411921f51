//! The pictures of harmony as the API and the terminal show them.

use super::rules::{HarmonyRound, Pair, Rules};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::grid::Grid;
use crate::lang::Lang;
use crate::puzzles::{Panel, Rulebook, Scene, Tracer};

const PAIRS_TOLD: usize = 20;

impl Rulebook for Rules {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        let mut score = 0;
        self.play(grid, cancel, |round| score += round.points())?;
        Ok(score)
    }

    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()> {
        self.play(grid, cancel, |round| tracer.round(round.points(), || round))
    }

    fn scenes(&self, grid: &Grid, lang: Lang, cancel: &Cancel, show: &mut dyn FnMut(Scene)) -> Result<()> {
        self.play(grid, cancel, |round| show(scene(&round, lang)))
    }

    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Grid<i32>)) -> Result<()> {
        self.play(grid, cancel, |round| show(round.picture.map(i32::from)))
    }
}

fn scene(round: &HarmonyRound, lang: Lang) -> Scene {
    let formula = |&Pair { a, b, sides, points }: &Pair| {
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
        Panel::of(lang.pick("picture", "그림"), &round.picture),
        Panel::new(lang.pick("groups", "그룹 번호"), labels),
    ];
    Scene { points: round.points(), panels, notes }
}
