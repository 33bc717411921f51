//! The OpenAPI 3.1 document, put together from the routes' own declarations.

mod errors;
pub mod schema;

use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::parameters::LANG;
use super::routes::{Route, is_public};
use crate::json::schema::{Schemas, collect, properties};
use crate::puzzles::Puzzle;

/// A route's entry in the document.
pub struct Operation {
    json: Value,
    errors: Vec<u16>,
    schemas: Vec<(String, Value)>,
    /// By parameter, what only the puzzle knows about it.
    narrowed: Map<String, Value>,
}

impl Operation {
    pub fn new(tag: &str, id: &str, summary: &str, description: &str) -> Self {
        let json = json!({"tags": [tag], "operationId": id, "summary": summary, "description": description});
        Self {
            json,
            errors: Vec::new(),
            schemas: Vec::new(),
            narrowed: Map::new(),
        }
    }

    pub fn of(puzzle: &Puzzle, verb: &str, summary: &str, description: &str) -> Self {
        Self::new(
            puzzle.id,
            &format!("{verb}_{}", puzzle.id),
            summary,
            description,
        )
    }

    /// Adds keywords to a parameter's derived schema.
    pub fn narrow(mut self, parameter: &str, keywords: Value) -> Self {
        self.narrowed.insert(parameter.into(), keywords);
        self
    }

    /// Documents the fields of `P`. Those that the path does not name are in the query.
    pub(super) fn parameters<P: ToSchema>(mut self, path: &str) -> Self {
        let mut fields = properties::<P>();
        let language = "The language of all that is written for people, errors included; by default from `Accept-Language`, or else English.";
        fields.insert(
            LANG.into(),
            json!({"type": "string", "enum": ["en", "ko"], "description": language}),
        );
        let parameter = |(name, field): (String, Value)| {
            let mut field = schema::plain(field);
            field.extend(
                self.narrowed
                    .get(&name)
                    .and_then(Value::as_object)
                    .cloned()
                    .unwrap_or_default(),
            );
            let in_path = path.contains(&format!("{{{name}}}"));
            let place = if in_path { "path" } else { "query" };
            json!({"name": name, "in": place, "required": in_path, "description": field.shift_remove("description"), "schema": field})
        };
        self.json["parameters"] = fields.into_iter().map(parameter).collect();
        self.errors(&[400])
    }

    pub fn body(mut self, content_type: &str, schema: Value, example: Value) -> Self {
        self.json["requestBody"]["required"] = true.into();
        self.json["requestBody"]["content"][content_type] =
            json!({"schema": schema, "example": example});
        self.errors(&[408, 413, 415, 422])
    }

    pub fn errors(mut self, statuses: &[u16]) -> Self {
        self.errors.extend(statuses);
        self
    }

    /// Adds a schema to the document under a name, and returns a reference to it.
    pub fn define(&mut self, name: &str, schema: Value) -> Value {
        self.schemas.push((name.into(), schema));
        schema::reference(name)
    }

    /// Adds the schemas that a derived one refers to, and returns its own name and schema.
    pub fn derive(&mut self, collect: fn(&mut Schemas) -> String) -> (String, Value) {
        let mut schemas = Schemas::new();
        let name = collect(&mut schemas);
        self.schemas.extend(
            schemas
                .into_iter()
                .map(|(name, schema)| (name, json!(schema))),
        );
        (name, self.schemas.pop().unwrap_or_default().1)
    }

    pub fn returns<T: ToSchema + serde::Serialize>(
        mut self,
        description: &str,
        example: &T,
    ) -> Self {
        let (name, schema) = self.derive(collect::<T>);
        let schema = self.define(&name, schema);
        self.returns_content(
            description,
            "application/json",
            json!({"schema": schema, "example": example}),
        )
    }

    pub fn returns_content(
        mut self,
        description: &str,
        content_type: &str,
        content: Value,
    ) -> Self {
        self.json["responses"]["200"] = json!({"description": description, "headers": errors::request_id(), "content": {content_type: content}});
        self
    }
}

pub fn yaml(routes: impl IntoIterator<Item = Route>) -> String {
    let mut problem = Schemas::new();
    collect::<super::problem::Problem>(&mut problem);
    let mut schemas: Vec<_> = problem
        .into_iter()
        .map(|(name, schema)| (name, json!(schema)))
        .collect();
    let mut paths = json!({});
    for Route {
        method,
        path,
        mut operation,
        ..
    } in routes
    {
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
        // Relative to this document, so that it holds below a proxy's prefix too.
        "servers": [{"url": "."}],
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

fn by_name(mut schemas: Vec<(String, Value)>) -> Map<String, Value> {
    schemas.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut named = Map::new();
    for (name, schema) in schemas {
        let earlier = named.insert(name.clone(), schema);
        assert!(
            earlier.is_none_or(|earlier| earlier == named[&name]),
            "two different schemas are named {name}"
        );
    }
    named
}
