//! The sentences of the three kinds of condition, in English and Korean.

use super::candidates::Candidate;
use crate::i18n::{Lang, Text};
use crate::judge::engine::run::Failure;
use crate::puzzles::{SimpleKind, Step, Symptom};

pub fn symptom(symptom: &Symptom, count: usize, lang: Lang) -> String {
    let what = symptom.what.get(lang);
    let reread = reread(symptom.steps, lang);
    lang.pick(
        format!("Each of its {count} wrong answers is {what}. {reread}"),
        format!("틀린 답 {count}개가 모두 {what}입니다. {reread}"),
    )
}

pub fn even_when(kind: &SimpleKind, wrong: usize, tried: usize, lang: Lang) -> String {
    let when = kind.when.get(lang);
    let reread = reread(kind.steps, lang);
    lang.pick(
        format!("It is wrong even when {when}: on {wrong} of {tried} such inputs. {reread}"),
        format!("{when} 때도 틀립니다. 그런 입력 {tried}개 중 {wrong}개에서 틀렸습니다. {reread}"),
    )
}

pub fn only_when(candidate: &Candidate, failure: Failure, failures: usize, lang: Lang) -> String {
    let fails = match failure {
        Failure::Crashed => Text("crashes", "실행 중 오류가 납니다"),
        Failure::NoNumber => Text("prints no answer", "답을 출력하지 않습니다"),
        Failure::WrongNumber | Failure::WrongFormat => Text("is wrong", "틀립니다"),
        Failure::TimedOut | Failure::OutOfMemory | Failure::Flooded => {
            Text("runs without end", "끝나지 않습니다")
        }
    };
    let fails = fails.get(lang);
    let when = candidate.fact.when.get(lang);
    let when = when.replace("{}", &candidate.threshold.to_string());
    let right = candidate.right_without;
    let reread = reread(candidate.fact.steps, lang);
    lang.pick(
        format!(
            "It {fails} only when {when}. Each of its {failures} failures is like that, and it is \
             right on {right} inputs that are not. {reread}"
        ),
        format!(
            "{when} 때만 {fails}. 실패한 입력 {failures}개가 모두 그렇고, 그렇지 않은 입력 \
             {right}개에서는 맞았습니다. {reread}"
        ),
    )
}

fn reread(steps: &[Step], lang: Lang) -> String {
    let names: Vec<&str> = steps.iter().map(|step| step.name().get(lang)).collect();
    lang.pick(
        format!("Reread {}.", names.join(", and ")),
        format!("{}을 다시 살펴보세요.", names.join(", 그리고 ")),
    )
}
