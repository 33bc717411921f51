//! Reading the headers in which a client says what it accepts.
//!
//! `Accept-Language` and `Accept-Encoding` have one syntax: a list of choices, each with an
//! optional weight, such as `ko, en;q=0.8`. A weight of 0 rules a choice out.

use std::cmp::Reverse;

use axum::http::{HeaderMap, HeaderName, header};

use crate::i18n::Lang;

/// One entry of such a list.
struct Choice<'a> {
    name: &'a str,
    /// The weight in thousandths, which is the precision that HTTP allows.
    weight: u32,
}

/// The language that the request's `Accept-Language` prefers, of the two that gridjudge has.
pub fn preferred_language(request: &HeaderMap) -> Option<Lang> {
    let best = choices(request, header::ACCEPT_LANGUAGE)
        .filter(|choice| Lang::from_tag(choice.name).is_some())
        // Of equal weights the first must win, and `max_by_key` would give the last.
        .min_by_key(|choice| Reverse(choice.weight))?;
    Lang::from_tag(best.name)
}

/// Whether the request's `Accept-Encoding` allows gzip.
pub fn allows_gzip(request: &HeaderMap) -> bool {
    choices(request, header::ACCEPT_ENCODING).any(|choice| choice.name.eq_ignore_ascii_case("gzip"))
}

/// The choices that a header allows. Malformed entries are skipped.
fn choices(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = Choice<'_>> {
    let list = request.get(name).and_then(|value| value.to_str().ok());
    list.unwrap_or_default()
        .split(',')
        .filter_map(parse_choice)
        .filter(|choice| choice.weight > 0)
}

fn parse_choice(entry: &str) -> Option<Choice<'_>> {
    let (name, parameter) = entry.split_once(';').unwrap_or((entry, "q=1"));
    let weight: f32 = parameter.trim().get("q=".len()..)?.parse().ok()?;
    Some(Choice {
        name: name.trim(),
        weight: (weight * 1000.0) as u32,
    })
}
