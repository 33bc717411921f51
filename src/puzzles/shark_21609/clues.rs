//! The symptoms and the simple kinds of input of 21609, which the test engine uses to explain a
//! failure that no known mistake fits.

use std::ops::ControlFlow;

use super::rules::{LITERAL, Rules};
use super::{BLACK, CONTEST_COLORS, RAINBOW};
use crate::error::Result;
use crate::grid::{Grid, Pos, SIDES};
use crate::i18n::Text;
use crate::puzzles::Step::{Ending, Grouping, Scoring};
use crate::puzzles::random::Random;
use crate::puzzles::{SimpleKind, Symptom};
use crate::work::Cancel;

pub const SYMPTOMS: &[Symptom] = &[
    Symptom {
        id: "ends-early",
        steps: &[Ending],
        what: Text(
            "the right score of an earlier round, so the game ends too early",
            "게임이 끝나기 전, 중간 라운드까지의 올바른 점수",
        ),
        wrong_scores: scores_before_the_end,
    },
    Symptom {
        id: "ends-late",
        steps: &[Ending],
        what: Text(
            "the right score with points for more rounds, so the game ends too late",
            "게임이 끝난 뒤에도 라운드를 더 진행해 올바른 점수에 더한 값",
        ),
        wrong_scores: scores_after_the_end,
    },
];

/// The simple kinds, the simplest first. In both, only black blocks are left after the first round,
/// so no group is ranked, nothing falls, and the turn changes no score.
pub const SIMPLE_KINDS: &[SimpleKind] = &[
    SimpleKind {
        id: "one-group",
        steps: &[Grouping, Scoring],
        when: Text(
            "there is only one group, and nothing else but black blocks",
            "그룹이 하나뿐이고 나머지는 모두 검은색 블록일",
        ),
        draw: |random| one_group(random, 0),
    },
    SimpleKind {
        id: "one-group-with-rainbows",
        steps: &[Grouping],
        when: Text(
            "there is only one group, with rainbows in it, and nothing else but black blocks",
            "무지개 블록이 든 그룹 하나뿐이고 나머지는 모두 검은색 블록일",
        ),
        draw: |random| one_group(random, 50),
    },
];

/// The score at the start, and after each round of a game by these rules.
fn running_scores(rules: &Rules, grid: &Grid, cancel: &Cancel) -> Result<Vec<u64>> {
    let mut score = 0;
    let mut scores = vec![score];
    rules.play(grid, cancel, |round| {
        score += round.points;
        scores.push(score);
        ControlFlow::Continue(())
    })?;
    Ok(scores)
}

fn scores_before_the_end(grid: &Grid, cancel: &Cancel) -> Result<Vec<u64>> {
    let mut scores = running_scores(&LITERAL, grid, cancel)?;
    scores.pop();
    Ok(scores)
}

/// The scores of a game that goes on to remove single blocks. A loop that adds its points before it
/// checks for the end can also score one point where no block is left.
fn scores_after_the_end(grid: &Grid, cancel: &Cancel) -> Result<Vec<u64>> {
    let answer = super::PUZZLE.score(grid, cancel)?;
    let goes_on = Rules {
        min_group_size: 1,
        ..LITERAL
    };
    let mut scores = running_scores(&goes_on, grid, cancel)?;
    scores.retain(|&score| score > answer);
    scores.push(answer + 1);
    Ok(scores)
}

/// Draws one winding group among black blocks. It has at least one normal block, and each of its
/// other blocks is a rainbow with this chance.
fn one_group(random: &mut Random, rainbow_percent: usize) -> Grid {
    let side = random.between(2, 5);
    let color = random.value(CONTEST_COLORS as usize);
    let mut grid = Grid::filled(side, side, BLACK);
    let first = Pos::new(random.below(side), random.below(side));
    grid[first] = color;

    let size = random.between(2, side * side * 3 / 4);
    let mut group = vec![first];
    while group.len() < size {
        let from = *random.pick(&group);
        let next = *random.pick(&Vec::from_iter(grid.neighbours(from, SIDES)));
        if grid[next] == BLACK {
            grid[next] = if random.chance(rainbow_percent) {
                RAINBOW
            } else {
                color
            };
            group.push(next);
        }
    }
    grid
}
