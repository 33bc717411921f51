use crate::puzzles::PUZZLES;
use crate::puzzles::test_support::{MistakeScores, fast_score, played};

#[test]
fn each_mistake_gives_its_known_wrong_score() {
    for puzzle in PUZZLES {
        let scores = puzzle.mistakes.iter().map(|mistake| {
            let grid = puzzle.built_in(mistake.counterexample).grid;
            MistakeScores {
                id: mistake.id,
                right: fast_score(puzzle, &grid),
                wrong: played(mistake.rules, &grid),
            }
        });
        assert_eq!(scores.collect::<Vec<_>>(), puzzle.fixture().mistake_scores);
    }
}

#[test]
fn the_counterexamples_alone_tell_nearly_all_mistakes_apart() {
    for puzzle in PUZZLES {
        let mut pairs = Vec::new();
        let grids: Vec<_> = puzzle
            .mistakes
            .iter()
            .map(|mistake| puzzle.built_in(mistake.counterexample).grid)
            .collect();
        for (index, a) in puzzle.mistakes.iter().enumerate() {
            let alike = puzzle.mistakes[index + 1..].iter().filter(|b| {
                grids
                    .iter()
                    .all(|grid| played(a.rules, grid) == played(b.rules, grid))
            });
            pairs.extend(alike.map(|b| [a.id, b.id]));
        }
        assert_eq!(
            pairs,
            [puzzle.fixture().lookalikes, puzzle.fixture().twins].concat()
        );
    }
}
