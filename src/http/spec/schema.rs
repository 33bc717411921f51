//! What a derive cannot know: each puzzle's limits, and the kind of round in its trace.

use serde_json::{Map, Value, json};

use super::Operation;
use crate::input::Measure;
use crate::json::schema::collect;
use crate::puzzles::{Answer, Puzzle, RoundTotals, Trace};

pub fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// A derived field's keywords, without the null of an `Option` or the wrapper of an inlined enum.
pub fn plain(field: Value) -> Map<String, Value> {
    let mut keywords = field.as_object().cloned().unwrap_or_default();
    for wrapper in ["oneOf", "allOf"] {
        if let Some(mut inner) = keywords.shift_remove(wrapper) {
            keywords.extend(plain(inner[0].take()));
        }
    }
    if let Some(kind) = field["type"].get(0) {
        keywords["type"] = kind.clone();
    }
    keywords
}

/// The answer to a solve request, with the puzzle's own rounds in its trace.
pub fn answer(puzzle: &Puzzle, operation: &mut Operation) -> Value {
    let (round_name, detail) = operation.derive(puzzle.round_schema);
    let name = |kind: &str| round_name.replace("Round", kind);
    let (_, mut round) = operation.derive(collect::<RoundTotals>);
    round["required"] = [&round, &detail]
        .iter()
        .filter_map(|part| part["required"].as_array())
        .flatten()
        .cloned()
        .collect();
    round["properties"] = [&round, &detail]
        .iter()
        .filter_map(|part| part["properties"].as_object().cloned())
        .flatten()
        .collect();
    round["description"] = "One round.".into();

    let (_, mut trace) = operation.derive(collect::<Trace>);
    trace["properties"]["rounds"]["items"] = operation.define(&round_name, round);
    let (_, mut answer) = operation.derive(collect::<Answer>);
    answer["properties"]["trace"] = operation.define(&name("Trace"), trace);
    operation.define(&name("Answer"), answer)
}

pub fn grid(puzzle: &Puzzle) -> Value {
    let limits = &puzzle.format.service;
    let shape = match (puzzle.format.is_square(), puzzle.format.odd_side) {
        (true, false) => "A square.".into(),
        (true, true) => "A square with an odd side.".into(),
        (false, _) => format!(
            "Rows of equal length, with at most {} cells in all.",
            limits.max_cells
        ),
    };
    let list = |items: Value| json!({"type": "array", "minItems": 1, "maxItems": limits.side.end(), "items": items});
    let mut grid = list(list(
        json!({"type": "integer", "minimum": limits.values.start(), "maximum": limits.values.end()}),
    ));
    grid["description"] = shape.into();
    grid
}

/// An object with the fields that carry a grid, and the given ones.
pub fn with_input(puzzle: &Puzzle, description: &str, fields: Map<String, Value>) -> Value {
    let second = match puzzle.format.place_of(Measure::Colors) {
        Some(_) => "The number of colours; by default the largest cell.",
        None => "The number of columns; checked against the grid.",
    };
    let count =
        |description: &str| json!({"type": "integer", "minimum": 1, "description": description});
    let input = json!({
        "grid": grid(puzzle),
        "input": {"type": "string", "description": "The text form, in place of `grid`."},
        "n": count("The number of rows; checked against the grid."),
        "m": count(second),
        "N": count("The same as `n`."),
        "M": count("The same as `m`."),
    });
    object(
        description,
        input
            .as_object()
            .cloned()
            .into_iter()
            .flatten()
            .chain(fields),
    )
}

/// A request's object, in which a null counts as absent.
pub fn object(description: &str, fields: impl IntoIterator<Item = (String, Value)>) -> Value {
    let mut properties = json!({});
    for (name, mut field) in fields {
        let mut types = field["type"]
            .as_array()
            .cloned()
            .unwrap_or_else(|| vec![field["type"].clone()]);
        types.retain(|kind| kind != "null");
        types.push("null".into());
        field["type"] = types.into();
        properties[name] = field;
    }
    json!({"type": "object", "description": description, "additionalProperties": false, "properties": properties})
}
