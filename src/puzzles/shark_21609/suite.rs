//! The suite of 21609: the test cases that a learner's program runs on.
//!
//! Besides the patterns at several sizes, it has cases that each aim at one kind of fault. A wrong
//! tie-break changes the score of few random boards. So for each one, a case draws boards until a
//! solver with that fault gives a wrong score.
//!
//! Cases of equal size keep the order that they have here. Their descriptions are in [`about`], at
//! the end of the file.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::mistakes::{self, anchored_at, normal_blocks};
use super::patterns::*;
use super::rules::{Group, LITERAL, Rank, Rules};
use super::{BLACK, CONTEST_COLORS, RAINBOW, fast};
use crate::grid::{Grid, Pos, SIDES, Size};
use crate::i18n::Text;
use crate::puzzles::borders::{BORDERS, Border};
use crate::puzzles::cases::Draw;
use crate::puzzles::random::Random;
use crate::puzzles::{Case, Pattern, Rulebook};
use crate::work::Cancel;

/// Every case of the suite, apart from the counterexamples of the known mistakes.
pub fn cases() -> Vec<Case> {
    let mut cases = extreme_boards();
    cases.extend(BORDERS.map(only_group_on_border));
    let corners = BORDERS.into_iter().filter(|border| border.is_corner());
    cases.extend(corners.map(last_group_in_corner));
    cases.extend(group_choices());
    cases.extend(similar_mistakes());
    cases.extend(rare_ties());
    cases.extend(packed_ranks());
    cases.extend(pattern_cases());
    cases
}

