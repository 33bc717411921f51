//! Bad usage or input, which exits with 2.

use std::io;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};

use crate::error::{Error, quote};
use crate::i18n::{Lang, Message, message, printable_path};

pub struct CommandError(pub Message);

impl From<Message> for CommandError {
    fn from(message: Message) -> Self {
        Self(message)
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        Self(error.message())
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl CommandError {
    pub fn in_file(path: &Path, error: &Error) -> Self {
        let (path, error) = (printable_path(path), error.message());
        Self(message!(
            "{path}: {error}",
            "{path}: {error}",
            error = error
        ))
    }

    pub fn unknown<'a>(kind: &Message, id: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let (id, known) = (quote(id), known.into_iter().collect::<Vec<_>>().join(", "));
        Self(message!(
            "there is no {kind} {id}; choose from {known}",
            "없는 {kind}입니다: {id}. {known} 중에서 고르세요",
            kind = kind
        ))
    }

    /// None if clap's own message will do. That of a bad value gains the variable that it may have come from.
    pub fn of_usage(error: &clap::Error, lang: Lang) -> Option<Self> {
        let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
        let [name, value, valid] = [
            ContextKind::InvalidArg,
            ContextKind::InvalidValue,
            ContextKind::ValidValue,
        ]
        .map(context);
        let korean = match error.kind() {
            ErrorKind::ValueValidation if name.starts_with("--runtimes") => {
                format!(
                    "{} 폴더에 실행 환경이 없습니다. deploy/runtimes를 복사해 그 안에서 npm ci를 실행하세요",
                    quote(&value)
                )
            }
            ErrorKind::ValueValidation => {
                format!("{name}에 쓸 수 없는 값입니다: {}", quote(&value))
            }
            _ if lang == Lang::En || !error.use_stderr() => return None,
            ErrorKind::InvalidValue if valid.is_empty() => format!("{name}에 값이 빠졌습니다"),
            ErrorKind::InvalidValue => format!("{name}에는 {valid} 중 하나를 적으세요"),
            ErrorKind::MissingRequiredArgument => format!("필요한 인자가 빠졌습니다: {name}"),
            ErrorKind::UnknownArgument => format!(
                "알 수 없는 인자입니다: {}",
                printable_path(Path::new(&name))
            ),
            ErrorKind::InvalidSubcommand => {
                format!(
                    "없는 명령입니다: {}",
                    printable_path(Path::new(&context(ContextKind::InvalidSubcommand)))
                )
            }
            ErrorKind::ArgumentConflict if name.is_empty() => "옵션은 명령 뒤에 적으세요".into(),
            ErrorKind::ArgumentConflict => format!("함께 쓸 수 없는 인자가 있습니다: {name}"),
            _ => "사용법이 올바르지 않습니다".into(),
        };
        let printable_value = printable_path(Path::new(&value));
        let english =
            error
                .to_string()
                .replacen(&format!("'{value}'"), &format!("'{printable_value}'"), 1);
        let english = english
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ");
        let flag = name
            .trim_start_matches('-')
            .split(' ')
            .next()
            .unwrap_or_default();
        let variable = format!("GRIDJUDGE_{}", flag.replace('-', "_").to_uppercase());
        let source = std::env::var_os(&variable).map_or(String::new(), |_| variable + ": ");
        Some(Self(message!(
            "{source}{english}",
            "{source}{korean}. 사용법은 --help로 볼 수 있습니다"
        )))
    }
}
