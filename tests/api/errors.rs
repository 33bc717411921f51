use reqwest::Method;
use serde_json::json;

use crate::server::{Server, checkerboard, problem};

#[test]
fn bad_text_names_its_line_and_cause() {
    let server = Server::start();
    let cases = [
        (
            "/16932",
            "3 2\n1 0\n\n1\n0 0\n",
            "row-length",
            4,
            "row 2 has 1 number; expected 2",
        ),
        (
            "/16932",
            "2 2\n1 0 1\n0 0\n",
            "row-length",
            2,
            "row 1 has 3 numbers; expected 2",
        ),
        (
            "/16932",
            "2 2\r\n101\r\n00\r\n",
            "row-length",
            2,
            "row 1 has 3 numbers; expected 2",
        ),
        (
            "/16932",
            "3 2\n1 0\n0 0\n",
            "row-count",
            3,
            "ends after 2 rows; the header says 3",
        ),
        (
            "/16932",
            "2 2\n1 0\n0 0\n0 1\n",
            "row-count",
            4,
            "numbers after the grid",
        ),
        (
            "/16932",
            "2 2\n10\n00\n10\n",
            "row-count",
            4,
            "numbers after the grid",
        ),
        (
            "/16932",
            "2 1\n1\n0\n1\n",
            "row-count",
            4,
            "numbers after the grid",
        ),
        (
            "/16932",
            "2 2\n1 0\n0 0\n2\n2\n",
            "row-count",
            5,
            "numbers after the grid",
        ),
        (
            "/16932",
            "2 2\n1 0\n0 0\n2\n\n1 2\n1 0\n",
            "row-count",
            6,
            "a second input",
        ),
        (
            "/harmony",
            "1\n5\ncase 2\n1\n6\n",
            "row-count",
            4,
            "a second input",
        ),
        (
            "/16932",
            "a = [[1,0]]\nb = [[0,1]]\n",
            "row-count",
            2,
            "a second input",
        ),
        (
            "/16932",
            "2\n1 2\n1 0\n1 2\n0 1\n",
            "bad-header",
            1,
            "counts the inputs",
        ),
        (
            "/16932",
            "# 2 2\n# 1 0\n# 1\n",
            "row-length",
            3,
            "row 2 has 1 number",
        ),
        ("/16932", "2 2\n1 0\n# 1 1\n", "not-an-integer", 3, "\"#\""),
        (
            "/16932",
            "\nint[][] a = {{1, 0}, {1}};",
            "row-length",
            2,
            "row 2 has 1 number",
        ),
        (
            "/16932",
            "2 2\n1 0\n0 01\n",
            "cell-out-of-range",
            3,
            "\"01\"",
        ),
        (
            "/16932",
            "1 0 1\n0 0 1\n",
            "bad-header",
            1,
            "expected the header \"N M\"",
        ),
        ("/16932", "1 0\n0 1\n", "bad-header", 1, "M is \"0\""),
        ("/16932", "2 21 00 1", "row-count", 1, "--data-binary"),
        (
            "/16932",
            "9999 9999\n1\n",
            "outside-service-limits",
            1,
            "10240000 cells",
        ),
        (
            "/16932",
            "18446744073709551618 2\n1 0\n0 1\n",
            "outside-service-limits",
            1,
            "10000 rows",
        ),
        (
            "/16932",
            "2\0 \x002\0\n\0",
            "bad-header",
            1,
            "byte-order mark",
        ),
        (
            "/21609",
            "2 2\n1 x\n1 1\n",
            "not-an-integer",
            2,
            "row 1, column 2 is \"x\"; expected an integer from -1 to 2",
        ),
        (
            "/21609",
            "2 2\n1 1\n1 3\n",
            "cell-out-of-range",
            3,
            "from -1 to 2",
        ),
        (
            "/21609",
            "2 2\n1 1\n1 257\n",
            "cell-out-of-range",
            3,
            "\"257\"",
        ),
        (
            "/21609",
            "1 16\n1\n",
            "outside-service-limits",
            1,
            "from 1 to 15",
        ),
        ("/harmony", "2\n1 1\n1 1\n", "bad-size", 1, "odd"),
        (
            "/harmony",
            "json\n{\"grid\": [[1]]}",
            "bad-header",
            1,
            "If this is JSON",
        ),
        (
            "/harmony",
            "hello\nthere\n",
            "bad-header",
            1,
            "expected the header \"n\"",
        ),
    ];
    for (path, body, code, line, detail) in cases {
        let problem = problem(server.post(path, body), 422, code);
        assert_eq!(problem["line"], line, "{body:?}");
        assert!(
            problem["detail"].as_str().unwrap().contains(detail),
            "{problem}"
        );
    }
}

