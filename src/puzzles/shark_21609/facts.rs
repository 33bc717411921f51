//! The facts of 21609, from which the test engine builds "it is wrong only when…".
//!
//! [`GameFacts`] plays the right game, which is [`LITERAL`], and notes what happens in it. [`list`],
//! at the end of the file, gives each of those measurements an id, its words, and the parts of a
//! program that it points at. A group's *anchor* is its topmost, then leftmost, normal block.

use std::ops::ControlFlow;

use super::rules::{Group, LITERAL, PlayedRound, Rules};
use super::{BLACK, CONTEST_COLORS, RAINBOW};
use crate::error::Result;
use crate::grid::{EMPTY, Grid, Pos, RIGHT_AND_DOWN, SIDES};
use crate::i18n::Text;
use crate::puzzles::Step::{Capacity, Ending, Falling, Grouping, Ranking, Scoring, Turning};
use crate::puzzles::{Fact, Rulebook};
use crate::work::Cancel;

/// Measures every fact of one input.
pub fn facts(grid: &Grid, cancel: &Cancel) -> Result<Vec<Fact>> {
    Ok(list(grid, &GameFacts::measure(grid, cancel)?))
}

/// What happens in the right game. A flag about a round is set if it holds in at least one round.
/// The *winner* is the group that a round removes.
#[derive(Default)]
struct GameFacts {
    rounds: usize,
    /// The most groups and single normal blocks on any board. A program that numbers what its
    /// search finds needs this many numbers.
    max_groups: usize,
    /// The size of the largest winner.
    largest_group: usize,
    /// There is another group besides the winner.
    several_groups: bool,
    /// Another group has the winner's size.
    tie_on_size: bool,
    /// Another group has the winner's size and number of rainbows.
    tie_on_rainbows: bool,
    /// Another group has the winner's size, number of rainbows and anchor row.
    tie_on_row: bool,
    /// Another group has the winner's size, but fewer rainbows.
    rainbows_decide: bool,
    /// A group that loses has more rainbows than the winner.
    smaller_has_more_rainbows: bool,
    /// A rainbow is in two groups.
    shared_rainbow: bool,
    /// Two adjacent rainbows are in no group.
    stray_rainbows: bool,
    /// The winner's anchor is in the last row.
    anchor_in_last_row: bool,
    /// The winner's anchor is in the last column.
    anchor_in_last_col: bool,
    /// All the winner's blocks but one are rainbows.
    one_normal_block: bool,
    /// The winner has two blocks.
    pair: bool,
    /// The winner has two paths from one of its blocks to another.
    ring: bool,
    /// The removal leaves at least two blocks that are not black.
    blocks_remain: bool,
    /// The board has a normal block when the game ends.
    normal_left: bool,
    /// The score changes if the board does not turn, turns the other way, or is transposed.
    turn_matters: bool,
    before_turn: FallFacts,
    after_turn: FallFacts,
}

impl GameFacts {
    fn measure(grid: &Grid, cancel: &Cancel) -> Result<Self> {
        let mut game = Self::default();
        let mut final_board = grid.clone();
        let score = LITERAL.play(grid, cancel, |round| {
            game.record_round(&round);
            let [.., settled] = round.boards;
            final_board.clone_from(settled);
            ControlFlow::Continue(())
        })?;
        game.record_final_board(&final_board);

        // Play again with three wrong rotations. `Grid::clone` is the one that does not rotate.
        for turn in [Grid::clone, Grid::turned_clockwise, Grid::transposed] {
            let wrong_rules = Rules { turn, ..LITERAL };
            if wrong_rules.score(grid, cancel)? != score {
                game.turn_matters = true;
                break;
            }
        }
        Ok(game)
    }

    fn record_round(&mut self, round: &PlayedRound) {
        let winner = round.group;
        let [removed, _, rotated, _] = round.boards;
        let last_index = winner.board.rows() - 1;
        let remaining = removed.cells().iter().filter(|&&block| block >= RAINBOW);

        self.rounds += 1;
        self.largest_group = self.largest_group.max(winner.cells.len());
        self.anchor_in_last_row |= winner.anchor().row() == last_index;
        self.anchor_in_last_col |= winner.anchor().col() == last_index;
        self.one_normal_block |= winner.size() - winner.rainbows() == 1;
        self.pair |= winner.size() == 2;
        self.ring |= has_ring(winner, removed);
        self.blocks_remain |= remaining.count() > 1;
        self.record_other_groups(winner);
        self.before_turn.record(removed);
        self.after_turn.record(rotated);
    }