/// Each pattern at a few sides.
fn pattern_cases() -> Vec<Case> {
    let sides_by_pattern: [(&Pattern, &[usize]); 14] = [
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
    let mut cases = Vec::new();
    for (pattern, sides) in sides_by_pattern {
        for &side in sides {
            cases.push(Case::of_pattern(pattern, Size::square(side)));
        }
    }
    cases
}

/// Boards with no group, with nothing left at the end, or with very large counts.
fn extreme_boards() -> Vec<Case> {
    let filled = |id: &str, side: usize, block: i8| {
        let draw = move |_: &mut Random, rows, cols| Grid::filled(rows, cols, block);
        Case::drawn(id, about::NO_NORMAL_BLOCK, Size::square(side), draw)
    };
    let one_color_per_row: Draw = |random, rows, cols| {
        let palette = random.palette(CONTEST_COLORS);
        Grid::from_fn(rows, cols, |row, _| palette[row])
    };
    let one_normal_block: Draw = |random, rows, cols| {
        let mut grid = Grid::filled(rows, cols, RAINBOW);
        grid[(rows - 1, cols - 1)] = random_color(random);
        grid
    };
    let pair_last: Draw = |random, rows, cols| {
        checkerboard_with_pair(random, rows, cols, Pos::new(rows - 1, cols - 2))
    };
    let pair_first: Draw =
        |random, rows, cols| checkerboard_with_pair(random, rows, cols, Pos::new(0, 0));

    let largest = Size::square(20);
    vec![
        filled("one-black", 1, BLACK),
        filled("one-rainbow", 1, RAINBOW),
        filled("all-black", 4, BLACK),
        filled("all-rainbow", 4, RAINBOW),
        Case::drawn(
            "empties",
            about::EMPTIES,
            Size::square(4),
            one_color_per_row,
        ),
        Case::drawn(
            "one-normal-block",
            about::ONE_NORMAL_BLOCK,
            largest,
            one_normal_block,
        ),
        Case::drawn(
            "checkerboard-then-pair",
            about::PAIR_LAST,
            largest,
            pair_last,
        ),
        Case::drawn(
            "pair-then-checkerboard",
            about::PAIR_FIRST,
            largest,
            pair_first,
        ),
    ]
}

/// Draws a checkerboard of two colours, with a third colour at `left` and in the cell to its right.
fn checkerboard_with_pair(random: &mut Random, rows: usize, cols: usize, left: Pos) -> Grid {
    let palette = random.palette(CONTEST_COLORS);
    let mut grid = Grid::from_fn(rows, cols, |row, col| palette[(row + col) % 2]);
    grid[left] = palette[2];
    grid[(left.row(), left.col() + 1)] = palette[2];
    grid
}

/// A black board with one normal block on the given border, and one rainbow beside that block.
fn only_group_on_border(border: Border) -> Case {
    let draw = move |random: &mut Random, rows, cols| {
        let mut grid = Grid::filled(rows, cols, BLACK);
        let normal_block = border.pick(random, rows, cols);
        let neighbours: Vec<Pos> = grid.neighbours(normal_block, SIDES).collect();
        grid[normal_block] = random_color(random);
        grid[*random.pick(&neighbours)] = RAINBOW;
        grid
    };
    let id = format!("only-group-{}", border.name);
    Case::drawn(id, about::ONLY_GROUP, Size::square(4), draw)
}

/// A game of several rounds in which the last round's only normal block is in the given corner. It
/// catches a scan that skips its first or last cell when it starts again after a round.
fn last_group_in_corner(corner: Border) -> Case {
    let ends_in_corner = move |grid: &Grid| {
        let mut rounds = 0;
        let mut last_normal_blocks = Vec::new();
        // Only a cancellation makes a game fail, and nothing cancels this one.
        let _ = LITERAL.play(grid, &Cancel::default(), |round| {
            rounds += 1;
            last_normal_blocks = round.group.board.positions_of(|block| block > RAINBOW);
            ControlFlow::Continue(())
        });
        rounds > 1 && matches!(last_normal_blocks[..], [only] if corner.contains(only, grid.size()))
    };
    let id = format!("last-group-{}", corner.name);
    Case::searched(
        id,
        about::LAST_GROUP,
        Size::square(3),
        RAINBOW_RICH.draw,
        ends_in_corner,
    )
}

/// For each wrong way to find or rank the groups, a small board on which it changes the score.
fn group_choices() -> Vec<Case> {
    let case = |id, about, pattern: Pattern, faulty| exposing(id, about, 6, pattern.draw, faulty);
    let ranked = |rank: fn(Group) -> Rank| Rules { rank, ..LITERAL };

    let rainbows_before_size = ranked(|group| {
        let rank = group.rank();
        Rank {
            size: rank.rainbows,
            rainbows: rank.size,
            ..rank
        }
    });
    let size_without_rainbows = ranked(|group| {
        let rank = group.rank();
        Rank {
            size: rank.size - rank.rainbows,
            ..rank
        }
    });
    let at_most_one_rainbow = ranked(|group| {
        let rank = group.rank();
        Rank {
            rainbows: rank.rainbows.min(1),
            ..rank
        }
    });
    let smaller_row_wins = ranked(|group| {
        let rank = group.rank();
        Rank {
            row: -rank.row,
            ..rank
        }
    });
    let column_before_row = ranked(|group| {
        let rank = group.rank();
        Rank {
            row: rank.col,
            col: rank.row,
            ..rank
        }
    });
    let smaller_column_wins = ranked(|group| {
        let rank = group.rank();
        Rank {
            col: -rank.col,
            ..rank
        }
    });
    let anchor_is_leftmost = ranked(|group| {
        let leftmost = normal_blocks(group).min_by_key(|pos| (pos.col(), pos.row()));
        anchored_at(group, leftmost)
    });

    vec![
        case(
            "shared-rainbow",
            about::SHARED_RAINBOW,
            BRIDGES,
            mistakes::RAINBOW_STAYS_VISITED,
        ),
        case(
            "leftover-rainbows",
            about::LEFTOVER_RAINBOWS,
            RAINBOW_RICH,
            mistakes::RAINBOW_ONLY_GROUP,
        ),
        case(
            "size-before-rainbows",
            about::SIZE_DECIDES,
            TIES,
            rainbows_before_size,
        ),
        case(
            "size-counts-rainbows",
            about::SIZE_DECIDES,
            TIES,
            size_without_rainbows,
        ),
        case(
            "tie-rainbows",
            about::RAINBOWS_DECIDE,
            TIES,
            mistakes::NO_RAINBOW_TIEBREAK,
        ),
        case(
            "tie-more-rainbows",
            about::RAINBOWS_DECIDE,
            RANDOM,
            at_most_one_rainbow,
        ),
        case("tie-anchor-row", about::ROW_DECIDES, TIES, smaller_row_wins),
        case(
            "tie-row-before-column",
            about::ROW_DECIDES,
            TIES,
            column_before_row,
        ),
        case(
            "tie-anchor-column",
            about::COLUMN_DECIDES,
            TIES,
            smaller_column_wins,
        ),
        case(
            "anchor-not-last",
            about::ANCHOR_DECIDES,
            TIES,
            mistakes::ANCHOR_IS_LAST_CELL,
        ),
        case(
            "anchor-not-rainbow",
            about::ANCHOR_DECIDES,
            TIES,
            mistakes::ANCHOR_INCLUDES_RAINBOW,
        ),
        case(
            "anchor-not-rainbow-earlier",
            about::ANCHOR_DECIDES,
            TIES,
            RAINBOW_ANCHOR_FIRST_FOUND_WINS,
        ),
        case(
            "anchor-not-leftmost",
            about::ANCHOR_DECIDES,
            TIES,
            anchor_is_leftmost,
        ),
    ]
}

/// A rainbow can be the anchor, and of two groups with the same anchor the first found wins. In
/// [`mistakes::ANCHOR_INCLUDES_RAINBOW`] the last found wins.
const RAINBOW_ANCHOR_FIRST_FOUND_WINS: Rules = Rules {
    rank: |group| {
        // A rank has two fields for the anchor, and here they must hold two positions. So each
        // position becomes one number, with eight bits for its column.
        let pack = |row: i32, col: i32| row << 8 | col;
        let rank = (mistakes::ANCHOR_INCLUDES_RAINBOW.rank)(group);
        let found_at = group.anchor();
        Rank {
            row: pack(rank.row, rank.col),
            col: -pack(found_at.row() as i32, found_at.col() as i32),
            ..rank
        }
    },
    ..LITERAL
};

/// Boards on which two similar mistakes give different scores, so that a diagnosis does not name
/// one of them in place of the other.
fn similar_mistakes() -> [Case; 2] {
    let separating = |id: &str, a: Rules, b: Rules| {
        let scores_differ = move |grid: &Grid| {
            let cancel = Cancel::default();
            a.score(grid, &cancel) != b.score(grid, &cancel)
        };
        Case::searched(
            id,
            about::SIMILAR_MISTAKES,
            Size::square(6),
            TIES.draw,
            scores_differ,
        )
    };
    [
        separating(
            "which-tie-break",
            mistakes::SMALLEST_ANCHOR_WINS,
            mistakes::FIRST_LARGEST_WINS,
        ),
        separating(
            "which-rainbow-anchor",
            mistakes::ANCHOR_INCLUDES_RAINBOW,
            RAINBOW_ANCHOR_FIRST_FOUND_WINS,
        ),
    ]
}

/// Ties that only one random board in thousands has, which is too few to search for on request. The
/// boards are stored, and the seed only changes their colours.
fn rare_ties() -> [Case; 3] {
    let stored = |id: &str, board: [[i8; 4]; 4]| {
        let recolor = move |random: &mut Random, _, cols| {
            let palette = random.palette(CONTEST_COLORS);
            Grid::new(cols, board.concat()).map(|block| {
                if block > RAINBOW {
                    palette[block as usize - 1]
                } else {
                    block
                }
            })
        };
        Case::drawn(id, about::RARE_TIE, Size::square(4), recolor)
    };
    [
        stored(
            "anchor-not-top-right",
            [[2, 0, 5, 2], [-1, 0, 0, 0], [-1, 0, 0, -1], [-1, 0, 0, 5]],
        ),
        stored(
            "anchor-not-box-corner",
            [[0, 5, 0, 3], [3, 0, 3, 4], [4, 5, 5, 3], [0, 1, -1, 4]],
        ),
        stored(
            "anchor-not-found-last",
            [[1, 1, 0, 2], [5, 0, 0, 5], [5, -1, 1, 1], [5, 2, -1, 5]],
        ),
    ]
}

/// Boards for a program that packs its rank into one number, such as `size * 100 + rainbows`. That
/// is wrong only when a group has very many rainbows.
fn packed_ranks() -> [Case; 2] {
    fn packed<const BASE: i32>(group: Group) -> Rank {
        let rank = group.rank();
        Rank {
            size: rank.size * BASE + rank.rainbows,
            rainbows: 0,
            ..rank
        }
    }
    // Rainbows are at the top, and one colour fills most of the bottom. A row of the other colours
    // keeps the two apart.
    let draw: Draw = |random, rows, cols| {
        let dividing_row = rows / 2 - 1;
        Grid::from_fn(rows, cols, |row, _| match row.cmp(&dividing_row) {
            Ordering::Less => RAINBOW,
            Ordering::Greater if random.chance(94) => CONTEST_COLORS,
            _ => random.value(CONTEST_COLORS as usize - 1),
        })
    };
    let case = |id, side, rank: fn(Group) -> Rank| {
        exposing(
            id,
            about::PACKED_RANK,
            side,
            draw,
            Rules { rank, ..LITERAL },
        )
    };
    [
        case("size-beats-10-rainbows", 8, packed::<10>),
        case("size-beats-100-rainbows", 20, packed::<100>),
    ]
}

/// A case that draws boards until the faulty rules give a wrong score.
fn exposing(id: &str, about: Text, side: usize, draw: Draw, faulty: Rules) -> Case {
    Case::searched(id, about, Size::square(side), draw, move |grid| {
        faulty.score(grid, &Cancel::default()) != fast::score(grid, &Cancel::default())
    })
}

/// The descriptions of the cases, which the API and the reports show.
mod about {
    use crate::i18n::Text;

    pub const NO_NORMAL_BLOCK: Text = Text(
        "There is no normal block, so no round is played.",
        "일반 블록이 없어 라운드가 진행되지 않습니다.",
    );
    pub const EMPTIES: Text = Text(
        "The board empties completely, and the game must then stop.",
        "격자가 완전히 비며, 그때 게임이 끝나야 합니다.",
    );
    pub const ONE_NORMAL_BLOCK: Text = Text(
        "One normal block and 399 rainbows make one group, with counts past 255.",
        "일반 블록 하나와 무지개 블록 399개가 한 그룹이 되어 개수가 255를 넘습니다.",
    );
    pub const PAIR_LAST: Text = Text(
        "The only group comes after nearly 400 single blocks.",
        "400개 가까운 낱개 블록 뒤에야 유일한 그룹이 나옵니다.",
    );
    pub const PAIR_FIRST: Text = Text(
        "The only group comes before nearly 400 single blocks.",
        "유일한 그룹 뒤로 400개 가까운 낱개 블록이 이어집니다.",
    );
    pub const ONLY_GROUP: Text = Text(
        "The only group is one rainbow and one normal block on this edge or corner.",
        "이 변이나 꼭짓점의 일반 블록 하나와 무지개 블록 하나가 유일한 그룹입니다.",
    );
    pub const LAST_GROUP: Text = Text(
        "The last round's only normal block has ended up in this corner.",
        "마지막 라운드의 유일한 일반 블록이 이 꼭짓점에 놓입니다.",
    );
    pub const SHARED_RAINBOW: Text = Text(
        "The score depends on two groups sharing a rainbow.",
        "두 그룹이 무지개 블록을 공유해야 점수가 맞습니다.",
    );
    pub const LEFTOVER_RAINBOWS: Text = Text(
        "Rainbows are left that touch no normal block.",
        "일반 블록에 닿지 않은 무지개 블록이 남습니다.",
    );
    pub const SIZE_DECIDES: Text = Text(
        "The score depends on size, rainbows included, being compared first.",
        "무지개 블록을 포함한 크기를 가장 먼저 비교해야 점수가 맞습니다.",
    );
    pub const RAINBOWS_DECIDE: Text = Text(
        "The number of rainbows decides a round that changes the score.",
        "무지개 블록 수가 점수를 바꾸는 라운드를 결정합니다.",
    );
    pub const ROW_DECIDES: Text = Text(
        "The anchor's row decides a round that changes the score.",
        "기준 블록의 행이 점수를 바꾸는 라운드를 결정합니다.",
    );
    pub const COLUMN_DECIDES: Text = Text(
        "The anchor's column decides a round that changes the score.",
        "기준 블록의 열이 점수를 바꾸는 라운드를 결정합니다.",
    );
    pub const ANCHOR_DECIDES: Text = Text(
        "The score depends on which block of a group is its anchor.",
        "그룹의 어느 블록이 기준 블록인지에 따라 점수가 달라집니다.",
    );
    pub const SIMILAR_MISTAKES: Text = Text(
        "Two similar wrong tie-breaks give different scores here.",
        "비슷한 두 가지 잘못된 동점 처리가 여기서는 서로 다른 점수를 냅니다.",
    );
    pub const RARE_TIE: Text = Text(
        "The score depends on exactly which cell is a winding group's anchor.",
        "구부러진 그룹에서 정확히 어느 칸이 기준 블록인지에 따라 점수가 달라집니다.",
    );
    pub const PACKED_RANK: Text = Text(
        "A group of nearly all rainbows just loses to a larger one with none.",
        "거의 무지개 블록뿐인 그룹이, 무지개 블록이 없는 조금 더 큰 그룹에 밀립니다.",
    );
}
