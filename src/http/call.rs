//! A request as a handler sees it: checked query parameters, a language and a body.

use std::ops::RangeInclusive;

use axum::extract::{FromRequestParts, RawPathParams, Request};
use axum::http::{HeaderMap, header};

use super::admission::Metered;
use super::{Service, upload};
use crate::error::{Code, Error, Result, quote};
use crate::lang::Lang;
use crate::random::MAX_SEED;

pub struct Call {
    pub query: Query,
    /// The route's `{id}`, or empty.
    pub id: String,
    pub lang: Lang,
    pub accepts_gzip: bool,
    pub body: Metered,
}

impl Call {
    /// `parameters` names the query parameters that the route takes.
    pub async fn read(service: &Service, request: Request, parameters: &[&'static str]) -> Result<Self> {
        let (mut head, body) = request.into_parts();
        let body =
            if head.method.is_safe() { Metered::default() } else { upload::read(service, body).await? };
        let query = Query::parse(head.uri.query().unwrap_or_default(), parameters)?;
        let lang = query.get("lang", "ko or en", Lang::from_tag)?;
        let lang = lang
            .or_else(|| Lang::negotiate(head.headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?))
            .unwrap_or_default();
        let path = RawPathParams::from_request_parts(&mut head, &()).await.ok();
        let id = path.and_then(|path| Some(path.iter().next()?.1.to_owned())).unwrap_or_default();
        Ok(Self { query, id, lang, accepts_gzip: accepts_gzip(&head.headers), body })
    }
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let codings =
        headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    crate::lang::weighted(codings).any(|(coding, _)| coding.eq_ignore_ascii_case("gzip"))
}

pub struct Query(Vec<(&'static str, String)>);

impl Query {
    fn parse(query: &str, known: &[&'static str]) -> Result<Self> {
        let mut pairs: Vec<(&str, String)> = Vec::new();
        for (key, value) in form_urlencoded::parse(query.as_bytes()) {
            let Some(&name) = known.iter().find(|&&name| name == key) else {
                return Err(Error::new(
                    Code::BadQuery,
                    format!("unknown query parameter {}; this route takes {}", quote(&key), known.join(", ")),
                ));
            };
            if pairs.iter().any(|&(seen, _)| seen == name) {
                return Err(Error::new(Code::BadQuery, format!("the query parameter {name} appears twice")));
            }
            pairs.push((name, value.into_owned()));
        }
        Ok(Self(pairs))
    }

    /// `expected` says what `read` accepts.
    pub fn get<T>(
        &self,
        name: &str,
        expected: impl std::fmt::Display,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some((_, value)) = self.0.iter().find(|&&(key, _)| key == name) else { return Ok(None) };
        let refusal = || {
            Error::new(
                Code::BadQuery,
                format!("the query parameter {name} is {}; expected {expected}", quote(value)),
            )
        };
        read(value).map(Some).ok_or_else(refusal)
    }

    /// A bare `?trace` is true, and so are `1` and Python's `True`.
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.get(name, "true or false", |value| match value.to_ascii_lowercase().as_str() {
            "" | "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        })
    }

    pub fn integer(&self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let expected = format_args!("an integer from {} to {}", range.start(), range.end());
        self.get(name, expected, |value| value.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn seed(&self) -> Result<u64> {
        Ok(self.integer("seed", 0..=MAX_SEED)?.unwrap_or(0))
    }
}
