//! A request's path and query parameters, read into the struct that also documents them.
//!
//! axum's `Query` ignores a misspelt parameter, and words its errors in English only. Here an
//! unknown or repeated parameter is an error, and a bad value gets a message that says what would
//! be right. The rules come from the struct's schema, through [`Fields`].
//!
//! Each handler calls [`Parameters::read`] or [`Parameters::expect_none`] first.

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::Uri;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Code, Error, Result, quote};
use crate::i18n::{Lang, Message, message};
use crate::json::schema::{FieldKind, Fields};

/// The name of the query parameter that chooses the language. Every route takes it.
pub const LANG: &str = "lang";

/// The parameters of a request, as they were sent.
pub struct Parameters {
    in_path: Vec<Parameter>,
    uri: Uri,
}

#[derive(Clone)]
struct Parameter {
    name: String,
    text: String,
}

impl Parameters {
    pub(super) async fn of(head: &mut Parts) -> Result<Self> {
        let in_path = RawPathParams::from_request_parts(head, &())
            .await
            .map_err(|_| path_is_not_utf8())?
            .iter()
            .map(|(name, text)| Parameter {
                name: name.into(),
                text: text.into(),
            })
            .collect();
        Ok(Self {
            in_path,
            uri: head.uri.clone(),
        })
    }

    /// Reads the parameters into a struct with these fields.
    pub fn read<T: DeserializeOwned>(&self, fields: &Fields<T>) -> Result<T> {
        let sent = self.check_names(&fields.names().collect::<Vec<_>>())?;
        fields.read(|name, kind| {
            let Some(text) = find(&sent, name) else {
                return Ok(None);
            };
            match parse(text, kind) {
                Some(value) => Ok(Some(value)),
                None => Err(bad_parameter(name, text, &kind.expected())),
            }
        })
    }

    /// The text of one parameter of the query.
    pub fn get(&self, name: &str) -> Option<String> {
        let mut pairs = form_urlencoded::parse(self.uri.query()?.as_bytes());
        pairs
            .find(|(other, _)| other == name)
            .map(|(_, text)| text.into())
    }

    /// Checks that the request has no parameter but `lang`.
    pub fn expect_none(&self) -> Result<()> {
        self.check_names(&[]).map(drop)
    }

    /// Returns the parameters of the path and the query together. It is an error if the query has a
    /// name twice, a name that the route does not take, or an unknown language.
    fn check_names(&self, field_names: &[&str]) -> Result<Vec<Parameter>> {
        let is_in_query = |name: &&str| find(&self.in_path, name).is_none();
        let allowed = field_names.iter().copied().filter(is_in_query);
        let allowed = allowed.chain([LANG]);

        let mut sent = self.in_path.clone();
        let query = self.uri.query().unwrap_or_default();
        for (name, text) in form_urlencoded::parse(query.as_bytes()) {
            if !allowed.clone().any(|allowed_name| allowed_name == name) {
                return Err(unknown_parameter(&name, &allowed.collect::<Vec<_>>()));
            }
            if find(&sent, &name).is_some() {
                return Err(repeated_parameter(&name));
            }
            sent.push(Parameter {
                name: name.into(),
                text: text.into(),
            });
        }
        if let Some(tag) = find(&sent, LANG)
            && Lang::from_tag(tag).is_none()
        {
            let expected = message!("ko or en", "ko 또는 en");
            return Err(bad_parameter(LANG, tag, &expected));
        }
        Ok(sent)
    }
}

/// The text of the parameter with this name.
fn find<'a>(parameters: &'a [Parameter], name: &str) -> Option<&'a str> {
    let parameter = parameters.iter().find(|parameter| parameter.name == name)?;
    Some(&parameter.text)
}

/// Reads a parameter's text as a value of this kind, if it is one.
fn parse(text: &str, kind: &FieldKind) -> Option<Value> {
    match kind {
        // A bare `?trace` is true, and so are `1` and Python's `True`.
        FieldKind::Flag => match text.to_ascii_lowercase().as_str() {
            "" | "1" | "true" => Some(true.into()),
            "0" | "false" => Some(false.into()),
            _ => None,
        },
        FieldKind::Integer(range) => {
            let number: u64 = text.parse().ok()?;
            range.contains(&number).then(|| number.into())
        }
        FieldKind::Number(range) => {
            let number: f64 = text.parse().ok()?;
            range.contains(&number).then(|| number.into())
        }
        FieldKind::Choice(choices) => {
            let is_a_choice = choices.iter().any(|choice| choice == text);
            is_a_choice.then(|| text.into())
        }
        FieldKind::Text => Some(text.into()),
    }
}

/// The error for a query parameter whose value is not what the route `expected`.
pub fn bad_parameter(name: &str, text: &str, expected: &Message) -> Error {
    let text = quote(text);
    let detail = message!(
        "the query parameter {name} is {text}; expected {expected}",
        "{name} 쿼리 매개변수가 {text}입니다. 쓸 수 있는 값은 {expected}입니다",
        expected = expected
    );
    Error::new(Code::BadQuery, detail)
}

fn unknown_parameter(name: &str, allowed: &[&str]) -> Error {
    let name = quote(name);
    let allowed = allowed.join(", ");
    let detail = message!(
        "unknown query parameter {name}; this route takes {allowed}",
        "{name} 쿼리 매개변수는 없습니다. 이 경로에서는 {allowed}만 쓸 수 있습니다"
    );
    Error::new(Code::BadQuery, detail)
}

fn repeated_parameter(name: &str) -> Error {
    let detail = message!(
        "the query parameter {name} appears twice",
        "{name} 쿼리 매개변수가 두 번 나옵니다"
    );
    Error::new(Code::BadQuery, detail)
}

fn path_is_not_utf8() -> Error {
    let detail = message!("the path is not UTF-8", "경로가 UTF-8이 아닙니다");
    Error::new(Code::NotFound, detail)
}
