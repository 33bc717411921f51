//! Tests that a puzzle which has only its core gets all the routes.

use serde_json::{Value, json};

use super::TestServer;

#[test]
fn it_is_solved_described_and_exported() {
    let server = TestServer::start(&[]);
    let answer: Value = server
        .post("/pond?trace", "[[0,4,7],[0,0,2]]")
        .json()
        .unwrap();
    assert_eq!(
        answer["trace"]["rounds"],
        json!([{"round": 1, "points": 6, "score": 6}])
    );
    assert!(
        server
            .get("/openapi.yaml")
            .text()
            .unwrap()
            .contains("/pond/submit")
    );
    assert!(
        server
            .get("/pond")
            .text()
            .unwrap()
            .contains("At least three cells are water.")
    );
    for format in ["flat", "oj", "kattis", "domjudge", "hydro"] {
        assert_eq!(
            server
                .get(&format!("/pond/export?format={format}"))
                .status(),
            200
        );
    }
}

#[test]
fn a_grid_that_breaks_its_rule_and_a_missing_piece_are_named() {
    let server = TestServer::start(&[]);
    for (response, status, detail) in [
        (
            server.post("/pond?trace", "[[1,2],[0,3]]"),
            422,
            "three cells are water",
        ),
        (
            server.get("/pond/generate?rows=1"),
            422,
            "three cells are water",
        ),
        (server.post("/pond/diff", "{}"), 404, "has no boards"),
    ] {
        assert_eq!(response.status(), status);
        assert!(response.text().unwrap().contains(detail));
    }
}
