//! Errors on the wire: RFC 9457 problem details, and the one mapping from codes to statuses.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::error::{Code, Error};
use crate::i18n::Lang;
use crate::json::to_json;

pub const CONTENT_TYPE: &str = "application/problem+json";

#[derive(Serialize, ToSchema)]
pub struct Problem {
    title: &'static str,
    status: u16,
    /// What is wrong, where, and what would be right. It is in the request's language, and counts rows and columns from 1.
    detail: String,
    code: Code,
    /// A JSON pointer to the value at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pointer: Option<String>,
    /// The line at fault, from 1: of the body, or of the `input` that `pointer` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<usize>,
}

impl Problem {
    pub fn new(
        Error {
            code,
            detail,
            pointer,
            line,
        }: Error,
        lang: Lang,
    ) -> Self {
        let status = status(code);
        Self {
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            detail: detail.get(lang).into(),
            code,
            pointer,
            line,
        }
    }
}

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

/// Gives an error's response its body, and returns its code.
pub fn word(response: &mut Response, lang: Lang) -> Option<Code> {
    let error: Error = response.extensions_mut().remove()?;
    let code = error.code;
    response.headers_mut().remove(header::CONTENT_LENGTH);
    response
        .headers_mut()
        .append(header::VARY, HeaderValue::from_static("accept-language"));
    *response.body_mut() = to_json(&Problem::new(error, lang)).into();
    Some(code)
}

/// The body is left to [`word`], as the language is not known everywhere that an error can arise.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response =
            (status(self.code), [(header::CONTENT_TYPE, CONTENT_TYPE)]).into_response();
        let advice = match response.status() {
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
        response.headers_mut().extend(advice);
        response.extensions_mut().insert(self);
        response
    }
}
