//! Tests of the errors that a bad request gets.
//!
//! An error must have the right status and code, and must show where the fault is: by a line
//! number in a text input, and by a JSON pointer in a JSON input. The tables of bad inputs,
//! [`BAD_TEXTS`] and [`BAD_JSON`], are at the end of this file.

use reqwest::Method;
use serde_json::json;

use crate::server::{Server, assert_refused_at, checkerboard, header, problem, string};

#[test]
fn bad_text_names_its_line_and_cause() {
    let server = Server::start();
    for case in BAD_TEXTS {
        let refusal = problem(server.post(case.path, case.body), 422, case.code);
        assert_eq!(refusal["line"], case.line, "{:?}", case.body);
        assert!(string(&refusal["detail"]).contains(case.cause), "{refusal}");
    }
}

#[test]
fn bad_json_points_at_the_value() {
    let server = Server::start();
    for case in BAD_JSON {
        assert_refused_at(&server, case.path, case.body, case.code, case.pointer);
    }
}

#[test]
fn a_grid_past_the_service_limits_is_refused_where_it_passes_them() {
    let server = Server::start();
    let code = "outside-service-limits";
    let too_wide = checkerboard(1, 10_005).to_string();
    assert_refused_at(&server, "/16932", &too_wide, code, "/0/10000");
    let too_tall = checkerboard(10_005, 1).to_string();
    assert_refused_at(&server, "/16932", &too_tall, code, "/10000");
}

#[test]
fn an_unreadable_body_is_400() {
    let server = Server::start();
    let assert_refused = |body: &str, code| {
        problem(server.post("/21609", body.to_owned()), 400, code);
    };
    assert_refused("", "empty-body");
    assert_refused("\u{feff} \n", "empty-body");
    assert_refused("{'grid': [[1]]}", "malformed-json");
    assert_refused("[[1]] x", "malformed-json");
    assert_refused(&"[".repeat(200_000), "malformed-json");
}

#[test]
fn an_unreadable_query_is_400() {
    let server = Server::start();
    for query in [
        "trace=maybe",
        "from_round=0",
        "tarce=true",
        "lang=fr",
        "trace=1&trace=0",
    ] {
        let response = server.post(&format!("/21609?{query}"), "[[1]]");
        problem(response, 400, "bad-query");
    }
}

#[test]
fn unknown_routes_and_methods_use_the_same_format() {
    let server = Server::start();
    problem(server.post("/1000", "[[1]]"), 404, "not-found");
    problem(server.get("/21609/cases/none"), 404, "not-found");
    problem(server.get("/21609/cases/%ff"), 404, "not-found");

    let response = server.request(Method::DELETE, "/21609").send().unwrap();
    assert!(header(&response, "allow").contains("POST"));
    problem(response, 405, "method-not-allowed");
}

#[test]
fn an_error_never_echoes_much_of_the_request() {
    const MAX_ERROR_BYTES: usize = 500;
    let server = Server::start();
    let long = "x".repeat(100_000);
    let long_value = json!({"grid": long}).to_string();
    let long_key = json!({&long: 1}).to_string();
    let long_cell = format!("1 1\n{long}");
    for body in [long_value, long_key, long_cell] {
        let error = server.post("/16932", body).text().unwrap();
        assert!(error.len() < MAX_ERROR_BYTES);
    }
}

/// A text input with a fault, and the 422 error that it must get.
struct BadText {
    path: &'static str,
    body: &'static str,
    code: &'static str,
    /// The line of the body that the error must name, counted from 1.
    line: u64,
    /// Words that the error's `detail` must contain.
    cause: &'static str,
}

