use serde_json::{Value, json};

use crate::server::{Server, checkerboard, ok, problem};

const SAMPLE: &str = "5 3\n2 2 -1 3 1\n3 3 2 0 -1\n0 0 0 1 2\n-1 3 1 3 2\n0 3 2 2 1\n";

#[test]
fn the_readme_call_gives_its_exact_answer() {
    let response = Server::start()
        .post(
            "/21609",
            r#"{"grid":[[2,2,-1,3,1],[3,3,2,0,-1],[0,0,0,1,2],[-1,3,1,3,2],[0,3,2,2,1]]}"#,
        )
        .text()
        .unwrap();
    assert_eq!(response, r#"{"score":77,"warnings":[]}"#);
}

#[test]
fn traces_are_whole_and_exact() {
    let server = Server::start();
    let recorded = [
        ("/21609", include_str!("../data/21609.json")),
        ("/harmony", include_str!("../data/harmony.json")),
        ("/16932", include_str!("../data/16932.json")),
    ];
    for (path, exchange) in recorded {
        let exchange: Value = serde_json::from_str(exchange).unwrap();
        assert_eq!(
            server
                .post(path, exchange["request"].to_string())
                .text()
                .unwrap(),
            exchange["response"].to_string()
        );
    }
}

#[test]
fn text_as_people_save_it_gives_the_clean_score() {
    let server = Server::start();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<u8>>()
    };
    let forms: [(&str, Vec<u8>); 16] = [
        ("clean", SAMPLE.into()),
        ("CRLF", SAMPLE.replace('\n', "\r\n").into()),
        ("CR", SAMPLE.replace('\n', "\r").into()),
        ("no final newline", SAMPLE.trim_end().into()),
        ("byte-order mark", format!("\u{feff}{SAMPLE}").into()),
        ("UTF-16LE", utf16(SAMPLE, u16::to_le_bytes)),
        ("UTF-16BE", utf16(SAMPLE, u16::to_be_bytes)),
        (
            "blank lines",
            format!("\n \n{}", SAMPLE.replace('\n', "\n\n")).into(),
        ),
        (
            "padding",
            SAMPLE.replace(' ', "   ").replace('\n', " \n\t").into(),
        ),
        ("tabs", SAMPLE.replace(' ', "\t").into()),
        ("no-break spaces", SAMPLE.replace(' ', "\u{a0}").into()),
        ("commas", SAMPLE.replace(' ', ", ").into()),
        ("semicolons", SAMPLE.replace(' ', ";").into()),
        (
            "quoted CSV",
            format!(
                "\"{}\"",
                SAMPLE.trim().replace(' ', "\",\"").replace('\n', "\"\n\"")
            )
            .into(),
        ),
        ("typeset minus", SAMPLE.replace('-', "\u{2212}").into()),
        ("one line", SAMPLE.replace('\n', " ").into()),
    ];
    for (name, body) in forms {
        assert_eq!(
            ok(server.post("/21609", body)),
            json!({"score": 77, "warnings": []}),
            "{name}"
        );
    }
    assert_eq!(ok(server.post("/16932", "3 3\n011\n001\n010"))["score"], 5);
    assert_eq!(
        ok(server.post("/16932", utf16("[[1,0],[0,1]]", u16::to_le_bytes)))["score"],
        3
    );
}

#[test]
fn lines_of_words_around_the_grid_are_skipped_with_a_warning() {
    let server = Server::start();
    let cp949_title = [b"\xbf\xb9\xc1\xa6 1\n", SAMPLE.as_bytes()].concat();
    for body in [
        format!("예제 입력 1\n{SAMPLE}").into(),
        format!("{SAMPLE}정답 : 77").into(),
        format!("```\n{SAMPLE}```").into(),
        cp949_title,
    ] {
        let answer = ok(server.post("/21609", body));
        assert_eq!(
            (&answer["score"], &answer["warnings"][0]["code"]),
            (&json!(77), &json!("skipped-lines"))
        );
    }
}

