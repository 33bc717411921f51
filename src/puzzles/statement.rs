//! A puzzle's statement in one language, as a practice site would show it.
//!
//! The rules and the samples are in each puzzle's own `statement.rs`. This module solves the
//! samples, and words the input format from the contest limits, so neither can disagree with the
//! code. `GET /{puzzle}` and the exports call [`Puzzle::statement`].

use serde::Serialize;
use utoipa::ToSchema;

use super::Puzzle;
use crate::error::Result;
use crate::i18n::{Lang, Text};
use crate::input::{Format, Measure};
use crate::work::Cancel;

/// A sample of a statement: first its input in the text form, and then the explanation of its
/// answer.
pub struct Sample {
    /// The input, in the text form.
    pub input: &'static str,
    pub explanation: Text,
}

/// The statement of a puzzle, in one language.
#[derive(Serialize, ToSchema)]
pub struct Statement {
    pub title: &'static str,
    /// The paragraphs that give the rules.
    pub rules: Vec<&'static str>,
    /// A description of the input, with the contest limits.
    pub input_format: String,
    pub output_format: &'static str,
    pub samples: Vec<SolvedSample>,
}

/// A sample input with its answer.
#[derive(Serialize, ToSchema)]
pub struct SolvedSample {
    /// The input in the text form.
    pub input: &'static str,
    /// The right answer.
    pub expected: u64,
    /// How the rules lead to that answer.
    pub explanation: &'static str,
}

impl Puzzle {
    pub fn statement(&self, lang: Lang) -> Result<Statement> {
        let solve = |&Sample { input, explanation }: &Sample| {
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
            input_format: match &self.format.rule {
                Some(rule) => format!(
                    "{} {}",
                    input_format(&self.format, lang),
                    rule.text.get(lang)
                ),
                None => input_format(&self.format, lang),
            },
            output_format: OUTPUT_FORMAT.get(lang),
            samples: self.samples.iter().map(solve).collect::<Result<_>>()?,
        })
    }
}

/// Describes the text form of an input, with the contest limits.
fn input_format(format: &Format, lang: Lang) -> String {
    let limits = &format.contest;
    let header_numbers: Vec<String> = format
        .header
        .iter()
        .map(|&(name, measure)| header_number(format, name, measure, lang))
        .collect();
    let header = header_numbers.join(lang.pick(" and ", ", "));

    let names = format.header_names();
    let name_of = |measure| format.header_index(measure).map(|place| names[place]);
    let rows = names[0];
    let cols = name_of(Measure::Cols).unwrap_or(rows);
    let low = limits.values.start();
    let high = match name_of(Measure::Colors) {
        Some(name) => name.to_owned(),
        None => limits.values.end().to_string(),
    };
    let mixed = if limits.mixed {
        EACH_VALUE_APPEARS.get(lang)
    } else {
        ""
    };

    lang.pick(
        format!(
            "The first line holds {header}. Then come {rows} lines of {cols} integers from {low} \
             to {high}, with spaces between them.{mixed}"
        ),
        format!(
            "첫 줄에는 {header} 값이 있습니다. 이어지는 {rows}개의 줄에는 {low} 이상 {high} 이하의 \
             정수가 {cols}개씩 공백을 사이에 두고 있습니다.{mixed}"
        ),
    )
}

/// Describes one number of an input's first line, for example as `N (1 ≤ N ≤ 20)`.
fn header_number(format: &Format, name: &str, measure: Measure, lang: Lang) -> String {
    let limits = &format.contest;
    if matches!(measure, Measure::Colors) {
        return format!("{name} (1 ≤ {name} ≤ {})", limits.values.end());
    }
    let side = format!(
        "{name} ({} ≤ {name} ≤ {})",
        limits.side.start(),
        limits.side.end()
    );
    if format.odd_side {
        format!("{} {side}", lang.pick("an odd", "홀수"))
    } else {
        side
    }
}

/// The sentence that ends the input format where the contest rules out grids with only one value.
const EACH_VALUE_APPEARS: Text = Text(
    " Each value appears at least once.",
    " 각 값은 적어도 한 번 나옵니다.",
);

/// The output format, which is the same for every puzzle.
const OUTPUT_FORMAT: Text = Text(
    "Print the answer, one integer.",
    "답을 정수 하나로 출력합니다.",
);
