//! Tests of `GET /{puzzle}/export`, which packs a suite as a zip file for another online judge.
//!
//! The tests open the zip file and look at its contents. `.ci/steps/exports.sh` goes further, and gives
//! the exports to the tools of some of those judges.

use std::io::Cursor;

use serde_json::Value;
use zip::ZipArchive;

use crate::server::{Server, array, assert_every_mistake_is_caught, problem, puzzles, string};

/// The seed of every suite that these tests export.
const SEED: u64 = 5;

/// A zip file that the server has exported.
struct Export(ZipArchive<Cursor<Vec<u8>>>);

impl Export {
    /// Downloads and opens the export of a puzzle in one format.
    fn open(server: &Server, puzzle: &str, format: &str) -> Self {
        Self::from_bytes(download(server, puzzle, format))
    }

    /// Opens a zip file that is already downloaded.
    fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(ZipArchive::new(Cursor::new(bytes)).unwrap())
    }

    /// Returns whether the zip file has a file at this path.
    fn has(&mut self, path: &str) -> bool {
        self.0.by_name(path).is_ok()
    }

    /// Returns the text of the file at this path in the zip file.
    fn read(&mut self, path: &str) -> String {
        std::io::read_to_string(self.0.by_name(path).unwrap()).unwrap()
    }
}

/// Returns the bytes of the zip file for a puzzle in one format.
fn download(server: &Server, puzzle: &str, format: &str) -> Vec<u8> {
    let response = server.get(&format!("/{puzzle}/export?format={format}&seed={SEED}"));
    response.bytes().unwrap().into()
}

/// Returns the number in one of Hydro's limits, such as `2s` or `512m`.
fn without_unit(limit: &Value) -> u64 {
    string(limit).trim_end_matches(['s', 'm']).parse().unwrap()
}

#[test]
fn exports_have_each_judge_s_layout_and_fixed_bytes() {
    /// Where one format puts some of its files.
    struct Layout {
        format: &'static str,
        /// The file with the answer to the suite's first case.
        first_answer: &'static str,
        other_files: &'static [&'static str],
    }

    let layouts = [
        Layout {
            format: "flat",
            first_answer: "1.out",
            other_files: &["1.in", "10.in", "init.yml", "config.yaml"],
        },
        Layout {
            format: "oj",
            first_answer: "test/001-least-singles-score.out",
            other_files: &["test/001-least-singles-score.in"],
        },
        Layout {
            format: "kattis",
            first_answer: "gridjudge21609/data/secret/01.ans",
            other_files: &[
                "gridjudge21609/problem.yaml",
                "gridjudge21609/input_validators/validate.cpp",
            ],
        },
        Layout {
            format: "domjudge",
            first_answer: "data/secret/001-least-singles-score.ans",
            other_files: &["data/sample/2.in", "problem.html", "problem.yaml"],
        },
    ];
    let server = Server::start();
    for Layout {
        format,
        first_answer,
        other_files,
    } in layouts
    {
        let bytes = download(&server, "21609", format);
        assert_eq!(bytes, download(&server, "21609", format), "{format}");

        let mut export = Export::from_bytes(bytes);
        assert_eq!(export.read(first_answer), "0\n", "{format}");
        for path in other_files {
            assert!(export.has(path), "{format} has no {path}");
        }
    }
}

#[test]
fn an_unknown_format_is_400() {
    let server = Server::start();
    problem(server.get("/21609/export?format=tar"), 400, "bad-query");
}

#[test]
fn a_domjudge_problem_has_the_statement_and_memory_for_java() {
    let server = Server::start();
    let mut export = Export::open(&server, "harmony", "domjudge");
    assert!(export.read("problem.yaml").contains("memory: 256"));

    let statement = export.read("problem.html");
    for lang in ["en", "ko"] {
        let about = server.get_json(&format!("/harmony?lang={lang}"));
        let parts = [
            &about["input_format"],
            &about["rules"][0],
            &about["samples"][1]["explanation"],
        ];
        for part in parts {
            assert!(statement.contains(string(part)), "{part}");
        }
    }
}

/// Hydro limits the total time of a problem's cases, so its export leaves some cases out.
#[test]
fn a_hydro_problem_fits_its_judge_and_still_catches_every_mistake() {
    const MAX_TOTAL_SECONDS: u64 = 30;
    const MAX_MEMORY_MIB: u64 = 512;
    let server = Server::start();
    for puzzle in puzzles() {
        let mut export = Export::open(&server, puzzle, "hydro");
        let mut read = |path: &str| export.read(&format!("gridjudge{puzzle}/{path}"));
        assert!(read("problem_ko.md").contains("```output1"));

        let config: Value = yaml_serde::from_str(&read("testdata/config.yaml")).unwrap();
        let cases = array(&config["subtasks"][0]["cases"]);
        let total_seconds: u64 = cases.iter().map(|case| without_unit(&case["time"])).sum();
        assert!(total_seconds <= MAX_TOTAL_SECONDS);
        assert!(without_unit(&config["memory"]) <= MAX_MEMORY_MIB);

        let exported_inputs: Vec<String> = cases
            .iter()
            .map(|case| read(&format!("testdata/{}", string(&case["input"]))))
            .collect();
        let suite = gridjudge::Puzzle::find(puzzle).unwrap().suite(SEED);
        let suite_inputs: Vec<String> = suite.collect();
        assert_eq!(exported_inputs.last(), suite_inputs.last());

        // The server lists the cases in the suite's order, with the mistakes that each catches.
        let listing = server.get_json(&format!("/{puzzle}/cases?seed={SEED}"));
        let mut exported_cases = Vec::new();
        for (case, input) in array(&listing["cases"]).iter().zip(&suite_inputs) {
            if exported_inputs.contains(input) {
                exported_cases.push(case.clone());
            }
        }
        assert_every_mistake_is_caught(&server, puzzle, &exported_cases);
    }
}
