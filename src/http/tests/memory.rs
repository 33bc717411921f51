//! Every request that a test of this crate serves is measured against what it stated. One that takes
//! more panics, and so is a 500. The requests below are the worst that we know of each kind.

use serde_json::{Value, json};

use super::Faulty;
use crate::grid::{Grid, Size};
use crate::http::admission::UNMETERED;
use crate::input::ParseMemory;
use crate::puzzles::{PUZZLES, Puzzle};

/// The result, the most bytes held at once, and those still held.
fn measured<T>(work: impl FnOnce() -> T) -> (T, usize, usize) {
    let mut result = None;
    let used = allocation_counter::measure(|| result = Some(work()));
    (
        result.unwrap(),
        used.bytes_max as usize,
        used.bytes_current.max(0) as usize,
    )
}

pub fn within<T>(stated: usize, work: impl FnOnce() -> T) -> T {
    let (result, peak, _) = measured(work);
    assert!(
        peak <= stated + UNMETERED,
        "the work took {peak} bytes, and stated {stated}"
    );
    result
}

pub fn reads_within<T>(stated: &ParseMemory, read: impl FnOnce() -> T) -> T {
    let (result, peak, kept) = measured(read);
    assert!(
        peak <= stated.peak + UNMETERED,
        "reading took {peak} bytes, and stated {}",
        stated.peak
    );
    assert!(
        kept <= stated.kept + UNMETERED,
        "reading kept {kept} bytes, and stated {}",
        stated.kept
    );
    result
}

fn start() -> Faulty {
    Faulty::start(&["--work-timeout", "600", "--memory-budget", "1GiB"])
}

impl Faulty {
    #[track_caller]
    fn serves(&self, path: &str, body: impl Into<Vec<u8>>, status: u16) {
        assert_eq!(self.post(path, body.into()).status(), status, "{path}");
    }
}

/// The largest square of up to 300 a side, and the longest thin grids.
fn sizes(puzzle: &Puzzle) -> impl Iterator<Item = (usize, usize)> {
    let side = *puzzle.format.service.side.end();
    [(side.min(301), side.min(301)), (side, 1), (2, side)]
        .into_iter()
        .filter(|&(rows, cols)| puzzle.format.check_size(rows, cols).is_ok())
}

#[test]
fn work_that_takes_more_than_it_stated_is_noticed() {
    assert_eq!(start().get("/greedy").status(), 500);
}

#[test]
fn scores_traces_and_generated_inputs_stay_within_their_estimates() {
    let server = start();
    for (puzzle, (rows, cols)) in PUZZLES
        .iter()
        .flat_map(|puzzle| sizes(puzzle).map(move |size| (puzzle, size)))
    {
        let values = &puzzle.format.service.values;
        let extreme = |high: bool| {
            if high {
                *values.end()
            } else {
                (*values.end() - 1).max(*values.start())
            }
        };
        let mut inputs = vec![
            puzzle.format.input(Grid::from_fn(rows, cols, |row, col| {
                extreme((row + col) % 2 == 0)
            })),
            puzzle.format.input(Grid::from_fn(rows, cols, |row, col| {
                extreme((row / 2 + col) % 2 == 0)
            })),
            puzzle.format.input(Grid::from_fn(rows, cols, |row, col| {
                extreme(col % 2 == 0 && (row + col / 2) % 3 > 0)
            })),
        ];
        for pattern in puzzle.patterns {
            let path = format!(
                "/{}/generate?pattern={}&rows={rows}&cols={cols}",
                puzzle.id, pattern.id
            );
            assert_eq!(server.get(&path).status(), 200, "{path}");
            inputs.push(puzzle.generate(pattern, 0, Size::new(rows, cols)));
        }
        for input in inputs {
            for query in ["", "?echo", "?trace"] {
                server.serves(&format!("/{}{query}", puzzle.id), input.to_text(), 200);
            }
        }
    }
}

