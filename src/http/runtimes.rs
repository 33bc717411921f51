//! Serving the runtimes with which the page runs Python, C and C++ in a browser.
//!
//! They are over 100 MB of WebAssembly, too much to embed in the binary. So `--runtimes` names a
//! folder that `npm ci` has filled, and [`Runtimes::find`] looks up the files in it. After the
//! server starts, one thread compresses each file, and all downloads then share those bytes. Until
//! then a file is sent from the disk as it is.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use tokio_util::io::ReaderStream;

use super::accept;
use super::static_file::is_not_modified;
use crate::error::{Error, Result};
use crate::work::KIB;

/// An npm package, and the files that the page takes from it.
struct Package {
    name: &'static str,
    files: &'static [&'static str],
}

const PACKAGES: [Package; 3] = [
    Package {
        name: "pyodide",
        files: &[
            "pyodide.mjs",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "python_stdlib.zip",
            "pyodide-lock.json",
        ],
    },
    Package {
        name: "@yowasp/clang",
        files: &[
            "gen/bundle.js",
            "gen/llvm.core.wasm",
            "gen/llvm.core2.wasm",
            "gen/llvm.core3.wasm",
            "gen/llvm.core4.wasm",
            "gen/llvm-resources.tar",
        ],
    },
    Package {
        name: "@bjorn3/browser_wasi_shim",
        files: &[
            "dist/index.js",
            "dist/debug.js",
            "dist/fd.js",
            "dist/fs_mem.js",
            "dist/fs_opfs.js",
            "dist/strace.js",
            "dist/wasi.js",
            "dist/wasi_defs.js",
        ],
    },
];

/// A file is sent in chunks of this size. The send timeout starts anew with each chunk, so a large
/// download may be as slow as a classroom's Wi-Fi.
const CHUNK_BYTES: usize = 64 * KIB;

/// The files of all the runtimes.
#[derive(Clone)]
pub struct Runtimes(Vec<Arc<RuntimeFile>>);

/// One file of a runtime. Its JSON is an entry of `/runtimes/index.json`.
#[derive(Serialize)]
pub struct RuntimeFile {
    /// The package and the path in it, such as `pyodide/pyodide.mjs`.
    name: String,
    /// The URL, relative to the page. It holds the package's version, so a browser may keep the
    /// file for good.
    pub url: String,
    /// The length of the file before compression.
    bytes: u64,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    compressed: OnceLock<Bytes>,
}

impl Runtimes {
    /// Parses the value of `--runtimes`: the folder that holds `package.json`, or its
    /// `node_modules`.
    pub fn find(folder: &str) -> Result<Self, String> {
        let mut modules = Path::new(folder).join("node_modules");
        if !modules.is_dir() {
            modules = folder.into();
        }
        let mut files = Vec::new();
        for package in &PACKAGES {
            let found = package.find_files(&modules).map_err(|error| {
                let name = package.name;
                format!("{name}: {error}; copy deploy/runtimes there and run npm ci")
            })?;
            files.extend(found.into_iter().map(Arc::new));
        }
        Ok(Self(files))
    }

    pub fn files(&self) -> &[Arc<RuntimeFile>] {
        &self.0
    }

    /// Starts the thread that compresses the files, and returns at once.
    pub fn compress_in_the_background(&self) {
        let files = self.0.clone();
        std::thread::spawn(move || {
            for file in files {
                if let Err(error) = file.compress() {
                    tracing::warn!(%error, "could not compress {}", file.name);
                }
            }
        });
    }
}

impl Package {
    fn find_files(&self, modules: &Path) -> io::Result<Vec<RuntimeFile>> {
        let version = self.installed_version(modules)?;
        let mut files = Vec::new();
        for file in self.files {
            let name = format!("{}/{file}", self.name);
            let path = modules.join(&name);
            files.push(RuntimeFile {
                url: format!("runtimes/{version}/{name}"),
                bytes: path.metadata()?.len(),
                name,
                path,
                compressed: OnceLock::new(),
            });
        }
        Ok(files)
    }

    /// The version in the package's `package.json`, in characters that are safe in a URL.
    fn installed_version(&self, modules: &Path) -> io::Result<String> {
        #[derive(Deserialize)]
        struct Manifest {
            version: String,
        }
        let json = std::fs::read(modules.join(self.name).join("package.json"))?;
        let Manifest { version } = serde_json::from_slice(&json)?;
        Ok(version.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-"))
    }
}

impl RuntimeFile {
    fn compress(&self) -> io::Result<()> {
        // The buffer starts at full size, because growing it would hold two buffers at once.
        let buffer = Vec::with_capacity(self.bytes as usize);
        let mut encoder = GzEncoder::new(buffer, Compression::default());
        io::copy(&mut std::fs::File::open(&self.path)?, &mut encoder)?;
        let compressed = encoder.finish()?.into_boxed_slice();
        self.compressed.get_or_init(|| compressed.into());
        Ok(())
    }

    /// Answers a GET request that has these headers.
    pub async fn respond(&self, request: &HeaderMap) -> Result<Response> {
        let headers = [
            (header::CONTENT_TYPE, "application/octet-stream"),
            (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
            (header::VARY, "accept-encoding"),
        ];
        if is_not_modified(request, None) {
            return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
        }
        if let Some(compressed) = self.compressed.get()
            && accept::allows_gzip(request)
        {
            let coding = [(header::CONTENT_ENCODING, "gzip")];
            let length = [(header::CONTENT_LENGTH, compressed.len())];
            let chunks = ReaderStream::with_capacity(Cursor::new(compressed.clone()), CHUNK_BYTES);
            return Ok((headers, coding, length, Body::from_stream(chunks)).into_response());
        }
        let file = tokio::fs::File::open(&self.path).await;
        let chunks = ReaderStream::with_capacity(file.map_err(Error::internal)?, CHUNK_BYTES);
        let length = [(header::CONTENT_LENGTH, self.bytes)];
        Ok((headers, length, Body::from_stream(chunks)).into_response())
    }
}
