//! Finds the step of 21609 that made a logged board wrong. `diff` calls it through `boards.rs`.
//!
//! A program may print only some of its boards, so the fault can lie in any step since the last
//! right board. There are two ways to find it:
//!
//! 1. **Replay.** Leave out one step, or do it in another usual way, and play on by the right
//!    rules. If that gives the logged board exactly, the step holds the fault.
//! 2. **Estimate.** Otherwise take the right board that looks most like the logged one, and reason
//!    from what a step cannot change. Only a removal changes which blocks there are, and only a
//!    turn changes where the black blocks lie.
//!
//! Steps are named by their index in [`NextBoards::next`].

use std::ops::ControlFlow;

use super::mistakes::fall_through_black;
use super::phases::{REMOVAL_PHASE, TURN_PHASE, column_blocks};
use super::rules::{LITERAL, fall_except};
use super::{BLACK, RAINBOW};
use crate::grid::{EMPTY, Grid};
use crate::i18n::Text;
use crate::puzzles::boards::{FaultLocation, NextBoards, WrongAction, cells_apart, values_apart};
use crate::work::Cancel;

/// Finds the step that made `logged` wrong, or `None` if it cannot be meant as any next board.
pub fn locate_fault(upcoming: &NextBoards, logged: &Grid) -> Option<FaultLocation> {
    let search = FaultSearch::new(upcoming, logged);
    let mut location = search.by_replay().or_else(|| search.by_estimate())?;
    // A program has one function for both falls. If one of them is a suspect, so is the other.
    let is_fall = |step: &usize| ![REMOVAL_PHASE, TURN_PHASE].contains(&search.steps[*step].phase);
    if location.suspects.iter().any(is_fall) {
        let others = Vec::from_iter(
            (0..=location.shown).filter(|step| is_fall(step) && !location.suspects.contains(step)),
        );
        location.suspects.extend(others);
    }
    Some(location)
}

/// A wrong board, and the right steps that it is compared with.
struct FaultSearch<'a> {
    logged: &'a Grid,
    /// The last board that the program got right.
    last: &'a Grid,
    /// One step for each of the next boards.
    steps: Vec<RightStep>,
}

/// One step, as the right rules play it.
struct RightStep {
    phase: usize,
    /// The board with which the step ends.
    board: Grid,
    /// How many signs there are that the logged board is not meant as this one. It is `None` if the
    /// logged board cannot be meant as this one.
    penalty: Option<u8>,
}

/// One way to get the logged board exactly. The smallest is the likeliest, by the fields in the
/// order written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Explanation {
    /// The penalty of the step `shown`.
    penalty: u8,
    /// The step after which the replay has the logged board.
    shown: usize,
    action: WrongAction,
    /// The step that was done wrongly.
    fault: usize,
}

/// How unlike the logged board one right board is. The smallest is the most alike, by the fields in
/// the order written.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    mismatch: Mismatch,
    penalty: u8,
    /// The cells that differ, and one more if blocks can still fall on only one of the boards.
    cells: usize,
    /// The step that ends with this right board.
    step: usize,
}

/// The kind of difference between the logged board and a right one, the slightest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Mismatch {
    /// At most one cell differs.
    OneCell,
    /// More cells differ.
    Wider {
        /// Only one of the two boards comes after a further removal.
        is_other_round: bool,
        /// The black blocks lie as they do on another of the right boards, and not as on this one.
        is_other_turn: bool,
    },
}

impl<'a> FaultSearch<'a> {
    fn new(upcoming: &NextBoards<'a>, logged: &'a Grid) -> Self {
        let mut steps = Vec::new();
        let mut board = upcoming.last.clone();
        for next in &upcoming.next {
            // After the end of the game nothing is removed, but the board can still fall and turn.
            board = match next.board {
                Some(right) => right.clone(),
                None => play_right(next.phase, &board).unwrap_or(board),
            };
            steps.push(RightStep {
                phase: next.phase,
                board: board.clone(),
                penalty: next.penalty,
            });
        }

        // A right program may fall and turn once more before it sees that the game is over. So a
        // board after the end is a fault only if it has lost more blocks.
        let final_board = upcoming.boards().last().unwrap_or(upcoming.last);
        let has_lost_more = empty_cells(logged) > empty_cells(final_board);
        for (step, next) in steps.iter_mut().zip(&upcoming.next) {
            if next.board.is_none() && !has_lost_more {
                step.penalty = None;
            }
        }
        Self {
            logged,
            last: upcoming.last,
            steps,
        }
    }

