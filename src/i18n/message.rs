//! Messages that hold values, worded in both languages at once.
//!
//! The code that finds an error or a warning words it with [`message!`], and whoever shows it picks
//! a language with [`Message::get`].

use super::{Lang, Text};

/// A text in both languages. It is one pointer wide, so that errors and warnings stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Box<Translations>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Translations {
    en: Box<str>,
    ko: Box<str>,
}

/// Builds a [`Message`] from two format strings: first English, then Korean.
///
/// A variable that a string captures, such as `{line}` below, is the same in both. An argument that
/// is passed by name, such as `what`, is a [`Message`] or a [`Text`], and each string gets its own
/// language of it.
///
/// ```text
/// message!("line {line}: {what}", "{line}번째 줄: {what}", what = error.detail)
/// ```
macro_rules! message {
    ($en:literal, $ko:literal $(, $name:ident = $part:expr)* $(,)?) => {
        $crate::i18n::Message::new(
            format!($en $(, $name = $part.get($crate::i18n::Lang::En))*),
            format!($ko $(, $name = $part.get($crate::i18n::Lang::Ko))*),
        )
    };
}
pub(crate) use message;

impl Message {
    /// A message from its two finished texts. Most code uses [`message!`] instead.
    pub fn new(en: String, ko: String) -> Self {
        Self(Box::new(Translations {
            en: en.into(),
            ko: ko.into(),
        }))
    }

    /// A message that is the same in both languages, such as a name or a piece of the user's text.
    pub fn verbatim(text: impl ToString) -> Self {
        Self::new(text.to_string(), text.to_string())
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.0.en, &self.0.ko)
    }

    /// This message, a full stop, and then another sentence.
    pub fn and(&self, next: &Self) -> Self {
        message!(
            "{first}. {next}",
            "{first}. {next}",
            first = self,
            next = next
        )
    }
}

impl From<Text> for Message {
    fn from(Text(en, ko): Text) -> Self {
        Self::new(en.into(), ko.into())
    }
}
