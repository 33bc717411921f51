//! Compares what a program printed with the right answer.
//!
//! [`check`] is as strict as a contest: the output must be the answer and nothing else, apart from
//! white space. [`last_number`] is lenient, and lets the engine and `diff` find the answer among
//! debug prints.
//!
//! | Output, when the answer is 77 | `check` | `last_number` |
//! |---|---|---|
//! | `77` | accepted | `77` |
//! | `077`, `+77` | [`Reason::WrongNumber`] | `77` |
//! | `77.0` | [`Reason::NotANumber`] | `77` |
//! | `score: 77` | [`Reason::ExtraOutput`] | `77` |

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::i18n::Text;
use crate::input::number::is_digits;

/// The result of judging. An output alone is `AC` (accepted) or `WA` (wrong answer). A run can also
/// end with `TLE` (over the time limit), `RTE` (runtime error) or `MLE` (over the memory limit).
/// `SKIP` means that no failure was found but not every case ran, and `CE` that it does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Rte,
    Mle,
    Skip,
    Ce,
}

impl Verdict {
    /// `AC` for an output that passed, and `WA` for one that did not.
    pub fn of(passed: bool) -> Self {
        if passed { Self::Ac } else { Self::Wa }
    }

    /// The verdict as the API and the commands spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ac => "AC",
            Self::Wa => "WA",
            Self::Tle => "TLE",
            Self::Rte => "RTE",
            Self::Mle => "MLE",
            Self::Skip => "SKIP",
            Self::Ce => "CE",
        }
    }
}

/// Why an output is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The output is one integer, but not the answer.
    WrongNumber,
    /// The output has nothing but white space.
    Empty,
    /// The output has more than one word or number.
    ExtraOutput,
    /// The output is one word, which is not an integer.
    NotANumber,
}

/// Checks an output against the answer. It compares them as text, as contest judges do, so `077` is
/// not 77.
pub fn check(output: &str, expected: u64) -> Result<(), Reason> {
    if number_in(output)? == expected.to_string() {
        Ok(())
    } else {
        Err(Reason::WrongNumber)
    }
}

/// Returns the output's one integer as it was spelled, or says why the output is not one integer.
pub fn number_in(output: &str) -> Result<&str, Reason> {
    let mut tokens = output.split_whitespace();
    let token = tokens.next().ok_or(Reason::Empty)?;
    if tokens.next().is_some() {
        return Err(Reason::ExtraOutput);
    }
    let unsigned = token.strip_prefix(['-', '+']).unwrap_or(token);
    if is_digits(unsigned) {
        Ok(token)
    } else {
        Err(Reason::NotANumber)
    }
}

/// Advice for an output for which [`is_misspelt_number`] holds.
pub const NUMBER_FORMAT_ADVICE: Text = Text(
    "The answer must be printed as a plain integer, with no decimal point, plus sign or leading \
     zero. A judge compares text, so 216.0, +216 and 0216 are all different from 216.",
    "답은 소수점, + 부호, 앞에 붙는 0 없이 정수로만 출력해야 합니다. 채점기는 글자를 그대로 \
     비교하므로 216.0, +216, 0216은 모두 216과 다릅니다.",
);

/// Whether the output is one number and nothing else, but is not spelled as a plain integer.
pub fn is_misspelt_number(output: &str) -> bool {
    let output = output.trim();
    let digits = output.strip_prefix(['-', '+']).unwrap_or(output);
    match digits.split_once('.') {
        Some((whole, fraction)) => is_digits(whole) && is_digits(fraction),
        None => {
            let has_leading_zero = digits.len() > 1 && digits.starts_with('0');
            is_digits(digits) && (has_leading_zero || output.starts_with('+'))
        }
    }
}

/// Returns the last number in an output, which is probably the answer if the rest is debug prints.
/// A whole number comes back in its plain spelling.
pub fn last_number(output: &str) -> Option<&str> {
    let is_part_of_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '+');
    let last_digit = output.rfind(|c: char| c.is_ascii_digit())?;
    let mut number = output[..=last_digit]
        .rsplit(|c| !is_part_of_number(c))
        .next()?;

    // In `-----77` and `done...77`, the ruler and the dots are not a sign or a decimal point.
    if number.starts_with("--") || number.starts_with("..") {
        number = number.trim_start_matches(['-', '.']);
    }
    // `77.0`, `+77` and `077` count as 77.
    number = number
        .trim_end_matches('0')
        .strip_suffix('.')
        .unwrap_or(number);
    number = number.strip_prefix('+').unwrap_or(number);
    while let Some(rest) = number.strip_prefix('0')
        && is_digits(rest)
    {
        number = rest;
    }
    Some(number)
}
