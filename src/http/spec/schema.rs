//! Schemas for requests. They are built from each puzzle's limits, which a derive cannot know.

use serde_json::{Value, json};

use crate::input::Measure;
use crate::puzzles::Puzzle;
use crate::random::MAX_SEED;

pub fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

pub fn seed() -> Value {
    json!({"type": "integer", "format": "int64", "minimum": 0, "maximum": MAX_SEED, "default": 0})
}

pub fn side(puzzle: &Puzzle) -> Value {
    json!({"type": "integer", "minimum": 1, "maximum": puzzle.format.service.side.end()})
}

pub fn grid(puzzle: &Puzzle) -> Value {
    let limits = &puzzle.format.service;
    let shape = match (puzzle.format.is_square(), puzzle.format.odd_side) {
        (true, false) => "A square.".into(),
        (true, true) => "A square with an odd side.".into(),
        (false, _) => format!("Rows of equal length, with at most {} cells in all.", limits.max_cells),
    };
    let list =
        |items: Value| json!({"type": "array", "minItems": 1, "maxItems": limits.side.end(), "items": items});
    let mut grid = list(list(
        json!({"type": "integer", "minimum": limits.values.start(), "maximum": limits.values.end()}),
    ));
    grid["description"] = shape.into();
    grid
}

/// An object with the fields that carry a grid, and the given ones. A null counts as absent.
pub fn with_input(puzzle: &Puzzle, description: &str, fields: Value) -> Value {
    let second = match puzzle.format.place_of(Measure::Colors) {
        Some(_) => "The number of colours; by default the largest cell.",
        None => "The number of columns; checked against the grid.",
    };
    let count = |description: &str| json!({"type": "integer", "minimum": 1, "description": description});
    let input = json!({
        "grid": grid(puzzle),
        "input": {"type": "string", "description": "The text form, in place of `grid`."},
        "n": count("The number of rows; checked against the grid."),
        "m": count(second),
        "N": count("The same as `n`."),
        "M": count("The same as `m`."),
    });
    let mut properties = json!({});
    for (name, mut field) in
        [input, fields].into_iter().flat_map(|fields| fields.as_object().cloned().unwrap_or_default())
    {
        let mut types = field["type"].as_array().cloned().unwrap_or_else(|| vec![field["type"].clone()]);
        types.push("null".into());
        field["type"] = types.into();
        properties[name] = field;
    }
    json!({"type": "object", "description": description, "additionalProperties": false, "properties": properties})
}
