//! A request's path and query parameters, read into the struct that documents them.

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::header;
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use crate::error::{Code, Error, Result, quote};
use crate::lang::Lang;
use crate::schema::{Fields, Kind};

/// The parameter that every route takes.
pub const LANG: &str = "lang";

/// For a route that takes no other.
#[derive(Deserialize, ToSchema)]
pub struct NoParameters {}

pub async fn read<T: DeserializeOwned + ToSchema>(head: &mut Parts, fields: &Fields<T>) -> Result<(T, Lang)> {
    let mut sent: Vec<(String, String)> = match RawPathParams::from_request_parts(head, &()).await {
        Ok(path) => path.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        Err(_) => return Err(Error::new(Code::NotFound, "the path is not UTF-8")),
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
            let known = known().collect::<Vec<_>>().join(", ");
            let detail = format!("unknown query parameter {}; this route takes {known}", quote(&name));
            return Err(Error::new(Code::BadQuery, detail));
        }
        if sent.iter().any(|(seen, _)| *seen == name) {
            return Err(Error::new(Code::BadQuery, format!("the query parameter {name} appears twice")));
        }
        sent.push((name.into(), value.into()));
    }

    let text_of = |wanted: &str| sent.iter().find(|(name, _)| name == wanted).map(|(_, text)| text.as_str());
    let lang = match text_of(LANG) {
        Some(tag) => Some(Lang::from_tag(tag).ok_or_else(|| bad_value(LANG, tag, "ko or en"))?),
        None => {
            head.headers.get(header::ACCEPT_LANGUAGE).and_then(|value| Lang::negotiate(value.to_str().ok()?))
        }
    };
    let parameters = fields.read(|name, kind| {
        text_of(name).map(|text| value(text, kind).ok_or_else(|| bad_value(name, text, kind))).transpose()
    })?;
    Ok((parameters, lang.unwrap_or_default()))
}

fn value(text: &str, kind: &Kind) -> Option<Value> {
    match kind {
        // A bare `?trace` is true, and so are `1` and Python's `True`.
        Kind::Flag => match text.to_ascii_lowercase().as_str() {
            "" | "1" | "true" => Some(true.into()),
            "0" | "false" => Some(false.into()),
            _ => None,
        },
        Kind::Integer(range) => {
            text.parse::<u64>().ok().filter(|number| range.contains(number)).map(Value::from)
        }
        Kind::Choice(choices) => choices.iter().any(|choice| choice == text).then(|| text.into()),
        Kind::Text => Some(text.into()),
    }
}

pub fn bad_value(name: &str, text: &str, expected: impl std::fmt::Display) -> Error {
    Error::new(Code::BadQuery, format!("the query parameter {name} is {}; expected {expected}", quote(text)))
}
