//! The two languages, how one is chosen, and fixed text that is written in both.
//!
//! The server chooses a [`Lang`] from a query parameter or the `Accept-Language` header, and the
//! commands choose one from a flag or the locale.

/// The language of text for people, such as titles, hints and errors.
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
    /// Reads a language tag or a locale, such as `ko`, `ko-KR` or `ko_KR.UTF-8`.
    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        let language = tag.trim().split(['-', '_', '.']).next()?;
        match language.to_ascii_lowercase().as_str() {
            "en" => Some(Self::En),
            "ko" => Some(Self::Ko),
            _ => None,
        }
    }

    /// Returns `en` for English and `ko` for Korean.
    pub(crate) fn pick<T>(self, en: T, ko: T) -> T {
        match self {
            Self::En => en,
            Self::Ko => ko,
        }
    }
}

/// A fixed text in both languages: first English, then Korean.
#[derive(Clone, Copy, Debug)]
pub struct Text(pub &'static str, pub &'static str);

impl Text {
    pub fn get(self, lang: Lang) -> &'static str {
        let Self(en, ko) = self;
        lang.pick(en, ko)
    }
}