const BAD_TEXTS: &[BadText] = &[
    BadText {
        path: "/16932",
        body: "3 2\n1 0\n\n1\n0 0\n",
        code: "row-length",
        line: 4,
        cause: "row 2 has 1 number; expected 2",
    },
    BadText {
        path: "/16932",
        body: "2 2\n1 0 1\n0 0\n",
        code: "row-length",
        line: 2,
        cause: "row 1 has 3 numbers; expected 2",
    },
    BadText {
        path: "/16932",
        body: "2 2\r\n101\r\n00\r\n",
        code: "row-length",
        line: 2,
        cause: "row 1 has 3 numbers; expected 2",
    },
    BadText {
        path: "/16932",
        body: "3 2\n1 0\n0 0\n",
        code: "row-count",
        line: 3,
        cause: "ends after 2 rows; the header says 3",
    },
    BadText {
        path: "/16932",
        body: "2 2\n1 0\n0 0\n0 1\n",
        code: "row-count",
        line: 4,
        cause: "numbers after the grid",
    },
    BadText {
        path: "/16932",
        body: "2 2\n10\n00\n10\n",
        code: "row-count",
        line: 4,
        cause: "numbers after the grid",
    },
    BadText {
        path: "/16932",
        body: "2 1\n1\n0\n1\n",
        code: "row-count",
        line: 4,
        cause: "numbers after the grid",
    },
    BadText {
        path: "/16932",
        body: "2 2\n1 0\n0 0\n2\n2\n",
        code: "row-count",
        line: 5,
        cause: "numbers after the grid",
    },
    BadText {
        path: "/16932",
        body: "2 2\n1 0\n0 0\n2\n\n1 2\n1 0\n",
        code: "row-count",
        line: 6,
        cause: "a second input",
    },
    BadText {
        path: "/harmony",
        body: "1\n5\ncase 2\n1\n6\n",
        code: "row-count",
        line: 4,
        cause: "a second input",
    },
    BadText {
        path: "/16932",
        body: "a = [[1,0]]\nb = [[0,1]]\n",
        code: "row-count",
        line: 2,
        cause: "a second input",
    },
    BadText {
        path: "/16932",
        body: "2\n1 2\n1 0\n1 2\n0 1\n",
        code: "bad-header",
        line: 1,
        cause: "counts the inputs",
    },
    BadText {
        path: "/16932",
        body: "# 2 2\n# 1 0\n# 1\n",
        code: "row-length",
        line: 3,
        cause: "row 2 has 1 number",
    },
    BadText {
        path: "/16932",
        body: "2 2\n1 0\n# 1 1\n",
        code: "not-an-integer",
        line: 3,
        cause: "\"#\"",
    },
    BadText {
        path: "/16932",
        body: "\nint[][] a = {{1, 0}, {1}};",
        code: "row-length",
        line: 2,
        cause: "row 2 has 1 number",
    },
    BadText {
        path: "/16932",
        body: "2 2\n1 0\n0 01\n",
        code: "cell-out-of-range",
        line: 3,
        cause: "\"01\"",
    },
    BadText {
        path: "/16932",
        body: "1 0 1\n0 0 1\n",
        code: "bad-header",
        line: 1,
        cause: "expected the header \"N M\"",
    },
    BadText {
        path: "/16932",
        body: "1 0\n0 1\n",
        code: "bad-header",
        line: 1,
        cause: "M is \"0\"",
    },
    BadText {
        path: "/16932",
        body: "2 21 00 1",
        code: "row-count",
        line: 1,
        cause: "--data-binary",
    },
    BadText {
        path: "/16932",
        body: "9999 9999\n1\n",
        code: "outside-service-limits",
        line: 1,
        cause: "10240000 cells",
    },
    BadText {
        path: "/16932",
        body: "18446744073709551618 2\n1 0\n0 1\n",
        code: "outside-service-limits",
        line: 1,
        cause: "10000 rows",
    },
    BadText {
        path: "/16932",
        body: "2\0 \x002\0\n\0",
        code: "bad-header",
        line: 1,
        cause: "byte-order mark",
    },
    BadText {
        path: "/21609",
        body: "2 2\n1 x\n1 1\n",
        code: "not-an-integer",
        line: 2,
        cause: "row 1, column 2 is \"x\"; expected an integer from -1 to 2",
    },
    BadText {
        path: "/21609",
        body: "2 2\n1 1\n1 3\n",
        code: "cell-out-of-range",
        line: 3,
        cause: "from -1 to 2",
    },
    BadText {
        path: "/21609",
        body: "2 2\n1 1\n1 257\n",
        code: "cell-out-of-range",
        line: 3,
        cause: "\"257\"",
    },
    BadText {
        path: "/21609",
        body: "1 16\n1\n",
        code: "outside-service-limits",
        line: 1,
        cause: "from 1 to 15",
    },
    BadText {
        path: "/harmony",
        body: "2\n1 1\n1 1\n",
        code: "bad-size",
        line: 1,
        cause: "odd",
    },
    BadText {
        path: "/harmony",
        body: "json\n{\"grid\": [[1]]}",
        code: "bad-header",
        line: 1,
        cause: "If this is JSON",
    },
    BadText {
        path: "/harmony",
        body: "hello\nthere\n",
        code: "bad-header",
        line: 1,
        cause: "expected the header \"n\"",
    },
];

