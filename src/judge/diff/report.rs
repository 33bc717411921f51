//! The answer of a diff: the fault in words and boards, and the known mistakes that print the same log.

use serde::Serialize;
use utoipa::ToSchema;

use super::fault::LogFault;
use super::game::RecordedGame;
use super::gap::LogContext;
use super::labels;
use super::log::MIN_NUMBER;
use super::print_order::PhaseSet;
use super::trail::MatchedLog;
use crate::error::Result;
use crate::grid::{EMPTY, Grid, Pos, Size};
use crate::i18n::{Lang, Text};
use crate::input::LocalizedWarning;
use crate::judge::diagnosis::{Diagnosis, MAX_REPLAYED_CELLS};
use crate::puzzles::boards::{Board, NextBoard, NextBoards};
use crate::puzzles::{Mistake, Puzzle};
use crate::work::Cancel;

#[derive(Debug, Serialize, ToSchema)]
pub struct Diff {
    /// The boards found in the log, the initial one included.
    pub boards_read: usize,
    /// Its other grids of that size, such as visited marks and half-finished boards.
    pub boards_ignored: usize,
    /// The last board that is right, before the difference if there is one.
    #[schema(required)]
    pub last_right: Option<Moment>,
    /// Null when no board is wrong, and when the log is too unclear to tell, which has a warning.
    #[schema(required)]
    pub first_difference: Option<Difference>,
    /// Null if there is no difference.
    #[schema(required)]
    pub guide: Option<Guide>,
    /// The boards of a round that the log was taken to hold.
    pub phases: Vec<&'static str>,
    /// The known mistakes that would print exactly this log, for a grid of up to 900 cells.
    pub diagnosis: Vec<Diagnosis>,
    pub warnings: Vec<LocalizedWarning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Moment {
    pub round: usize,
    pub phase: &'static str,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Difference {
    pub round: usize,
    /// The likeliest of `possible_phases`.
    pub phase: &'static str,
    /// Every phase in which the fault can lie, given what the log shows, in the order of play.
    pub possible_phases: Vec<&'static str>,
    /// The cells that differ, as `[row, col]`. Empty if a board is missing.
    #[schema(value_type = Vec<[u16; 2]>)]
    pub cells: Vec<Pos>,
    /// Null if the log runs on after the game has ended. An empty cell is null.
    #[schema(required, value_type = Option<Vec<Vec<Option<i32>>>>)]
    pub expected: Option<Grid<Option<i32>>>,
    /// Null if the log stops early.
    #[schema(required, value_type = Option<Vec<Vec<Option<i32>>>>)]
    pub actual: Option<Grid<Option<i32>>>,
}

/// What a learner needs beside the difference.
#[derive(Debug, Serialize, ToSchema)]
pub struct Guide {
    /// Which steps to reread.
    pub text: String,
    /// What `expected` and `actual` are boards of. It is later than the fault if the log does not show that.
    pub shown: Moment,
    /// The cells at `last_right`, or else the input.
    #[schema(value_type = Vec<Vec<Option<i32>>>)]
    pub before: Grid<Option<i32>>,
}

pub fn tell(
    puzzle: &'static Puzzle,
    context: &LogContext,
    lang: Lang,
    cancel: &Cancel,
) -> Result<Diff> {
    let (game, trail) = (context.game, context.trail);
    // A grid that was out of step with the others can still be just the board that it stands for.
    let is_visible = |fault: &LogFault| {
        let Difference {
            cells,
            expected,
            actual,
            ..
        } = difference(context, fault);
        !cells.is_empty() || expected.is_none() || actual.is_none()
    };
    let mut fault = context.fault(&context.gaps(cancel)?).filter(is_visible);
    let (mut phases, mut diagnosis) = (context.print_order.choices[0], Vec::new());
    let mut boards_read = trail.grids.iter().filter(|grid| grid.is_right()).count();
    if let Some(fault) = &mut fault {
        let wrong = wrong_boards(context, fault);
        boards_read += wrong.len();
        phases = likeliest_phases(context, fault, &wrong);
        let mut starts = Vec::new();
        for mistake in puzzle.mistakes {
            let Some((start, its_phases)) = explains(puzzle, mistake, context, fault, cancel)?
            else {
                continue;
            };
            diagnosis.push(Diagnosis::new(puzzle, mistake, 1, lang)?);
            starts.push(start);
            phases = its_phases;
        }
        // A whole game that fits is better evidence than one board.
        starts.retain(|start| {
            (fault.last_right + 1..=fault.shown).contains(start) && fault.grid.is_some()
        });
        if let Some(&start) = starts
            .first()
            .filter(|_| !starts.contains(&fault.possible[0]))
        {
            fault.possible.retain(|&step| step != start);
            fault.possible.insert(0, start);
            fault.remark = None;
        }
    }
    let last_right = match &fault {
        Some(fault) => fault.last_right,
        None => trail
            .reached
            .map_or(0, |run| context.print_order.last_shown(phases, run)),
    };
    Ok(Diff {
        boards_read,
        boards_ignored: trail.grids.len() - boards_read,
        last_right: (last_right > 0).then(|| moment(game, last_right)),
        first_difference: fault.as_ref().map(|fault| difference(context, fault)),
        guide: fault.as_ref().map(|fault| guide(game, fault, lang)),
        phases: (0..game.phases.len())
            .filter(|phase| phases >> phase & 1 == 1)
            .map(|phase| game.phases[phase].name)
            .collect(),
        diagnosis,
        warnings: warning(context, fault.as_ref(), lang).into_iter().collect(),
    })
}

fn moment(game: &RecordedGame, step: usize) -> Moment {
    Moment {
        round: game.round(step),
        phase: game.phases[game.phase(step)].name,
    }
}

/// The first wrong board, and each later grid that is an attempt at following the one before.
fn wrong_boards(context: &LogContext, fault: &LogFault) -> Vec<usize> {
    let Some(first) = fault
        .grid
        .filter(|&grid| !context.trail.grids[grid].is_right())
    else {
        return Vec::new();
    };
    let (mut wrong, mut last) = (vec![first], context.game.cells_at(fault.last_right).clone());
    let Some(rules) = context.rules else {
        return wrong;
    };
    if !context.game.is_labelling(fault.shown) {
        last = context.logged(first);
    }
    for place in (first + 1..context.trail.grids.len())
        .filter(|&place| !context.trail.grids[place].is_right())
    {
        let (logged, next) = (
            context.logged(place),
            vec![NextBoard {
                step: 0,
                phase: 0,
                board: Some(&last),
                penalty: None,
            }],
        );
        if context.is_in_notation(place)
            && (rules.is_attempt)(&NextBoards { last: &last, next }, &logged)
        {
            wrong.push(place);
            last = logged;
        }
    }
    wrong
}

/// The right boards may be too few to show the print order, but the logged boards of one round have
/// the same cells.
fn likeliest_phases(context: &LogContext, fault: &LogFault, wrong: &[usize]) -> PhaseSet {
    let empties = |place: usize| {
        context
            .logged(place)
            .cells()
            .iter()
            .filter(|&&cell| cell == EMPTY)
            .count()
    };
    let Some(grid) = fault.grid else {
        return context.print_order.choices[0];
    };
    let near = grid.saturating_sub(4)..context.trail.grids.len().min(grid + 4);
    let is_board = |place: &usize| context.trail.grids[*place].is_right() || wrong.contains(place);
    let in_round = near
        .filter(is_board)
        .filter(|&place| empties(place) == empties(grid))
        .count();
    let shown = 1 << context.game.phase(fault.shown);
    let choices = context.print_order.choices.iter().map(|&phases| {
        if context.reading.given.is_some() {
            phases
        } else {
            phases | shown
        }
    });
    choices
        .min_by_key(|phases| (phases.count_ones() as usize).abs_diff(in_round))
        .unwrap_or(shown)
}

/// Where the mistake's game leaves the right one and which phases the log holds, if it is that whole game.
fn explains(
    puzzle: &'static Puzzle,
    mistake: &Mistake,
    context: &LogContext,
    fault: &LogFault,
    cancel: &Cancel,
) -> Result<Option<(usize, PhaseSet)>> {
    let (input, ending) = (context.game.cells_at(0), context.ending);
    // A log that only stops may have been cut there, unless it ends in what the mistake would print.
    let is_its_answer = || {
        Result::Ok(
            ending.is_only_number
                && ending.answer == i64::try_from(mistake.rules.score(input, cancel)?).ok(),
        )
    };
    if input.cells().len() > MAX_REPLAYED_CELLS
        || ending.is_inside_board
        || (fault.grid.is_none() && !is_its_answer()?)
    {
        return Ok(None);
    }
    let game = RecordedGame::play(puzzle, mistake.rules, input, cancel)?;
    let start = game.first_step_unlike(context.game);
    let refutes =
        |step: usize| context.trail.prints[step] > 0 && !game.has_board_of(context.game, step);
    if start > fault.shown || (start..=fault.last_right).any(refutes) {
        return Ok(None);
    }
    let trail = MatchedLog::follow(context.reading, &game, cancel)?;
    if fault.grid.is_some_and(|grid| {
        !trail
            .grids
            .iter()
            .any(|its| its.is_right() && its.row == context.trail.grids[grid].row)
    }) {
        return Ok(None);
    }
    let its = LogContext::new(context.reading, &game, &trail, ending, context.rules);
    let gaps = its.gaps(cancel)?;
    let fits = its.is_complete()
        && gaps.iter().all(|gap| gap.wrong.is_empty())
        && its.fault(&gaps).is_none();
    Ok(fits.then(|| (start, its.print_order.choices[0])))
}

fn difference(
    context: &LogContext,
    LogFault {
        shown,
        possible,
        grid,
        ..
    }: &LogFault,
) -> Difference {
    let (game, log) = (context.game, context.reading.log);
    let symbols = grid.map(|grid| log.grid(context.trail.grids[grid].row));
    let (expected, cells) = match (game.boards.get(*shown), grid.zip(symbols)) {
        (None, _) => (None, Vec::new()),
        (Some(Board::Labels(right)), logged) => (
            Some(right.map(|label| Some(label as i32))),
            logged.map_or(Vec::new(), |(_, symbols)| labels::misfits(right, symbols)),
        ),
        (Some(Board::Cells(right)), logged) => {
            let logged = logged.map_or_else(|| right.clone(), |(grid, _)| context.logged(grid));
            (
                Some(as_shown(right)),
                right
                    .positions()
                    .filter(|&pos| right[pos] != logged[pos])
                    .collect(),
            )
        }
    };
    let has_marks = context.rules.is_some_and(|rules| rules.marked.is_some());
    let actual = grid.zip(symbols).map(|(grid, symbols)| match has_marks {
        true => as_shown(&context.logged(grid)),
        false => Grid::new(
            log.size.cols,
            symbols
                .iter()
                .map(|&symbol| (symbol >= MIN_NUMBER).then_some(symbol))
                .collect(),
        ),
    });
    let mut steps = possible.clone();
    steps.sort_unstable();
    let mut possible_phases = Vec::new();
    for phase in steps.into_iter().map(|step| moment(game, step).phase) {
        if !possible_phases.contains(&phase) {
            possible_phases.push(phase);
        }
    }
    let Moment { round, phase } = moment(game, possible[0]);
    Difference {
        round,
        phase,
        possible_phases,
        cells,
        expected,
        actual,
    }
}

fn as_shown(board: &Grid) -> Grid<Option<i32>> {
    board.map(|cell| (cell != EMPTY).then_some(cell.into()))
}

fn guide(game: &RecordedGame, fault: &LogFault, lang: Lang) -> Guide {
    let mut steps: Vec<&str> = Vec::new();
    for step in fault
        .possible
        .iter()
        .map(|&step| game.phases[game.phase(step)].step.get(lang))
    {
        if !steps.contains(&step) {
            steps.push(step);
        }
    }
    let (first, others) = (steps[0], steps[1..].join(lang.pick(", or ", ", 또는 ")));
    let advice = match (fault.grid, fault.shown > game.last_step()) {
        (None, _) => lang.pick("If your program ended there, reread when it should stop.", "프로그램이 여기서 끝났다면 종료 조건을 다시 살펴보세요.").into(),
        (_, true) if fault.possible[0] > game.last_step() => lang.pick("Reread when the game ends.", "게임이 끝나는 조건을 다시 살펴보세요.").into(),
        _ if others.is_empty() => lang.pick(format!("Reread {first}."), format!("{first}을 다시 살펴보세요.")),
        _ => lang.pick(
            format!("Reread {first}. The fault can also be in {others}; print a board after each step to be sure."),
            format!("{first}을 다시 살펴보세요. {others}이 원인일 수도 있으니, 확실히 알려면 단계마다 격자를 출력하세요."),
        ),
    };
    let text = fault.remark.map_or_else(
        || advice.clone(),
        |remark| format!("{} {advice}", remark.get(lang)),
    );
    Guide {
        text,
        shown: moment(game, fault.shown),
        before: as_shown(game.cells_at(fault.last_right)),
    }
}

fn warning(context: &LogContext, fault: Option<&LogFault>, lang: Lang) -> Option<LocalizedWarning> {
    const CUT_BOARD: Text = Text(
        "the log ends inside a board, so it was cut off; what came after was not compared",
        "로그가 격자 중간에서 끊겨 있어 그 뒤는 비교하지 못했습니다",
    );
    const CUT_LOG: Text = Text(
        "the log ends with no answer, so it may have been cut off",
        "로그 끝에 답이 없어 중간에 끊긴 것일 수 있습니다",
    );
    let (ending, trail, Size { rows, cols }) =
        (context.ending, context.trail, context.reading.log.size);
    let has_compared =
        trail.prints[1..].iter().any(|&count| count > 0) || context.game.last_step() == 0;
    let ends_frayed = trail.grids.last().is_some_and(|last| {
        !last.is_right()
            && last.row > 0
            && context.is_frayed(last.row, &context.logged(trail.grids.len() - 1))
    });
    let (code, detail) = match fault {
        _ if ending.is_inside_board || ends_frayed => ("cut-off-board", CUT_BOARD.get(lang).into()),
        Some(LogFault { grid: None, .. }) if ending.answer.is_none() => {
            ("cut-off-log", CUT_LOG.get(lang).into())
        }
        None if !has_compared || !(context.is_complete() || ending.has_right_answer) => {
            let (grids, right) = (
                trail.grids.len(),
                trail.grids.iter().filter(|grid| grid.is_right()).count(),
            );
            ("unclear-log", lang.pick(
                format!("of the log's {grids} grids of {rows}×{cols}, {right} are right boards and the others cannot be judged; print the whole board after each step, with spaces between cells and one mark for an empty cell"),
                format!("로그에 있는 {rows}×{cols} 격자 {grids}개 중 {right}개는 맞는 격자이고 나머지는 판단할 수 없습니다. 단계마다 격자 전체를, 칸 사이는 띄우고 빈칸은 한 가지 기호로 출력하세요"),
            ))
        }
        _ => return None,
    };
    Some(LocalizedWarning { code, detail })
}
