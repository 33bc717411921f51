//! Checks the counterexample of each known mistake against the scores in the puzzle's fixture.

use crate::puzzles::Mistake;
use crate::puzzles::test_support::{MistakeScores, fast_score, fixtures, score_by};

#[test]
fn each_mistake_gives_its_known_wrong_score() {
    for (puzzle, fixture) in fixtures() {
        let scores = puzzle.mistakes.iter().map(|mistake| {
            let grid = puzzle.built_in(mistake.counterexample).grid;
            MistakeScores {
                id: mistake.id,
                right: fast_score(puzzle, &grid),
                wrong: score_by(mistake.rules, &grid),
            }
        });
        assert_eq!(scores.collect::<Vec<_>>(), fixture.mistake_scores);
    }
}

#[test]
fn the_counterexamples_alone_tell_nearly_all_mistakes_apart() {
    for (puzzle, fixture) in fixtures() {
        let mut pairs = Vec::new();
        let counterexample = |mistake: &Mistake| puzzle.built_in(mistake.counterexample).grid;
        let grids: Vec<_> = puzzle.mistakes.iter().map(counterexample).collect();
        for (index, a) in puzzle.mistakes.iter().enumerate() {
            for b in &puzzle.mistakes[index + 1..] {
                let scores_agree = |grid| score_by(a.rules, grid) == score_by(b.rules, grid);
                if grids.iter().all(scores_agree) {
                    pairs.push([a.id, b.id]);
                }
            }
        }
        assert_eq!(pairs, [fixture.lookalikes, fixture.twins].concat());
    }
}