    /// The right board with which a step starts.
    fn before(&self, step: usize) -> &Grid {
        match step {
            0 => self.last,
            _ => &self.steps[step - 1].board,
        }
    }

    /// Finds the fault by doing each step wrongly in turn. It returns `None` if no replay gives the
    /// logged board.
    fn by_replay(&self) -> Option<FaultLocation> {
        let mut explanations = Vec::new();
        for (fault, step) in self.steps.iter().enumerate() {
            play_every_usual_way(step.phase, self.before(fault), &mut |board| {
                if board != step.board {
                    self.play_on(fault, board, &mut explanations);
                }
            });
        }
        explanations.sort_unstable();

        let best = *explanations.first()?;
        let mut suspects = Vec::new();
        for explanation in explanations {
            if explanation.penalty == best.penalty && !suspects.contains(&explanation.fault) {
                suspects.push(explanation.fault);
            }
        }
        Some(FaultLocation {
            shown: best.shown,
            suspects,
            action: Some(best.action),
            remark: Some(remark(self.steps[best.fault].phase, best.action)),
        })
    }

    /// Plays on rightly from a wrong result of the step `fault`, and adds an explanation each time
    /// that the logged board appears.
    fn play_on(&self, fault: usize, mut board: Grid, explanations: &mut Vec<Explanation>) {
        let action = if board == *self.before(fault) {
            WrongAction::Nothing
        } else {
            WrongAction::SomethingElse
        };
        for (shown, step) in self.steps.iter().enumerate().skip(fault) {
            if shown > fault {
                match play_right(step.phase, &board) {
                    Some(next) => board = next,
                    None => return,
                }
            }
            if let Some(penalty) = step.penalty
                && board == *self.logged
            {
                explanations.push(Explanation {
                    penalty,
                    shown,
                    action,
                    fault,
                });
            }
        }
    }

    /// Estimates the fault from the right board that looks most like the logged one.
    fn by_estimate(&self) -> Option<FaultLocation> {
        let distances = (0..self.steps.len()).filter_map(|step| self.distance(step));
        let nearest = distances.min()?;
        let shown = nearest.step;
        let mut suspects: Vec<usize> = (0..=shown).rev().collect();
        // One stray cell says nothing about which step made it.
        if nearest.mismatch != Mismatch::OneCell {
            self.narrow_suspects(shown, &mut suspects);
        }
        Some(FaultLocation {
            shown,
            suspects,
            action: None,
            remark: None,
        })
    }

    /// How unlike the logged board the result of a step is, or `None` if the logged board cannot be
    /// meant as that result.
    fn distance(&self, step: usize) -> Option<Distance> {
        let logged = self.logged;
        let right = &self.steps[step].board;
        let penalty = self.steps[step].penalty?;

        let mut cells = cells_apart(logged, right);
        let mismatch = if cells <= 1 {
            Mismatch::OneCell
        } else {
            let logged_has_removed = empty_cells(logged) > empty_cells(self.last);
            let right_has_removed = self.steps[..=step]
                .iter()
                .any(|step| step.phase == REMOVAL_PHASE);
            let blacks_fit_somewhere = have_same_blacks(logged, self.last)
                || self
                    .steps
                    .iter()
                    .any(|step| have_same_blacks(logged, &step.board));
            Mismatch::Wider {
                is_other_round: logged_has_removed != right_has_removed,
                is_other_turn: blacks_fit_somewhere && !have_same_blacks(logged, right),
            }
        };
        if is_at_rest(logged) != is_at_rest(right) {
            cells += 1;
        }
        Some(Distance {
            mismatch,
            penalty,
            cells,
            step,
        })
    }

    /// Drops and reorders the suspected steps, which start as every step up to `shown`, the latest
    /// first. The first clue that applies decides.
    fn narrow_suspects(&self, shown: usize, suspects: &mut Vec<usize>) {
        let logged = self.logged;
        let right = &self.steps[shown].board;
        let is_removal = |step: usize| self.steps[step].phase == REMOVAL_PHASE;
        let is_turn = |step: usize| self.steps[step].phase == TURN_PHASE;
        let is_fall = |step: usize| !is_removal(step) && !is_turn(step);
        let has_right_blocks = values_apart(logged, right) == 0;

        if is_removal(shown) && only_lacks_blocks(logged, self.before(shown)) {
            // The board before this removal was right, so the wrong blocks were removed.
            suspects.truncate(1);
        } else if is_fall(shown) && have_same_columns(logged, right) {
            // Only the heights of the blocks are wrong.
            suspects.retain(|&step| is_fall(step));
        } else if !have_same_blacks(logged, right) {
            // Black blocks have moved, so the turn comes first.
            suspects.sort_by_key(|&step| !is_turn(step));
        } else if has_right_blocks || is_removal(shown) {
            // The falls come first, and the earliest of them before the others.
            suspects.sort_by_key(|&step| (!is_fall(step), step));
            // A wrong turn can also leave the black blocks in the right places if they lie
            // symmetrically. If they do not, only the falls remain.
            if has_right_blocks && !have_same_blacks(right, &right.transposed()) {
                let falls = suspects.iter().filter(|&&step| is_fall(step)).count();
                suspects.truncate(falls.max(1));
            }
        } else if is_at_rest(logged) == is_at_rest(right) {
            // The board has the wrong blocks but they fell as expected, so the removal comes first.
            suspects.sort_by_key(|&step| !is_removal(step));
        }
    }
}

