//! Reports a game of 21609 in each form that a [`Rulebook`] offers.
//!
//! [`Rules::play`] plays the game. This module turns each of its rounds into JSON for a trace, into
//! a scene for the terminal, or into boards for `diff`.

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

/// One round of 21609.
#[derive(Serialize, ToSchema)]
pub struct SharkRound {
    /// The group that is removed.
    group: SharkGroup,
    /// The next best group. It is null if there is no other group.
    #[schema(required)]
    runner_up: Option<SharkGroup>,
    decided_by: DecidedBy,
    boards: SharkBoards,
}

/// A group of blocks, with everything that it is ranked by.
#[derive(Serialize, ToSchema)]
struct SharkGroup {
    /// The colour of its normal blocks.
    color: i8,
    /// The number of its blocks, including rainbows.
    size: i32,
    /// The number of its rainbow blocks.
    rainbows: i32,
    /// Its first normal block in row-major order, as `[row, col]` counted from 0.
    #[schema(value_type = [u16; 2])]
    anchor: Pos,
    /// All its blocks, in row-major order.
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

/// The board after each phase of the round. An empty cell is null.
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
        })?;
        Ok(())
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
        })?;
        Ok(())
    }

    fn boards(&self, grid: &Grid, cancel: &Cancel, show: &mut dyn FnMut(Board)) -> Result<()> {
        self.play(grid, cancel, |round| {
            for board in round.boards {
                show(Board::Cells(board.clone()));
            }
            ControlFlow::Continue(())
        })?;
        Ok(())
    }
}

/// A round as a trace shows it.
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
        color: group.color(),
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
    if winner.size != loser.size {
        DecidedBy::Size
    } else if winner.rainbows != loser.rainbows {
        DecidedBy::Rainbows
    } else if winner.row != loser.row {
        DecidedBy::AnchorRow
    } else {
        DecidedBy::AnchorCol
    }
}

/// A round for the terminal: the chosen group, the four boards, and why the group was chosen.
fn scene(rules: &Rules, round: &PlayedRound, lang: Lang) -> Scene {
    let start = Panel::of_board(CHOSEN_TITLE.get(lang), round.group.board);
    let mut panels = vec![start.marking(round.group.cells)];
    for (title, board) in PHASE_TITLES.into_iter().zip(round.boards) {
        panels.push(Panel::of_board(title.get(lang), board));
    }

    let mut notes = vec![group_note(CHOSEN_LABEL, round.group, lang)];
    if let Some(runner_up) = round.runner_up {
        notes.push(group_note(RUNNER_UP_LABEL, runner_up, lang));
    }
    notes.push(reason_for_choice(rules, round).get(lang).into());

    Scene {
        points: round.points,
        panels,
        notes,
    }
}

/// The title of the board on which the chosen group is highlighted.
const CHOSEN_TITLE: Text = Text("chosen", "선택");
/// The titles of the four boards of a round.
const PHASE_TITLES: [Text; 4] = [
    Text("removed", "제거"),
    Text("fallen", "중력"),
    Text("rotated", "회전"),
    Text("settled", "다시 중력"),
];
/// The start of the chosen group's line. The spaces align it with the runner-up's line.
const CHOSEN_LABEL: Text = Text("Chosen:   ", "선택:");
/// The start of the runner-up's line.
const RUNNER_UP_LABEL: Text = Text("Runner-up:", "차점:");

/// A line that gives a group's colour and everything that it is ranked by.
fn group_note(label: Text, group: Group, lang: Lang) -> String {
    let label = label.get(lang);
    let color = group.color();
    let size = group.size();
    let rainbows = group.rainbows();
    let anchor = group.anchor();
    lang.pick(
        format!("{label} colour {color}, size {size}, rainbows {rainbows}, anchor {anchor}"),
        format!("{label} 색 {color}, 크기 {size}, 무지개 {rainbows}, 기준 블록 {anchor}"),
    )
}

/// The sentence that says why the chosen group beats the runner-up.
fn reason_for_choice(rules: &Rules, round: &PlayedRound) -> Text {
    let rainbows_differ = round
        .runner_up
        .is_some_and(|other| other.rainbows() != round.group.rainbows());
    match decided_by(rules, round) {
        DecidedBy::OnlyGroup => Text("It is the only group.", "그룹이 이것뿐입니다."),
        DecidedBy::Size => Text("It wins on size.", "크기로 결정됩니다."),
        DecidedBy::Rainbows => Text(
            "The sizes tie, so it wins on rainbows.",
            "크기가 같아 무지개 블록 수로 결정됩니다.",
        ),
        // Only a mistake goes on to the anchors when the rainbows differ.
        _ if rainbows_differ => Text(
            "The sizes tie, and with this mistake the rainbows do not count, so the anchor \
             decides.",
            "크기가 같고, 이 실수에서는 무지개 블록 수를 보지 않아 기준 블록으로 결정됩니다.",
        ),
        DecidedBy::AnchorRow => Text(
            "Size and rainbows tie, so the anchor's row decides.",
            "크기와 무지개 블록 수가 같아 기준 블록의 행으로 결정됩니다.",
        ),
        DecidedBy::AnchorCol => Text(
            "Size, rainbows and row tie, so the anchor's column decides.",
            "크기, 무지개 블록 수, 행이 같아 기준 블록의 열로 결정됩니다.",
        ),
    }
}
