//! What can be said of a game of 21609.

use std::ops::ControlFlow;

use super::rules::{Group, LITERAL, PlayedRound, Rules};
use super::{BLACK, RAINBOW};
use crate::error::Result;
use crate::grid::{EMPTY, Grid, Pos, SIDES};
use crate::i18n::Text;
use crate::puzzles::Step::{Capacity, Falling, Grouping, Ranking, Scoring, Turning};
use crate::puzzles::{Fact, Rulebook};
use crate::work::Cancel;

pub fn facts(grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
    let (mut game, mut last) = (GameFacts::default(), grid.clone());
    let score = LITERAL.play(grid, cancel, |round| {
        game.watch(&round);
        last.clone_from(&round.boards[3]);
        ControlFlow::Continue(())
    })?;
    let mut turn_matters = false;
    for turn in [Grid::clone, Grid::turned_clockwise, Grid::transposed] {
        turn_matters = turn_matters || Rules { turn, ..LITERAL }.score(grid, cancel)? != score;
    }
    game.max_groups = game
        .max_groups
        .max(last.positions_of(|block| block > RAINBOW).len());
    game.stray_rainbows |= has_rainbow_pair(&last, |_| true);
    let normal_left = last.cells().iter().any(|&block| block > RAINBOW);
    let (before, after, side) = (&game.before_turn, &game.after_turn, grid.rows());
    let distance = before.distance.max(after.distance);

    Ok(vec![
        Fact::flag(
            "tie-on-row",
            &[Ranking],
            game.longest_tie >= 3,
            Text(
                "a tie reaches the anchor's column",
                "기준 블록의 열까지 비교해야 하는 동점이 있을",
            ),
        ),
        Fact::flag(
            "tie-on-rainbows",
            &[Ranking],
            game.longest_tie >= 2,
            Text(
                "a tie reaches the anchor",
                "기준 블록까지 비교해야 하는 동점이 있을",
            ),
        ),
        Fact::flag(
            "rainbows-decide",
            &[Ranking],
            game.rainbows_decide,
            Text(
                "the largest groups differ in their rainbows",
                "가장 큰 그룹들의 무지개 블록 수가 서로 다를",
            ),
        ),
        Fact::flag(
            "tie-on-size",
            &[Ranking],
            game.longest_tie >= 1,
            Text("two groups tie for the largest", "가장 큰 그룹이 둘 이상일"),
        ),
        Fact::flag(
            "smaller-has-more-rainbows",
            &[Ranking],
            game.smaller_has_more_rainbows,
            Text(
                "a smaller group has more rainbows than the largest",
                "더 작은 그룹에 무지개 블록이 더 많을",
            ),
        ),
        Fact::flag(
            "shared-rainbow",
            &[Grouping],
            game.shared_rainbow,
            Text(
                "two groups share a rainbow",
                "두 그룹이 무지개 블록을 공유할",
            ),
        ),
        Fact::count(
            "rounds",
            &[Capacity],
            game.rounds,
            Text("a game has {} rounds or more", "라운드가 {}번 이상일"),
        )
        .with_min_threshold(12),
        Fact::count(
            "group-size",
            &[Capacity],
            game.largest,
            Text(
                "a group has {} blocks or more",
                "블록이 {}개 이상인 그룹이 있을",
            ),
        )
        .with_min_threshold(25),
        Fact::count(
            "groups",
            &[Capacity],
            game.max_groups,
            Text(
                "a board has {} groups or more, counting single blocks",
                "낱개 블록까지 센 그룹이 {}개 이상일",
            ),
        )
        .with_min_threshold(20),
        Fact::count(
            "side",
            &[Capacity],
            side,
            Text("N is {} or more", "N이 {} 이상일"),
        )
        .with_min_threshold(10),
        Fact::flag(
            "one-cell",
            &[Grouping],
            side == 1,
            Text("N is 1", "N이 1일"),
        ),
        Fact::flag(
            "no-round",
            &[Grouping],
            game.rounds == 0,
            Text("there is no group at the start", "처음부터 그룹이 없을"),
        ),
        Fact::flag(
            "no-normal-left",
            &[Grouping],
            !normal_left,
            Text(
                "no normal block is left at the end",
                "일반 블록이 하나도 남지 않을",
            ),
        ),
        Fact::flag(
            "normal-left",
            &[Grouping],
            normal_left,
            Text("a single block is left at the end", "끝에 낱개 블록이 남을"),
        ),
        Fact::flag(
            "stray-rainbows",
            &[Grouping],
            game.stray_rainbows,
            Text(
                "adjacent rainbows touch no normal block",
                "일반 블록 없이 무지개 블록끼리만 붙어 있을",
            ),
        ),
        Fact::flag(
            "anchor-in-last-row",
            &[Grouping],
            game.anchor_in_last_row,
            Text(
                "a removed group's anchor is in the last row",
                "없애는 그룹의 기준 블록이 마지막 행에 있을",
            ),
        ),
        Fact::flag(
            "anchor-in-last-column",
            &[Grouping],
            game.anchor_in_last_col,
            Text(
                "a removed group's anchor is in the last column",
                "없애는 그룹의 기준 블록이 마지막 열에 있을",
            ),
        ),
        Fact::flag(
            "one-normal-block",
            &[Grouping],
            game.one_normal_block,
            Text(
                "a removed group has only one normal block",
                "없애는 그룹에 일반 블록이 하나뿐일",
            ),
        ),
        Fact::flag(
            "pair",
            &[Grouping],
            game.pair,
            Text(
                "a removed group has only two blocks",
                "블록이 두 개뿐인 그룹을 없앨",
            ),
        ),
        Fact::flag(
            "ring",
            &[Grouping],
            game.ring,
            Text(
                "a group holds a ring, such as a 2×2 square",
                "그룹 안에 2×2 같은 고리가 있을",
            ),
        ),
        Fact::count(
            "fall-distance",
            &[Falling],
            distance,
            Text("a block falls {} cells or more", "블록이 {}칸 이상 떨어질"),
        )
        .with_min_threshold(2),
        Fact::flag(
            "rainbow-falls",
            &[Falling],
            before.rainbow || after.rainbow,
            Text("a rainbow block falls", "무지개 블록이 떨어질"),
        ),
        Fact::flag(
            "stack-falls",
            &[Falling],
            before.stack || after.stack,
            Text(
                "several blocks fall in one column",
                "한 열에서 블록 여러 개가 떨어질",
            ),
        ),
        Fact::flag(
            "top-row-falls",
            &[Falling],
            before.from_top || after.from_top,
            Text("a block falls from the top row", "맨 위 행의 블록이 떨어질"),
        ),
        Fact::flag(
            "gap-under-black",
            &[Falling],
            before.gap_under_black || after.gap_under_black,
            Text(
                "a black block has an empty cell below it",
                "검은색 블록 아래에 빈칸이 있을",
            ),
        ),
        Fact::flag(
            "falls-before-turn",
            &[Falling],
            before.distance > 0,
            Text(
                "a block falls before the turn",
                "회전하기 전에 블록이 떨어질",
            ),
        ),
        Fact::flag(
            "falls-after-turn",
            &[Falling, Turning],
            after.distance > 0,
            Text("a block falls after the turn", "회전한 뒤에 블록이 떨어질"),
        ),
        Fact::flag(
            "turn-matters",
            &[Turning, Falling],
            turn_matters,
            Text(
                "the score depends on how the board turns",
                "회전 방향에 따라 점수가 달라질",
            ),
        ),
        Fact::flag(
            "second-round",
            &[Grouping, Scoring],
            game.rounds > 1,
            Text("there is a second round", "두 번째 라운드가 있을"),
        ),
        Fact::flag(
            "rainbow",
            &[Grouping],
            grid.cells().contains(&RAINBOW),
            Text("there is a rainbow block", "무지개 블록이 있을"),
        ),
        Fact::flag(
            "black",
            &[Falling, Grouping],
            grid.cells().contains(&BLACK),
            Text("there is a black block", "검은색 블록이 있을"),
        ),
        Fact::flag(
            "fifth-colour",
            &[Capacity],
            grid.cells().contains(&5),
            Text("the colour 5 appears", "5번 색이 있을"),
        ),
        Fact::flag(
            "several-groups",
            &[Ranking, Grouping],
            game.several_groups,
            Text(
                "there are several groups to choose from",
                "고를 그룹이 둘 이상일",
            ),
        ),
        Fact::flag(
            "blocks-remain",
            &[Falling, Turning],
            game.blocks_remain,
            Text(
                "blocks are left that could make a second round",
                "첫 라운드 뒤에도 그룹이 될 만한 블록이 남을",
            ),
        ),
    ])
}

