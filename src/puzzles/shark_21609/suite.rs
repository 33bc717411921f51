//! The suite for 21609.
//!
//! A wrong tie-break changes the score of few random boards, so each one gets boards that are
//! searched for: the first on which a solver with that fault goes wrong.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::mistakes::{self, anchored_at, normal_blocks, ranked_by};
use super::patterns::*;
use super::rules::{Group, LITERAL, Rank, Rules};
use super::{BLACK, RAINBOW, fast};
use crate::grid::{Grid, Pos, SIDES, Size};
use crate::i18n::Text;
use crate::puzzles::borders::BORDERS;
use crate::puzzles::cases::Draw;
use crate::puzzles::{Case, Pattern, Rulebook};
use crate::work::Cancel;

pub fn cases() -> Vec<Case> {
    let sizes: [(&Pattern, &[usize]); 14] = [
        (&RANDOM, &[4, 6, 9, 13, 17, 19, 20]),
        (&COLORS_ONLY, &[5, 11, 20]),
        (&TWO_COLORS, &[6, 20]),
        (&RAINBOW_RICH, &[5, 8, 14, 20]),
        (&BLACK_RICH, &[7, 12, 20]),
        (&TIES, &[6, 7, 8, 10, 12, 15, 16, 18, 20]),
        (&BRIDGES, &[5, 9, 20]),
        (&LEDGES, &[7, 20]),
        (&LONG_GAME, &[20]),
        (&PATCHES, &[10, 20]),
        (&CHECKERBOARD, &[20]),
        (&SNAKE, &[20]),
        (&COMB, &[19]),
        (&ONE_COLOR, &[20]),
    ];
    let patterns = sizes.into_iter().flat_map(|(pattern, sides)| {
        sides
            .iter()
            .map(|&side| Case::of_pattern(pattern, Size::square(side)))
    });
    extremes()
        .into_iter()
        .chain(corners())
        .chain(late_corners())
        .chain(close_calls())
        .chain(lookalikes())
        .chain(rare_ties())
        .chain(lopsided())
        .chain(patterns)
        .collect()
}

fn extremes() -> Vec<Case> {
    let no_normal = Text(
        "There is no normal block, so no round is played.",
        "일반 블록이 없어 라운드가 진행되지 않습니다.",
    );
    let emptied = Text(
        "The board empties completely, and the game must then stop.",
        "격자가 완전히 비며, 그때 게임이 끝나야 합니다.",
    );
    let filled = |id: &str, side: usize, cell: i8| {
        Case::drawn(id, no_normal, Size::square(side), move |_, rows, cols| {
            Grid::filled(rows, cols, cell)
        })
    };
    vec![
        filled("one-black", 1, BLACK),
        filled("one-rainbow", 1, RAINBOW),
        filled("all-black", 4, BLACK),
        filled("all-rainbow", 4, RAINBOW),
        Case::drawn("empties", emptied, Size::square(4), |random, rows, cols| {
            let palette = random.palette(5);
            Grid::from_fn(rows, cols, |row, _| palette[row])
        }),
        Case::drawn(
            "one-normal-block",
            Text(
                "One normal block and 399 rainbows make one group, with counts past 255.",
                "일반 블록 하나와 무지개 블록 399개가 한 그룹이 되어 개수가 255를 넘습니다.",
            ),
            Size::square(20),
            |random, rows, cols| {
                let mut grid = Grid::filled(rows, cols, RAINBOW);
                grid[(rows - 1, cols - 1)] = random.value(5);
                grid
            },
        ),
        Case::drawn(
            "checkerboard-then-pair",
            Text(
                "The only group comes after nearly 400 single blocks.",
                "400개 가까운 낱개 블록 뒤에야 유일한 그룹이 나옵니다.",
            ),
            Size::square(20),
            |random, rows, cols| {
                let palette = random.palette(5);
                Grid::from_fn(rows, cols, |row, col| {
                    palette[if row == rows - 1 && col >= cols - 2 {
                        2
                    } else {
                        (row + col) % 2
                    }]
                })
            },
        ),
        Case::drawn(
            "pair-then-checkerboard",
            Text(
                "The only group comes before nearly 400 single blocks.",
                "유일한 그룹 뒤로 400개 가까운 낱개 블록이 이어집니다.",
            ),
            Size::square(20),
            |random, rows, cols| {
                let palette = random.palette(5);
                Grid::from_fn(rows, cols, |row, col| {
                    palette[if row == 0 && col < 2 {
                        2
                    } else {
                        (row + col) % 2
                    }]
                })
            },
        ),
    ]
}

