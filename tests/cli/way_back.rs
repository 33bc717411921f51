//! Tests of what `gridjudge grade` gives back to the teacher: the gradebook, and the feedback.

use std::fs::{self, File};

use serde_json::json;

use crate::class::{BROKEN, workspace_with, zip_of};
use crate::grade::column;
use crate::programs::RIGHT_HARMONY_C;
use crate::{Workspace, words};

const MOODLE: [&str; 3] = [
    "Kim Minji_12_assignsubmission_file/main.c",
    "Kim Minji_13_assignsubmission_file/main.c",
    "Lee_14_assignsubmission_file/essay.hwp",
];
const CANVAS: [&str; 3] = [
    "kim_12_901_main.c",
    "kim_13_902_main.c",
    "lee_14_903_essay.hwp",
];

/// The first student gets 67 for one slip, the second 0, and the third `SKIP`.
fn class_with(names: [&str; 3]) -> Workspace {
    let three_pictures = RIGHT_HARMONY_C.replace("PICTURES = 4", "PICTURES = 3");
    workspace_with(&zip_of(&[
        (names[0], three_pictures.as_bytes()),
        (names[1], BROKEN),
        (names[2], b""),
    ]))
}

fn broken_class_with(names: [&str; 3]) -> Workspace {
    workspace_with(&zip_of(&names.map(|name| (name, BROKEN))))
}

fn names_in_zip(workspace: &Workspace, name: &str) -> Vec<String> {
    let archive = zip::ZipArchive::new(File::open(workspace.path().join(name)).unwrap()).unwrap();
    archive
        .file_names()
        .map(|name| name.unwrap().into())
        .collect()
}

#[test]
fn moodle_s_worksheet_is_filled_in_whatever_its_language_and_form() {
    let worksheet = |first: &str, second: &str| {
        format!(
            "식별자,이름,학번,상태,성적,최고 성적,변경 가능,피드백\r\n\
             참가자 12,Kim Minji,2026001,제출함,{first},\"20,00\",예,\"a, b\"\r\n\
             참가자 13,Kim Minji,2026002,제출함,{second},\"20,00\",예,\r\n\
             참가자 14,Lee,2026003,제출함,,\"20,00\",예,\r\n\
             참가자 15,Park,2026004,미제출,3,\"20,00\",예,\r\n"
        )
    };
    let workspace = class_with(MOODLE);
    let with_semicolons = worksheet("", "")
        .replace(',', ";")
        .replace("20;00", "20,00")
        .replace("a; b", "a, b");
    let (from_korean_excel, ..) = encoding_rs::EUC_KR.encode(&with_semicolons);
    for bytes in [worksheet("", "").as_bytes(), &from_korean_excel] {
        fs::write(workspace.path().join("grades.csv"), bytes).unwrap();
        let output = workspace.run(&words("grade harmony class.zip --gradebook grades.csv"));
        assert_eq!(
            output.stdout,
            format!("\u{feff}{}", worksheet("13.40", "0.00"))
        );
        assert!(
            output
                .stderr
                .contains("Park (15) is in the gradebook, and has sent nothing")
        );
    }
}

#[test]
fn canvas_s_gradebook_gets_the_marks_in_the_chosen_assignment() {
    let gradebook = |mark: &str| {
        format!(
            "Student,ID,Section,Quiz (70),Art (71),Current Score\r\n\
             ,,,,Manual Posting,\r\n    Points Possible,,,5.00,50.00,(read only)\r\n\
             \"Kim, Minji\",12,A,4.00,{mark},80.00\r\n"
        )
    };
    let workspace = class_with(CANVAS);
    workspace.write("grades.csv", &gradebook(""));
    let command = "grade harmony class.zip --gradebook grades.csv";
    workspace
        .run(&words(command))
        .assert_says(2, "--assignment");

    let output = workspace.run(&words(&format!(
        "{command} --assignment Art --weights scoring=0,ac=7.5"
    )));
    assert_eq!(output.stdout, format!("\u{feff}{}", gradebook("45.00")));
    assert!(output.stderr.contains("lee is not in the gradebook"));

    workspace.write("grades.csv", &gradebook("").replace("50.00", "0.00"));
    workspace
        .run(&words(&format!("{command} --assignment Art")))
        .assert_says(2, "worth 0 points");
}

#[test]
fn a_feedback_zip_has_the_names_that_the_upload_takes() {
    let for_moodle = ["Kim Minji_12", "Kim Minji_13", "Lee_14"]
        .map(|start| format!("{start}_assignsubmission_file/feedback.txt"));
    let for_canvas =
        ["kim_12_901", "kim_13_902", "lee_14_903"].map(|start| format!("{start}_feedback.txt"));
    for (names, expected) in [(MOODLE, for_moodle), (CANVAS, for_canvas)] {
        let workspace = broken_class_with(names);
        for _ in 0..2 {
            workspace.run(&words("grade harmony class.zip --feedback back.zip"));
            assert_eq!(names_in_zip(&workspace, "back.zip"), expected);
        }
        let into_the_class = workspace.run(&words("grade harmony class.zip --feedback class.zip"));
        into_the_class.assert_says(2, "other files than reports");
    }
}

#[test]
fn grading_again_renews_her_report_and_keeps_an_edited_one() {
    let workspace = broken_class_with(MOODLE);
    workspace.run(&words("grade harmony class.zip --feedback out"));
    let edited = format!("Well tried!\n{}", workspace.read("out/Lee.txt"));
    workspace.write("out/Lee.txt", &edited);
    let namesake_s = workspace.read("out/Kim Minji (13).txt");

    let resubmission = zip_of(&[(MOODLE[0], b"int main() {}")]);
    fs::write(workspace.path().join("again.zip"), resubmission).unwrap();
    workspace.run(&words("grade harmony again.zip --feedback out"));
    assert!(workspace.read("out/Kim Minji (12).txt").contains("WA"));

    let output = workspace.run(&words(
        "grade harmony class.zip again.zip --feedback out --json",
    ));
    assert_eq!(column(&output.json(), "id"), json!(["12", "13", "14"]));
    assert!(output.stderr.contains("the new report is Lee (2).txt"));
    assert_eq!(workspace.read("out/Lee.txt"), edited);
    assert_eq!(workspace.read("out/Kim Minji (13).txt"), namesake_s);
    assert_eq!(workspace.path().join("out").read_dir().unwrap().count(), 4);
}

#[test]
fn a_closed_stderr_or_a_failed_write_costs_no_row() {
    let workspace = broken_class_with(MOODLE);
    let arguments = words("grade harmony class.zip --json --feedback missing/back.zip");
    let output = workspace.run(&arguments);
    output.assert_says(2, "cannot write missing/back.zip");
    assert_eq!(column(&output.json(), "mark"), json!([0, 0, null]));

    let mut child = workspace.command(&arguments).spawn().unwrap();
    drop(child.stderr.take());
    assert_eq!(workspace.finish(child).stdout, output.stdout);
}

#[test]
fn an_export_replaces_no_other_file() {
    let workspace = Workspace::new();
    workspace.write("mine.zip", "mine");
    workspace
        .run(&words("export harmony --format flat --output mine.zip"))
        .assert_says(2, "exists");
    assert_eq!(workspace.read("mine.zip"), "mine");
}