/// What happens in any round.
#[derive(Default)]
struct GameFacts {
    rounds: usize,
    /// Counting single blocks, as a table of labels does.
    max_groups: usize,
    several_groups: bool,
    largest: usize,
    /// How many of size, rainbows and row the winner has in common with another group.
    longest_tie: usize,
    rainbows_decide: bool,
    smaller_has_more_rainbows: bool,
    shared_rainbow: bool,
    stray_rainbows: bool,
    anchor_in_last_row: bool,
    anchor_in_last_col: bool,
    one_normal_block: bool,
    pair: bool,
    ring: bool,
    blocks_remain: bool,
    before_turn: Falls,
    after_turn: Falls,
}

impl GameFacts {
    fn watch(
        &mut self,
        &PlayedRound {
            group: winner,
            boards,
            ..
        }: &PlayedRound,
    ) {
        let (last, [removed, _, rotated, _]) = (winner.board.rows() - 1, boards);
        self.rounds += 1;
        self.largest = self.largest.max(winner.cells.len());
        self.anchor_in_last_row |= winner.anchor().row() == last;
        self.anchor_in_last_col |= winner.anchor().col() == last;
        self.one_normal_block |= winner.size() - winner.rainbows() == 1;
        self.pair |= winner.size() == 2;
        let inner = winner
            .cells
            .iter()
            .flat_map(|&pos| removed.neighbours(pos, &[(0, 1), (1, 0)]));
        self.ring |= inner
            .filter(|&pos| removed[pos] != winner.board[pos])
            .count()
            >= winner.cells.len();
        self.blocks_remain |= removed
            .cells()
            .iter()
            .filter(|&&block| block >= RAINBOW)
            .count()
            > 1;
        self.compare_rivals(winner);
        self.before_turn.watch(removed);
        self.after_turn.watch(rotated);
    }

