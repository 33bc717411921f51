//! Warnings: remarks about a request that was still served.
//!
//! A reader makes a [`Warning`] in both languages, for example when it skips a title above the
//! grid. The code that builds the reply knows the language, and turns it into a
//! [`LocalizedWarning`].

use serde::Serialize;
use utoipa::ToSchema;

use crate::i18n::{Lang, Message};

/// A warning whose language is not yet chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// One of the codes that [`LocalizedWarning::code`] lists.
    pub code: &'static str,
    pub detail: Message,
}

/// Something that did not stop the request but that its sender should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = Warning)]
pub struct LocalizedWarning {
    /// The kind of warning: `outside-contest-limits` or `skipped-lines`. An output can also cause
    /// `number-format`, and a log `cut-off-board`, `cut-off-log`, `unclear-log`, `ambiguous-log` or
    /// `wrong-answer`.
    pub code: &'static str,
    /// The warning in words, for a person.
    pub detail: String,
}

impl LocalizedWarning {
    /// Puts each of the warnings into one language.
    pub fn all(warnings: &[Warning], lang: Lang) -> Vec<Self> {
        warnings
            .iter()
            .map(|warning| Self {
                code: warning.code,
                detail: warning.detail.get(lang).into(),
            })
            .collect()
    }
}
