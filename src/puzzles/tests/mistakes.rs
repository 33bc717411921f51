use crate::puzzles::PUZZLES;
use crate::testing::{played, tuned};

/// Each mistake with the right and the wrong score of its counterexample.
const SCORES: [(&str, u64, u64); 30] = [
    ("rainbow-stays-visited", 9, 8),
    ("anchor-is-last-cell", 20, 16),
    ("anchor-includes-rainbow", 32, 25),
    ("rainbow-only-group", 0, 4),
    ("no-rainbow-tiebreak", 13, 18),
    ("smallest-anchor-wins", 18, 13),
    ("first-largest-wins", 4, 8),
    ("singles-score", 0, 1),
    ("score-not-squared", 4, 2),
    ("one-round-only", 8, 4),
    ("black-falls", 4, 8),
    ("falls-through-black", 8, 4),
    ("rotates-clockwise", 16, 20),
    ("no-second-gravity", 20, 16),
    ("square-centre-lost", 216, 84),
    ("ring-shifted-once", 1176, 1470),
    ("scans-5x5-only", 1372, 0),
    ("three-pictures", 144, 108),
    ("cross-clockwise", 1152, 1064),
    ("sides-counted-twice", 216, 432),
    ("squares-counter-clockwise", 1628, 1624),
    ("one-side-per-pair", 144, 72),
    ("groups-by-value", 384, 432),
    ("shape-added-twice", 4, 7),
    ("counted-when-queued", 5, 6),
    ("flip-counted-twice", 2, 3),
    ("no-flip", 2, 1),
    ("same-size-merged", 3, 2),
    ("joins-two-at-most", 4, 3),
    ("diagonals-connect", 2, 3),
];

#[test]
fn each_mistake_gives_its_known_wrong_score() {
    let mut scores = Vec::new();
    for puzzle in PUZZLES {
        for mistake in puzzle.mistakes {
            let grid = puzzle.built_in(mistake.counterexample).grid;
            scores.push((mistake.id, tuned(puzzle, &grid), played(mistake.rules, &grid)));
        }
    }
    assert_eq!(scores, SCORES);
}

#[test]
fn the_counterexamples_alone_tell_nearly_all_mistakes_apart() {
    let mut twins = Vec::new();
    for puzzle in PUZZLES {
        let grids: Vec<_> =
            puzzle.mistakes.iter().map(|mistake| puzzle.built_in(mistake.counterexample).grid).collect();
        for (index, a) in puzzle.mistakes.iter().enumerate() {
            let alike = puzzle.mistakes[index + 1..]
                .iter()
                .filter(|b| grids.iter().all(|grid| played(a.rules, grid) == played(b.rules, grid)));
            twins.extend(alike.map(|b| (a.id, b.id)));
        }
    }
    // A case is searched for that separates the first pair, and no score separates the second.
    assert_eq!(
        twins,
        [("smallest-anchor-wins", "first-largest-wins"), ("cross-clockwise", "squares-counter-clockwise")]
    );
}
