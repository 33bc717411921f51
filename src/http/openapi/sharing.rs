//! Writing once the parameters that the routes have in common.
//!
//! The three puzzles have the same routes, so most parameters occur three times or more. This
//! module moves those to the document's `components`, and leaves references behind.
//!
//! Request bodies are not shared in this way. Client generators name a body's class after the place
//! where its schema stands, so moving the schema would rename the class in every generated client.

use serde_json::{Map, Value, json};

/// Replaces each parameter that occurs more than once with a reference, and returns the parameters
/// that were referred to, by name. If different parameters have one name, the first is shared.
pub fn share_parameters(paths: &mut Value) -> Map<String, Value> {
    let all: Vec<Value> = parameters_in(paths).map(|found| found.clone()).collect();
    let mut shared = Map::new();
    for parameter in parameters_in(paths) {
        if all.iter().filter(|other| *other == parameter).count() == 1 {
            continue;
        }
        let name = parameter["name"].as_str().unwrap_or_default().to_owned();
        if shared.entry(&name).or_insert_with(|| parameter.clone()) == parameter {
            *parameter = json!({"$ref": format!("#/components/parameters/{name}")});
        }
    }
    shared
}

fn parameters_in(paths: &mut Value) -> impl Iterator<Item = &mut Value> {
    values_of(paths)
        .flat_map(values_of)
        .filter_map(|operation| operation.get_mut("parameters")?.as_array_mut())
        .flatten()
}

fn values_of(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(Map::values_mut)
}
