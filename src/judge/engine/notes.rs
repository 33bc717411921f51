//! What a report says besides its verdict.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::Engine;
use super::probe::HANGS_UP_TO;
use super::run::{FormatFault, JudgedRun, RunOutcome};
use crate::i18n::{Lang, Text};
use crate::judge::verdict::NUMBER_FORMAT_ADVICE;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Note {
    /// Such as `debug-output`, `slow`, `varies`, `other-failures` or `untested`. Later releases may add more.
    pub code: &'static str,
    pub detail: String,
    /// Of the source, from 1, where one is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub line: Option<usize>,
}

impl Note {
    pub fn new(code: &'static str, detail: impl Into<String>) -> Self {
        Self {
            code,
            detail: detail.into(),
            line: None,
        }
    }
}

impl Engine {
    pub(super) fn notes(&self, untested: usize, lang: Lang) -> Vec<Note> {
        let notes = [
            ("debug-output", self.debug_output(lang)),
            ("number-format", self.number_format(lang)),
            ("varies", self.varies(lang)),
            ("slow", self.slow(lang)),
            ("memory", self.out_of_memory(lang)),
            ("other-failures", self.other_failures(lang)),
            ("outside-contest-limits", self.outside_contest(lang)),
            ("untested", self.untested(untested, lang)),
        ];
        notes
            .into_iter()
            .filter_map(|(code, detail)| Some(Note::new(code, detail?)))
            .collect()
    }

    /// Pairs of runs on one input that ended differently.
    pub(super) fn variations(&self) -> impl Iterator<Item = (&JudgedRun, &JudgedRun)> {
        let mut firsts = HashMap::new();
        let finished = self
            .state
            .runs
            .iter()
            .filter(|run| run.outcome.has_finished());
        let pairs = finished.map(move |run| (*firsts.entry(run.hash).or_insert(run), run));
        pairs.filter(|(a, b)| (a.outcome, &a.printed) != (b.outcome, &b.printed))
    }

    fn smallest(&self, outcome: RunOutcome) -> Option<&JudgedRun> {
        // A driver may give a derived input less time.
        let counts = |run: &&JudgedRun| {
            run.outcome == outcome && (run.origin.is_case() || outcome.is_fault())
        };
        self.state
            .runs
            .iter()
            .filter(counts)
            .min_by_key(|run| run.cells())
    }

    fn debug_output(&self, lang: Lang) -> Option<String> {
        if !self.has_format_fault(FormatFault::ExtraOutput) {
            return None;
        }
        let found = match self.smallest(RunOutcome::Wrong) {
            None => Text(
                "The last number is right every time, but the output must be that integer and nothing else.",
                "마지막 수는 매번 맞지만, 출력은 그 정수 하나뿐이어야 합니다.",
            ),
            Some(_) => Text(
                "The output must be one integer and nothing else. Its last number was taken for the answer.",
                "출력은 정수 하나뿐이어야 합니다. 여기서는 마지막 수를 답으로 보고 채점했습니다.",
            ),
        };
        let advice = Text(
            "Remove the debug prints, or send them to stderr.",
            "디버그 출력을 지우거나 stderr로 보내세요.",
        );
        Some(format!("{} {}", found.get(lang), advice.get(lang)))
    }

    fn number_format(&self, lang: Lang) -> Option<String> {
        self.has_format_fault(FormatFault::MisspeltNumber)
            .then(|| NUMBER_FORMAT_ADVICE.get(lang).into())
    }

    fn has_format_fault(&self, fault: FormatFault) -> bool {
        let mut runs = self.state.runs.iter();
        runs.any(|run| run.format_fault == Some(fault))
    }

    fn varies(&self, lang: Lang) -> Option<String> {
        self.variations().next()?;
        let detail = Text(
            "It does not always do the same on the same input. Look for a variable or an array that is never set, an index out of range, or reliance on the order of a set.",
            "같은 입력에서도 실행할 때마다 결과가 다릅니다. 초기화하지 않은 변수나 배열, 범위를 벗어난 인덱스, 집합의 순서에 기대는 부분이 없는지 살펴보세요.",
        );
        Some(detail.get(lang).into())
    }

