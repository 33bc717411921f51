//! Derived schemas, as the API's documentation and as the rules by which simple fields are read.
//!
//! A struct of flags, numbers and names is declared once. Its schema goes into the specification,
//! says which fields a request may have, and words the error when one is wrong.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::error::{Error, Result};
use crate::i18n::{Message, message};

/// Named schemas, as the OpenAPI document collects them.
pub type Schemas = Vec<(String, RefOr<Schema>)>;

/// Adds `T` and the schemas that it refers to, and returns its name.
pub fn collect<T: ToSchema>(schemas: &mut Schemas) -> String {
    T::schemas(schemas);
    schemas.push((T::name().into_owned(), T::schema()));
    T::name().into_owned()
}

/// The schema of each of a struct's fields, by name, with those of flattened structs among them.
pub fn properties<T: ToSchema>() -> Map<String, Value> {
    fn gather(schema: &Value, named: &Schemas, all: &mut Map<String, Value>) {
        let target = schema["$ref"]
            .as_str()
            .and_then(|path| path.rsplit('/').next());
        if let Some((_, target)) = named.iter().find(|(name, _)| Some(name.as_str()) == target) {
            gather(&json!(target), named, all);
        }
        schema["allOf"]
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|part| gather(part, named, all));
        all.extend(
            schema["properties"]
                .as_object()
                .cloned()
                .unwrap_or_default(),
        );
    }
    let (mut named, mut all) = (Schemas::new(), Map::new());
    T::schemas(&mut named);
    gather(&json!(T::schema()), &named, &mut all);
    all
}

/// What a simple field takes.
pub enum FieldKind {
    Flag,
    Integer(RangeInclusive<u64>),
    Choice(Vec<String>),
    Text,
}

impl FieldKind {
    fn of(schema: &Value) -> Self {
        let is = |name: &str| schema["type"] == name || schema["type"][0] == name;
        if let Some(inlined) = schema["oneOf"].get(0).or(schema["allOf"].get(0)) {
            Self::of(inlined)
        } else if let Some(choices) = schema["enum"].as_array() {
            Self::Choice(
                choices
                    .iter()
                    .filter_map(Value::as_str)
                    .map(String::from)
                    .collect(),
            )
        } else if is("integer") {
            Self::Integer(
                schema["minimum"].as_u64().unwrap_or(0)
                    ..=schema["maximum"].as_u64().unwrap_or(u64::MAX),
            )
        } else if is("boolean") {
            Self::Flag
        } else {
            Self::Text
        }
    }

    /// As it follows the word "expected".
    pub fn expected(&self) -> Message {
        match self {
            Self::Flag => message!("true or false", "true 또는 false"),
            Self::Integer(range) => match (range.start(), *range.end()) {
                (_, u64::MAX) => message!("a positive integer", "양의 정수"),
                (least, most) => {
                    message!(
                        "an integer from {least} to {most}",
                        "{least} 이상 {most} 이하의 정수"
                    )
                }
            },
            Self::Choice(choices) => one_of(choices),
            Self::Text => message!("a string", "문자열"),
        }
    }
}

pub fn one_of(choices: &[impl std::borrow::Borrow<str>]) -> Message {
    let choices = choices.join(", ");
    message!("one of {choices}", "{choices} 중 하나")
}

/// The reader of a struct of simple fields.
pub struct Fields<T> {
    kinds: Vec<(String, FieldKind)>,
    target: PhantomData<fn() -> T>,
}

impl<T: ToSchema> Fields<T> {
    pub fn derive() -> Self {
        let kinds = properties::<T>()
            .into_iter()
            .map(|(name, schema)| (name, FieldKind::of(&schema)));
        Self {
            kinds: kinds.collect(),
            target: PhantomData,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|(name, _)| name.as_str())
    }
}

impl<T: DeserializeOwned> Fields<T> {
    /// `value_of` finds a field in the request, if it is there, and checks it against its kind.
    pub fn read(
        &self,
        mut value_of: impl FnMut(&str, &FieldKind) -> Result<Option<Value>>,
    ) -> Result<T> {
        let mut present = Map::new();
        for (name, kind) in &self.kinds {
            present.extend(value_of(name, kind)?.map(|value| (name.clone(), value)));
        }
        serde_json::from_value(present.into()).map_err(Error::internal)
    }
}