/// Plays one phase by the right rules. It returns `None` if there is no group to remove.
fn play_right(phase: usize, board: &Grid) -> Option<Grid> {
    match phase {
        REMOVAL_PHASE => {
            let mut removed = None;
            let played = LITERAL.play(board, &Cancel::default(), |round| {
                removed = Some(round.boards[REMOVAL_PHASE].clone());
                ControlFlow::Break(())
            });
            played.ok().and(removed)
        }
        TURN_PHASE => Some((LITERAL.turn)(board)),
        _ => Some((LITERAL.fall)(board)),
    }
}

/// Calls `show` with the result of each usual way to play a phase, which may include the right way.
fn play_every_usual_way(phase: usize, board: &Grid, show: &mut dyn FnMut(Grid)) {
    match phase {
        REMOVAL_PHASE => (LITERAL.search)(board, &mut |group| show(group.removed_from_board())),
        TURN_PHASE => {
            // The board and its mirror image, each in all four directions.
            for mut turned in [board.clone(), board.transposed()] {
                for _ in 0..4 {
                    let next = turned.turned_clockwise();
                    show(turned);
                    turned = next;
                }
            }
        }
        _ => {
            // Nothing falls, black blocks fall too, rainbows stay, or blocks pass black ones.
            show(board.clone());
            show(fall_except(board, |_| false));
            show(fall_except(board, |block| {
                block == BLACK || block == RAINBOW
            }));
            show(fall_through_black(board));
        }
    }
}

fn empty_cells(board: &Grid) -> usize {
    board
        .cells()
        .iter()
        .filter(|&&block| block == EMPTY)
        .count()
}

/// Whether no block of the board can fall.
fn is_at_rest(board: &Grid) -> bool {
    (LITERAL.fall)(board) == *board
}

/// Whether two boards have their black blocks in the same places.
fn have_same_blacks(a: &Grid, b: &Grid) -> bool {
    let mut pairs = a.cells().iter().zip(b.cells());
    pairs.all(|(&a, &b)| (a == BLACK) == (b == BLACK))
}

/// Whether each column has the same blocks in the same order on both boards, at whatever heights.
fn have_same_columns(a: &Grid, b: &Grid) -> bool {
    let values = |board, col| column_blocks(board, col).map(|block| block.value);
    (0..a.cols()).all(|col| values(a, col).eq(values(b, col)))
}

/// Whether `board` is `original` with some blocks taken away, and no other change.
fn only_lacks_blocks(board: &Grid, original: &Grid) -> bool {
    board
        .positions()
        .all(|pos| board[pos] == original[pos] || board[pos] == EMPTY)
}

/// The sentence that tells the learner which wrong action gives the logged board.
fn remark(phase: usize, action: WrongAction) -> Text {
    match (phase, action) {
        (REMOVAL_PHASE, _) => Text(
            "It is what removing another group gives.",
            "다른 그룹을 제거했을 때 나오는 격자입니다.",
        ),
        (TURN_PHASE, WrongAction::Nothing) => Text(
            "It is what leaving out the turn gives.",
            "회전을 빠뜨렸을 때 나오는 격자입니다.",
        ),
        (TURN_PHASE, _) => Text(
            "It is what a mirror or a turn the other way gives.",
            "격자를 뒤집거나 다른 방향으로 돌렸을 때 나오는 격자입니다.",
        ),
        (_, WrongAction::Nothing) => Text(
            "It is what comes out if nothing falls there.",
            "그 단계에서 아무것도 떨어지지 않았을 때 나오는 격자입니다.",
        ),
        _ => Text(
            "It is what comes out if black or rainbow blocks fall by another rule.",
            "검은색 블록이나 무지개 블록에 중력을 다르게 적용했을 때 나오는 격자입니다.",
        ),
    }
}
