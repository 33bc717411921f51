//! The known mistakes of 21609: the ways in which learners misread its rules.
//!
//! Each one is the literal rules with one rule replaced. A diagnosis names a mistake when it gives
//! the same scores as a learner's program. The functions for the wrong rules come first, and
//! [`MISTAKES`] at the end lists every mistake with its words.

use super::rules::{Group, LITERAL, Rainbows, Rank, Rules, fall_except, search};
use super::{BLACK, RAINBOW};
use crate::grid::{EMPTY, Flood, Grid, Pos, SIDES};
use crate::i18n::Text;
use crate::puzzles::Mistake;

// These seven seldom change the score of a random board, so `suite.rs` searches for boards where
// they do.

/// A rainbow belongs only to the first group that reaches it.
pub const RAINBOW_STAYS_VISITED: Rules = Rules {
    search: |board, visit| search(board, Rainbows::UsedOnce, visit),
    ..LITERAL
};

/// The anchor is the last normal block in row-major order, and not the first.
pub const ANCHOR_IS_LAST_CELL: Rules = Rules {
    rank: |group| anchored_at(group, normal_blocks(group).max()),
    ..LITERAL
};

/// The anchor is the first block in row-major order, even if that block is a rainbow.
pub const ANCHOR_INCLUDES_RAINBOW: Rules = Rules {
    rank: |group| anchored_at(group, group.cells.iter().copied().min()),
    ..LITERAL
};

/// Rainbows that touch no normal block are a group too.
pub const RAINBOW_ONLY_GROUP: Rules = Rules {
    search: search_rainbows_too,
    ..LITERAL
};

/// A tie on size goes straight to the anchors.
pub const NO_RAINBOW_TIEBREAK: Rules = Rules {
    rank: |group| Rank {
        rainbows: 0,
        ..group.rank()
    },
    ..LITERAL
};

/// A tie on size and rainbows goes to the group that is found first.
pub const SMALLEST_ANCHOR_WINS: Rules = Rules {
    rank: |group| with_anchor_reversed(group.rank()),
    ..LITERAL
};

/// A tie on size goes to the group that is found first.
pub const FIRST_LARGEST_WINS: Rules = Rules {
    rank: |group| Rank {
        rainbows: 0,
        ..with_anchor_reversed(group.rank())
    },
    ..LITERAL
};

/// Changes a rank so that the smaller row and the smaller column win.
pub fn with_anchor_reversed(rank: Rank) -> Rank {
    Rank {
        row: -rank.row,
        col: -rank.col,
        ..rank
    }
}

/// The rank of a group with another cell as its anchor. With `None`, the right anchor is used.
pub fn anchored_at(group: Group, anchor: Option<Pos>) -> Rank {
    group.rank_with_anchor(anchor.unwrap_or(group.anchor()))
}

/// The blocks of a group that are not rainbows, in the order in which the search found them.
pub fn normal_blocks(group: Group) -> impl Iterator<Item = Pos> {
    group
        .cells
        .iter()
        .copied()
        .filter(move |&pos| group.board[pos] != RAINBOW)
}

/// The literal rules with both falls of a round replaced.
pub const fn with_gravity(fall: fn(&Grid) -> Grid) -> Rules {
    Rules {
        fall,
        settle: fall,
        ..LITERAL
    }
}

/// Visits the real groups, and then each set of connected rainbows that touches no normal block.
fn search_rainbows_too(board: &Grid, visit: &mut dyn FnMut(Group)) {
    search(board, Rainbows::Shared, visit);
    let mut flood = Flood::new(board);
    for start in board.positions_of(|block| block == RAINBOW) {
        if flood.value_at(start) == EMPTY {
            continue;
        }
        let cells = flood.fill(start, SIDES, |block| block == RAINBOW);
        let mut neighbours = cells.iter().flat_map(|&pos| board.neighbours(pos, SIDES));
        if neighbours.all(|pos| board[pos] <= RAINBOW) {
            visit(Group { board, cells });
        }
    }
}

/// Lets blocks fall past the black ones, into the lowest cells of their column that are not black.
pub fn fall_through_black(board: &Grid) -> Grid {
    let mut fallen = board.map(|cell| if cell == BLACK { BLACK } else { EMPTY });
    for col in 0..board.cols() {
        let open_rows = (0..board.rows())
            .rev()
            .filter(|&row| board[(row, col)] != BLACK);
        let blocks = open_rows
            .clone()
            .map(|row| board[(row, col)])
            .filter(|&block| block != EMPTY);
        for (row, block) in open_rows.zip(blocks) {
            fallen[(row, col)] = block;
        }
    }
    fallen
}

