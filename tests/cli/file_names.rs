//! A file's name can hold a line break, which could pass for the start of another message.
//!
//! These tests check that every message and table shows the line break as `\n`, and that JSON keeps
//! the true name. They need Unix, because Windows allows no such name.

use crate::Workspace;

/// Runs a command that must fail, and checks that its error is one line that contains `expected`.
#[track_caller]
fn assert_one_line_error(workspace: &Workspace, args: &[&str], expected: &str) {
    for lang in ["en", "ko"] {
        let output = workspace.run(&[&args[..1], &["--lang", lang], &args[1..]].concat());
        output.assert_says(2, expected);
        assert_eq!(output.stderr.lines().count(), 1, "{}", output.stderr);
    }
}

#[test]
fn an_error_about_a_file_stays_on_one_line() {
    let workspace = Workspace::new();
    workspace.write("bad\ninput.txt", "2 2\n1 1\n");
    workspace.write("no\ninputs/notes.md", "");

    let missing_file = ["solve", "21609", "no\nfile.txt"];
    assert_one_line_error(&workspace, &missing_file, r"no\nfile.txt");

    let invalid_input = ["diff", "21609", "bad\ninput.txt", "-"];
    assert_one_line_error(&workspace, &invalid_input, r"bad\ninput.txt: ");

    let unknown_language = ["test", "21609", "bad\ninput.txt"];
    assert_one_line_error(&workspace, &unknown_language, r"bad\ninput.txt");

    let missing_program = ["test", "21609", "--", "./no\nprogram"];
    assert_one_line_error(&workspace, &missing_program, r"./no\nprogram");

    let folder_without_inputs = ["test", "21609", "--cases", "no\ninputs", "--", "true"];
    assert_one_line_error(&workspace, &folder_without_inputs, r"no\ninputs");

    let unwritable_archive = [
        "export",
        "21609",
        "--format=oj",
        "--output=no\nfolder/a.zip",
    ];
    assert_one_line_error(&workspace, &unwritable_archive, r"no\nfolder/a.zip");

    let missing_runtimes = ["serve", "--runtimes", "no\nfolder"];
    assert_one_line_error(&workspace, &missing_runtimes, r"no\nfolder");
}

#[test]
fn a_compile_error_shows_the_line_break_as_an_escape() {
    let workspace = Workspace::new();
    workspace.write("two\nlines.c", "(");
    let output = workspace.run(&["test", "21609", "two\nlines.c"]);
    output.assert_says(2, r"two\nlines.c does not compile:");
    output.assert_says(2, r"two\nlines.c:1:");
    assert!(!output.stderr.contains("two\n"), "{}", output.stderr);
}

#[test]
fn the_note_about_an_own_case_shows_the_line_break_as_an_escape() {
    let workspace = Workspace::new();
    // No suite case is smaller than this one, so it stays the counterexample.
    workspace.write("cases/two\nlines.in", "1 1\n1\n");
    workspace
        .test(&["21609", "--cases", "cases"], "cat >/dev/null; echo 1")
        .assert_says(1, r"cases/two\nlines.in");
}

#[test]
fn the_table_of_grades_shows_an_escape_and_json_keeps_the_true_name() {
    let workspace = Workspace::new();
    let name = "two\nlines.hwp";
    workspace.write(name, "");

    let table = workspace.run(&["grade", "21609", name]).stdout;
    let row = table.lines().nth(1).unwrap();
    assert!(row.starts_with(r"two\nlines.hwp  SKIP"), "{table}");

    let rows = workspace.run(&["grade", "21609", name, "--json"]).json();
    assert_eq!(rows[0]["file"], name);
}
