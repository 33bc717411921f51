//! A puzzle as a site shows it, for `GET /{puzzle}` and the exports alike.

use serde::Serialize;
use utoipa::ToSchema;

use super::Puzzle;
use crate::error::Result;
use crate::i18n::{Lang, Text};
use crate::input::{Format, Measure};
use crate::work::Cancel;

const OUTPUT: Text = Text(
    "Print the answer, one integer.",
    "답을 정수 하나로 출력합니다.",
);

/// An input in the text form, and a line that leads to its answer.
pub type Sample = (&'static str, Text);

#[derive(Serialize, ToSchema)]
pub struct Statement {
    pub title: &'static str,
    /// A paragraph each.
    pub rules: Vec<&'static str>,
    /// With the contest limits.
    pub input_format: String,
    pub output_format: &'static str,
    pub samples: Vec<SolvedSample>,
}

#[derive(Serialize, ToSchema)]
pub struct SolvedSample {
    pub input: &'static str,
    pub expected: u64,
    pub explanation: &'static str,
}

impl Puzzle {
    pub fn statement(&self, lang: Lang) -> Result<Statement> {
        let solved = |&(input, explanation): &Sample| {
            let expected = self.score(&self.built_in(input).grid, &Cancel::default())?;
            Ok(SolvedSample {
                input,
                expected,
                explanation: explanation.get(lang),
            })
        };
        Ok(Statement {
            title: self.title.get(lang),
            rules: self.rules.iter().map(|rule| rule.get(lang)).collect(),
            input_format: input_format(&self.format, lang),
            output_format: OUTPUT.get(lang),
            samples: self.samples.iter().map(solved).collect::<Result<_>>()?,
        })
    }
}

fn input_format(format: &Format, lang: Lang) -> String {
    let limits = &format.contest;
    let (least, most, low, high) = (
        limits.side.start(),
        limits.side.end(),
        limits.values.start(),
        limits.values.end(),
    );
    let number = |&(name, measure): &(&str, Measure)| match measure {
        Measure::Colors => format!("{name} (1 ≤ {name} ≤ {high})"),
        _ if format.odd_side => format!(
            "{} {name} ({least} ≤ {name} ≤ {most})",
            lang.pick("an odd", "홀수")
        ),
        _ => format!("{name} ({least} ≤ {name} ≤ {most})"),
    };
    let header = format
        .header
        .iter()
        .map(number)
        .collect::<Vec<_>>()
        .join(lang.pick(" and ", ", "));
    let name = |measure| format.place_of(measure).map(|place| format.header[place].0);
    let rows = format.header[0].0;
    let (cols, top) = (
        name(Measure::Cols).unwrap_or(rows),
        name(Measure::Colors).map_or(high.to_string(), String::from),
    );
    let mixed = if limits.mixed {
        lang.pick(
            " Each value appears at least once.",
            " 각 값은 적어도 한 번 나옵니다.",
        )
    } else {
        ""
    };
    lang.pick(
        format!("The first line holds {header}. Then come {rows} lines of {cols} integers from {low} to {top}, with spaces between them.{mixed}"),
        format!("첫 줄에는 {header} 값이 있습니다. 이어지는 {rows}개의 줄에는 {low} 이상 {top} 이하의 정수가 {cols}개씩 공백을 사이에 두고 있습니다.{mixed}"),
    )
}
