//! What a log of 21609 can show, and which step a wrong board points at.
//!
//! The best evidence is exact: her board is what the right rules give after one step was left out
//! or done in another usual way. Without that, it is what a step cannot change. Only a removal
//! changes which blocks there are, and only a turn where the black ones lie.

use std::ops::ControlFlow;

use super::mistakes::fall_through_black;
use super::rules::{LITERAL, Rules, fall_except, search};
use super::{BLACK, RAINBOW};
use crate::grid::{EMPTY, Grid};
use crate::i18n::Text;
use crate::puzzles::boards::{
    Boards, CellRules, FaultLocation, NextBoards, Phase, WrongAction, cells_apart, count_changes,
    values_apart,
};
use crate::work::Cancel;

const REMOVED: usize = 0;
const ROTATED: usize = 2;

pub const BOARDS: Boards = Boards {
    phases: &[
        phase(
            "removed",
            Text(
                "how you find, choose and remove a group",
                "그룹을 찾고 골라서 제거하는 부분",
            ),
            &["remov", "delet", "eras", "제거", "삭제"],
        ),
        phase(
            "fallen",
            Text(
                "how blocks fall after the removal",
                "제거한 뒤 중력을 적용하는 부분",
            ),
            &["fall", "grav", "drop", "중력"],
        ),
        phase(
            "rotated",
            Text("how you turn the board", "격자를 회전하는 부분"),
            &["rotat", "turn", "회전"],
        ),
        phase(
            "settled",
            Text(
                "how blocks fall after the turn",
                "회전한 뒤 중력을 적용하는 부분",
            ),
            &["settl", "fall", "grav", "drop", "중력"],
        ),
    ],
    cells: Some(CellRules {
        marked: Some(BLACK),
        is_attempt,
        is_unfinished,
        locate_fault,
    }),
};

const fn phase(name: &'static str, step: Text, captions: &'static [&'static str]) -> Phase {
    Phase {
        name,
        step,
        captions,
        is_labelling: false,
    }
}

fn is_attempt(ahead: &NextBoards, logged: &Grid) -> bool {
    let change = count_changes(ahead.last, logged);
    let lost_one_group = change
        .iter()
        .all(|change| change.value == EMPTY || (change.gained < 0 && change.value != BLACK))
        && change
            .iter()
            .filter(|change| change.value > RAINBOW)
            .count()
            <= 1;
    // A fall or a turn that overwrites cells, as one done in place does.
    let keeps_blacks = change.iter().all(|change| change.value != BLACK);
    let is_mid_game = ahead.last.cells().contains(&EMPTY) && logged.cells().contains(&BLACK);
    let is_near = |right: &Grid| 5 * values_apart(logged, right) <= logged.cells().len();
    logged.cells().contains(&EMPTY)
        && (lost_one_group || ((keeps_blacks || is_mid_game) && ahead.boards().any(is_near)))
}

fn is_unfinished(phase: usize, before: &Grid, after: &Grid, logged: &Grid) -> bool {
    let mut cells = logged
        .cells()
        .iter()
        .zip(before.cells().iter().zip(after.cells()));
    match phase {
        REMOVED => cells.all(|(logged, (before, after))| logged == before || logged == after),
        // The new array starts as zeros.
        ROTATED => {
            logged.cells().contains(&EMPTY)
                && cells.all(|(logged, (_, after))| logged == after || *logged == 0)
        }
        _ => (0..logged.cols()).all(|col| {
            let mut ways = blocks(before, col).zip(blocks(after, col));
            let is_on_its_way = |(row, block)| {
                ways.next().is_some_and(|((from, same), (to, _))| {
                    block == same && (from..=to).contains(&row)
                })
            };
            blocks(logged, col).all(is_on_its_way) && ways.next().is_none()
        }),
    }
}

/// With their rows, from the top.
fn blocks(board: &Grid, col: usize) -> impl Iterator<Item = (usize, i8)> {
    (0..board.rows())
        .map(move |row| (row, board[(row, col)]))
        .filter(|&(_, block)| block != EMPTY)
}

fn locate_fault(ahead: &NextBoards, logged: &Grid) -> Option<FaultLocation> {
    // Each board, after the one that it comes from. Past the end nothing is removed.
    let mut course = vec![ahead.last.clone()];
    for next in &ahead.next {
        let before = &course[course.len() - 1];
        course.push(
            next.board
                .cloned()
                .or_else(|| play(next.phase, before))
                .unwrap_or_else(|| before.clone()),
        );
    }
    // A right program may fall and turn once more before it sees that the game is over.
    let has_lost_more = empties(logged) > empties(&course[course.len() - 1]);
    let penalties: Vec<Option<u8>> = ahead
        .next
        .iter()
        .map(|next| {
            next.penalty
                .filter(|_| next.board.is_some() || has_lost_more)
        })
        .collect();
    let case = FaultSearch {
        ahead,
        course,
        penalties,
        logged,
    };
    case.exactly().or_else(|| case.by_its_look())
}

struct FaultSearch<'a> {
    ahead: &'a NextBoards<'a>,
    course: Vec<Grid>,
    penalties: Vec<Option<u8>>,
    logged: &'a Grid,
}

