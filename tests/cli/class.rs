//! Tests of `gridjudge grade` on the zips that course systems give.
//!
//! Most students here send a C file that does not compile, because such a row is quick to make. Its
//! reason starts with the name of the file that was chosen.

use std::io::{BufRead, BufReader, Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::grade::column;
use crate::programs::{RIGHT_HARMONY_C, with_pause};
use crate::{CommandOutput, Workspace, words};

pub const BROKEN: &[u8] = b"int main( {";

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zip_of_broken(names: &[&str]) -> Vec<u8> {
    zip_of(&Vec::from_iter(names.iter().map(|&name| (name, BROKEN))))
}

pub fn workspace_with(zip: &[u8]) -> Workspace {
    let workspace = Workspace::new();
    std::fs::write(workspace.folder.path().join("class.zip"), zip).unwrap();
    workspace
}

fn grade(zip: &[u8], flags: &str) -> CommandOutput {
    workspace_with(zip).run(&words(&format!("grade harmony class.zip --json {flags}")))
}

fn students_in(names: &[&str]) -> Value {
    column(&grade(&zip_of_broken(names), "").json(), "student")
}

#[test]
fn each_course_system_s_names_give_the_students() {
    let moodle = [
        "hw/Kim Minji_12_assignsubmission_file_/main.c",
        "hw/Kim Minji_13_assignsubmission_file/main.c",
        "hw/Participant_7_assignsubmission_file_main.c",
        "hw/Participant_7_assignsubmission_onlinetext_/onlinetext.html",
    ];
    assert_eq!(
        students_in(&moodle),
        json!(["Kim Minji (12)", "Kim Minji (13)", "Participant"])
    );
    let canvas = [
        "김민지_LATE_12_901_main.c",
        "leesora_13_text.html",
        "kim_minji_14_902_main.c",
        "kim_minji_14_903_Makefile",
        "LATE_anon_x7Gq2_904_main.c",
    ];
    assert_eq!(
        students_in(&canvas),
        json!(["anon", "kim_minji", "leesora", "김민지"])
    );
    let blackboard = [
        "HW_1_mkim_attempt_2026-03-09-14-05-00_main.c",
        "HW_1_slee_시도_2026-03-09-14-06-00.txt",
        "HW_1_slee_시도_2026-03-09-14-06-00_main.c",
    ];
    assert_eq!(students_in(&blackboard), json!(["mkim", "slee"]));
    let classroom = [
        "all/hw-1-mkim/src/main.c",
        "all/hw-1-s-lee/.git/HEAD",
        "__MACOSX/all/._x",
    ];
    assert_eq!(students_in(&classroom), json!(["mkim", "s-lee"]));
    assert_eq!(
        students_in(&["kim-jisu/x.c", "kim-minji/x.c"]),
        json!(["kim-jisu", "kim-minji"])
    );
}

#[test]
fn names_that_only_look_like_a_course_system_s_merge_no_students() {
    let in_folders = [
        "a/hw_21609_1_final.c",
        "b/hw_21609_2_final.c",
        "b/photo_2026_03_09.png",
    ];
    assert_eq!(students_in(&in_folders), json!(["a", "b"]));
    let in_a_course = ["cs_101_2026_spring/a/x.c", "cs_101_2026_spring/b/x.c"];
    assert_eq!(students_in(&in_a_course), json!(["a", "b"]));
    let by_rule = ["hw_3_11_kim.c", "hw_3_12_lee.c", "hw_3_13_park.c"];
    assert_eq!(
        students_in(&by_rule),
        json!(["hw_3_11_kim", "hw_3_12_lee", "hw_3_13_park"])
    );
    assert_eq!(
        students_in(&by_rule[..2]),
        json!(["hw_3_11_kim", "hw_3_12_lee"])
    );
    let with_underscores = [
        "HW_min_kim_attempt_2026-03-09-14-05-00_main.c",
        "HW_ji_kim_attempt_2026-03-09-15-00-00_main.c",
    ];
    assert_eq!(students_in(&with_underscores), json!(["ji_kim", "min_kim"]));
}

#[test]
fn a_student_s_program_is_chosen_over_her_tests_and_helpers() {
    // No program is run, so the test needs no Python.
    let class = zip_of(&[
        ("a/board.py", b"import main"),
        ("a/main.py", b"import board"),
        ("b/setup.py", b"from setuptools import setup"),
        ("b/shark.py", b""),
        ("b/test_shark.py", b"import shark"),
        ("c/board.py", b""),
        ("c/test.py", b"import board"),
    ]);
    let workspace = workspace_with(&class);
    let mut command = workspace.command(&words("grade harmony class.zip --json"));
    let output = command.env("PYTHON", "no-such-python").output().unwrap();
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        column(&rows, "file"),
        json!(["a/main.py", "b/shark.py", "c/test.py"])
    );
}

