//! Reading JSON requests one level at a time, so that every error can point at its value.
//!
//! Values stay slices of the body until they are asked for: nothing is buffered, and no message
//! echoes more than a few characters.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{self, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::number;
use crate::error::{Code, Error, Result, quote};
use crate::i18n::{Message, Text, message};
use crate::json::schema::{FieldKind, Fields};

const STRING: Text = Text("a string", "문자열");
const OBJECT: Text = Text("an object", "객체");
pub const ARRAY: Text = Text("an array", "배열");

/// One well-formed JSON value.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    pub fn parse(body: &'a str) -> Result<Self> {
        let value: &RawValue = serde_json::from_str(body).map_err(malformed)?;
        Ok(Self(value.get()))
    }

    pub fn source(self) -> &'a str {
        self.0
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_number(self) -> bool {
        number::is_number(self.0)
    }

    pub fn mismatch(self, expected: impl Into<Message>) -> Error {
        let (expected, found) = (expected.into(), describe(self.0));
        let detail = message!(
            "expected {expected}, found {found}",
            "{expected} 자리인데 받은 값은 {found}입니다",
            expected = expected,
            found = found
        );
        Error::new(Code::InvalidField, detail).at("")
    }

    fn simple(self, kind: &FieldKind) -> Result<Value> {
        match kind {
            FieldKind::Flag => self
                .0
                .parse()
                .map(Value::Bool)
                .map_err(|_| self.mismatch(kind.expected())),
            FieldKind::Integer(range) => self.integer(range.clone()).map(Value::from),
            FieldKind::Choice(choices) => {
                let choice = self.string().ok().filter(|choice| choices.contains(choice));
                choice
                    .map(Value::String)
                    .ok_or_else(|| self.mismatch(kind.expected()))
            }
            FieldKind::Text => self.string().map(Value::String),
        }
    }

    pub fn integer(self, range: RangeInclusive<u64>) -> Result<u64> {
        number::integer(self.0)
            .and_then(|value| u64::try_from(value).ok())
            .filter(|value| range.contains(value))
            .ok_or_else(|| self.mismatch(FieldKind::Integer(range).expected()))
    }

    pub fn string(self) -> Result<String> {
        if !self.0.starts_with('"') {
            return Err(self.mismatch(STRING));
        }
        serde_json::from_str(self.0).map_err(malformed)
    }

    /// Visits an array's elements and returns their number. `expected` names the array in an error.
    pub fn each(
        self,
        expected: Text,
        mut visit: impl FnMut(usize, Json<'a>) -> Result<()>,
    ) -> Result<usize> {
        if !self.is_array() {
            return Err(self.mismatch(expected));
        }
        let mut index = 0;
        self.walk(|_, element| {
            visit(index, element).map_err(|error| error.inside(index))?;
            index += 1;
            Ok(())
        })?;
        Ok(index)
    }

    /// Reads an object whose fields are among `known`.
    pub fn object(self, known: impl IntoIterator<Item = &'static str>) -> Result<Object<'a>> {
        let known: Vec<&str> = known.into_iter().collect();
        if !self.0.starts_with('{') {
            return Err(self.mismatch(OBJECT));
        }
        let mut fields: Vec<(&str, Json)> = Vec::new();
        self.walk(|key, value| {
            let Some(&name) = known.iter().find(|&&name| name == key) else {
                let (field, known) = (quote(key), known.join(", "));
                let detail = message!(
                    "unknown field {field}; the fields here are {known}",
                    "{field} 필드는 없습니다. 쓸 수 있는 필드는 {known}입니다"
                );
                let shown: String = key.chars().take(64).collect();
                return Err(Error::new(Code::UnknownField, detail)
                    .inside(shown.replace('~', "~0").replace('/', "~1")));
            };
            if fields.iter().any(|&(seen, _)| seen == name) {
                return Err(Error::new(
                    Code::ConflictingFields,
                    message!(
                        "the field {name} appears twice",
                        "{name} 필드가 두 번 나옵니다"
                    ),
                )
                .inside(name));
            }
            fields.push((name, value));
            Ok(())
        })?;
        fields.retain(|(_, value)| value.0 != "null");
        Ok(Object(fields))
    }

    fn walk(self, mut visit: impl FnMut(&str, Json<'a>) -> Result<()>) -> Result<()> {
        // serde's errors are strings, so ours waits outside while serde unwinds.
        let mut refusal = None;
        let walker =
            Walker(|key: &str, value| visit(key, value).map_err(|error| refusal = Some(error)));
        let outcome = serde_json::Deserializer::from_str(self.0).deserialize_any(walker);
        outcome.map_err(|error| refusal.unwrap_or_else(|| malformed(error)))
    }
}

/// An object's fields. One that is null counts as absent.
pub struct Object<'a>(Vec<(&'static str, Json<'a>)>);

impl<'a> Object<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|&(field, _)| field == name)
    }

    pub fn get<T>(
        &self,
        name: &str,
        read: impl FnOnce(Json<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.0.iter().find(|&&(field, _)| field == name);
        value
            .map(|&(_, value)| read(value).map_err(|error| error.inside(name)))
            .transpose()
    }

    /// Reads the simple fields that `T` declares.
    pub fn read<T: DeserializeOwned>(&self, fields: &Fields<T>) -> Result<T> {
        fields.read(|name, kind| self.get(name, |value| value.simple(kind)))
    }

    pub fn require<T>(&self, name: &str, read: impl FnOnce(Json<'a>) -> Result<T>) -> Result<T> {
        self.get(name, read)?.ok_or_else(|| {
            Error::new(
                Code::MissingField,
                message!("the field {name} is missing", "{name} 필드가 빠졌습니다"),
            )
            .at("")
        })
    }

    /// Which of `names` is present, where more than one would be ambiguous.
    pub fn one_of(&self, names: &[&'static str]) -> Result<Option<&'static str>> {
        let mut present = names.iter().copied().filter(|name| self.has(name));
        match (present.next(), present.next()) {
            (Some(first), Some(second)) => Err(Error::new(
                Code::ConflictingFields,
                message!(
                    "send {first} or {second}, not both",
                    "{first}, {second} 중 하나만 보내세요"
                ),
            )
            .inside(second)),
            (first, _) => Ok(first),
        }
    }
}

/// Names a JSON value for a message.
pub fn describe(source: &str) -> Message {
    match source.as_bytes().first() {
        Some(b'"') => STRING.into(),
        Some(b'[') => ARRAY.into(),
        Some(b'{') => OBJECT.into(),
        _ if source.len() > 24 => Message::verbatim(format!("{}…", &source[..24])),
        _ => Message::verbatim(source),
    }
}

fn malformed(error: serde_json::Error) -> Error {
    let (line, column) = (error.line().max(1), error.column());
    let detail = match error.is_eof() {
        true => message!(
            "malformed JSON: {error}",
            "JSON이 {line}번째 줄에서 중간에 끝납니다. 닫는 괄호나 따옴표를 확인하세요"
        ),
        false => {
            message!(
                "malformed JSON: {error}",
                "JSON 형식이 {line}번째 줄 {column}번째 글자에서 어긋납니다"
            )
        }
    };
    Error {
        line: Some(line),
        ..Error::new(Code::MalformedJson, detail)
    }
}

/// Hands each member of an array or object to a closure; an array's keys are empty.
struct Walker<F>(F);

impl<'a, F: FnMut(&str, Json<'a>) -> Result<(), ()>> Walker<F> {
    fn visit<E: de::Error>(&mut self, key: &str, value: &'a RawValue) -> Result<(), E> {
        (self.0)(key, Json(value.get())).map_err(|()| E::custom("refused"))
    }
}

impl<'a, F: FnMut(&str, Json<'a>) -> Result<(), ()>> Visitor<'a> for Walker<F> {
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