impl FaultSearch<'_> {
    fn phase(&self, place: usize) -> usize {
        self.ahead.next[place].phase
    }

    fn exactly(&self) -> Option<FaultLocation> {
        let mut found = Vec::new();
        for fault in 0..self.penalties.len() {
            other_ways(self.phase(fault), &self.course[fault], &mut |board| {
                if board == self.course[fault + 1] {
                    return;
                }
                let action = if board == self.course[fault] {
                    WrongAction::Nothing
                } else {
                    WrongAction::SomethingElse
                };
                let mut board = Some(board);
                for shown in fault..self.penalties.len() {
                    if shown > fault {
                        board = board.and_then(|board| play(self.phase(shown), &board));
                    }
                    if let Some(penalty) =
                        self.penalties[shown].filter(|_| board.as_ref() == Some(self.logged))
                    {
                        found.push((penalty, shown, action, fault));
                    }
                }
            });
        }
        found.sort_unstable();
        let &(min_doubt, shown, action, likeliest) = found.first()?;
        let mut suspects = Vec::new();
        for &(.., fault) in found.iter().filter(|found| found.0 == min_doubt) {
            if !suspects.contains(&fault) {
                suspects.push(fault);
            }
        }
        let remark = match (self.phase(likeliest), action) {
            (REMOVED, _) => Text(
                "It is what removing another group gives.",
                "다른 그룹을 제거했을 때 나오는 격자입니다.",
            ),
            (ROTATED, WrongAction::Nothing) => Text(
                "It is what leaving out the turn gives.",
                "회전을 빠뜨렸을 때 나오는 격자입니다.",
            ),
            (ROTATED, _) => Text(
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
        };
        Some(FaultLocation {
            shown,
            suspects,
            action: Some(action),
            remark: Some(remark),
        })
    }

    fn by_its_look(&self) -> Option<FaultLocation> {
        let (logged, last) = (self.logged, self.ahead.last);
        let blacks = |board: &Grid| board.map(|block| block == BLACK);
        let any_has_her_blacks = self
            .course
            .iter()
            .any(|right| blacks(right) == blacks(logged));
        let unlikeness = |place: usize| {
            let (right, apart) = (
                &self.course[place + 1],
                cells_apart(logged, &self.course[place + 1]),
            );
            let is_removal_past = self.ahead.next[..=place]
                .iter()
                .any(|next| next.phase == REMOVED);
            let is_another_round = (empties(logged) > empties(last)) != is_removal_past;
            let is_turned_otherwise = any_has_her_blacks && blacks(logged) != blacks(right);
            let looks = (apart > 1).then_some((is_another_round, is_turned_otherwise));
            Some((
                looks,
                self.penalties[place]?,
                apart + usize::from(is_at_rest(logged) != is_at_rest(right)),
                place,
            ))
        };
        let (looks, .., shown) = (0..self.penalties.len()).filter_map(unlikeness).min()?;
        let (before, right) = (&self.course[shown], &self.course[shown + 1]);
        let has_right_blocks = values_apart(logged, right) == 0;
        let only_lacks = logged
            .cells()
            .iter()
            .zip(before.cells())
            .all(|(&logged, &was)| logged == was || logged == EMPTY);
        let columns_agree = (0..logged.cols()).all(|col| {
            blocks(logged, col)
                .map(|(_, block)| block)
                .eq(blocks(right, col).map(|(_, block)| block))
        });

        let is_fall = |place: usize| !matches!(self.phase(place), REMOVED | ROTATED);
        let mut suspects: Vec<usize> = (0..=shown).rev().collect();
        if looks.is_none() {
            // One stray cell says nothing of earlier steps.
        } else if self.phase(shown) == REMOVED && only_lacks {
            suspects.truncate(1);
        } else if is_fall(shown) && columns_agree {
            suspects.retain(|&place| is_fall(place));
        } else if blacks(logged) != blacks(right) {
            suspects.sort_by_key(|&place| self.phase(place) != ROTATED);
        } else if has_right_blocks || self.phase(shown) == REMOVED {
            // A turn that is wrong in some rare way can leave black blocks in the right places too.
            let is_turn_proved = blacks(right) != blacks(&right.transposed()) && has_right_blocks;
            suspects.sort_by_key(|&place| (!is_fall(place), place));
            suspects.truncate(if is_turn_proved {
                suspects
                    .iter()
                    .filter(|&&place| is_fall(place))
                    .count()
                    .max(1)
            } else {
                usize::MAX
            });
        } else if is_at_rest(logged) == is_at_rest(right) {
            suspects.sort_by_key(|&place| self.phase(place) != REMOVED);
        }
        Some(FaultLocation {
            shown,
            suspects,
            action: None,
            remark: None,
        })
    }
}