#[test]
fn every_student_gets_a_row_that_says_what_she_sent() {
    let inner = zip_of_broken(&[
        "project/src/deep.c",
        "project/venv/tool.py",
        "project/cmake-build-debug/id.c",
    ]);
    let class = zip_of(&[
        ("a/essay.ipynb", b"{}"),
        ("b/main.c.txt", BROKEN),
        ("c/work.zip", &inner),
        ("d/work.zip", b"not a zip"),
        ("e/../../../outside.c", BROKEN),
    ]);
    let rows = grade(&class, "").json();
    assert_eq!(
        column(&rows, "verdict"),
        json!(["SKIP", "CE", "CE", "SKIP", "CE"])
    );
    let reasons = [
        "Found: essay.ipynb",
        "main.c:1",
        "deep.c:1",
        "cannot be read as a zip",
        "outside.c:1",
    ];
    for (row, reason) in std::iter::zip(rows.as_array().unwrap(), reasons) {
        assert!(row["reason"].as_str().unwrap().contains(reason), "{row}");
        assert!(
            !row["reason"].as_str().unwrap().contains("Not graded"),
            "{row}"
        );
    }
}

#[test]
fn a_resubmission_that_the_course_system_marks_replaces_and_the_row_says_so() {
    let names = [
        "HW_b_attempt_2026-03-09-14-05-00_z.c",
        "HW_b_attempt_2026-03-10-09-00-00_a.c",
        "c_12_1000_main-1.c",
        "c_12_999_main.c",
    ];
    let rows = grade(&zip_of_broken(&names), "").json();
    assert_eq!(column(&rows, "file"), json!([names[1], names[2]]));
    assert!(
        rows[1]["reason"]
            .as_str()
            .unwrap()
            .ends_with("Not graded: c_12_999_main.c."),
        "{rows}"
    );
}

#[test]
fn korean_names_are_composed_or_decoded() {
    let decomposed = "\u{1100}\u{1161}/main.c";
    assert_eq!(students_in(&["나/main.c", decomposed]), json!(["가", "나"]));

    // The library writes only UTF-8, so two placeholders are changed into 가 and 나 in CP949.
    let mut zip = zip_of_broken(&["@1/main.c", "@2/main.c"]);
    for at in 0..zip.len() {
        match zip[at..] {
            [b'@', b'1', b'/', b'm', ..] => zip[at..at + 2].copy_from_slice(&[0xB0, 0xA1]),
            [b'@', b'2', b'/', b'm', ..] => zip[at..at + 2].copy_from_slice(&[0xB3, 0xAA]),
            _ => {}
        }
    }
    assert_eq!(
        column(&grade(&zip, "").json(), "student"),
        json!(["가", "나"])
    );
    assert_eq!(
        column(&grade(&zip, "--encoding cp949").json(), "student"),
        json!(["가", "나"])
    );
}

#[test]
fn an_unclear_layout_names_the_option_that_settles_it() {
    let one_project = zip_of_broken(&["src/main.c", "notes/a.txt"]);
    grade(&one_project, "").assert_says(2, "--student-level 0");
    assert_eq!(
        column(&grade(&one_project, "--student-level 0").json(), "student"),
        json!(["class"])
    );

    let beside_a_note = zip_of_broken(&["README.txt", "all/a/x.c", "all/b/x.c"]);
    grade(&beside_a_note, "").assert_says(2, "--student-level 2");

    let loose_in_sections = zip_of_broken(&["mon/kim.c", "mon/lee.c", "tue/park.c", "tue/choi.c"]);
    grade(&loose_in_sections, "").assert_says(2, "--student-level 2");

    let sections = zip_of_broken(&["mon/a/x.c", "mon/b/x.c", "tue/c/x.c", "tue/d/x.c"]);
    grade(&sections, "").assert_says(2, "--student-level 2");
    assert_eq!(
        column(&grade(&sections, "--student-level 2").json(), "student"),
        json!(["a", "b", "c", "d"])
    );
}

#[test]
fn zips_that_are_too_deep_or_too_large_are_refused() {
    let nested = (0..3).fold(zip_of_broken(&["main.c"]), |inner, _| {
        zip_of(&[("a.zip", &inner)])
    });
    let rows = grade(&nested, "--student-level 1").json();
    assert!(
        rows[0]["reason"]
            .as_str()
            .unwrap()
            .contains("more than 3 zips"),
        "{rows}"
    );

    // The directory at the end of a zip says how large each file is, 24 bytes after its signature.
    let mut huge = zip_of_broken(&["a.zip"]);
    let record = huge
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    huge[record + 24..record + 28].copy_from_slice(&(2_u32 << 30).to_le_bytes());
    grade(&huge, "").assert_says(2, "more than 1024 MiB");
}

