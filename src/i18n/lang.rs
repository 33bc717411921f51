//! The two languages, and text written in both.

use std::cmp::Reverse;

/// The language of titles and hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Lang {
    /// English
    #[default]
    En,
    /// Korean
    Ko,
}

impl Lang {
    /// Reads a language tag or a locale: `ko`, `ko-KR`, `ko_KR.UTF-8`.
    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        match tag
            .trim()
            .split(['-', '_', '.'])
            .next()?
            .to_ascii_lowercase()
            .as_str()
        {
            "en" => Some(Self::En),
            "ko" => Some(Self::Ko),
            _ => None,
        }
    }

    /// The supported language that an `Accept-Language` header prefers.
    pub(crate) fn negotiate(header: &str) -> Option<Self> {
        let supported =
            weighted(header).filter_map(|(tag, weight)| Some((Self::from_tag(tag)?, weight)));
        supported
            .min_by_key(|&(_, weight)| Reverse(weight))
            .map(|(lang, _)| lang)
    }

    pub(crate) fn pick<T>(self, en: T, ko: T) -> T {
        match self {
            Self::En => en,
            Self::Ko => ko,
        }
    }
}

/// The acceptable entries of a header such as `ko, en;q=0.8`, with their weights in thousandths.
pub fn weighted(header: &str) -> impl Iterator<Item = (&str, u32)> {
    let entries = header.split(',').filter_map(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, "q=1"));
        Some((
            name.trim(),
            (weight.trim().get(2..)?.parse::<f32>().ok()? * 1000.0) as u32,
        ))
    });
    entries.filter(|&(_, weight)| weight > 0)
}

/// English, then Korean.
#[derive(Clone, Copy, Debug)]
pub struct Text(pub &'static str, pub &'static str);

impl Text {
    pub fn get(self, lang: Lang) -> &'static str {
        lang.pick(self.0, self.1)
    }
}
