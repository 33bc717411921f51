//! `GET /{puzzle}/GridJudge.java`, which gives the driver for learners who have only a JDK.
//!
//! The file is `src/java/GridJudge.java`, with four of its constants filled in: the puzzle, its
//! stack and memory, and the address by which the client has reached this server. It holds no token, so
//! it is served without one.

use std::fmt::Write;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use serde_json::json;

use crate::http::openapi::Operation;
use crate::puzzles::{Language, Puzzle};

pub const PATH: &str = "/GridJudge.java";
const TEMPLATE: &str = include_str!("../../java/GridJudge.java");
const CONTENT_TYPE: &str = "text/plain; charset=utf-8";

pub async fn driver(
    State(puzzle): State<&'static Puzzle>,
    request: HeaderMap,
) -> impl IntoResponse {
    let limits = puzzle.program_limits(Language::Java);
    let source = TEMPLATE
        .replacen(
            "PUZZLE = \"21609\"",
            &format!("PUZZLE = \"{}\"", puzzle.id),
            1,
        )
        .replacen(
            "STACK_MB = 16",
            &format!("STACK_MB = {}", limits.stack_mib),
            1,
        )
        .replacen(
            "MEMORY_MB = 2064",
            &format!("MEMORY_MB = {}", limits.memory_mib),
            1,
        )
        .replacen("http://localhost:8080/", &own_address(&request), 1);
    let headers = [
        (header::CONTENT_TYPE, CONTENT_TYPE),
        (
            header::CONTENT_DISPOSITION,
            "attachment; filename=\"GridJudge.java\"",
        ),
        // The body depends on headers that a shared cache does not look at.
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, in_ascii(&source))
}

/// The address that a request was sent to. Its `Host` is the client's own text, so every byte that
/// a host name does not need is percent-encoded, and none can end the Java string that holds it.
fn own_address(request: &HeaderMap) -> String {
    let is_https = request
        .get("x-forwarded-proto")
        .is_some_and(|scheme| scheme == "https");
    let mut address = String::from(if is_https { "https://" } else { "http://" });
    let host = request.get(header::HOST);
    for &byte in host.map_or(&b"localhost:8080"[..], |host| host.as_bytes()) {
        if byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte) {
            address.push(char::from(byte));
        } else {
            write!(address, "%{byte:02X}").expect("a String accepts every write");
        }
    }
    address + "/"
}

/// Writes the Korean messages as Java's escapes, so that the file compiles in any encoding.
fn in_ascii(source: &str) -> String {
    let mut ascii = String::new();
    for unit in source.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(char::from(byte)),
            _ => write!(ascii, "\\u{unit:04X}").expect("a String accepts every write"),
        }
    }
    ascii
}

/// The route's entry in the OpenAPI document.
pub fn operation(puzzle: &Puzzle) -> Operation {
    let content = json!({"text/plain": {"schema": {"type": "string"}}});
    Operation::get_without_lang(puzzle, PATH, "java_driver")
        .summary("Download the driver for Java")
        .description("`java GridJudge.java Main.java` tests a program against this server.")
        .public()
        .returns_content("One Java source file.", content)
}
