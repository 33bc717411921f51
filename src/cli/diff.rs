//! `gridjudge diff`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use console::style;

use super::{CommandError, CommandResult, PuzzleArg, draw, print, print_json, read, warn};
use crate::i18n::Lang;
use crate::input::{SolveRequest, decode};
use crate::judge::diff::{self, DiffRequest, Difference, Guide};
use crate::puzzles::Panel;
use crate::work::Cancel;

#[derive(Args)]
pub struct DiffArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The input that your program ran on
    input: PathBuf,
    /// What it printed; - is standard input
    log: PathBuf,
    /// The boards that it prints each round, such as fallen,settled [default: worked out]
    #[arg(long, value_delimiter = ',')]
    phases: Vec<String>,
    /// Print what the HTTP API would answer
    #[arg(long)]
    json: bool,
}

impl DiffArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        let puzzle = self.puzzle.puzzle;
        let mut phases = Vec::new();
        for name in &self.phases {
            diff::add_phase(&mut phases, name, puzzle)?;
        }
        let SolveRequest {
            input, warnings, ..
        } = SolveRequest::read(&read(&self.input)?, &puzzle.format)
            .map_err(|error| CommandError::in_file(&self.input, &error))?;
        let request = DiffRequest {
            input,
            warnings,
            log: decode(&read(&self.log)?).into_owned(),
            phases: Some(phases).filter(|phases| !phases.is_empty()),
        };
        let diff = request
            .compare(puzzle, lang, &Cancel::default())
            .map_err(|error| error.detail)?;
        let status = ExitCode::from(u8::from(diff.first_difference.is_some()));
        if self.json {
            return print_json(&diff).map(|()| status);
        }

        warn(&diff.warnings, lang);
        let (read, ignored, phases) = (
            diff.boards_read,
            diff.boards_ignored,
            diff.phases.join(", "),
        );
        let mut text = lang.pick(
            format!("Boards read: {read} (each round: {phases})"),
            format!("읽은 격자: {read}개 (라운드마다: {phases})"),
        );
        if ignored > 0 {
            text += &lang.pick(
                format!(". Other grids, ignored: {ignored}"),
                format!(". 무시한 격자: {ignored}개"),
            );
        }
        text.push('\n');
        let is_partial = diff
            .warnings
            .iter()
            .any(|warning| matches!(warning.code, "cut-off-board" | "unclear-log"));
        text += &match diff.first_difference.zip(diff.guide) {
            Some((difference, guide)) => describe(difference, guide, lang),
            None if is_partial => lang
                .pick(
                    "No wrong board was found in what could be read.\n",
                    "읽을 수 있는 부분에서는 틀린 격자를 찾지 못했습니다.\n",
                )
                .into(),
            None => lang
                .pick("Every board is right.\n", "모든 격자가 맞습니다.\n")
                .into(),
        };
        print(text + &draw::diagnosis(&diff.diagnosis, lang)).map(|()| status)
    }
}

fn describe(
    Difference {
        round,
        phase,
        cells,
        expected,
        actual,
        ..
    }: Difference,
    guide: Guide,
    lang: Lang,
) -> String {
    let Guide {
        text: advice,
        shown,
        before,
    } = guide;
    let place = lang.pick(
        format!("First difference: round {round}, {phase}."),
        format!("첫 차이: {round}라운드, {phase}."),
    );
    let mut what = match (&expected, &actual, cells.first()) {
        (Some(_), None, _) => lang
            .pick(
                "The log stops before this board.",
                "이 격자 앞에서 로그가 끝납니다.",
            )
            .into(),
        (_, _, Some(first)) => lang.pick(
            format!("Cells that differ: {}, from {first}.", cells.len()),
            format!("{first}부터 {}칸이 다릅니다.", cells.len()),
        ),
        _ => lang
            .pick(
                "The game is over by then, but the log goes on.",
                "게임은 이미 끝났는데 로그가 이어집니다.",
            )
            .into(),
    };
    if (shown.round, shown.phase) != (round, phase) {
        let (round, phase) = (shown.round, shown.phase);
        what = lang.pick(
            format!("Your log first shows it in round {round}, {phase}. {what}"),
            format!("로그에는 {round}라운드, {phase}에서 처음 나타납니다. {what}"),
        );
    }
    let boards = [
        (lang.pick("expected", "정답"), expected),
        (lang.pick("yours", "내 로그"), actual),
    ];
    let compared = boards
        .into_iter()
        .filter_map(|(title, board)| Some(Panel::new(title, board?).marking(&cells)));
    let panels: Vec<Panel> = [Panel::new(
        lang.pick("last right", "마지막으로 맞음"),
        before,
    )]
    .into_iter()
    .chain(compared)
    .collect();
    format!(
        "{} {what}\n{}{}",
        style(place).bold(),
        draw::side_by_side(&panels, lang),
        draw::wrapped(&advice)
    )
}