fn corners() -> impl Iterator<Item = Case> {
    let about = Text(
        "The only group is one rainbow and one normal block on this edge or corner.",
        "이 변이나 꼭짓점의 일반 블록 하나와 무지개 블록 하나가 유일한 그룹입니다.",
    );
    BORDERS.into_iter().map(move |border| {
        Case::drawn(
            format!("only-group-{}", border.name),
            about,
            Size::square(4),
            move |random, rows, cols| {
                let mut grid = Grid::filled(rows, cols, BLACK);
                let pos = border.pick(random, rows, cols);
                let beside: Vec<Pos> = grid.neighbours(pos, SIDES).collect();
                grid[pos] = random.value(5);
                grid[beside[random.below(beside.len())]] = RAINBOW;
                grid
            },
        )
    })
}

/// A scan that starts again after each round can skip its first or last cell.
fn late_corners() -> impl Iterator<Item = Case> {
    let about = Text(
        "The last round's only normal block has ended up in this corner.",
        "마지막 라운드의 유일한 일반 블록이 이 꼭짓점에 놓입니다.",
    );
    BORDERS
        .into_iter()
        .filter(|border| border.is_corner())
        .map(move |border| {
            Case::searched(
                format!("last-group-{}", border.name),
                about,
                Size::square(3),
                RAINBOW_RICH.draw,
                move |grid| {
                    let (mut rounds, mut normal) = (0, Vec::new());
                    let _ = LITERAL.play(grid, &Cancel::default(), |round| {
                        (rounds, normal) = (
                            rounds + 1,
                            round.group.board.positions_of(|block| block > RAINBOW),
                        );
                        ControlFlow::Continue(())
                    });
                    rounds > 1 && matches!(normal[..], [only] if border.contains(only, grid.size()))
                },
            )
        })
}

fn close_calls() -> Vec<Case> {
    let shared = Text(
        "The score depends on two groups sharing a rainbow.",
        "두 그룹이 무지개 블록을 공유해야 점수가 맞습니다.",
    );
    let leftover = Text(
        "Rainbows are left that touch no normal block.",
        "일반 블록에 닿지 않은 무지개 블록이 남습니다.",
    );
    let size = Text(
        "The score depends on size, rainbows included, being compared first.",
        "무지개 블록을 포함한 크기를 가장 먼저 비교해야 점수가 맞습니다.",
    );
    let rainbows = Text(
        "The number of rainbows decides a round that changes the score.",
        "무지개 블록 수가 점수를 바꾸는 라운드를 결정합니다.",
    );
    let row = Text(
        "The anchor's row decides a round that changes the score.",
        "기준 블록의 행이 점수를 바꾸는 라운드를 결정합니다.",
    );
    let col = Text(
        "The anchor's column decides a round that changes the score.",
        "기준 블록의 열이 점수를 바꾸는 라운드를 결정합니다.",
    );
    let anchor = Text(
        "The score depends on which block of a group is its anchor.",
        "그룹의 어느 블록이 기준 블록인지에 따라 점수가 달라집니다.",
    );

    let ranked = |rank: fn(Group) -> Rank| Rules { rank, ..LITERAL };
    let faults = [
        (
            "shared-rainbow",
            shared,
            &BRIDGES,
            mistakes::RAINBOW_STAYS_VISITED,
        ),
        (
            "leftover-rainbows",
            leftover,
            &RAINBOW_RICH,
            mistakes::RAINBOW_ONLY_GROUP,
        ),
        (
            "size-before-rainbows",
            size,
            &TIES,
            ranked(|g| ranked_by(g, |row, col| [g.rainbows(), g.size(), row, col])),
        ),
        (
            "size-counts-rainbows",
            size,
            &TIES,
            ranked(|g| {
                ranked_by(g, |row, col| {
                    [g.size() - g.rainbows(), g.rainbows(), row, col]
                })
            }),
        ),
        (
            "tie-rainbows",
            rainbows,
            &TIES,
            mistakes::NO_RAINBOW_TIEBREAK,
        ),
        (
            "tie-more-rainbows",
            rainbows,
            &RANDOM,
            ranked(|g| ranked_by(g, |row, col| [g.size(), g.rainbows().min(1), row, col])),
        ),
        (
            "tie-anchor-row",
            row,
            &TIES,
            ranked(|g| ranked_by(g, |row, col| [g.size(), g.rainbows(), -row, col])),
        ),
        (
            "tie-row-before-column",
            row,
            &TIES,
            ranked(|g| ranked_by(g, |row, col| [g.size(), g.rainbows(), col, row])),
        ),
        (
            "tie-anchor-column",
            col,
            &TIES,
            ranked(|g| ranked_by(g, |row, col| [g.size(), g.rainbows(), row, -col])),
        ),
        (
            "anchor-not-last",
            anchor,
            &TIES,
            mistakes::ANCHOR_IS_LAST_CELL,
        ),
        (
            "anchor-not-rainbow",
            anchor,
            &TIES,
            mistakes::ANCHOR_INCLUDES_RAINBOW,
        ),
        (
            "anchor-not-rainbow-earlier",
            anchor,
            &TIES,
            ranked(first_cell_and_earlier_group),
        ),
        (
            "anchor-not-leftmost",
            anchor,
            &TIES,
            ranked(|g| anchored_at(g, normal_blocks(g).min_by_key(|pos| (pos.col(), pos.row())))),
        ),
    ];
    faults
        .into_iter()
        .map(|(id, about, pattern, faulty)| exposing(id, about, 6, pattern.draw, faulty))
        .collect()
}