    fn slow(&self, lang: Lang) -> Option<String> {
        let stopped = self.smallest(RunOutcome::TimedOut)?;
        let size = dimensions(stopped);
        let from = lang.pick(
            format!("The smallest input on which it ran out of time is {size}."),
            format!("시간 초과가 난 가장 작은 입력은 {size}입니다."),
        );
        let cause = if stopped.cells() <= HANGS_UP_TO {
            ENDLESS_LOOP
        } else {
            TOO_SLOW
        };
        Some(format!(
            "{}{from} {}",
            self.all_right(lang),
            cause.get(lang)
        ))
    }

    fn out_of_memory(&self, lang: Lang) -> Option<String> {
        let (size, lead) = (
            dimensions(self.smallest(RunOutcome::OutOfMemory)?),
            self.all_right(lang),
        );
        Some(lang.pick(
            format!("{lead}The smallest input on which it ran out of memory is {size}. Look for a queue that takes the same cell again and again, or a table for every pair of groups."),
            format!("{lead}메모리 초과가 난 가장 작은 입력은 {size}입니다. 같은 칸이 큐에 거듭 들어가지 않는지, 모든 그룹 쌍의 표를 만들지 않는지 살펴보세요."),
        ))
    }

    /// A first sentence for a program that only takes too much, and otherwise nothing.
    fn all_right(&self, lang: Lang) -> String {
        match self
            .first_runs()
            .filter(|run| run.outcome == RunOutcome::Right)
            .count()
        {
            right @ 1.. if self.fault().is_none() => lang.pick(
                format!("Every answer that it gave was right, on {right} inputs. "),
                format!("답을 낸 입력 {right}개에서는 모두 맞았습니다. "),
            ),
            _ => String::new(),
        }
    }

    fn other_failures(&self, lang: Lang) -> Option<String> {
        let shown = self.fault()?.outcome;
        let kinds = [
            (
                RunOutcome::Wrong,
                Text("gives a wrong answer", "답이 틀립니다"),
            ),
            (
                RunOutcome::Crashed,
                Text("crashes", "실행 중 오류가 납니다"),
            ),
            (
                RunOutcome::NoNumber,
                Text("prints no answer", "답을 출력하지 않습니다"),
            ),
        ];
        let mut others = kinds.into_iter().filter(|&(outcome, _)| outcome != shown);
        let (size, fails) = others.find_map(|(outcome, fails)| {
            Some((dimensions(self.smallest(outcome)?), fails.get(lang)))
        })?;
        Some(lang.pick(
            format!("It also {fails} on other inputs, the smallest of them {size}."),
            format!("다른 입력에서는 {fails}. 그중 가장 작은 것은 {size}입니다."),
        ))
    }

    fn outside_contest(&self, lang: Lang) -> Option<String> {
        let shown = self.state.counterexample.as_ref()?.id;
        self.state
            .runs
            .iter()
            .find(|run| run.id == shown && !run.within_contest)?;
        let detail = Text(
            "This input is outside the contest limits, so a program that is right for the contest may fail on it.",
            "이 입력은 대회의 제한을 벗어나므로, 대회에서는 맞는 프로그램도 실패할 수 있습니다.",
        );
        Some(detail.get(lang).into())
    }

    fn untested(&self, count: usize, lang: Lang) -> Option<String> {
        (count > 0 && self.state.counterexample.is_none()).then(|| {
            lang.pick(
                format!("Not every input was run, so a fault may remain. Left out: {count}."),
                format!("입력 {count}개는 실행하지 않았으므로 오류가 남아 있을 수 있습니다."),
            )
        })
    }
}

fn dimensions(run: &JudgedRun) -> String {
    format!("{}×{}", run.size.rows, run.size.cols)
}

const ENDLESS_LOOP: Text = Text(
    "On an input this small, a timeout usually means a loop that never ends: check when it should stop, and that visited cells are marked.",
    "이렇게 작은 입력에서의 시간 초과는 대개 무한 루프입니다. 종료 조건과 방문 표시를 확인하세요.",
);
const TOO_SLOW: Text = Text(
    "On an input this large, a timeout usually means repeated work: a search or a fresh array for every cell, or work for every pair of groups.",
    "이렇게 큰 입력에서의 시간 초과는 대개 반복 작업 때문입니다. 칸마다 탐색하거나 배열을 새로 만들지 않는지, 모든 그룹 쌍을 따로 처리하지 않는지 확인하세요.",
);
