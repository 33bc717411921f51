//! The page's Python and C++, from a folder that `npm ci` has filled.
//!
//! Each file is compressed once, on a thread of its own, and all downloads share those bytes. Until
//! then it is sent from the disk as it is.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use tokio_util::io::ReaderStream;

use super::reply::accepts_gzip;
use crate::error::{Error, Result};

/// The files that the page takes from each package.
const PACKAGES: [(&str, &str); 3] = [
    (
        "pyodide",
        "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json",
    ),
    (
        "@yowasp/clang",
        "gen/bundle.js gen/llvm.core.wasm gen/llvm.core2.wasm gen/llvm.core3.wasm gen/llvm.core4.wasm gen/llvm-resources.tar",
    ),
    (
        "@bjorn3/browser_wasi_shim",
        "dist/index.js dist/debug.js dist/fd.js dist/fs_mem.js dist/fs_opfs.js dist/strace.js dist/wasi.js dist/wasi_defs.js",
    ),
];
/// The send timeout starts anew with each piece, so a download may be as slow as a classroom's Wi-Fi.
const PIECE: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct Runtimes(pub Arc<[RuntimeFile]>);

#[derive(Serialize)]
pub struct RuntimeFile {
    /// As a module is imported.
    name: String,
    /// Relative to the page. It holds the package's version, so a browser may keep the file for good.
    pub url: String,
    bytes: u64,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    compressed: OnceLock<Bytes>,
}

#[derive(Deserialize)]
struct Manifest {
    version: String,
}

impl Runtimes {
    /// Takes the folder of `package.json`, or its `node_modules`.
    pub fn find(folder: &str) -> Result<Self, String> {
        let modules = Some(Path::new(folder).join("node_modules")).filter(|inner| inner.is_dir());
        let modules = modules.unwrap_or_else(|| folder.into());
        let mut files = Vec::new();
        for (package, names) in PACKAGES {
            let missing = |error: io::Error| {
                format!("{package}: {error}; copy deploy/runtimes there and run npm ci")
            };
            let manifest = std::fs::read(modules.join(package).join("package.json"));
            let Manifest { version } = manifest
                .and_then(|json| Ok(serde_json::from_slice(&json)?))
                .map_err(missing)?;
            let version = version.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
            for name in names.split(' ').map(|name| format!("{package}/{name}")) {
                let (path, url) = (modules.join(&name), format!("runtimes/{version}/{name}"));
                let bytes = path.metadata().map_err(missing)?.len();
                files.push(RuntimeFile {
                    name,
                    url,
                    bytes,
                    path,
                    compressed: OnceLock::new(),
                });
            }
        }
        Ok(Self(files.into()))
    }

    pub fn compress_in_the_background(&self) {
        let files = self.0.clone();
        std::thread::spawn(move || {
            for file in files.iter() {
                match file.compress() {
                    Ok(bytes) => drop(file.compressed.set(bytes.into_boxed_slice().into())),
                    Err(error) => tracing::warn!(%error, "could not compress {}", file.name),
                }
            }
        });
    }
}

impl RuntimeFile {
    fn compress(&self) -> io::Result<Vec<u8>> {
        // Room enough never to grow, which would hold two buffers at once.
        let mut encoder = GzEncoder::new(
            Vec::with_capacity(self.bytes as usize),
            Compression::default(),
        );
        io::copy(&mut std::fs::File::open(&self.path)?, &mut encoder)?;
        encoder.finish()
    }

    pub async fn respond(&self, request: &HeaderMap) -> Result<Response> {
        let headers = [
            (header::CONTENT_TYPE, "application/octet-stream"),
            (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
            (header::VARY, "accept-encoding"),
        ];
        if let Some(bytes) = self.compressed.get().filter(|_| accepts_gzip(request)) {
            let body = Body::from_stream(ReaderStream::with_capacity(
                Cursor::new(bytes.clone()),
                PIECE,
            ));
            let (coding, length) = (
                [(header::CONTENT_ENCODING, "gzip")],
                [(header::CONTENT_LENGTH, bytes.len())],
            );
            return Ok((headers, coding, length, body).into_response());
        }
        let file = tokio::fs::File::open(&self.path)
            .await
            .map_err(Error::internal)?;
        let body = Body::from_stream(ReaderStream::with_capacity(file, PIECE));
        Ok((headers, [(header::CONTENT_LENGTH, self.bytes)], body).into_response())
    }
}