    fn compare_rivals(&mut self, winner: Group) {
        let (best, mut groups, mut taken) =
            ((LITERAL.rank)(winner), 0, winner.board.map(|_| false));
        (LITERAL.search)(winner.board, &mut |group| {
            let rank = (LITERAL.rank)(group);
            groups += 1;
            for &pos in group.cells {
                self.shared_rainbow |= std::mem::replace(&mut taken[pos], true);
            }
            if rank != best {
                self.several_groups |= group.cells.len() >= LITERAL.smallest_group;
                let tie = rank
                    .iter()
                    .zip(best)
                    .take_while(|&(&ours, theirs)| ours == theirs)
                    .count();
                self.longest_tie = self.longest_tie.max(tie);
                self.rainbows_decide |= tie == 1;
                self.smaller_has_more_rainbows |= group.rainbows() > winner.rainbows();
            }
        });
        self.max_groups = self.max_groups.max(groups);
        self.stray_rainbows |= has_rainbow_pair(winner.board, |pos| !taken[pos]);
    }
}

fn has_rainbow_pair(board: &Grid, among: impl Fn(Pos) -> bool) -> bool {
    let counts = |pos: Pos| board[pos] == RAINBOW && among(pos);
    board
        .positions()
        .any(|pos| counts(pos) && board.neighbours(pos, SIDES).any(counts))
}

#[derive(Default)]
struct Falls {
    distance: usize,
    rainbow: bool,
    stack: bool,
    from_top: bool,
    gap_under_black: bool,
}

impl Falls {
    /// Takes in a board whose blocks are about to fall.
    fn watch(&mut self, board: &Grid) {
        for col in 0..board.cols() {
            let (mut gaps, mut falling) = (0, 0);
            for row in (0..board.rows()).rev() {
                match board[(row, col)] {
                    EMPTY => gaps += 1,
                    BLACK => {
                        self.gap_under_black |= gaps > 0;
                        (gaps, falling) = (0, 0);
                    }
                    block if gaps > 0 => {
                        falling += 1;
                        self.distance = self.distance.max(gaps);
                        self.rainbow |= block == RAINBOW;
                        self.stack |= falling > 1;
                        self.from_top |= row == 0;
                    }
                    _ => {}
                }
            }
        }
    }
}
