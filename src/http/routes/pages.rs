//! Files for browsers, all embedded: the replay page, the API browser and the specification.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use crate::http::Shared;

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI sets inline styles and draws its icons from data URLs.
const DOCS_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/// The path and text of each file of the replay page.
macro_rules! page_files {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/app/", $name), include_str!(concat!("../../web/", $name)))),*]
    };
}

const PAGE_FILES: &[(&str, &str)] = page_files![
    "api.js",
    "board/board.js",
    "board/camera.js",
    "board/painter.js",
    "board/palette.js",
    "checks.js",
    "docs.js",
    "dom.js",
    "editor.js",
    "icon.svg",
    "layout.css",
    "main.js",
    "parts.css",
    "pickers.js",
    "puzzles/harmony.js",
    "puzzles/shape.js",
    "puzzles/shark.js",
    "replay.js",
    "settings.js",
    "share.js",
    "text/en.js",
    "text/ko.js",
    "theme.css",
];

pub fn is_page(path: &str) -> bool {
    matches!(path, "/" | "/docs" | "/openapi.yaml") || path.starts_with("/app/") || path.starts_with("/docs/")
}

pub fn router(specification: String) -> Router<Shared> {
    let mut files = vec![
        ("/".into(), HTML, PAGE_POLICY, Bytes::from(include_str!("../../web/index.html"))),
        ("/docs".into(), HTML, DOCS_POLICY, Bytes::from(include_str!("../../web/docs.html"))),
        ("/openapi.yaml".into(), "application/yaml", PAGE_POLICY, specification.into()),
    ];
    files.extend(
        PAGE_FILES.iter().map(|&(path, text)| (path.into(), content_type(path), PAGE_POLICY, text.into())),
    );
    files.extend(
        ["swagger-ui-bundle.js", "swagger-ui.css"]
            .map(|name| (format!("/docs/{name}"), content_type(name), DOCS_POLICY, swagger_file(name))),
    );

    let router = Router::new().route("/docs/", get(async || axum::response::Redirect::permanent("../docs")));
    files.into_iter().fold(router, |router, (path, content_type, policy, bytes): (String, _, _, _)| {
        router.route(&path, get(async move || file(content_type, policy, bytes)))
    })
}

fn file(content_type: &'static str, policy: &'static str, bytes: Bytes) -> Response {
    (
        [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::CACHE_CONTROL, "no-cache"),
        ],
        bytes,
    )
        .into_response()
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => STYLE,
        Some("svg") => "image/svg+xml",
        _ => SCRIPT,
    }
}

fn swagger_file(name: &str) -> Bytes {
    let file =
        utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten().expect("Swagger UI has this file");
    match file.bytes {
        Cow::Borrowed(bytes) => bytes.into(),
        Cow::Owned(bytes) => bytes.into(),
    }
}