#[test]
fn bad_json_points_at_the_value() {
    let server = Server::start();
    let cases = [
        (
            "/16932",
            r#"{"grid": [[1,0],[1]]}"#,
            "row-length",
            "/grid/1",
        ),
        ("/16932", "[[1,0],[1,0,1]]", "row-length", "/1"),
        (
            "/16932",
            r#"{"grid": [[1,2]]}"#,
            "cell-out-of-range",
            "/grid/0/1",
        ),
        (
            "/16932",
            r#"{"grid": [[1,256]]}"#,
            "cell-out-of-range",
            "/grid/0/1",
        ),
        (
            "/16932",
            r#"{"grid": [[1,1e400]]}"#,
            "cell-out-of-range",
            "/grid/0/1",
        ),
        (
            "/16932",
            r#"{"grid": [[1,1.00000000000000000001]]}"#,
            "not-an-integer",
            "/grid/0/1",
        ),
        (
            "/16932",
            r#"{"grid": [["1",true]]}"#,
            "not-an-integer",
            "/grid/0/0",
        ),
        ("/16932", r#"{"grid": [1,0]}"#, "invalid-field", "/grid/0"),
        ("/16932", r#"{"grid": []}"#, "bad-size", "/grid"),
        ("/16932", r#"{"grid": [[]]}"#, "bad-size", "/grid"),
        ("/16932", r#"{"trace": true}"#, "missing-field", ""),
        (
            "/16932",
            r#"{"grid": [[1]], "a/b": 1}"#,
            "unknown-field",
            "/a~1b",
        ),
        (
            "/16932",
            r#"{"grid": [[1]], "grid": [[0]]}"#,
            "conflicting-fields",
            "/grid",
        ),
        (
            "/16932",
            r#"{"grid": [[1]], "input": "1 1 1"}"#,
            "conflicting-fields",
            "/input",
        ),
        (
            "/16932",
            r#"{"grid": [[1]], "m": 2}"#,
            "conflicting-fields",
            "/m",
        ),
        (
            "/16932",
            r#"{"grid": [[1]], "trace": "yes"}"#,
            "invalid-field",
            "/trace",
        ),
        (
            "/16932",
            r#"{"grid": [[1]], "from_round": 0}"#,
            "invalid-field",
            "/from_round",
        ),
        (
            "/16932",
            r#"{"input": "2 2\n1 0\n1"}"#,
            "row-length",
            "/input",
        ),
        (
            "/21609",
            r#"{"grid": [[1,1],[3,1]], "m": 2}"#,
            "cell-out-of-range",
            "/grid/1/0",
        ),
        ("/21609", r#"{"grid": [[1,1]]}"#, "bad-size", "/grid"),
        (
            "/harmony",
            r#"{"grid": [[0]]}"#,
            "cell-out-of-range",
            "/grid/0/0",
        ),
    ];
    for (path, body, code, pointer) in cases {
        assert_eq!(
            problem(server.post(path, body), 422, code)["pointer"],
            pointer,
            "{body}"
        );
    }
}

#[test]
fn a_grid_past_the_service_limits_is_refused_where_it_passes_them() {
    let server = Server::start();
    for (grid, pointer) in [
        (checkerboard(1, 10_005), "/0/10000"),
        (checkerboard(10_005, 1), "/10000"),
    ] {
        assert_eq!(
            problem(
                server.post("/16932", grid.to_string()),
                422,
                "outside-service-limits"
            )["pointer"],
            pointer
        );
    }
}

#[test]
fn unreadable_requests_are_400() {
    let server = Server::start();
    problem(server.post("/21609", ""), 400, "empty-body");
    problem(server.post("/21609", "\u{feff} \n"), 400, "empty-body");
    problem(
        server.post("/21609", "{'grid': [[1]]}"),
        400,
        "malformed-json",
    );
    problem(server.post("/21609", "[[1]] x"), 400, "malformed-json");
    problem(
        server.post("/21609", "[".repeat(200_000)),
        400,
        "malformed-json",
    );
    for query in [
        "trace=maybe",
        "from_round=0",
        "tarce=true",
        "lang=fr",
        "trace=1&trace=0",
    ] {
        problem(
            server.post(&format!("/21609?{query}"), "[[1]]"),
            400,
            "bad-query",
        );
    }
}

#[test]
fn unknown_routes_and_methods_use_the_same_format() {
    let server = Server::start();
    problem(server.post("/1000", "[[1]]"), 404, "not-found");
    problem(server.get("/21609/cases/none"), 404, "not-found");
    problem(server.get("/21609/cases/%ff"), 404, "not-found");
    let response = server.request(Method::DELETE, "/21609").send().unwrap();
    assert!(
        response.headers()["allow"]
            .to_str()
            .unwrap()
            .contains("POST")
    );
    problem(response, 405, "method-not-allowed");
}

#[test]
fn an_error_never_echoes_much_of_the_request() {
    let server = Server::start();
    let long = "x".repeat(100_000);
    for body in [
        json!({"grid": long}).to_string(),
        json!({&long: 1}).to_string(),
        format!("1 1\n{long}"),
    ] {
        assert!(server.post("/16932", body).text().unwrap().len() < 500);
    }
}
