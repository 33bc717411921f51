//! Comparing a program's output with the answer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::input::number::is_digits;

/// Judging an output alone gives `AC` or `WA`. The others say how a run ended, and `SKIP` that
/// there was none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Rte,
    Mle,
    Skip,
}

impl Verdict {
    pub fn of(passed: bool) -> Self {
        if passed { Self::Ac } else { Self::Wa }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ac => "AC",
            Self::Wa => "WA",
            Self::Tle => "TLE",
            Self::Rte => "RTE",
            Self::Mle => "MLE",
            Self::Skip => "SKIP",
        }
    }
}

/// Why an output is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    WrongNumber,
    Empty,
    ExtraOutput,
    NotANumber,
}

/// The integer that an output consists of, as it was spelled.
pub fn number_in(output: &str) -> Result<&str, Reason> {
    let mut tokens = output.split_whitespace();
    match (tokens.next(), tokens.next()) {
        (None, _) => Err(Reason::Empty),
        (Some(_), Some(_)) => Err(Reason::ExtraOutput),
        (Some(token), None) if is_digits(token.strip_prefix(['-', '+']).unwrap_or(token)) => {
            Ok(token)
        }
        (Some(_), None) => Err(Reason::NotANumber),
    }
}

/// The answer that an output would give without its debug prints. `77.0` is taken for 77.
pub fn last_number(output: &str) -> Option<&str> {
    let head = &output[..=output.rfind(|c: char| c.is_ascii_digit())?];
    let number = head
        .rsplit(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | '-' | '+'))
        .next()?;
    // What is left of a ruler or an ellipsis is no part of it.
    let number = if number.starts_with("--") || number.starts_with("..") {
        number.trim_start_matches(['-', '.'])
    } else {
        number
    };
    Some(
        number
            .trim_end_matches('0')
            .strip_suffix('.')
            .unwrap_or(number),
    )
}

/// Compares as text, as contest judges do: `077` is not 77.
pub fn check(output: &str, expected: u64) -> Result<(), Reason> {
    if number_in(output)? == expected.to_string() {
        Ok(())
    } else {
        Err(Reason::WrongNumber)
    }
}
