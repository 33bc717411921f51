//! `gridjudge diff` finds the first wrong board in a program's debug log.
//!
//! `judge::diff` does the comparison, as it does for `POST /{puzzle}/diff`. This file reads the two
//! files, and lays the result out for a terminal: how many boards were read, where the first
//! difference is, the boards side by side, and the known mistakes that fit.

use std::path::PathBuf;

use clap::Args;
use console::style;

use super::files::read_input_file;
use super::{CommandError, CommandResult, PuzzleArg, exit_status, print, print_json, read, warn};
use crate::drawing::{Layout, side_by_side};
use crate::grid::Pos;
use crate::i18n::{Lang, Text};
use crate::input::decode;
use crate::judge::diff::{self, Diff, DiffRequest, Difference, Guide, check_that_it_has_boards};
use crate::puzzles::Panel;
use crate::work::Cancel;

/// The arguments of `gridjudge diff`.
#[derive(Args)]
pub struct DiffArgs {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The file with the input that your program ran on
    input: PathBuf,
    /// The file with what your program printed; - is standard input
    log: PathBuf,
    /// The phases after which your program prints its board, such as fallen,settled [default:
    /// detected from the log]
    #[arg(long, value_delimiter = ',')]
    phases: Vec<String>,
    /// Print what the HTTP API would answer
    #[arg(long)]
    json: bool,
}

impl DiffArgs {
    pub fn run(self, lang: Lang) -> CommandResult {
        // An error's JSON pointer means nothing on the command line, so only its words are kept.
        let diff = self
            .read_request()?
            .compare(self.puzzle.puzzle, lang, &Cancel::default())
            .map_err(|error| error.detail)?;
        let status = exit_status::of_check(diff.first_difference.is_none());
        if self.json {
            print_json(&diff)?;
        } else {
            warn(&diff.warnings, lang);
            print(render(diff, lang))?;
        }
        Ok(status)
    }

    /// Builds the request that the API would have received for these arguments.
    fn read_request(&self) -> Result<DiffRequest, CommandError> {
        let puzzle = self.puzzle.puzzle;
        check_that_it_has_boards(puzzle)?;
        let mut phases = Vec::new();
        for name in &self.phases {
            diff::add_phase(&mut phases, name, puzzle)?;
        }
        let input_file = read_input_file(&self.input, puzzle)?;
        Ok(DiffRequest {
            input: input_file.input,
            warnings: input_file.warnings,
            log: decode(&read(&self.log)?).into_owned(),
            phases: (!phases.is_empty()).then_some(phases),
        })
    }
}

/// Writes the whole result for a person.
fn render(diff: Diff, lang: Lang) -> String {
    let summary = board_counts(&diff, lang);
    let has_warning = |code| diff.warnings.iter().any(|warning| warning.code == code);
    let without_difference = if has_warning("cut-off-board") || has_warning("unclear-log") {
        NONE_WRONG_SO_FAR
    } else if has_warning("ambiguous-log") || has_warning("ignored-board") {
        CANNOT_TELL
    } else if has_warning("wrong-answer") {
        ONLY_ANSWER_WRONG
    } else {
        ALL_RIGHT
    };
    let finding = match diff.first_difference.zip(diff.guide) {
        Some((difference, guide)) => render_difference(difference, guide, lang),
        None => format!("{}\n", without_difference.get(lang)),
    };
    let diagnosis = String::from_iter(
        diff.diagnosis
            .iter()
            .map(|found| found.to_text(lang, Layout::of_stdout())),
    );
    format!("{summary}\n{finding}{diagnosis}")
}

/// Says where the first difference is, draws the boards, and says which steps to reread.
fn render_difference(difference: Difference, guide: Guide, lang: Lang) -> String {
    let mut headline = style(first_difference_at(&difference, lang))
        .bold()
        .to_string();
    // The fault can be in a phase that the program does not print. Then a later board shows it.
    if guide.shown.round != difference.round || guide.shown.phase != difference.phase {
        headline += " ";
        headline += &first_shown_at(&guide, lang);
    }
    let what_differs = what_differs(&difference, lang);

    let mut panels = vec![Panel::new(LAST_RIGHT_TITLE.get(lang), guide.before)];
    if let Some(board) = difference.expected {
        panels.push(Panel::new(EXPECTED_TITLE.get(lang), board).marking(&difference.cells));
    }
    if let Some(board) = difference.actual {
        panels.push(Panel::new(LOGGED_TITLE.get(lang), board).marking(&difference.cells));
    }
    let boards = side_by_side(&panels, lang, Layout::of_stdout());
    let advice = Layout::of_stdout().paragraph(&guide.text);
    format!("{headline} {what_differs}\n{boards}{advice}")
}

/// Says whether a board is missing from the log, has wrong cells, or is one too many.
fn what_differs(difference: &Difference, lang: Lang) -> String {
    if difference.expected.is_some() && difference.actual.is_none() {
        LOG_STOPS_EARLY.get(lang).into()
    } else if let Some(&first) = difference.cells.first() {
        cells_differ(difference.cells.len(), first, lang)
    } else {
        LOG_GOES_ON.get(lang).into()
    }
}

// The words of the result.

const ALL_RIGHT: Text = Text("Every board is right.", "모든 격자가 맞습니다.");
const NONE_WRONG_SO_FAR: Text = Text(
    "No wrong board was found in what could be read.",
    "읽을 수 있는 부분에서는 틀린 격자를 찾지 못했습니다.",
);
const CANNOT_TELL: Text = Text(
    "This log cannot show whether a board is wrong.",
    "이 로그로는 틀린 격자가 있는지 알 수 없습니다.",
);
const ONLY_ANSWER_WRONG: Text = Text(
    "The boards are right, but the answer is wrong.",
    "격자는 맞지만 답이 틀렸습니다.",
);
const LOG_STOPS_EARLY: Text = Text(
    "The log stops before this board.",
    "이 격자 앞에서 로그가 끝납니다.",
);
const LOG_GOES_ON: Text = Text(
    "The game is over by then, but the log goes on.",
    "게임은 이미 끝났는데 로그가 이어집니다.",
);
const LAST_RIGHT_TITLE: Text = Text("last right", "마지막으로 맞음");
const EXPECTED_TITLE: Text = Text("expected", "정답");
const LOGGED_TITLE: Text = Text("yours", "내 로그");

fn board_counts(diff: &Diff, lang: Lang) -> String {
    let read = diff.boards_read;
    let ignored = diff.boards_ignored;
    let phases = diff.phases.join(", ");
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
    text
}

fn first_difference_at(Difference { round, phase, .. }: &Difference, lang: Lang) -> String {
    lang.pick(
        format!("First difference: round {round}, {phase}."),
        format!("첫 차이: {round}라운드, {phase}."),
    )
}

fn first_shown_at(guide: &Guide, lang: Lang) -> String {
    let round = guide.shown.round;
    let phase = guide.shown.phase;
    lang.pick(
        format!("Your log first shows it in round {round}, {phase}."),
        format!("로그에는 {round}라운드, {phase}에서 처음 나타납니다."),
    )
}

fn cells_differ(count: usize, first: Pos, lang: Lang) -> String {
    lang.pick(
        format!("Cells that differ: {count}. The first is {first}."),
        format!("{count}칸이 다릅니다. 그중 첫 칸은 {first}입니다."),
    )
}
