//! Files for browsers: the page, its runtimes, the embedded replay, the API browser and the specification.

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

use crate::error::{Error, Result};
use crate::http::Shared;
use crate::http::reply::{accepts_gzip, gzip};
use crate::http::runtimes::Runtimes;
use crate::json::to_json;
use crate::work::Cancel;

const OWN_FILES_ONLY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";
/// Where the page takes Python from, if the server has no runtimes.
const PYODIDE_CDN: &str = "https://cdn.jsdelivr.net/pyodide/";
/// A learner's code runs here. It has no origin, and can load only what the page hands it.
const SANDBOX_POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob: data:; \
    worker-src blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/// Swagger UI sets inline styles and draws its icons from data URLs.
const DOCS_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

#[derive(Embed)]
#[folder = "src/web"]
struct Web;

pub fn is_page(path: &str) -> bool {
    matches!(path, "/" | "/embed" | "/docs" | "/openapi.yaml")
        || ["/app/", "/docs/", "/runtimes/"]
            .iter()
            .any(|folder| path.starts_with(folder))
}

pub fn router(specification: String, runtimes: &Runtimes) -> Router<Shared> {
    let cdn = if runtimes.0.is_empty() {
        PYODIDE_CDN
    } else {
        ""
    };
    let page = format!(
        "{OWN_FILES_ONLY}; connect-src 'self' {cdn}; frame-src 'self'; frame-ancestors 'none'"
    );
    let web = Web::iter().filter_map(|name| {
        let (path, policy) = match &*name {
            "index.html" => ("/".into(), page.as_str()),
            "embed.html" => ("/embed".into(), OWN_FILES_ONLY),
            "docs.html" => ("/docs".into(), DOCS_POLICY),
            "sandbox/frame.html" => (format!("/app/{name}"), SANDBOX_POLICY),
            _ => (format!("/app/{name}"), page.as_str()),
        };
        Some(File::new(path, &name, policy, Web::get(&name)?.data))
    });
    let swagger = ["swagger-ui-bundle.js", "swagger-ui.css"].map(|name| {
        let file = utoipa_swagger_ui::serve(name, Arc::default())
            .ok()
            .flatten();
        File::new(
            format!("/docs/{name}"),
            name,
            DOCS_POLICY,
            file.expect("Swagger UI has this file").bytes,
        )
    });
    let made = [
        ("/openapi.yaml", specification.into_bytes()),
        ("/runtimes/index.json", to_json(&&*runtimes.0)),
    ];
    let made = made.map(|(path, bytes)| File::new(path.into(), path, &page, bytes.into()));

    let router = Router::new().route("/docs/", get(async || Redirect::permanent("../docs")));
    let router = runtimes
        .0
        .iter()
        .enumerate()
        .fold(router, |router, (index, file)| {
            let files = runtimes.0.clone();
            router.route(
                &format!("/{}", file.url),
                get(async move |headers: HeaderMap| files[index].respond(&headers).await),
            )
        });
    web.chain(swagger)
        .chain(made)
        .map(Arc::new)
        .fold(router, |router, file| {
            router.route(
                &file.path.clone(),
                get(async move |headers: HeaderMap| file.respond(&headers).await),
            )
        })
}

struct File {
    path: String,
    content_type: &'static str,
    policy: String,
    /// Weak, since it stands for the plain and the compressed bytes alike.
    etag: String,
    bytes: Bytes,
    /// Made when it is first asked for.
    compressed: OnceCell<Bytes>,
}

impl File {
    fn new(path: String, name: &str, policy: &str, bytes: Cow<'static, [u8]>) -> Self {
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("json") => "application/json",
            Some("yaml") => "application/yaml",
            _ => "application/octet-stream",
        };
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        hasher.write(policy.as_bytes());
        let etag = format!("W/\"{:016x}\"", hasher.finish());
        Self {
            path,
            content_type,
            policy: policy.into(),
            etag,
            bytes: Bytes::from_owner(bytes),
            compressed: OnceCell::new(),
        }
    }

    async fn respond(&self, request: &HeaderMap) -> Result<Response> {
        let headers = [
            (header::CONTENT_TYPE, self.content_type),
            (header::CONTENT_SECURITY_POLICY, &self.policy),
            (header::CACHE_CONTROL, "no-cache"),
            (header::ETAG, &self.etag),
            (header::VARY, "accept-encoding"),
        ];
        let known = request
            .get(header::IF_NONE_MATCH)
            .and_then(|tags| tags.to_str().ok());
        if known.is_some_and(|tags| tags.contains(self.etag.trim_start_matches("W/"))) {
            return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
        }
        if !accepts_gzip(request) {
            return Ok((headers, self.bytes.clone()).into_response());
        }
        let compress = async || {
            let bytes = self.bytes.clone();
            let task = tokio::task::spawn_blocking(move || {
                gzip(&bytes, Compression::default(), &Cancel::default())
            });
            task.await.map_err(Error::internal)?.map(Bytes::from)
        };
        let compressed = self.compressed.get_or_try_init(compress).await?.clone();
        Ok((headers, [(header::CONTENT_ENCODING, "gzip")], compressed).into_response())
    }
}
