//! A round of 21609 as the API and the terminal show it.

use std::ops::ControlFlow;

use serde::Serialize;
use utoipa::ToSchema;

use super::rules::{Group, PlayedRound, Rules};
use crate::error::Result;
use crate::grid::{Grid, Pos};
use crate::i18n::{Lang, Text};
use crate::json::Rendered;
use crate::puzzles::boards::Board;
use crate::puzzles::{Panel, Rulebook, Scene, Tracer};
use crate::work::Cancel;

#[derive(Serialize, ToSchema)]
pub struct SharkRound {
    /// The group that is removed.
    group: SharkGroup,
    /// The next best group; null if there is no other.
    #[schema(required)]
    runner_up: Option<SharkGroup>,
    decided_by: DecidedBy,
    boards: SharkBoards,
}

#[derive(Serialize, ToSchema)]
struct SharkGroup {
    color: i8,
    size: i32,
    rainbows: i32,
    /// `[row, col]`, from 0.
    #[schema(value_type = [u16; 2])]
    anchor: Pos,
    /// In row-major order.
    #[schema(value_type = Vec<[u16; 2]>)]
    cells: Vec<Pos>,
}

/// The first comparison in which the group beats the runner-up.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DecidedBy {
    OnlyGroup,
    Size,
    Rainbows,
    AnchorRow,
    AnchorCol,
}

/// The board after each step of the round. An empty cell is null.
#[derive(Serialize, ToSchema)]
struct SharkBoards {
    #[schema(value_type = Vec<Vec<Option<i8>>>)]
    removed: Rendered,
    #[schema(value_type = Vec<Vec<Option<i8>>>)]
    fallen: Rendered,
    #[schema(value_type = Vec<Vec<Option<i8>>>)]
    rotated: Rendered,
    #[schema(value_type = Vec<Vec<Option<i8>>>)]
    settled: Rendered,
}

impl Rulebook for Rules {
    fn score(&self, grid: &Grid, cancel: &Cancel) -> Result<u64> {
        self.play(grid, cancel, |_| ControlFlow::Continue(()))
    }

    fn trace(&self, grid: &Grid, cancel: &Cancel, tracer: &mut Tracer) -> Result<()> {
        self.play(grid, cancel, |round| {
            tracer.round(round.points, || describe(self, &round))
        })
        .map(drop)
    }

    fn scenes(
        &self,
        grid: &Grid,
        lang: Lang,
        cancel: &Cancel,
        show: &mut dyn FnMut(Scene),
    ) -> Result<()> {
        self.play(grid, cancel, |round| {
            show(scene(self, &round, lang));
            ControlFlow::Continue(())
        })
        .map(drop)
    }

    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Board)) -> Result<()> {
        self.play(grid, cancel, |round| {
            round
                .boards
                .iter()
                .for_each(|board| show(Board::Cells(board.clone())));
            ControlFlow::Continue(())
        })
        .map(drop)
    }
}

fn describe(rules: &Rules, round: &PlayedRound) -> SharkRound {
    let [removed, fallen, rotated, settled] = round.boards.each_ref().map(Rendered::board);
    SharkRound {
        group: describe_group(round.group),
        runner_up: round.runner_up.map(describe_group),
        decided_by: decided_by(rules, round),
        boards: SharkBoards {
            removed,
            fallen,
            rotated,
            settled,
        },
    }
}

fn describe_group(group: Group) -> SharkGroup {
    let mut cells = group.cells.to_vec();
    cells.sort_unstable();
    SharkGroup {
        color: group.board[group.anchor()],
        size: group.size(),
        rainbows: group.rainbows(),
        anchor: group.anchor(),
        cells,
    }
}

fn decided_by(rules: &Rules, round: &PlayedRound) -> DecidedBy {
    let Some(runner_up) = round.runner_up else {
        return DecidedBy::OnlyGroup;
    };
    let [winner, loser] = [round.group, runner_up].map(rules.rank);
    let equal = (0..3).take_while(|&key| winner[key] == loser[key]).count();
    [
        DecidedBy::Size,
        DecidedBy::Rainbows,
        DecidedBy::AnchorRow,
        DecidedBy::AnchorCol,
    ][equal]
}

fn scene(rules: &Rules, round: &PlayedRound, lang: Lang) -> Scene {
    let titles = lang.pick(
        ["removed", "fallen", "rotated", "settled"],
        ["제거", "중력", "회전", "다시 중력"],
    );
    let mut panels = vec![
        Panel::of_board(lang.pick("chosen", "선택"), round.group.board).marking(round.group.cells),
    ];
    panels.extend(
        titles
            .into_iter()
            .zip(round.boards)
            .map(|(title, board)| Panel::of_board(title, board)),
    );

    let facts = |group: Group| {
        let SharkGroup {
            color,
            size,
            rainbows,
            anchor,
            ..
        } = describe_group(group);
        lang.pick(
            format!("colour {color}, size {size}, rainbows {rainbows}, anchor {anchor}"),
            format!("색 {color}, 크기 {size}, 무지개 {rainbows}, 기준 블록 {anchor}"),
        )
    };
    let why = match decided_by(rules, round) {
        DecidedBy::OnlyGroup => Text("It is the only group.", "그룹이 이것뿐입니다."),
        DecidedBy::Size => Text("It wins on size.", "크기로 결정됩니다."),
        DecidedBy::Rainbows => Text(
            "The sizes tie, so it wins on rainbows.",
            "크기가 같아 무지개 블록 수로 결정됩니다.",
        ),
        _ if round
            .runner_up
            .is_some_and(|other| other.rainbows() != round.group.rainbows()) =>
        {
            Text(
                "The sizes tie, and with this mistake the rainbows do not count, so the anchor decides.",
                "크기가 같고, 이 실수에서는 무지개 블록 수를 보지 않아 기준 블록으로 결정됩니다.",
            )
        }
        DecidedBy::AnchorRow => Text(
            "Size and rainbows tie, so the anchor's row decides.",
            "크기와 무지개 블록 수가 같아 기준 블록의 행으로 결정됩니다.",
        ),
        DecidedBy::AnchorCol => Text(
            "Size, rainbows and row tie, so the anchor's column decides.",
            "크기, 무지개 블록 수, 행이 같아 기준 블록의 열로 결정됩니다.",
        ),
    };
    let mut notes = vec![format!(
        "{} {}",
        lang.pick("Chosen:   ", "선택:"),
        facts(round.group)
    )];
    notes.extend(
        round
            .runner_up
            .map(|other| format!("{} {}", lang.pick("Runner-up:", "차점:"), facts(other))),
    );
    notes.push(why.get(lang).into());
    Scene {
        points: round.points,
        panels,
        notes,
    }
}
