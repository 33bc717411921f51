//! The routes that serve files to browsers.
//!
//! These are the page (`/` and `/app/…`), the replay for embedding (`/embed`), the API browser
//! (`/docs`), the specification (`/openapi.yaml`) and the page's runtimes (`/runtimes/…`). All but
//! the runtimes are inside the binary. Each file gets a route of its own, so no path from a request
//! ever reaches the file system. This module also chooses each file's Content-Security-Policy.

use std::io::{self, Cursor};
use std::sync::Arc;

use axum::Router;
use axum::http::HeaderMap;
use axum::response::Redirect;
use axum::routing::get;
use include_dir::{Dir, File, include_dir};
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;

use crate::http::runtimes::Runtimes;
use crate::http::static_file::StaticFile;
use crate::json::to_json;

/// The base of the policies for our own pages: they load nothing but this server's files.
const OWN_FILES_ONLY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";
/// The policy of the frame in which a learner's code runs. The frame has no origin, and can load
/// only what the page hands to it.
const SANDBOX_POLICY: &str = "sandbox allow-scripts; default-src 'none'; \
    script-src 'unsafe-inline' 'unsafe-eval' blob: data:; worker-src blob: data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/// The policy of the API browser. Swagger UI sets inline styles and draws icons from data URLs.
const DOCS_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";
/// Where the page downloads Python from, if the server has no runtimes. It checks each file's hash
/// by reading the file again from a `blob:` address.
const PYODIDE_CDN: &str = "https://cdn.jsdelivr.net/npm/pyodide@314.0.8/ blob:";

/// The files of `src/web`, compiled into the binary.
static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web");
/// The folder of Swagger UI's built files, inside the zip that its crate holds.
const SWAGGER_UI_FOLDER: &str = "swagger-ui-5.32.6/dist";

/// Whether a path belongs to this module's routes, which need no token.
pub fn is_page(path: &str) -> bool {
    let folders = ["/app/", "/docs/", "/runtimes/"];
    matches!(path, "/" | "/embed" | "/docs" | "/openapi.yaml")
        || folders.iter().any(|folder| path.starts_with(folder))
}

/// Builds the routes of all the files. `specification` is the text of `/openapi.yaml`.
pub fn router(specification: String, runtimes: Option<&Runtimes>) -> Router {
    let page_policy = page_policy(runtimes.is_some());
    let runtime_files = runtimes.map_or(&[][..], Runtimes::files);
    let mut router = Router::new().route("/docs/", get(async || Redirect::permanent("../docs")));

    for file in files_under(&WEB) {
        let name = file.path().to_string_lossy();
        let (path, policy) = match &*name {
            "index.html" => ("/".into(), page_policy.as_str()),
            "embed.html" => ("/embed".into(), OWN_FILES_ONLY),
            "docs.html" => ("/docs".into(), DOCS_POLICY),
            "sandbox/frame.html" => (format!("/app/{name}"), SANDBOX_POLICY),
            _ => (format!("/app/{name}"), page_policy.as_str()),
        };
        let file = StaticFile::new(&name, policy, file.contents().into());
        router = add_file(router, &path, file);
    }

    for name in ["swagger-ui-bundle.js", "swagger-ui.css"] {
        let text = unzip_swagger_ui(name).expect("Swagger UI has this file");
        let file = StaticFile::new(name, DOCS_POLICY, text.into_bytes().into());
        router = add_file(router, &format!("/docs/{name}"), file);
    }

    let runtime_index: Vec<_> = runtime_files.iter().map(Arc::as_ref).collect();
    for (path, bytes) in [
        ("/openapi.yaml", specification.into_bytes()),
        ("/runtimes/index.json", to_json(&runtime_index)),
    ] {
        let file = StaticFile::new(path, &page_policy, bytes.into());
        router = add_file(router, path, file);
    }

    for file in runtime_files.iter().cloned() {
        let path = format!("/{}", file.url);
        let handler = async move |request: HeaderMap| file.respond(&request).await;
        router = router.route(&path, get(handler));
    }
    router
}

/// The policy of the main page. It may call the API, and the CDN only if it needs Python from there.
fn page_policy(has_runtimes: bool) -> String {
    let cdn = if has_runtimes { "" } else { PYODIDE_CDN };
    format!("{OWN_FILES_ONLY}; connect-src 'self' {cdn}; frame-src 'self'; frame-ancestors 'none'")
}

/// The files in a folder and in the folders below it.
fn files_under(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let below = folder.dirs().flat_map(files_under);
    folder.files().chain(below).collect()
}

fn unzip_swagger_ui(name: &str) -> io::Result<String> {
    let mut archive = ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED))?;
    io::read_to_string(archive.by_name(&format!("{SWAGGER_UI_FOLDER}/{name}"))?)
}

fn add_file(router: Router, path: &str, file: StaticFile) -> Router {
    let file = Arc::new(file);
    let handler = async move |request: HeaderMap| file.respond(&request).await;
    router.route(path, get(handler))
}
