//! Writing JSON, and describing it with schemas.
//!
//! [`to_json`] writes every JSON answer of the server, the commands and the library. [`schema`]
//! turns Rust types into the schemas of the OpenAPI document. Reading the JSON of a request is the
//! job of `input::json`.

mod rendered;
pub mod schema;

pub use rendered::{Rendered, to_json};