#[test]
fn suites_exports_and_batches_stay_within_their_estimates() {
    let server = start();
    for puzzle in PUZZLES {
        let largest = format!("/cases/{}", puzzle.suite.last().unwrap().id);
        for path in [
            "?lang=ko",
            "/cases?lang=ko",
            &largest,
            "/export",
            "/export?format=kattis",
            "/export?format=hydro",
        ] {
            assert_eq!(
                server.get(&format!("/{}{path}", puzzle.id)).status(),
                200,
                "{path}"
            );
        }
        let input = puzzle.generate(&puzzle.patterns[0], 0, Size::square(19));
        let batches: [Vec<Value>; 4] = [
            puzzle
                .suite
                .iter()
                .map(|case| json!({"case": case.id, "output": 1}))
                .collect(),
            vec![json!({"input": format!("title\n{}", puzzle.example), "output": 1}); 1000],
            vec![json!({"grid": input.grid, "output": "1".repeat(1000)}); 1000],
            vec![json!({"grid": [[1]], "output": 1}); 1000],
        ];
        for cases in batches {
            server.serves(
                &format!("/{}/judge?lang=ko", puzzle.id),
                json!({"cases": cases}).to_string(),
                200,
            );
        }
    }
}

#[test]
fn diffs_stay_within_their_estimates() {
    let server = start();
    for puzzle in PUZZLES {
        let path = format!("/{}/diff", puzzle.id);
        for size in sizes(puzzle).map(|(rows, cols)| Size::new(rows, cols)) {
            let [input, other] =
                [0, 1].map(|seed| puzzle.generate(&puzzle.patterns[0], seed, size).to_text());
            server.serves(
                &path,
                json!({"input": input, "log": other.repeat(9)}).to_string(),
                200,
            );
        }
        let words: String = (0..70_000)
            .map(|word| format!("1\n\nw{word:x}\n"))
            .collect();
        for log in ["1\n".repeat(140_000), words] {
            server.serves(&path, json!({"grid": [[1]], "log": log}).to_string(), 200);
        }
    }
}

#[test]
fn tests_stay_within_their_estimates_and_replies_under_8_mib() {
    let server = start();
    for puzzle in PUZZLES {
        let (path, side) = (
            format!("/{}/test", puzzle.id),
            *puzzle.format.contest.side.end(),
        );
        let own = [0, 1]
            .map(|seed| json!({"input": puzzle.generate(&puzzle.patterns[0], seed, Size::square(side)).to_text()}));
        let mut request = json!({"cases": own});
        loop {
            let response = server.post(&path, request.to_string().into_bytes());
            assert_eq!(response.status(), 200, "{path}");
            let body = response.bytes().unwrap();
            assert!(body.len() < 8 << 20, "{} bytes", body.len());
            let reply: Value = serde_json::from_slice(&body).unwrap();
            if reply["stage"] == "done" {
                break;
            }
            // Only the largest inputs fail, so that those are what is shrunk and probed.
            let run = |case: &Value| {
                let grid = puzzle.built_in(case["input"].as_str().unwrap()).grid;
                let is_largest = grid.size() == Size::square(side);
                json!({"id": case["id"], "output": crate::puzzles::test_support::fast_score(puzzle, &grid) + u64::from(is_largest)})
            };
            request = json!({"state": reply["state"], "runs": reply["next"].as_array().unwrap().iter().map(run).collect::<Vec<_>>()});
        }
    }
}

#[test]
fn reading_stays_within_its_estimate_whatever_the_body() {
    const LENGTH: usize = 1 << 20 | 1;
    let server = start();
    let in_a_string = |field: &str, text: &[u8]| {
        [format!("{{\"{field}\": \"").as_bytes(), text, b"\\n\"}"].concat()
    };
    let bodies = [
        in_a_string("input", &vec![b'x'; LENGTH]),
        in_a_string("input", "1\\n".repeat(LENGTH / 2).as_bytes()),
        in_a_string("input", &vec![0xb0; LENGTH]),
        in_a_string("input", &b"\xb0\xb0\xb0\xb0\\n".repeat(LENGTH / 4)),
        in_a_string("state", &vec![b'A'; LENGTH]),
        in_a_string("log", &vec![0xb0; LENGTH]),
        format!("{{\"{}\\n\": 1}}", "k".repeat(LENGTH)).into(),
        format!("[[{}]]", "1,".repeat(LENGTH) + "1").into(),
        format!("3 3\n{}", "1 ".repeat(LENGTH)).into(),
        format!("3200 3200\n{}", "1".repeat(3200)).into(),
        format!("\u{feff}{}", "가".repeat(LENGTH))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    for puzzle in PUZZLES {
        for (route, body) in ["", "/judge", "/diff", "/test"]
            .iter()
            .flat_map(|route| bodies.iter().map(move |body| (route, body)))
        {
            let status = server
                .post(&format!("/{}{route}", puzzle.id), body.clone())
                .status();
            assert!(
                status.is_client_error(),
                "{status} for {route} {}",
                body[..20].escape_ascii()
            );
        }
    }
}
