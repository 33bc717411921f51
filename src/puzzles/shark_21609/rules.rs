//! The literal rules of 21609, which follow the statement line by line.
//!
//! Each rule is a field of [`Rules`], so a mistake is [`LITERAL`] with one field replaced. Traces,
//! facts and mistakes all come from [`Rules::play`]. One round looks like this, where `#` is a
//! black block and `0` is a rainbow:
//!
//! ```text
//! start    removed    fallen    rotated    settled
//! 1 1 #    1 1 #      . . #     # . .      # . .
//! 0 2 2    . . .      1 1 .     . 1 #      . 1 #
//! 1 # 2    1 # .      1 # .     . 1 1      . 1 1
//! ```

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::{BLACK, RAINBOW};
use crate::error::Result;
use crate::grid::{EMPTY, Flood, Grid, Pos, SIDES};
use crate::work::Cancel;

/// A function that calls its second argument with every connected set of blocks that might be a
/// group, including single blocks.
pub type GroupSearch = fn(&Grid, &mut dyn FnMut(Group));

/// One reading of the rules, with a field for each rule that a learner can get wrong.
pub struct Rules {
    /// Finds the groups of a board.
    pub search: GroupSearch,
    /// The fewest blocks that count as a group.
    pub min_group_size: usize,
    /// Orders the groups. The one with the highest rank is removed.
    pub rank: fn(Group) -> Rank,
    /// The points for removing a group of this many blocks.
    pub points: fn(u64) -> u64,
    /// Lets the blocks fall after the removal.
    pub fall: fn(&Grid) -> Grid,
    /// Turns the board.
    pub turn: fn(&Grid) -> Grid,
    /// Lets the blocks fall after the turn.
    pub settle: fn(&Grid) -> Grid,
    /// The number of rounds after which the game stops, even if a group is left.
    pub max_rounds: usize,
}

/// The right rules.
pub const LITERAL: Rules = Rules {
    search: |board, visit| search(board, Rainbows::Shared, visit),
    min_group_size: 2,
    rank: |group| group.rank(),
    points: |size| size * size,
    fall,
    turn: Grid::turned_counter_clockwise,
    settle: fall,
    max_rounds: usize::MAX,
};

/// What groups are compared by. The fields count in the order written, and the larger value wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub size: i32,
    pub rainbows: i32,
    /// The row of the anchor.
    pub row: i32,
    /// The column of the anchor.
    pub col: i32,
}

impl Rank {
    /// A rank that every group beats.
    const LOWEST: Self = Self {
        size: i32::MIN,
        rainbows: i32::MIN,
        row: i32::MIN,
        col: i32::MIN,
    };
}

/// Connected blocks of one colour, together with the rainbows that they reach.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    /// The board on which the group was found.
    pub board: &'a Grid,
    /// The blocks in the order in which the search found them. The first one is the anchor.
    pub cells: &'a [Pos],
}

impl Group<'_> {
    /// The group's first normal block in row-major order.
    pub fn anchor(self) -> Pos {
        self.cells[0]
    }

    /// The value of the anchor, which all the group's normal blocks share.
    pub fn color(self) -> i8 {
        self.board[self.anchor()]
    }

    pub fn size(self) -> i32 {
        self.cells.len() as i32
    }

    pub fn rainbows(self) -> i32 {
        self.cells
            .iter()
            .filter(|&&pos| self.board[pos] == RAINBOW)
            .count() as i32
    }

    /// The group's rank by the right rules.
    pub fn rank(self) -> Rank {
        self.rank_with_anchor(self.anchor())
    }

    /// The rank that the group would have if `anchor` were its anchor.
    pub fn rank_with_anchor(self, anchor: Pos) -> Rank {
        Rank {
            size: self.size(),
            rainbows: self.rainbows(),
            row: anchor.row() as i32,
            col: anchor.col() as i32,
        }
    }

    /// The board without this group's blocks, before anything falls.
    pub fn removed_from_board(self) -> Grid {
        let mut board = self.board.clone();
        for &pos in self.cells {
            board[pos] = EMPTY;
        }
        board
    }
}

/// Everything that happened in one round.
pub struct PlayedRound<'a> {
    /// The group that was removed.
    pub group: Group<'a>,
    /// The next best group, if there was another.
    pub runner_up: Option<Group<'a>>,
    pub points: u64,
    /// The board after each phase: removed, fallen, rotated and settled.
    pub boards: &'a [Grid; 4],
}

