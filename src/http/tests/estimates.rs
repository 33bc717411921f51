//! Tests that no request takes more memory than its plan stated.
//!
//! In these tests `job::memory_audit` measures every request, and one that takes too much gets a
//! 500. So each test sends the worst requests that we know of one kind, and checks their statuses.

use serde_json::{Value, json};

use super::TestServer;
use crate::grid::{Grid, Size};
use crate::input::Input;
use crate::puzzles::test_support::fast_score;
use crate::puzzles::{PUZZLES, Puzzle};
use crate::work::MIB;

fn start() -> TestServer {
    TestServer::start(&["--work-timeout", "600", "--memory-budget", "1GiB"])
}

impl TestServer {
    #[track_caller]
    fn assert_gets(&self, path: &str) {
        assert_eq!(self.get(path).status(), 200, "{path}");
    }

    #[track_caller]
    fn assert_posts(&self, path: &str, body: impl ToString) {
        assert_eq!(self.post(path, body.to_string()).status(), 200, "{path}");
    }
}

/// The puzzle's largest square, up to a side of 301, and its longest thin grids.
fn extreme_sizes(puzzle: &Puzzle) -> impl Iterator<Item = Size> {
    let side = *puzzle.format.service.side.end();
    let sizes = [
        Size::square(side.min(301)),
        Size::new(side, 1),
        Size::new(2, side),
    ];
    let is_valid = |size: &Size| puzzle.format.check_size(*size).is_ok();
    sizes.into_iter().filter(is_valid)
}

/// Inputs with very many small groups, in the two values that take the most digits.
fn fragmented_inputs(puzzle: &Puzzle, size: Size) -> [Input; 3] {
    let values = &puzzle.format.service.values;
    let highest = *values.end();
    let second_highest = (highest - 1).max(*values.start());
    let figures: [fn(usize, usize) -> bool; 3] = [
        |row, col| (row + col) % 2 == 0,
        |row, col| (row / 2 + col) % 2 == 0,
        |row, col| col % 2 == 0 && (row + col / 2) % 3 > 0,
    ];
    figures.map(|is_in_figure| {
        let cell = |row, col| match is_in_figure(row, col) {
            true => highest,
            false => second_highest,
        };
        puzzle
            .format
            .input(Grid::from_fn(size.rows, size.cols, cell))
    })
}

fn random_input(puzzle: &Puzzle, seed: u64, size: Size) -> Input {
    puzzle.generate(&puzzle.patterns[0], seed, size)
}

#[test]
fn work_that_takes_more_than_it_stated_is_noticed() {
    assert_eq!(start().get("/greedy").status(), 500);
}

#[test]
fn scores_traces_and_generated_inputs_stay_within_their_estimates() {
    let server = start();
    for puzzle in PUZZLES {
        let id = puzzle.id;
        for size @ Size { rows, cols } in extreme_sizes(puzzle) {
            let mut inputs = Vec::from(fragmented_inputs(puzzle, size));
            // A drawing's size depends on the number of rounds, which these inputs make large.
            for input in &inputs {
                let path = format!("/{id}?trace&echo&format=text&lang=ko");
                server.assert_posts(&path, input.to_text());
            }
            for pattern in puzzle.patterns {
                let query = format!("pattern={}&rows={rows}&cols={cols}", pattern.id);
                server.assert_gets(&format!("/{id}/generate?{query}"));
                inputs.push(puzzle.generate(pattern, 0, size));
            }
            for input in inputs {
                for query in ["", "?echo", "?trace"] {
                    server.assert_posts(&format!("/{id}{query}"), input.to_text());
                }
            }
        }
    }
}

#[test]
fn suites_exports_and_batches_stay_within_their_estimates() {
    let server = start();
    for puzzle in PUZZLES {
        let id = puzzle.id;
        let largest_case = format!("/cases/{}", puzzle.suite.last().unwrap().id);
        for subpath in [
            "?lang=ko",
            "/cases?lang=ko",
            &largest_case,
            "/export",
            "/export?format=kattis",
            "/export?format=hydro",
        ] {
            server.assert_gets(&format!("/{id}{subpath}"));
        }

        let whole_suite = puzzle.suite.iter();
        let whole_suite = whole_suite.map(|case| json!({"case": case.id, "output": 1}));
        let with_warning = json!({"input": format!("title\n{}", puzzle.example), "output": 1});
        let grid = random_input(puzzle, 0, Size::square(19)).grid;
        let with_long_output = json!({"grid": grid, "output": "1".repeat(1000)});
        let smallest = json!({"grid": [[1]], "output": "01"});
        for cases in [
            whole_suite.collect(),
            vec![with_warning; 1000],
            vec![with_long_output; 1000],
            vec![smallest; 1000],
        ] {
            server.assert_posts(&format!("/{id}/judge?lang=ko"), json!({"cases": cases}));
        }
    }
}

