use serde_json::json;

use crate::{Desk, RIGHT_C};

#[test]
fn each_source_in_a_folder_gets_its_true_count_and_reason() {
    let desk = Desk::new();
    desk.write("class/a/right.c", RIGHT_C);
    desk.write(
        "class/b/twice.c",
        &RIGHT_C
            .replace("(b != a)", "1")
            .replace("(c != a && c != b)", "1")
            .replace("(d != a && d != b && d != c)", "1"),
    );
    desk.write("class/c/broken.c", "int main( {");
    desk.write("class/c/notes.txt", "not a program");
    desk.write("class/.git/hidden.c", "");
    let graded = desk.run(&[
        "grade",
        "16932",
        "class",
        "class/a/right.c",
        "--json",
        "--time-limit",
        "60",
    ]);
    let rows = graded.json();
    let column = |name: &str| {
        json!(
            rows.as_array()
                .unwrap()
                .iter()
                .map(|row| &row[name])
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(
        column("file"),
        json!(["class/a/right.c", "class/b/twice.c", "class/c/broken.c"])
    );
    assert_eq!(
        (graded.code, column("verdict")),
        (1, json!(["AC", "WA", "CE"]))
    );
    assert!(
        rows[2]["reason"]
            .as_str()
            .unwrap()
            .starts_with("broken.c:1:"),
        "{rows}"
    );
    assert_eq!(
        rows[1]["report"]["diagnosis"][0]["mistake"],
        "shape-added-twice"
    );

    let puzzle = gridjudge::Puzzle::find("16932").unwrap();
    let is_right = |input: &String| {
        let printed = desk
            .pipe(&["solve", "16932", "--mistake", "shape-added-twice"], input)
            .stdout;
        printed.trim() == puzzle.solve(input).unwrap().to_string()
    };
    assert_eq!(
        column("suite_passed"),
        json!([
            puzzle.suite(0).count(),
            puzzle.suite(0).filter(is_right).count(),
            0
        ])
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_on_a_terminal() {
    let desk = Desk::new();
    let names = ["=1+1.c", "김, \"철수\".c", "a\n\x1b[2J.c", "essay.hwp"];
    names.iter().for_each(|name| desk.write(name, "("));
    let csv = desk
        .run(&[&["grade", "harmony", "--csv"], &names[..]].concat())
        .stdout;
    let lines: Vec<&str> = csv.split_terminator("\r\n").collect();
    let starts = [
        "\u{feff}file,verdict,",
        "'=1+1.c,CE,0,76,",
        "\"김, \"\"철수\"\".c\",CE,",
        r"a \u{1b}[2J.c,CE,",
        "essay.hwp,SKIP,",
    ];
    assert!(
        lines.len() == 5
            && lines
                .iter()
                .zip(starts)
                .all(|(line, start)| line.starts_with(start)),
        "{csv}"
    );
    assert!(!csv.contains(",=") && !csv.contains(",\"="));

    let table = desk
        .run(&[&["grade", "harmony"], &names[..]].concat())
        .stdout;
    assert!(
        table.lines().count() == 5 && !table.contains('\x1b'),
        "{table}"
    );
    desk.run(&["grade", "harmony", "missing"])
        .says(2, "cannot read missing");
}
