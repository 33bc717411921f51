//! Files for browsers, all embedded: the replay page, the API browser and the specification.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use flate2::Compression;
use rust_embed::Embed;
use tokio::sync::OnceCell;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::http::Shared;
use crate::http::reply::{accepts_gzip, gzip};

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
/// Swagger UI sets inline styles and draws its icons from data URLs.
const DOCS_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "src/web"]
struct Web;

pub fn is_page(path: &str) -> bool {
    matches!(path, "/" | "/docs" | "/openapi.yaml") || path.starts_with("/app/") || path.starts_with("/docs/")
}

pub fn router(specification: String) -> Router<Shared> {
    let web = Web::iter().filter_map(|name| {
        let path = match &*name {
            "index.html" => "/".into(),
            "docs.html" => "/docs".into(),
            _ => format!("/app/{name}"),
        };
        Some(File::new(path, &name, Web::get(&name)?.data))
    });
    let swagger = ["swagger-ui-bundle.js", "swagger-ui.css"].map(|name| {
        let file = utoipa_swagger_ui::serve(name, Arc::default()).ok().flatten();
        File::new(format!("/docs/{name}"), name, file.expect("Swagger UI has this file").bytes)
    });
    let specification = File::new("/openapi.yaml".into(), "openapi.yaml", specification.into_bytes().into());

    let router = Router::new().route("/docs/", get(async || Redirect::permanent("../docs")));
    web.chain(swagger).chain([specification]).map(Arc::new).fold(router, |router, file| {
        router.route(&file.path.clone(), get(async move |headers: HeaderMap| file.respond(&headers).await))
    })
}

struct File {
    path: String,
    content_type: &'static str,
    /// Weak, since it stands for the plain and the compressed bytes alike.
    etag: String,
    bytes: Bytes,
    /// Made when it is first asked for.
    compressed: OnceCell<Bytes>,
}

impl File {
    fn new(path: String, name: &str, bytes: Cow<'static, [u8]>) -> Self {
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("yaml") => "application/yaml",
            _ => "application/octet-stream",
        };
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        let etag = format!("W/\"{:016x}\"", hasher.finish());
        Self { path, content_type, etag, bytes: Bytes::from_owner(bytes), compressed: OnceCell::new() }
    }

    async fn respond(&self, request: &HeaderMap) -> Result<Response> {
        let headers = [
            (header::CONTENT_TYPE, self.content_type),
            (
                header::CONTENT_SECURITY_POLICY,
                if self.path.starts_with("/docs") { DOCS_POLICY } else { PAGE_POLICY },
            ),
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, &self.etag),
            (header::VARY, "accept-encoding"),
        ];
        let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        if known.is_some_and(|tags| tags.contains(self.etag.trim_start_matches("W/"))) {
            return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
        }
        if !accepts_gzip(request) {
            return Ok((headers, self.bytes.clone()).into_response());
        }
        let compress = async || {
            let bytes = self.bytes.clone();
            let task =
                tokio::task::spawn_blocking(move || gzip(&bytes, Compression::default(), &Cancel::default()));
            task.await.map_err(Error::internal)?.map(Bytes::from)
        };
        let compressed = self.compressed.get_or_try_init(compress).await?.clone();
        Ok((headers, [(header::CONTENT_ENCODING, "gzip")], compressed).into_response())
    }
}