/// Boards on which two similar faults give different scores, so that neither is named for the
/// other.
fn lookalikes() -> [Case; 2] {
    let about = Text(
        "Two similar wrong tie-breaks give different scores here.",
        "비슷한 두 가지 잘못된 동점 처리가 여기서는 서로 다른 점수를 냅니다.",
    );
    let pairs = [
        (
            "which-tie-break",
            [mistakes::SMALLEST_ANCHOR_WINS, mistakes::FIRST_LARGEST_WINS],
        ),
        (
            "which-rainbow-anchor",
            [
                mistakes::ANCHOR_INCLUDES_RAINBOW,
                Rules {
                    rank: first_cell_and_earlier_group,
                    ..LITERAL
                },
            ],
        ),
    ];
    pairs.map(|(id, [a, b])| {
        Case::searched(id, about, Size::square(6), TIES.draw, move |grid| {
            a.score(grid, &Cancel::default()) != b.score(grid, &Cancel::default())
        })
    })
}

/// A rank packed into one number, such as `size * 100 + rainbows`, fails only with many rainbows.
fn lopsided() -> [Case; 2] {
    let about = Text(
        "A group of nearly all rainbows just loses to a larger one with none.",
        "거의 무지개 블록뿐인 그룹이, 무지개 블록이 없는 조금 더 큰 그룹에 밀립니다.",
    );
    let two_camps: Draw = |random, rows, cols| {
        Grid::from_fn(rows, cols, |row, _| match row.cmp(&(rows / 2 - 1)) {
            Ordering::Less => RAINBOW,
            Ordering::Greater if random.chance(94) => 5,
            _ => random.value(4),
        })
    };
    fn packed<const BASE: i32>(group: Group) -> Rank {
        ranked_by(group, |row, col| {
            [group.size() * BASE + group.rainbows(), 0, row, col]
        })
    }
    [
        exposing(
            "size-beats-10-rainbows",
            about,
            8,
            two_camps,
            Rules {
                rank: packed::<10>,
                ..LITERAL
            },
        ),
        exposing(
            "size-beats-100-rainbows",
            about,
            20,
            two_camps,
            Rules {
                rank: packed::<100>,
                ..LITERAL
            },
        ),
    ]
}

/// The first board drawn whose score the faulty rules get wrong.
fn exposing(id: &str, about: Text, side: usize, draw: Draw, faulty: Rules) -> Case {
    Case::searched(id, about, Size::square(side), draw, move |grid| {
        faulty.score(grid, &Cancel::default()) != fast::score(grid, &Cancel::default())
    })
}

/// Ties that only one random board in thousands has, too few to search for on request. The seed
/// changes their colours.
fn rare_ties() -> [Case; 3] {
    let about = Text(
        "The score depends on exactly which cell is a winding group's anchor.",
        "구부러진 그룹에서 정확히 어느 칸이 기준 블록인지에 따라 점수가 달라집니다.",
    );
    let boards: [(&str, [[i8; 4]; 4]); 3] = [
        (
            "anchor-not-top-right",
            [[2, 0, 5, 2], [-1, 0, 0, 0], [-1, 0, 0, -1], [-1, 0, 0, 5]],
        ),
        (
            "anchor-not-box-corner",
            [[0, 5, 0, 3], [3, 0, 3, 4], [4, 5, 5, 3], [0, 1, -1, 4]],
        ),
        (
            "anchor-not-found-last",
            [[1, 1, 0, 2], [5, 0, 0, 5], [5, -1, 1, 1], [5, 2, -1, 5]],
        ),
    ];
    boards.map(|(id, board)| {
        Case::drawn(id, about, Size::square(4), move |random, _, cols| {
            let palette = random.palette(5);
            Grid::new(cols, board.concat()).map(|block| {
                if block > RAINBOW {
                    palette[block as usize - 1]
                } else {
                    block
                }
            })
        })
    })
}

/// Lets a rainbow be the anchor; of two groups with the same one, the first found wins.
fn first_cell_and_earlier_group(group: Group) -> Rank {
    let [size, rainbows, row, col] = (mistakes::ANCHOR_INCLUDES_RAINBOW.rank)(group);
    ranked_by(group, |found_row, found_col| {
        [
            size,
            rainbows,
            row << 8 | col,
            -(found_row << 8 | found_col),
        ]
    })
}
