//! Chooses the language of a command's reports, warnings and errors.
//!
//! `--lang` comes first, then the locale, and English is the default. The text of `--help` is
//! always in English.

use crate::i18n::Lang;

/// The variables that name the locale, in the order in which POSIX consults them.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];

/// The language to use, given the value of `--lang`.
pub fn choose(requested: Option<Lang>) -> Lang {
    requested.or_else(of_locale).unwrap_or_default()
}

/// Finds `--lang ko` or `--lang=ko` without clap. When clap refuses the arguments, it returns none
/// of them, but the error should still be in the language that was asked for.
pub fn in_unparsed_arguments() -> Option<Lang> {
    let arguments: Vec<String> = std::env::args_os()
        .map(|argument| argument.to_string_lossy().into())
        .collect();
    let mut words = arguments.iter().flat_map(|argument| argument.split('='));
    words.find(|&word| word == "--lang")?;
    Lang::from_tag(words.next()?)
}

/// The language of the user's locale, if gridjudge has that language.
fn of_locale() -> Option<Lang> {
    let from_variables = LOCALE_VARIABLES
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty());
    // Windows and macOS usually keep the locale in their own settings.
    let locale = from_variables.or_else(sys_locale::get_locale)?;
    Lang::from_tag(&locale)
}
