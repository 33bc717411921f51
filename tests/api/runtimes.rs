//! Tests of the `GRIDJUDGE_RUNTIMES` setting, with which the server itself sends the Python
//! interpreter and the C compiler that the page runs.
//!
//! The real runtimes are large npm packages, so the tests serve a folder of small fake files.

use serde_json::json;
use tempfile::TempDir;

use crate::pages::security_policy;
use crate::server::{Server, array, command, eventually, gunzip, header, string};

/// The files that the server expects in each npm package. It must not serve `unlisted.js`.
const PACKAGES: [(&str, &[&str]); 3] = [
    (
        "pyodide",
        &[
            "pyodide.mjs",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "python_stdlib.zip",
            "pyodide-lock.json",
            "unlisted.js",
        ],
    ),
    (
        "@yowasp/clang",
        &[
            "gen/bundle.js",
            "gen/llvm-resources.tar",
            "gen/llvm.core.wasm",
            "gen/llvm.core2.wasm",
            "gen/llvm.core3.wasm",
            "gen/llvm.core4.wasm",
        ],
    ),
    (
        "@bjorn3/browser_wasi_shim",
        &[
            "dist/index.js",
            "dist/debug.js",
            "dist/fd.js",
            "dist/fs_mem.js",
            "dist/fs_opfs.js",
            "dist/strace.js",
            "dist/wasi.js",
            "dist/wasi_defs.js",
        ],
    ),
];

/// Creates a folder with the layout that `npm ci` leaves. Every package has version 1.2, and the
/// text of each file is its own name, such as `pyodide/pyodide.mjs`.
fn fake_runtimes() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (package, files) in PACKAGES {
        let root = folder.path().join("node_modules").join(package);
        for file in files {
            let path = root.join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{package}/{file}")).unwrap();
        }
        std::fs::write(root.join("package.json"), r#"{"version": "1.2"}"#).unwrap();
    }
    folder
}

#[test]
fn without_runtimes_the_page_may_use_the_cdn() {
    let server = Server::with(&[("TOKEN", "t")]);
    assert!(security_policy(&server, "/").contains("cdn.jsdelivr.net"));
    assert_eq!(server.get_json("/runtimes/index.json"), json!([]));
}

#[test]
fn runtimes_are_listed_compressed_and_cached_and_replace_the_cdn() {
    let folder = fake_runtimes();
    let server = Server::with(&[
        ("TOKEN", "t"),
        ("RUNTIMES", folder.path().to_str().unwrap()),
    ]);
    assert!(!security_policy(&server, "/").contains("https:"));

    for file in array(&server.get_json("/runtimes/index.json")) {
        let path = format!("/{}", string(&file["url"]));
        let contents = string(&file["name"]);
        assert_eq!(server.get(&path).text().unwrap(), contents);

        // The server compresses the files in the background, after it has started.
        let get_compressed = || server.get_with_header(&path, "accept-encoding", "gzip");
        eventually("the file is compressed", || {
            get_compressed().headers().contains_key("content-encoding")
        });
        let response = get_compressed();
        assert!(header(&response, "cache-control").contains("immutable"));
        assert_eq!(gunzip(response), contents);
    }

    let unlisted = server.get("/runtimes/1.2/pyodide/unlisted.js");
    assert_eq!(unlisted.status(), 404);
}

#[test]
fn a_folder_that_lacks_a_runtime_is_refused_with_the_way_to_fill_it() {
    let folder = fake_runtimes();
    let compiler = "node_modules/@yowasp/clang/gen/bundle.js";
    std::fs::remove_file(folder.path().join(compiler)).unwrap();

    let output = command()
        .arg("--runtimes")
        .arg(folder.path())
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains("@yowasp/clang"), "{message}");
    assert!(message.contains("npm ci"), "{message}");
}
