//! Decimal numbers read exactly. Floating point would round `1.0000000000000000001` into range.

/// The value of a token such as `-1`, `1.0` or `10e-1`, if it is a whole number.
///
/// A value beyond `i64` saturates, which is outside every limit.
pub fn integer(token: &str) -> Option<i64> {
    if let Ok(plain) = token.parse() {
        return Some(plain);
    }
    let Decimal {
        negative,
        whole,
        fraction,
        exponent,
    } = Decimal::parse(token)?;
    let point = exponent.saturating_add(whole.len() as i64);
    let mut value: i64 = 0;
    for (place, digit) in (0..).zip(whole.bytes().chain(fraction.bytes())) {
        if place < point {
            value = value
                .saturating_mul(10)
                .saturating_add((digit - b'0').into());
        } else if digit != b'0' {
            return None;
        }
    }
    let zeros = exponent.saturating_sub(fraction.len() as i64).clamp(0, 19);
    value = value.saturating_mul(10_i64.saturating_pow(zeros as u32));
    Some(if negative { -value } else { value })
}

/// Whether a token is a number, whole or not.
pub fn is_number(token: &str) -> bool {
    Decimal::parse(token).is_some()
}

struct Decimal<'a> {
    negative: bool,
    whole: &'a str,
    fraction: &'a str,
    exponent: i64,
}

impl<'a> Decimal<'a> {
    fn parse(token: &'a str) -> Option<Self> {
        let (negative, unsigned) = split_sign(token);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        let (exponent_negative, exponent) = split_sign(exponent);
        if ![whole, fraction, exponent].into_iter().all(is_digits) {
            return None;
        }
        let exponent = exponent.parse().unwrap_or(i64::MAX);
        Some(Self {
            negative,
            whole,
            fraction,
            exponent: if exponent_negative {
                -exponent
            } else {
                exponent
            },
        })
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Word processors and typeset statements write minus as U+2212.
fn split_sign(token: &str) -> (bool, &str) {
    match token.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (true, rest),
        None => (false, token.strip_prefix('+').unwrap_or(token)),
    }
}
