//! Counts how many programs of a class have each mistake, so that the teacher knows what to go over.
//!
//! ```text
//! Of 30 graded:
//!   15  Accepted
//!    6  A rainbow block is used by one group only
//!    2  Told to reread “how blocks fall”
//!
//! To check:
//!   Kim Minji: The best of several programs was graded. Also tried: test.cpp (0).
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::row::{GradeRow, only_fault_text};
use super::table::one_line;
use crate::i18n::Lang;
use crate::judge::verdict::Verdict;

#[derive(Default)]
pub struct ClassSummary {
    /// The number of rows with each finding. Every row has exactly one.
    counts: BTreeMap<String, usize>,
    /// A line for each student for whom something was chosen or skipped.
    to_check: Vec<String>,
}

impl ClassSummary {
    pub fn add(&mut self, row: &GradeRow, lang: Lang) {
        *self.counts.entry(finding(row, lang)).or_default() += 1;
        let is_skipped = row.verdict == Verdict::Skip;
        if let Some(remark) = is_skipped.then_some(&row.reason).or(row.choice.as_ref()) {
            let name = row.student.as_ref().unwrap_or(&row.file);
            self.to_check.push(one_line(&format!("{name}: {remark}")));
        }
    }

    /// The findings, the most common first.
    pub fn text(&self, lang: Lang) -> String {
        let rows: usize = self.counts.values().sum();
        let mut text = lang.pick(
            format!("Of {rows} graded:\n"),
            format!("채점한 {rows}개 중:\n"),
        );
        let mut counts = Vec::from_iter(&self.counts);
        counts.sort_by_key(|&(_, &count)| Reverse(count));
        for (finding, count) in counts {
            text += &format!("{count:>4}  {finding}\n");
        }
        if !self.to_check.is_empty() {
            text += lang.pick("\nTo check:\n", "\n확인할 것:\n");
            text.extend(self.to_check.iter().map(|line| format!("  {line}\n")));
        }
        text
    }
}

/// The most specific thing that a row says, in words that other rows with the same fault share.
fn finding(row: &GradeRow, lang: Lang) -> String {
    if let Some(fault) = row.only_fault {
        return only_fault_text(fault).get(lang).into();
    }
    if let Some(report) = &row.report {
        if !report.diagnosis.is_empty() {
            return Vec::from_iter(report.diagnosis.iter().map(|found| found.title)).join("; ");
        }
        if let Some(step) = report
            .conditions
            .first()
            .and_then(|condition| condition.steps.first())
        {
            let step = step.name().get(lang);
            return lang.pick(
                format!("Told to reread “{step}”"),
                format!("다시 볼 곳: {step}"),
            );
        }
        if report.notes.iter().any(|note| note.code == "reads-file") {
            return lang
                .pick("Does not read standard input", "표준 입력을 읽지 않음")
                .into();
        }
    }
    let by_verdict = match row.verdict {
        Verdict::Ac => lang.pick("Accepted", "맞았습니다"),
        Verdict::Wa => lang.pick(
            "A wrong answer, with no known cause",
            "원인을 알 수 없는 오답",
        ),
        Verdict::Rte => lang.pick("A crash", "실행 중 오류"),
        Verdict::Tle => lang.pick("Out of time", "시간 초과"),
        Verdict::Mle => lang.pick("Out of memory", "메모리 초과"),
        Verdict::Ce => lang.pick("Does not compile", "컴파일 실패"),
        Verdict::Skip => lang.pick("Nothing that could be run", "실행할 수 있는 프로그램 없음"),
    };
    by_verdict.into()
}