#[test]
fn diffs_stay_within_their_estimates() {
    let server = start();
    for puzzle in PUZZLES {
        let path = format!("/{}/diff", puzzle.id);
        for size in extreme_sizes(puzzle) {
            let input = random_input(puzzle, 0, size).to_text();
            let log = random_input(puzzle, 1, size).to_text().repeat(9);
            server.assert_posts(&path, json!({"input": input, "log": log}));
        }
        let many_boards = "1\n".repeat(140_000);
        let many_words = (0..70_000).map(|word| format!("1\n\nw{word:x}\n"));
        for log in [many_boards, many_words.collect()] {
            server.assert_posts(&path, json!({"grid": [[1]], "log": log}));
        }
    }
}

#[test]
fn tests_stay_within_their_estimates_and_replies_under_8_mib() {
    let server = start();
    for puzzle in PUZZLES {
        let path = format!("/{}/test", puzzle.id);
        let largest = Size::square(*puzzle.format.contest.side.end());
        // Only the largest inputs fail, so that those are what is shrunk and probed.
        let run = |offer: &Value| {
            let grid = puzzle.built_in(offer["input"].as_str().unwrap()).grid;
            let output = fast_score(puzzle, &grid) + u64::from(grid.size() == largest);
            json!({"id": offer["id"], "output": output})
        };
        let own_case = |seed| json!({"input": random_input(puzzle, seed, largest).to_text()});
        let mut request = json!({"cases": [own_case(0), own_case(1)]});
        loop {
            let response = server.post(&path, request.to_string());
            assert_eq!(response.status(), 200, "{path}");
            let body = response.bytes().unwrap();
            assert!(body.len() < 8 * MIB, "{} bytes", body.len());
            let reply: Value = serde_json::from_slice(&body).unwrap();
            if reply["stage"] == "done" {
                break;
            }
            let runs: Vec<Value> = reply["next"].as_array().unwrap().iter().map(run).collect();
            request = json!({"state": reply["state"], "runs": runs});
        }
    }
}

#[test]
fn parsing_stays_within_its_estimate_whatever_the_body() {
    /// One past a power of two, which is the worst length for a buffer that doubles.
    const LENGTH: usize = MIB + 1;
    /// A byte of CP949 text, which is not valid UTF-8.
    const NOT_UTF8: u8 = 0xb0;
    // The escape at the end keeps the JSON reader from borrowing the string.
    let in_a_string = |field: &str, text: &[u8]| {
        [format!("{{\"{field}\": \"").as_bytes(), text, b"\\n\"}"].concat()
    };
    let korean = format!("\u{feff}{}", "가".repeat(LENGTH));
    let bodies = [
        in_a_string("input", &vec![b'x'; LENGTH]),
        in_a_string("input", "1\\n".repeat(LENGTH / 2).as_bytes()),
        in_a_string("input", &vec![NOT_UTF8; LENGTH]),
        in_a_string("input", &b"\xb0\xb0\xb0\xb0\\n".repeat(LENGTH / 4)),
        in_a_string("state", &vec![b'A'; LENGTH]),
        in_a_string("log", &vec![NOT_UTF8; LENGTH]),
        format!("{{\"{}\\n\": 1}}", "k".repeat(LENGTH)).into(),
        format!("[[{}]]", "1,".repeat(LENGTH) + "1").into(),
        format!("3 3\n{}", "1 ".repeat(LENGTH)).into(),
        format!("3200 3200\n{}", "1".repeat(3200)).into(),
        korean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];

    let server = start();
    for puzzle in PUZZLES {
        for route in ["", "/judge", "/diff", "/test"] {
            let path = format!("/{}{route}", puzzle.id);
            for body in &bodies {
                let status = server.post(&path, body.clone()).status();
                let start = body[..20].escape_ascii();
                assert!(status.is_client_error(), "{status} for {path} {start}");
            }
        }
    }
}
