//! Tests that no request takes more memory than its handler has stated.
//!
//! The memory budget holds only if every estimate is an upper bound. So each test takes the worst
//! requests that we know of one kind, and does their work under a counting allocator.

use serde_json::{Value, json};

use super::cases::{SolvedInput, Suite};
use super::solve;
use crate::error::Result;
use crate::grid::{Grid, Size};
use crate::http::admission::UNCOUNTED_BYTES;
use crate::i18n::Lang::Ko;
use crate::input::{AnswerFormat, Input, ParseMemory, SolveRequest};
use crate::json::to_json;
use crate::judge::diff::DiffRequest;
use crate::judge::engine::TestRequest;
use crate::judge::export::{self, ExportFormat};
use crate::judge::outputs::JudgeRequest;
use crate::puzzles::test_support::{fast_score, puzzles_with_boards};
use crate::puzzles::{PUZZLES, Puzzle};
use crate::work::{Cancel, Cost, MIB};

/// Calls `work`, and checks the most bytes that it holds at once, and those that it returns.
#[track_caller]
fn measured<T>(max_peak: usize, max_kept: usize, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let counts = allocation_counter::measure(|| result = Some(work()));
    for (bytes, estimate) in [
        (counts.bytes_max as usize, max_peak),
        (counts.bytes_current.max(0) as usize, max_kept),
    ] {
        assert!(
            bytes <= estimate + UNCOUNTED_BYTES,
            "it took {bytes} bytes, and the estimate was {estimate}"
        );
    }
    result.unwrap()
}

#[track_caller]
fn within<T>(cost: Cost, work: impl FnOnce(&Cancel) -> Result<T>) -> T {
    measured(cost.memory, cost.memory, || work(&Cancel::default())).unwrap()
}

#[track_caller]
fn parsed<T>(body: impl AsRef<[u8]>, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let ParseMemory { peak, kept } = ParseMemory::of(body.as_ref());
    measured(peak, kept, || parse(body.as_ref()))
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
#[should_panic(expected = "the estimate was 0")]
fn work_that_takes_more_than_it_stated_is_noticed() {
    within(Cost::default(), |_| Ok(vec![1_u8; MIB]));
}

#[track_caller]
fn check_solving(puzzle: &Puzzle, input: &Input, trace: bool, echo: bool, format: AnswerFormat) {
    let mut request = parsed(input.to_text(), |body| {
        SolveRequest::read(body, &puzzle.format)
    })
    .unwrap();
    request.options.trace = Some(trace);
    request.options.format = Some(format);
    within(solve::cost(puzzle, &request, echo), |cancel| {
        solve::reply(puzzle, request, echo, Ko, cancel)
    });
}

#[test]
fn scores_traces_and_generated_inputs_stay_within_their_estimates() {
    for puzzle in PUZZLES {
        for size in extreme_sizes(puzzle) {
            let mut inputs = Vec::from(fragmented_inputs(puzzle, size));
            inputs.retain(|input| puzzle.format.check_rule(&input.grid).is_ok());
            // A drawing's size depends on the number of rounds, which these inputs make large.
            for input in &inputs {
                check_solving(puzzle, input, true, true, AnswerFormat::Text);
            }
            for pattern in puzzle.patterns {
                within(SolvedInput::cost(puzzle, size), |cancel| {
                    Ok(to_json(&SolvedInput::new(
                        puzzle,
                        &puzzle.generate(pattern, 0, size),
                        cancel,
                    )?))
                });
                inputs.push(puzzle.generate(pattern, 0, size));
            }
            for input in inputs {
                for (trace, echo) in [(false, false), (false, true), (true, false)] {
                    check_solving(puzzle, &input, trace, echo, AnswerFormat::Json);
                }
            }
        }
    }
}

#[test]
fn suites_exports_and_batches_stay_within_their_estimates() {
    for puzzle in PUZZLES {
        let largest = puzzle.suite().last().unwrap();
        within(Suite::cost(puzzle), |cancel| {
            Ok(to_json(&Suite::of(puzzle, puzzle.suite(), 0, Ko, cancel)?))
        });
        within(SolvedInput::cost(puzzle, largest.size()), |cancel| {
            Ok(to_json(&SolvedInput::of_case(puzzle, largest, 0, cancel)?))
        });
        for format in [
            ExportFormat::Flat,
            ExportFormat::Kattis,
            ExportFormat::Hydro,
        ] {
            within(export::cost(puzzle), |cancel| {
                export::export(puzzle, format, 0, cancel)
            });
        }

        let whole_suite = puzzle.suite().iter();
        let whole_suite = whole_suite.map(|case| json!({"case": case.id, "output": 1}));
        let with_warning = json!({"input": format!("title\n{}", puzzle.example), "output": 1});
        let middling_side = 19.min(*puzzle.format.service.side.end());
        let grid = random_input(puzzle, 0, Size::square(middling_side)).grid;
        let with_long_output = json!({"grid": grid, "output": "1".repeat(1000)});
        let side = if puzzle.format.rule.is_some() { 3 } else { 1 };
        let smallest = random_input(puzzle, 0, Size::square(side)).grid;
        let smallest = json!({"grid": smallest, "output": "01"});
        for cases in [
            whole_suite.collect(),
            vec![with_warning; 1000],
            vec![with_long_output; 1000],
            vec![smallest; 1000],
        ] {
            let body = json!({"cases": cases}).to_string();
            let request = parsed(body, |body| JudgeRequest::read(body, puzzle)).unwrap();
            within(request.cost(puzzle), |cancel| {
                Ok(to_json(&request.judge(puzzle, Ko, cancel)?))
            });
        }
    }
}

#[test]
fn diffs_stay_within_their_estimates() {
    for puzzle in puzzles_with_boards() {
        let check = |body: Value| {
            let request = parsed(body.to_string(), |body| DiffRequest::read(body, puzzle)).unwrap();
            within(request.cost(puzzle), |cancel| {
                Ok(to_json(&request.compare(puzzle, Ko, cancel)?))
            });
        };
        for size in extreme_sizes(puzzle) {
            let input = random_input(puzzle, 0, size).to_text();
            let log = random_input(puzzle, 1, size).to_text().repeat(9);
            check(json!({"input": input, "log": log}));
        }
        let many_boards = "1\n".repeat(140_000);
        let many_words = (0..70_000).map(|word| format!("1\n\nw{word:x}\n"));
        for log in [many_boards, many_words.collect()] {
            check(json!({"grid": [[1]], "log": log}));
        }
    }
}

#[test]
fn tests_stay_within_their_estimates_and_replies_under_8_mib() {
    for puzzle in PUZZLES {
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
            let read = parsed(request.to_string(), |body| TestRequest::read(body, puzzle)).unwrap();
            let body = within(read.cost(puzzle), |cancel| {
                Ok(to_json(&read.answer(puzzle, Ko, cancel)?))
            });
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

    for puzzle in PUZZLES {
        for body in &bodies {
            assert!(parsed(body, |body| SolveRequest::read(body, &puzzle.format)).is_err());
            assert!(parsed(body, |body| JudgeRequest::read(body, puzzle)).is_err());
            assert!(parsed(body, |body| DiffRequest::read(body, puzzle)).is_err());
            assert!(parsed(body, |body| TestRequest::read(body, puzzle)).is_err());
        }
    }
}
