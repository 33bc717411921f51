//! Tests of how the server sends its web pages: their files, caching and security policies.
//!
//! No browser runs here. `tests/browser` tests what the pages do.

use crate::server::{Server, gunzip, header};

/// Returns the Content-Security-Policy of a page, and checks that the page is served.
pub fn security_policy(server: &Server, path: &str) -> String {
    let response = server.get(path);
    assert_eq!(response.status(), 200, "{path}");
    header(&response, "content-security-policy")
}

/// Returns the addresses of the scripts, images and style sheets that a page loads.
fn loaded_files(html: &str) -> Vec<&str> {
    let mut addresses = Vec::new();
    for attribute in [" src=\"", "stylesheet\" href=\""] {
        for after_attribute in html.split(attribute).skip(1) {
            let (address, _) = after_attribute.split_once('"').unwrap();
            addresses.push(address);
        }
    }
    addresses
}

#[test]
fn pages_load_only_files_that_the_server_has() {
    let server = Server::start();
    for page in ["/", "/docs"] {
        let response = server.get(page);
        assert!(response.headers().contains_key("content-security-policy"));
        let html = response.text().unwrap();
        let files = loaded_files(&html);
        assert!(files.len() >= 2);
        for file in files {
            assert_eq!(server.get(&format!("/{file}")).status(), 200, "{file}");
        }
    }
}

#[test]
fn a_page_s_file_is_compressed_and_not_sent_twice() {
    let server = Server::start();
    for path in [
        "/docs",
        "/docs/swagger-ui-bundle.js",
        "/app/main.js",
        "/openapi.yaml",
    ] {
        let compressed = server.get_with_header(path, "accept-encoding", "gzip");
        let etag = header(&compressed, "etag");

        let with_other_etag = server.get_with_header(path, "if-none-match", "W/\"other\"");
        assert_eq!(gunzip(compressed), with_other_etag.text().unwrap());

        let with_same_etag = server.get_with_header(path, "if-none-match", &etag);
        assert_eq!(with_same_etag.status(), 304);

        for tags in ["*".to_owned(), format!("\"other\", {etag}")] {
            let response = server.get_with_header(path, "if-none-match", &tags);
            assert_eq!(response.status(), 304, "{path} {tags}");
        }
    }
}

#[test]
fn the_server_has_the_notices_of_the_software_that_it_includes() {
    let notices = Server::start().get("/app/notices.txt").text().unwrap();
    for name in [
        "Swagger UI",
        "@codemirror/view",
        "Pyodide",
        "Clang",
        "axum",
        "libmimalloc-sys",
    ] {
        assert!(notices.contains(name), "{name} is missing");
    }
}

#[test]
fn only_the_embedded_replay_may_be_framed_and_neither_it_nor_the_sandbox_may_connect() {
    let server = Server::with(&[("TOKEN", "t")]);
    let page = security_policy(&server, "/");
    let embed = security_policy(&server, "/embed");
    let sandbox = security_policy(&server, "/app/sandbox/frame.html");

    assert!(page.contains("frame-ancestors 'none'"), "{page}");
    assert!(!embed.contains("frame-ancestors"), "{embed}");
    assert!(sandbox.starts_with("sandbox allow-scripts;"), "{sandbox}");
    for policy in [embed, sandbox] {
        assert!(policy.contains("default-src 'none'"), "{policy}");
        assert!(!policy.contains("connect-src"), "{policy}");
    }
}

#[test]
fn the_java_driver_names_its_server_safely_and_holds_no_token() {
    let server = Server::with(&[("TOKEN", "s3cret")]);
    let host = r#"judge.example:81"+\u0022"#;
    let response = server.get_with_header("/16932/GridJudge.java", "host", host);
    let source = response.text().unwrap();
    assert!(source.contains(r#"server = "http://judge.example:81%22%2B%5Cu0022/";"#));
    assert!(source.contains(r#"PUZZLE = "16932";"#) && source.contains("STACK_MB = 512;"));
    assert!(source.is_ascii() && !source.contains("s3cret"));
}