/// Every known mistake of 21609.
pub const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "rainbow-stays-visited",
        title: Text(
            "A rainbow block is used by one group only",
            "무지개 블록을 한 그룹에서만 사용함",
        ),
        hint: Text(
            "Reread what a group is: one rainbow can be in groups of several colours at once. If \
             it stays marked as visited after one search, the groups found later come out too \
             small.",
            "그룹의 정의를 다시 읽어 보세요. 무지개 블록 하나가 여러 색의 그룹에 동시에 속할 수 \
             있습니다. 탐색이 끝난 뒤에도 방문 표시가 남아 있으면 나중에 찾는 그룹이 작아집니다.",
        ),
        counterexample: "2 2\n1 2\n0 2\n",
        rules: &RAINBOW_STAYS_VISITED,
    },
    Mistake {
        id: "anchor-is-last-cell",
        title: Text(
            "The anchor is the group's last block",
            "그룹의 마지막 블록을 기준 블록으로 삼음",
        ),
        hint: Text(
            "Reread what an anchor is. Within a group it is the normal block with the smallest \
             row, then the smallest column. The largest row and column win only between groups.",
            "기준 블록의 정의를 다시 읽어 보세요. 그룹 안에서는 행이 가장 작고 그다음 열이 가장 \
             작은 일반 블록입니다. 행과 열이 큰 쪽이 이기는 것은 그룹끼리 비교할 때뿐입니다.",
        ),
        counterexample: "3 3\n3 -1 1\n2 2 0\n3 1 0\n",
        rules: &ANCHOR_IS_LAST_CELL,
    },
    Mistake {
        id: "anchor-includes-rainbow",
        title: Text(
            "A rainbow block can be the anchor",
            "무지개 블록도 기준 블록이 됨",
        ),
        hint: Text(
            "Reread what an anchor is: only a normal block can be one. Sorting all of a group's \
             cells and taking the first may give a rainbow, and then a tie goes to the wrong \
             group.",
            "기준 블록의 정의를 다시 읽어 보세요. 일반 블록만 기준 블록이 됩니다. 그룹의 모든 칸을 \
             정렬해 첫 칸을 고르면 무지개 블록이 뽑힐 수 있고, 그러면 동점일 때 다른 그룹을 고르게 \
             됩니다.",
        ),
        counterexample: "3 3\n3 2 0\n2 1 1\n0 2 0\n",
        rules: &ANCHOR_INCLUDES_RAINBOW,
    },
    Mistake {
        id: "rainbow-only-group",
        title: Text(
            "Rainbow blocks alone form a group",
            "무지개 블록만으로 그룹을 만듦",
        ),
        hint: Text(
            "Reread what a group is: it needs at least one normal block. Start searches from \
             normal blocks only, or leftover rainbows will score.",
            "그룹의 정의를 다시 읽어 보세요. 일반 블록이 적어도 하나 있어야 합니다. 탐색은 일반 \
             블록에서만 시작해야 남은 무지개 블록이 점수가 되지 않습니다.",
        ),
        counterexample: "2 1\n-1 -1\n0 0\n",
        rules: &RAINBOW_ONLY_GROUP,
    },
    Mistake {
        id: "no-rainbow-tiebreak",
        title: Text(
            "Ties ignore the number of rainbows",
            "동점일 때 무지개 블록 수를 보지 않음",
        ),
        hint: Text(
            "Reread how a group is chosen. Between groups of equal size the one with more rainbows \
             wins, and anchors matter only after that.",
            "그룹을 고르는 순서를 다시 읽어 보세요. 크기가 같으면 무지개 블록이 많은 그룹이 \
             먼저이고, 기준 블록은 그다음에 비교합니다.",
        ),
        counterexample: "3 2\n0 -1 -1\n2 -1 2\n0 1 1\n",
        rules: &NO_RAINBOW_TIEBREAK,
    },
    Mistake {
        id: "smallest-anchor-wins",
        title: Text(
            "The last tie goes to the smallest anchor",
            "마지막 동점에서 기준 블록이 작은 쪽을 고름",
        ),
        hint: Text(
            "Reread how a group is chosen. The anchor is a group's smallest position, but between \
             groups the largest anchor row wins, then the largest column.",
            "그룹을 고르는 순서를 다시 읽어 보세요. 기준 블록은 그룹 안에서 가장 작은 위치지만, \
             그룹끼리는 기준 블록의 행이 큰 쪽, 그다음 열이 큰 쪽이 이깁니다.",
        ),
        counterexample: "3 2\n-1 -1 1\n1 0 2\n1 2 -1\n",
        rules: &SMALLEST_ANCHOR_WINS,
    },
    Mistake {
        id: "first-largest-wins",
        title: Text("Only size is compared", "크기만 비교함"),
        hint: Text(
            "Reread how a group is chosen. Keeping the first largest group skips three tie-breaks: \
             more rainbows, the larger anchor row, the larger anchor column.",
            "그룹을 고르는 순서를 다시 읽어 보세요. 처음 찾은 가장 큰 그룹을 그대로 쓰면 무지개 \
             블록 수, 기준 블록의 행, 기준 블록의 열이라는 세 조건을 건너뜁니다.",
        ),
        counterexample: "3 3\n-1 2 -1\n-1 1 3\n2 0 -1\n",
        rules: &FIRST_LARGEST_WINS,
    },
    Mistake {
        id: "singles-score",
        title: Text(
            "A single block counts as a group",
            "블록 하나도 그룹으로 셈",
        ),
        hint: Text(
            "Reread what a group is: it has at least two blocks. The game ends when only single \
             blocks are left.",
            "그룹의 정의를 다시 읽어 보세요. 블록이 둘 이상이어야 합니다. 낱개 블록만 남으면 \
             게임이 끝납니다.",
        ),
        counterexample: "1 1\n1\n",
        rules: &Rules {
            min_group_size: 1,
            ..LITERAL
        },
    },
    Mistake {
        id: "score-not-squared",
        title: Text(
            "A round scores the size, not its square",
            "크기를 제곱하지 않고 더함",
        ),
        hint: Text(
            "Reread how a round scores: a group of B blocks, rainbows included, is worth B × B.",
            "점수 규칙을 다시 읽어 보세요. 무지개 블록을 포함해 B개인 그룹은 B × B점입니다.",
        ),
        counterexample: "2 2\n-1 0\n-1 2\n",
        rules: &Rules {
            points: |size| size,
            ..LITERAL
        },
    },
    Mistake {
        id: "one-round-only",
        title: Text("Play stops after one round", "한 라운드만 진행함"),
        hint: Text(
            "Reread when the game ends: rounds repeat as long as any group exists. Check the \
             loop's exit, and that visited marks are cleared for each round.",
            "종료 조건을 다시 읽어 보세요. 그룹이 있는 한 라운드를 반복합니다. 반복문의 탈출 \
             조건과, 라운드마다 방문 표시를 지우는지 확인하세요.",
        ),
        counterexample: "2 2\n1 1\n2 2\n",
        rules: &Rules {
            max_rounds: 1,
            ..LITERAL
        },
    },
    Mistake {
        id: "black-falls",
        title: Text("Black blocks fall", "검은색 블록도 떨어짐"),
        hint: Text(
            "Reread the rule of gravity: black blocks stay where they are, even above an empty \
             cell. They move only when the board turns.",
            "중력 규칙을 다시 읽어 보세요. 검은색 블록은 아래가 비어 있어도 제자리에 있습니다. \
             격자가 돌 때만 움직입니다.",
        ),
        counterexample: "3 1\n-1 1 -1\n1 -1 -1\n-1 1 1\n",
        rules: &with_gravity(|board| fall_except(board, |_| false)),
    },
    Mistake {
        id: "falls-through-black",
        title: Text(
            "Blocks fall through black blocks",
            "블록이 검은색 블록을 뚫고 떨어짐",
        ),
        hint: Text(
            "Reread the rule of gravity: a block stops at the first block below it, black ones \
             included. Treat each black block as a new floor.",
            "중력 규칙을 다시 읽어 보세요. 블록은 검은색을 포함해 아래에서 처음 만나는 블록 위에 \
             멈춥니다. 검은색 블록을 새 바닥으로 생각하세요.",
        ),
        counterexample: "3 2\n-1 2 1\n0 -1 0\n2 -1 -1\n",
        rules: &with_gravity(fall_through_black),
    },
    Mistake {
        id: "rotates-clockwise",
        title: Text("The board turns clockwise", "격자를 시계 방향으로 돌림"),
        hint: Text(
            "Reread the turn: it is counter-clockwise, so the rightmost column becomes the top \
             row. The cell at (r, c) moves to (N-1-c, r).",
            "회전 규칙을 다시 읽어 보세요. 반시계 방향이므로 맨 오른쪽 열이 맨 위 행이 됩니다. (r, \
             c)의 칸은 (N-1-c, r)로 갑니다.",
        ),
        counterexample: "3 3\n0 -1 0\n1 0 3\n-1 1 -1\n",
        rules: &Rules {
            turn: Grid::turned_clockwise,
            ..LITERAL
        },
    },
    Mistake {
        id: "no-second-gravity",
        title: Text(
            "Nothing falls after the turn",
            "회전 뒤에 중력을 적용하지 않음",
        ),
        hint: Text(
            "Reread the order of a round: remove, fall, turn, and fall again. The next group is \
             chosen on the board after the second fall.",
            "라운드의 순서를 다시 읽어 보세요. 제거, 중력, 회전, 다시 중력입니다. 다음 그룹은 두 \
             번째 중력이 끝난 격자에서 찾습니다.",
        ),
        counterexample: "3 2\n0 2 1\n-1 0 0\n-1 1 -1\n",
        rules: &Rules {
            settle: Grid::clone,
            ..LITERAL
        },
    },
];
