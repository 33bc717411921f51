//! Reads a JSON request one level at a time, so that every error can point at its value.
//!
//! [`Json::parse`] checks the syntax of the whole body, and builds no tree. A [`Json`] is only a
//! slice of the body, until the caller asks for it as an integer, a string, an array or an object.
//! So nothing is buffered, and no message repeats more than a few characters of the request.
//!
//! An error gets its JSON pointer on the way out: each array adds an index to the front, and each
//! object a field's name. Every route that takes JSON reads its body like this:
//!
//! ```text
//! let request = Json::parse(r#"{"sizes": [3, "x"]}"#)?.object(["sizes"])?;
//! request.require("sizes", |sizes| {
//!     sizes.each(ARRAY, |_, size| size.integer(1..=9).map(drop))
//! })?;
//! // expected an integer from 1 to 9, found a string (at /sizes/1)
//! ```

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{self, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::number;
use crate::error::{Code, Error, Result, quote};
use crate::i18n::{Message, Text, message};
use crate::json::schema::{FieldKind, Fields};

/// What a message calls a JSON string.
const STRING: Text = Text("a string", "문자열");
/// What a message calls a JSON object.
const OBJECT: Text = Text("an object", "객체");
/// What a message calls a JSON array.
pub const ARRAY: Text = Text("an array", "배열");

/// The most characters of a number that a message repeats.
const MAX_SHOWN_NUMBER: usize = 24;
/// The most characters of an unknown field's name that an error's pointer repeats.
const MAX_SHOWN_KEY: usize = 64;

/// One well-formed JSON value, held as its text in the request.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    /// Checks that the body is exactly one JSON value.
    pub fn parse(body: &'a str) -> Result<Self> {
        let value: &RawValue = serde_json::from_str(body).map_err(malformed)?;
        Ok(Self(value.get()))
    }

    /// The value as the request spells it, without the white space around it.
    pub fn source(self) -> &'a str {
        self.0
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub fn is_number(self) -> bool {
        number::is_number(self.0)
    }

    /// Reads a whole number within `range`. A spelling such as `1.0` counts as whole.
    pub fn integer(self, range: RangeInclusive<u64>) -> Result<u64> {
        number::integer(self.0)
            .and_then(|value| u64::try_from(value).ok())
            .filter(|value| range.contains(value))
            .ok_or_else(|| self.mismatch(FieldKind::Integer(range).expected()))
    }

    /// Reads a string, and resolves its escapes.
    pub fn string(self) -> Result<String> {
        if !self.is_string() {
            return Err(self.mismatch(STRING));
        }
        serde_json::from_str(self.0).map_err(malformed)
    }

    /// Calls `visit` with the index and value of each element of an array, and returns the array's
    /// length. If the value is not an array, the error says that `expected` was expected.
    pub fn each(
        self,
        expected: Text,
        mut visit: impl FnMut(usize, Json<'a>) -> Result<()>,
    ) -> Result<usize> {
        if !self.is_array() {
            return Err(self.mismatch(expected));
        }
        let mut index = 0;
        self.for_each_member(|_, element| {
            visit(index, element).map_err(|error| error.inside(index))?;
            index += 1;
            Ok(())
        })?;
        Ok(index)
    }

    /// Reads an object. Each of its fields must be one of `known`, and must appear only once.
    pub fn object(self, known: impl IntoIterator<Item = &'static str>) -> Result<Object<'a>> {
        let known: Vec<&str> = known.into_iter().collect();
        if !self.0.starts_with('{') {
            return Err(self.mismatch(OBJECT));
        }
        let mut object = Object {
            fields: Vec::new(),
            null_names: Vec::new(),
        };
        self.for_each_member(|key, value| {
            let Some(&name) = known.iter().find(|&&name| name == key) else {
                return Err(unknown_field(key, &known));
            };
            if object.has(name) {
                return Err(repeated_field(name));
            }
            object.fields.push(ObjectField { name, value });
            Ok(())
        })?;
        let is_null = |field: &mut ObjectField| field.value.source() == "null";
        let nulls = object.fields.extract_if(.., is_null);
        object.null_names = nulls.map(|field| field.name).collect();
        Ok(object)
    }

    /// The error that says that this value is not what was `expected`.
    pub fn mismatch(self, expected: impl Into<Message>) -> Error {
        wrong_value(&expected.into(), &describe(self.0))
    }

    /// Reads a flag, a number, a choice or a string, as `kind` asks.
    fn read_as(self, kind: &FieldKind) -> Result<Value> {
        match kind {
            FieldKind::Flag => match self.0.parse() {
                Ok(flag) => Ok(Value::Bool(flag)),
                Err(_) => Err(self.mismatch(kind.expected())),
            },
            FieldKind::Integer(range) => self.integer(range.clone()).map(Value::from),
            FieldKind::Number(range) => match self.0.parse::<f64>() {
                Ok(number) if range.contains(&number) => Ok(number.into()),
                _ => Err(self.mismatch(kind.expected())),
            },
            FieldKind::Choice(choices) => match self.string() {
                Ok(choice) if choices.contains(&choice) => Ok(Value::String(choice)),
                _ => Err(self.mismatch(kind.expected())),
            },
            FieldKind::Text => self.string().map(Value::String),
        }
    }

    /// Calls `visit` with the key and value of each member of an object or an array, and stops at
    /// the first error. The keys of an array are empty.
    fn for_each_member(self, mut visit: impl FnMut(&str, Json<'a>) -> Result<()>) -> Result<()> {
        // serde can carry only a string as its error, so our error waits here while serde returns.
        let mut our_error = None;
        let visitor = MemberVisitor(|key: &str, value| {
            visit(key, value).map_err(|error| our_error = Some(error))
        });
        let result = serde_json::Deserializer::from_str(self.0).deserialize_any(visitor);
        result.map_err(|serde_error| our_error.unwrap_or_else(|| malformed(serde_error)))
    }
}

/// A JSON object whose values have not been read yet. A field that is null counts as absent.
pub struct Object<'a> {
    fields: Vec<ObjectField<'a>>,
    /// The names of the fields whose value is null, which are not among `fields`.
    null_names: Vec<&'static str>,
}

/// One field of an [`Object`].
struct ObjectField<'a> {
    name: &'static str,
    value: Json<'a>,
}

impl<'a> Object<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }

    /// Whether the field was sent as null. Every other method takes such a field to be absent.
    pub fn is_null(&self, name: &str) -> bool {
        self.null_names.contains(&name)
    }

    /// Reads a field with `read`, if it is present. An error from `read` will point into the field.
    pub fn get<T>(
        &self,
        name: &str,
        read: impl FnOnce(Json<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(field) = self.fields.iter().find(|field| field.name == name) else {
            return Ok(None);
        };
        let value = read(field.value).map_err(|error| error.inside(name))?;
        Ok(Some(value))
    }

    /// Reads a field as [`Self::get`] does, but fails if the field is absent.
    pub fn require<T>(&self, name: &str, read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<T> {
        self.get(name, read)?.ok_or_else(|| missing_field(name))
    }

    /// Reads a struct of flags, numbers and names, and checks each field against its schema.
    pub fn read<T: DeserializeOwned>(&self, fields: &Fields<T>) -> Result<T> {
        fields.read(|name, kind| self.get(name, |value| value.read_as(kind)))
    }

    /// Returns the one of `names` that is present, if any. It is an error if two are present.
    pub fn one_of(&self, names: &[&'static str]) -> Result<Option<&'static str>> {
        let mut present = names.iter().copied().filter(|name| self.has(name));
        match (present.next(), present.next()) {
            (Some(first), Some(second)) => Err(conflicting_fields(first, second)),
            (first, _) => Ok(first),
        }
    }
}

/// A serde visitor that passes each member of an array or object to a closure, unparsed.
struct MemberVisitor<F>(F);

impl<'a, F: FnMut(&str, Json<'a>) -> Result<(), ()>> MemberVisitor<F> {
    fn visit<E: de::Error>(&mut self, key: &str, value: &'a RawValue) -> Result<(), E> {
        (self.0)(key, Json(value.get())).map_err(|()| E::custom("refused"))
    }
}

impl<'a, F: FnMut(&str, Json<'a>) -> Result<(), ()>> Visitor<'a> for MemberVisitor<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut elements: A) -> Result<(), A::Error> {
        while let Some(element) = elements.next_element()? {
            self.visit("", element)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut fields: A) -> Result<(), A::Error> {
        while let Some((key, value)) = fields.next_entry::<String, _>()? {
            self.visit(&key, value)?;
        }
        Ok(())
    }
}

/// Words a JSON value for a message. A string, array or object can be huge, so only its kind is
/// named. Any other value is repeated as it was written.
pub(super) fn describe(source: &str) -> Message {
    match source.as_bytes().first() {
        Some(b'"') => STRING.into(),
        Some(b'[') => ARRAY.into(),
        Some(b'{') => OBJECT.into(),
        _ if source.len() > MAX_SHOWN_NUMBER => {
            Message::verbatim(format!("{}…", &source[..MAX_SHOWN_NUMBER]))
        }
        _ => Message::verbatim(source),
    }
}

// The errors. The empty pointer, `""`, means the value that is being read.

fn malformed(error: serde_json::Error) -> Error {
    let line = error.line().max(1);
    let column = error.column();
    let detail = if error.is_eof() {
        message!(
            "malformed JSON: {error}",
            "JSON이 {line}번째 줄에서 중간에 끝납니다. 닫는 괄호나 따옴표를 확인하세요"
        )
    } else {
        message!(
            "malformed JSON: {error}",
            "JSON 형식이 {line}번째 줄 {column}번째 글자에서 어긋납니다"
        )
    };
    Error {
        line: Some(line),
        ..Error::new(Code::MalformedJson, detail)
    }
}

fn wrong_value(expected: &Message, found: &Message) -> Error {
    let detail = message!(
        "expected {expected}, found {found}",
        "{expected} 자리인데 받은 값은 {found}입니다",
        expected = expected,
        found = found
    );
    Error::new(Code::InvalidField, detail).at("")
}

fn unknown_field(key: &str, known: &[&str]) -> Error {
    let field = quote(key);
    let known = known.join(", ");
    let detail = message!(
        "unknown field {field}; the fields here are {known}",
        "{field} 필드는 없습니다. 쓸 수 있는 필드는 {known}입니다"
    );
    // A JSON pointer writes `~` as `~0`, and `/` as `~1`.
    let shown_key: String = key.chars().take(MAX_SHOWN_KEY).collect();
    let escaped_key = shown_key.replace('~', "~0").replace('/', "~1");
    Error::new(Code::UnknownField, detail).inside(escaped_key)
}

fn repeated_field(name: &str) -> Error {
    let detail = message!(
        "the field {name} appears twice",
        "{name} 필드가 두 번 나옵니다"
    );
    Error::new(Code::ConflictingFields, detail).inside(name)
}

pub fn missing_field(name: &str) -> Error {
    let detail = message!("the field {name} is missing", "{name} 필드가 빠졌습니다");
    Error::new(Code::MissingField, detail).at("")
}

fn conflicting_fields(first: &str, second: &str) -> Error {
    let detail = message!(
        "send {first} or {second}, not both",
        "{first}, {second} 중 하나만 보내세요"
    );
    Error::new(Code::ConflictingFields, detail).inside(second)
}
