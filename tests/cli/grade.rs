//! Tests of `gridjudge grade`, which tests every source file of a class and prints a row for each.
//!
//! The tests fill a folder with C files, grade it, and read the rows as JSON, CSV or a table.

use serde_json::{Value, json};

use crate::programs::{RIGHT_HARMONY_C, with_pause};
use crate::{Workspace, words};

/// Returns one field of every row, as a JSON array.
pub fn column(rows: &Value, field: &str) -> Value {
    let rows = rows.as_array().unwrap();
    rows.iter().map(|row| row[field].clone()).collect()
}

/// Counts the cases of the suite on which a known mistake still gives the right score.
fn cases_passed_by(mistake: &str, puzzle: gridjudge::Puzzle) -> usize {
    let workspace = Workspace::new();
    let is_right = |input: &String| {
        let output = workspace.pipe(&["solve", puzzle.id(), "--mistake", mistake], input);
        output.stdout.trim() == puzzle.solve(input).unwrap().to_string()
    };
    puzzle.suite(0).filter(is_right).count()
}

#[test]
fn each_source_in_a_folder_gets_its_true_count_and_reason() {
    let mistake = "cross-clockwise";
    let wrong = RIGHT_HARMONY_C.replace("old[col][n - 1 - row]", "old[n - 1 - col][row]");
    let workspace = Workspace::new();
    workspace.write("class/a/right.c", &with_pause(RIGHT_HARMONY_C));
    workspace.write("class/b/wrong.c", &wrong);
    workspace.write("class/c/broken.c", "int main( {");
    workspace.write("class/c/notes.txt", "not a program");
    workspace.write("class/.git/hidden.c", "");

    // right.c is named twice, by its folder and by itself, and must get only one row.
    let output = workspace.run(&words(
        "grade harmony class class/a/right.c --json --time-limit 60",
    ));
    assert_eq!(output.code, 1);

    let rows = output.json();
    let files = json!(["class/a/right.c", "class/b/wrong.c", "class/c/broken.c"]);
    assert_eq!(column(&rows, "file"), files);
    assert_eq!(column(&rows, "verdict"), json!(["AC", "WA", "CE"]));
    assert_eq!(rows[1]["report"]["diagnosis"][0]["mistake"], mistake);
    let compile_error = rows[2]["reason"].as_str().unwrap();
    assert!(compile_error.starts_with("broken.c:1:"), "{rows}");

    let puzzle = gridjudge::Puzzle::find("harmony").unwrap();
    let passed = json!([puzzle.suite(0).count(), cases_passed_by(mistake, puzzle), 0]);
    assert_eq!(column(&rows, "suite_passed"), passed);
}

/// Grades five files with awkward names: a spreadsheet formula, a name with a comma and quotes,
/// one with a line break and a terminal escape, one with semicolons, and one that is not a source file. Returns what
/// the command printed.
fn grade_awkward_names(flags: &[&str]) -> String {
    let names = [
        "=1+1.c",
        "김, \"철수\".c",
        "a\n\x1b[2J.c",
        "a;=2+2;.c",
        "essay.hwp",
    ];
    let workspace = Workspace::new();
    for name in names {
        workspace.write(name, "(");
    }
    let args = [&["grade", "harmony"], flags, &names].concat();
    workspace.run(&args).stdout
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let csv = grade_awkward_names(&["--csv"]);
    let lines: Vec<&str> = csv.split_terminator("\r\n").collect();
    // The rest of a line depends on the machine's compiler.
    let starts = [
        "\u{feff}file,verdict,",
        "'=1+1.c,CE,0,76,",
        "\"김, \"\"철수\"\".c\",CE,",
        r"a \u{1b}[2J.c,CE,",
        "\"a;=2+2;.c\",CE,",
        "essay.hwp,SKIP,",
    ];
    assert_eq!(lines.len(), starts.len(), "{csv}");
    for (line, start) in lines.iter().zip(starts) {
        assert!(line.starts_with(start), "{csv}");
    }
    let has_formula = csv.contains(",=") || csv.contains(",\"=");
    assert!(!has_formula, "{csv}");
}

#[test]
fn names_stay_text_on_a_terminal() {
    let table = grade_awkward_names(&[]);
    assert_eq!(
        table.lines().count(),
        6,
        "not a header and five rows:\n{table}"
    );
    assert!(!table.contains('\x1b'), "{table}");
}

#[test]
fn a_missing_folder_is_an_error() {
    let output = Workspace::new().run(&words("grade harmony missing"));
    output.assert_says(2, "cannot read missing");
}
