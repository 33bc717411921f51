//! Rewords clap's errors about the arguments.
//!
//! clap's messages lack two things. They are only in English. And when a bad value came from an
//! environment variable, they name a flag that the user never typed. So `cli::run` asks [`reword`]
//! first, which gives messages such as this one:
//!
//! ```text
//! gridjudge: GRIDJUDGE_SLOTS: invalid value '0' for '--slots <COUNT>': 0 is not in 1..=1024
//! ```

use std::path::Path;

use clap::error::{ContextKind, ErrorKind};

use crate::error::quote;
use crate::i18n::{Lang, Message, message, printable_path};

/// Returns a one-line message for the error, or `None` if clap should print its own.
pub fn reword(error: &clap::Error, lang: Lang) -> Option<Message> {
    let is_bad_value = error.kind() == ErrorKind::ValueValidation;
    let is_help_or_version = !error.use_stderr();
    if is_help_or_version || (lang == Lang::En && !is_bad_value) {
        return None;
    }

    let prefix = match variable_in_use(error) {
        Some(variable) => format!("{variable}: "),
        None => String::new(),
    };
    let english = in_english(error);
    let korean = in_korean(error);
    Some(message!(
        "{prefix}{english}",
        "{prefix}{korean}. 사용법은 --help로 볼 수 있습니다"
    ))
}

/// The environment variable of the flag that the error is about, if the bad value is from there.
fn variable_in_use(error: &clap::Error) -> Option<String> {
    // clap writes the argument as `--log-level <LEVEL>`, and its variable is GRIDJUDGE_LOG_LEVEL.
    let argument = context(error, ContextKind::InvalidArg);
    let flag = argument.trim_start_matches('-').split(' ').next()?;
    let variable = format!("GRIDJUDGE_{}", flag.replace('-', "_").to_uppercase());
    let is_the_bad_value = |value| value == context(error, ContextKind::InvalidValue);
    std::env::var(&variable)
        .is_ok_and(is_the_bad_value)
        .then_some(variable)
}

/// The first line of clap's own message, which leaves out the usage and the hint to try `--help`.
fn in_english(error: &clap::Error) -> String {
    // A line break in the value would end the first line too early.
    let value = context(error, ContextKind::InvalidValue);
    let as_typed = format!("'{value}'");
    let text = error
        .to_string()
        .replacen(&as_typed, &printable_argument(&as_typed), 1);
    let first_line = text.lines().next().unwrap_or_default();
    first_line.trim_start_matches("error: ").into()
}

fn in_korean(error: &clap::Error) -> String {
    let argument = printable_argument(&context(error, ContextKind::InvalidArg));
    let value = quote(&context(error, ContextKind::InvalidValue));
    let choices = context(error, ContextKind::ValidValue);
    match error.kind() {
        // The parser of `--runtimes` says how to fill the folder, but only in English. The general
        // message below would lose that advice.
        ErrorKind::ValueValidation if argument.starts_with("--runtimes") => format!(
            "{value} 폴더에 실행 환경이 없습니다. \
             deploy/runtimes를 복사해 그 안에서 npm ci를 실행하세요"
        ),
        ErrorKind::ValueValidation => format!("{argument}에 쓸 수 없는 값입니다: {value}"),
        ErrorKind::InvalidValue if choices.is_empty() => format!("{argument}에 값이 빠졌습니다"),
        ErrorKind::InvalidValue => format!("{argument}에는 {choices} 중 하나를 적으세요"),
        ErrorKind::MissingRequiredArgument => format!("필요한 인자가 빠졌습니다: {argument}"),
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: {argument}"),
        ErrorKind::InvalidSubcommand => {
            let command = printable_argument(&context(error, ContextKind::InvalidSubcommand));
            format!("없는 명령입니다: {command}")
        }
        // clap names no argument when an option stands before the subcommand.
        ErrorKind::ArgumentConflict if argument.is_empty() => "옵션은 명령 뒤에 적으세요".into(),
        ErrorKind::ArgumentConflict => format!("함께 쓸 수 없는 인자가 있습니다: {argument}"),
        _ => "사용법이 올바르지 않습니다".into(),
    }
}

/// One of the details that clap records about an error. It is empty if clap did not record it.
fn context(error: &clap::Error, kind: ContextKind) -> String {
    error.get(kind).map(ToString::to_string).unwrap_or_default()
}

/// Keeps an argument on one line. Any argument can be a file's name, so it is shown like one.
fn printable_argument(argument: &str) -> String {
    printable_path(Path::new(argument))
}
