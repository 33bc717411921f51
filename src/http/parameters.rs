//! A request's path and query parameters, read into the struct that documents them.

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use crate::error::{Code, Error, Result, quote};
use crate::i18n::{Lang, Message, message};
use crate::json::schema::{FieldKind, Fields};

/// The parameter that every route takes.
pub const LANG: &str = "lang";

/// For a route that takes no other.
#[derive(Deserialize, ToSchema)]
pub struct NoParameters {}

pub async fn read<T: DeserializeOwned + ToSchema>(
    head: &mut Parts,
    fields: &Fields<T>,
) -> Result<(T, Lang)> {
    let mut sent: Vec<(String, String)> = match RawPathParams::from_request_parts(head, &()).await {
        Ok(path) => path
            .iter()
            .map(|(name, value)| (name.into(), value.into()))
            .collect(),
        Err(_) => {
            return Err(Error::new(
                Code::NotFound,
                message!("the path is not UTF-8", "경로가 UTF-8이 아닙니다"),
            ));
        }
    };
    let in_path = sent.len();
    for (name, value) in form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes()) {
        let known = || {
            fields
                .names()
                .filter(|&known| sent[..in_path].iter().all(|(taken, _)| taken != known))
                .chain([LANG])
        };
        if !known().any(|known| known == name) {
            let (name, known) = (quote(&name), known().collect::<Vec<_>>().join(", "));
            let detail = message!(
                "unknown query parameter {name}; this route takes {known}",
                "{name} 쿼리 매개변수는 없습니다. 이 경로에서는 {known}만 쓸 수 있습니다"
            );
            return Err(Error::new(Code::BadQuery, detail));
        }
        if sent.iter().any(|(seen, _)| *seen == name) {
            return Err(Error::new(
                Code::BadQuery,
                message!(
                    "the query parameter {name} appears twice",
                    "{name} 쿼리 매개변수가 두 번 나옵니다"
                ),
            ));
        }
        sent.push((name.into(), value.into()));
    }

    let text_of = |wanted: &str| {
        sent.iter()
            .find(|(name, _)| name == wanted)
            .map(|(_, text)| text.as_str())
    };
    if let Some(tag) = text_of(LANG).filter(|tag| Lang::from_tag(tag).is_none()) {
        return Err(bad_value(LANG, tag, &message!("ko or en", "ko 또는 en")));
    }
    let parameters = fields.read(|name, kind| {
        text_of(name)
            .map(|text| value(text, kind).ok_or_else(|| bad_value(name, text, &kind.expected())))
            .transpose()
    })?;
    Ok((parameters, language(&head.uri, &head.headers)))
}

pub fn language(uri: &Uri, headers: &HeaderMap) -> Lang {
    let asked = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
        .find(|(name, _)| name == LANG);
    let accepted = || Lang::negotiate(headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?);
    asked
        .and_then(|(_, tag)| Lang::from_tag(&tag))
        .or_else(accepted)
        .unwrap_or_default()
}

fn value(text: &str, kind: &FieldKind) -> Option<Value> {
    match kind {
        // A bare `?trace` is true, and so are `1` and Python's `True`.
        FieldKind::Flag => match text.to_ascii_lowercase().as_str() {
            "" | "1" | "true" => Some(true.into()),
            "0" | "false" => Some(false.into()),
            _ => None,
        },
        FieldKind::Integer(range) => text
            .parse::<u64>()
            .ok()
            .filter(|number| range.contains(number))
            .map(Value::from),
        FieldKind::Choice(choices) => choices
            .iter()
            .any(|choice| choice == text)
            .then(|| text.into()),
        FieldKind::Text => Some(text.into()),
    }
}

pub fn bad_value(name: &str, text: &str, expected: &Message) -> Error {
    let text = quote(text);
    let detail = message!(
        "the query parameter {name} is {text}; expected {expected}",
        "{name} 쿼리 매개변수가 {text}입니다. 쓸 수 있는 값은 {expected}입니다",
        expected = expected
    );
    Error::new(Code::BadQuery, detail)
}