/// One step by the right rules. None if there is no group to remove.
fn play(phase: usize, board: &Grid) -> Option<Grid> {
    match phase {
        REMOVED => {
            let mut removed = None;
            let played = Rules {
                max_rounds: 1,
                ..LITERAL
            }
            .play(board, &Cancel::default(), |round| {
                removed = Some(round.boards[REMOVED].clone());
                ControlFlow::Break(())
            });
            played.ok().and(removed)
        }
        ROTATED => Some((LITERAL.turn)(board)),
        _ => Some((LITERAL.fall)(board)),
    }
}

fn other_ways(phase: usize, board: &Grid, show: &mut dyn FnMut(Grid)) {
    match phase {
        REMOVED => search(board, true, &mut |group| {
            let mut removed = board.clone();
            group.cells.iter().for_each(|&pos| removed[pos] = EMPTY);
            show(removed);
        }),
        ROTATED => [board.clone(), board.transposed()]
            .into_iter()
            .flat_map(|side| {
                std::iter::successors(Some(side), |board| Some(board.turned_clockwise())).take(4)
            })
            .for_each(show),
        _ => {
            let fixed: [fn(i8) -> bool; 3] = [
                |_| true,
                |_| false,
                |block| (BLACK..=RAINBOW).contains(&block),
            ];
            fixed
                .map(|fixed| fall_except(board, fixed))
                .into_iter()
                .chain([fall_through_black(board)])
                .for_each(show);
        }
    }
}

fn empties(board: &Grid) -> usize {
    board
        .cells()
        .iter()
        .filter(|&&block| block == EMPTY)
        .count()
}

fn is_at_rest(board: &Grid) -> bool {
    (LITERAL.fall)(board) == *board
}
