//! The OpenAPI 3.1 document, put together from the routes' own declarations.

mod errors;
pub mod schema;

use serde_json::{Map, Value, json};

use super::routes::{Route, is_public};
use crate::puzzles::{Schemas, collect_schema};

/// A route's entry in the document.
pub struct Operation {
    json: Value,
    errors: Vec<u16>,
    schemas: Schemas,
    /// The query parameters. The server refuses any that is not declared.
    pub query: Vec<&'static str>,
}

impl Operation {
    pub fn new(tag: &str, id: &str, summary: &str, description: &str) -> Self {
        let json = json!({"tags": [tag], "operationId": id, "summary": summary, "description": description});
        Self { json, errors: Vec::new(), schemas: Vec::new(), query: Vec::new() }
    }

    pub fn query(mut self, name: &'static str, description: &str, schema: Value) -> Self {
        self.query.push(name);
        self.parameter(json!({"name": name, "in": "query", "description": description, "schema": schema}))
    }

    pub fn parameter(mut self, parameter: Value) -> Self {
        let mut parameters = self.json["parameters"].as_array().cloned().unwrap_or_default();
        parameters.push(parameter);
        self.json["parameters"] = parameters.into();
        self
    }

    pub fn seed(self) -> Self {
        self.query("seed", "A private seed gives inputs of your own.", schema::seed())
    }

    pub fn body(mut self, content_type: &str, schema: Value, example: Value) -> Self {
        self.json["requestBody"]["required"] = true.into();
        self.json["requestBody"]["content"][content_type] = json!({"schema": schema, "example": example});
        self.errors(&[408, 413, 422])
    }

    pub fn errors(mut self, statuses: &[u16]) -> Self {
        self.errors.extend(statuses);
        self
    }

    /// Adds a named schema to the document, and returns a reference to it.
    pub fn define(&mut self, collect: impl FnOnce(&mut Schemas) -> String) -> Value {
        schema::reference(&collect(&mut self.schemas))
    }

    pub fn returns<T: utoipa::ToSchema + serde::Serialize>(mut self, description: &str, example: &T) -> Self {
        let schema = self.define(collect_schema::<T>);
        self.returns_content(description, "application/json", json!({"schema": schema, "example": example}))
    }

    pub fn returns_content(mut self, description: &str, content_type: &str, content: Value) -> Self {
        self.json["responses"]["200"] = json!({"description": description, "headers": errors::request_id(), "content": {content_type: content}});
        self
    }
}

pub fn yaml(routes: impl IntoIterator<Item = Route>) -> String {
    let mut schemas = Schemas::new();
    collect_schema::<super::problem::Problem>(&mut schemas);
    let mut paths = json!({});
    for Route { method, path, mut operation, .. } in routes {
        if is_public(&path) {
            operation.json["security"] = json!([]);
        } else {
            operation.errors.extend([401, 503]);
        }
        operation.errors.push(500);
        operation.errors.sort_unstable();
        for status in operation.errors {
            operation.json["responses"][status.to_string()] = errors::reference(status);
        }
        schemas.append(&mut operation.schemas);
        paths[path][method.as_str().to_lowercase()] = operation.json;
    }

    let document = json!({
        "openapi": "3.1.0",
        "info": {
            "title": "gridjudge",
            "version": env!("CARGO_PKG_VERSION"),
            "description": format!("{}. Every response depends on its request alone. Positions are `[row, col]`, from 0.", env!("CARGO_PKG_DESCRIPTION")),
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "Needed only if the server sets GRIDJUDGE_TOKEN."}},
            "responses": errors::responses(),
            "schemas": by_name(schemas),
        },
    });
    yaml_serde::to_string(&document).expect("JSON is valid YAML")
}

fn by_name(mut schemas: Schemas) -> Map<String, Value> {
    schemas.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut named = Map::new();
    for (name, schema) in schemas {
        let earlier = named.insert(name.clone(), json!(schema));
        assert!(
            earlier.is_none_or(|earlier| earlier == named[&name]),
            "two different schemas are named {name}"
        );
    }
    named
}
