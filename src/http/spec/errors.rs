//! The error responses that operations share.

use serde_json::{Value, json};

use super::schema;
use crate::error::{Code, Error};
use crate::http::problem::{CONTENT_TYPE, Problem, status};
use crate::i18n::{Lang, Message};

/// For each status: a code that has it, when it happens, and an example's detail.
const ERRORS: [(Code, &str, &str); 10] = [
    (
        Code::BadQuery,
        "An empty or broken body, malformed JSON, or a bad query parameter.",
        "the query parameter seed is \"x\"; expected an integer from 0 to 9007199254740991",
    ),
    (
        Code::Unauthorized,
        "The server has a token, and the request lacks it.",
        "this server needs a token; send it as Authorization: Bearer TOKEN",
    ),
    (
        Code::NotFound,
        "There is no such route or case.",
        "there is no case \"x\". GET /21609/cases lists them",
    ),
    (
        Code::MethodNotAllowed,
        "The route does not take that method.",
        "this route does not take that method; see the Allow header",
    ),
    (
        Code::BodyTooSlow,
        "The body arrived too slowly.",
        "the body did not arrive within 30 s",
    ),
    (
        Code::BodyTooLarge,
        "The body is over the limit, 32 MiB by default.",
        "the body is over the limit of 33554432 bytes (32 MiB)",
    ),
    (
        Code::CompressedBody,
        "The body is compressed.",
        "the body is compressed; send it as it is",
    ),
    (
        Code::RowLength,
        "Readable, but against the rules, or past the service limits or the memory budget.",
        "row 3 has 4 numbers; expected 5",
    ),
    (
        Code::Internal,
        "A fault in the server, which affects this request only.",
        "the server failed: a panic",
    ),
    (
        Code::Busy,
        "Full, past the work deadline, or shutting down.",
        "the server is full; try again shortly",
    ),
];

pub fn reference(status: u16) -> Value {
    json!({"$ref": format!("#/components/responses/Error{status}")})
}

pub fn request_id() -> Value {
    json!({"x-request-id": {"required": true, "schema": {"type": "string"}}})
}

pub fn responses() -> Value {
    let response = |(code, description, detail): (Code, &str, &str)| {
        let mut headers = request_id();
        if code == Code::Busy {
            headers["Retry-After"] = json!({"required": true, "description": "Seconds to wait.", "schema": {"type": "integer"}});
        }
        let example = Problem::new(Error::new(code, Message::verbatim(detail)), Lang::En);
        let content =
            json!({CONTENT_TYPE: {"schema": schema::reference("Problem"), "example": example}});
        (
            format!("Error{}", status(code).as_u16()),
            json!({"description": description, "headers": headers, "content": content}),
        )
    };
    ERRORS.into_iter().map(response).collect()
}
