//! The rules of 21609, written literally. Each is a field of [`Rules`] that a mistake can replace.

use std::cmp::Reverse;

use super::{BLACK, RAINBOW};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::grid::{Grid, Pos, SIDES};
use crate::puzzles::EMPTY;

/// Compared in order; the largest wins.
pub type Rank = [i32; 4];

/// Visits every connected set that might be a group.
pub type Search = fn(&Grid, &mut dyn FnMut(Group));

pub struct Rules {
    pub search: Search,
    pub smallest_group: usize,
    pub rank: fn(Group) -> Rank,
    pub points: fn(u64) -> u64,
    pub fall: fn(&Grid) -> Grid,
    pub turn: fn(&Grid) -> Grid,
    pub settle: fn(&Grid) -> Grid,
    pub most_rounds: usize,
}

pub const LITERAL: Rules = Rules {
    search: |board, visit| search(board, true, visit),
    smallest_group: 2,
    rank: |group| group.ranked_at(group.anchor()),
    points: |size| size * size,
    fall,
    turn: Grid::turned_counter_clockwise,
    settle: fall,
    most_rounds: usize::MAX,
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
        self.cells.iter().filter(|&&pos| self.board[pos] == RAINBOW).count() as i32
    }

    pub fn ranked_at(self, anchor: Pos) -> Rank {
        [self.size(), self.rainbows(), anchor.row() as i32, anchor.col() as i32]
    }
}

pub struct Round<'a> {
    pub group: Group<'a>,
    pub runner_up: Option<Group<'a>>,
    pub points: u64,
    /// Removed, fallen, rotated, settled.
    pub boards: &'a [Grid; 4],
}

impl Rules {
    pub fn play(&self, start: &Grid, cancel: &Cancel, mut watch: impl FnMut(Round)) -> Result<u64> {
        let mut board = start.clone();
        let mut score = 0;
        for _ in 0..self.most_rounds {
            cancel.check()?;
            let leaders = self.two_best_groups(&board);
            let mut leaders = leaders.iter().map(|(_, cells)| Group { board: &board, cells });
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
            watch(Round { group, runner_up: leaders.next(), points, boards: &boards });
            [.., board] = boards;
        }
        Ok(score)
    }

    /// The best first. Only a mistaken rank can tie, and then the group found later wins.
    fn two_best_groups(&self, board: &Grid) -> Vec<(Rank, Vec<Pos>)> {
        let mut leaders: Vec<(Rank, Vec<Pos>)> = Vec::new();
        (self.search)(board, &mut |group| {
            if group.cells.len() < self.smallest_group {
                return;
            }
            let rank = (self.rank)(group);
            if leaders.get(1).is_none_or(|(second, _)| rank >= *second) {
                leaders.insert(0, (rank, group.cells.to_vec()));
                leaders.sort_by_key(|&(rank, _)| Reverse(rank));
                leaders.truncate(2);
            }
        });
        leaders
    }
}

/// Floods from each normal block in row-major order, so a search starts at its group's anchor.
pub fn search(board: &Grid, share_rainbows: bool, visit: &mut dyn FnMut(Group)) {
    let mut taken = board.map(|_| false);
    let mut cells = Vec::new();
    for anchor in board.positions() {
        let color = board[anchor];
        if color <= RAINBOW || taken[anchor] {
            continue;
        }
        cells.clear();
        board.flood(anchor, SIDES, &mut cells, |pos| {
            (board[pos] == color || board[pos] == RAINBOW) && !std::mem::replace(&mut taken[pos], true)
        });
        for &pos in &cells {
            taken[pos] = !(share_rainbows && board[pos] == RAINBOW);
        }
        visit(Group { board, cells: &cells });
    }
}

fn fall(board: &Grid) -> Grid {
    fall_except(board, |block| block == BLACK)
}

/// Lets blocks fall. Those that are `fixed` stay, and hold up the ones above them.
pub fn fall_except(board: &Grid, fixed: impl Fn(i8) -> bool) -> Grid {
    let mut fallen = board.map(|_| EMPTY);
    for col in 0..board.cols() {
        let mut floor = board.rows();
        for row in (0..board.rows()).rev() {
            let block = board[(row, col)];
            if block != EMPTY {
                floor = if fixed(block) { row } else { floor - 1 };
                fallen[(floor, col)] = block;
            }
        }
    }
    fallen
}