#[test]
fn parts_feedback_and_the_summary_show_what_is_wrong() {
    let right = with_pause(RIGHT_HARMONY_C);
    let turns_wrongly = RIGHT_HARMONY_C.replace("old[col][n - 1 - row]", "old[n - 1 - col][row]");
    let in_two_files = format!(
        "#include \"rest.h\"\n{}",
        right.replace("printf(", "label(), printf(")
    );
    let class = zip_of(&[
        ("a/main.c", in_two_files.as_bytes()),
        ("a/rest.h", b"void label(void);"),
        (
            "a/rest.c",
            b"#include <stdio.h>\nvoid label(void) { printf(\"#1 \"); }",
        ),
        ("김민지/main.c", turns_wrongly.as_bytes()),
    ]);
    let workspace = workspace_with(&class);
    let output = workspace.run(&words(
        "grade harmony class.zip --json --time-limit 60 --feedback out",
    ));
    let rows = output.json();
    assert_eq!(
        column(&rows, "only_fault"),
        json!(["format", null]),
        "{rows}"
    );
    assert_eq!(column(&rows[0]["parts"], "passed"), json!([10, 10, 4, 10]));
    assert_eq!(
        rows[1]["parts"][0],
        json!({"part": "groups", "passed": 10, "total": 10})
    );
    assert!(
        rows[1]["parts"][1]["passed"].as_u64().unwrap() < 5,
        "{rows}"
    );

    assert!(
        output.stderr.contains("[2/2] 김민지")
            && output.stderr.contains("   1  Only the output's format")
    );
    let feedback =
        |name| std::fs::read_to_string(workspace.folder.path().join("out").join(name)).unwrap();
    assert!(feedback("a.txt").contains("Its last number: 216"));
    assert!(feedback("김민지.txt").contains("일치하는 실수"));
}

#[test]
fn ctrl_c_keeps_the_rows_so_far() {
    let class = zip_of(&[("a/x.c", BROKEN), ("b/x.c", b"int main() { for (;;); }")]);
    let workspace = workspace_with(&class);
    let mut child = workspace
        .command(&words("grade harmony class.zip --json --time-limit 60"))
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap() == "[2/2] b"));
    let interrupt = std::process::Command::new("sh")
        .args(["-c", "kill -s INT $0", &child.id().to_string()])
        .status();
    assert!(interrupt.unwrap().success());
    let output = child.wait_with_output().unwrap();
    let rows: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), column(&rows, "student")),
        (Some(130), json!(["a"]))
    );
}

#[test]
fn the_best_of_her_programs_is_graded_whatever_its_name() {
    let right = with_pause(RIGHT_HARMONY_C);
    let split = right.replace("int main(void) {", "int rest(void) {");
    let mut class = zip_of(&[
        ("a/harmony_old.c", b"int main() {}"),
        ("a/work.c", right.as_bytes()),
        (
            "b/main.c",
            b"int rest(void);\nint main(void) { return rest(); }",
        ),
        ("b/art.c", split.as_bytes()),
        ("c/@1.c", right.as_bytes()),
        ("c/@2.c", BROKEN),
    ]);
    // The library refuses to write two entries with one name.
    for at in 0..class.len() {
        if class[at..].starts_with(b"c/@2.c") {
            class[at + 3] = b'1';
        }
    }
    let output = grade(&class, "");
    let rows = output.json();
    assert_eq!(column(&rows, "mark"), json!([100, 100, 100]), "{rows}");
    assert_eq!(
        column(&rows, "file"),
        json!(["a/work.c", "b/main.c", "c/@1.c"])
    );
    let choice = "a: The best of several programs was graded. Also tried: harmony_old.c (0).";
    assert!(output.stderr.contains(choice), "{}", output.stderr);
}

#[test]
fn one_student_s_huge_zip_costs_no_other_row() {
    let names = Vec::from_iter((0..100_001).map(|number| format!("{number}")));
    let junk = zip_of(&Vec::from_iter(
        names.iter().map(|name| (name.as_str(), &b""[..])),
    ));
    let other = zip_of_broken(&["main.c"]);
    let rows = grade(&zip_of(&[("a.zip", &junk), ("b.zip", &other)]), "").json();
    assert_eq!(column(&rows, "verdict"), json!(["SKIP", "CE"]));
}

#[test]
fn a_hang_in_one_part_costs_nothing_in_another() {
    let hangs_when_large = RIGHT_HARMONY_C.replace(
        "long long total = 0;\n    for (int round",
        "while (n > 25);\n long long total = 0;\n    for (int round",
    );
    let rows = grade(
        &zip_of(&[("a/x.c", hangs_when_large.as_bytes()), ("b/x.c", BROKEN)]),
        "--time-limit 0.3",
    )
    .json();
    assert_eq!(rows[0]["verdict"], "TLE");
    assert_eq!(column(&rows[0]["parts"], "passed"), json!([10, 10, 0, 10]));
}

#[test]
fn a_case_that_the_machine_cannot_run_costs_no_mark() {
    let wrong_and_out_of_space = r#"#include <stdio.h>
        int main(void) {
            int n;
            if (scanf("%d", &n) == 1 && n < 29) return puts("1") < 0;
            return fputs("No space left on device", stderr) >= 0;
        }"#;
    let zip = zip_of(&[
        ("a/x.c", wrong_and_out_of_space.as_bytes()),
        ("b/x.c", BROKEN),
    ]);
    let rows = grade(&zip, "").json();
    assert_eq!(column(&rows, "verdict"), json!(["SKIP", "CE"]));
    assert_eq!(column(&rows, "mark"), json!([null, 0]));
}
