//! Tests of who may call the API: the bearer token, and the CORS headers that let a page on
//! another site read a reply.

use reqwest::Method;
use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};

use crate::server::{Server, header, problem};

/// The origin of a practice site whose pages call gridjudge.
const SITE: &str = "https://practice.example";
const ALLOW_ORIGIN: &str = "access-control-allow-origin";

/// Sends a request as a page of [`SITE`] would, and checks that the reply has this status and
/// that the page may read it.
#[track_caller]
fn assert_site_can_read(request: RequestBuilder, status: u16) {
    let response = request.header("origin", SITE).send().unwrap();
    assert_eq!(response.status(), status);
    assert_eq!(header(&response, ALLOW_ORIGIN), SITE);
    assert!(response.headers().contains_key("x-request-id"));
}

#[test]
fn a_token_guards_everything_but_health_and_the_pages() {
    let server = Server::with(&[("TOKEN", "s3cret")]);
    let open_paths = [
        "/healthz",
        "/",
        "/docs",
        "/docs/swagger-ui.css",
        "/app/docs.js",
        "/openapi.yaml",
    ];
    for path in open_paths {
        assert_eq!(server.get(path).status(), 200, "{path}");
    }

    for path in ["/puzzles", "/21609", "/21609/cases", "/metrics"] {
        let get_with = |credentials| server.get_with_header(path, "authorization", credentials);
        problem(server.get(path), 401, "unauthorized");
        for wrong in ["Bearer s3cre", "Bearer s3crets", "Basic s3cret", "s3cret"] {
            problem(get_with(wrong), 401, "unauthorized");
        }
        assert_eq!(get_with("Bearer s3cret").status(), 200, "{path}");
    }

    let refusal = server.post("/21609", "[[1]]");
    assert_eq!(header(&refusal, "www-authenticate"), "Bearer");
}

#[test]
fn the_specification_says_which_routes_need_no_token() {
    let server = Server::with(&[("TOKEN", "s3cret")]);
    let yaml = server.get("/openapi.yaml").text().unwrap();
    let specification: Value = yaml_serde::from_str(&yaml).unwrap();
    for (path, methods) in specification["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let method = method.to_uppercase().parse().unwrap();
            let response = server.request(method, path).send().unwrap();
            let is_open = response.status() != 401;
            assert_eq!(operation["security"] == json!([]), is_open, "{path}");
        }
    }
}

#[test]
fn cors_is_off_by_default() {
    let response = Server::start().get_with_header("/puzzles", "origin", SITE);
    assert!(!response.headers().contains_key(ALLOW_ORIGIN));
}

#[test]
fn listed_origins_get_cors_headers_on_preflights_and_errors() {
    // The setting spells the site with a capital and a final slash, which must not matter.
    let origins = "http://localhost:3000, https://Practice.example/";
    let server = Server::with(&[
        ("TOKEN", "t"),
        ("MAX_BODY", "16"),
        ("CORS_ORIGINS", origins),
    ]);
    let post = |path| server.request(Method::POST, path);

    let preflight = server
        .request(Method::OPTIONS, "/21609")
        .header("access-control-request-method", "POST");
    assert_site_can_read(preflight, 200);
    assert_site_can_read(post("/21609"), 401);
    assert_site_can_read(post("/none").bearer_auth("t"), 404);
    assert_site_can_read(post("/21609").bearer_auth("t").body("x".repeat(17)), 413);

    let unlisted = server.get_with_header("/healthz", "origin", "https://other.example");
    assert!(!unlisted.headers().contains_key(ALLOW_ORIGIN));
}