impl Rules {
    /// Plays a game and returns its score. It calls `watch` after each round, and stops early if
    /// `watch` returns `Break`.
    pub fn play(
        &self,
        start: &Grid,
        cancel: &Cancel,
        mut watch: impl FnMut(PlayedRound) -> ControlFlow<()>,
    ) -> Result<u64> {
        let mut board = start.clone();
        let mut score = 0;
        for _ in 0..self.max_rounds {
            cancel.check()?;
            let [best, second] = self.two_best_groups(&board);
            if best.is_empty() {
                break;
            }
            let group = Group {
                board: &board,
                cells: &best,
            };
            let runner_up = (!second.is_empty()).then_some(Group {
                board: &board,
                cells: &second,
            });
            let points = (self.points)(group.cells.len() as u64);
            score += points;

            let removed = group.removed_from_board();
            let fallen = (self.fall)(&removed);
            let rotated = (self.turn)(&fallen);
            let settled = (self.settle)(&rotated);

            let boards = [removed, fallen, rotated, settled];
            let round = PlayedRound {
                group,
                runner_up,
                points,
                boards: &boards,
            };
            if watch(round).is_break() {
                break;
            }
            let [.., settled] = boards;
            board = settled;
        }
        Ok(score)
    }

    /// The cells of the best group and of the second best. A list is empty if there is no such
    /// group. Only the ranks of a mistake can tie, and then the group found later wins.
    fn two_best_groups(&self, board: &Grid) -> [Vec<Pos>; 2] {
        let mut best_rank = Rank::LOWEST;
        let mut second_rank = Rank::LOWEST;
        let mut best = Vec::new();
        let mut second = Vec::new();
        (self.search)(board, &mut |group| {
            if group.cells.len() < self.min_group_size {
                return;
            }
            let rank = (self.rank)(group);
            if rank >= second_rank {
                second_rank = rank;
                group.cells.clone_into(&mut second);
                if rank >= best_rank {
                    std::mem::swap(&mut best_rank, &mut second_rank);
                    std::mem::swap(&mut best, &mut second);
                }
            }
        });
        [best, second]
    }
}

/// Whether a search lets a rainbow block be in several groups.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rainbows {
    /// Every group that reaches a rainbow has it, as the statement says.
    Shared,
    /// Only the first group that reaches a rainbow has it.
    UsedOnce,
}

/// Visits every group and every single normal block. The fills start from the normal blocks in
/// row-major order, so each one starts at its group's anchor.
pub fn search(board: &Grid, rainbows: Rainbows, visit: &mut dyn FnMut(Group)) {
    let mut flood = Flood::new(board);
    for anchor in board.positions_of(|block| block > RAINBOW) {
        let color = flood.value_at(anchor);
        if color == EMPTY {
            continue;
        }
        // `|` in place of `||` keeps a branch out of the fill's inner loop.
        let cells = flood.fill(anchor, SIDES, |block| (block == color) | (block == RAINBOW));
        visit(Group { board, cells });
        if rainbows == Rainbows::Shared {
            flood.put_back(board, RAINBOW);
        }
    }
}

/// Lets every block fall that is not black.
fn fall(board: &Grid) -> Grid {
    fall_except(board, |block| block == BLACK)
}

/// Lets blocks fall. A block for which `is_fixed` is true stays, and holds up those above it.
pub fn fall_except(board: &Grid, is_fixed: impl Fn(i8) -> bool) -> Grid {
    let cols = board.cols();
    let blocks = board.cells();
    let mut fallen = vec![EMPTY; blocks.len()];
    // Each column is walked from the bottom up. Indexes are in row-major order, so the cell above
    // is `cols` less. Past the top the index wraps round, and `get` ends the walk.
    for bottom in blocks.len() - cols..blocks.len() {
        let mut index = bottom;
        let mut lowest_free = bottom;
        while let Some(&block) = blocks.get(index) {
            // Branches here would often be mispredicted. So an empty cell "falls" too, but the cell
            // where it lands stays free.
            let lands = select_unpredictable(is_fixed(block), index, lowest_free);
            fallen[lands] = block;
            lowest_free =
                select_unpredictable(block == EMPTY, lowest_free, lands.wrapping_sub(cols));
            index = index.wrapping_sub(cols);
        }
    }
    Grid::new(cols, fallen)
}
