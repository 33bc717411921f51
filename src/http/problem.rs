//! Turning an [`Error`] into an HTTP response, in the "problem details" format of RFC 9457.
//!
//! That takes two steps, because the request's language is not known everywhere that an error can
//! arise. `into_response` sets the status and the headers, and puts the error into the response's
//! extensions. The `observe` middleware then calls [`write_body`] with the language.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Code, Error};
use crate::i18n::Lang;
use crate::json::to_json;

pub const CONTENT_TYPE: &str = "application/problem+json";

/// The body of every error response.
#[derive(Serialize, ToSchema)]
pub struct Problem {
    title: &'static str,
    status: u16,
    /// What is wrong, where, and what would be right. It is in the request's language, and counts
    /// rows and columns from 1.
    detail: String,
    code: Code,
    /// A JSON pointer to the value at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
    /// The line at fault, counted from 1 in the body, or in the `input` that `pointer` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<usize>,
}

impl Problem {
    pub fn new(error: Error, lang: Lang) -> Self {
        let status = status(error.code);
        Self {
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            detail: error.detail.get(lang).into(),
            code: error.code,
            pointer: error.pointer,
            line: error.line,
        }
    }
}

/// The HTTP status that goes with an error code.
pub fn status(code: Code) -> StatusCode {
    match code {
        Code::EmptyBody | Code::BrokenBody | Code::MalformedJson | Code::BadQuery => {
            StatusCode::BAD_REQUEST
        }
        Code::Unauthorized => StatusCode::UNAUTHORIZED,
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Code::BodyTooSlow => StatusCode::REQUEST_TIMEOUT,
        Code::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::CompressedBody => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        Code::UnknownField
        | Code::MissingField
        | Code::InvalidField
        | Code::ConflictingFields
        | Code::BadHeader
        | Code::BadSize
        | Code::RowLength
        | Code::RowCount
        | Code::NotAnInteger
        | Code::CellOutOfRange
        | Code::OutsideServiceLimits
        | Code::OutsideContestLimits
        | Code::OverMemoryBudget
        | Code::UnknownCase
        | Code::NoBoards
        | Code::BadState => StatusCode::UNPROCESSABLE_ENTITY,
        Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        Code::Busy | Code::Deadline | Code::ShuttingDown => StatusCode::SERVICE_UNAVAILABLE,
    }
}

/// If the response came from an [`Error`], this writes its body in `lang` and returns its code.
pub fn write_body(response: &mut Response, lang: Lang) -> Option<Code> {
    let error: Error = response.extensions_mut().remove()?;
    let code = error.code;
    response.headers_mut().remove(header::CONTENT_LENGTH);
    response
        .headers_mut()
        .append(header::VARY, HeaderValue::from_static("accept-language"));
    *response.body_mut() = to_json(&Problem::new(error, lang)).into();
    Some(code)
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response =
            (status(self.code), [(header::CONTENT_TYPE, CONTENT_TYPE)]).into_response();
        let how_to_retry = match response.status() {
            StatusCode::SERVICE_UNAVAILABLE => {
                Some((header::RETRY_AFTER, HeaderValue::from_static("1")))
            }
            StatusCode::UNAUTHORIZED => {
                Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")))
            }
            StatusCode::UNSUPPORTED_MEDIA_TYPE => Some((
                header::ACCEPT_ENCODING,
                HeaderValue::from_static("identity"),
            )),
            _ => None,
        };
        response.headers_mut().extend(how_to_retry);
        response.extensions_mut().insert(self);
        response
    }
}
