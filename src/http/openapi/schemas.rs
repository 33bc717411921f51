//! The schemas that cannot be derived from a Rust type alone.
//!
//! One struct serves all three puzzles, but each puzzle has its own limits for a grid and its own
//! kind of round in a trace. The routes call these functions to build each puzzle's schemas from
//! the derived parts.

use serde_json::{Map, Value, json};

use super::Operation;
use crate::input::Measure;
use crate::json::schema::collect;
use crate::puzzles::{Answer, Puzzle, RoundTotals, Trace};

/// A reference to the named schema.
pub fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// Defines the answer to a solve request for one puzzle, and returns a reference to it.
///
/// The puzzle's round type gives the names: from `SharkRound` come `SharkTrace` and `SharkAnswer`.
pub fn answer(puzzle: &Puzzle, operation: &mut Operation) -> Value {
    let (round_name, own_fields) = operation.derive(puzzle.round_schema);
    let (_, shared_fields) = operation.derive(collect::<RoundTotals>);
    let mut round = merge_objects(shared_fields, &own_fields);
    round["description"] = "One round.".into();

    let (_, mut trace) = operation.derive(collect::<Trace>);
    trace["properties"]["rounds"]["items"] = operation.define(&round_name, round);

    let (_, mut answer) = operation.derive(collect::<Answer>);
    answer["properties"]["trace"] = operation.define(&round_name.replace("Round", "Trace"), trace);
    operation.define(&round_name.replace("Round", "Answer"), answer)
}

/// The schema of an object that has the fields of both of these.
fn merge_objects(mut first: Value, second: &Value) -> Value {
    if let Some(required) = first["required"].as_array_mut() {
        required.extend(second["required"].as_array().cloned().unwrap_or_default());
    }
    if let Some(fields) = first["properties"].as_object_mut() {
        fields.extend(
            second["properties"]
                .as_object()
                .cloned()
                .unwrap_or_default(),
        );
    }
    first
}

/// The schema of a grid within the puzzle's service limits.
pub fn grid(puzzle: &Puzzle) -> Value {
    let format = &puzzle.format;
    let limits = &format.service;
    let list_of = |items: Value| {
        let max_items = limits.side.end();
        json!({"type": "array", "minItems": 1, "maxItems": max_items, "items": items})
    };
    let cell = json!({
        "type": "integer",
        "minimum": limits.values.start(),
        "maximum": limits.values.end(),
    });
    let mut grid = list_of(list_of(cell));
    grid["description"] = if !format.is_square() {
        let max_cells = limits.max_cells;
        format!("Rows of equal length, with at most {max_cells} cells in all.").into()
    } else if format.odd_side {
        "A square with an odd side.".into()
    } else {
        "A square.".into()
    };
    grid
}

/// The schema of a request's object that has the fields which carry an input, and `more_fields`.
pub fn object_with_input(
    puzzle: &Puzzle,
    description: &str,
    more_fields: Map<String, Value>,
) -> Value {
    let meaning_of_m = match puzzle.format.header_index(Measure::Colors) {
        Some(_) => "The number of colours; by default the largest cell.",
        None => "The number of columns; checked against the grid.",
    };
    let count = |meaning: &str| json!({"type": "integer", "minimum": 1, "description": meaning});
    let text = json!({"type": "string", "description": "The text form, in place of `grid`."});

    let mut fields = Map::new();
    fields.insert("grid".into(), grid(puzzle));
    fields.insert("input".into(), text);
    let meaning_of_n = "The number of rows; checked against the grid.";
    fields.insert("n".into(), count(meaning_of_n));
    fields.insert("m".into(), count(meaning_of_m));
    fields.insert("N".into(), count("The same as `n`."));
    fields.insert("M".into(), count("The same as `m`."));
    fields.extend(more_fields);
    request_object(description, fields)
}

/// The schema of a request's object. Every field may be null, which counts as leaving it out.
pub fn request_object(description: &str, mut fields: Map<String, Value>) -> Value {
    for field in fields.values_mut() {
        if field.get("type").is_none() {
            *field = without_wrappers(field.take()).into();
        }
        if let Some(Value::Array(choices)) = field.get_mut("enum") {
            choices.push(Value::Null);
        }
        let mut types = match field["type"].take() {
            Value::Array(types) => types,
            single_type => vec![single_type],
        };
        types.retain(|name| name != "null");
        types.push("null".into());
        field["type"] = types.into();
    }
    json!({
        "type": "object",
        "description": description,
        "additionalProperties": false,
        "properties": fields,
    })
}

/// The derived schema of a struct's field, without the null of an `Option` and without the wrapper
/// around an inlined enum.
pub(super) fn without_wrappers(field: Value) -> Map<String, Value> {
    let mut keywords = field.as_object().cloned().unwrap_or_default();
    for wrapper in ["oneOf", "allOf"] {
        if let Some(mut variants) = keywords.shift_remove(wrapper) {
            keywords.extend(without_wrappers(variants[0].take()));
        }
    }
    if let Some(non_null_type) = field["type"].get(0) {
        keywords["type"] = non_null_type.clone();
    }
    keywords
}

/// Makes one line of each description in a schema. Descriptions come from doc comments, whose line
/// breaks are only there to keep the source narrow.
pub(super) fn join_description_lines(schema: &mut Value) {
    match schema {
        Value::Object(keywords) => {
            if let Some(Value::String(description)) = keywords.get_mut("description") {
                *description = description.split_whitespace().collect::<Vec<_>>().join(" ");
            }
            keywords.values_mut().for_each(join_description_lines);
        }
        Value::Array(schemas) => schemas.iter_mut().for_each(join_description_lines),
        _ => {}
    }
}