#[test]
fn an_answer_under_the_grid_is_skipped_with_a_warning() {
    let server = Server::start();
    for below in [
        "77",
        "\n=> 77\n",
        "-> 77",
        "예제 출력\n77\n",
        "// 77",
        "(77)\nchecked twice",
    ] {
        let answer = ok(server.post("/21609", format!("{SAMPLE}{below}")));
        assert_eq!(
            (&answer["score"], &answer["warnings"][0]["code"]),
            (&json!(77), &json!("skipped-lines"))
        );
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
    for body in bodies {
        let answer: serde_json::Value = server.post("/16932?echo", body).json().unwrap();
        assert_eq!(answer["input"], "2 3\n1 0 1\n0 1 0\n", "{body} {answer}");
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
    let body = json!({"grid": checkerboard(1000, 1000)});
    for text in [body.to_string().replace(',', ", "), format!("{body:#}")] {
        assert_eq!(
            ok(server.post("/16932", text)),
            json!({"score": 5, "warnings": []})
        );
    }
}

#[test]
fn between_the_limits_there_is_a_warning_or_with_strict_a_refusal() {
    let server = Server::start();
    let grids = [
        ("/16932", "[[0,0],[0,0]]", 1),
        ("/16932", "[[1,1],[1,1]]", 4),
        ("/16932", "[[1,0,1]]", 3),
        ("/harmony", "[[7]]", 0),
        ("/harmony", "3 11 1 1 1 1 1 1 1 1", 792),
        ("/21609", "1 6\n1", 0),
    ];
    for (path, body, score) in grids {
        let answer = ok(server.post(path, body));
        assert_eq!(
            (&answer["score"], &answer["warnings"][0]["code"]),
            (&json!(score), &json!("outside-contest-limits")),
            "{body}"
        );
        problem(
            server.post(&format!("{path}?strict=true"), body),
            422,
            "outside-contest-limits",
        );
    }
}

#[test]
fn the_body_wins_over_the_query() {
    let server = Server::start();
    let rounds = |answer: Value| answer["trace"]["rounds"].as_array().map(Vec::len);
    assert_eq!(
        rounds(ok(server.post("/21609?trace=true&from_round=2", SAMPLE))),
        Some(2)
    );
    assert_eq!(
        rounds(server.post_json(
            "/21609?trace=true&from_round=2",
            json!({"input": SAMPLE, "from_round": 9})
        )),
        Some(0)
    );
    assert_eq!(
        rounds(server.post_json(
            "/21609?trace=true",
            json!({"input": SAMPLE, "trace": false})
        )),
        None
    );
}

#[test]
fn a_trace_past_16_mib_comes_in_pages() {
    #[derive(serde::Deserialize)]
    struct Page {
        total_rounds: u64,
        next_round: Option<u64>,
        rounds: Vec<Box<serde_json::value::RawValue>>,
    }
    #[derive(serde::Deserialize)]
    struct Answer {
        trace: Page,
    }

    let server = Server::start();
    let input = server.get_json("/21609/generate?rows=64")["input"]
        .as_str()
        .unwrap()
        .to_owned();
    let page = |from_round: u64| {
        server
            .post(
                &format!("/21609?trace=true&from_round={from_round}"),
                input.clone(),
            )
            .json::<Answer>()
            .unwrap()
            .trace
    };
    let first = page(1);
    let sizes: Vec<usize> = first.rounds.iter().map(|round| round.get().len()).collect();
    assert!(
        sizes.iter().sum::<usize>() > 16 << 20
            && sizes[..sizes.len() - 1].iter().sum::<usize>() <= 16 << 20
    );
    assert_eq!(first.next_round, Some(sizes.len() as u64 + 1));
    let last = page(first.total_rounds);
    assert_eq!((last.rounds.len(), last.next_round), (1, None));
}

#[test]
fn labels_are_left_out_above_a_million_cells() {
    let round =
        Server::start().post_json("/16932?trace=true", checkerboard(1001, 1000))["trace"]["rounds"]
            [0]
        .take();
    assert_eq!(
        (&round["flip"], &round["labels"], &round["sizes"]),
        (&json!([1, 1]), &Value::Null, &Value::Null)
    );
}
