//! Sources as learners leave them. `.ci/programs.sh` has the languages that need more than a C compiler.

use serde_json::{Value, json};

use crate::{Desk, Finished, RIGHT_C};

/// The right program, with a line 17 added at the start of `main`.
fn test_with(desk: &Desk, line: &str) -> Finished {
    desk.write(
        "풀이 1.C",
        &RIGHT_C.replace("main(void) {\n", &format!("main(void) {{\n{line}\n")),
    );
    desk.run(&["test", "16932", "풀이 1.C", "--json", "--time-limit", "60"])
}

#[test]
fn files_are_used_in_a_scratch_folder_and_their_line_is_named() {
    let desk = Desk::new();
    desk.write("input.txt", "stale");
    let files = format!(
        r#"freopen("{0}/input.txt", "r", stdin); freopen("{0}/out.txt", "w", stdout);"#,
        desk.path().display()
    );
    let report = test_with(&desk, &files);
    assert_eq!(
        (
            report.code,
            &report.json()["verdict"],
            &report.json()["counterexample"]
        ),
        (1, &json!("WA"), &Value::Null)
    );
    for note in [report.note("reads-file"), report.note("writes-file")] {
        assert_eq!(note["line"], 17);
        assert!(
            note["detail"]
                .as_str()
                .unwrap()
                .ends_with(&format!("otherwise right.\n{files}"))
        );
    }
    assert_eq!(
        (
            desk.read("input.txt").as_str(),
            desk.path().join("out.txt").exists()
        ),
        ("stale", false)
    );
}

#[test]
fn a_file_that_is_used_only_at_home_is_no_fault() {
    let guarded = "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nif (fopen(\"a.txt\", \"r\")) freopen(\"a.txt\", \"r\", stdin);";
    let report = test_with(&Desk::new(), guarded);
    assert_eq!((report.code, &report.json()["notes"]), (0, &json!([])));
}

#[test]
fn memory_over_the_contest_s_limit_is_a_note_and_a_runaway_is_stopped() {
    let desk = Desk::new();
    let taking = |blocks: &str| {
        let code = format!(
            "#include <stdlib.h>\n#include <string.h>\nchar *volatile block;\nint main(void) {{ for (int i = 0; {blocks}; i++) memset(block = malloc(1 << 20), 1, 1 << 20); }}"
        );
        desk.write("main.c", &code);
        let report = desk.run(&["test", "harmony", "main.c", "--json", "--time-limit", "60"]);
        (
            report.json()["verdict"].clone(),
            report.note("memory")["detail"].to_string(),
        )
    };
    let (verdict, detail) = taking("i < 90");
    assert!(
        verdict == "WA" && detail.contains("allows 80 MB"),
        "{verdict} {detail}"
    );
    assert_eq!(taking("1").0, "MLE");
}

#[test]
fn the_usual_variables_choose_the_compiler_and_its_flags() {
    let desk = Desk::new();
    desk.write(
        "main.c",
        "#include \"beside.h\"\nint main(void) { puts(WORDS); }",
    );
    desk.write("beside.h", "#include <stdio.h>");
    let test = |name, value| {
        desk.finish(
            desk.command(&["test", "harmony", "main.c"])
                .env(name, value)
                .spawn()
                .unwrap(),
        )
    };
    test("CFLAGS", r#"-O1 -DWORDS='"two words"'"#).says(1, "two words");
    test("CC", "no-such-compiler").says(2, "no-such-compiler was not found");
    test("CFLAGS", "").says(2, "main.c does not compile");
}
