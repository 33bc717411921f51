//! Using a struct's derived schema both as documentation and as the rules for reading it.
//!
//! A struct of simple fields (flags, numbers and names) is declared once, with utoipa's `ToSchema`.
//! Its schema then goes into the OpenAPI document, says which fields a request may have, and words
//! the error for a bad value. So the documentation and the checks cannot disagree.
//!
//! [`Fields`] reads such a struct. The server uses it for query parameters, and `input::json` for
//! the fields of a body.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::error::{Error, Result};
use crate::i18n::{Message, message};

/// Schemas with their names, in the form in which utoipa collects them.
pub type Schemas = Vec<(String, RefOr<Schema>)>;

/// Adds the schemas that `T` refers to, and last the schema of `T` itself. Returns the name of `T`.
pub fn collect<T: ToSchema>(schemas: &mut Schemas) -> String {
    T::schemas(schemas);
    schemas.push((T::name().into_owned(), T::schema()));
    T::name().into_owned()
}

/// The schema of each field of a struct, by the field's name. The fields of a flattened struct
/// count as the outer struct's own.
pub fn properties<T: ToSchema>() -> Map<String, Value> {
    let mut referenced = Schemas::new();
    T::schemas(&mut referenced);
    properties_of(&json!(T::schema()), &referenced)
}

/// utoipa writes a struct with flattened fields as an `allOf` of its parts, and a part may be a
/// `$ref` to one of the `referenced` schemas. This follows both.
fn properties_of(schema: &Value, referenced: &Schemas) -> Map<String, Value> {
    let mut properties = Map::new();
    if let Some(path) = schema["$ref"].as_str()
        && let Some((_, target_name)) = path.rsplit_once('/')
        && let Some((_, target)) = referenced.iter().find(|(name, _)| name == target_name)
    {
        properties.extend(properties_of(&json!(target), referenced));
    }
    for part in schema["allOf"].as_array().into_iter().flatten() {
        properties.extend(properties_of(part, referenced));
    }
    if let Some(own) = schema["properties"].as_object() {
        properties.extend(own.clone());
    }
    properties
}

/// The values that a simple field takes.
pub enum FieldKind {
    Flag,
    Integer(RangeInclusive<u64>),
    /// Any number in this range, whole or not.
    Number(RangeInclusive<f64>),
    /// One of these names.
    Choice(Vec<String>),
    /// Any string.
    Text,
}

impl FieldKind {
    fn of(schema: &Value) -> Self {
        // The type of an `Option` is a list, such as `["integer", "null"]`.
        let has_type = |name: &str| schema["type"] == name || schema["type"][0] == name;
        if let Some(inlined_enum) = schema["oneOf"].get(0).or(schema["allOf"].get(0)) {
            Self::of(inlined_enum)
        } else if let Some(choices) = schema["enum"].as_array() {
            let names = choices.iter().filter_map(Value::as_str);
            Self::Choice(names.map(String::from).collect())
        } else if has_type("integer") {
            let min = schema["minimum"].as_u64().unwrap_or(0);
            let max = schema["maximum"].as_u64().unwrap_or(u64::MAX);
            Self::Integer(min..=max)
        } else if has_type("number") {
            let min = schema["minimum"].as_f64().unwrap_or(f64::MIN);
            let max = schema["maximum"].as_f64().unwrap_or(f64::MAX);
            Self::Number(min..=max)
        } else if has_type("boolean") {
            Self::Flag
        } else {
            Self::Text
        }
    }

    /// Describes the values, in words that can follow "expected" in an error.
    pub fn expected(&self) -> Message {
        match self {
            Self::Flag => message!("true or false", "true 또는 false"),
            Self::Integer(range) if *range.end() == u64::MAX => {
                message!("a positive integer", "양의 정수")
            }
            Self::Integer(range) => {
                let (min, max) = (range.start(), range.end());
                message!(
                    "an integer from {min} to {max}",
                    "{min} 이상 {max} 이하의 정수"
                )
            }
            Self::Number(range) => {
                let (min, max) = (range.start(), range.end());
                message!("a number from {min} to {max}", "{min} 이상 {max} 이하의 수")
            }
            Self::Choice(choices) => one_of(choices),
            Self::Text => message!("a string", "문자열"),
        }
    }
}

/// Lists some choices, in words that can follow "expected" in an error.
pub fn one_of(choices: &[impl Borrow<str>]) -> Message {
    let choices = choices.join(", ");
    message!("one of {choices}", "{choices} 중 하나")
}

/// The name and the kind of each field of `T`. Deriving them is slow, so callers keep the result
/// in a static.
pub struct Fields<T> {
    kinds: Vec<(String, FieldKind)>,
    target: PhantomData<fn() -> T>,
}

impl<T> Fields<T> {
    /// Finds the fields in the schema of `T`.
    pub fn derive() -> Self
    where
        T: ToSchema,
    {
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

    /// Builds a `T` from a request. `value_of` is called with each field's name and kind. It returns
    /// the field's value, or none if the request lacks it, or an error if it is not of that kind.
    pub fn read(
        &self,
        mut value_of: impl FnMut(&str, &FieldKind) -> Result<Option<Value>>,
    ) -> Result<T>
    where
        T: DeserializeOwned,
    {
        let mut values = Map::new();
        for (name, kind) in &self.kinds {
            if let Some(value) = value_of(name, kind)? {
                values.insert(name.clone(), value);
            }
        }
        serde_json::from_value(values.into()).map_err(Error::internal)
    }
}
