//! The advice and the warnings of a diff, in English and Korean.

use super::game::RecordedGame;
use super::habit::{PhaseSet, has_phase};
use super::locate::LogFault;
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::puzzles::boards::Boards;

pub const CUT_OFF_BOARD: Text = Text(
    "the log ends inside a board, so it was cut off; what came after was not compared",
    "로그가 격자 중간에서 끊겨 있어 그 뒤는 비교하지 못했습니다",
);
pub const CUT_OFF_LOG: Text = Text(
    "the log ends with no answer, so it may have been cut off",
    "로그 끝에 답이 없어 중간에 끊긴 것일 수 있습니다",
);
pub const AMBIGUOUS_LOG: Text = Text(
    "a right program and a wrong one could both print this log, because the input is too small or \
     too symmetrical, or the log is too short; try a larger input",
    "입력이 너무 작거나 대칭이거나 로그가 짧아서, 맞는 프로그램과 틀린 프로그램 모두 이 로그를 낼 수 \
     있습니다. 더 큰 입력으로 다시 해 보세요",
);
const ENDED_THERE: Text = Text(
    "If your program ended there, reread when it should stop.",
    "프로그램이 여기서 끝났다면 종료 조건을 다시 살펴보세요.",
);
const ENDS_TOO_LATE: Text = Text(
    "Reread when the game ends.",
    "게임이 끝나는 조건을 다시 살펴보세요.",
);

pub fn unclear_log(grids: usize, right: usize, Size { rows, cols }: Size, lang: Lang) -> String {
    lang.pick(
        format!(
            "too little of the log could be judged (grids of {rows}×{cols}: {grids}; right boards \
             among them: {right}); print the whole board after each step, with spaces between cells \
             and one mark for an empty cell"
        ),
        format!(
            "로그에 있는 {rows}×{cols} 격자 {grids}개 중 {right}개는 맞는 격자이고 나머지는 판단할 수 \
             없습니다. 단계마다 격자 전체를, 칸 사이는 띄우고 빈칸은 한 가지 기호로 출력하세요"
        ),
    )
}

pub fn ignored_board(number: usize, lang: Lang) -> String {
    lang.pick(
        format!(
            "it cannot tell whether every board is right: grid {number} of the log is no right board, \
             but could be meant as one; print only whole boards, after each step"
        ),
        format!(
            "모든 격자가 맞는지는 알 수 없습니다. 로그의 {number}번째 격자는 맞는 격자가 아니지만 격자를 \
             출력한 것일 수도 있습니다. 단계가 끝날 때마다 완성된 격자만 출력하세요"
        ),
    )
}

/// Points at the scoring, and at any labelling that the log does not have, since no later board
/// would show a fault in that.
pub fn wrong_answer(
    printed: i64,
    score: u64,
    boards: &Boards,
    phases: PhaseSet,
    lang: Lang,
) -> String {
    let mut steps = vec![boards.last_step.get(lang)];
    for (index, phase) in boards.phases.iter().enumerate() {
        if phase.is_labelling && !has_phase(phases, index) {
            steps.push(phase.step.get(lang));
        }
    }
    let steps = steps.join(lang.pick(", and ", ", 그리고 "));
    lang.pick(
        format!("the boards are right, but the last number is {printed} and the answer is {score}; reread {steps}"),
        format!("격자는 맞지만 마지막 수가 {printed}이고 정답은 {score}입니다. {steps}을 다시 살펴보세요"),
    )
}

/// Says what is wrong with a board, and which steps to reread.
pub fn advice(game: &RecordedGame, fault: &LogFault, lang: Lang) -> String {
    let advice = if fault.grid.is_none() {
        ENDED_THERE.get(lang).into()
    } else if fault.possible[0] > game.last_step() {
        ENDS_TOO_LATE.get(lang).into()
    } else {
        steps_to_reread(game, &fault.possible, lang)
    };
    match fault.remark {
        Some(remark) => format!("{} {advice}", remark.get(lang)),
        None => advice,
    }
}

fn steps_to_reread(game: &RecordedGame, steps: &[usize], lang: Lang) -> String {
    let mut names = Vec::new();
    for &step in steps {
        let name = game.phases[game.phase(step)].step.get(lang);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let first = names[0];
    if names.len() == 1 {
        return lang.pick(
            format!("Reread {first}."),
            format!("{first}을 다시 살펴보세요."),
        );
    }
    let others = names[1..].join(lang.pick(", or ", ", 또는 "));
    lang.pick(
        format!("Reread {first}. The fault can also be in {others}; print a board after each step to be sure."),
        format!(
            "{first}을 다시 살펴보세요. {others}이 원인일 수도 있으니, 확실히 알려면 단계마다 격자를 출력하세요."
        ),
    )
}
