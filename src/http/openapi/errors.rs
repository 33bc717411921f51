//! The error responses of the OpenAPI document.
//!
//! Each status is described once, with an example, under `components/responses`. An operation
//! refers to the statuses that it can answer with.

use serde_json::{Map, Value, json};

use super::schemas;
use crate::error::{Code, Error};
use crate::http::problem::{CONTENT_TYPE, Problem, status};
use crate::i18n::{Lang, Message};

/// The description of one error status.
struct ErrorResponse {
    /// When the server answers with this status.
    description: &'static str,
    /// A code that has this status.
    example_code: Code,
    example_detail: &'static str,
}

const ERROR_RESPONSES: [ErrorResponse; 10] = [
    ErrorResponse {
        description: "The body is empty, broken or malformed JSON, or a query parameter is bad.",
        example_code: Code::BadQuery,
        example_detail: "the query parameter seed is \"x\"; expected an integer from 0 to \
            9007199254740991",
    },
    ErrorResponse {
        description: "The server has a token, and the request lacks it.",
        example_code: Code::Unauthorized,
        example_detail: "this server needs a token; send it as Authorization: Bearer TOKEN",
    },
    ErrorResponse {
        description: "There is no such route or case.",
        example_code: Code::NotFound,
        example_detail: "there is no case \"x\". GET /21609/cases lists them",
    },
    ErrorResponse {
        description: "The route does not take that method.",
        example_code: Code::MethodNotAllowed,
        example_detail: "this route does not take that method; see the Allow header",
    },
    ErrorResponse {
        description: "The body arrived too slowly.",
        example_code: Code::BodyTooSlow,
        example_detail: "the body did not arrive within 30 s",
    },
    ErrorResponse {
        description: "The body is over the limit, which is 32 MiB by default.",
        example_code: Code::BodyTooLarge,
        example_detail: "the body is over the limit of 33554432 bytes (32 MiB)",
    },
    ErrorResponse {
        description: "The body is compressed.",
        example_code: Code::CompressedBody,
        example_detail: "the body is compressed; send it uncompressed",
    },
    ErrorResponse {
        description: "The request can be read, but it is invalid, or past the service limits or \
            the memory budget.",
        example_code: Code::RowLength,
        example_detail: "row 3 has 4 numbers; expected 5",
    },
    ErrorResponse {
        description: "The server failed. Other requests are not affected.",
        example_code: Code::Internal,
        example_detail: "the server failed: a panic",
    },
    ErrorResponse {
        description: "The server is full or shutting down, or the work took too long.",
        example_code: Code::Busy,
        example_detail: "the server is full; try again shortly",
    },
];

/// A reference to the response with this error status.
pub fn reference(status: u16) -> Value {
    json!({"$ref": format!("#/components/responses/Error{status}")})
}

/// The `headers` of a response that has only the header which every response has.
pub fn request_id_header() -> Value {
    json!({"x-request-id": {"required": true, "schema": {"type": "string"}}})
}

/// The value of `components/responses`.
pub fn responses() -> Map<String, Value> {
    let mut responses = Map::new();
    for response in &ERROR_RESPONSES {
        let name = format!("Error{}", status(response.example_code).as_u16());
        responses.insert(name, response.to_json());
    }
    responses
}

impl ErrorResponse {
    fn to_json(&self) -> Value {
        let mut headers = request_id_header();
        if self.example_code == Code::Busy {
            headers["Retry-After"] = json!({
                "required": true,
                "description": "The number of seconds to wait.",
                "schema": {"type": "integer"},
            });
        }
        let error = Error::new(self.example_code, Message::verbatim(self.example_detail));
        json!({
            "description": self.description,
            "headers": headers,
            "content": {
                CONTENT_TYPE: {
                    "schema": schemas::reference("Problem"),
                    "example": Problem::new(error, Lang::En),
                },
            },
        })
    }
}
