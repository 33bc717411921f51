//! Tests that `POST /{puzzle}` reads an input in the many forms that people save or paste.
//!
//! Each test writes one input in several ways, and checks that the server reads the same input
//! every time. The forms that the server must refuse are in `errors.rs`.

use reqwest::blocking::Body;
use serde_json::{Value, json};

use crate::server::{CHECKERBOARD_SCORE, SAMPLE, SAMPLE_SCORE, Server, checkerboard, ok};

/// Encodes a text as UTF-16 with a byte-order mark. `to_bytes` chooses the byte order.
fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let with_mark = format!("\u{feff}{text}");
    with_mark.encode_utf16().flat_map(to_bytes).collect()
}

/// Checks that the server reads a body as [`SAMPLE`], and gives no warning.
#[track_caller]
fn assert_is_sample(server: &Server, body: impl Into<Body>) {
    let reply = ok(server.post("/21609", body));
    assert_eq!(reply, json!({"score": SAMPLE_SCORE, "warnings": []}));
}

/// Checks that the server reads a body as [`SAMPLE`], and warns that it skipped some lines.
#[track_caller]
fn assert_is_sample_with_skipped_lines(server: &Server, body: impl Into<Body>) {
    let reply = ok(server.post("/21609", body));
    assert_eq!(reply["score"], SAMPLE_SCORE);
    assert_eq!(reply["warnings"][0]["code"], "skipped-lines");
}

#[test]
fn line_breaks_make_no_difference() {
    let server = Server::start();
    assert_is_sample(&server, SAMPLE);
    assert_is_sample(&server, SAMPLE.replace('\n', "\r\n"));
    assert_is_sample(&server, SAMPLE.replace('\n', "\r"));
    assert_is_sample(&server, SAMPLE.replace('\n', " "));
    assert_is_sample(&server, SAMPLE.trim_end());
    assert_is_sample(&server, format!("\n \n{}", SAMPLE.replace('\n', "\n\n")));
}

#[test]
fn encodings_make_no_difference() {
    const BYTE_ORDER_MARK: &str = "\u{feff}";
    const TYPESET_MINUS: &str = "\u{2212}";
    let server = Server::start();
    assert_is_sample(&server, format!("{BYTE_ORDER_MARK}{SAMPLE}"));
    assert_is_sample(&server, utf16(SAMPLE, u16::to_le_bytes));
    assert_is_sample(&server, utf16(SAMPLE, u16::to_be_bytes));
    assert_is_sample(&server, SAMPLE.replace('-', TYPESET_MINUS));

    let json_in_utf16 = utf16("[[1,0],[0,1]]", u16::to_le_bytes);
    assert_eq!(ok(server.post("/16932", json_in_utf16))["score"], 3);
}

#[test]
fn separators_make_no_difference() {
    const NO_BREAK_SPACE: &str = "\u{a0}";
    let server = Server::start();
    assert_is_sample(&server, SAMPLE.replace(' ', "   ").replace('\n', " \n\t"));
    assert_is_sample(&server, SAMPLE.replace(' ', "\t"));
    assert_is_sample(&server, SAMPLE.replace(' ', NO_BREAK_SPACE));
    assert_is_sample(&server, SAMPLE.replace(' ', ", "));
    assert_is_sample(&server, SAMPLE.replace(' ', ";"));

    // A spreadsheet may save a CSV file with quotes around every number.
    let quoted = SAMPLE.trim().replace(' ', "\",\"").replace('\n', "\"\n\"");
    assert_is_sample(&server, format!("\"{quoted}\""));

    let no_separators = "3 3\n011\n001\n010";
    assert_eq!(ok(server.post("/16932", no_separators))["score"], 5);
}

#[test]
fn lines_of_words_around_the_grid_are_skipped_with_a_warning() {
    let server = Server::start();
    assert_is_sample_with_skipped_lines(&server, format!("예제 입력 1\n{SAMPLE}"));
    assert_is_sample_with_skipped_lines(&server, format!("{SAMPLE}정답 : 77"));
    assert_is_sample_with_skipped_lines(&server, format!("```\n{SAMPLE}```"));

    let title_in_cp949 = b"\xbf\xb9\xc1\xa6 1\n";
    assert_is_sample_with_skipped_lines(&server, [title_in_cp949, SAMPLE.as_bytes()].concat());
}

#[test]
fn an_answer_under_the_grid_is_skipped_with_a_warning() {
    let server = Server::start();
    for answer in [
        "77",
        "\n=> 77\n",
        "-> 77",
        "예제 출력\n77\n",
        "// 77",
        "(77)\nchecked twice",
    ] {
        assert_is_sample_with_skipped_lines(&server, format!("{SAMPLE}{answer}"));
    }
}

#[test]
fn an_input_in_a_comment_a_string_or_an_array_literal_is_read() {
    let server = Server::start();
    let bodies = [
        "# 2 3\n# 1 0 1\n# 0 1 0\n",
        "// 입력\n// 2 3\n// 1 0 1\n// 0 1 0\n// => 4\n",
        "/* 2 3\n * 1 0 1\n * 0 1 0 */\n",
        "'''\n2 3\n1 0 1\n0 1 0'''",
        "> 2 3\n> 101\n> 010",
        "# 16932\n2 3\n1 0 1\n0 1 0\n",
        "2 3\n[1, 0, 1]\n[0, 1, 0]\n",
        "const input = `2 3\n1 0 1\n0 1 0`;",
        "const input = [\n  '2 3',\n  '1 0 1',\n  '0 1 0',\n];",
        "int[][] map = new int[][] {\r\n  {1, 0, 1},\r\n  {0, 1, 0}\r\n};",
        "int a[2][3] = {{1,0,1},{0,1,0}};",
        "const board = [\n  [1, 0, 1],\n  [0, 1, 0],\n];",
        "{{1, 0, 1}, {0, 1, 0}}",
        "[[1, 0, 1], [0, 1, 0],];",
        "```json\n[[1,0,1],[0,1,0]]\n```",
    ];
    // With `echo`, the reply has the input as the server has read it.
    for body in bodies {
        let reply: Value = server.post("/16932?echo", body).json().unwrap();
        assert_eq!(reply["input"], "2 3\n1 0 1\n0 1 0\n", "{body} {reply}");
    }
}

#[test]
fn every_json_form_gives_the_score() {
    let server = Server::start();
    let bodies = [
        "[[1,0],[0,1]]",
        r#" {"grid": [[1.0, 0], [0, 1e0]], "n": 2, "m": 2, "trace": null}"#,
        r#"{"input": "2 2\n1 0\n0 1", "N": 2, "M": 2, "strict": true}"#,
        r#"{"gr\u0069d": [[1,0],[0,1]]}"#,
    ];
    for body in bodies {
        assert_eq!(
            ok(server.post("/16932", body)),
            json!({"score": 3, "warnings": []}),
            "{body}"
        );
    }
}

#[test]
fn the_largest_contest_grid_is_accepted_as_python_writes_it() {
    let server = Server::start();
    let request = json!({"grid": checkerboard(1000, 1000)});
    let spaced = request.to_string().replace(',', ", ");
    let indented = format!("{request:#}");
    for body in [spaced, indented] {
        let reply = ok(server.post("/16932", body));
        assert_eq!(reply, json!({"score": CHECKERBOARD_SCORE, "warnings": []}));
    }
}
