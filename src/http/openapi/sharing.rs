//! Writing once the parameters and the request bodies that the routes have in common.
//!
//! The puzzles have the same routes, so much occurs three times or more. This module moves that to the
//! document's `components`, and leaves references behind.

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

/// Does the same for the request bodies, each of which is named after the last part of its path.
pub fn share_request_bodies(paths: &mut Value) -> Map<String, Value> {
    let all: Vec<Value> = bodies_in(paths).map(|(_, body)| body.clone()).collect();
    let mut shared = Map::new();
    for (path, body) in bodies_in(paths) {
        let name = path.rsplit('/').next().unwrap_or_default();
        if all.iter().filter(|other| *other == body).count() > 1 {
            let reference = json!({"$ref": format!("#/components/requestBodies/{name}")});
            shared.insert(name.into(), std::mem::replace(body, reference));
        }
    }
    shared
}

fn bodies_in(paths: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    let routes = paths.as_object_mut().into_iter().flatten();
    routes.filter_map(|(path, methods)| Some((path, methods.pointer_mut("/post/requestBody")?)))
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
