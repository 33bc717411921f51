//! Writing the OpenAPI 3.1 document, which the server serves as `/openapi.yaml`.
//!
//! Each route describes itself with an [`Operation`], and the router passes them all to
//! [`document`] when the server starts. Most schemas are derived from the structs that the handlers
//! really use, and the examples are real answers, so the document cannot drift far from the code.
//! A test compares it with the committed `openapi.yaml`.

mod errors;
mod operation;
pub mod schemas;
mod sharing;

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

pub use self::operation::Operation;
use super::problem::Problem;
use crate::json::schema::{Schemas, collect};

const DESCRIPTION: &str = concat!(
    env!("CARGO_PKG_DESCRIPTION"),
    ". Every response depends on its request alone. Positions are `[row, col]`, counted from 0.",
);

/// The whole document, as YAML.
pub fn document(operations: Vec<Operation>) -> String {
    yaml_serde::to_string(&document_as_json(operations)).expect("any JSON is YAML too")
}

fn document_as_json(operations: Vec<Operation>) -> Value {
    let mut schemas = NamedSchemas::default();
    let mut problem_schemas = Schemas::new();
    collect::<Problem>(&mut problem_schemas);
    for (name, schema) in problem_schemas {
        schemas.add(name, json!(schema));
    }

    let mut paths = json!({});
    for operation in operations {
        paths[&operation.path][operation.method] = operation.to_json();
        for (name, schema) in operation.schemas {
            schemas.add(name, schema);
        }
    }
    let parameters = sharing::share_parameters(&mut paths);
    let request_bodies = sharing::share_request_bodies(&mut paths);

    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "gridjudge",
            "version": env!("CARGO_PKG_VERSION"),
            "description": DESCRIPTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        // The URL is relative to this document, so that it is also right below a proxy's prefix.
        "servers": [{"url": "."}],
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {
                "token": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "Needed only if the server sets GRIDJUDGE_TOKEN.",
                },
            },
            "parameters": parameters,
            "requestBodies": request_bodies,
            "responses": errors::responses(),
            "schemas": Map::from_iter(schemas.0),
        },
    })
}

/// The schemas of the document, sorted by name. Many operations add the same one.
#[derive(Default)]
struct NamedSchemas(BTreeMap<String, Value>);

impl NamedSchemas {
    fn add(&mut self, name: String, mut schema: Value) {
        schemas::join_description_lines(&mut schema);
        if let Some(earlier) = self.0.get(&name) {
            assert!(*earlier == schema, "two different schemas are named {name}");
        }
        self.0.insert(name, schema);
    }
}
