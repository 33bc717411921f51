//! The symptoms and the simple kinds of input of harmony, which the test engine uses to explain a
//! failure that no known mistake fits.

use std::ops::ControlFlow;

use super::rules::{LITERAL, Part};
use super::{MAX_CONTEST_VALUE, PICTURES, edits};
use crate::error::Result;
use crate::grid::Grid;
use crate::i18n::Text;
use crate::puzzles::Step::{Ending, Grouping, Scoring, Turning};
use crate::puzzles::random::Random;
use crate::puzzles::{SimpleKind, Symptom};
use crate::work::Cancel;

/// A loop with a wrong bound is taken to score no more pictures than this.
const MAX_PICTURES: usize = PICTURES + 2;

pub const SYMPTOMS: &[Symptom] = &[
    Symptom {
        id: "never-turns",
        steps: &[Turning],
        what: Text(
            "four times the score of the first picture, as if the picture never turned",
            "그림을 한 번도 회전하지 않은 것처럼 첫 그림의 점수를 네 번 더한 값",
        ),
        wrong_scores: |grid, cancel| Ok(vec![picture_scores(grid, cancel)?[0] * PICTURES as u64]),
    },
    Symptom {
        id: "wrong-rounds",
        steps: &[Ending],
        what: Text(
            "a sum of pictures that are scored rightly, but with a round or a turn too few or too many",
            "각 그림의 점수는 맞지만 라운드나 회전의 횟수가 달라서 나온 합",
        ),
        wrong_scores: sums_of_wrong_rounds,
    },
];

pub const SIMPLE_KINDS: &[SimpleKind] = &[SimpleKind {
    id: "still-picture",
    steps: &[Scoring, Grouping],
    when: Text(
        "a rotation does not change the picture",
        "회전해도 그림이 달라지지 않을",
    ),
    draw: still_picture,
}];

/// The score of each of the four pictures. A fifth picture would be the first one again.
fn picture_scores(grid: &Grid, cancel: &Cancel) -> Result<Vec<u64>> {
    let mut scores = Vec::new();
    LITERAL.play(grid, cancel, |round| {
        scores.push(round.points());
        ControlFlow::Continue(())
    })?;
    Ok(scores)
}

/// The totals of all games that have up to [`MAX_PICTURES`] rounds, each of which may or may not
/// turn the picture before it scores it.
fn sums_of_wrong_rounds(grid: &Grid, cancel: &Cancel) -> Result<Vec<u64>> {
    let scores = picture_scores(grid, cancel)?;
    let mut sums = Vec::new();
    // Each bit of `turns` says whether one round turns.
    for turns in 0..1_usize << MAX_PICTURES {
        let mut picture = 0;
        let mut sum = 0;
        for round in 0..MAX_PICTURES {
            picture += (turns >> round) & 1;
            sum += scores[picture % PICTURES];
            sums.push(sum);
        }
    }
    Ok(sums)
}

/// Draws a picture whose cross and squares look the same however they are turned or mirrored.
fn still_picture(random: &mut Random) -> Grid {
    let side = *random.pick(&[3, 5, 5, 7]);
    let palette = random.palette(MAX_CONTEST_VALUE);
    let values = &palette[..random.between(2, 4)];
    let grid = Grid::from_fn(side, side, |_, _| *random.pick(values));
    edits::made_symmetric(&edits::made_symmetric(&grid, Part::Cross), Part::Squares)
}
