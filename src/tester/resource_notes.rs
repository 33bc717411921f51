//! The notes on time and memory that only the machine which ran the program can add.

use super::ProcessEnding;
use super::driver::RunStatistics;
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::judge::engine::Note;
use crate::judge::verdict::number_in;
use crate::puzzles::Puzzle;

const DID_NOT_EXIT: Text = Text(
    "It printed an answer but did not exit. Look for a sleep, a pause or a loop after the last print.",
    "답을 출력했지만 종료하지 않았습니다. 마지막 출력 뒤에 sleep이나 pause, 반복문이 없는지 살펴보세요.",
);
const WAITS: Text = Text(
    "It did no work and did not exit, so it is waiting for something: look for a sleep or a pause.",
    "아무 일도 하지 않으면서 종료하지도 않았습니다. sleep이나 pause처럼 기다리는 부분이 없는지 살펴보세요.",
);
const TRY_PYPY: Text = Text(
    "Many judges offer PyPy, which is several times as fast; set PYTHON=pypy3 to use it here.",
    "많은 채점기가 몇 배 빠른 PyPy를 지원합니다. 여기서는 환경 변수 PYTHON을 pypy3로 정하면 됩니다.",
);
const MORE_TIME: Text = Text(
    "--time-limit SECONDS gives it more time.",
    "--time-limit 옵션으로 제한 시간을 늘릴 수 있습니다.",
);

pub fn add(
    notes: &mut Vec<Note>,
    statistics: &RunStatistics,
    puzzle: &Puzzle,
    is_cpython: bool,
    lang: Lang,
) {
    let pypy = if is_cpython {
        format!(" {}", TRY_PYPY.get(lang))
    } else {
        String::new()
    };
    let instead = statistics
        .counterexample_run
        .as_ref()
        .and_then(|run| match run.ending {
            ProcessEnding::TimedOut | ProcessEnding::Stalled if number_in(&run.stdout).is_ok() => {
                Some(DID_NOT_EXIT)
            }
            ProcessEnding::Stalled => Some(WAITS),
            _ => None,
        });
    let slowest = statistics
        .slowest
        .filter(|&(cpu, _)| cpu > puzzle.time_limit);
    match (
        notes.iter_mut().find(|note| note.code == "slow"),
        instead,
        slowest,
    ) {
        (Some(slow), Some(instead), _) => *slow = Note::new("no-exit", instead.get(lang)),
        (Some(slow), None, _) => slow.detail += &format!("{pypy} {}", MORE_TIME.get(lang)),
        (None, _, Some((cpu, Size { rows, cols }))) => {
            let (seconds, limit) = (cpu.as_secs_f64(), puzzle.time_limit.as_secs());
            notes.push(Note::new("slow", lang.pick(
                format!("It took {seconds:.1} s on a {rows}×{cols} input, slower than the contest's own limit of {limit} s. Judges often allow more outside C and C++.{pypy}"),
                format!("{rows}×{cols} 입력에서 {seconds:.1}초가 걸려 대회의 제한인 {limit}초보다 느립니다. C와 C++ 이외의 언어에는 시간을 더 주는 채점기가 많습니다.{pypy}"),
            )));
        }
        (None, _, None) => {}
    }

    let (limit, is_noted) = (
        puzzle.memory_limit_mb,
        notes.iter().any(|note| note.code == "memory"),
    );
    if let Some((bytes, Size { rows, cols })) = statistics
        .largest
        .filter(|&(bytes, _)| bytes >> 20 > limit && !is_noted)
    {
        let used = bytes >> 20;
        notes.push(Note::new("memory", lang.pick(
            format!("It took {used} MB on a {rows}×{cols} input, and the contest allows {limit} MB. Judges often allow more outside C and C++."),
            format!("{rows}×{cols} 입력에서 메모리를 {used} MB 썼는데, 대회의 제한은 {limit} MB입니다. C와 C++ 이외의 언어에는 메모리를 더 주는 채점기가 많습니다."),
        )));
    }
}