    /// Compares the winner with every other group on its board.
    fn record_other_groups(&mut self, winner: Group) {
        let best = winner.rank();
        let mut groups = 0;
        let mut is_in_group = winner.board.map(|_| false);
        (LITERAL.search)(winner.board, &mut |group| {
            groups += 1;
            for &pos in group.cells {
                self.shared_rainbow |= is_in_group[pos];
                is_in_group[pos] = true;
            }
            let rank = group.rank();
            if rank == best {
                return;
            }
            let same_size = rank.size == best.size;
            let same_rainbows = rank.rainbows == best.rainbows;
            self.several_groups |= group.cells.len() >= LITERAL.min_group_size;
            self.tie_on_size |= same_size;
            self.tie_on_rainbows |= same_size && same_rainbows;
            self.tie_on_row |= same_size && same_rainbows && rank.row == best.row;
            self.rainbows_decide |= same_size && !same_rainbows;
            self.smaller_has_more_rainbows |= rank.rainbows > best.rainbows;
        });
        self.max_groups = self.max_groups.max(groups);
        self.stray_rainbows |= has_adjacent_rainbows(winner.board, |pos| !is_in_group[pos]);
    }

    /// Records the board on which the game ends. It has no group, so each normal block is single.
    fn record_final_board(&mut self, board: &Grid) {
        let normal_blocks = board.positions_of(|block| block > RAINBOW).len();
        self.max_groups = self.max_groups.max(normal_blocks);
        self.normal_left = normal_blocks > 0;
        self.stray_rainbows |= has_adjacent_rainbows(board, |_| true);
    }
}

/// Whether a group has two paths from one of its blocks to another. `removed` is the board without
/// the group.
fn has_ring(group: Group, removed: &Grid) -> bool {
    let is_in_group = |pos: Pos| removed[pos] != group.board[pos];
    let inner_sides = group
        .cells
        .iter()
        .flat_map(|&pos| removed.neighbours(pos, RIGHT_AND_DOWN))
        .filter(|&pos| is_in_group(pos));
    // A group without a ring has one inner side fewer than it has blocks.
    inner_sides.count() >= group.cells.len()
}

/// Whether two rainbows are adjacent, counting only the cells that `among` accepts.
fn has_adjacent_rainbows(board: &Grid, among: impl Fn(Pos) -> bool) -> bool {
    let counts = |pos: Pos| board[pos] == RAINBOW && among(pos);
    board
        .positions()
        .any(|pos| counts(pos) && board.neighbours(pos, SIDES).any(counts))
}

/// What happens in one of the two falls, in any round.
#[derive(Default)]
struct FallFacts {
    /// The most cells that any block falls.
    distance: usize,
    /// A rainbow falls.
    rainbow: bool,
    /// Several blocks fall in one column, with no black block between them.
    stack: bool,
    /// A block falls from the top row.
    from_top: bool,
    /// A black block has an empty cell below it, with no other black block between them.
    gap_under_black: bool,
}

impl FallFacts {
    /// Records a board whose blocks are about to fall.
    fn record(&mut self, board: &Grid) {
        for col in 0..board.cols() {
            // Both count upwards from the floor, or from the nearest black block below.
            let mut gaps = 0;
            let mut falling = 0;
            for row in (0..board.rows()).rev() {
                match board[(row, col)] {
                    EMPTY => gaps += 1,
                    BLACK => {
                        self.gap_under_black |= gaps > 0;
                        gaps = 0;
                        falling = 0;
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

/// The facts in words, with those that say most about a fault first. A test's saved state refers to
/// them by their order.
///
/// A tie is named after the key that is equal, and worded by the next key, which then decides. So
/// `tie-on-row` reads "a tie reaches the anchor's column". A count's minimum threshold keeps a
/// report from blaming an array's size for a number that any array would hold.
fn list(grid: &Grid, game: &GameFacts) -> Vec<Fact> {
    let side = grid.rows();
    let before = &game.before_turn;
    let after = &game.after_turn;
    vec![
        Fact::flag(
            "tie-on-row",
            &[Ranking],
            game.tie_on_row,
            Text(
                "a tie reaches the anchor's column",
                "기준 블록의 열까지 비교해야 하는 동점이 있을",
            ),
        ),
        Fact::flag(
            "tie-on-rainbows",
            &[Ranking],
            game.tie_on_rainbows,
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
            game.tie_on_size,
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
            game.largest_group,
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
        Fact::flag("one-cell", &[Ending], side == 1, Text("N is 1", "N이 1일")),
        Fact::flag(
            "no-round",
            &[Ending],
            game.rounds == 0,
            Text("there is no group at the start", "처음부터 그룹이 없을"),
        ),
        Fact::flag(
            "no-normal-left",
            &[Ending],
            !game.normal_left,
            Text(
                "no normal block is left at the end",
                "일반 블록이 하나도 남지 않을",
            ),
        ),
        Fact::flag(
            "normal-left",
            &[Ending],
            game.normal_left,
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
            before.distance.max(after.distance),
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
            game.turn_matters,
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
            grid.cells().contains(&CONTEST_COLORS),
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
    ]
}
