use std::io::Read;

use reqwest::Method;

use crate::server::{Server, command, eventually};

fn policy(server: &Server, path: &str) -> String {
    let response = server.get(path);
    assert_eq!(response.status(), 200, "{path}");
    response.headers()["content-security-policy"]
        .to_str()
        .unwrap()
        .into()
}

/// Each file holds its own name.
fn runtimes_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let packages = [
        (
            "pyodide",
            "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json unlisted.js",
        ),
        (
            "@yowasp/clang",
            "gen/bundle.js gen/llvm-resources.tar gen/llvm.core.wasm gen/llvm.core2.wasm gen/llvm.core3.wasm gen/llvm.core4.wasm",
        ),
        (
            "@bjorn3/browser_wasi_shim",
            "dist/index.js dist/debug.js dist/fd.js dist/fs_mem.js dist/fs_opfs.js dist/strace.js dist/wasi.js dist/wasi_defs.js",
        ),
    ];
    for (package, names) in packages {
        let root = folder.path().join("node_modules").join(package);
        for name in names.split(' ') {
            std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            std::fs::write(root.join(name), format!("{package}/{name}")).unwrap();
        }
        std::fs::write(root.join("package.json"), r#"{"version": "1.2"}"#).unwrap();
    }
    folder
}

#[test]
fn only_the_embedded_replay_may_be_framed_and_neither_it_nor_the_sandbox_may_connect() {
    let server = Server::with(&[("TOKEN", "t")]);
    let [page, embed, sandbox] =
        ["/", "/embed", "/app/sandbox/frame.html"].map(|path| policy(&server, path));
    assert!(page.contains("frame-ancestors 'none'") && !embed.contains("frame-ancestors"));
    assert!(sandbox.starts_with("sandbox allow-scripts;"));
    for policy in [embed, sandbox] {
        assert!(
            policy.contains("default-src 'none'") && !policy.contains("connect-src"),
            "{policy}"
        );
    }
    assert!(page.contains("cdn.jsdelivr.net"));
    assert_eq!(
        server.get_json("/runtimes/index.json"),
        serde_json::json!([])
    );
}

#[test]
fn runtimes_are_listed_and_served_compressed_for_good_in_place_of_the_cdn() {
    let folder = runtimes_folder();
    let server = Server::with(&[
        ("TOKEN", "t"),
        ("RUNTIMES", folder.path().to_str().unwrap()),
    ]);
    assert!(!policy(&server, "/").contains("https:"));
    for file in server.get_json("/runtimes/index.json").as_array().unwrap() {
        let path = format!("/{}", file["url"].as_str().unwrap());
        let zipped = || {
            server
                .request(Method::GET, &path)
                .header("accept-encoding", "gzip")
                .send()
                .unwrap()
        };
        eventually("it is compressed", || {
            zipped().headers().contains_key("content-encoding")
        });
        let mut unpacked = String::new();
        flate2::read::GzDecoder::new(zipped())
            .read_to_string(&mut unpacked)
            .unwrap();
        assert_eq!(
            (&file["name"], &file["name"]),
            (&unpacked.into(), &server.get(&path).text().unwrap().into())
        );
        assert!(
            zipped().headers()["cache-control"]
                .to_str()
                .unwrap()
                .contains("immutable")
        );
    }
    assert_eq!(
        server.get("/runtimes/1.2/pyodide/unlisted.js").status(),
        404
    );
}

#[test]
fn a_folder_that_lacks_a_runtime_is_refused_with_the_way_to_fill_it() {
    let folder = runtimes_folder();
    std::fs::remove_file(
        folder
            .path()
            .join("node_modules/@yowasp/clang/gen/bundle.js"),
    )
    .unwrap();
    let refusal = command()
        .arg("--runtimes")
        .arg(folder.path())
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&refusal.stderr);
    assert!(
        refusal.status.code() == Some(2)
            && message.contains("@yowasp/clang")
            && message.contains("npm ci"),
        "{message}"
    );
}
