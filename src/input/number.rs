//! Reads decimal numbers exactly.
//!
//! Other programs write the integer 1 as `1.0` or `1.000e+00`, so the readers accept those. They
//! cannot parse them as floating point, which would also round `1.0000000000000000001` to 1. This
//! module looks at the digits instead. The judge uses it too, for the numbers in a program's
//! output.

/// Any digit but 0 overflows an `i64` when it has this many zeros after it.
const MAX_TRAILING_ZEROS: i64 = 19;

/// The value of a token such as `-1`, `1.0` or `10e-1`, if it is a whole number.
///
/// A value that does not fit an `i64` saturates, which puts it outside every limit.
pub fn integer(token: &str) -> Option<i64> {
    if let Ok(plain) = token.parse() {
        return Some(plain);
    }
    Decimal::parse(token)?.to_integer()
}

/// Whether a token is a number, whole or not.
pub fn is_number(token: &str) -> bool {
    Decimal::parse(token).is_some()
}

/// Whether the text is one or more ASCII digits, and nothing else.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The parts of a number as it was written. The examples are for `-12.50e3`.
struct Decimal<'a> {
    negative: bool,
    /// The digits before the point: `12`.
    whole: &'a str,
    /// The digits after the point: `50`. It is `0` for a number that has no point.
    fraction: &'a str,
    /// The power of ten: 3.
    exponent: i64,
}

impl<'a> Decimal<'a> {
    fn parse(token: &'a str) -> Option<Self> {
        let (negative, unsigned) = split_sign(token);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let (exponent_is_negative, exponent) = split_sign(exponent);
        if ![whole, fraction, exponent].into_iter().all(is_digits) {
            return None;
        }
        let mut exponent = exponent.parse().unwrap_or(i64::MAX);
        if exponent_is_negative {
            exponent = -exponent;
        }
        Some(Self {
            negative,
            whole,
            fraction,
            exponent,
        })
    }

    /// The value, if every digit that the exponent leaves after the point is 0.
    fn to_integer(&self) -> Option<i64> {
        let digits = self.whole.bytes().chain(self.fraction.bytes());
        let digits_before_point = self.exponent.saturating_add(self.whole.len() as i64);
        let mut value: i64 = 0;
        for (index, digit) in (0..).zip(digits) {
            if index < digits_before_point {
                value = value
                    .saturating_mul(10)
                    .saturating_add((digit - b'0').into());
            } else if digit != b'0' {
                return None;
            }
        }

        // The exponent can move the point past the last digit: `1.5e3` is 15 and two zeros.
        let trailing_zeros = self
            .exponent
            .saturating_sub(self.fraction.len() as i64)
            .clamp(0, MAX_TRAILING_ZEROS);
        value = value.saturating_mul(10_i64.saturating_pow(trailing_zeros as u32));
        Some(if self.negative { -value } else { value })
    }
}

/// Returns whether the token is negative, and the token without its sign.
fn split_sign(token: &str) -> (bool, &str) {
    /// Word processors and typeset statements write the minus sign with this character.
    const TYPESET_MINUS: char = '\u{2212}';
    match token.strip_prefix(['-', TYPESET_MINUS]) {
        Some(rest) => (true, rest),
        None => (false, token.strip_prefix('+').unwrap_or(token)),
    }
}
