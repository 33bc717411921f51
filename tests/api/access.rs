use reqwest::Method;

use crate::server::{Server, problem};

const SITE: &str = "https://practice.example";

#[test]
fn a_token_guards_everything_but_health_and_the_pages() {
    let server = Server::with(&[("TOKEN", "s3cret")]);
    for path in [
        "/healthz",
        "/",
        "/docs",
        "/docs/swagger-ui.css",
        "/app/docs.js",
        "/openapi.yaml",
    ] {
        assert_eq!(server.get(path).status(), 200, "{path}");
    }
    for path in ["/puzzles", "/21609", "/21609/cases", "/metrics"] {
        problem(server.get(path), 401, "unauthorized");
        for wrong in ["Bearer s3cre", "Bearer s3crets", "Basic s3cret", "s3cret"] {
            problem(
                server
                    .request(Method::GET, path)
                    .header("authorization", wrong)
                    .send()
                    .unwrap(),
                401,
                "unauthorized",
            );
        }
        assert_eq!(
            server
                .request(Method::GET, path)
                .bearer_auth("s3cret")
                .send()
                .unwrap()
                .status(),
            200
        );
    }
    assert_eq!(
        server.post("/21609", "[[1]]").headers()["www-authenticate"],
        "Bearer"
    );
}

#[test]
fn cors_is_off_by_default() {
    let response = Server::start()
        .request(Method::GET, "/puzzles")
        .header("origin", SITE)
        .send()
        .unwrap();
    assert!(
        !response
            .headers()
            .contains_key("access-control-allow-origin")
    );
}

#[test]
fn listed_origins_get_cors_headers_on_preflights_and_errors() {
    let server = Server::with(&[
        ("TOKEN", "t"),
        ("MAX_BODY", "16"),
        (
            "CORS_ORIGINS",
            "http://localhost:3000, https://Practice.example/",
        ),
    ]);
    let from = |origin, method, path| server.request(method, path).header("origin", origin);
    let responses = [
        (
            from(SITE, Method::OPTIONS, "/21609").header("access-control-request-method", "POST"),
            200,
        ),
        (from(SITE, Method::POST, "/21609"), 401),
        (from(SITE, Method::POST, "/none").bearer_auth("t"), 404),
        (
            from(SITE, Method::POST, "/21609")
                .bearer_auth("t")
                .body("x".repeat(17)),
            413,
        ),
    ];
    for (request, status) in responses {
        let response = request.send().unwrap();
        assert_eq!(
            (
                response.status().as_u16(),
                response.headers()["access-control-allow-origin"]
                    .to_str()
                    .unwrap()
            ),
            (status, SITE)
        );
        assert!(response.headers().contains_key("x-request-id"));
    }
    let stranger = from("https://other.example", Method::GET, "/healthz")
        .send()
        .unwrap();
    assert!(
        !stranger
            .headers()
            .contains_key("access-control-allow-origin")
    );
}