/// A JSON input with a fault, and the 422 error that it must get.
struct BadJson {
    path: &'static str,
    body: &'static str,
    code: &'static str,
    /// The JSON pointer to the faulty value. The empty pointer means the whole body.
    pointer: &'static str,
}

const BAD_JSON: &[BadJson] = &[
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1,0],[1]]}"#,
        code: "row-length",
        pointer: "/grid/1",
    },
    BadJson {
        path: "/16932",
        body: "[[1,0],[1,0,1]]",
        code: "row-length",
        pointer: "/1",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1,2]]}"#,
        code: "cell-out-of-range",
        pointer: "/grid/0/1",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1,256]]}"#,
        code: "cell-out-of-range",
        pointer: "/grid/0/1",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1,1e400]]}"#,
        code: "cell-out-of-range",
        pointer: "/grid/0/1",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1,1.00000000000000000001]]}"#,
        code: "not-an-integer",
        pointer: "/grid/0/1",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [["1",true]]}"#,
        code: "not-an-integer",
        pointer: "/grid/0/0",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [1,0]}"#,
        code: "invalid-field",
        pointer: "/grid/0",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": []}"#,
        code: "bad-size",
        pointer: "/grid",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[]]}"#,
        code: "bad-size",
        pointer: "/grid",
    },
    BadJson {
        path: "/16932",
        body: r#"{"trace": true}"#,
        code: "missing-field",
        pointer: "",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1]], "a/b": 1}"#,
        code: "unknown-field",
        pointer: "/a~1b",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1]], "grid": [[0]]}"#,
        code: "conflicting-fields",
        pointer: "/grid",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1]], "input": "1 1 1"}"#,
        code: "conflicting-fields",
        pointer: "/input",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1]], "m": 2}"#,
        code: "conflicting-fields",
        pointer: "/m",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1]], "trace": "yes"}"#,
        code: "invalid-field",
        pointer: "/trace",
    },
    BadJson {
        path: "/16932",
        body: r#"{"grid": [[1]], "from_round": 0}"#,
        code: "invalid-field",
        pointer: "/from_round",
    },
    BadJson {
        path: "/16932",
        body: r#"{"input": "2 2\n1 0\n1"}"#,
        code: "row-length",
        pointer: "/input",
    },
    BadJson {
        path: "/21609",
        body: r#"{"grid": [[1,1],[3,1]], "m": 2}"#,
        code: "cell-out-of-range",
        pointer: "/grid/1/0",
    },
    BadJson {
        path: "/21609",
        body: r#"{"grid": [[1,1]]}"#,
        code: "bad-size",
        pointer: "/grid",
    },
    BadJson {
        path: "/harmony",
        body: r#"{"grid": [[0]]}"#,
        code: "cell-out-of-range",
        pointer: "/grid/0/0",
    },
];

#[test]
fn a_body_that_a_shell_or_curl_has_changed_gets_the_remedy() {
    let server = Server::start();
    let multipart =
        "--x\r\nContent-Disposition: form-data; name=\"f\"\r\n\r\n{\"grid\": [[1,0]]}\r\n--x--\r\n";
    for (body, remedy) in [
        ("'{grid:[[1,0],[0,1]]}'", "cmd.exe"),
        (r#""{\"grid\": [[1,0],[0,1]]}""#, "encoded twice"),
        (multipart, "--data-binary"),
        ("grid=%5B%5B1%2C0%5D%5D", "is a form"),
    ] {
        let reply = server.post("/16932", body).text().unwrap();
        assert!(reply.contains(remedy), "{reply}");
    }
    let with_slash = problem(server.post("/16932/", "[[1]]"), 404, "not-found");
    assert!(with_slash["detail"].to_string().contains("slash"));
}
