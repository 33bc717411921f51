//! The rules of 21609, written literally. Each is a field of [`Rules`] that a mistake can replace.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::{BLACK, RAINBOW};
use crate::error::Result;
use crate::grid::{EMPTY, Flood, Grid, Pos, SIDES};
use crate::work::Cancel;

/// Compared in order; the largest wins.
pub type Rank = [i32; 4];

/// Visits every connected set that might be a group.
pub type GroupSearch = fn(&Grid, &mut dyn FnMut(Group));

pub struct Rules {
    pub search: GroupSearch,
    pub smallest_group: usize,
    pub rank: fn(Group) -> Rank,
    pub points: fn(u64) -> u64,
    pub fall: fn(&Grid) -> Grid,
    pub turn: fn(&Grid) -> Grid,
    pub settle: fn(&Grid) -> Grid,
    pub max_rounds: usize,
}

pub const LITERAL: Rules = Rules {
    search: |board, visit| search(board, true, visit),
    smallest_group: 2,
    rank: |group| group.ranked_at(group.anchor()),
    points: |size| size * size,
    fall,
    turn: Grid::turned_counter_clockwise,
    settle: fall,
    max_rounds: usize::MAX,
};

#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub board: &'a Grid,
    /// In the order found, which starts at the anchor.
    pub cells: &'a [Pos],
}

impl Group<'_> {
    pub fn anchor(self) -> Pos {
        self.cells[0]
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

    pub fn ranked_at(self, anchor: Pos) -> Rank {
        [
            self.size(),
            self.rainbows(),
            anchor.row() as i32,
            anchor.col() as i32,
        ]
    }
}

pub struct PlayedRound<'a> {
    pub group: Group<'a>,
    pub runner_up: Option<Group<'a>>,
    pub points: u64,
    /// Removed, fallen, rotated, settled.
    pub boards: &'a [Grid; 4],
}

impl Rules {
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
            let leaders = self.two_best_groups(&board);
            let mut leaders = leaders
                .iter()
                .filter(|cells| !cells.is_empty())
                .map(|cells| Group {
                    board: &board,
                    cells,
                });
            let Some(group) = leaders.next() else { break };
            let points = (self.points)(group.cells.len() as u64);
            score += points;

            let mut removed = board.clone();
            for &pos in group.cells {
                removed[pos] = EMPTY;
            }
            let fallen = (self.fall)(&removed);
            let rotated = (self.turn)(&fallen);
            let settled = (self.settle)(&rotated);

            let boards = [removed, fallen, rotated, settled];
            if watch(PlayedRound {
                group,
                runner_up: leaders.next(),
                points,
                boards: &boards,
            })
            .is_break()
            {
                break;
            }
            [.., board] = boards;
        }
        Ok(score)
    }

    /// Their cells, the best first; none where there is no group. Only a mistaken rank can tie, and
    /// then the group found later wins.
    fn two_best_groups(&self, board: &Grid) -> [Vec<Pos>; 2] {
        let (mut ranks, mut leaders) = ([[i32::MIN; 4]; 2], [Vec::new(), Vec::new()]);
        (self.search)(board, &mut |group| {
            if group.cells.len() < self.smallest_group {
                return;
            }
            let rank = (self.rank)(group);
            if rank >= ranks[1] {
                ranks[1] = rank;
                group.cells.clone_into(&mut leaders[1]);
                if rank >= ranks[0] {
                    ranks.swap(0, 1);
                    leaders.swap(0, 1);
                }
            }
        });
        leaders
    }
}

/// Floods from each normal block in row-major order, so a search starts at its group's anchor.
pub fn search(board: &Grid, share_rainbows: bool, visit: &mut dyn FnMut(Group)) {
    let mut flood = Flood::new(board);
    for anchor in board.positions_of(|block| block > RAINBOW) {
        let color = flood.value_at(anchor);
        if color == EMPTY {
            continue;
        }
        let cells = flood.fill(anchor, SIDES, |block| (block == color) | (block == RAINBOW));
        visit(Group { board, cells });
        if share_rainbows {
            flood.put_back(board, RAINBOW);
        }
    }
}

fn fall(board: &Grid) -> Grid {
    fall_except(board, |block| block == BLACK)
}

/// Lets blocks fall. Those that are `fixed` stay, and hold up the ones above them.
pub fn fall_except(board: &Grid, fixed: impl Fn(i8) -> bool) -> Grid {
    let (cols, blocks) = (board.cols(), board.cells());
    let mut fallen = vec![EMPTY; blocks.len()];
    for bottom in blocks.len() - cols..blocks.len() {
        // Places count cells in row-major order, so the one above is `cols` less. Past the top they wrap.
        let (mut place, mut lowest_free) = (bottom, bottom);
        while let Some(&block) = blocks.get(place) {
            let lands = select_unpredictable(fixed(block), place, lowest_free);
            fallen[lands] = block;
            lowest_free =
                select_unpredictable(block == EMPTY, lowest_free, lands.wrapping_sub(cols));
            place = place.wrapping_sub(cols);
        }
    }
    Grid::new(cols, fallen)
}
