//! The builder with which a route describes itself in the OpenAPI document.
//!
//! A route's file starts an [`Operation`], and adds its parameters, its body and its answer. The
//! builder adds what follows from those, such as the error statuses that any route with a body has.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::{errors, schemas};
use crate::http::job::LANG;
use crate::json::schema::{Schemas, collect, properties};
use crate::puzzles::Puzzle;

/// One route's entry in the document.
pub struct Operation {
    pub(super) method: &'static str,
    pub(super) path: String,
    /// The named schemas that the entry refers to.
    pub(super) schemas: Vec<(String, Value)>,
    /// The entry so far, without its parameters and its error responses.
    json: Value,
    /// The schema of each parameter, by its name.
    parameters: Map<String, Value>,
    takes_lang: bool,
    is_public: bool,
    error_statuses: BTreeSet<u16>,
}

impl Operation {
    /// A GET route at `/{puzzle}{subpath}`. Generated clients name their function after `verb`.
    pub fn get(puzzle: &Puzzle, subpath: &str, verb: &str) -> Self {
        Self::get_without_lang(puzzle, subpath, verb).takes_lang()
    }

    /// The same as [`Self::get`], for a route whose answer is alike in every language.
    pub fn get_without_lang(puzzle: &Puzzle, subpath: &str, verb: &str) -> Self {
        let path = format!("/{}{subpath}", puzzle.id);
        Self::new(path, puzzle.id, &format!("{verb}_{}", puzzle.id))
    }

    /// A POST route at `/{puzzle}{subpath}`. Generated clients name their function after `verb`.
    pub fn post(puzzle: &Puzzle, subpath: &str, verb: &str) -> Self {
        Self {
            method: "post",
            ..Self::get(puzzle, subpath, verb)
        }
    }

    /// A GET route that belongs to no puzzle.
    pub fn of_service(path: &str, operation_id: &str) -> Self {
        Self::new(path.into(), "service", operation_id)
    }

    fn new(path: String, tag: &str, operation_id: &str) -> Self {
        Self {
            method: "get",
            path,
            schemas: Vec::new(),
            json: json!({"tags": [tag], "operationId": operation_id}),
            parameters: Map::new(),
            takes_lang: false,
            is_public: false,
            error_statuses: BTreeSet::from([500]),
        }
    }

    pub fn summary(mut self, summary: &str) -> Self {
        self.json["summary"] = summary.into();
        self
    }

    pub fn description(mut self, description: &str) -> Self {
        self.json["description"] = description.into();
        self
    }

    /// Says that the route needs no token and is never refused for load.
    pub fn public(mut self) -> Self {
        self.is_public = true;
        self
    }

    /// Says that the route takes `?lang=`.
    pub fn takes_lang(mut self) -> Self {
        self.takes_lang = true;
        self.errors(&[400])
    }

    /// Documents the fields of `P` as parameters. Those that the path does not name are in the query.
    pub fn parameters<P: ToSchema>(mut self) -> Self {
        for (name, field) in properties::<P>() {
            let schema = schemas::without_wrappers(field);
            self.parameters.insert(name, schema.into());
        }
        self
    }

    /// Adds keywords to a parameter's derived schema, for what only the puzzle knows about it.
    pub fn extend_parameter(mut self, name: &str, keywords: Value) -> Self {
        for (keyword, value) in keywords.as_object().into_iter().flatten() {
            self.parameters[name][keyword] = value.clone();
        }
        self
    }

    pub fn json_body(self, schema: Value, example: Value) -> Self {
        self.body("application/json", schema, example)
    }

    pub fn text_body(self, example: &str) -> Self {
        self.body("text/plain", json!({"type": "string"}), example.into())
    }

    fn body(mut self, content_type: &str, mut schema: Value, example: Value) -> Self {
        schemas::join_description_lines(&mut schema);
        let body = &mut self.json["requestBody"];
        body["required"] = true.into();
        body["content"][content_type] = json!({"schema": schema, "example": example});
        self.errors(&[408, 413, 415, 422])
    }

    /// Lists more error statuses that the route can answer with.
    pub fn errors(mut self, statuses: &[u16]) -> Self {
        self.error_statuses.extend(statuses);
        self
    }

    /// Documents a JSON answer, whose schema is derived from the type of the example.
    pub fn returns<T: ToSchema + Serialize>(mut self, description: &str, example: &T) -> Self {
        let reference = self.define_type::<T>();
        let content = json!({"application/json": {"schema": reference, "example": example}});
        self.returns_content(description, content)
    }

    /// Documents any answer. `content` maps each content type to its schema and example.
    pub fn returns_content(mut self, description: &str, content: Value) -> Self {
        self.json["responses"]["200"] = json!({
            "description": description,
            "headers": errors::request_id_header(),
            "content": content,
        });
        self
    }

    /// Adds a schema to the document under a name, and returns a reference to it.
    pub fn define(&mut self, name: &str, schema: Value) -> Value {
        self.schemas.push((name.into(), schema));
        schemas::reference(name)
    }

    /// Adds the schema of a type to the document, and returns a reference to it.
    pub fn define_type<T: ToSchema>(&mut self) -> Value {
        let (name, schema) = self.derive(collect::<T>);
        self.define(&name, schema)
    }

    /// Returns the name and the schema of a type, for the caller to change and then to
    /// [`define`](Self::define). The schemas that it refers to are added to the document.
    pub(super) fn derive(&mut self, collect: fn(&mut Schemas) -> String) -> (String, Value) {
        let mut collected = Schemas::new();
        collect(&mut collected);
        let (name, schema) = collected.pop().expect("a type's own schema comes last");
        for (name, schema) in collected {
            self.schemas.push((name, json!(schema)));
        }
        (name, json!(schema))
    }

    /// The finished entry.
    pub(super) fn to_json(&self) -> Value {
        let mut json = self.json.clone();
        let mut error_statuses = self.error_statuses.clone();
        if self.is_public {
            json["security"] = json!([]);
        } else {
            error_statuses.extend([401, 503]);
        }
        for status in error_statuses {
            json["responses"][status.to_string()] = errors::reference(status);
        }

        let mut parameters = self.parameters.clone();
        if self.takes_lang {
            parameters.insert(LANG.into(), lang_schema());
        }
        if !parameters.is_empty() {
            let to_json = |(name, schema)| self.parameter_to_json(name, schema);
            json["parameters"] = parameters.into_iter().map(to_json).collect();
        }
        json
    }

    fn parameter_to_json(&self, name: String, mut schema: Value) -> Value {
        schemas::join_description_lines(&mut schema);
        let description = schema
            .as_object_mut()
            .and_then(|keywords| keywords.shift_remove("description"));
        let is_in_path = self.path.contains(&format!("{{{name}}}"));
        json!({
            "name": name,
            "in": if is_in_path { "path" } else { "query" },
            "required": is_in_path,
            "description": description,
            "schema": schema,
        })
    }
}

fn lang_schema() -> Value {
    json!({
        "type": "string",
        "enum": ["en", "ko"],
        "description": "The language of all text for people, errors included. By default it comes \
            from `Accept-Language`, or else is English.",
    })
}
